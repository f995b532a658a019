"""Whether two ops compute the same thing, locations aside."""

from libc.string cimport memcmp
from dslc_engine.ir.memory cimport mix
from dslc_engine.ir.model cimport Attr, Bits, Block, COMMUTATIVE, Ctx, Int, Op, Region, Table
from dslc_engine.ir.ops cimport slot_count
from dslc_engine.ir.tables cimport table_get, table_put
from dslc_engine.native cimport check_stack
from dslc_engine.runtime.containers cimport new_map


cdef Int op_fingerprint(Ctx* c, Op* op) noexcept nogil:
    """A number that equivalent ops share."""
    cdef Bits state = mix(<Bits>op.decl, <Bits>op.extra)
    cdef Bits operands = 0
    for i in range(slot_count(op.decl)):
        state = mix(state, <Bits>op.slots[i])
    for i in range(op.result_count):
        state = mix(state, <Bits>op.results[i].type)
    for i in range(op.operand_count):
        operands += mix(0 if op.decl.traits & COMMUTATIVE else i, <Bits>op.operands[i].value)
    return <Int>mix(state, operands)


cdef inline bint _corresponds(Table* pairs, void* a, void* b) noexcept nogil:
    return a == b or (pairs != NULL and table_get(pairs, <Int>a) == <Int>b)


cdef bint _same_operands(Op* a, Op* b, Table* pairs, bint swapped) noexcept nogil:
    for i in range(a.operand_count):
        if not _corresponds(pairs, a.operands[i].value, b.operands[i ^ swapped].value):
            return False
    return True


cdef bint _same_blocks(Ctx* c, Block* a, Block* b, Table* pairs) noexcept nogil:
    if a.argument_count != b.argument_count:
        return False
    for i in range(a.argument_count):
        if a.arguments[i].type != b.arguments[i].type:
            return False
        table_put(c, &c.scratch, pairs, <Int>a.arguments[i], <Int>b.arguments[i])
    cdef Op* left = a.first
    cdef Op* right = b.first
    while left != NULL and right != NULL and _same_ops(c, left, right, pairs):
        for i in range(left.result_count):
            table_put(c, &c.scratch, pairs, <Int>&left.results[i], <Int>&right.results[i])
        left = left.next
        right = right.next
    return left == NULL and right == NULL


cdef bint _same_regions(Ctx* c, Region* a, Region* b, Table* pairs) noexcept nogil:
    """Regions of several blocks count as different."""
    check_stack(c)
    if a.first == NULL or b.first == NULL:
        return a.first == b.first
    return a.first == a.last and b.first == b.last and _same_blocks(c, a.first, b.first, pairs)


cdef bint _same_ops(Ctx* c, Op* a, Op* b, Table* pairs) noexcept nogil:
    if (
        a.decl != b.decl or a.extra != b.extra or a.operand_count != b.operand_count
        or a.result_count != b.result_count or a.region_count != b.region_count
        or a.successor_count or b.successor_count
        or memcmp(a.slots, b.slots, slot_count(a.decl) * sizeof(Attr*))
    ):
        return False
    for i in range(a.result_count):
        if a.results[i].type != b.results[i].type:
            return False
    if not _same_operands(a, b, pairs, False) and not (
        a.decl.traits & COMMUTATIVE and a.operand_count == 2 and _same_operands(a, b, pairs, True)
    ):
        return False
    if a.region_count and pairs == NULL:
        pairs = new_map(c, "w")
    for i in range(a.region_count):
        if not _same_regions(c, a.regions[i], b.regions[i], pairs):
            return False
    return True


cdef bint ops_equivalent(Ctx* c, Op* a, Op* b) noexcept nogil:
    return _same_ops(c, a, b, NULL)


cdef bint regions_equivalent(Ctx* c, Region* a, Region* b) noexcept nogil:
    return _same_regions(c, a, b, new_map(c, "w"))
