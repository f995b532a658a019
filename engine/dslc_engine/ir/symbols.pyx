"""Symbols: their names, their tables and the references to them."""

from dslc_engine.ir.attrs cimport is_location, make_string, make_text
from dslc_engine.ir.fields cimport attribute_of
from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport new_list, push
from dslc_engine.ir.model cimport (
    A_OPAQUE, A_STRING, A_SYMBOL, Attr, Ctx, HOLDS_SYMBOL, Int, List, Op, SYMBOL_TABLE, UNDECLARED,
)
from dslc_engine.ir.ops cimport first_nested, next_in_walk, next_sibling, parent_op, slot_count


cdef Attr* symbol_name(Ctx* c, Op* op) noexcept nogil:
    """The name that the op defines, or NULL."""
    cdef Attr* name = NULL
    if op.decl.symbol_slot >= 0:
        name = op.slots[op.decl.symbol_slot]
    elif op.decl.traits & UNDECLARED:
        name = attribute_of(c, op, make_text(c, "sym_name"))
    return name if name != NULL and name.kind == A_STRING else NULL


cdef Op* symbol_table_of(Op* op) noexcept nogil:
    """The nearest symbol table that is or encloses the op, or NULL."""
    while op != NULL and not op.decl.traits & SYMBOL_TABLE:
        op = parent_op(op)
    return op


cdef inline Op* _remembered(Ctx* c, Op* table, Attr* name) noexcept nogil:
    cdef Op* op = name.symbol
    return op if op != NULL and parent_op(op) == table and symbol_name(c, op) == name else NULL


cdef Op* index_symbols(Ctx* c, Op* table) noexcept nogil:
    """Point each name of a table at its definition. Return an op that repeats a name, or NULL."""
    cdef Op* repeated = NULL
    cdef Op* op = first_nested(table, 0, NULL)
    leave_to_owner(c)
    while op != NULL:
        name = symbol_name(c, op)
        if name != NULL and _remembered(c, table, name) == NULL:
            name.symbol = op
        elif name != NULL and name.symbol != op and repeated == NULL:
            repeated = op
        op = next_sibling(op)
    return repeated


cdef Op* lookup_symbol(Ctx* c, Op* user, Attr* name) noexcept nogil:
    """What `name` means at `user`, or NULL."""
    cdef Op* table = symbol_table_of(user)
    if table == NULL:
        return NULL
    cdef Op* found = _remembered(c, table, name)
    if found != NULL:
        return found
    index_symbols(c, table)
    return _remembered(c, table, name)


cdef void _collect(Ctx* c, Attr* attr, List* names) noexcept nogil:
    if attr == NULL or not attr.facts & HOLDS_SYMBOL or is_location(attr):
        return
    if attr.kind == A_OPAQUE:
        _collect_opaque(c, attr, names)
    for i in range(attr.count):
        if attr.kind == A_SYMBOL:
            push(c, names, <Int>attr.items[i])
        else:
            _collect(c, attr.items[i], names)


cdef void _collect_opaque(Ctx* c, Attr* attr, List* names) noexcept nogil:
    """An attribute of an unknown dialect may mention symbols in its text."""
    cdef bint quoted
    cdef Int start, end
    for i in range(attr.size):
        if attr.data[i] == c'@':
            quoted = attr.data[i + 1] == c'"'
            start = end = i + 1 + quoted
            while end < attr.size and (
                attr.data[end] != c'"' if quoted else is_name_char(attr.data[end])
            ):
                end += 1
            push(c, names, <Int>make_string(c, attr.data + start, end - start))


cdef List* symbols_in(Ctx* c, Attr* attr) noexcept nogil:
    cdef List* names = new_list(c, 0)
    _collect(c, attr, names)
    return names


cdef List* referenced_symbols(Ctx* c, Op* root) noexcept nogil:
    """Every name in a symbol reference on or inside `root`, once per mention."""
    cdef List* names = new_list(c, 0)
    cdef Op* op = root
    while op != NULL:
        _collect(c, op.extra, names)
        for i in range(slot_count(op.decl)):
            _collect(c, op.slots[i], names)
        op = next_in_walk(op, root)
    return names
