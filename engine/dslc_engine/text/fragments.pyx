"""Reading ops that stand alone, to learn which values they need and which they offer."""

from dslc_engine.ir.attrs cimport make_string
from dslc_engine.ir.memory cimport push_in
from dslc_engine.ir.model cimport Block, Ctx, FORWARD_VALUE, Int, List, Value
from dslc_engine.ir.ops cimport new_block
from dslc_engine.text.parse_file cimport start_parser
from dslc_engine.text.parse_ops cimport parse_operation
from dslc_engine.text.parser cimport Name, Parser
from dslc_engine.text.print_attrs cimport put_attribute


cdef void _add(Ctx* c, Name* name, Value* value, Int index, List* found) noexcept nogil:
    cdef bint is_free = value.kind == FORWARD_VALUE
    push_in(c, &c.heap, found, <Int>make_string(c, name.text, name.size))
    push_in(c, &c.heap, found, index)
    c.out.size = 0
    put_attribute(c, value.type)
    push_in(c, &c.heap, found, <Int>make_string(c, c.out.data, c.out.size))
    push_in(c, &c.heap, found, value.tag if is_free else -1)
    push_in(c, &c.heap, found, value.uses != NULL)


cdef void survey_fragment(Ctx* c, List* found) noexcept nogil:
    """Read `c.source`. For each value that is free in it or defined at its top level, add five
    words: the name, the index under that name, the type's text, where a free value is first used
    or else -1, and whether it is used.
    """
    cdef Parser p
    cdef Block* top = new_block(c)
    start_parser(c, &p, c.source, c.source_size)
    while p.at != p.end:
        parse_operation(&p, top)
    for i in range(p.defined.count):
        name = <Name*>p.defined.items[i]
        for j in range(name.count):
            _add(c, name, &name.values[j], j, found)
    name = p.latest_name
    while name != NULL:
        if name.forward != NULL and name.forward.count:
            _add(c, name, <Value*>name.forward.items[0], 0, found)
        name = name.earlier
