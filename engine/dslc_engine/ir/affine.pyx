"""Affine expressions and maps, kept in the same normal form as MLIR keeps them."""

from libc.stdlib cimport llabs
from dslc_engine.ir.attrs cimport make_leaf, make_node, make_pair
from dslc_engine.ir.model cimport (
    A_MAP, Attr, AttrKind, Ctx, DYNAMIC, E_ADD, E_CEILDIV, E_CONSTANT, E_DIM, E_FLOORDIV, E_MOD,
    E_MUL, E_SYMBOL, HOLDS_DIM, Int, List, MAX_RESULTS,
)
from dslc_engine.native cimport add_overflows, check_stack, fault, mul_overflows


cdef Attr* affine_constant(Ctx* c, Int value) noexcept nogil:
    return make_leaf(c, E_CONSTANT, value, NULL)


cdef inline bint _is_constant(Attr* expr) noexcept nogil:
    return expr.kind == E_CONSTANT


cdef inline bint _with_constant(Attr* expr, AttrKind kind) noexcept nogil:
    """Whether it is `something KIND constant`."""
    return expr.kind == kind and _is_constant(expr.items[1])


cdef inline bint _has_dim(Attr* expr) noexcept nogil:
    return expr.facts & HOLDS_DIM != 0


cdef inline bint _divides(Int divisor, Int number) noexcept nogil:
    return divisor == -1 or number % divisor == 0


cdef Attr* _commutative(Ctx* c, AttrKind kind, Attr* a, Attr* b) noexcept nogil:
    """Dimensions come before symbols, and lower numbers first."""
    if a.kind <= E_SYMBOL and b.kind <= E_SYMBOL:
        if a.kind > b.kind or (a.kind == b.kind and a.value > b.value):
            a, b = b, a
    return make_pair(c, kind, NULL, a, b)


cdef Attr* _as_remainder(Ctx* c, Attr* a, Attr* b) noexcept nogil:
    """`a - (a floordiv q) * q` as `a mod q`, or NULL."""
    if b.kind != E_MUL:
        return NULL
    cdef Attr* left = b.items[0]
    if _with_constant(b, E_MUL) and b.items[1].value == -1 and left.kind == E_MUL:
        quotient = left.items[0]
        if quotient.kind == E_FLOORDIV and quotient.items[0] == a:
            if quotient.items[1] == left.items[1]:
                return affine_mod(c, a, left.items[1])
    elif _with_constant(left, E_FLOORDIV) and left.items[0] == a and _is_constant(b.items[1]):
        if left.items[1].value > 0 and b.items[1].value == -left.items[1].value:
            return affine_mod(c, a, left.items[1])
    return NULL


cdef Attr* affine_add(Ctx* c, Attr* a, Attr* b) noexcept nogil:
    cdef Int total
    check_stack(c)
    if _is_constant(a) and _is_constant(b):
        if add_overflows(a.value, b.value, &total):
            return make_pair(c, E_ADD, NULL, a, b)
        return affine_constant(c, total)
    if _is_constant(a) or (not _has_dim(a) and _has_dim(b)):
        return affine_add(c, b, a)
    if _is_constant(b):
        if b.value == 0:
            return a
        if _with_constant(a, E_ADD) and not add_overflows(a.items[1].value, b.value, &total):
            return affine_add(c, a.items[0], affine_constant(c, total))
        return make_pair(c, E_ADD, NULL, a, b)
    cdef bint a_scaled = _with_constant(a, E_MUL)
    cdef bint b_scaled = _with_constant(b, E_MUL)
    cdef Attr* term = a.items[0] if a_scaled else a
    if term == (b.items[0] if b_scaled else b) and not add_overflows(
        a.items[1].value if a_scaled else 1, b.items[1].value if b_scaled else 1, &total
    ):
        return affine_mul(c, term, affine_constant(c, total))
    if _with_constant(a, E_ADD):
        return affine_add(c, affine_add(c, a.items[0], b), a.items[1])
    cdef Attr* remainder = _as_remainder(c, a, b)
    return remainder if remainder != NULL else _commutative(c, E_ADD, a, b)


cdef Attr* affine_mul(Ctx* c, Attr* a, Attr* b) noexcept nogil:
    cdef Int product
    check_stack(c)
    if _is_constant(a) and _is_constant(b):
        if mul_overflows(a.value, b.value, &product):
            return make_pair(c, E_MUL, NULL, a, b)
        return affine_constant(c, product)
    if _has_dim(a) and _has_dim(b):
        fault(c, "a product of two dimensions is not affine")
    if _has_dim(b) or _is_constant(a):
        return affine_mul(c, b, a)
    if _is_constant(b):
        if b.value == 0 or b.value == 1:
            return a if b.value else b
        if _with_constant(a, E_MUL) and not mul_overflows(a.items[1].value, b.value, &product):
            return affine_mul(c, a.items[0], affine_constant(c, product))
    elif _with_constant(a, E_MUL):
        return affine_mul(c, affine_mul(c, a.items[0], b), a.items[1])
    return _commutative(c, E_MUL, a, b)


cdef Attr* affine_sub(Ctx* c, Attr* a, Attr* b) noexcept nogil:
    return affine_add(c, a, affine_mul(c, b, affine_constant(c, -1)))


