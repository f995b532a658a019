"""Reading locations."""

from dslc_engine.ir.attrs cimport is_location, make_node, make_pair, make_string
from dslc_engine.ir.locations cimport call_location, file_location, fused_location, unknown_location
from dslc_engine.ir.memory cimport new_list, push, push_in
from dslc_engine.ir.model cimport Attr, Int, L_NAME, L_PENDING, List
from dslc_engine.ir.tables cimport new_table, table_get, table_put
from dslc_engine.native cimport reject
from dslc_engine.text.lexer cimport (
    advance, descend, eat, eat_char, expect, expect_char, expected, has_next, offset_of, parse_int,
    parse_string, sigil_size,
)
from dslc_engine.text.parse_attrs cimport parse_attribute
from dslc_engine.text.parser cimport Parser


cdef Attr* _parse_range(Parser* p, Attr* file) noexcept nogil:
    cdef Int line = parse_int(p)
    cdef Int column = parse_int(p) if eat_char(p, c':') else 0
    if not eat(p, "to"):
        return file_location(p.c, file, line, column, line, column)
    cdef Int end_line = parse_int(p) if p.at[0] != c':' else line
    expect_char(p, c':')
    return file_location(p.c, file, line, column, end_line, parse_int(p))


cdef Attr* _parse_fused(Parser* p) noexcept nogil:
    cdef Attr* metadata = NULL
    cdef List* parts = new_list(p.c, 4)
    if eat_char(p, c'<'):
        metadata = parse_attribute(p)
        expect_char(p, c'>')
    expect_char(p, c'[')
    while has_next(p, c']', parts.count):
        push(p.c, parts, <Int>_parse_instance(p))
    return fused_location(p.c, parts, metadata)


cdef Attr* _parse_instance(Parser* p) noexcept nogil:
    cdef Int position = offset_of(p)
    cdef Attr* location = NULL
    descend(p)
    if p.at[0] == c'#':
        location = parse_attribute(p)
        if not is_location(location):
            reject(p.c, position, "expected a location, found %s", p.c.show(p.c, location))
    elif p.at[0] == c'"':
        name = parse_string(p)
        if eat_char(p, c':'):
            location = _parse_range(p, name)
        else:
            child = parse_location(p) if p.at[0] == c'(' else unknown_location(p.c)
            location = make_pair(p.c, L_NAME, NULL, name, child)
    elif eat(p, "unknown"):
        location = unknown_location(p.c)
    elif eat(p, "fused"):
        location = _parse_fused(p)
    elif eat(p, "callsite"):
        expect_char(p, c'(')
        location = _parse_instance(p)
        expect(p, "at")
        location = call_location(p.c, location, _parse_instance(p))
        expect_char(p, c')')
    else:
        expected(p, "a location")
    p.depth -= 1
    return location


cdef Attr* parse_location(Parser* p) noexcept nogil:
    """A location in parentheses."""
    expect_char(p, c'(')
    cdef Attr* location = _parse_instance(p)
    expect_char(p, c')')
    return location


cdef Attr* _named_location(Parser* p, Attr* name) noexcept nogil:
    """Ahead of its definition, an alias has one stand-in, with the place of its first use."""
    cdef Attr* location = <Attr*>table_get(p.pending, <Int>name) if p.pending != NULL else NULL
    if location == NULL:
        location = <Attr*>table_get(p.aliases, <Int>name)
    if location != NULL and is_location(location):
        return location
    if p.pending == NULL:
        p.pending = new_table(p.c, &p.c.work, "w")
    location = make_node(p.c, L_PENDING, offset_of(p), NULL, &name, 1)
    table_put(p.c, &p.c.work, p.pending, <Int>name, <Int>location)
    push_in(p.c, &p.c.work, &p.stand_ins, <Int>location)
    return location


cdef Attr* parse_trailing_location(Parser* p) noexcept nogil:
    """The `loc(...)` of an op or argument, or NULL. Its alias may be defined further down."""
    if p.at[0] != c'l' or not eat(p, "loc"):
        return NULL
    cdef const char* opening = p.at
    expect_char(p, c'(')
    if p.at[0] != c'#':
        p.at = opening
        return parse_location(p)
    cdef Attr* name = make_string(p.c, p.at, sigil_size(p))
    cdef Attr* location = _named_location(p, name)
    advance(p, name.size)
    expect_char(p, c')')
    return location


cdef void resolve_locations(Parser* p) noexcept nogil:
    """The ops keep their stand-ins, which spares a walk; see `given_location`."""
    for i in range(p.stand_ins.count):
        stand_in = <Attr*>p.stand_ins.items[i]
        name = stand_in.items[0]
        location = <Attr*>table_get(p.aliases, <Int>name)
        if location == NULL or not is_location(location):
            reject(p.c, stand_in.value, "'%s' is not defined as a location", name.data)
        stand_in.spelling = location
