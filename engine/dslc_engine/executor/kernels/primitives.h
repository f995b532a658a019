/* The primitives: each applies one operation to `n` elements, and is found by a name like
 * `addf_32`. The hot ones are compiled for each instruction set, from vector_loops.h.
 *
 * No primitive traps. Where MLIR leaves a result undefined, it is the one that StableHLO has.
 */
#ifndef DSLC_PRIMITIVES_H
#define DSLC_PRIMITIVES_H

#include <dlfcn.h>
#include <stdio.h>

#include "links.h"
#include "scalar_math.h"

typedef struct {
  const char *name;
  void *function;
} dslc_entry;

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define HEAD(name) \
  static TARGET void JOIN(ISA, name)(long long n, void *out, const void *a, const void *b, \
                                     const void *c)
#define ENTRY(name, ...) {#name, (void *)JOIN(ISA, name)},

/* `out` is either apart from each input or the same, so no element depends on another. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* not every loop has vector instructions */
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif
#define UNROLLED _Pragma("GCC unroll 4")

/* Elements X, Y and Z of the types A, B and B give one of the type R. */
#define MAP(name, R, A, B, expression)                    \
  HEAD(name) {                                            \
    const A *x = a;                                       \
    const B *y = b, *z = c;                               \
    (void)y, (void)z;                                     \
    if (n == 1) {                                         \
      enum { i };                                         \
      *(R *)out = (expression);                           \
      return;                                             \
    }                                                     \
    INDEPENDENT for (long long i = 0; i < n; i++) ((R *)out)[i] = (expression); \
  }
#define X x[i]
#define Y y[i]
#define Z z[i]

/* A function of the C library, through its vector form where glibc's libmvec has one. The last
 * elements go through the same code as the others, so no result depends on its position. */
static void *dslc_vector_form(char isa, int lanes, int arity, const char *function) {
  static void *library;
  char symbol[40];
  if (!library) library = dlopen("libmvec.so.1", RTLD_LAZY);
  snprintf(symbol, sizeof symbol, "_ZGV%cN%d%s_%s", isa, lanes, arity == 1 ? "v" : "vv", function);
  return library ? dlsym(library, symbol) : NULL;
}

