from dslc_engine.ir.model cimport Attr, Ctx


cdef void put_affine(Ctx* c, Attr* expr, bint enclosed) noexcept nogil
cdef void put_map_or_set(Ctx* c, Attr* attr) noexcept nogil
