from dslc_engine.ir.model cimport Attr, Ctx, Int, List, Place


cdef Attr* unknown_location(Ctx* c) noexcept nogil
cdef Attr* file_location(
    Ctx* c, Attr* file, Int line, Int column, Int end_line, Int end_column
) noexcept nogil
cdef Attr* fused_location(Ctx* c, List* parts, Attr* metadata) noexcept nogil
cdef Attr* call_location(Ctx* c, Attr* callee, Attr* caller) noexcept nogil
cdef Attr* location_of(Ctx* c, Place place) noexcept nogil
