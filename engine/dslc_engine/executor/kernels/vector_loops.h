/* The list of the primitives. primitives.h includes it once for each instruction set.
 *
 * Each list takes a macro `DO(KIND, name, ...)`, and is expanded twice: into the functions, and
 * into the entries of their table.
 */
#ifndef DSLC_VECTOR_LOOPS_H
#define DSLC_VECTOR_LOOPS_H

#define AS_FUNCTION(KIND, ...) KIND(__VA_ARGS__)
#define AS_ENTRY(KIND, ...) ENTRY(__VA_ARGS__)

#define SAME(DO, name, T, expression) DO(MAP, name, T, T, T, expression)
#define TEST(DO, name, T, expression) DO(MAP, name, u8, T, T, expression)
#define CAST(DO, name, R, A, expression) DO(MAP, name, R, A, A, expression)
#define UNARY(DO, name, T, expression) \
  SAME(DO, name, T, expression) DO(LINK, link_##name, T, expression)
#define LINKS(DO, name, T, expression) \
  DO(LINK, link_##name, T, expression) DO(BACK_LINK, back_link_##name, T, expression)
#define BINARY(DO, name, T, expression) SAME(DO, name, T, expression) LINKS(DO, name, T, expression)
#define ONE(DO, name, T, expression) \
  DO(WITH_ONE, one_##name, T, expression) DO(ONE_LINK, one_link_##name, T, expression)
#define ASSOCIATIVE(DO, name, T, combine) \
  SAME(DO, name, T, combine(X, Y)) DO(FOLD, fold_##name, T, combine(all, Y))

#define ADD(p, q) (p + q)
#define MULTIPLY(p, q) (1u * p * q)
#define BOTH(p, q) (p & q)
#define EITHER(p, q) (p | q)
#define DIFFER(p, q) (p ^ q)
#define LARGER(p, q) (p > q ? p : q)
#define SMALLER(p, q) (p < q ? p : q)

#define SHIFTED(N, p, way, q) ((p way (q & (N - 1))) & -(u##N)(q < N))
#define MAXIMUM(N, p, q) (__builtin_isunordered(p, q) ? p + q : larger##N(p, q))
#define MINIMUM(N, p, q) (__builtin_isunordered(p, q) ? p + q : smaller##N(p, q))

/* What hashes and random numbers are made of, and the sign and size of a float. */
#define BIT_LINK(DO, name, T, combine) \
  LINKS(DO, name, T, combine(X, Y)) ONE(DO, name, T, combine(X, one))
#define SHIFT_LINK(DO, name, N, way) \
  LINKS(DO, name, u##N, SHIFTED(N, X, way, Y)) ONE(DO, name, u##N, SHIFTED(N, X, way, one))
#define BIT_LINKS(DO, N)                                                   \
  BIT_LINK(DO, addi_##N, u##N, ADD) BIT_LINK(DO, andi_##N, u##N, BOTH)     \
  BIT_LINK(DO, ori_##N, u##N, EITHER) BIT_LINK(DO, xori_##N, u##N, DIFFER) \
  SHIFT_LINK(DO, shli_##N, N, <<) SHIFT_LINK(DO, shrui_##N, N, >>)

#define INTEGERS(DO, N)                                               \
  DO(SPREAD, spread_##N, u##N)                                        \
  DO(COUNT, count_##N, u##N)                                          \
  SAME(DO, copy_##N, u##N, X)                                         \
  DO(MAP, select_##N, u##N, u8, u##N, Z ^ ((Y ^ Z) & -(u##N)X))       \
  ASSOCIATIVE(DO, addi_##N, u##N, ADD)                                \
  ASSOCIATIVE(DO, muli_##N, u##N, MULTIPLY)                           \
  ASSOCIATIVE(DO, andi_##N, u##N, BOTH)                               \
  ASSOCIATIVE(DO, ori_##N, u##N, EITHER)                              \
  ASSOCIATIVE(DO, xori_##N, u##N, DIFFER)                             \
  ASSOCIATIVE(DO, maxsi_##N, s##N, LARGER)                            \
  ASSOCIATIVE(DO, maxui_##N, u##N, LARGER)                            \
  ASSOCIATIVE(DO, minsi_##N, s##N, SMALLER)                           \
  ASSOCIATIVE(DO, minui_##N, u##N, SMALLER)                           \
  SAME(DO, second_##N, u##N, ((void)x, Y))                            \
  SAME(DO, subi_##N, u##N, X - Y)                                     \
  SAME(DO, shli_##N, u##N, SHIFTED(N, X, <<, Y))                      \
  SAME(DO, shrui_##N, u##N, SHIFTED(N, X, >>, Y))                     \
  SAME(DO, shrsi_##N, u##N, (s##N)X >> SMALLER(Y, N - 1))             \
  TEST(DO, eq_##N, u##N, X == Y)                                      \
  TEST(DO, slt_##N, s##N, X < Y)                                      \
  TEST(DO, ult_##N, u##N, X < Y)

#define RESIZES(DO, N, M)                      \
  CAST(DO, extsi_##N##_##M, s##M, s##N, X)     \
  CAST(DO, extui_##N##_##M, u##M, u##N, X)     \
  CAST(DO, trunci_##M##_##N, u##N, u##M, X)

/* F is the C library's suffix for the type. */
#define FLOATS(DO, N, F)                                                                    \
  BINARY(DO, addf_##N, f##N, X + Y)                                                         \
  BINARY(DO, subf_##N, f##N, X - Y)                                                         \
  BINARY(DO, mulf_##N, f##N, X * Y)                                                         \
  BINARY(DO, divf_##N, f##N, X / Y)                                                         \
  ONE(DO, addf_##N, f##N, X + one)                                                          \
  ONE(DO, subf_##N, f##N, X - one)                                                          \
  ONE(DO, mulf_##N, f##N, X * one)                                                          \
  ONE(DO, divf_##N, f##N, has_exact_inverse##N(one) ? X * (1 / one) : X / one)              \
  BINARY(DO, maximumf_##N, f##N, MAXIMUM(N, X, Y))                                          \
  BINARY(DO, minimumf_##N, f##N, MINIMUM(N, X, Y))                                          \
  UNARY(DO, square_##N, f##N, X * X)                                                        \
  UNARY(DO, sqrt_##N, f##N, sqrt##F(X))                                                     \
  UNARY(DO, rsqrt_##N, f##N, 1 / sqrt##F(X))                                                \
  SAME(DO, floor_##N, f##N, floor##F(X))                                                    \
  SAME(DO, ceil_##N, f##N, ceil##F(X))                                                      \
  SAME(DO, trunc_##N, f##N, trunc##F(X))                                                    \
  SAME(DO, roundeven_##N, f##N, rint##F(X))                                                 \
  SAME(DO, fma_##N, f##N, fma##F(X, Y, Z))                                                  \
  TEST(DO, oeq_##N, f##N, X == Y)                                                           \
  TEST(DO, olt_##N, f##N, X < Y)                                                            \
  TEST(DO, ole_##N, f##N, X <= Y)                                                           \
  TEST(DO, uno_##N, f##N, __builtin_isunordered(X, Y))                                      \
  CAST(DO, sitofp_32_##N, f##N, s32, X)                                                     \
  CAST(DO, sitofp_64_##N, f##N, s64, X)                                                     \
  CAST(DO, fptosi_##N##_32, s32, f##N, SATURATED(s32, INT32_MIN, INT32_MAX, 0x1p31f))       \
  DO(MAP, sum_##N, f64, f64, f##N, X + Y)                                                   \
  DO(FOLD_SUM, fold_sum_##N, f##N)                                                          \
  DO(FOLD_EXTREME, fold_maximumf_##N, N, larger)                                            \
  DO(FOLD_EXTREME, fold_minimumf_##N, N, smaller)                                           \
  CALL(DO, N, F, 1, acos) CALL(DO, N, F, 1, acosh) CALL(DO, N, F, 1, asin)                  \
  CALL(DO, N, F, 1, asinh) CALL(DO, N, F, 1, atan) CALL(DO, N, F, 1, atanh)                 \
  CALL(DO, N, F, 1, cbrt) CALL(DO, N, F, 1, cos) CALL(DO, N, F, 1, cosh)                    \
  CALL(DO, N, F, 1, erf) CALL(DO, N, F, 1, erfc) CALL(DO, N, F, 1, exp2)                    \
  CALL(DO, N, F, 1, expm1) CALL(DO, N, F, 1, log)                                           \
  CALL(DO, N, F, 1, log1p) CALL(DO, N, F, 1, log2) CALL(DO, N, F, 1, sin)                   \
  CALL(DO, N, F, 1, sinh) CALL(DO, N, F, 1, tan)                                            \
  CALL(DO, N, F, 2, atan2) DO(LIBRARY, powf_##N, f##N, 2, pow##F)

#define CALL(DO, N, F, arity, function) DO(LIBRARY, function##_##N, f##N, arity, function##F)
#define F16_SUM(p, q) to_f16(from_f16(p) + from_f16(q))
#define BF16_SUM(p, q) to_bf16(from_bf16(p) + from_bf16(q))
#define SATURATED(R, low, high, limit) (X != X ? 0 : X <= low ? low : X >= limit ? high : (R)X)

#define VECTOR_LOOPS(DO)                                                 \
  DO(RUN, run_chain) DO(TAKE, take) DO(PUT, put) DO(END, end)            \
  INTEGERS(DO, 8) INTEGERS(DO, 16) INTEGERS(DO, 32) INTEGERS(DO, 64)     \
  RESIZES(DO, 8, 16) RESIZES(DO, 8, 32) RESIZES(DO, 8, 64)               \
  RESIZES(DO, 16, 32) RESIZES(DO, 16, 64) RESIZES(DO, 32, 64)            \
  FLOATS(DO, 32, f) FLOATS(DO, 64, ) BIT_LINKS(DO, 32) BIT_LINKS(DO, 64) \
  DO(DOTS, dots_16, s32, s16) DO(DOTS, dots_32, u32, u32) DO(DOTS, dots_64, u64, u64) \
  SAME(DO, addf_f16, u16, F16_SUM(X, Y)) SAME(DO, addf_bf16, u16, BF16_SUM(X, Y))     \
  SAME(DO, exp_32, f32, exp32(X)) DO(EXP_LINK, link_exp_32)              \
  SAME(DO, tanh_32, f32, tanh32(X)) DO(TANH_LINK, link_tanh_32)          \
  CALL(DO, 64, , 1, exp) CALL(DO, 64, , 1, tanh)                         \
  CAST(DO, f32_to_f64, f64, f32, X)                                      \
  CAST(DO, f64_to_f32, f32, f64, X)                                      \
  CAST(DO, f16_to_f32, f32, u16, from_f16(X))                            \
  CAST(DO, f32_to_f16, u16, f32, to_f16(X))                              \
  CAST(DO, bf16_to_f32, f32, u16, from_bf16(X))                          \
  CAST(DO, f32_to_bf16, u16, f32, to_bf16(X))

/* These gain nothing from wider vectors, and are compiled once. */
#define IN_ORDER(DO, name, T, K, expression) \
  DO(SCAN, scan_##name, T, K, expression) DO(SCATTER, scatter_##name, T, expression)
#define SCALAR_INTEGERS(DO, N)                                                    \
  DO(SCATTER, scatter_second_##N, u##N, Y)                                        \
  IN_ORDER(DO, addi_##N, u##N, u##N, ADD(all, Y))                                 \
  IN_ORDER(DO, muli_##N, u##N, u##N, MULTIPLY(all, Y))                            \
  IN_ORDER(DO, maxsi_##N, s##N, s##N, LARGER(all, Y))                             \
  IN_ORDER(DO, maxui_##N, u##N, u##N, LARGER(all, Y))                             \
  IN_ORDER(DO, minsi_##N, s##N, s##N, SMALLER(all, Y))                            \
  IN_ORDER(DO, minui_##N, u##N, u##N, SMALLER(all, Y))                            \
  SAME(DO, divsi_##N, s##N, Y == 0 ? -1 : Y == -1 ? -(u##N)X : (u##N)(X / Y))     \
  SAME(DO, divui_##N, u##N, Y == 0 ? -1 : X / Y)                                  \
  SAME(DO, remsi_##N, s##N, Y == 0 ? X : Y == -1 ? 0 : X % Y)                     \
  SAME(DO, remui_##N, u##N, Y == 0 ? X : X % Y)                                   \
  SAME(DO, highsi_##N, s##N, (__int128)X * Y >> N)                                \
  SAME(DO, highui_##N, u##N, (unsigned __int128)X * Y >> N)                       \
  SAME(DO, ipowi_##N, s##N, integer_power(X, Y))                                  \
  SAME(DO, ctlz_##N, u##N, X ? __builtin_clzll(X) - (64 - N) : N)                 \
  SAME(DO, cttz_##N, u##N, X ? __builtin_ctzll(X) : N)                            \
  SAME(DO, ctpop_##N, u##N, __builtin_popcountll(X))

#define SCALAR_FLOATS(DO, N, F)                                                         \
  IN_ORDER(DO, addf_##N, f##N, f64, all + Y)                                            \
  IN_ORDER(DO, mulf_##N, f##N, f##N, all * Y)                                           \
  IN_ORDER(DO, maximumf_##N, f##N, f##N, MAXIMUM(N, all, Y))                            \
  IN_ORDER(DO, minimumf_##N, f##N, f##N, MINIMUM(N, all, Y))                            \
  SAME(DO, remf_##N, f##N, fmod##F(X, Y))                                               \
  SAME(DO, log10_##N, f##N, log10##F(X)) /* libmvec's misses 3 for 1000 */              \
  SAME(DO, round_##N, f##N, round##F(X))                                                \
  DO(FOLD, fold_mulf_##N, f##N, all * Y)                                                \
  CAST(DO, uitofp_64_##N, f##N, u64, X)                                                 \
  CAST(DO, fptosi_##N##_64, s64, f##N, SATURATED(s64, INT64_MIN, INT64_MAX, 0x1p63f))   \
  CAST(DO, fptoui_##N##_64, u64, f##N, SATURATED(u64, 0, UINT64_MAX, 0x1p64f))

#define SCALAR_LOOPS(DO)                                                   \
  SCALAR_INTEGERS(DO, 8) SCALAR_INTEGERS(DO, 16) SCALAR_INTEGERS(DO, 32)   \
  SCALAR_INTEGERS(DO, 64) SCALAR_FLOATS(DO, 32, f) SCALAR_FLOATS(DO, 64, ) \
  DO(SCATTER, scatter_addf_f16, u16, F16_SUM(all, Y))                      \
  DO(SCATTER, scatter_addf_bf16, u16, BF16_SUM(all, Y))                    \
  CAST(DO, f64_to_odd, f32, f64, to_odd(X))

#endif

#ifdef WITH_SCALAR_LOOPS
#define LOOPS(DO) VECTOR_LOOPS(DO) SCALAR_LOOPS(DO)
#else
#define LOOPS(DO) VECTOR_LOOPS(DO)
#endif

typedef f32 VECTOR __attribute__((vector_size(BYTES)));
typedef f32 JOIN(ISA, unaligned) __attribute__((vector_size(BYTES), aligned(1)));

LOOPS(AS_FUNCTION)
static const dslc_entry JOIN(ISA, table)[] = {LOOPS(AS_ENTRY){NULL, NULL}};

#undef LOOPS
#undef WITH_SCALAR_LOOPS
#undef ISA
#undef TARGET
#undef BYTES
#undef ABI
