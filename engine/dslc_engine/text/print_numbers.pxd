from dslc_engine.ir.model cimport Attr, Ctx


cdef bint put_scalar(Ctx* c, Attr* type, const char* data) noexcept nogil
cdef bint put_number(Ctx* c, Attr* number) noexcept nogil
