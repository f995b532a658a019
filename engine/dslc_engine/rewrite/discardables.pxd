from dslc_engine.ir.model cimport Attr, Ctx, Int, List, Op


cdef bint describes_results(Ctx* c, Attr* name) noexcept nogil
cdef bint has_carrier(Ctx* c, Attr* name) noexcept nogil
cdef List* carried(Ctx* c, Op* op, List* values, Attr* name, Attr* attr) noexcept nogil
cdef Attr* labels_of(Ctx* c, Op* op) noexcept nogil
cdef void drop_descriptions(Ctx* c, Op* op, Int subjects) noexcept nogil
cdef void copy_labels(Ctx* c, Op* model, Op* op) noexcept nogil
cdef List* hand_over(Ctx* c, Op* op, List* values, bint is_root) noexcept nogil
