"""Reading an op, a type or an attribute by its declared syntax."""

from libc.string cimport strchr
from dslc_engine.ir.attrs cimport make_array, make_leaf
from dslc_engine.ir.codecs cimport case_named, number_type
from dslc_engine.ir.drafts cimport draft_extra, draft_types, finish_attr, new_draft
from dslc_engine.ir.fields cimport check_slot
from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport list_of_one, new_list, push
from dslc_engine.ir.model cimport (
    ATTRIBUTE, A_UNIT, Arity, Attr, Bits, Case, Codec, Ctx, DO_ANY_ORDER, DO_ATTR_DICT, DO_CUSTOM,
    DO_FIELD, DO_FUNCTIONAL_TYPE, DO_LITERAL, DO_NEWLINE, DO_OPTIONAL, DO_QUALIFIED, DO_SPACE,
    DO_STRUCT, DO_TYPES, Decl, Directive, Draft, Field, Int, List, MANY, ONE, OPERAND, OPTIONAL,
    REGION, RESULT, STORE_BOOL, STORE_DECLARED, STORE_ENUM, STORE_FLAGS, STORE_FLOAT, STORE_INTEGER,
    STORE_LIST, STORE_NUMBERS, STORE_STRING, STORE_SYMBOL, STORE_UNIT, STORE_WRAPPED, SUCCESSOR,
    Storage,
)
from dslc_engine.ir.numbers cimport make_integer
from dslc_engine.ir.schema cimport run_hook
from dslc_engine.native cimport reject
from dslc_engine.text.lexer cimport (
    blame, descend, eat, eat_char, expect, expect_char, expected, has_next, is_digit, offset_of,
    parse_name, parse_string, token_size, word_size,
)
from dslc_engine.text.parse_attrs cimport parse_attribute, parse_optional_dictionary
from dslc_engine.text.parse_dense cimport parse_number_list
from dslc_engine.text.parse_numbers cimport parse_scalar
from dslc_engine.text.parse_ops cimport parse_region, parse_regions, parse_successors
from dslc_engine.text.parse_types cimport (
    parse_enclosed_types, parse_optional_type, parse_result_types, parse_type, parse_type_list,
)
from dslc_engine.text.parse_values cimport parse_operand, parse_operands, parse_successor
from dslc_engine.text.parser cimport Parser


cdef Int _parse_case(Parser* p, Codec* codec) noexcept nogil:
    cdef Int position = offset_of(p)
    cdef Attr* name = parse_name(p)
    cdef Case* found = case_named(codec, name.data, name.size)
    if found == NULL:
        reject(
            p.c, position, "'%s' is not one of the cases here, such as '%s'",
            name.data, codec.cases[0].name,
        )
    return found.value


cdef Attr* parse_coded(Parser* p, Codec* codec) noexcept nogil:
    """An attribute in the short form that its declaration allows."""
    cdef Ctx* c = p.c
    cdef Storage storage = codec.storage
    cdef Int bits
    if storage == STORE_DECLARED or storage == STORE_WRAPPED:
        if p.at[0] != c'#' and p.at[0] != c'!':
            return parse_declared(p, codec.decl)
    elif STORE_INTEGER <= storage <= STORE_BOOL:
        return parse_scalar(p, number_type(c, codec))
    elif storage == STORE_UNIT:
        return make_leaf(c, A_UNIT, 0, NULL)
    elif storage == STORE_STRING:
        return parse_string(p)
    elif storage == STORE_NUMBERS and eat_char(p, c'['):
        return parse_number_list(p, number_type(c, codec.element), c']')
    elif storage == STORE_LIST and eat_char(p, c'['):
        items = new_list(c, 4)
        while has_next(p, c']', items.count):
            push(c, items, <Int>parse_coded(p, codec.element))
            if STORE_INTEGER <= codec.element.storage <= STORE_FLOAT and eat_char(p, c':'):
                parse_type(p)
        return make_array(c, items)
    elif storage == STORE_ENUM or storage == STORE_FLAGS:
        bits = _parse_case(p, codec)
        while storage == STORE_FLAGS and eat_char(p, c'|' if codec.separator[0] != c',' else c','):
            bits |= _parse_case(p, codec)
        return make_integer(c, number_type(c, codec), bits)
    return parse_attribute(p)


