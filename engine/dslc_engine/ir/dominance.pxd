from dslc_engine.ir.model cimport Block, Ctx, Op, Region, Value


cdef bint is_reachable(Ctx* c, Block* block) noexcept nogil
cdef bint is_graph(Region* region) noexcept nogil
cdef bint is_visible(Ctx* c, Value* value, Op* user) noexcept nogil
cdef bint value_dominates(Ctx* c, Value* value, Op* user) noexcept nogil
cdef bint op_dominates(Ctx* c, Op* op, Op* later) noexcept nogil
