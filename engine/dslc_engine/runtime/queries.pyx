"""Ops, values, blocks and regions, as the rule language reads them."""

from libc.string cimport strcmp
from dslc_engine.ir.attrs cimport make_string
from dslc_engine.ir.fields cimport parts_of
from dslc_engine.ir.locations cimport location_of
from dslc_engine.ir.memory cimport list_view, new_list, push
from dslc_engine.ir.model cimport (
    A_DICT, Attr, Block, Ctx, Decl, Field, Int, List, OPERAND, Op, REGION, RESULT,
    Region, SUCCESSOR, Use, Value,
)
from dslc_engine.ir.ops cimport block_of, is_inside, next_in_walk
from dslc_engine.ir.symbols cimport symbol_table_of
from dslc_engine.native cimport fault
from dslc_engine.rewrite.rewriter cimport refuse_erased
from dslc_engine.runtime.containers cimport list_copy
from dslc_engine.runtime.values cimport attr_of_items
from dslc_engine.text.print_syntax cimport attribute_entries


cdef List* op_operands(Ctx* c, Op* op) noexcept nogil:
    return parts_of(c, op, OPERAND, 0, op.operand_count)


cdef List* op_results(Ctx* c, Op* op) noexcept nogil:
    return parts_of(c, op, RESULT, 0, op.result_count)


cdef List* op_regions(Ctx* c, Op* op) noexcept nogil:
    return parts_of(c, op, REGION, 0, op.region_count)


cdef List* op_successors(Ctx* c, Op* op) noexcept nogil:
    return parts_of(c, op, SUCCESSOR, 0, op.successor_count)


cdef List* op_result_types(Ctx* c, Op* op) noexcept nogil:
    cdef List* types = new_list(c, op.result_count)
    types.count = op.result_count
    for i in range(op.result_count):
        types.items[i] = <Int>op.results[i].type
    return types


cdef List* op_uses(Ctx* c, Op* op) noexcept nogil:
    cdef List* uses = new_list(c, op.operand_count)
    uses.count = op.operand_count
    for i in range(op.operand_count):
        uses.items[i] = <Int>&op.operands[i]
    return uses


cdef void refuse_results(Ctx* c, Op* op) noexcept nogil:
    fault(c, "expected an op with one result, but '%s' has %d", op.decl.name, op.result_count)


cdef Int field_index(Ctx* c, Op* op, Attr* name) noexcept nogil:
    """Where the op has a field that the ops of its family keep at different places."""
    cdef Field* field = op.decl.fields
    while field.name[0] != name.data[0] or strcmp(field.name, name.data):
        field += 1
    return field - op.decl.fields


cdef Attr* op_attributes(Ctx* c, Op* op) noexcept nogil:
    """The declared and the discardable ones; NULL if there are none."""
    cdef List* entries = attribute_entries(c, op, True, op.extra)
    return attr_of_items(c, A_DICT, entries) if entries.count else NULL


cdef Attr* decl_name(Ctx* c, Decl* decl) noexcept nogil:
    return make_string(c, decl.name, decl.name_size)


cdef Attr* op_location(Ctx* c, Op* op) noexcept nogil:
    return location_of(c, op.place)


cdef Block* op_block(Ctx* c, Op* op) noexcept nogil:
    refuse_erased(c, op)
    if op.block == NULL:
        fault(c, "the outermost op is in no block")
    return op.block


cdef bint op_is_inside(Ctx* c, Op* op, Op* outer) noexcept nogil:
    return is_inside(op, outer)


cdef Op* op_symbol_table(Ctx* c, Op* op) noexcept nogil:
    return symbol_table_of(op)


cdef List* nested_ops(Ctx* c, Op* root) noexcept nogil:
    """All the ops inside, in the order of the text."""
    cdef List* ops = new_list(c, 8)
    cdef Op* op = next_in_walk(root, root)
    while op != NULL:
        push(c, ops, <Int>op)
        op = next_in_walk(op, root)
    return ops


cdef List* value_uses(Ctx* c, Value* value) noexcept nogil:
    cdef List* uses = new_list(c, 4)
    cdef Use* use = value.uses
    while use != NULL:
        push(c, uses, <Int>use)
        use = use.next
    return uses


cdef Block* value_block(Ctx* c, Value* value) noexcept nogil:
    if block_of(value) == NULL:
        fault(c, "this value is in no block: it has been erased, or is not yet defined")
    return block_of(value)


cdef List* block_arguments(Ctx* c, Block* block) noexcept nogil:
    return list_copy(c, list_view(c, block.arguments, block.argument_count))


cdef List* block_ops(Ctx* c, Block* block) noexcept nogil:
    cdef List* ops = new_list(c, 8)
    cdef Op* op = block.first
    while op != NULL:
        push(c, ops, <Int>op)
        op = op.next
    return ops


cdef List* region_blocks(Ctx* c, Region* region) noexcept nogil:
    cdef List* blocks = new_list(c, 1)
    cdef Block* block = region.first
    while block != NULL:
        push(c, blocks, <Int>block)
        block = block.next
    return blocks
