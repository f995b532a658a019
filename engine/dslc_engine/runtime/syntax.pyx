"""What custom syntax needs of the parser and the printer, beyond their own functions."""

from libc.string cimport memchr
from dslc_engine.ir.attrs cimport element_count, is_shaped, make_node, make_string
from dslc_engine.ir.memory cimport put_bytes
from dslc_engine.ir.model cimport (
    ATTR_DECL, A_DECLARED, A_DENSE, A_FLOAT, A_INTEGER, A_RESOURCE, Attr, DYNAMIC, Decl, Int, List,
    Parser, Printer, Value,
)
from dslc_engine.ir.schema cimport lookup_decl
from dslc_engine.native cimport fault, reject
from dslc_engine.runtime.values cimport refuse_kind
from dslc_engine.text.lexer cimport (
    eat, eat_char, expect, expected, has_next, is_digit, is_word_start, offset_of, parse_name,
    parse_word, token_size,
)
from dslc_engine.text.parse_dense cimport parse_elements
from dslc_engine.text.parse_ops cimport custom_decl
from dslc_engine.text.parse_syntax cimport parse_declared
from dslc_engine.text.parse_types cimport parse_sizes
from dslc_engine.text.parse_values cimport parse_operand, parse_operands
from dslc_engine.text.print_attrs cimport print_attribute, put_comma, put_size
from dslc_engine.text.print_numbers cimport put_number
from dslc_engine.text.print_syntax cimport print_parameters


cdef inline void _note_token(Parser* p, Attr* token) noexcept nogil:
    """The line cache knows neither the names of values, nor more of the next line than a token."""
    if token.size > 1 and (token.data[0] == c'"' or memchr(token.data, c'%', token.size)):
        p.hook_saw_values = True


cdef Value* syntax_operand(Parser* p) noexcept nogil:
    p.hook_saw_values = True
    return parse_operand(p)


cdef List* syntax_operands(Parser* p) noexcept nogil:
    cdef List* values = parse_operands(p)
    p.hook_saw_values |= values.count > 0
    return values


cdef bint syntax_sees(Parser* p, Attr* token) noexcept nogil:
    _note_token(p, token)
    return token_size(p, token.data) != 0


cdef bint syntax_eat(Parser* p, Attr* token) noexcept nogil:
    _note_token(p, token)
    return eat(p, token.data)


cdef void syntax_expect(Parser* p, Attr* token) noexcept nogil:
    _note_token(p, token)
    expect(p, token.data)


cdef void syntax_expected(Parser* p, Attr* wanted) noexcept nogil:
    expected(p, wanted.data)


cdef bint syntax_has_next(Parser* p, Attr* closer, Int read) noexcept nogil:
    return has_next(p, closer.data[0] if closer.size else c')', read)


cdef bint syntax_sees_number(Parser* p) noexcept nogil:
    return is_digit(p.at[p.at[0] == c'-'])


cdef bint syntax_sees_word(Parser* p) noexcept nogil:
    return is_word_start(p.at[0])


cdef bint syntax_eat_letter(Parser* p, Attr* letter) noexcept nogil:
    """One character, even where it starts a longer word."""
    return letter.size == 1 and letter.data[0] and eat_char(p, letter.data[0])


cdef List* syntax_sizes(Parser* p, bint trailing_x) noexcept nogil:
    return parse_sizes(p, trailing_x, NULL)


cdef Attr* syntax_untyped(Parser* p, Attr* type) noexcept nogil:
    cdef Attr* attr
    if not is_shaped(type) or element_count(type) == DYNAMIC:
        reject(p.c, offset_of(p), "a constant needs a static shape of fewer than 2^63 elements")
    cdef bint is_resource = eat(p, "dense_resource")
    if not is_resource:
        expect(p, "dense")
    expect(p, "<")
    if is_resource:
        name = parse_name(p)
        attr = make_node(p.c, A_RESOURCE, 0, type, &name, 1)
    else:
        attr = parse_elements(p, type)
    expect(p, ">")
    return attr


cdef Attr* syntax_stripped(Parser* p, Attr* name) noexcept nogil:
    cdef Decl* decl = NULL
    if name.data[0] == c'#':
        decl = lookup_decl(p.c, ATTR_DECL, make_string(p.c, name.data + 1, name.size - 1))
    if decl == NULL:
        fault(p.c, "the attribute '%s' is not declared", name.data)
    return parse_declared(p, decl)


cdef Decl* syntax_op_name(Parser* p) noexcept nogil:
    cdef Int position = offset_of(p)
    cdef Attr* name = parse_word(p)
    cdef Decl* decl = custom_decl(p, name.data, name.size)
    if decl == NULL:
        reject(p.c, position, "the op '%s' is not known", name.data)
    return decl


cdef void syntax_write(Printer* p, Attr* text) noexcept nogil:
    put_bytes(p.c, text.data, text.size)


cdef void syntax_write_int(Printer* p, Int number) noexcept nogil:
    put_size(p.c, number)


cdef void syntax_write_ints(Printer* p, List* numbers) noexcept nogil:
    for i in range(numbers.count):
        put_comma(p.c, i)
        put_size(p.c, numbers.items[i])


cdef void syntax_write_number(Printer* p, Attr* number) noexcept nogil:
    if number.kind != A_INTEGER and number.kind != A_FLOAT:
        refuse_kind(p.c, "a number", number)
    put_number(p.c, number)


cdef void syntax_write_untyped(Printer* p, Attr* constant) noexcept nogil:
    """Prints it whole, so that a resource is noted, and then takes back the ` : type`."""
    if not A_DENSE <= constant.kind <= A_RESOURCE:
        refuse_kind(p.c, "a tensor constant", constant)
    print_attribute(p, constant)
    cdef Int end = p.c.out.size
    if not p.collecting:
        print_attribute(p, constant.type)
        p.c.out.size = end - (p.c.out.size - end) - 3


cdef void syntax_write_stripped(Printer* p, Attr* attr) noexcept nogil:
    if attr.kind != A_DECLARED:
        refuse_kind(p.c, "a declared attribute", attr)
    print_parameters(p, attr, False)


cdef void syntax_indent(Printer* p, Int columns) noexcept nogil:
    p.indent = max(0, p.indent + max(min(columns, 100), -100))
