from dslc_engine.ir.model cimport Ctx


cdef void copy_module(Ctx* c, Ctx* original, bint borrows) noexcept nogil
