/* What the primitives do to one element, written without branches so that loops vectorise. */
#ifndef DSLC_SCALAR_MATH_H
#define DSLC_SCALAR_MATH_H

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef float f32;
typedef double f64;

#define INLINE static inline __attribute__((always_inline))

/* A float's `rank` is an integer that orders as the float does, with -0 below +0. */
#define FLOAT_HELPERS(N)                                                                 \
  INLINE u##N bits##N(f##N x) { u##N u; memcpy(&u, &x, sizeof u); return u; }            \
  INLINE f##N float##N(u##N u) { f##N x; memcpy(&x, &u, sizeof u); return x; }           \
  INLINE s##N flip##N(s##N s) { return s ^ ((s >> (N - 1)) & INT##N##_MAX); }            \
  INLINE s##N rank##N(f##N x) { return flip##N(bits##N(x)); }                            \
  INLINE int has_exact_inverse##N(f##N x) {                                              \
    return (x > 0x1p-99f) & (x < 0x1p99f) & (bits##N(x) << (N == 32 ? 9 : 12) == 0);     \
  }                                                                                      \
  INLINE f##N larger##N(f##N x, f##N y) { return rank##N(x) > rank##N(y) ? x : y; }      \
  INLINE f##N smaller##N(f##N x, f##N y) { return rank##N(x) < rank##N(y) ? x : y; }
FLOAT_HELPERS(32)
FLOAT_HELPERS(64)

/* (e^r - 1 - r) / r^2 for |r| <= ln(2) / 2. The factors minimise the relative error of e^r - 1. */
INLINE f32 exp_series(f32 r) {
  f32 high = 0.0416672006f + r * (0.00836653821f + r * 0.00138825178f);
  return 0.49999997f + r * (0.166665435f + r * high);
}

/* Adding this rounds a float to a whole number, which is then the low bits of the sum. */
#define ROUNDER 0x1.8p23f

/* Comparing bits is cheaper than comparing floats. A NaN is lost, and `or_nan` brings it back. */
INLINE f32 within(f32 x, f32 negative, f32 positive) {
  s32 below = (s32)bits32(x) < (s32)bits32(positive) ? bits32(x) : bits32(positive);
  return float32((u32)below < bits32(negative) ? (u32)below : bits32(negative));
}
INLINE f32 or_nan(f32 result, f32 x) { return float32(bits32(result) | -(u32)(x != x)); }

INLINE f32 exp_remainder(f32 x, f32 k) { return x - k * 0.693359375f + k * 2.12194440e-4f; }

/* e^x is 2^k e^r, in three stages. The C library's vector form leaves its fast path for the very
 * negative arguments that every masked softmax has. */
INLINE f32 exp_reduced(f32 x, u32 *exponent) {
  f32 held = within(x, -176.0f, 89.0f);
  f32 shifted = held * 1.44269504f + (ROUNDER + 2 * 127);
  f32 k = shifted - (ROUNDER + 2 * 127);
  *exponent = bits32(shifted);
  return or_nan(exp_remainder(held, k), x);
}

INLINE f32 exp_near_one(f32 r) { return 1 + r * (1 + r * exp_series(r)); }

/* 2^k goes in two factors, since it may itself be out of range. At -176 both are exactly zero,
 * which spares the processor a slow underflow. */
INLINE f32 exp_scaled(f32 near_one, u32 exponent) {
  u32 first = exponent >> 1 << 23;
  return near_one * float32(first) * float32((exponent << 23) - first);
}

INLINE f32 exp32(f32 x) {
  u32 exponent;
  f32 near_one = exp_near_one(exp_reduced(x, &exponent));
  return exp_scaled(near_one, exponent);
}

/* The first and last stage for an |x| below this, where e^x is normal. The bits are the same. */
#define EXP_IS_NORMAL 86.0f
INLINE f32 normal_exp_reduced(f32 x, u32 *exponent) {
  f32 shifted = x * 1.44269504f + ROUNDER;
  *exponent = bits32(shifted) << 23;
  return exp_remainder(x, shifted - ROUNDER);
}
INLINE f32 normal_exp_scaled(f32 near_one, u32 exponent) {
  return float32(bits32(near_one) + exponent);
}

/* m / (m + 2) with m = e^2|x| - 1, which takes half the time of the C library's tables. `marks`
 * are the bits that the result has besides: those of its sign, or of a NaN. */
INLINE f32 tanh_reduced(f32 x, f32 *power, u32 *marks) {
  u32 size = bits32(fabsf(x));
  f32 held = float32(size < bits32(10.0f) ? size : bits32(10.0f));
  f32 shifted = held * (2 * 1.44269504f) + (ROUNDER + 127);
  *power = float32(bits32(shifted) << 23);
  *marks = bits32(or_nan(float32(bits32(x) ^ size), x));
  return 2 * held - (shifted - (ROUNDER + 127)) * 0.693147181f;
}
INLINE f32 tanh_grown(f32 r, f32 power) {
  return power * (r + r * r * exp_series(r)) + (power - 1);
}
INLINE f32 tanh_quotient(f32 m, u32 marks) { return float32(bits32(m / (m + 2)) | marks); }

INLINE f32 tanh32(f32 x) {
  f32 power;
  u32 marks;
  f32 r = tanh_reduced(x, &power, &marks);
  return tanh_quotient(tanh_grown(r, power), marks);
}

INLINE f32 from_f16(u16 h) {
  u32 rest = h & 0x7fff;
  u32 normal = (rest << 13) + (rest >= 0x7c00 ? 224u << 23 : 112u << 23);
  u32 tiny = bits32((f32)(s32)rest * 0x1p-24f);
  return float32((u32)(h & 0x8000) << 16 | (rest < 0x400 ? tiny : normal));
}

INLINE u16 to_f16(f32 x) {
  u32 rest = bits32(x) & 0x7fffffff;
  u32 normal = (rest - (112u << 23) + 0xfff + ((rest >> 13) & 1)) >> 13;
  u32 tiny = bits32(float32(rest) + 0.5f) - bits32(0.5f); /* the addition rounds to 2^-24 */
  u32 h = rest < 113u << 23 ? tiny : normal;
  h = rest >= 143u << 23 ? 0x7c00 : h;
  h = rest > 0x7f800000 ? 0x7e00 : h;
  return (bits32(x) >> 16 & 0x8000) | h;
}

INLINE f32 from_bf16(u16 h) { return float32((u32)h << 16); }

INLINE u16 to_bf16(f32 x) {
  u32 u = bits32(x);
  return (x != x ? u | 0x400000 : u + 0x7fff + ((u >> 16) & 1)) >> 16;
}

/* Rounds to odd, so that a second rounding to 16 bits gives what a single one would. */
INLINE f32 to_odd(f64 x) {
  f32 near = (f32)x;
  if (x != x || (f64)near == x) return near;
  return float32((bits32(near) - (fabs(near) > fabs(x))) | 1);
}

INLINE u64 integer_power(s64 base, s64 exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  u64 result = 1, square = base;
  for (u64 rest = exponent < 0 ? exponent & 1 : exponent; rest; rest >>= 1, square *= square)
    if (rest & 1) result *= square;
  return result;
}

#endif
