"""Declared attributes: checking how they are stored, and turning them into values and back."""

from libc.stdio cimport snprintf
from libc.string cimport memcmp, strlen
from dslc_engine.ir.attrs cimport (
    is_type, keep_constant, known_constant, make_array, make_integer_type, make_leaf, make_node,
    make_numbers, make_string, make_symbol, make_text, word_count,
)
from dslc_engine.ir.memory cimport allocate, list_view, new_list, push
from dslc_engine.ir.model cimport (
    A_ARRAY, A_DECLARED, A_DENSE, A_DICT, A_FLOAT, A_INTEGER, A_MAP, A_NUMBERS, A_RESOURCE,
    A_STRING, A_SYMBOL, A_UNIT, Attr, Case, Codec, Ctx, Int, List, STORE_ANY, STORE_BOOL,
    STORE_DECLARED, STORE_DICT, STORE_ELEMENTS, STORE_ENUM, STORE_FLAGS, STORE_FLOAT,
    STORE_INTEGER, STORE_LIST, STORE_MAP, STORE_NUMBERS, STORE_STRING, STORE_SYMBOL, STORE_TYPE,
    STORE_UNIT, STORE_WRAPPED, Storage,
)
from dslc_engine.ir.numbers cimport (
    float_of, float_to_word, float_type_named, make_float, make_integer, word_to_float,
    wrap_integer,
)
from dslc_engine.native cimport fault


cdef Attr* number_type(Ctx* c, Codec* codec) noexcept nogil:
    """The type of the numbers that a codec stores."""
    if codec.storage == STORE_FLOAT:
        return float_type_named(c, "f32" if codec.width == 32 else "f64", 3)
    if codec.storage == STORE_BOOL:
        return c.bool_type
    if codec.width == 0:
        return c.index_type
    return make_integer_type(c, codec.width, codec.signedness)


cdef inline Codec* _wrapped(Codec* codec) noexcept nogil:
    return codec.decl.fields[0].codec


cdef Attr* case_name(Ctx* c, Case* case) noexcept nogil:
    cdef Attr* known = known_constant(c, case.constant)
    return known if known != NULL else keep_constant(c, case.constant, make_text(c, case.name))


cdef Case* case_named(Codec* codec, const char* name, Int size) noexcept nogil:
    for i in range(codec.case_count):
        if <Int>strlen(codec.cases[i].name) == size and not memcmp(codec.cases[i].name, name, size):
            return &codec.cases[i]
    return NULL


cdef Case* case_valued(Codec* codec, Int value) noexcept nogil:
    for i in range(codec.case_count):
        if codec.cases[i].value == value:
            return &codec.cases[i]
    return NULL


cdef bint _has_known_flags(Codec* codec, Int bits) noexcept nogil:
    cdef Int known = 0
    for i in range(codec.case_count):
        if bits & codec.cases[i].value == codec.cases[i].value:
            known |= codec.cases[i].value
    return known == bits


cdef bint conforms(Ctx* c, Codec* codec, Attr* attr) noexcept nogil:
    cdef Storage storage = codec.storage
    if storage == STORE_ANY:
        return True
    if storage == STORE_INTEGER or storage == STORE_BOOL or storage == STORE_FLAGS:
        return attr.kind == A_INTEGER and attr.type == number_type(c, codec) and (
            storage != STORE_FLAGS or _has_known_flags(codec, attr.value)
        )
    if storage == STORE_ENUM:
        return (
            attr.kind == A_INTEGER and attr.type == number_type(c, codec)
            and case_valued(codec, attr.value) != NULL
        )
    if storage == STORE_FLOAT:
        return attr.kind == A_FLOAT and attr.type == number_type(c, codec)
    if storage == STORE_NUMBERS:
        return attr.kind == A_NUMBERS and attr.type == number_type(c, codec.element)
    if storage == STORE_LIST:
        for i in range(attr.count if attr.kind == A_ARRAY else 0):
            if not conforms(c, codec.element, attr.items[i]):
                return False
        return attr.kind == A_ARRAY
    if storage == STORE_DECLARED or storage == STORE_WRAPPED:
        return is_declared_as(attr, codec.decl)
    if storage == STORE_SYMBOL:
        return attr.kind == A_SYMBOL and attr.count == 1
    if storage == STORE_ELEMENTS:
        return A_DENSE <= attr.kind <= A_RESOURCE
    if storage == STORE_TYPE:
        return is_type(attr)
    if storage == STORE_STRING:
        return attr.kind == A_STRING
    if storage == STORE_UNIT:
        return attr.kind == A_UNIT
    return attr.kind == (A_MAP if storage == STORE_MAP else A_DICT)


