from dslc_engine.ir.model cimport Block, Ctx, List, Region


cdef void swap_blocks(Ctx* c, Region* a, Region* b) noexcept nogil
cdef void arrange_arguments(Ctx* c, Block* block, List* kept) noexcept nogil
