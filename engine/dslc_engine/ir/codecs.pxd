from dslc_engine.ir.model cimport A_DECLARED, Attr, Case, Codec, Ctx, Decl, Int, T_DECLARED


cdef Attr* number_type(Ctx* c, Codec* codec) noexcept nogil
cdef Attr* case_name(Ctx* c, Case* case) noexcept nogil
cdef Case* case_named(Codec* codec, const char* name, Int size) noexcept nogil
cdef Case* case_valued(Codec* codec, Int value) noexcept nogil
cdef bint conforms(Ctx* c, Codec* codec, Attr* attr) noexcept nogil
cdef const char* describe_codec(Ctx* c, Codec* codec) noexcept nogil
cdef Int decode_attr(Ctx* c, Codec* codec, Attr* attr) noexcept nogil
cdef Attr* encode_attr(Ctx* c, Codec* codec, Int word) noexcept nogil


cdef inline bint is_declared_as(Attr* attr, Decl* decl) noexcept nogil:
    return (attr.kind == A_DECLARED or attr.kind == T_DECLARED) and attr.value == <Int>decl
