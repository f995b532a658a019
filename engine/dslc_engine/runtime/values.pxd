from dslc_engine.ir.attrs cimport is_shaped, word_count
from dslc_engine.ir.fields cimport read_slot
from dslc_engine.ir.memory cimport list_view
from dslc_engine.ir.model cimport Attr, Ctx, Decl, Int, List, UNRANKED


cdef void refuse_kind(Ctx* c, const char* wanted, Attr* found) noexcept nogil
cdef bint type_is_static(Ctx* c, Attr* type) noexcept nogil
cdef Int type_size(Ctx* c, Attr* type) noexcept nogil
cdef Int type_width(Ctx* c, Attr* type) noexcept nogil
cdef Attr* tensor_type(Ctx* c, List* sizes, Attr* element) noexcept nogil
cdef Attr* type_with_shape(Ctx* c, Attr* type, List* sizes) noexcept nogil
cdef Attr* type_with_element(Ctx* c, Attr* type, Attr* element) noexcept nogil
cdef Attr* type_with_layout(Ctx* c, Attr* type, Attr* layout) noexcept nogil
cdef Attr* strided_attr(Ctx* c, List* strides, Int offset) noexcept nogil
cdef List* attr_items(Ctx* c, Attr* attr) noexcept nogil
cdef List* attr_words(Ctx* c, Attr* attr) noexcept nogil
cdef Attr* attr_of_items(Ctx* c, Int kind, List* items) noexcept nogil
cdef Attr* attr_of_value(Ctx* c, Int kind, Int value, Attr* type) noexcept nogil
cdef double attr_float(Ctx* c, Attr* attr) noexcept nogil
cdef Attr* numbers_attr(Ctx* c, Attr* element, List* numbers) noexcept nogil
cdef Attr* as_dictionary(Ctx* c, Attr* entries) noexcept nogil
cdef Attr* dictionary_get(Ctx* c, Attr* entries, Attr* name) noexcept nogil
cdef Attr* dictionary_with(Ctx* c, Attr* entries, Attr* name, Attr* value) noexcept nogil
cdef Int map_dim_count(Ctx* c, Attr* attr) noexcept nogil
cdef bint map_is_identity(Ctx* c, Attr* attr) noexcept nogil
cdef Int map_symbol_count(Ctx* c, Attr* attr) noexcept nogil


cdef inline bint type_is_ranked(Ctx* c, Attr* type) noexcept nogil:
    return is_shaped(type) and type.flags != UNRANKED


cdef inline Int type_rank(Ctx* c, Attr* type) noexcept nogil:
    if not type_is_ranked(c, type):
        refuse_kind(c, "a type with a rank", type)
    return word_count(type)


cdef inline Attr* type_element(Ctx* c, Attr* type) noexcept nogil:
    return type.type if is_shaped(type) else type


cdef inline Int attr_field(Ctx* c, Attr* attr, Int index) noexcept nogil:
    """A parameter of a declared type or attribute."""
    return read_slot(c, &(<Decl*>attr.value).fields[index], attr.items[index])


cdef inline List* type_shape(Ctx* c, Attr* type) noexcept nogil:
    return list_view(c, type.data, type_rank(c, type))
