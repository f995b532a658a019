"""The verifier: structure here, and then whatever each op's declaration demands."""

from libc.stdint cimport int32_t
from dslc_engine.ir.dominance cimport is_visible
from dslc_engine.ir.helper cimport (
    has_mark, leave_to_owner, mark_op, may_go_on, new_mark, start_helper,
)
from dslc_engine.ir.memory cimport allocate, mark_arena, release_arena
from dslc_engine.ir.model cimport (
    ARGUMENT_VALUE, Block, Ctx, GRAPH, ISOLATED, Int, MAX_NESTING, Mark, NO_TERMINATOR, Op, Region,
    SINGLE_BLOCK, SYMBOL_TABLE, TERMINATOR, UNDECLARED, Value,
)
from dslc_engine.ir.ops cimport (
    block_of, is_before, next_in_walk, parent_op, prefetch_op, producer_of,
)
from dslc_engine.ir.schema cimport run_hook
from dslc_engine.ir.symbols cimport index_symbols, symbol_name
from dslc_engine.native cimport reject


cdef enum:
    _WORTH_SHARING = 1 << 21  # bytes of IR
    _OPS_PER_MARK = 32

ctypedef struct _Sharing:
    int32_t mark
    Int done
    Mark scratch


cdef void _refuse(Ctx* c, Op* op, const char* complaint) noexcept nogil:
    reject(c, op.place.position, "'%s' %s", op.decl.name, complaint)


cdef void _verify_operand(Ctx* c, Op* op, Int index) noexcept nogil:
    cdef Value* value = op.operands[index].value
    cdef Block* home = block_of(value)
    cdef Op* outer = op
    if home == op.block and (value.kind == ARGUMENT_VALUE or is_before(producer_of(value), op)):
        return
    if not is_visible(c, value, op):
        reject(
            c, op.place.position, "operand #%lld of '%s' does not dominate this use",
            index, op.decl.name,
        )
    while outer.block.region != home.region:
        outer = parent_op(outer)
        if outer.decl.traits & ISOLATED:
            reject(
                c, op.place.position, "operand #%lld of '%s' is defined outside the enclosing '%s'",
                index, op.decl.name, outer.decl.name,
            )


cdef void _verify_placement(Ctx* c, Op* op) noexcept nogil:
    if op.next != NULL and (op.decl.traits & TERMINATOR or op.successor_count):
        _refuse(c, op, "must be the last op of its block")
    for i in range(op.successor_count):
        if op.successors[i].region != op.block.region:
            _refuse(c, op, "branches to a block of another region")
        if op.successors[i].previous == NULL:
            _refuse(c, op, "branches to the entry block of its region")


cdef void _verify_blocks(Ctx* c, Op* op, Region* region) noexcept nogil:
    cdef Int traits = op.decl.traits
    cdef Block* block = region.first
    if region.first != region.last:
        if traits & (SINGLE_BLOCK | GRAPH):
            _refuse(c, op, "must have a single block in each region")
        leave_to_owner(c)
        region.has_dominators = False
    elif traits & (NO_TERMINATOR | UNDECLARED):
        return
    while block != NULL:
        if block.last == NULL:
            _refuse(c, op, "has an empty block: a block must end in a terminator")
        if not block.last.decl.traits & (TERMINATOR | UNDECLARED):
            _refuse(c, block.last, "ends a block, but is not a terminator")
        block = block.next


cdef void _verify_depth(Ctx* c, Op* op) noexcept nogil:
    cdef Op* outer = parent_op(op)
    cdef Int depth = 0
    while outer != NULL:
        outer = parent_op(outer)
        depth += 1
    if depth > MAX_NESTING:
        reject(c, op.place.position, "this is nested more than %d deep", <int>MAX_NESTING)


cdef void _verify_structure(Ctx* c, Op* op) noexcept nogil:
    cdef Op* repeated
    _verify_placement(c, op)
    for i in range(op.operand_count):
        _verify_operand(c, op, i)
    if op.region_count:
        _verify_depth(c, op)
    for i in range(op.region_count):
        _verify_blocks(c, op, op.regions[i])
    if op.decl.traits & SYMBOL_TABLE:
        repeated = index_symbols(c, op)
        if repeated != NULL:
            reject(
                c, repeated.place.position, "the symbol '%s' is defined twice",
                symbol_name(c, repeated).data,
            )


cdef inline void _verify_op(Ctx* c, Op* op, Mark mark) noexcept nogil:
    c.trap.position = op.place.position
    _verify_structure(c, op)
    if op.decl.verify != NULL:
        c.verifying = op
        run_hook(c, op.decl.verify, op)
        c.verifying = NULL
    release_arena(&c.scratch, mark)


cdef inline Mark _scratch_mark(Ctx* c) noexcept nogil:
    allocate(c, &c.scratch, 8)  # so that its first chunk is not given back after each op
    return mark_arena(&c.scratch)


cdef bint _verify_backward(Ctx* c, Op* holder, _Sharing* job) noexcept nogil:
    """The ops inside, each before those that it holds. A mark says that the op and all behind it
    in the text are done."""
    for i in reversed(range(holder.region_count)):
        region = holder.regions[i]
        op = region.first.last if region.first != NULL else NULL
        while op != NULL:
            prefetch_op(op.previous)
            _verify_op(c, op, job.scratch)
            if op.region_count and not _verify_backward(c, op, job):
                return False
            job.done += 1
            if job.done % _OPS_PER_MARK == 0:
                if not may_go_on(c):
                    return False
                mark_op(op, job.mark)
            op = op.previous
    return True


cdef void _help(void* context, void* data) noexcept nogil:
    cdef Ctx* c = <Ctx*>context
    cdef _Sharing job = _Sharing((<int32_t*>data)[0], 0, _scratch_mark(c))
    _verify_backward(c, c.root, &job)


cdef void verify_module(Ctx* c) noexcept nogil:
    cdef Mark scratch = _scratch_mark(c)
    cdef int32_t* mark = <int32_t*>allocate(c, &c.work, sizeof(int32_t))
    cdef int32_t own = new_mark(c)
    mark[0] = own
    _verify_op(c, c.root, scratch)
    if c.heap.total >= _WORTH_SHARING:
        start_helper(c, _help, mark)
    cdef Op* op = next_in_walk(c.root, c.root)
    while op != NULL and not has_mark(op, own):
        _verify_op(c, op, scratch)
        op = next_in_walk(op, c.root)
