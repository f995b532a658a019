"""Reading attributes, and the types and attributes of dialects."""

from libc.string cimport memchr, memcpy, strchr
from dslc_engine.ir.attrs cimport (
    attr_key, intern_key, make_array, make_blob, make_dict, make_leaf, make_node, make_string,
)
from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport allocate, new_list, push, put, put_bytes, put_char
from dslc_engine.ir.model cimport (
    ATTR_DECL, A_DISTINCT, A_MAP, A_OPAQUE, A_SET, A_STRIDED, A_STRING, A_SYMBOL, A_UNIT, Attr, Ctx,
    DYNAMIC, Decl, DeclKind, Int, List, TYPE_DECL, T_OPAQUE,
)
from dslc_engine.ir.schema cimport lookup_decl
from dslc_engine.ir.symbols cimport is_name_char
from dslc_engine.ir.tables cimport table_get, table_put
from dslc_engine.native cimport reject
from dslc_engine.text.lexer cimport (
    advance, blame, descend, eat, eat_char, expect, expect_char, expected, has_next, is_blank,
    is_digit, is_word_start, offset_of, parse_int, parse_name, parse_repeated, parse_string,
    parse_symbol_name, sigil_size, string_end, token_size, word_size,
)
from dslc_engine.text.parse_affine cimport parse_affine
from dslc_engine.text.parse_dense cimport (
    parse_dense, parse_number_list, parse_resource, parse_sparse,
)
from dslc_engine.text.parse_locations cimport parse_location
from dslc_engine.text.parse_numbers cimport parse_number, parse_scalar
from dslc_engine.text.parse_syntax cimport parse_declared
from dslc_engine.text.parse_types cimport parse_optional_type, parse_type
from dslc_engine.text.parser cimport Parser
from dslc_engine.text.print_attrs cimport put_attribute


cdef Attr* parse_attribute(Parser* p) noexcept nogil:
    descend(p)
    cdef Attr* attr = _parse_worded(p) if is_word_start(p.at[0]) else _parse_punctuated(p)
    if attr == NULL:
        attr = parse_optional_type(p)
    if attr == NULL:
        expected(p, "an attribute")
    p.depth -= 1
    return attr


cdef Attr* _parse_punctuated(Parser* p) noexcept nogil:
    cdef List* items
    if is_digit(p.at[0]) or p.at[0] == c'-':
        return parse_number(p)
    if p.at[0] == c'#':
        return parse_dialect_item(p, ATTR_DECL)
    if p.at[0] == c'{':
        return parse_dictionary(p)
    if p.at[0] == c'"':
        text = parse_string(p)
        if eat_char(p, c':'):
            return make_blob(p.c, A_STRING, 0, parse_type(p), text.data, text.size)
        return text
    if p.at[0] == c'@':
        items = new_list(p.c, 2)
        while items.count == 0 or eat(p, "::"):
            push(p.c, items, <Int>parse_symbol_name(p))
        return make_node(p.c, A_SYMBOL, 0, NULL, items.items, items.count)
    if not eat_char(p, c'['):
        return NULL
    items = new_list(p.c, 4)
    while has_next(p, c']', items.count):
        push(p.c, items, <Int>parse_attribute(p))
    return make_array(p.c, items)


cdef Attr* _parse_worded(Parser* p) noexcept nogil:
    if eat(p, "dense"):
        return parse_dense(p)
    if eat(p, "array"):
        expect_char(p, c'<')
        element = parse_type(p)
        if p.at[0] != c'>':
            expect_char(p, c':')
        return parse_number_list(p, element, c'>')
    if token_size(p, "true") or token_size(p, "false"):
        return parse_scalar(p, p.c.bool_type)
    if eat(p, "affine_map"):
        return parse_affine(p, A_MAP)
    if eat(p, "loc"):
        return parse_location(p)
    if eat(p, "unit"):
        return make_leaf(p.c, A_UNIT, 0, NULL)
    if eat(p, "affine_set"):
        return parse_affine(p, A_SET)
    if eat(p, "dense_resource"):
        return parse_resource(p)
    if eat(p, "sparse"):
        return parse_sparse(p)
    if eat(p, "strided"):
        return _parse_strided(p)
    return _parse_distinct(p) if eat(p, "distinct") else NULL


