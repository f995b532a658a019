from libc.string cimport memcpy
from dslc_engine.ir.model cimport Attr, Ctx, FloatFormat, FloatParts, Int
from dslc_engine.native cimport Wide


cdef FloatFormat* float_format(Attr* type) noexcept nogil
cdef Attr* float_type_named(Ctx* c, const char* name, Int size) noexcept nogil
cdef Int scalar_width(Attr* type) noexcept nogil
cdef FloatParts split_float(FloatFormat* form, Wide bits) noexcept nogil
cdef double decode_float(FloatFormat* form, Wide bits) noexcept nogil
cdef Wide encode_float(FloatFormat* form, double number) noexcept nogil
cdef Int wrap_integer(Attr* type, Int number) noexcept nogil
cdef Int scalar_bytes(Ctx* c, Attr* type) noexcept nogil
cdef Attr* load_scalar(Ctx* c, Attr* type, const char* data) noexcept nogil
cdef void store_scalar(Ctx* c, Attr* scalar, char* data) noexcept nogil
cdef void clear_padding(Attr* type, char* data) noexcept nogil
cdef Attr* make_integer(Ctx* c, Attr* type, Int number) noexcept nogil
cdef Attr* make_float(Ctx* c, Attr* type, double number) noexcept nogil
cdef double float_of(Attr* scalar) noexcept nogil
cdef Int element_bytes(Ctx* c, Attr* element) noexcept nogil
cdef Attr* make_dense(Ctx* c, Attr* type, char* data, Int size, bint in_heap) noexcept nogil


cdef inline Int float_to_word(double number) noexcept nogil:
    cdef Int word
    memcpy(&word, &number, 8)
    return word


cdef inline double word_to_float(Int word) noexcept nogil:
    cdef double number
    memcpy(&number, &word, 8)
    return number
