# The POSIX threads.


cdef extern from "<pthread.h>" nogil:
    ctypedef struct pthread_mutex_t:
        pass
    ctypedef struct pthread_cond_t:
        pass

    int pthread_atfork(void*, void*, void (*child)() noexcept nogil)
    int pthread_mutex_init(pthread_mutex_t*, const void*)
    int pthread_mutex_destroy(pthread_mutex_t*)
    int pthread_mutex_lock(pthread_mutex_t*)
    int pthread_mutex_unlock(pthread_mutex_t*)
    int pthread_cond_init(pthread_cond_t*, const void*)
    int pthread_cond_destroy(pthread_cond_t*)
    int pthread_cond_wait(pthread_cond_t*, pthread_mutex_t*)
    int pthread_cond_broadcast(pthread_cond_t*)


cdef extern from * nogil:
    """
    #include <sched.h>
    #include <unistd.h>

    #define dslc_store_release(cell, value) __atomic_store_n(cell, value, __ATOMIC_RELEASE)
    #define dslc_release_fence() __atomic_thread_fence(__ATOMIC_RELEASE)

    static inline long dslc_usable_cores(void) {
    #ifdef CPU_COUNT
      cpu_set_t cores;
      if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
    #endif
      return sysconf(_SC_NPROCESSORS_ONLN);
    }
    """
    void store_release "dslc_store_release"(void* cell, int value)
    void release_fence "dslc_release_fence"()  # earlier writes are seen before later ones
    long usable_cores "dslc_usable_cores"()
    int sched_yield()


cdef extern from "dslc_engine/native.h" nogil:
    bint start_thread "dslc_start_thread"(void* (*)(void*) noexcept nogil, void*)
