from dslc_engine.ir.model cimport Block, Ctx, List, Region


cdef void take_blocks(Ctx* c, Region* region, Region* source) noexcept nogil
cdef void arrange_arguments(Ctx* c, Block* block, List* kept) noexcept nogil