#define ARGUMENTS_1(first, second) first
#define ARGUMENTS_2(first, second) first, second
#define LIBRARY(name, T, arity, function)                                              \
  HEAD(name) {                                                                         \
    typedef T vector __attribute__((vector_size(BYTES)));                              \
    enum { lanes = BYTES / sizeof(T) };                                                \
    static void *found = &found;                                                       \
    void *form = __atomic_load_n(&found, __ATOMIC_RELAXED);                            \
    if (form == &found) {                                                              \
      form = dslc_vector_form(ABI, lanes, arity, #function);                           \
      __atomic_store_n(&found, form, __ATOMIC_RELAXED);                                \
    }                                                                                  \
    vector (*call)(ARGUMENTS_##arity(vector, vector)) = form;                          \
    const T *x = a, *y = arity == 1 ? a : b;                                           \
    vector u, v;                                                                       \
    long long i = 0;                                                                   \
    for (; !form && i < n; i++) ((T *)out)[i] = function(ARGUMENTS_##arity(X, Y));     \
    for (; i + lanes <= n; i += lanes) {                                               \
      memcpy(&u, x + i, BYTES), memcpy(&v, y + i, BYTES);                              \
      u = call(ARGUMENTS_##arity(u, v));                                               \
      memcpy((T *)out + i, &u, BYTES);                                                 \
    }                                                                                  \
    if (i == n) return;                                                                \
    u = (vector){0} + X, v = (vector){0} + Y;                                          \
    memcpy(&u, x + i, (n - i) * sizeof(T)), memcpy(&v, y + i, (n - i) * sizeof(T));    \
    u = call(ARGUMENTS_##arity(u, v));                                                 \
    memcpy((T *)out + i, &u, (n - i) * sizeof(T));                                     \
  }

/* A fold combines the one element at `a`, called `all`, with the `n` at `b`. */
#define FOLD(name, T, expression)                        \
  HEAD(name) {                                           \
    const T *y = b;                                      \
    T all = *(const T *)a;                               \
    for (long long i = 0; i < n; i++) all = (expression); \
    *(T *)out = all;                                     \
  }

/* Each element becomes the fold of those up to it, which is kept in the type K. */
#define SCAN(name, T, K, expression)                                    \
  HEAD(name) {                                                          \
    const T *y = a;                                                     \
    K all = y[0];                                                       \
    ((T *)out)[0] = y[0];                                               \
    for (long long i = 1; i < n; i++) all = (expression), ((T *)out)[i] = all; \
  }

/* Combines the elements at `b` into those of `out` that `a` numbers, if they are below `*c`. */
#define SCATTER(name, T, expression)                     \
  HEAD(name) {                                           \
    const u64 *places = a, limit = *(const u64 *)c;      \
    const T *y = b;                                      \
    for (long long i = 0; i < n; i++) {                  \
      if (places[i] >= limit) continue;                  \
      __attribute__((unused)) T all = ((T *)out)[places[i]]; \
      ((T *)out)[places[i]] = (expression);              \
    }                                                    \
  }

/* Adds to `out` the products of the rows of two matrices of integers, as contractions.pxd says.
 * The compiler makes each of the sums a vector, and those of 16 bits multiply and add in pairs. */
#define EACH_OF(count, index) _Pragma("GCC unroll 4") for (int index = 0; index < count; index++)
#define DOTS_BLOCK(R, T, height, breadth)                                    \
  {                                                                          \
    R sums[height][breadth] = {{0}};                                         \
    for (long long k = 0; k < depth; k++)                                    \
      EACH_OF(height, r) EACH_OF(breadth, s)                                 \
        sums[r][s] += (R)left[(i + r) * steps[1] + k] * right[(j + s) * steps[2] + k]; \
    EACH_OF(height, r) EACH_OF(breadth, s) out[(i + r) * steps[0] + j + s] += sums[r][s]; \
  }
#define DOTS(name, R, T)                                                                     \
  static TARGET void JOIN(ISA, name)(long long rows, long long columns, long long depth,     \
                                     R *out, const T *left, const T *right,                  \
                                     const long long *steps) {                               \
    long long i, j = 0;                                                                      \
    for (; j + 4 <= columns; j += 4) {                                                       \
      for (i = 0; i + 2 <= rows; i += 2) DOTS_BLOCK(R, T, 2, 4)                              \
      if (i < rows) DOTS_BLOCK(R, T, 1, 4)                                                   \
    }                                                                                        \
    for (; j < columns; j++)                                                                 \
      for (i = 0; i < rows; i++) DOTS_BLOCK(R, T, 1, 1)                                      \
  }

/* Sums a tile in independent lanes of double precision, and adds that to a total. */
#define FOLD_SUM(name, T)                                                              \
  HEAD(name) {                                                                         \
    enum { lanes = BYTES / sizeof(f64) };                                              \
    typedef f64 wide __attribute__((vector_size(BYTES)));                              \
    const T *y = b;                                                                    \
    wide sums[4], next;                                                                \
    long long i = 0;                                                                   \
    EACH_OF(4, k) sums[k] = -(wide){0};                                                \
    for (; i + 4 * lanes <= n; i += 4 * lanes)                                         \
      EACH_OF(4, k) {                                                                  \
        for (int lane = 0; lane < lanes; lane++) next[lane] = y[i + k * lanes + lane]; \
        sums[k] += next;                                                               \
      }                                                                                \
    next = (sums[0] + sums[2]) + (sums[1] + sums[3]);                                  \
    f64 sum = -0.0;                                                                    \
    for (int lane = 0; lane < lanes; lane++) sum += next[lane];                        \
    for (; i < n; i++) sum += Y;                                                       \
    *(f64 *)out = *(const f64 *)a + sum;                                               \
  }

/* The largest or smallest float, or NaN if there is one, by three reductions of their bits: these
 * are of the largest positive float, the lowest negative one, and the one nearest -0. */
#define FOLD_EXTREME(name, N, extreme)                                                    \
  HEAD(name) {                                                                            \
    const s##N *y = b;                                                                    \
    s##N positive = *(const s##N *)a, nearest = positive;                                 \
    u##N negative = positive;                                                             \
    UNROLLED for (long long i = 0; i < n; i++) {                                          \
      positive = Y > positive ? Y : positive;                                             \
      negative = (u##N)Y > negative ? (u##N)Y : negative;                                 \
      nearest = Y < nearest ? Y : nearest;                                                \
    }                                                                                     \
    f##N p = float##N(positive), q = float##N(negative);                                  \
    *(f##N *)out = p != p ? p : q != q ? q : extreme##N(extreme##N(p, q), float##N(nearest)); \
  }

/* The second operand is one element for all: `one`. */
#define WITH_ONE(name, T, expression)                                           \
  HEAD(name) {                                                                  \
    const T *x = a, one = *(const T *)b;                                        \
    INDEPENDENT UNROLLED for (long long i = 0; i < n; i++)                      \
      ((T *)out)[i] = (expression);                                             \
  }

/* The numbers from the one at `a` on. */
#define COUNT(name, T)                                     \
  HEAD(name) {                                             \
    T next = *(const u64 *)a;                              \
    for (long long i = 0; i < n; i++) ((T *)out)[i] = next++; \
  }

#define SPREAD(name, T)                                  \
  HEAD(name) {                                           \
    T one = *(const T *)a;                               \
    for (long long i = 0; i < n; i++) ((T *)out)[i] = one; \
  }

#define ISA base_
#define TARGET
#define BYTES 16
#ifdef __aarch64__
#define ABI '-' /* its vector functions have a calling convention of their own */
#else
#define ABI 'b'
#endif
#define WITH_SCALAR_LOOPS
#include "vector_loops.h"

#ifdef __x86_64__
#define ISA avx2_
#define TARGET __attribute__((target("avx2,fma")))
#define BYTES 32
#define ABI 'd'
#include "vector_loops.h"

#define ISA avx512_
#define TARGET __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl,fma")))
#define BYTES 64
#define ABI 'e'
#include "vector_loops.h"
#endif

#undef X
#undef Y
#undef Z

/* The primitives of the baseline (0), AVX2 (1) or AVX-512 (2); NULL if this processor lacks it. */
static const dslc_entry *dslc_primitives(int level) {
#ifdef __x86_64__
  if (level == 1 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return avx2_table;
  if (level == 2 && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vl"))
    return avx512_table;
#endif
  return level == 0 ? base_table : NULL;
}

#endif
