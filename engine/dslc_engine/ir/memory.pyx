"""Arenas, growable lists and the output buffer."""

from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memset
from dslc_engine.ir.model cimport Arena, Bits, Chunk, Ctx, Int, List
from dslc_engine.native cimport fault


cdef extern from * nogil:
    """
    #include <sys/mman.h>
    #ifdef MADV_HUGEPAGE
    #define dslc_want_huge_pages(start, size) madvise(start, size, MADV_HUGEPAGE)
    #else
    #define dslc_want_huge_pages(start, size) 0
    #endif
    #ifdef MADV_POPULATE_WRITE
    #define dslc_map_now(start, size) madvise(start, size, MADV_POPULATE_WRITE)
    #else
    #define dslc_map_now(start, size) 0
    #endif
    #ifdef __SANITIZE_ADDRESS__
    #define DSLC_SANITIZED 1
    #else
    #define DSLC_SANITIZED 0
    #endif
    """
    const bint _SANITIZED "DSLC_SANITIZED"
    int _advise_huge_pages "dslc_want_huge_pages"(void* start, size_t size)
    int _map_now "dslc_map_now"(void* start, size_t size)
    int _allocate_aligned "posix_memalign"(void** memory, size_t alignment, size_t size)


cdef enum:
    _HUGE_PAGE = 2097152
    _FIRST_CHUNK = 16384
    _LARGEST_CHUNK = 4194304
    _MAX_SCRATCH_MB = 2048
    _MAX_ARENA_MB = 65536


cdef void want_huge_pages(void* start, Int size) noexcept nogil:
    """They are faster to get and to walk. Advising all of a block's pages keeps it one mapping."""
    if size >= _HUGE_PAGE:
        _advise_huge_pages(<void*>(<Bits>start & ~<Bits>4095), size + (<Bits>start & 4095))


cdef void map_pages(void* start, Int size) noexcept nogil:
    """Of a block that is about to be filled: all at once is faster than a fault for each."""
    want_huge_pages(start, size)
    _map_now(<void*>(<Bits>start & ~<Bits>4095), size + (<Bits>start & 4095))


cdef void* _obtain(Int size) noexcept nogil:
    cdef void* memory = NULL
    if size < _HUGE_PAGE:
        return malloc(size)
    if _allocate_aligned(&memory, _HUGE_PAGE, size) != 0:
        return NULL
    want_huge_pages(memory, size)
    return memory


cdef void* allocate_chunk(Ctx* c, Arena* arena, Int size) noexcept nogil:
    """Start a new chunk and take `size` bytes from it."""
    cdef Int limit = _MAX_SCRATCH_MB if arena == &c.scratch else _MAX_ARENA_MB
    if size < 0 or (size >> 20) + (arena.total >> 20) > limit:
        fault(c, "this needs more than the limit of %lld MiB of memory", limit)
    cdef Int wanted = _LARGEST_CHUNK - sizeof(Chunk)
    if arena.total < _HUGE_PAGE // 2 and (arena == &c.scratch or c.source_size < _HUGE_PAGE):
        wanted = max(arena.total, <Int>_FIRST_CHUNK)
    wanted = max(size, wanted)
    if _SANITIZED:  # a chunk for each allocation, or AddressSanitizer would see no edges
        wanted = size
    cdef Chunk* chunk = arena.spare
    if chunk != NULL and chunk.size >= size and not _SANITIZED:
        arena.spare = NULL
    else:
        chunk = <Chunk*>_obtain(sizeof(Chunk) + wanted)
        if chunk == NULL:
            fault(c, "out of memory")
        chunk.size = wanted
    chunk.previous = arena.chunk
    arena.chunk = chunk
    arena.total += chunk.size
    arena.at = <char*>(chunk + 1) + size
    arena.end = <char*>(chunk + 1) + chunk.size
    return chunk + 1


cdef void drop_chunks(Arena* arena, Chunk* last_kept) noexcept nogil:
    """Give up the chunks after `last_kept`, keeping one to start again from."""
    while arena.chunk != last_kept:
        chunk = arena.chunk
        arena.chunk = chunk.previous
        arena.total -= chunk.size
        free(arena.spare)
        arena.spare = chunk
    arena.end = NULL if last_kept == NULL else <char*>(last_kept + 1) + last_kept.size


cdef void free_arena(Arena* arena) noexcept nogil:
    drop_chunks(arena, NULL)
    free(arena.spare)
    memset(arena, 0, sizeof(Arena))


cdef void grow_list(Ctx* c, Arena* arena, List* items, Int needed) noexcept nogil:
    cdef Int capacity = max(needed, 2 * items.count, 4)
    cdef Int* moved = <Int*>allocate(c, arena, word_bytes(c, capacity))
    if items.count:
        memcpy(moved, items.items, items.count * sizeof(Int))
    items.items = moved
    items.capacity = capacity


cdef void grow_output(Ctx* c, Int more) noexcept nogil:
    cdef Int capacity = max(c.out.size + more, 2 * c.out.capacity, 4096)
    if capacity > _HUGE_PAGE // 8:  # it is likely to be about as long as the input
        capacity = max(capacity, c.source_size + c.source_size // 4)
    if capacity > _HUGE_PAGE:
        capacity = (capacity + _HUGE_PAGE - 1) & -_HUGE_PAGE
    cdef bint turns_huge = c.out.capacity < _HUGE_PAGE <= capacity
    cdef char* data = <char*>(_obtain(capacity) if turns_huge else realloc(c.out.data, capacity))
    if data == NULL:
        fault(c, "out of memory")
    if not turns_huge:
        want_huge_pages(data, capacity)
    elif c.out.data != NULL:
        memcpy(data, c.out.data, c.out.capacity)
        free(c.out.data)
    c.out.data = data
    c.out.capacity = capacity


cdef void put_int(Ctx* c, Int number) noexcept nogil:
    if number < 0:
        put_char(c, c'-')
    put_unsigned(c, -<Bits>number if number < 0 else <Bits>number)


cdef void put_unsigned(Ctx* c, Bits number) noexcept nogil:
    cdef Int count = 1
    cdef Bits limit = 10
    while number >= limit and count < 20:
        count += 1
        limit *= 10
    cdef char* digits = reserve_output(c, count)
    for i in reversed(range(count)):
        digits[i] = c'0' + number % 10
        number //= 10
