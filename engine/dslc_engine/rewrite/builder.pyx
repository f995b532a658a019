"""Making ops and regions for rules, at the cursor."""

from libc.string cimport memcpy
from dslc_engine.ir.drafts cimport (
    adopt_region, draft_extra, draft_types, finish_op, infer_types, new_draft, share_out,
)
from dslc_engine.ir.fields cimport (
    check_layout, claim_declared, complete_slots, parts_of, plural, types_of,
)
from dslc_engine.ir.memory cimport allocate, list_view, new_list, pop
from dslc_engine.ir.model cimport (
    ALL_RESULTS, ARGUMENT_VALUE, Argument, Attr, Block, Ctx, Cursor, Decl, Draft, Int, List,
    OPERAND, Op, REGION, RESULT, Region, Table, Value,
)
from dslc_engine.ir.ops cimport (
    add_argument, append_block, clone_op, new_block, new_op, new_region, next_in_walk, set_use,
    slot_count,
)
from dslc_engine.ir.tables cimport new_table, table_get, table_put
from dslc_engine.native cimport fault
from dslc_engine.rewrite.discardables cimport copy_labels
from dslc_engine.rewrite.rewriter cimport insert_op
from dslc_engine.runtime.containers cimport touch
from dslc_engine.runtime.queries cimport block_ops, op_block, op_operands
from dslc_engine.runtime.values cimport as_dictionary


cdef Op* build_op(Ctx* c, Draft* draft) noexcept nogil:
    cdef Int operands = draft.decl.count[<int>OPERAND]
    cdef bint is_typed = True
    for i in range(draft.decl.count[<int>RESULT]):
        is_typed &= draft.types[operands + i] != NULL
    if not is_typed:
        for i in range(operands):
            if draft.parts[i] != NULL:
                draft.types[i] = types_of(c, <List*>draft.parts[i])
        infer_types(c, draft)
    return insert_op(c, finish_op(c, draft))


cdef Op* build_plain(Ctx* c, Decl* decl, List* operands, List* types) noexcept nogil:
    """An op with one operand for each group. Without `types`, they are inferred."""
    if types != NULL and decl.has_fixed_parts and types.count == decl.count[<int>RESULT]:
        op = _assemble(c, decl, operands, types, new_list(c, 0), 0)
        complete_slots(c, decl, op.slots)
        return insert_op(c, op)
    cdef Draft* draft = new_draft(c, decl)
    for i in range(operands.count):
        draft.parts[i] = list_view(c, operands.items + i, 1)
    if types != NULL:
        draft_types(c, draft, ALL_RESULTS, types)
    return build_op(c, draft)


cdef Op* build_named(
    Ctx* c, Decl* decl, List* operands, Attr* entries, List* types
) noexcept nogil:
    """An op of a kind that is only known when the rule runs. Without `types`, they are inferred."""
    if types != NULL or decl.count[<int>RESULT] == 0 or decl.segments >= 0:
        types = types if types != NULL else new_list(c, 0)
        return create_op(c, decl, operands, types, entries, new_list(c, 0))
    cdef Draft* draft = new_draft(c, decl)
    share_out(c, decl, OPERAND, operands, <List**>draft.parts)
    draft_extra(c, draft, entries)
    return build_op(c, draft)


cdef Op* _assemble(
    Ctx* c, Decl* decl, List* operands, List* types, List* regions, Int successors
) noexcept nogil:
    cdef Op* op = new_op(c, decl, operands.count, types.count, regions.count, successors)
    for i in range(operands.count):
        set_use(&op.operands[i], <Value*>operands.items[i])
    for i in range(types.count):
        op.results[i].type = <Attr*>types.items[i]
    for i in range(regions.count):
        adopt_region(c, op, i, <Region*>regions.items[i])
    return op


cdef Op* create_op(
    Ctx* c, Decl* decl, List* operands, List* types, Attr* entries, List* regions
) noexcept nogil:
    """An op of any kind, from all its parts."""
    cdef Op* op = _assemble(c, decl, operands, types, regions, 0)
    op.extra = claim_declared(c, decl, op.slots, as_dictionary(c, entries))
    check_layout(c, op)
    return insert_op(c, op)


