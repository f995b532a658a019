from libc.string cimport memcmp, memset
from dslc_engine.ir.model cimport (
    Attr, AttrKind, Ctx, Int, L_PENDING, L_UNKNOWN, List, T_DECLARED, T_TENSOR, T_VECTOR,
)


cdef bint has_alias(Attr* attr) noexcept nogil
cdef Attr* intern_key(Ctx* c, Attr* key, bint data_in_heap) noexcept nogil
cdef Attr* intern_hashed(Ctx* c, Attr* key, bint data_in_heap) noexcept nogil
cdef Attr* make_leaf(Ctx* c, AttrKind kind, Int value, Attr* type) noexcept nogil
cdef Attr* make_node(
    Ctx* c, AttrKind kind, Int value, Attr* type, const void* items, Int count
) noexcept nogil
cdef Attr* make_pair(Ctx* c, AttrKind kind, Attr* type, Attr* a, Attr* b) noexcept nogil
cdef Attr* make_blob(
    Ctx* c, AttrKind kind, Int value, Attr* type, const void* data, Int size
) noexcept nogil
cdef Attr* make_string(Ctx* c, const char* data, Int size) noexcept nogil
cdef Attr* make_text(Ctx* c, const char* text) noexcept nogil
cdef Attr* make_array(Ctx* c, List* items) noexcept nogil
cdef Attr* make_symbol(Ctx* c, Attr* name) noexcept nogil
cdef Attr* make_numbers(Ctx* c, Attr* element, List* words) noexcept nogil
cdef Attr* make_integer_type(Ctx* c, Int width, Int signedness) noexcept nogil
cdef Attr* make_function_type(Ctx* c, List* inputs, List* results) noexcept nogil
cdef List* function_inputs(Ctx* c, Attr* type) noexcept nogil
cdef List* function_results(Ctx* c, Attr* type) noexcept nogil
cdef Attr* make_shaped(
    Ctx* c, AttrKind kind, List* sizes, Attr* element, Attr* first, Attr* second, Int scalable
) noexcept nogil
cdef Int element_count(Attr* type) noexcept nogil
cdef int compare_strings(Attr* a, Attr* b) noexcept nogil
cdef Attr* make_dict(Ctx* c, List* entries) noexcept nogil
cdef Attr* dict_get(Attr* entries, Attr* name) noexcept nogil
cdef Attr* dict_with(Ctx* c, Attr* entries, Attr* name, Attr* value) noexcept nogil
cdef Attr* keep_constant(Ctx* c, Int number, Attr* attr) noexcept nogil


cdef inline Attr* known_constant(Ctx* c, Int number) noexcept nogil:
    return c.constants[number] if number < c.constant_capacity else NULL


cdef inline Attr* literal(Ctx* c, Int number, const char* text, Int size) noexcept nogil:
    """A pack's string, interned on first use."""
    cdef Attr* known = known_constant(c, number)
    return known if known != NULL else keep_constant(c, number, make_string(c, text, size))


cdef inline Attr attr_key(AttrKind kind, Int value, Attr* type) noexcept nogil:
    cdef Attr key
    memset(&key, 0, sizeof(Attr))
    key.kind = kind
    key.value = value
    key.type = type
    return key


cdef inline const Int* words_of(Attr* attr) noexcept nogil:
    """The sizes of a shaped type, or the numbers of an attribute that keeps a word for each."""
    return <const Int*>attr.data


cdef inline Int word_count(Attr* attr) noexcept nogil:
    return attr.size >> 3


cdef inline bint is_type(Attr* attr) noexcept nogil:
    return attr.kind <= T_DECLARED


cdef inline bint is_shaped(Attr* attr) noexcept nogil:
    return T_TENSOR <= attr.kind <= T_VECTOR


cdef inline bint same_shape(Attr* a, Attr* b) noexcept nogil:
    """Whether two types have the same rank and sizes, or have none."""
    if not is_shaped(a) or not is_shaped(b):
        return is_shaped(a) == is_shaped(b)
    return a.flags == b.flags and a.size == b.size and memcmp(a.data, b.data, a.size) == 0


cdef inline bint is_location(Attr* attr) noexcept nogil:
    return L_UNKNOWN <= attr.kind <= L_PENDING
