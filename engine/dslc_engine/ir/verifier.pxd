from dslc_engine.ir.model cimport Ctx


cdef void verify_module(Ctx* c) noexcept nogil
