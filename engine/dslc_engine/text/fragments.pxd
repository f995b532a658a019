from dslc_engine.ir.model cimport Ctx, List


cdef void survey_fragment(Ctx* c, List* found) noexcept nogil
