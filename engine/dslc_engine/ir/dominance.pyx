"""Dominance between values, ops and blocks."""

from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport allocate_zeros, mark_arena, new_list, pop, push, release_arena
from dslc_engine.ir.model cimport Block, Ctx, GRAPH, Int, List, Mark, Op, Region, UNDECLARED, Value
from dslc_engine.ir.ops cimport block_of, is_before, parent_op, producer_of


# A reachable block. Nodes are known by their places in a depth-first search; 0 is none.
ctypedef struct _Node:
    Block* block
    Int parent  # in the search
    List predecessors  # besides the parent
    Int semi  # its semidominator
    Int linked  # an ancestor, once it has been worked on
    Int lowest  # of the nodes up to there, the one with the lowest semidominator
    Int waiting  # the first node whose semidominator this is
    Int next_waiting
    Int dominator
    Int size  # of its subtree of dominators
    Int next_free  # number in its interval


cdef inline Int _successor_count(Block* block) noexcept nogil:
    return block.last.successor_count if block.last != NULL else 0


cdef _Node* _search(Ctx* c, Region* region, Int* count) noexcept nogil:
    """The reachable blocks in the order of a depth-first search. Each one's place there, from 1,
    becomes its `entered`."""
    cdef Block* block = region.first
    cdef Int total = 1
    while block != NULL:
        block.entered = block.left = 0
        block = block.next
        total += 1
    cdef _Node* nodes = <_Node*>allocate_zeros(c, &c.scratch, total * sizeof(_Node))
    cdef Int at = 1
    count[0] = region.first.entered = 1
    nodes[1].block = region.first
    while at:
        block = nodes[at].block
        if block.left == _successor_count(block):
            at = nodes[at].parent
            continue
        target = block.last.successors[block.left]
        block.left += 1
        if target.region != region:
            continue
        if target.entered:
            push(c, &nodes[target.entered].predecessors, at)
            continue
        count[0] += 1
        target.entered = count[0]
        nodes[count[0]].block, nodes[count[0]].parent = target, at
        at = count[0]
    return nodes


cdef Int _lowest_above(Ctx* c, _Node* nodes, Int start, List* path) noexcept nogil:
    """The node with the lowest semidominator on the linked path up from `start`, which this
    shortens."""
    cdef Int at = start
    while nodes[nodes[at].linked].linked:
        push(c, path, at)
        at = nodes[at].linked
    while path.count:
        node = &nodes[pop(path)]
        above = &nodes[node.linked]
        if nodes[above.lowest].semi < nodes[node.lowest].semi:
            node.lowest = above.lowest
        node.linked = above.linked
    return nodes[start].lowest


cdef void _find_dominators(Ctx* c, _Node* nodes, Int count) noexcept nogil:
    """Lengauer and Tarjan's algorithm, with path compression."""
    cdef List* path = new_list(c, 8)
    cdef Int at, i
    for i in range(1, count + 1):
        nodes[i].semi = nodes[i].lowest = i
    for i in range(count, 1, -1):
        node = &nodes[i]
        node.semi = node.parent
        for j in range(node.predecessors.count):
            at = _lowest_above(c, nodes, node.predecessors.items[j], path)
            node.semi = min(node.semi, nodes[at].semi)
        node.next_waiting, nodes[node.semi].waiting = nodes[node.semi].waiting, i
        node.linked = node.parent
        at, nodes[node.parent].waiting = nodes[node.parent].waiting, 0
        while at:
            lowest = _lowest_above(c, nodes, at, path)
            nodes[at].dominator = lowest if nodes[lowest].semi < nodes[at].semi else node.parent
            at = nodes[at].next_waiting
    for i in range(2, count + 1):
        if nodes[i].dominator != nodes[i].semi:
            nodes[i].dominator = nodes[nodes[i].dominator].dominator


cdef void _number_tree(Ctx* c, Region* region) noexcept nogil:
    """Give each block an interval that holds those of the blocks it dominates."""
    cdef Mark mark = mark_arena(&c.scratch)
    cdef Int count = 0
    cdef Int i
    cdef _Node* nodes = _search(c, region, &count)
    _find_dominators(c, nodes, count)
    for i in range(count, 0, -1):
        nodes[i].size += 1
        nodes[nodes[i].dominator].size += nodes[i].size
    nodes[0].next_free = 1
    for i in range(1, count + 1):
        block = nodes[i].block
        block.entered = nodes[nodes[i].dominator].next_free
        block.left = block.entered + nodes[i].size
        nodes[nodes[i].dominator].next_free = block.left
        nodes[i].next_free = block.entered + 1
    region.has_dominators = True
    release_arena(&c.scratch, mark)


cdef bint is_reachable(Ctx* c, Block* block) noexcept nogil:
    if block == block.region.first:
        return True
    leave_to_owner(c)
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
