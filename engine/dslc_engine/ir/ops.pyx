"""Operations, blocks and regions: making, linking, walking and cloning them.

Nothing here tells a driver of a change; rules go through `rewrite.rewriter`.
"""

from libc.string cimport memcpy, memset
from dslc_engine.ir.memory cimport allocate, allocate_zeros
from dslc_engine.ir.model cimport (
    ARGUMENT_VALUE, Argument, Attr, Block, Ctx, Decl, Int, MAX_RESULTS, MAX_SUCCESSORS,
    Op, Place, Region, SPARE_SIZES, Table, Use, Value,
)
from dslc_engine.ir.tables cimport table_get, table_put
from dslc_engine.native cimport check_stack, fault
from dslc_engine.threads cimport store_release


cdef Int _ORDER_GAP = (<Int>1) << 32
cdef Int _ORDER_STEP = 1 << 16


cdef Op* new_op(
    Ctx* c, Decl* decl, Int operands, Int results, Int regions, Int successors
) noexcept nogil:
    """An op in no block. The caller sets its operands, result types, regions and successors."""
    if results > MAX_RESULTS:
        fault(c, "an op has at most %d results", <int>MAX_RESULTS)
    cdef Int slots = slot_count(decl)
    if successors > MAX_SUCCESSORS:
        fault(c, "an op has at most %d successors", <int>MAX_SUCCESSORS)
    cdef Int size = operands * sizeof(Use) + results * sizeof(Value)
    size += (slots + regions + successors) * sizeof(void*)
    cdef Op* op = c.spare_ops[size >> 3] if size >> 3 < SPARE_SIZES else NULL
    if op != NULL:
        c.spare_ops[size >> 3] = op.next
    else:
        op = <Op*>allocate(c, &c.heap, sizeof(Op) + size)
    memset(op, 0, sizeof(Op) + size)
    op.decl = decl
    op.operands = <Use*>(op + 1)
    op.results = <Value*>(op.operands + operands)
    op.slots = <Attr**>(op.results + results)
    op.regions = <Region**>(op.slots + slots)
    op.successors = <Block**>(op.regions + regions)
    op.operand_count = operands
    op.result_count = results
    op.region_count = regions
    op.successor_count = successors
    op.place = c.place
    op.birth = c.rewrites
    for i in range(operands):
        op.operands[i].owner = op
    for i in range(results):
        op.results[i].owner = op
        op.results[i].index = i
    return op


cdef void recycle_op(Ctx* c, Op* op) noexcept nogil:
    """Give the memory of an erased op, which nothing holds, to a later one."""
    cdef Int words = (<char*>(op.successors + op.successor_count) - <char*>(op + 1)) >> 3
    if words < SPARE_SIZES:
        op.next = c.spare_ops[words]
        c.spare_ops[words] = op


cdef Region* new_region(Ctx* c) noexcept nogil:
    return <Region*>allocate_zeros(c, &c.heap, sizeof(Region))


cdef Block* new_block(Ctx* c) noexcept nogil:
    cdef Block* block = <Block*>allocate_zeros(c, &c.heap, sizeof(Block))
    block.ordered = True
    return block


cdef void append_block(Region* region, Block* block) noexcept nogil:
    block.region = region
    block.previous = region.last
    if region.last != NULL:
        region.last.next = block
    else:
        region.first = block
    region.last = block
    region.has_dominators = False


cdef Value* add_argument(Ctx* c, Block* block, Attr* type, Place place) noexcept nogil:
    cdef Int count = block.argument_count
    cdef Value** grown
    if count == 0 or (count >= 4 and count & (count - 1) == 0):  # full: 4, 8, 16, ...
        grown = <Value**>allocate(c, &c.heap, max(4, 2 * count) * sizeof(Value*))
        if count:
            memcpy(grown, block.arguments, count * sizeof(Value*))
        block.arguments = grown
    cdef Argument* argument = <Argument*>allocate_zeros(c, &c.heap, sizeof(Argument))
    argument.value.type = type
    argument.value.owner = block
    argument.value.index = count
    argument.value.kind = ARGUMENT_VALUE
    argument.place = place
    block.arguments[count] = &argument.value
    block.argument_count += 1
    return &argument.value


cdef void link_op(Op* op, Block* block, Op* before) noexcept nogil:
    """Put an op that is in no block in front of `before`, or at the end if that is NULL."""
    cdef Op* previous = block.last if before == NULL else before.previous
    if op.successor_count and block.region != NULL:
        block.region.has_dominators = False
    op.block = block
    op.previous = previous
    op.next = before
    (&previous.next if previous != NULL else &block.first)[0] = op
    (&before.previous if before != NULL else &block.last)[0] = op
    if not block.ordered:
        return
    if previous == NULL:
        op.order = 0 if before == NULL else before.order - _ORDER_GAP
    elif before == NULL:
        op.order = previous.order + _ORDER_GAP
    else:
        op.order = previous.order + min((before.order - previous.order) >> 1, _ORDER_STEP)
        block.ordered = op.order != previous.order


