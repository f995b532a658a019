"""Hash tables of words that keep their order of insertion.

A shape says how to compare two words: `w` as they are, `L` and a shape for lists, `?` and a shape
for what may be NULL, and shapes in parentheses for tuples.
"""

from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset
from dslc_engine.ir.memory cimport allocate, allocate_zeros, mix, word_bytes
from dslc_engine.ir.model cimport Arena, Bits, Ctx, Int, List, Table


cdef const char* after_shape(const char* shape) noexcept nogil:
    if shape[0] == c'w':
        return shape + 1
    if shape[0] != c'(':
        return after_shape(shape + 1)
    shape += 1
    while shape[0] != c')':
        shape = after_shape(shape)
    return shape + 1


cdef Int compare_words(const char* shape, Int a, Int b) noexcept nogil:
    """Negative, zero or positive: the lexicographic order."""
    if a == b:
        return 0
    if shape[0] == c'w' or a == 0 or b == 0:
        return -1 if a < b else 1
    if shape[0] == c'?':
        return compare_words(shape + 1, a, b)
    cdef List* left = <List*>a
    cdef List* right = <List*>b
    cdef const char* part = shape + 1
    for i in range(min(left.count, right.count)):
        order = compare_words(part, left.items[i], right.items[i])
        if order:
            return order
        if shape[0] == c'(':
            part = after_shape(part)
    return left.count - right.count


cdef inline Bits _hash_word(Int word) noexcept nogil:
    return mix(mix(0, word), 0)


cdef Bits _hash(const char* shape, Int word) noexcept nogil:
    if shape[0] == c'w' or word == 0:
        return _hash_word(word)
    if shape[0] == c'?':
        return _hash(shape + 1, word)
    cdef List* items = <List*>word
    cdef const char* part = shape + 1
    cdef Bits state = items.count
    for i in range(items.count):
        state = mix(state, _hash(part, items.items[i]))
        if shape[0] == c'(':
            part = after_shape(part)
    return state


cdef Table* new_table(Ctx* c, Arena* arena, const char* shape) noexcept nogil:
    cdef Table* table = <Table*>allocate_zeros(c, arena, sizeof(Table))
    table.shape = shape
    table.attempt = c.attempt
    return table


cdef inline int32_t* _probe(Table* table, Int key) noexcept nogil:
    """The index entry of `key`, or the empty one where it would go. Entries count from one."""
    cdef bint plain = table.shape[0] == c'w'
    cdef Bits mask = 2 * table.capacity - 1
    cdef Bits at = (_hash_word(key) if plain else _hash(table.shape, key)) & mask
    while table.index[at]:
        other = table.keys[table.index[at] - 1]
        if other == key or (not plain and compare_words(table.shape, other, key) == 0):
            break
        at = (at + 1) & mask
    return &table.index[at]


cdef Int* table_find(Table* table, Int key) noexcept nogil:
    """Where the value of `key` is kept, or NULL."""
    if table.count == 0:
        return NULL
    cdef int32_t entry = _probe(table, key)[0]
    return &table.values[entry - 1] if entry else NULL


cdef Int table_get(Table* table, Int key) noexcept nogil:
    """The value of `key`, or zero."""
    cdef Int* found = table_find(table, key)
    return found[0] if found != NULL else 0


cdef void grow_table(Ctx* c, Arena* arena, Table* table, Int needed) noexcept nogil:
    cdef Int capacity = max(8, 2 * table.capacity)
    while capacity < needed:
        capacity *= 2
    cdef Int* words = <Int*>allocate(c, arena, word_bytes(c, 3 * capacity))
    if table.count:
        memcpy(words, table.keys, table.count * sizeof(Int))
        memcpy(words + capacity, table.values, table.count * sizeof(Int))
    table.capacity = capacity
    table.keys = words
    table.values = words + capacity
    table.index = <int32_t*>memset(words + 2 * capacity, 0, capacity * sizeof(Int))
    for i in range(table.count):
        _probe(table, table.keys[i])[0] = i + 1


cdef void table_put(Ctx* c, Arena* arena, Table* table, Int key, Int value) noexcept nogil:
    if table.count == table.capacity:
        grow_table(c, arena, table, 0)
    cdef int32_t* entry = _probe(table, key)
    if entry[0] == 0:
        table.keys[table.count] = key
        table.count += 1
        entry[0] = table.count
    table.values[entry[0] - 1] = value
