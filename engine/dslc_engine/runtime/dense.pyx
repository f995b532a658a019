"""Tensor constants, as the rule language reads and makes them."""

from libc.string cimport memcpy, strncmp
from dslc_engine.ir.attrs cimport element_count, make_pair, make_text
from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport allocate, new_list, push
from dslc_engine.ir.model cimport (
    A_ARRAY, A_DENSE, A_FLOAT, A_INTEGER, A_RESOURCE, Attr, Bits, Ctx, Int, List, Resource, SPLAT,
    T_COMPLEX, T_FLOAT,
)
from dslc_engine.ir.numbers cimport (
    clear_padding, decode_float, element_bytes, encode_float, float_format, float_to_word,
    load_scalar, make_dense, scalar_bytes, scalar_width, store_scalar, word_to_float, wrap_integer,
)
from dslc_engine.native cimport fault
from dslc_engine.runtime.containers cimport wrap_index
from dslc_engine.runtime.values cimport refuse_kind, type_element, type_size
from dslc_engine.text.parse_dense cimport clear_paddings, decode_hex


cdef Int _check_dense(Ctx* c, Attr* dense) noexcept nogil:
    """The bytes of each element."""
    if dense.kind != A_DENSE:
        refuse_kind(c, "a dense constant of numbers", dense)
    return element_bytes(c, dense.type.type)


cdef const char* _element_at(Ctx* c, Attr* dense, Int index, Int step) noexcept nogil:
    index = wrap_index(c, index, element_count(dense.type))
    return dense.data + (0 if dense.flags == SPLAT else index * step)