cdef Int _known_divisor(Attr* expr) noexcept nogil:
    """The largest number known to divide the expression; 0 if it is zero."""
    cdef Int a, b
    if expr.kind <= E_SYMBOL:
        return 1
    if _is_constant(expr):
        return 1 if expr.value == DYNAMIC else llabs(expr.value)
    a = _known_divisor(expr.items[0])
    b = _known_divisor(expr.items[1])
    if expr.kind == E_MUL:
        return 1 if mul_overflows(a, b, &a) else a
    if expr.kind == E_ADD or expr.kind == E_MOD:
        while b:
            a, b = b, a % b
        return a
    return a // b if _is_constant(expr.items[1]) and b and a % b == 0 else 1


cdef Attr* _divide(Ctx* c, AttrKind kind, Attr* a, Attr* b) noexcept nogil:
    cdef bint inexact, negative
    if _has_dim(b):
        fault(c, "a division by a dimension is not affine")
    if not _is_constant(b) or b.value == 0 or (b.value == -1 and a.value == DYNAMIC):
        return make_pair(c, kind, NULL, a, b)
    cdef Int by = b.value
    if _is_constant(a):
        inexact = a.value % by != 0
        negative = (a.value < 0) != (by < 0)
        if kind == E_FLOORDIV:
            return affine_constant(c, a.value // by - (inexact and negative))
        return affine_constant(c, a.value // by + (inexact and not negative))
    if by == 1:
        return a
    if _with_constant(a, E_MUL) and _divides(by, a.items[1].value):
        return affine_mul(c, a.items[0], _divide(c, kind, a.items[1], b))
    if kind == E_FLOORDIV and a.kind == E_ADD and (
        _divides(by, _known_divisor(a.items[0])) or _divides(by, _known_divisor(a.items[1]))
    ):
        return affine_add(c, _divide(c, kind, a.items[0], b), _divide(c, kind, a.items[1], b))
    return make_pair(c, kind, NULL, a, b)


cdef Attr* affine_floordiv(Ctx* c, Attr* a, Attr* b) noexcept nogil:
    return _divide(c, E_FLOORDIV, a, b)


cdef Attr* affine_ceildiv(Ctx* c, Attr* a, Attr* b) noexcept nogil:
    return _divide(c, E_CEILDIV, a, b)


cdef Attr* affine_mod(Ctx* c, Attr* a, Attr* b) noexcept nogil:
    if _has_dim(b):
        fault(c, "a remainder by a dimension is not affine")
    if not _is_constant(b) or b.value < 1:
        return make_pair(c, E_MOD, NULL, a, b)
    if _is_constant(a):
        rest = a.value % b.value
        return affine_constant(c, rest + b.value if rest < 0 else rest)
    if _divides(b.value, _known_divisor(a)):
        return affine_constant(c, 0)
    if a.kind == E_ADD:
        for side in range(2):
            if _divides(b.value, _known_divisor(a.items[side])):
                return affine_mod(c, a.items[1 - side], b)
    if _with_constant(a, E_MOD) and a.items[1].value >= 1 and _divides(b.value, a.items[1].value):
        return affine_mod(c, a.items[0], b)
    return make_pair(c, E_MOD, NULL, a, b)


cdef Attr* affine_binary(Ctx* c, Int kind, Attr* a, Attr* b) noexcept nogil:
    if kind == E_ADD:
        return affine_add(c, a, b)
    if kind == E_MUL:
        return affine_mul(c, a, b)
    return affine_mod(c, a, b) if kind == E_MOD else _divide(c, <AttrKind>kind, a, b)


cdef Attr* affine_substitute(Ctx* c, Attr* expr, List* dims, List* symbols) noexcept nogil:
    """Replace dimensions and symbols by expressions; those beyond the lists stay."""
    if expr.kind == E_DIM and expr.value < dims.count:
        return <Attr*>dims.items[expr.value]
    if expr.kind == E_SYMBOL and expr.value < symbols.count:
        return <Attr*>symbols.items[expr.value]
    if expr.count == 0:
        return expr
    cdef Attr* left = affine_substitute(c, expr.items[0], dims, symbols)
    return affine_binary(c, expr.kind, left, affine_substitute(c, expr.items[1], dims, symbols))


cdef bint _is_within(Attr* expr, Int dims, Int symbols) noexcept nogil:
    if expr.count:
        return _is_within(expr.items[0], dims, symbols) and _is_within(expr.items[1], dims, symbols)
    return _is_constant(expr) or 0 <= expr.value < (dims if expr.kind == E_DIM else symbols)


cdef Attr* make_map(Ctx* c, Int dims, Int symbols, List* results) noexcept nogil:
    if not (0 <= dims <= MAX_RESULTS and 0 <= symbols <= MAX_RESULTS):
        fault(c, "a map cannot have %lld dimensions and %lld symbols", dims, symbols)
    for i in range(results.count):
        if not _is_within(<Attr*>results.items[i], dims, symbols):
            fault(c, "result %lld of the map names a dimension or symbol that it lacks", <Int>i)
    return make_node(c, A_MAP, dims | symbols << 32, NULL, results.items, results.count)


cdef bint is_identity_map(Attr* attr) noexcept nogil:
    if attr.kind != A_MAP or attr.count != map_dims(attr):
        return False
    for i in range(attr.count):
        if attr.items[i].kind != E_DIM or attr.items[i].value != i:
            return False
    return True