cdef Attr* _parse_strided(Parser* p) noexcept nogil:
    cdef List* strides = new_list(p.c, 4)
    cdef Int offset = 0
    expect_char(p, c'<')
    expect_char(p, c'[')
    while has_next(p, c']', strides.count):
        push(p.c, strides, DYNAMIC if eat_char(p, c'?') else parse_int(p))
    if eat_char(p, c','):
        expect(p, "offset")
        expect_char(p, c':')
        offset = DYNAMIC if eat_char(p, c'?') else parse_int(p)
    expect_char(p, c'>')
    return make_blob(p.c, A_STRIDED, offset, NULL, strides.items, strides.count * sizeof(Int))


cdef Attr* _parse_distinct(Parser* p) noexcept nogil:
    cdef Ctx* c = p.c
    cdef Int position = offset_of(p)
    expect_char(p, c'[')
    cdef Int number = parse_int(p)
    expect_char(p, c']')
    expect_char(p, c'<')
    cdef Attr* inner = make_leaf(c, A_UNIT, 0, NULL) if p.at[0] == c'>' else parse_attribute(p)
    expect_char(p, c'>')
    leave_to_owner(c)
    cdef Attr* attr = <Attr*>table_get(p.distinct, number)
    if attr == NULL:
        c.distinct_count += 1
        attr = make_node(c, A_DISTINCT, c.distinct_count, NULL, &inner, 1)
        table_put(c, &c.work, p.distinct, number, <Int>attr)
    elif attr.items[0] != inner:
        reject(c, position, "distinct[%lld] stood for another attribute before", number)
    return attr


cdef Attr* parse_dictionary(Parser* p) noexcept nogil:
    return parse_repeated(p, c'}', _parse_entries)


cdef Attr* _parse_entries(Parser* p) noexcept nogil:
    cdef Int position = offset_of(p)
    cdef List* entries = new_list(p.c, 8)
    expect_char(p, c'{')
    while has_next(p, c'}', entries.count):
        name = parse_name(p)
        if name.size == 0:
            reject(p.c, position, "the name of an attribute cannot be empty")
        push(p.c, entries, <Int>name)
        value = parse_attribute(p) if eat_char(p, c'=') else make_leaf(p.c, A_UNIT, 0, NULL)
        push(p.c, entries, <Int>value)
    blame(p, position)
    return make_dict(p.c, entries)


cdef Attr* parse_optional_dictionary(Parser* p) noexcept nogil:
    """A dictionary; NULL if there is none here, or if it is empty."""
    cdef Attr* entries = parse_dictionary(p) if token_size(p, "{") else NULL
    return entries if entries != NULL and entries.count else NULL


cdef void _copy_alias(Parser* p) noexcept nogil:
    """Write out an alias in an unknown dialect's text, since the printer will not define it."""
    cdef Int size = sigil_size(p)
    cdef Attr* known = <Attr*>table_get(p.aliases, <Int>make_string(p.c, p.at, size))
    if known == NULL or p.at[size] == c'<':
        put_bytes(p.c, p.at, size)
    else:
        put_attribute(p.c, known)
    p.at += size


cdef void _copy_brackets(Parser* p) noexcept nogil:
    """Copy from an opening bracket to its partner into the output buffer."""
    cdef Int position = offset_of(p)
    cdef char closer = c')' if p.at[0] == c'(' else p.at[0] + 2
    cdef Int size
    descend(p)
    put_char(p.c, p.at[0])
    p.at += 1
    while p.at[0] != closer:
        if p.at[0] == 0 or strchr(">])}", p.at[0]):
            reject(p.c, position, "this '%c' is never closed", p.start[position])
        if strchr("<[({", p.at[0]):
            _copy_brackets(p)
        elif (p.at[0] == c'#' or p.at[0] == c'!') and is_word_start(p.at[1]):
            _copy_alias(p)
        else:
            size = 1 + (p.at[0] == c'-' and p.at[1] == c'>')
            if p.at[0] == c'"':
                size = string_end(p, p.at) + 1 - p.at
            if p.at[0] != c'\r':
                put_bytes(p.c, p.at, size)
            p.at += size
    put_char(p.c, closer)
    p.at += 1
    p.depth -= 1


