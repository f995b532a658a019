from dslc_engine.ir.fields cimport read_slot
from dslc_engine.ir.model cimport Attr, Block, Ctx, Decl, Field, Int, List, Op, Region, Use, Value
from dslc_engine.ir.ops cimport parent_op, producer_of


cdef List* op_operands(Ctx* c, Op* op) noexcept nogil
cdef List* op_results(Ctx* c, Op* op) noexcept nogil
cdef List* op_regions(Ctx* c, Op* op) noexcept nogil
cdef List* op_successors(Ctx* c, Op* op) noexcept nogil
cdef List* op_result_types(Ctx* c, Op* op) noexcept nogil
cdef List* op_uses(Ctx* c, Op* op) noexcept nogil
cdef void refuse_results(Ctx* c, Op* op) noexcept nogil
cdef Int field_index(Ctx* c, Op* op, Attr* name) noexcept nogil
cdef Attr* op_attributes(Ctx* c, Op* op) noexcept nogil
cdef Attr* decl_name(Ctx* c, Decl* decl) noexcept nogil
cdef Attr* op_location(Ctx* c, Op* op) noexcept nogil
cdef Block* op_block(Ctx* c, Op* op) noexcept nogil
cdef bint op_is_inside(Ctx* c, Op* op, Op* outer) noexcept nogil
cdef Op* op_symbol_table(Ctx* c, Op* op) noexcept nogil
cdef List* nested_ops(Ctx* c, Op* root) noexcept nogil
cdef List* value_uses(Ctx* c, Value* value) noexcept nogil
cdef Block* value_block(Ctx* c, Value* value) noexcept nogil
cdef List* block_arguments(Ctx* c, Block* block) noexcept nogil
cdef List* block_ops(Ctx* c, Block* block) noexcept nogil
cdef List* region_blocks(Ctx* c, Region* region) noexcept nogil


cdef inline Value* op_result(Ctx* c, Op* op) noexcept nogil:
    if op.result_count != 1:
        refuse_results(c, op)
    return op.results


cdef inline Value* operand_at(Op* op, Int index) noexcept nogil:
    return op.operands[index].value


cdef inline bint is_op(Op* op, Decl* decl) noexcept nogil:
    return op != NULL and op.decl == decl


cdef inline Op* value_producer(Ctx* c, Value* value) noexcept nogil:
    return producer_of(value)


cdef inline Int op_field(Ctx* c, Op* op, Int index) noexcept nogil:
    """A declared attribute."""
    cdef Field* field = &op.decl.fields[index]
    return read_slot(c, field, op.slots[field.position])


cdef inline Op* op_parent(Ctx* c, Op* op) noexcept nogil:
    return parent_op(op)


cdef inline Op* op_next(Ctx* c, Op* op) noexcept nogil:
    return NULL if op.erased else op.next


cdef inline bint value_has_one_use(Ctx* c, Value* value) noexcept nogil:
    return value.uses != NULL and value.uses.next == NULL


cdef inline Int use_index(Ctx* c, Use* use) noexcept nogil:
    return use - use.owner.operands
