"""Dominance between values, ops and blocks."""

from libc.string cimport memset
from dslc_engine.ir.memory cimport (
    allocate, allocate_zeros, list_of_one, mark_arena, new_list, pop, push, release_arena,
)
from dslc_engine.ir.model cimport Block, Ctx, GRAPH, Int, List, Mark, Op, Region, UNDECLARED, Value
from dslc_engine.ir.ops cimport block_of, is_before, parent_op, producer_of


cdef inline Int _successor_count(Block* block) noexcept nogil:
    return block.last.successor_count if block.last != NULL else 0


cdef List* _post_order(Ctx* c, Region* region) noexcept nogil:
    """The reachable blocks, each after those it leads to. `left` becomes its place there."""
    cdef Block* block = region.first
    while block != NULL:
        block.entered = block.left = 0
        block = block.next
    cdef List* order = new_list(c, 8)
    cdef List* stack = list_of_one(c, <Int>region.first)
    region.first.entered = 1
    while stack.count:
        block = <Block*>stack.items[stack.count - 1]
        if block.left == _successor_count(block):
            block.left = order.count
            push(c, order, pop(stack))
            continue
        target = block.last.successors[block.left]
        block.left += 1
        if target.region == region and not target.entered:
            target.entered = 1
            push(c, stack, <Int>target)
    return order


cdef Int* _immediate_dominators(Ctx* c, Region* region, List* order) noexcept nogil:
    """Cooper, Harvey and Kennedy's iteration, over places in the post-order."""
    cdef Int* parents = <Int*>allocate(c, &c.scratch, order.count * sizeof(Int))
    cdef Int entry = order.count - 1
    cdef bint changed = True
    cdef Int a, b
    memset(parents, 255, order.count * sizeof(Int))
    parents[entry] = entry
    while changed:
        changed = False
        for i in reversed(range(order.count)):
            block = <Block*>order.items[i]
            for j in range(_successor_count(block)):
                target = block.last.successors[j]
                if target.region != region or target.left == entry:
                    continue
                a = i
                b = parents[target.left]
                while b >= 0 and a != b:
                    if a < b:
                        a = parents[a]
                    else:
                        b = parents[b]
                changed |= parents[target.left] != a
                parents[target.left] = a
    return parents


cdef void _number_tree(Ctx* c, Region* region) noexcept nogil:
    """Give each block an interval that holds those of the blocks it dominates."""
    cdef Mark mark = mark_arena(&c.scratch)
    cdef List* order = _post_order(c, region)
    cdef Int* parents = _immediate_dominators(c, region, order)
    cdef Int* sizes = <Int*>allocate_zeros(c, &c.scratch, 2 * order.count * sizeof(Int))
    cdef Int* next_free = sizes + order.count
    for i in range(order.count):
        sizes[i] += 1
        if parents[i] != i:
            sizes[parents[i]] += sizes[i]
    next_free[order.count - 1] = 1
    for i in reversed(range(order.count)):
        block = <Block*>order.items[i]
        block.entered = next_free[parents[i]]
        block.left = block.entered + sizes[i]
        next_free[parents[i]] = block.left
        next_free[i] = block.entered + 1
    region.has_dominators = True
    release_arena(&c.scratch, mark)


cdef bint is_reachable(Ctx* c, Block* block) noexcept nogil:
    if block == block.region.first:
        return True
    if not block.region.has_dominators:
        _number_tree(c, block.region)
    return block.entered != 0


cdef bint _block_dominates(Ctx* c, Block* a, Block* b) noexcept nogil:
    """For different blocks of one region. Any block dominates an unreachable one."""
    if b == b.region.first:
        return False
    return not is_reachable(c, b) or (a.entered != 0 and a.entered <= b.entered < a.left)


cdef bint is_graph(Region* region) noexcept nogil:
    """Whether the order of the region's ops may not matter."""
    if region.owner == NULL or region.first != region.last:
        return False
    return region.owner.decl.traits & (GRAPH | UNDECLARED) != 0


cdef bint _reaches(Ctx* c, Block* block, Op* definition, Op* user, bint strict) noexcept nogil:
    """Whether what `definition` makes in `block`, or the block's start, comes before `user`."""
    if block == NULL:
        return False
    while user != NULL and user.block != NULL and user.block.region != block.region:
        user = parent_op(user)
    if user == NULL or user.block == NULL:
        return False
    if user.block != block:
        return _block_dominates(c, block, user.block)
    if definition == NULL or is_before(definition, user):
        return True
    return not strict and (is_graph(block.region) or not is_reachable(c, block))


cdef bint is_visible(Ctx* c, Value* value, Op* user) noexcept nogil:
    """Whether `user` may have `value` as an operand, isolation aside."""
    return _reaches(c, block_of(value), producer_of(value), user, False)


cdef bint value_dominates(Ctx* c, Value* value, Op* user) noexcept nogil:
    return _reaches(c, block_of(value), producer_of(value), user, True)


cdef bint op_dominates(Ctx* c, Op* op, Op* later) noexcept nogil:
    return _reaches(c, op.block, op, later, True)
