"""The verifier: structure here, and then whatever each op's declaration demands."""

from dslc_engine.ir.dominance cimport is_visible
from dslc_engine.ir.memory cimport allocate, mark_arena, release_arena
from dslc_engine.ir.model cimport (
    ARGUMENT_VALUE, Block, Ctx, GRAPH, ISOLATED, Int, MAX_NESTING, Mark, NO_TERMINATOR, Op, Region,
    SINGLE_BLOCK, SYMBOL_TABLE, TERMINATOR, UNDECLARED, Value,
)
from dslc_engine.ir.ops cimport block_of, is_before, next_in_walk, parent_op, producer_of
from dslc_engine.ir.schema cimport run_hook
from dslc_engine.ir.symbols cimport index_symbols, symbol_name
from dslc_engine.native cimport reject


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
    elif traits & (NO_TERMINATOR | UNDECLARED):
        return
    region.has_dominators = False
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


cdef void verify_tree(Ctx* c, Op* root) noexcept nogil:
    cdef Op* op = root
    allocate(c, &c.scratch, 8)  # so that its first chunk is not given back after each op
    cdef Mark mark = mark_arena(&c.scratch)
    while op != NULL:
        c.trap.position = op.place.position
        _verify_structure(c, op)
        if op.decl.verify != NULL:
            c.verifying = op
            run_hook(c, op.decl.verify, op)
            c.verifying = NULL
        release_arena(&c.scratch, mark)
        op = next_in_walk(op, root)