cdef inline bint _ends_size(char last) noexcept nogil:
    return is_digit(last) or last == c'?' or last == c'*' or last == c']'


cdef bint _needs_space(const char* text, Int size, char following) noexcept nogil:
    """Only between two words, and not around the `x` of a shape."""
    if size == 0 or not is_name_char(text[size - 1]) or not is_name_char(following):
        return False
    if following == c'x' and _ends_size(text[size - 1]):
        return False
    return not (size > 1 and text[size - 1] == c'x' and _ends_size(text[size - 2]))


cdef Attr* _without_spacing(Ctx* c, Attr* text) noexcept nogil:
    cdef char* kept = <char*>allocate(c, &c.scratch, text.size + 1)
    cdef Int size = 0
    cdef bint quoted = False
    cdef bint escaped = False
    for i in range(text.size):
        letter = text.data[i]
        if quoted or not is_blank(letter):
            kept[size] = letter
            size += 1
        elif _needs_space(kept, size, text.data[i + 1]):
            kept[size] = c' '
            size += 1
        quoted ^= letter == c'"' and not escaped
        escaped = quoted and letter == c'\\' and not escaped
    return make_string(c, kept, size)


cdef Attr* _parse_opaque(Parser* p, DeclKind kind, Attr* name) noexcept nogil:
    """Texts that differ only in spacing are one, which is printed as it was first written."""
    cdef Ctx* c = p.c
    cdef const char* dot = strchr(name.data, c'.')
    cdef Attr* dialect = make_string(c, name.data, dot - name.data) if dot else name
    cdef Int start = c.out.size
    cdef Attr key = attr_key(T_OPAQUE if kind == TYPE_DECL else A_OPAQUE, 0, NULL)
    put(c, dot + 1 if dot else <const char*>"")
    if p.at[0] == c'<':
        _copy_brackets(p)
    advance(p, 0)
    cdef Int bracket = dot == NULL  # at each end, and no part of the body
    leave_to_owner(c)  # the first spelling is the one that is kept
    key.spelling = make_string(c, c.out.data + start + bracket, c.out.size - start - 2 * bracket)
    c.out.size = start
    if kind == ATTR_DECL and eat_char(p, c':'):
        key.type = parse_type(p)
    cdef Attr* body = _without_spacing(c, key.spelling)
    key.items = &dialect
    key.count = 1
    key.data = body.data
    key.size = body.size
    return intern_key(c, &key, True)


cdef Attr* parse_dialect_item(Parser* p, DeclKind kind) noexcept nogil:
    """An alias, or `#dialect.name...`, or `#dialect<name...>`; the same with `!` for types."""
    cdef Ctx* c = p.c
    cdef Int position = offset_of(p)
    cdef Int size = sigil_size(p)
    cdef const char* start = p.at
    cdef bint dotted = memchr(start, c'.', size) != NULL
    cdef Attr* attr
    if not dotted and start[size] != c'<':
        attr = <Attr*>table_get(p.aliases, <Int>make_string(c, start, size))
        if attr == NULL:
            reject(c, position, "the alias '%.*s' is not defined", <int>size, start)
        advance(p, size)
        return attr
    cdef Attr* name = make_string(c, start + 1, size - 1)
    cdef Int inner = 0 if dotted else 1 + word_size(start + size + 1)
    cdef char* full = <char*>memcpy(allocate(c, &c.scratch, size + inner), start, size + inner)
    if inner:
        full[size] = c'.'
    blame(p, position)
    cdef Decl* decl = lookup_decl(c, kind, make_string(c, full + 1, size + inner - 1))
    if decl == NULL:
        p.at += size
        return _parse_opaque(p, kind, name)
    advance(p, size + inner)
    attr = parse_declared(p, decl)
    if not dotted:
        expect_char(p, c'>')
    return attr
