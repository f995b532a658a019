from dslc_engine.ir.model cimport Attr, Ctx, Int, L_PENDING, List, Place


cdef Attr* unknown_location(Ctx* c) noexcept nogil
cdef Attr* file_location(
    Ctx* c, Attr* file, Int line, Int column, Int end_line, Int end_column
) noexcept nogil
cdef Attr* fused_location(Ctx* c, List* parts, Attr* metadata) noexcept nogil
cdef Attr* call_location(Ctx* c, Attr* callee, Attr* caller) noexcept nogil
cdef Attr* location_of(Ctx* c, Place place) noexcept nogil


cdef inline Attr* given_location(Place place) noexcept nogil:
    """NULL if the place is only a position."""
    if place.attr != NULL and place.attr.kind == L_PENDING and place.attr.spelling != NULL:
        return place.attr.spelling
    return place.attr
