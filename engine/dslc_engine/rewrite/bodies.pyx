"""Handing a body from one op to another, in a time that does not depend on its size."""

from dslc_engine.ir.model cimport ARGUMENT_VALUE, Block, Ctx, FORWARD_VALUE, List, Region, Value
from dslc_engine.ir.ops cimport is_inside
from dslc_engine.native cimport fault
from dslc_engine.rewrite.rewriter cimport note_change, refuse_erased


cdef void take_blocks(Ctx* c, Region* region, Region* source) noexcept nogil:
    """Move all the blocks of `source` into an empty region."""
    if region.first != NULL or region.owner == NULL or source.owner == NULL:
        fault(c, "blocks can only be moved from the region of an op into an empty one")
    refuse_erased(c, region.owner)
    refuse_erased(c, source.owner)
    if region.owner == source.owner or is_inside(region.owner, source.owner):
        fault(c, "blocks cannot be moved into themselves")
    region.first, region.last = source.first, source.last
    source.first = source.last = NULL
    region.has_dominators = source.has_dominators = False
    cdef Block* block = region.first
    while block != NULL:
        block.region = region
        block = block.next
    note_change(c, region.owner)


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
