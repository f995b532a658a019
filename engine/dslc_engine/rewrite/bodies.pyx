"""Handing a body from one op to another, in a time that does not depend on its size."""

from dslc_engine.ir.model cimport ARGUMENT_VALUE, Block, Ctx, FORWARD_VALUE, List, Region, Value
from dslc_engine.ir.ops cimport is_inside
from dslc_engine.native cimport fault
from dslc_engine.rewrite.rewriter cimport note_change, refuse_erased


cdef void _claim_blocks(Ctx* c, Region* region) noexcept nogil:
    cdef Block* block = region.first
    while block != NULL:
        block.region = region
        block = block.next
    region.has_dominators = False
    note_change(c, region.owner)


cdef void swap_blocks(Ctx* c, Region* a, Region* b) noexcept nogil:
    """Give each of two regions the blocks of the other."""
    if a.owner == NULL or b.owner == NULL:
        fault(c, "only the regions of ops can swap their blocks")
    refuse_erased(c, a.owner)
    refuse_erased(c, b.owner)
    if is_inside(a.owner, b.owner) or is_inside(b.owner, a.owner):
        fault(c, "an op cannot swap blocks with an op inside it")
    a.first, b.first = b.first, a.first
    a.last, b.last = b.last, a.last
    _claim_blocks(c, a)
    _claim_blocks(c, b)


cdef void arrange_arguments(Ctx* c, Block* block, List* kept) noexcept nogil:
    """Keep these arguments of a block, in this order. The others must be unused."""
    cdef Value** arguments = <Value**>kept.items
    for i in range(block.argument_count):
        block.arguments[i].tag = False
    for i in range(kept.count):
        if arguments[i].kind != ARGUMENT_VALUE or arguments[i].owner != block or arguments[i].tag:
            fault(c, "expected distinct arguments of this block")
        arguments[i].tag = True
    for i in range(block.argument_count):
        if not block.arguments[i].tag and block.arguments[i].uses != NULL:
            fault(c, "only a block argument that is not used can be left out")
    for i in range(block.argument_count):
        if not block.arguments[i].tag:
            block.arguments[i].kind = FORWARD_VALUE
    block.argument_count = kept.count
    for i in range(kept.count):
        block.arguments[i] = arguments[i]
        arguments[i].index = i
    note_change(c, block.region.owner)
