from dslc_engine.ir.model cimport Attr, Ctx, Int


cdef Attr* lasting_copy(Ctx* c, const char* shape, Int word) noexcept nogil


cdef inline Int kept_word(Attr* cell) noexcept nogil:
    return (<Int*>cell)[0]
