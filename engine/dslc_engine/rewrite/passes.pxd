from dslc_engine.ir.model cimport Ctx, List, Op, PassBody


cdef List* children_named(Ctx* c, List* parents, const char* name) noexcept nogil
cdef void find_anchors(Ctx* c, Op* root, const char* name, List* found) noexcept nogil
cdef void run_pass(Ctx* c, PassBody body, List* scopes, List* options) noexcept nogil
