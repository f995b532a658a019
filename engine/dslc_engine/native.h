/* What the engine needs from C and cannot say in Cython: non-local exits and checked arithmetic.
 *
 * All the memory of a running parse, pass or print lies in its module's arenas, and no Python
 * object is held on the way. An error can therefore jump straight back to the entry point.
 */
#ifndef DSLC_NATIVE_H
#define DSLC_NATIVE_H

#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#define DSLC_STACK_BYTES (2 << 20)
#define DSLC_STACK_MARGIN (64 << 10)
#define DSLC_THREAD_STACK_BYTES (4 * DSLC_STACK_BYTES)
#define DSLC_ERROR(format_index) \
  __attribute__((noreturn, noinline, cold, unused, format(printf, format_index, format_index + 1)))

#define dslc_load_acquire(cell) __atomic_load_n(cell, __ATOMIC_ACQUIRE)

typedef unsigned __int128 dslc_wide;

static const char dslc_name_characters[256] = {
  ['a' ... 'z'] = 1, ['A' ... 'Z'] = 1, ['0' ... '9'] = 1, ['_'] = 1, ['.'] = 1, ['$'] = 1,
};

/* The first member of a context, so that a context's address is also its trap's. */
typedef struct {
  jmp_buf *target;
  uintptr_t stack_end;
  long long position; /* offset in the MLIR text of what is being worked on, or -1 */
  const char *site;   /* the label of the running code of a pack, or NULL */
  const char *quoted_site; /* the site of a rule whose own MLIR text is being read */
  char message[4096];
} dslc_trap;

#define DSLC_THROW(trap, format)                                  \
  va_list arguments;                                              \
  va_start(arguments, format);                                    \
  vsnprintf(trap->message, sizeof trap->message, format, arguments); \
  va_end(arguments);                                              \
  longjmp(*trap->target, 1)

/* The MLIR text is at fault, at `position`. */
static DSLC_ERROR(3) void dslc_reject(void *context, long long position, const char *format, ...) {
  dslc_trap *trap = (dslc_trap *)context;
  trap->position = position;
  trap->site = NULL;
  DSLC_THROW(trap, format);
}

/* The running rule is at fault; with none running, what is being worked on is. */
static DSLC_ERROR(2) void dslc_fault(void *context, const char *format, ...) {
  dslc_trap *trap = (dslc_trap *)context;
  DSLC_THROW(trap, format);
}

/* The lowest address that this thread may use, with room to report an error; 0 if unknown. A
 * process's first thread is left out: to ask about its stack reads a file. */
static inline uintptr_t dslc_stack_floor(void) {
#if defined(__linux__)
  pthread_attr_t attributes;
  void *low = NULL;
  size_t size;
  if (syscall(SYS_gettid) == getpid() || pthread_getattr_np(pthread_self(), &attributes)) return 0;
  pthread_attr_getstack(&attributes, &low, &size);
  pthread_attr_destroy(&attributes);
  return (uintptr_t)low + DSLC_STACK_MARGIN;
#elif defined(__APPLE__)
  return (uintptr_t)pthread_get_stackaddr_np(pthread_self()) -
         pthread_get_stacksize_np(pthread_self()) + DSLC_STACK_MARGIN;
#else
  return 0;
#endif
}

/* Starts a thread that nothing waits for, with the stack that the engine assumes. */
static inline int dslc_start_thread(void *(*work)(void *), void *data) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, DSLC_THREAD_STACK_BYTES);
#ifdef __GLIBC__
  /* Linux would often queue it behind this thread rather than wake an idle core. */
  cpu_set_t cores, others;
  int is_placed = sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 1;
  if (is_placed) {
    others = cores;
    CPU_CLR(sched_getcpu(), &others);
    pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
  }
#endif
  int failed = pthread_create(&thread, &attributes, work, data);
  pthread_attr_destroy(&attributes);
  if (failed) return 0;
#ifdef __GLIBC__
  if (is_placed) pthread_setaffinity_np(thread, sizeof cores, &cores);
#endif
  pthread_detach(thread);
  return 1;
}

/* Run `task`; return 0 if it ended in an error, which the trap then describes. */
static __attribute__((noinline, unused)) int dslc_guarded(void *context,
                                                          void (*task)(void *, void *), void *data) {
  dslc_trap *volatile trap = (dslc_trap *)context;
  jmp_buf target;
  trap->target = &target;
  trap->stack_end = (uintptr_t)__builtin_frame_address(0) - DSLC_STACK_BYTES;
  uintptr_t floor = dslc_stack_floor();
  if (floor > trap->stack_end) trap->stack_end = floor;
  trap->position = -1;
  trap->site = trap->quoted_site = NULL;
  if (setjmp(target)) return 0;
  task(trap, data);
  return 1;
}

/* The same inside a running task, which goes on afterwards as if nothing had been tried. */
static __attribute__((noinline, unused)) int dslc_tried(void *context,
                                                        void (*task)(void *, void *), void *data) {
  dslc_trap *volatile trap = (dslc_trap *)context;
  jmp_buf target, *volatile outer = trap->target;
  volatile long long position = trap->position;
  const char *volatile site = trap->site, *volatile quoted_site = trap->quoted_site;
  volatile int succeeded = 0;
  trap->target = &target;
  if (!setjmp(target)) {
    task(trap, data);
    succeeded = 1;
  }
  trap->target = outer;
  trap->position = position;
  trap->site = site;
  trap->quoted_site = quoted_site;
  return succeeded;
}

static inline void dslc_check_stack(void *context) {
  if ((uintptr_t)__builtin_frame_address(0) < ((dslc_trap *)context)->stack_end)
    dslc_fault(context, "the recursion is too deep");
}

#endif
