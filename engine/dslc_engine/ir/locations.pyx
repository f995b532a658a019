"""Locations, made on demand from positions in the source."""

from libc.string cimport memchr
from dslc_engine.ir.attrs cimport attr_key, intern_key, make_leaf, make_node, make_pair
from dslc_engine.ir.memory cimport push_in
from dslc_engine.ir.model cimport (
    Attr, Ctx, Int, L_CALL, L_FILE, L_FUSED, L_UNKNOWN, List, Place, Table,
)
from dslc_engine.ir.tables cimport new_table, table_put


cdef Attr* unknown_location(Ctx* c) noexcept nogil:
    return make_leaf(c, L_UNKNOWN, 0, NULL)


cdef Attr* file_location(
    Ctx* c, Attr* file, Int line, Int column, Int end_line, Int end_column
) noexcept nogil:
    cdef Int[4] numbers = [line, column, end_line, end_column]
    cdef Attr key = attr_key(L_FILE, 0, NULL)
    key.items = &file
    key.count = 1
    key.data = <const char*>&numbers[0]
    key.size = sizeof(numbers)
    return intern_key(c, &key, False)


cdef Attr* fused_location(Ctx* c, List* parts, Attr* metadata) noexcept nogil:
    """Nested fusions are flattened; unknown and repeated parts are dropped."""
    cdef Table* kept = new_table(c, &c.scratch, "w")
    for i in range(parts.count):
        part = <Attr*>parts.items[i]
        if part.kind == L_FUSED and part.type == metadata:
            for j in range(part.count):
                table_put(c, &c.scratch, kept, <Int>part.items[j], 0)
        elif part.kind != L_UNKNOWN:
            table_put(c, &c.scratch, kept, <Int>part, 0)
    if kept.count == 0:
        table_put(c, &c.scratch, kept, <Int>unknown_location(c), 0)
    if kept.count == 1 and metadata == NULL:
        return <Attr*>kept.keys[0]
    return make_node(c, L_FUSED, 0, metadata, kept.keys, kept.count)


cdef Attr* call_location(Ctx* c, Attr* callee, Attr* caller) noexcept nogil:
    return make_pair(c, L_CALL, NULL, callee, caller)


cdef Attr* location_of(Ctx* c, Place place) noexcept nogil:
    if place.attr != NULL:
        return given_location(place)
    if place.position < 0:
        return unknown_location(c)
    cdef List* starts = &c.line_starts
    if starts.count == 0:
        push_in(c, &c.heap, starts, 0)
        at = <const char*>memchr(c.source, c'\n', c.source_size)
        while at != NULL:
            push_in(c, &c.heap, starts, at + 1 - c.source)
            at = <const char*>memchr(at + 1, c'\n', c.source + c.source_size - at - 1)
    cdef Int low = 0
    cdef Int high = starts.count
    while high - low > 1:
        middle = (low + high) >> 1
        if starts.items[middle] <= place.position:
            low = middle
        else:
            high = middle
    cdef Int line = c.first_line + low
    cdef Int column = place.position - starts.items[low] + 1
    return file_location(c, c.file, line, column, line, column)
