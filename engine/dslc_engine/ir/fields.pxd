from dslc_engine.ir.model cimport Attr, Ctx, Decl, Field, Int, List, Op, Role


cdef bint count_fits(Decl* decl, Role role, Int total) noexcept nogil
cdef Int shared_size(Decl* decl, Field* field, Int total) noexcept nogil
cdef Int field_size(Op* op, Field* field) noexcept nogil
cdef Int field_start(Op* op, Field* field) noexcept nogil
cdef List* parts_of(Ctx* c, Op* op, Role role, Int start, Int count) noexcept nogil
cdef List* field_parts(Ctx* c, Op* op, Int index) noexcept nogil
cdef List* types_of(Ctx* c, List* values) noexcept nogil
cdef Int read_slot(Ctx* c, Field* field, Attr* stored) noexcept nogil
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