cdef Op* recreate_op(Ctx* c, Op* model, List* operands, List* types) noexcept nogil:
    """A copy of an op, on other operands and with other result types."""
    cdef List* regions = parts_of(c, model, REGION, 0, model.region_count)
    cdef Op* op = _assemble(c, model.decl, operands, types, regions, model.successor_count)
    memcpy(op.slots, model.slots, slot_count(op.decl) * sizeof(Attr*))
    memcpy(op.successors, model.successors, op.successor_count * sizeof(Block*))
    copy_labels(c, model, op)
    check_layout(c, op)
    return insert_op(c, op)


cdef Op* copy_op(Ctx* c, Op* op, Table* mapping) noexcept nogil:
    """A copy whose operands go through `mapping`, which then maps the results too."""
    touch(c, mapping.attempt)
    cdef Table* inner = new_table(c, &c.scratch, "w") if op.region_count else mapping
    cdef Op* user = op if op.region_count else NULL
    while user != NULL:  # blocks must not get into a rule's map of values
        for i in range(user.operand_count):
            mapped = table_get(mapping, <Int>user.operands[i].value)
            if mapped:
                table_put(c, &c.scratch, inner, <Int>user.operands[i].value, mapped)
        user = next_in_walk(user, op)
    cdef Op* copy = clone_op(c, op, inner)
    for i in range(op.result_count if op.region_count else 0):
        table_put(c, &c.scratch, mapping, <Int>&op.results[i], <Int>&copy.results[i])
    return insert_op(c, copy)


cdef List* inline_block(Ctx* c, Block* block, List* arguments) noexcept nogil:
    """Copy a block but for its last op. Return what that op's operands have become."""
    if arguments.count != block.argument_count or block.last == NULL:
        fault(
            c, "expected a block with %lld argument%s and a terminator",
            arguments.count, plural(arguments.count),
        )
    cdef Table* mapping = new_table(c, &c.scratch, "w")
    cdef List* ops = block_ops(c, block)
    cdef List* results = op_operands(c, <Op*>pop(ops))
    for i in range(arguments.count):
        table_put(c, &c.scratch, mapping, <Int>block.arguments[i], arguments.items[i])
    for i in range(ops.count):
        insert_op(c, clone_op(c, <Op*>ops.items[i], mapping))
    for i in range(results.count):
        mapped = table_get(mapping, results.items[i])
        if mapped:
            results.items[i] = mapped
    return results


cdef Region* open_region(Ctx* c, List* types) noexcept nogil:
    """A region of one block, with the cursor in it."""
    cdef Region* region = new_region(c)
    append_block(region, new_block(c))
    for i in range(types.count):
        add_argument(c, region.first, <Attr*>types.items[i], c.place)
    c.cursor = Cursor(region.first, NULL)
    return region


cdef Cursor* _point(Ctx* c, Block* block, Op* before) noexcept nogil:
    cdef Cursor* point = <Cursor*>allocate(c, &c.scratch, sizeof(Cursor))
    point[0] = Cursor(block, before)
    return point


cdef Cursor* current_point(Ctx* c) noexcept nogil:
    return _point(c, c.cursor.block, c.cursor.before)


cdef Cursor* point_before(Ctx* c, Op* op) noexcept nogil:
    return _point(c, op_block(c, op), op)


cdef Cursor* point_after(Ctx* c, Op* op) noexcept nogil:
    return _point(c, op_block(c, op), op.next)


cdef Cursor* point_at_start(Ctx* c, Block* block) noexcept nogil:
    return _point(c, block, block.first)


cdef Cursor* point_at_end(Ctx* c, Block* block) noexcept nogil:
    return _point(c, block, NULL)


cdef void move_cursor(Ctx* c, Cursor* point) noexcept nogil:
    c.cursor = point[0]


cdef void locate_at(Ctx* c, Op* op) noexcept nogil:
    """New ops take this op's location from now on."""
    c.place = op.place


cdef void set_location(Ctx* c, Op* op, Attr* location) noexcept nogil:
    op.place.attr = location


cdef void set_argument_location(Ctx* c, Value* argument, Attr* location) noexcept nogil:
    if argument.kind != ARGUMENT_VALUE:
        fault(c, "this value is no argument of a block: set the location of its op")
    (<Argument*>argument).place.attr = location