cdef const char* describe_codec(Ctx* c, Codec* codec) noexcept nogil:
    """What a codec accepts, for a message."""
    cdef char* text = <char*>allocate(c, &c.scratch, 256)
    cdef const char* plain[11]
    plain[:] = [
        "an attribute", "", "", "true or false", "unit", "a string", "a symbol such as @name",
        "a type", "an affine map", "a tensor constant", "a dictionary",
    ]
    if codec.storage == STORE_NUMBERS:
        snprintf(text, 256, "an array<%s: ...>", c.show(c, number_type(c, codec.element)))
    elif codec.storage == STORE_LIST:
        snprintf(text, 256, "a list, each item %s", describe_codec(c, codec.element))
    elif codec.decl != NULL:
        snprintf(text, 256, "a %s", codec.decl.name)
    elif codec.case_count:
        snprintf(text, 256, "the %s number of a known case", c.show(c, number_type(c, codec)))
    elif codec.storage == STORE_INTEGER or codec.storage == STORE_FLOAT:
        snprintf(text, 256, "a number of type %s", c.show(c, number_type(c, codec)))
    else:
        return plain[<int>codec.storage]
    return text


cdef Int decode_attr(Ctx* c, Codec* codec, Attr* attr) noexcept nogil:
    """The value of the rule language that a conforming attribute stands for."""
    cdef Storage storage = codec.storage
    cdef List* items
    if storage == STORE_INTEGER or storage == STORE_BOOL:
        return attr.value
    if storage == STORE_NUMBERS:
        return <Int>list_view(c, attr.data, word_count(attr))
    if storage == STORE_WRAPPED:
        return decode_attr(c, _wrapped(codec), attr.items[0])
    if storage == STORE_LIST:
        if codec.element.storage in (STORE_ANY, STORE_TYPE, STORE_MAP, STORE_DICT):
            return <Int>list_view(c, attr.items, attr.count)
        items = new_list(c, attr.count)
        for i in range(attr.count):
            push(c, items, decode_attr(c, codec.element, attr.items[i]))
        return <Int>items
    if storage == STORE_ENUM:
        return <Int>case_name(c, case_valued(codec, attr.value))
    if storage == STORE_FLAGS:
        items = new_list(c, 0)
        for i in range(codec.case_count):
            bits = codec.cases[i].value
            if bits and bits & (bits - 1) == 0 and attr.value & bits:
                push(c, items, <Int>case_name(c, &codec.cases[i]))
        return <Int>items
    if storage == STORE_FLOAT:
        return float_to_word(float_of(attr))
    if storage == STORE_SYMBOL:
        return <Int>attr.items[0]
    if storage == STORE_STRING and attr.type != NULL:
        return <Int>make_string(c, attr.data, attr.size)
    return 1 if storage == STORE_UNIT else <Int>attr


cdef Int _case_value(Ctx* c, Codec* codec, Attr* name) noexcept nogil:
    cdef Case* found = case_named(codec, name.data, name.size)
    if found == NULL:
        fault(c, "'%s' is not one of the cases here, such as '%s'", name.data, codec.cases[0].name)
    return found.value


cdef void _check_range(Ctx* c, Attr* type, Int number) noexcept nogil:
    if wrap_integer(type, number) != number:
        fault(c, "%lld does not fit in an attribute of type %s", number, c.show(c, type))


cdef Attr* encode_attr(Ctx* c, Codec* codec, Int word) noexcept nogil:
    """The attribute that stores a value; NULL for a unit attribute that is false."""
    cdef Storage storage = codec.storage
    cdef List* items = <List*>word
    cdef Attr* attr = <Attr*>word
    cdef Int bits = 0
    if storage == STORE_INTEGER or storage == STORE_BOOL:
        _check_range(c, number_type(c, codec), word)
        return make_integer(c, number_type(c, codec), word)
    if storage == STORE_NUMBERS:
        attr = number_type(c, codec.element)
        for i in range(items.count):
            _check_range(c, attr, items.items[i])
        return make_numbers(c, attr, items)
    if storage == STORE_WRAPPED:
        attr = encode_attr(c, _wrapped(codec), word)
        return make_node(c, A_DECLARED, <Int>codec.decl, NULL, &attr, 1)
    if storage == STORE_LIST:
        encoded = new_list(c, items.count)
        for i in range(items.count):
            push(c, encoded, <Int>encode_attr(c, codec.element, items.items[i]))
        return make_array(c, encoded)
    if storage == STORE_ENUM:
        return make_integer(c, number_type(c, codec), _case_value(c, codec, attr))
    if storage == STORE_FLAGS:
        for i in range(items.count):
            bits |= _case_value(c, codec, <Attr*>items.items[i])
        return make_integer(c, number_type(c, codec), bits)
    if storage == STORE_FLOAT:
        return make_float(c, number_type(c, codec), word_to_float(word))
    if storage == STORE_SYMBOL:
        return make_symbol(c, attr)
    if storage == STORE_UNIT:
        return make_leaf(c, A_UNIT, 0, NULL) if word else NULL
    if not conforms(c, codec, attr):
        fault(c, "expected %s, found %s", describe_codec(c, codec), c.show(c, attr))
    return attr
