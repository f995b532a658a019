"""Printing affine expressions, maps and sets."""

from dslc_engine.ir.affine cimport map_dims, map_symbols
from dslc_engine.ir.attrs cimport words_of
from dslc_engine.ir.memory cimport put, put_char, put_int
from dslc_engine.ir.model cimport (
    A_MAP, A_SET, Attr, Ctx, DYNAMIC, E_ADD, E_CONSTANT, E_DIM, E_MUL, Int,
)
from dslc_engine.text.print_attrs cimport put_comma


cdef void _put_sum(Ctx* c, Attr* left, Attr* right) noexcept nogil:
    """A sum, as a difference where the right side has a negative constant."""
    cdef Attr* factor = right.items[1] if right.kind == E_MUL else right
    put_affine(c, left, False)
    if factor.kind != E_CONSTANT or factor.value >= 0 or factor.value == DYNAMIC:
        put(c, " + ")
        put_affine(c, right, False)
        return
    put(c, " - ")
    if factor == right:
        put_int(c, -factor.value)
    elif factor.value == -1:
        put_affine(c, right.items[0], right.items[0].kind == E_ADD)
    else:
        put_affine(c, right.items[0], True)
        put(c, " * ")
        put_int(c, -factor.value)


cdef void put_affine(Ctx* c, Attr* expr, bint enclosed) noexcept nogil:
    cdef const char* operators[4]
    if expr.count == 0:
        if expr.kind != E_CONSTANT:
            put_char(c, c'd' if expr.kind == E_DIM else c's')
        put_int(c, expr.value)
        return
    cdef Attr* right = expr.items[1]
    operators[:] = [" * ", " mod ", " floordiv ", " ceildiv "]
    if enclosed:
        put_char(c, c'(')
    if expr.kind == E_ADD:
        _put_sum(c, expr.items[0], right)
    elif expr.kind == E_MUL and right.kind == E_CONSTANT and right.value == -1:
        put_char(c, c'-')
        put_affine(c, expr.items[0], True)
    else:
        put_affine(c, expr.items[0], True)
        put(c, operators[expr.kind - E_MUL])
        put_affine(c, right, True)
    if enclosed:
        put_char(c, c')')


cdef void _put_names(Ctx* c, const char* spelling, Int count) noexcept nogil:
    """`spelling` is the opening bracket, the letter and the closing bracket."""
    put_char(c, spelling[0])
    for i in range(count):
        put_comma(c, i)
        put_char(c, spelling[1])
        put_int(c, i)
    put_char(c, spelling[2])


cdef void put_map_or_set(Ctx* c, Attr* attr) noexcept nogil:
    put(c, <const char*>"affine_map<" if attr.kind == A_MAP else <const char*>"affine_set<")
    _put_names(c, "(d)", map_dims(attr))
    if map_symbols(attr):
        _put_names(c, "[s]", map_symbols(attr))
    put(c, <const char*>" -> (" if attr.kind == A_MAP else <const char*>" : (")
    for i in range(attr.count):
        put_comma(c, i)
        put_affine(c, attr.items[i], False)
        if attr.kind == A_SET:
            put(c, <const char*>" == 0" if words_of(attr)[i] else <const char*>" >= 0")
    put(c, ")>")
