from dslc_engine.ir.model cimport Ctx, Op


cdef void verify_tree(Ctx* c, Op* root) noexcept nogil
