/* Links: the forms of primitives that pass their result on in vector registers.
 *
 * A chain of them takes one chunk of eight vectors after the other through all its steps, with no
 * store and no load between two of them. Each link ends in a jump to the next one, and the chunk is
 * its arguments, of which both x86-64 and AArch64 pass eight in registers.
 */
#ifndef DSLC_LINKS_H
#define DSLC_LINKS_H

typedef struct {
  void (*function)(void);
  long long step; /* whose elements are the operand */
} dslc_link;

#define VECTOR JOIN(ISA, vector)
#define CHUNK(EACH) EACH(0), EACH(1), EACH(2), EACH(3), EACH(4), EACH(5), EACH(6), EACH(7)
#define AS_PARAMETER(k) VECTOR v##k
#define AS_ARGUMENT(k) v##k
#define AS_HELD(k) held.vectors[k]
#define AS_STORE(k) (to[k] = v##k)
#define AS_SOURCE(k) from[k]
#define OPERAND (values[link->step] + at)

#define LINK_PARAMETERS const dslc_link *link, char **values, long long at, CHUNK(AS_PARAMETER)
#define LINK_HEAD(name) static TARGET void JOIN(ISA, name)(LINK_PARAMETERS)

/* The empty statement keeps GCC from holding both `link` and `link + 1` in registers. */
#define GO_ON(EACH)                                                                  \
  do {                                                                               \
    const dslc_link *next = link + 1;                                                \
    __asm__("" : "+r"(next));                                                        \
    ((void (*)(LINK_PARAMETERS))next->function)(next, values, at, CHUNK(EACH));      \
  } while (0)

/* The compiler unrolls each loop over the chunk, and then keeps `held` in the registers. */
#define HOLD(T)                        \
  union {                              \
    VECTOR vectors[8];                 \
    T elements[8 * BYTES / sizeof(T)]; \
  } held = {{CHUNK(AS_ARGUMENT)}}
#define BECOMES(expression)                                                  \
  INDEPENDENT for (int i = 0; i < 8 * BYTES / sizeof(held.elements[0]); i++) \
    held.elements[i] = (expression)

#define LINK_WITH(name, T, expression, ...) \
  LINK_HEAD(name) {                         \
    HOLD(T);                                \
    __attribute__((unused)) const T __VA_ARGS__; \
    BECOMES(expression);                    \
    GO_ON(AS_HELD);                         \
  }

/* The chunk is X; or Y; or X, with `one` for Y. */
#define LINK(name, T, expression) \
  LINK_WITH(name, T, expression, *x = held.elements, *y = (const T *)OPERAND)
#define BACK_LINK(name, T, expression) \
  LINK_WITH(name, T, expression, *x = (const T *)OPERAND, *y = held.elements)
#define ONE_LINK(name, T, expression) \
  LINK_WITH(name, T, expression, *x = held.elements, one = *(const T *)values[link->step])

/* Stage by stage, the processor has eight independent vectors in sight, and not just two. */
#define EXP_LINK(name)                                                          \
  LINK_HEAD(name) {                                                             \
    HOLD(f32);                                                                  \
    const f32 *x = held.elements;                                               \
    u32 exponents[8 * BYTES / sizeof(f32)], largest = 0;                        \
    for (int i = 0; i < 8 * BYTES / sizeof(f32); i++)                           \
      largest = LARGER(largest, bits32(fabsf(X)));                              \
    if (largest < bits32(EXP_IS_NORMAL)) {                                      \
      BECOMES(normal_exp_reduced(X, &exponents[i]));                            \
      BECOMES(exp_near_one(X));                                                 \
      BECOMES(normal_exp_scaled(X, exponents[i]));                              \
    } else {                                                                    \
      BECOMES(exp_reduced(X, &exponents[i]));                                   \
      BECOMES(exp_near_one(X));                                                 \
      BECOMES(exp_scaled(X, exponents[i]));                                     \
    }                                                                           \
    GO_ON(AS_HELD);                                                             \
  }

#define TANH_LINK(name)                                   \
  LINK_HEAD(name) {                                       \
    HOLD(f32);                                            \
    const f32 *x = held.elements;                         \
    f32 powers[8 * BYTES / sizeof(f32)];                  \
    u32 marks[8 * BYTES / sizeof(f32)];                   \
    BECOMES(tanh_reduced(X, &powers[i], &marks[i]));      \
    BECOMES(tanh_grown(X, powers[i]));                    \
    BECOMES(tanh_quotient(X, marks[i]));                  \
    GO_ON(AS_HELD);                                       \
  }

#define TAKE(name)                                    \
  LINK_HEAD(name) {                                   \
    const JOIN(ISA, unaligned) *from = (void *)OPERAND; \
    GO_ON(AS_SOURCE);                                 \
  }
#define STORES                                \
  JOIN(ISA, unaligned) *to = (void *)OPERAND; \
  CHUNK(AS_STORE)
#define PUT(name) LINK_HEAD(name) { STORES; GO_ON(AS_ARGUMENT); }
#define END(name) LINK_HEAD(name) { STORES; }

/* Runs a chain on the whole chunks among `size` bytes, and says how many bytes these are. It does
 * the first link's taking itself. */
#define RUN(name)                                                                                 \
  static TARGET long long JOIN(ISA, name)(const dslc_link *link, char **values, long long size) { \
    const JOIN(ISA, unaligned) *from = (void *)values[link->step];                                \
    size -= size % (8 * BYTES);                                                                   \
    for (long long at = 0; at < size; at += 8 * BYTES, from += 8) GO_ON(AS_SOURCE);               \
    return size;                                                                                  \
  }

#endif
