"""The latest results of the functions that depend on nothing but their arguments' contents.

A list is kept as its length and its items, or as a reference if the same call has had that very
list before. So a recalled result is new, and shares with the arguments and with itself just what
the real one did. A call that has changed an argument is not kept.
"""

from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport malloc
from libc.string cimport memcmp, memcpy, memset
from dslc_engine.ir.memory cimport mix, new_list
from dslc_engine.ir.model cimport Bits, Ctx, Int, List
from dslc_engine.ir.tables cimport after_shape


cdef enum:
    _LONGEST = 128  # words of the arguments and the result
    _LOG_WORDS = 1 << 18
    _PLACES = 1 << 15
    _NONE = -1  # in place of a length; below it are the references
    _PATIENCE = 512  # misses in a row, after which most calls of a function are not looked up
    _RETRY = 16

ctypedef struct _Memory:
    Int count
    Int words[_LONGEST]  # of the call in hand
    Int list_count
    List* lists[_LONGEST]  # those that the words come from
    Bits list_bits  # one for each, by its address
    int32_t misses[1024]  # by function; negative for one that has changed an argument
    Int calls
    Int used
    uint32_t places[_PLACES]  # in the log, each from 1
    Int log[_LOG_WORDS]  # for each call: the length of its key, the key and the result


cdef _Memory* _new_memory() noexcept nogil:
    """The log is not touched, as most modules need little of it."""
    cdef _Memory* m = <_Memory*>malloc(sizeof(_Memory))
    if m != NULL:
        memset(m, 0, <char*>m.log - <char*>m)
    return m


cdef const char* _add_list(_Memory* m, const char* shape, List* items) noexcept nogil:
    cdef const char* part = shape + 1
    cdef Int* words = m.words + m.count
    cdef Int count = items.count if items != NULL else 0
    cdef Bits bit = <Bits>1 << (<Bits>items * 0x9E3779B97F4A7C15ULL >> 58)
    if m.count + count >= _LONGEST:
        return NULL
    words[0] = count if items != NULL else _NONE
    m.count += 1
    for i in range(m.list_count if m.list_bits & bit else 0):
        if m.lists[i] == items:
            words[0] = _NONE - 1 - i
    if words[0] >= 0:
        m.list_bits |= bit
        m.lists[m.list_count] = items
        m.list_count += 1
    if shape[0] == c'L' and part[0] == c'w':
        for i in range(words[0]):
            words[1 + i] = items.items[i]
        m.count += max(words[0], 0)
        return part + 1
    if words[0] <= 0:
        return after_shape(shape)
    for i in range(count):
        part = _add(m, part if shape[0] == c'(' else shape + 1, items.items[i])
        if part == NULL:
            return NULL
    return part + (shape[0] == c'(')


cdef inline const char* _add(_Memory* m, const char* shape, Int word) noexcept nogil:
    """What follows the value's shape; NULL if there is no room for the value."""
    if shape[0] != c'w':
        return _add_list(m, shape, <List*>word)
    if m.count == _LONGEST:
        return NULL
    m.words[m.count] = word
    m.count += 1
    return shape + 1


cdef inline bint _take_key(_Memory* m, Recall* call) noexcept nogil:
    cdef const char* shape = call.shapes
    cdef const Int* argument = call.arguments
    m.words[0], m.count, m.list_count, m.list_bits = <Int>call.function, 1, 0, 0
    while shape != NULL and shape[0]:
        shape = _add(m, shape, argument[0])
        argument += 1
    return shape != NULL


cdef inline uint32_t* _place(_Memory* m, Int count) noexcept nogil:
    """Of the key that is the first words in hand; or the empty one where it would go."""
    cdef Bits hash = 0
    for i in range(count):
        hash = (hash + m.words[i]) * 0x9E3779B97F4A7C15ULL
    cdef Bits at = mix(hash, 0) % _PLACES
    while m.places[at]:
        entry = m.log + m.places[at] - 1
        if entry[0] == count and memcmp(entry + 1, m.words, count * sizeof(Int)) == 0:
            break
        at = (at + 1) % _PLACES
    return &m.places[at]


cdef Int _restored(Ctx* c, _Memory* m, const char* shape, const Int** at) noexcept nogil:
    cdef Int word = at[0][0]
    cdef const char* part = shape + 1
    at[0] += 1
    if shape[0] == c'w':
        return word
    if word < 0:
        return 0 if word == _NONE else <Int>m.lists[_NONE - 1 - word]
    cdef List* items = new_list(c, word)
    m.lists[m.list_count] = items
    m.list_count += 1
    items.count = word
    if shape[0] == c'L' and part[0] == c'w':
        for i in range(word):
            items.items[i] = at[0][i]
        at[0] += word
        return <Int>items
    for i in range(word):
        items.items[i] = _restored(c, m, part, at)
        if shape[0] == c'(':
            part = after_shape(part)
    return <Int>items


cdef inline int32_t* _misses(_Memory* m, Recall* call) noexcept nogil:
    return &m.misses[mix(0, <Bits>call.function) >> 54]


cdef bint is_recalled(Ctx* c, Recall* call) noexcept nogil:
    """An observer has to see each test that fails, so then every call is made."""
    cdef const Int* result
    call.key = NULL
    if c.recalled == NULL:
        c.recalled = _new_memory()
    cdef _Memory* m = <_Memory*>c.recalled
    if m == NULL or c.observer != NULL:
        return False
    cdef int32_t* misses = _misses(m, call)
    if misses[0] < 0:
        return False
    misses[0] = misses[0] + 1 if misses[0] < _PATIENCE + _RETRY else _PATIENCE
    if misses[0] > _PATIENCE or not _take_key(m, call):
        return False
    cdef Int place = _place(m, m.count)[0]
    if place == 0:
        call.key = new_list(c, m.count + m.list_count)  # the lists themselves follow its words
        call.key.count = m.count
        memcpy(call.key.items, m.words, m.count * sizeof(Int))
        memcpy(call.key.items + m.count, m.lists, m.list_count * sizeof(List*))
        return False
    misses[0] = 0
    result = m.log + place + m.count
    if call.result_shape[0]:
        call.result = _restored(c, m, call.result_shape, &result)
    return True


cdef inline bint _has_same_key(_Memory* m, Recall* call) noexcept nogil:
    return (
        _take_key(m, call) and m.count == call.key.count
        and memcmp(m.words, call.key.items, m.count * sizeof(Int)) == 0
        and memcmp(m.lists, call.key.items + m.count, m.list_count * sizeof(List*)) == 0
    )


cdef void remember(Ctx* c, Recall* call) noexcept nogil:
    cdef _Memory* m = <_Memory*>c.recalled
    if call.key == NULL:
        return
    if not _has_same_key(m, call):
        _misses(m, call)[0] = -1
        return
    if call.result_shape[0] and _add(m, call.result_shape, call.result) == NULL:
        return
    if m.used + 1 + m.count > _LOG_WORDS or 2 * m.calls == _PLACES:
        m.used = m.calls = 0
        memset(m.places, 0, sizeof(m.places))
    _place(m, call.key.count)[0] = m.used + 1
    m.log[m.used] = call.key.count
    memcpy(m.log + m.used + 1, m.words, m.count * sizeof(Int))
    m.used += 1 + m.count
    m.calls += 1