cdef Attr* dense_element(Ctx* c, Attr* dense, Int index) noexcept nogil:
    """An element in row-major order. A complex one is an array of its two parts."""
    cdef Int step = _check_dense(c, dense)
    cdef const char* data = _element_at(c, dense, index, step)
    cdef Attr* element = dense.type.type
    if element.kind != T_COMPLEX:
        return load_scalar(c, element, data)
    cdef Attr* real = load_scalar(c, element.type, data)
    return make_pair(c, A_ARRAY, NULL, real, load_scalar(c, element.type, data + step // 2))


cdef void _store(Ctx* c, Attr* type, Attr* element, char* data) noexcept nogil:
    if type.kind == T_COMPLEX and element.kind == A_ARRAY and element.count == 2:
        _store(c, type.type, element.items[0], data)
        _store(c, type.type, element.items[1], data + scalar_bytes(c, type.type))
    elif element.type == type and (element.kind == A_INTEGER or element.kind == A_FLOAT):
        store_scalar(c, element, data)
    else:
        fault(c, "%s is not an element of type %s", c.show(c, element), c.show(c, type))


cdef char* _room_for(Ctx* c, Attr* type, Int count) noexcept nogil:
    if count != type_size(c, type) and count != 1:
        fault(c, "%s cannot be made of %lld elements", c.show(c, type), count)
    return <char*>allocate(c, &c.scratch, count * element_bytes(c, type.type))


cdef Attr* dense_of(Ctx* c, Attr* type, List* elements) noexcept nogil:
    """A constant of all its elements, or of one for all."""
    cdef char* data = _room_for(c, type, elements.count)
    cdef Int step = element_bytes(c, type.type)
    for i in range(elements.count):
        _store(c, type.type, <Attr*>elements.items[i], data + i * step)
    return make_dense(c, type, data, elements.count * step, False)


cdef Attr* dense_gather(Ctx* c, Attr* dense, Attr* type, List* indices) noexcept nogil:
    """A constant made of the elements of another, at `indices`."""
    cdef Int step = _check_dense(c, dense)
    if type_element(c, type) != dense.type.type:
        refuse_kind(c, "the element type of the constant", type)
    cdef char* data = _room_for(c, type, indices.count)
    for i in range(indices.count):
        memcpy(data + i * step, _element_at(c, dense, indices.items[i], step), step)
    return make_dense(c, type, data, indices.count * step, False)


cdef Attr* dense_reshape(Ctx* c, Attr* dense, Attr* type) noexcept nogil:
    """The same elements in another shape. A splat takes any shape."""
    _check_dense(c, dense)
    if dense.type.type.kind == T_COMPLEX and type_element(c, type) == dense.type.type.type and (
        type_size(c, type) * scalar_bytes(c, type.type) == dense.size
    ):
        return make_dense(c, type, <char*>dense.data, dense.size, True)
    if type_element(c, type) != dense.type.type or (
        type_size(c, type) != element_count(dense.type) and dense.flags != SPLAT
    ):
        fault(c, "%s cannot be reshaped to %s", c.show(c, dense.type), c.show(c, type))
    return make_dense(c, type, <char*>dense.data, dense.size, True)


cdef Int _number_bytes(Ctx* c, Attr* type, bint floats) noexcept nogil:
    cdef Attr* element = type_element(c, type)
    if floats and element.kind != T_FLOAT or not 0 <= scalar_width(element) <= 64:
        refuse_kind(c, "numbers of at most 64 bits", type)
    if not floats and element.kind == T_FLOAT:
        refuse_kind(c, "integers", type)
    return scalar_bytes(c, element)


cdef List* dense_numbers(Ctx* c, Attr* dense, bint floats) noexcept nogil:
    """All the elements, as the language's floats or ints."""
    _check_dense(c, dense)
    cdef Int step = _number_bytes(c, dense.type, floats)
    cdef Attr* element = dense.type.type
    cdef List* numbers = new_list(c, element_count(dense.type))
    cdef Bits bits = 0
    for i in range(element_count(dense.type)):
        memcpy(&bits, dense.data + (0 if dense.flags == SPLAT else i * step), step)
        if floats:
            push(c, numbers, float_to_word(decode_float(float_format(element), bits)))
        else:
            push(c, numbers, wrap_integer(element, <Int>bits))
    return numbers


cdef Attr* dense_of_numbers(Ctx* c, Attr* type, List* numbers, bint floats) noexcept nogil:
    """Floats are rounded to the type, and ints wrap around."""
    cdef Int step = _number_bytes(c, type, floats)
    cdef char* data = _room_for(c, type, numbers.count)
    cdef Bits bits
    for i in range(numbers.count):
        bits = numbers.items[i]
        if floats:
            bits = <Bits>encode_float(float_format(type.type), word_to_float(numbers.items[i]))
        memcpy(data + i * step, &bits, step)
        clear_padding(type.type, data + i * step)
    return make_dense(c, type, data, numbers.count * step, False)


cdef Resource* _blob_named(Ctx* c, Attr* name) noexcept nogil:
    cdef Attr* builtin = make_text(c, "builtin")
    for i in range(c.resources.count - 1, -1, -1):
        resource = <Resource*>c.resources.items[i]
        if resource.key == name and resource.group == builtin:
            return resource
    return NULL


cdef Resource* blob_of(Ctx* c, Attr* attr) noexcept nogil:
    """What holds the elements of a `dense_resource`; NULL if the file has none that fits."""
    cdef Attr* element = attr.type.type
    cdef Resource* blob = _blob_named(c, attr.items[0])
    if blob == NULL or element.kind > T_COMPLEX or strncmp(blob.text, '"0x', 3) != 0:
        return NULL
    cdef Int digits = blob.size - BLOB_START - 1
    cdef Int step = 2 * element_bytes(c, element)
    return blob if digits % step == 0 and digits // step == element_count(attr.type) else NULL


cdef Attr* read_blob(Ctx* c, Attr* type, Resource* blob) noexcept nogil:
    """NULL if it is not hexadecimal."""
    cdef Int size = (blob.size - BLOB_START - 1) // 2
    cdef char* data = decode_hex(c, blob.text + BLOB_START, size)
    if data == NULL or type.type == c.bool_type and not _are_bits(data, size):
        return NULL
    clear_paddings(c, type.type, data, size)
    return make_dense(c, type, data, size, True)


cdef bint _are_bits(const char* data, Int size) noexcept nogil:
    """Tools disagree on whether any other byte is true."""
    for i in range(size):
        if data[i] & ~1:
            return False
    return True


cdef bint has_elements(Ctx* c, Attr* attr) noexcept nogil:
    return attr.kind == A_DENSE or attr.kind == A_RESOURCE and blob_of(c, attr) != NULL


cdef Attr* as_dense(Ctx* c, Attr* attr) noexcept nogil:
    """A resource is decoded once."""
    if attr.kind != A_RESOURCE:
        return attr if attr.kind == A_DENSE else NULL
    cdef Resource* blob = blob_of(c, attr)
    leave_to_owner(c)
    if blob != NULL and (blob.decoded == NULL or blob.decoded.type != attr.type):
        blob.decoded = read_blob(c, attr.type, blob)
    return blob.decoded if blob != NULL else NULL