cdef void unlink_op(Op* op) noexcept nogil:
    if op.successor_count and op.block.region != NULL:
        op.block.region.has_dominators = False
    (&op.previous.next if op.previous != NULL else &op.block.first)[0] = op.next
    (&op.next.previous if op.next != NULL else &op.block.last)[0] = op.previous
    op.block = NULL
    op.previous = op.next = NULL


cdef void number_ops(Block* block) noexcept nogil:
    """Two threads may do so at once, as they write the same numbers."""
    cdef Op* op = block.first
    cdef Int order = 0
    while op != NULL:
        op.order = order
        order += _ORDER_GAP
        op = op.next
    store_release(&block.ordered, True)


cdef bint is_inside(Op* op, Op* outer) noexcept nogil:
    """Whether `outer` encloses `op`, at any depth."""
    op = parent_op(op)
    while op != NULL and op != outer:
        op = parent_op(op)
    return op != NULL


cdef Op* first_nested(Op* op, Int region, Block* after) noexcept nogil:
    """The first op in the regions from `region` on, past the block `after` if that is given."""
    cdef Block* block
    for i in range(region, op.region_count):
        block = after.next if after != NULL and i == region else op.regions[i].first
        while block != NULL:
            if block.first != NULL:
                return block.first
            block = block.next
    return NULL


cdef Op* first_in_later_block(Op* op) noexcept nogil:
    """The first op behind this one's block that has the same parent."""
    cdef Op* parent = parent_op(op)
    cdef Int region = 0
    while parent.regions[region] != op.block.region:
        region += 1
    return first_nested(parent, region, op.block)


cdef Op* next_across_blocks(Op* op, Op* root) noexcept nogil:
    cdef Op* following = first_nested(op, 0, NULL) if op.region_count else NULL
    while following == NULL and op != root:
        following = next_sibling(op)
        op = parent_op(op)
    return following


cdef void move_uses(Value* old, Value* new) noexcept nogil:
    while old.uses != NULL and old != new:
        set_use(old.uses, new)


cdef Op* _copy_op(Ctx* c, Op* op, Table* mapping) noexcept nogil:
    """Copy an op, still on the old operands, and record its values and blocks in `mapping`."""
    cdef Op* copy = new_op(
        c, op.decl, op.operand_count, op.result_count, op.region_count, op.successor_count
    )
    copy.place = op.place
    copy.extra = op.extra
    memcpy(copy.slots, op.slots, slot_count(op.decl) * sizeof(Attr*))
    memcpy(copy.successors, op.successors, op.successor_count * sizeof(Block*))
    for i in range(op.operand_count):
        copy.operands[i].value = op.operands[i].value
    for i in range(op.region_count):
        copy.regions[i] = _copy_region(c, op.regions[i], mapping)
        copy.regions[i].owner = copy
    for i in range(op.result_count):
        copy.results[i].type = op.results[i].type
        table_put(c, &c.scratch, mapping, <Int>&op.results[i], <Int>&copy.results[i])
    return copy


cdef Region* _copy_region(Ctx* c, Region* region, Table* mapping) noexcept nogil:
    check_stack(c)
    cdef Region* copy = new_region(c)
    cdef Block* block = region.first
    while block != NULL:
        append_block(copy, new_block(c))
        if region.first != region.last:
            table_put(c, &c.scratch, mapping, <Int>block, <Int>copy.last)
        for i in range(block.argument_count):
            old = block.arguments[i]
            argument = add_argument(c, copy.last, old.type, (<Argument*>old).place)
            table_put(c, &c.scratch, mapping, <Int>old, <Int>argument)
        op = block.first
        while op != NULL:
            link_op(_copy_op(c, op, mapping), copy.last, NULL)
            op = op.next
        block = block.next
    return copy


cdef void _connect(Op* root, Table* mapping) noexcept nogil:
    """Point the copied ops at the mapped values and blocks."""
    cdef Op* op = root
    while op != NULL:
        for i in range(op.operand_count):
            old = op.operands[i].value
            mapped = <Value*>table_get(mapping, <Int>old)
            set_use(&op.operands[i], mapped if mapped != NULL else old)
        for i in range(op.successor_count):
            target = <Block*>table_get(mapping, <Int>op.successors[i])
            if target != NULL:
                op.successors[i] = target
        op = next_in_walk(op, root)


cdef Op* clone_op(Ctx* c, Op* op, Table* mapping) noexcept nogil:
    """A copy in no block. `mapping` replaces values, and learns the copy's own."""
    cdef Op* copy = _copy_op(c, op, mapping)
    _connect(copy, mapping)
    return copy


cdef Region* clone_region(Ctx* c, Region* region, Table* mapping) noexcept nogil:
    cdef Region* copy = _copy_region(c, region, mapping)
    cdef Block* block = copy.first
    while block != NULL:
        op = block.first
        while op != NULL:
            _connect(op, mapping)
            op = op.next
        block = block.next
    return copy
