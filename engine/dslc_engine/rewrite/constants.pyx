"""What the greedy driver does with constants: one of each, at the top of the function."""

from dslc_engine.ir.locations cimport unknown_location
from dslc_engine.ir.memory cimport mark_arena, new_list, push, release_arena
from dslc_engine.ir.model cimport (
    Block, Ctx, ISOLATED, Int, KEEPS_CONSTANTS, List, Mark, Op, Table, UNDECLARED,
)
from dslc_engine.ir.ops cimport link_op, move_uses, parent_op, prefetch_op, slot_count, unlink_op
from dslc_engine.ir.tables cimport new_table, table_get, table_put


cdef Block* _home(Op* op, Op* scope) noexcept nogil:
    """The entry block of the nearest region that values cannot be seen from outside of."""
    cdef Op* parent = parent_op(op)
    while parent != scope and not parent.decl.traits & (ISOLATED | UNDECLARED | KEEPS_CONSTANTS):
        op = parent
        parent = parent_op(op)
    return op.block.region.first


cdef List* _key(Ctx* c, Op* op, Block* home) noexcept nogil:
    cdef List* key = new_list(c, 4 + slot_count(op.decl))
    push(c, key, <Int>home)
    push(c, key, <Int>op.decl)
    push(c, key, <Int>op.results[0].type)
    push(c, key, <Int>op.extra)
    for i in range(slot_count(op.decl)):
        push(c, key, <Int>op.slots[i])
    return key


cdef void gather_constants(Ctx* c, Op* scope, List* ops) noexcept nogil:
    """Merge and hoist constant ops, in MLIR's order."""
    cdef Mark start = mark_arena(&c.scratch)
    cdef Table* known = new_table(c, &c.scratch, "Lw")
    cdef Table* kept = new_table(c, &c.scratch, "w")
    for i in range(ops.count):
        op = <Op*>ops.items[i]
        prefetch_op(<Op*>ops.items[min(i + 8, ops.count - 1)])
        if op.result_count != 1 or op.operand_count:
            continue
        mark = mark_arena(&c.scratch)
        home = _home(op, scope)
        key = _key(c, op, home)
        first = <Op*>table_get(known, <Int>key)
        if first != NULL:
            release_arena(&c.scratch, mark)
            first.place.attr = unknown_location(c)
            move_uses(&op.results[0], &first.results[0])
            unlink_op(op)
            op.erased = True
            continue
        table_put(c, &c.scratch, known, <Int>key, <Int>op)
        table_put(c, &c.scratch, kept, <Int>op, True)
        if op.block != home or (op.previous != NULL and not table_get(kept, <Int>op.previous)):
            unlink_op(op)
            link_op(op, home, home.first)
            op.place.attr = unknown_location(c)
    release_arena(&c.scratch, start)
