from dslc_engine.ir.model cimport Ctx


cdef void print_file(Ctx* c, bint generic, bint locations) noexcept nogil
