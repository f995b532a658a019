from libc.stdint cimport uint32_t, uint8_t
from libc.string cimport memcmp, memcpy, memset, strlen
from dslc_engine.ir.model cimport Arena, Bits, Chunk, Ctx, Int, List, Mark
from dslc_engine.native cimport fault


cdef void want_huge_pages(void* start, Int size) noexcept nogil
cdef void map_pages(void* start, Int size) noexcept nogil
cdef void* allocate_chunk(Ctx* c, Arena* arena, Int size) noexcept nogil
cdef void drop_chunks(Arena* arena, Chunk* last_kept) noexcept nogil
cdef void free_arena(Arena* arena) noexcept nogil
cdef void grow_list(Ctx* c, Arena* arena, List* items, Int needed) noexcept nogil
cdef void grow_output(Ctx* c, Int more) noexcept nogil
cdef void put_int(Ctx* c, Int number) noexcept nogil
cdef void put_unsigned(Ctx* c, Bits number) noexcept nogil


cdef inline void* allocate(Ctx* c, Arena* arena, Int size) noexcept nogil:
    cdef char* start = arena.at
    size = (size + 7) & ~7
    if <Bits>size >= <Bits>(arena.end - start):
        return allocate_chunk(c, arena, size)
    arena.at = start + size
    return start


cdef inline void* allocate_zeros(Ctx* c, Arena* arena, Int size) noexcept nogil:
    return memset(allocate(c, arena, size), 0, size)


cdef inline Int word_bytes(Ctx* c, Int count) noexcept nogil:
    if <Bits>count >> 40:
        fault(c, "a list of %lld items is too long", count)
    return count * 8


cdef inline Mark mark_arena(Arena* arena) noexcept nogil:
    cdef Mark mark
    mark.chunk = arena.chunk
    mark.at = arena.at
    return mark


cdef inline void release_arena(Arena* arena, Mark mark) noexcept nogil:
    """Free all that was allocated since `mark`."""
    if arena.chunk != mark.chunk:
        drop_chunks(arena, mark.chunk)
    arena.at = mark.at


cdef inline List* new_list(Ctx* c, Int capacity) noexcept nogil:
    """An empty list in scratch memory."""
    cdef List* items = <List*>allocate(c, &c.scratch, sizeof(List) + word_bytes(c, capacity))
    items.count = 0
    items.capacity = capacity
    items.items = <Int*>(items + 1)
    items.attempt = c.attempt
    return items


cdef inline List* list_view(Ctx* c, const void* words, Int count) noexcept nogil:
    """A list over words that never change."""
    cdef List* items = new_list(c, 0)
    items.count = count
    items.items = <Int*>words
    return items


cdef inline void push_in(Ctx* c, Arena* arena, List* items, Int item) noexcept nogil:
    if items.count >= items.capacity:
        grow_list(c, arena, items, 0)
    items.items[items.count] = item
    items.count += 1


cdef inline void push(Ctx* c, List* items, Int item) noexcept nogil:
    push_in(c, &c.scratch, items, item)


cdef inline Int pop(List* items) noexcept nogil:
    items.count -= 1
    return items.items[items.count]


cdef inline List* list_of_one(Ctx* c, Int item) noexcept nogil:
    cdef List* items = new_list(c, 1)
    items.items[0] = item
    items.count = 1
    return items


cdef inline List* list_of_two(Ctx* c, Int first, Int second) noexcept nogil:
    cdef List* items = new_list(c, 2)
    items.items[0] = first
    items.items[1] = second
    items.count = 2
    return items


cdef inline List* list_of_three(Ctx* c, Int first, Int second, Int third) noexcept nogil:
    cdef List* items = new_list(c, 3)
    items.items[0] = first
    items.items[1] = second
    items.items[2] = third
    items.count = 3
    return items


cdef inline Int unboxed(List* box) noexcept nogil:
    """The word in a list of one; zero for no list."""
    return box.items[0] if box != NULL else 0


cdef inline char* reserve_output(Ctx* c, Int size) noexcept nogil:
    """Add `size` bytes to the output, for the caller to fill."""
    if c.out.size + size >= c.out.capacity:
        grow_output(c, size + 1)
    c.out.size += size
    return c.out.data + c.out.size - size


cdef inline void put_bytes(Ctx* c, const char* data, Int size) noexcept nogil:
    memcpy(reserve_output(c, size), data, size)


cdef inline void put(Ctx* c, const char* text) noexcept nogil:
    put_bytes(c, text, strlen(text))


cdef inline void put_char(Ctx* c, char character) noexcept nogil:
    reserve_output(c, 1)[0] = character


cdef inline Bits mix(Bits state, Bits word) noexcept nogil:
    state = (state ^ word) * 0x9E3779B97F4A7C15ULL
    return state ^ (state >> 29)


cdef inline Bits last_bytes(const char* data, Int size) noexcept nogil:
    """A word that tells apart all the texts of one size up to 8, read without a loop."""
    cdef uint32_t head, tail
    if size < 4:
        head = <uint8_t>data[0] | <uint8_t>data[size >> 1] << 8 if size else 0
        return head | <uint8_t>data[size - 1] << 16 if size else 0
    memcpy(&head, data, 4)
    memcpy(&tail, data + size - 4, 4)
    return <Bits>tail << 32 | head


cdef inline Bits hash_bytes(Bits state, const char* data, Int size) noexcept nogil:
    cdef Bits word = 0
    while size > 8:
        memcpy(&word, data, 8)
        state = mix(state, word)
        data += 8
        size -= 8
    return mix(mix(state, last_bytes(data, size)), size)


cdef inline bint same_bytes(const char* a, const char* b, Int size) noexcept nogil:
    if size > 16:
        return memcmp(a, b, size) == 0
    if size > 8:
        return memcmp(a, b, 8) == 0 and memcmp(a + size - 8, b + size - 8, 8) == 0
    return last_bytes(a, size) == last_bytes(b, size)
