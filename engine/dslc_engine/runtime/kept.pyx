"""Copies of values that last as long as the module, for constants that are only read.

The shapes are those of `ir/tables.pyx`. A whole constant can also be `T` and the shapes of a
table's keys and values.
"""

from libc.stdint cimport int32_t
from libc.string cimport memcpy
from dslc_engine.ir.memory cimport allocate
from dslc_engine.ir.model cimport Attr, Ctx, Int, List, Table
from dslc_engine.ir.tables cimport after_shape


cdef void* _bytes(Ctx* c, const void* start, Int size) noexcept nogil:
    return memcpy(allocate(c, &c.heap, size), start, size) if size else NULL


cdef Int* _words(Ctx* c, const char* shape, Int* words, Int count, bint is_tuple) noexcept nogil:
    cdef Int* copy = <Int*>_bytes(c, words, count * sizeof(Int))
    for i in range(count):
        copy[i] = _value(c, shape, words[i])
        if is_tuple:
            shape = after_shape(shape)
    return copy


cdef Int _value(Ctx* c, const char* shape, Int word) noexcept nogil:
    cdef Table* table
    cdef List* items
    if shape[0] == c'w' or word == 0:
        return word
    if shape[0] == c'T':
        table = <Table*>_bytes(c, <Table*>word, sizeof(Table))
        table.keys = _words(c, shape + 1, table.keys, table.count, False)
        table.values = _words(c, after_shape(shape + 1), table.values, table.count, False)
        table.index = <int32_t*>_bytes(c, table.index, 2 * table.capacity * sizeof(int32_t))
        return <Int>table
    items = <List*>_bytes(c, <List*>word, sizeof(List))
    items.items = _words(c, shape + 1, items.items, items.count, shape[0] == c'(')
    items.capacity = 0
    return <Int>items


cdef Attr* lasting_copy(Ctx* c, const char* shape, Int word) noexcept nogil:
    """In a cell, which takes an attribute's place among the module's constants."""
    cdef Int copy = _value(c, shape, word)
    return <Attr*>_bytes(c, &copy, sizeof(Int))
