"""Types, attributes and affine maps, as the rule language reads and makes them."""

from dslc_engine.ir.affine cimport is_identity_map, map_dims, map_symbols
from dslc_engine.ir.attrs cimport (
    dict_get, dict_with, element_count, is_shaped, make_blob, make_leaf, make_node, make_numbers,
    make_shaped, word_count, words_of,
)
from dslc_engine.ir.memory cimport list_view
from dslc_engine.ir.model cimport (
    A_DICT, A_MAP, A_STRIDED, Attr, AttrKind, Ctx, DYNAMIC, Int, List, T_INTEGER, T_MEMREF,
    T_TENSOR, UNRANKED,
)
from dslc_engine.ir.numbers cimport float_of, scalar_width, wrap_integer
from dslc_engine.native cimport fault, mul_overflows
from dslc_engine.runtime.containers cimport list_copy


cdef void refuse_kind(Ctx* c, const char* wanted, Attr* found) noexcept nogil:
    fault(c, "expected %s, found %s", wanted, c.show(c, found))


cdef bint type_is_static(Ctx* c, Attr* type) noexcept nogil:
    if not type_is_ranked(c, type):
        return False
    cdef Int reach = 1
    for i in range(word_count(type)):
        size = words_of(type)[i]
        if size == DYNAMIC or mul_overflows(reach, max(size, 1), &reach):
            return False
    return True


cdef Int type_size(Ctx* c, Attr* type) noexcept nogil:
    if not is_shaped(type) or element_count(type) == DYNAMIC:
        refuse_kind(c, "a static shape of fewer than 2^63 elements", type)
    return element_count(type)


cdef Int type_width(Ctx* c, Attr* type) noexcept nogil:
    if scalar_width(type) < 0:
        refuse_kind(c, "an integer, index or float type", type)
    return scalar_width(type)


cdef Attr* tensor_type(Ctx* c, List* sizes, Attr* element) noexcept nogil:
    return make_shaped(c, T_TENSOR, sizes, element, NULL, NULL, 0)


cdef Attr* type_with_shape(Ctx* c, Attr* type, List* sizes) noexcept nogil:
    if not is_shaped(type):
        refuse_kind(c, "a shaped type", type)
    cdef Attr* first = type.items[0] if type.kind == T_TENSOR else NULL
    return make_shaped(c, <AttrKind>type.kind, sizes, type.type, first, type.items[1], 0)


cdef Attr* type_with_element(Ctx* c, Attr* type, Attr* element) noexcept nogil:
    if not is_shaped(type) or type.type == element:
        return type if is_shaped(type) else element
    cdef List* sizes = NULL if type.flags == UNRANKED else type_shape(c, type)
    return make_shaped(
        c, <AttrKind>type.kind, sizes, element, type.items[0], type.items[1], type.value
    )


cdef Attr* type_with_layout(Ctx* c, Attr* type, Attr* layout) noexcept nogil:
    if type.kind != T_MEMREF:
        refuse_kind(c, "a memref", type)
    if layout != NULL and not (
        layout.kind == A_STRIDED and word_count(layout) == type_rank(c, type)
        or layout.kind == A_MAP and map_dims(layout) == type_rank(c, type)
    ):
        refuse_kind(c, "strides or a map of the memref's rank", layout)
    if layout != NULL and is_identity_map(layout):
        layout = NULL
    return make_shaped(c, T_MEMREF, type_shape(c, type), type.type, layout, type.items[1], 0)


cdef Attr* strided_attr(Ctx* c, List* strides, Int offset) noexcept nogil:
    return make_blob(c, A_STRIDED, offset, NULL, strides.items, strides.count * sizeof(Int))


cdef List* attr_items(Ctx* c, Attr* attr) noexcept nogil:
    return list_view(c, attr.items, attr.count)


cdef List* attr_words(Ctx* c, Attr* attr) noexcept nogil:
    return list_view(c, attr.data, word_count(attr))


cdef Attr* attr_of_items(Ctx* c, Int kind, List* items) noexcept nogil:
    return make_node(c, <AttrKind>kind, 0, NULL, items.items, items.count)


cdef Attr* attr_of_value(Ctx* c, Int kind, Int value, Attr* type) noexcept nogil:
    return make_leaf(c, <AttrKind>kind, value, type)


cdef double attr_float(Ctx* c, Attr* attr) noexcept nogil:
    return float_of(attr)


cdef Attr* numbers_attr(Ctx* c, Attr* element, List* numbers) noexcept nogil:
    if element.kind != T_INTEGER or element.value not in (1, 8, 16, 32, 64):
        refuse_kind(c, "an integer type of 1, 8, 16, 32 or 64 bits", element)
    numbers = list_copy(c, numbers)
    for i in range(numbers.count):
        numbers.items[i] = wrap_integer(element, numbers.items[i])
    return make_numbers(c, element, numbers)


cdef Attr* as_dictionary(Ctx* c, Attr* entries) noexcept nogil:
    if entries != NULL and entries.kind != A_DICT:
        refuse_kind(c, "a dictionary", entries)
    return entries


cdef Attr* dictionary_get(Ctx* c, Attr* entries, Attr* name) noexcept nogil:
    return dict_get(as_dictionary(c, entries), name)


cdef Attr* dictionary_with(Ctx* c, Attr* entries, Attr* name, Attr* value) noexcept nogil:
    return dict_with(c, as_dictionary(c, entries), name, value)


cdef Int map_dim_count(Ctx* c, Attr* attr) noexcept nogil:
    return map_dims(attr)


cdef bint map_is_identity(Ctx* c, Attr* attr) noexcept nogil:
    return is_identity_map(attr)


cdef Int map_symbol_count(Ctx* c, Attr* attr) noexcept nogil:
    return map_symbols(attr)
