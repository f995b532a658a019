from dslc_engine.ir.model cimport Ctx


cdef void note_rewrite(Ctx* c, const char* rule) noexcept nogil
