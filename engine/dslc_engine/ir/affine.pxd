from libc.stdint cimport uint32_t
from dslc_engine.ir.model cimport Attr, Ctx, Int, List


cdef Attr* affine_constant(Ctx* c, Int value) noexcept nogil
cdef Attr* affine_add(Ctx* c, Attr* a, Attr* b) noexcept nogil
cdef Attr* affine_mul(Ctx* c, Attr* a, Attr* b) noexcept nogil
cdef Attr* affine_sub(Ctx* c, Attr* a, Attr* b) noexcept nogil
cdef Attr* affine_floordiv(Ctx* c, Attr* a, Attr* b) noexcept nogil
cdef Attr* affine_ceildiv(Ctx* c, Attr* a, Attr* b) noexcept nogil
cdef Attr* affine_mod(Ctx* c, Attr* a, Attr* b) noexcept nogil
cdef Attr* affine_binary(Ctx* c, Int kind, Attr* a, Attr* b) noexcept nogil
cdef Attr* affine_substitute(Ctx* c, Attr* expr, List* dims, List* symbols) noexcept nogil
cdef Attr* make_map(Ctx* c, Int dims, Int symbols, List* results) noexcept nogil
cdef bint is_identity_map(Attr* attr) noexcept nogil


cdef inline Int map_dims(Attr* attr) noexcept nogil:
    return <uint32_t>attr.value


cdef inline Int map_symbols(Attr* attr) noexcept nogil:
    return attr.value >> 32
