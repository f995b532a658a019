from dslc_engine.ir.memory cimport list_view, new_list
from dslc_engine.ir.model cimport (
    Attr, Ctx, DECODE_FULLY, DECODE_ITSELF, DECODE_NUMBER, DECODE_WORDS, Decl, Field, Int, List,
    OPERAND, Op, REGION, RESULT, Role,
)


cdef bint count_fits(Decl* decl, Role role, Int total) noexcept nogil
cdef Int shared_size(Decl* decl, Field* field, Int total) noexcept nogil
cdef Int field_size(Op* op, Field* field) noexcept nogil
cdef Int field_start(Op* op, Field* field) noexcept nogil
cdef List* field_parts(Ctx* c, Op* op, Int index) noexcept nogil
cdef Int field_part(Ctx* c, Op* op, Int index) noexcept nogil
cdef List* types_of(Ctx* c, List* values) noexcept nogil
cdef Int decode_slot(Ctx* c, Field* field, Attr* stored) noexcept nogil
cdef Attr* encode_slot(Ctx* c, Field* field, Int word) noexcept nogil
cdef void check_slot(Ctx* c, Decl* decl, Field* field, Attr* attr) noexcept nogil
cdef void complete_slots(Ctx* c, Decl* decl, Attr** slots) noexcept nogil
cdef Attr* claim_declared(Ctx* c, Decl* decl, Attr** slots, Attr* entries) noexcept nogil
cdef void refuse_count(Ctx* c, Decl* decl, Role role, Int found) noexcept nogil
cdef void check_layout(Ctx* c, Op* op) noexcept nogil
cdef Attr* attribute_of(Ctx* c, Op* op, Attr* name) noexcept nogil
cdef bint is_pure(Ctx* c, Op* op) noexcept nogil


cdef inline const char* plural(Int count) noexcept nogil:
    return <const char*>"" if count == 1 else <const char*>"s"


cdef inline Int read_slot(Ctx* c, Field* field, Attr* stored) noexcept nogil:
    """An attribute as a value of the rule language. One that may be missing is an optional."""
    if stored == NULL or field.decoding == DECODE_FULLY:
        return decode_slot(c, field, stored)
    if field.decoding == DECODE_ITSELF:
        return <Int>stored
    if field.decoding == DECODE_NUMBER:
        return stored.value
    if field.decoding == DECODE_WORDS:
        return <Int>list_view(c, stored.data, stored.size >> 3)
    return <Int>list_view(c, stored.items, stored.count)


cdef inline Int part_of(Op* op, Role role, Int index) noexcept nogil:
    """One of an op's operands, results, regions or successors."""
    if role == OPERAND:
        return <Int>op.operands[index].value
    if role == RESULT:
        return <Int>&op.results[index]
    return <Int>op.regions[index] if role == REGION else <Int>op.successors[index]


cdef inline List* parts_of(Ctx* c, Op* op, Role role, Int start, Int count) noexcept nogil:
    cdef List* parts = new_list(c, count)
    cdef Int* items = parts.items
    parts.count = count
    for i in range(count):
        items[i] = part_of(op, role, start + i)
    return parts
