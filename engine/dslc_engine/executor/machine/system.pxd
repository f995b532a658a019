# What the executor needs from the operating system and from the C compiler.


cdef extern from * nogil:
    """
    #include <pthread.h>
    #include <time.h>
    #include <unistd.h>

    #define dslc_atomic_add(cell, amount) __atomic_add_fetch(cell, amount, __ATOMIC_ACQ_REL)
    #define dslc_atomic_read(cell) __atomic_load_n(cell, __ATOMIC_ACQUIRE)
    #define dslc_this_thread() ((size_t)pthread_self())
    #define dslc_physical_memory() ((long long)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))

    static inline long long dslc_nanoseconds(void) {
      struct timespec now;
      clock_gettime(CLOCK_MONOTONIC, &now);
      return now.tv_sec * 1000000000LL + now.tv_nsec;
    }
    """
    long long atomic_add "dslc_atomic_add"(long long* cell, long long amount)  # gives the new value
    long long atomic_read "dslc_atomic_read"(const long long* cell)
    size_t this_thread "dslc_this_thread"()
    long long physical_memory "dslc_physical_memory"()
    long long nanoseconds "dslc_nanoseconds"()
