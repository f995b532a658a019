from dslc_engine.ir.model cimport Ctx, List, Op


cdef void gather_constants(Ctx* c, Op* scope, List* ops) noexcept nogil