cdef Attr* parse_declared(Parser* p, Decl* decl) noexcept nogil:
    """The parameters of a declared type or attribute."""
    cdef Int position = offset_of(p)
    cdef Draft* draft = new_draft(p.c, decl)
    descend(p)
    parse_syntax(p, draft)
    p.depth -= 1
    blame(p, position)
    return finish_attr(p.c, draft)


cdef inline bint _ends_item(Parser* p) noexcept nogil:
    """Whether what comes next can start no attribute."""
    return strchr(",:)]}>%^", p.at[0]) != NULL  # also at the zero byte that ends the text


cdef bint _starts_coded(Parser* p, Codec* codec) noexcept nogil:
    cdef Storage storage = codec.storage
    cdef char first = p.at[0]
    if storage == STORE_DECLARED or storage == STORE_WRAPPED:
        if first == c'#' or codec.decl.syntax_length == 0:
            return first == c'#'
        return _starts(p, codec.decl, codec.decl.syntax)
    if storage == STORE_ENUM or storage == STORE_FLAGS:
        return case_named(codec, p.at, word_size(p.at)) != NULL
    if storage == STORE_INTEGER or storage == STORE_FLOAT:
        return is_digit(first) or first == c'-'
    if storage == STORE_NUMBERS or storage == STORE_LIST:
        return first == c'['
    if storage == STORE_STRING or storage == STORE_SYMBOL:
        return first == (c'"' if storage == STORE_STRING else c'@')
    return not _ends_item(p)


cdef bint _starts(Parser* p, Decl* decl, Directive* directive) noexcept nogil:
    """Whether the text goes on with the first directive of an optional group."""
    while directive.action == DO_SPACE or directive.action == DO_NEWLINE:
        directive += 1
    if directive.action == DO_LITERAL:
        return token_size(p, directive.text) != 0
    if directive.action == DO_TYPES:
        return _starts_type(p)
    if directive.action != DO_FIELD and directive.action != DO_QUALIFIED:
        return True
    cdef Field* field = &decl.fields[directive.field]
    if field.role == ATTRIBUTE:
        return _starts_coded(p, field.codec)
    return p.at[0] == (c'%' if field.role == OPERAND else c'{' if field.role == REGION else c'^')


cdef bint _starts_type(Parser* p) noexcept nogil:
    cdef const char* start = p.at
    cdef bint found = parse_optional_type(p) != NULL
    p.at = start
    return found


cdef void _parse_field(Parser* p, Draft* draft, Int index, bint qualified) noexcept nogil:
    cdef Ctx* c = p.c
    cdef Field* field = &draft.decl.fields[index]
    cdef Int position = offset_of(p)
    cdef List* parts
    if field.role == ATTRIBUTE:
        if field.arity == OPTIONAL and field.codec.storage != STORE_UNIT and _ends_item(p):
            return
        attr = parse_attribute(p) if qualified else parse_coded(p, field.codec)
        blame(p, position)
        check_slot(c, draft.decl, field, attr)
        draft.parts[index] = attr
    elif field.role == OPERAND:
        if field.arity == MANY:
            draft.parts[index] = parse_operands(p)
        elif field.arity == ONE or p.at[0] == c'%':
            draft.parts[index] = list_of_one(c, <Int>parse_operand(p))
    elif field.arity == MANY:
        draft.parts[index] = parse_regions(p) if field.role == REGION else parse_successors(p)
    elif field.role == SUCCESSOR:
        draft.parts[index] = list_of_one(c, <Int>parse_successor(p))
    else:
        parts = new_list(c, 0)
        draft.parts[index] = list_of_one(c, <Int>parse_region(p, parts))


