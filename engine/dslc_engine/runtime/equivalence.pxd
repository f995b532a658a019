from dslc_engine.ir.model cimport Ctx, Int, Op, Region


cdef Int op_fingerprint(Ctx* c, Op* op) noexcept nogil
cdef bint ops_equivalent(Ctx* c, Op* a, Op* b) noexcept nogil
cdef bint regions_equivalent(Ctx* c, Region* a, Region* b) noexcept nogil
