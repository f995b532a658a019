"""The memory of tensors. Large blocks are kept for reuse: a fresh page costs more than most ops."""

from libc.stdlib cimport free, malloc
from libc.string cimport memmove
from dslc_engine.executor.machine.model cimport LINE, Storage
from dslc_engine.executor.machine.system cimport atomic_add, physical_memory, this_thread
from dslc_engine.ir.memory cimport want_huge_pages
from dslc_engine.ir.model cimport Int
from dslc_engine.threads cimport (
    pthread_atfork, pthread_mutex_init, pthread_mutex_lock, pthread_mutex_t, pthread_mutex_unlock,
)


cdef enum:
    LARGE = 1 << 16
    COLOURS = 8  # blocks start at different offsets, or they would compete for the same cache sets
    COLOUR_BYTES = 7 * LINE
    CACHED_BLOCKS = 256

cdef pthread_mutex_t lock
cdef Storage* cache[CACHED_BLOCKS]  # the most recently freed last
cdef Int cache_count = 0
cdef Int cache_bytes = 0
cdef Int used_bytes = 0  # in large blocks
cdef Int made = 0
cdef Int memory = physical_memory()


cdef void _start() noexcept nogil:
    pthread_mutex_init(&lock, NULL)


_start()
pthread_atfork(NULL, NULL, _start)


cdef Storage* _take(Int index) noexcept nogil:
    global cache_count, cache_bytes
    cdef Storage* storage = cache[index]
    cache_count -= 1
    cache_bytes -= storage.capacity
    memmove(&cache[index], &cache[index + 1], (cache_count - index) * sizeof(Storage*))
    return storage


cdef Storage* _reuse(Int size) noexcept nogil:
    """Best is a block that this thread had last, since it may still be in its core's cache."""
    cdef Int best = -1
    pthread_mutex_lock(&lock)
    for i in range(cache_count - 1, -1, -1):
        if size <= cache[i].capacity <= size + size // 4:
            best = i
            if cache[i].thread == this_thread():
                break
    cdef Storage* found = _take(best) if best >= 0 else NULL
    pthread_mutex_unlock(&lock)
    return found


cdef Storage* _allocate(Int size) noexcept nogil:
    cdef Int lead = sizeof(Storage)
    if size >= LARGE:
        lead += atomic_add(&made, 1) % COLOURS * COLOUR_BYTES
    cdef void* block = malloc(lead + LINE + size)
    if block != NULL:
        want_huge_pages(block, size)
        (<Storage*>block).capacity = size
        (<Storage*>block).data = <char*>((<size_t>block + lead + LINE - 1) & ~<size_t>(LINE - 1))
    return <Storage*>block


cdef Storage* new_storage(Int size) noexcept nogil:
    """NULL if it cannot be had. More than the machine has is refused, though the system would
    promise it and then end the process."""
    cdef Storage* storage = _reuse(size) if size >= LARGE else NULL
    if storage == NULL and size <= memory - used_bytes:
        if size > memory - used_bytes - cache_bytes:
            _empty_cache()
        storage = _allocate(size)
    if storage != NULL:
        storage.references = 1
        if size >= LARGE:
            atomic_add(&used_bytes, storage.capacity)
    return storage


cdef void release_storage(Storage* storage) noexcept nogil:
    global cache_count, cache_bytes
    if storage == NULL or atomic_add(&storage.references, -1):
        return
    if storage.capacity < LARGE:
        free(storage)
        return
    atomic_add(&used_bytes, -storage.capacity)
    storage.thread = this_thread()
    pthread_mutex_lock(&lock)
    cache[cache_count] = storage
    cache_count += 1
    cache_bytes += storage.capacity
    while cache_count == CACHED_BLOCKS or cache_bytes > memory // 16:
        free(_take(0))
    pthread_mutex_unlock(&lock)


cdef void _empty_cache() noexcept nogil:
    pthread_mutex_lock(&lock)
    while cache_count:
        free(_take(cache_count - 1))
    pthread_mutex_unlock(&lock)