cdef void _parse_types(Parser* p, Draft* draft, Int index) noexcept nogil:
    cdef List* types
    cdef Arity arity = draft.decl.fields[index].arity if index >= 0 else MANY
    if arity != ONE and not _starts_type(p):
        types = new_list(p.c, 0)
    else:
        types = parse_type_list(p) if arity == MANY else list_of_one(p.c, <Int>parse_type(p))
    blame(p, p.op_position)
    draft_types(p.c, draft, index, types)


cdef void _parse_functional_type(Parser* p, Draft* draft, Directive* directive) noexcept nogil:
    cdef Int position = offset_of(p)
    cdef List* inputs = parse_enclosed_types(p)
    expect(p, "->")
    cdef List* results = parse_result_types(p)
    blame(p, position)
    draft_types(p.c, draft, directive.field, inputs)
    draft_types(p.c, draft, directive.other, results)


cdef void _parse_struct(Parser* p, Draft* draft, Directive* entries, Int count) noexcept nogil:
    cdef Bits seen = 0
    cdef Int i
    while word_size(p.at):
        i = 0
        while i < count and (seen >> i & 1 or not eat(p, draft.decl.fields[entries[i].field].name)):
            i += 1
        if i == count:
            expected(p, "the name of a parameter not yet given")
        seen |= (<Bits>1) << i
        expect_char(p, c'=')
        _parse_field(p, draft, entries[i].field, entries[i].action == DO_QUALIFIED)
        if not eat_char(p, c','):
            return


cdef void _parse_any_order(Parser* p, Draft* draft, Directive* groups, Int count) noexcept nogil:
    cdef Bits seen = 0
    cdef Int i = 0
    cdef Int number = 0
    while i < count:
        if not seen >> number & 1 and _starts(p, draft.decl, groups + i + 1):
            seen |= (<Bits>1) << number
            _parse_directives(p, draft, groups + i + 1, groups[i].length)
            i = number = 0
        else:
            i += 1 + groups[i].length
            number += 1


cdef void _leave_empty(Parser* p, Draft* draft, Int anchor) noexcept nogil:
    """Results whose absence the text shows are not to be inferred."""
    if anchor >= 0 and draft.decl.fields[anchor].role == RESULT and draft.types[anchor] == NULL:
        if draft.decl.fields[anchor].arity != ONE:
            draft.types[anchor] = new_list(p.c, 0)


cdef void _parse_directives(Parser* p, Draft* draft, Directive* at, Int count) noexcept nogil:
    cdef Directive* end = at + count
    while at < end:
        if at.action == DO_LITERAL:
            expect(p, at.text)
        elif at.action == DO_FIELD or at.action == DO_QUALIFIED:
            _parse_field(p, draft, at.field, at.action == DO_QUALIFIED)
        elif at.action == DO_TYPES:
            _parse_types(p, draft, at.field)
        elif at.action == DO_FUNCTIONAL_TYPE:
            _parse_functional_type(p, draft, at)
        elif at.action == DO_ATTR_DICT:
            if at.text == NULL or eat(p, at.text):
                draft_extra(p.c, draft, parse_optional_dictionary(p))
        elif at.action == DO_CUSTOM:
            p.c.trap.position = offset_of(p)
            if not draft.decl.is_built_in:  # it may look at values that the helper does not know
                leave_to_owner(p.c)
            run_hook(p.c, at.parse, draft)
        elif at.action == DO_STRUCT:
            _parse_struct(p, draft, at + 1, at.length)
        elif at.action == DO_ANY_ORDER:
            _parse_any_order(p, draft, at + 1, at.length)
        elif at.action == DO_OPTIONAL:
            if _starts(p, draft.decl, at + 1):
                _parse_directives(p, draft, at + 1, at.length)
            else:
                _parse_directives(p, draft, at + 1 + at.length, at.other)
                _leave_empty(p, draft, at.field)
        at = next_directive(at)


cdef void parse_syntax(Parser* p, Draft* draft) noexcept nogil:
    draft.parser, draft.hook_saw_values = p, &p.hook_saw_values
    _parse_directives(p, draft, draft.decl.syntax, draft.decl.syntax_length)
