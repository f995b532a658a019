"""The names of values and blocks while a module is read.

A value that is used ahead of its definition is a placeholder until then. Its `tag` is where it was
first used, and its `owner` is NULL until a use gives it a type.
"""

from libc.stdint cimport uint32_t
from libc.stdlib cimport llabs
from dslc_engine.ir.attrs cimport make_string
from dslc_engine.ir.memory cimport (
    allocate, allocate_zeros, hash_bytes, new_list, pop, push, push_in, same_bytes,
)
from dslc_engine.ir.model cimport (
    Attr, Bits, Block, Ctx, FORWARD_VALUE, Int, List, MAX_RESULTS, Place, Value,
)
from dslc_engine.ir.ops cimport move_uses, new_block
from dslc_engine.ir.tables cimport new_table, table_get, table_put
from dslc_engine.native cimport prefetch, reject
from dslc_engine.text.lexer cimport (
    advance, eat_char, expect_char, expected, is_digit, offset_of, parse_int, sigil_size,
)
from dslc_engine.text.parse_locations cimport parse_trailing_location
from dslc_engine.text.parse_types cimport parse_type
from dslc_engine.text.parser cimport Name, Parameter, Parser


cdef enum:
    _STRIDE = 11  # of the search: it steps over a row of ten


cdef inline uint32_t _hash_of(const char* text, Int size) noexcept nogil:
    """Names that differ only in their last digit are used together, so they lie in a row."""
    return <uint32_t>(hash_bytes(0, text, size - 1) + <Bits>text[size - 1] * (1 + (1 << 29)))


cdef inline Name* _entry_for(Name* name) noexcept nogil:
    """An entry of the table has three bits of the hash in its address, to spare most fetches."""
    return <Name*>(<Bits>name | name.hash >> 29)


cdef inline Name* _name_in(Name* entry) noexcept nogil:
    return <Name*>(<Bits>entry & ~<Bits>7)


cdef inline bint _is_entry(Name* entry, uint32_t hash, const char* text, Int size) noexcept nogil:
    if <Bits>entry & 7 != hash >> 29:
        return False
    return _name_in(entry).size == size and same_bytes(_name_in(entry).text, text, size)


cdef void _grow(Parser* p) noexcept nogil:
    """To the size that the whole text is likely to need, but by steps, in case it does not."""
    if p.name_capacity == 0:
        p.first_name = p.at
    cdef Int capacity = max(256, 2 * p.name_capacity)
    cdef const char* end = p.shared_start if p.share != NULL else p.end
    cdef Int likely = p.name_count * ((end - p.first_name) // (llabs(p.at - p.first_name) + 1) + 1)
    while capacity < 2 * likely and capacity < 32 * p.name_capacity:
        capacity *= 2
    cdef Name** names = <Name**>allocate_zeros(p.c, &p.c.work, capacity * sizeof(Name*))
    cdef Name* name = p.latest_name
    while name != NULL:
        at = name.hash & (capacity - 1)
        while names[at] != NULL:
            at = (at + _STRIDE) & (capacity - 1)
        names[at] = _entry_for(name)
        name = name.earlier
    p.names = names
    p.name_capacity = capacity


cdef void skip_value_name(Parser* p) noexcept nogil:
    """Step over a name that will be looked up soon, and have its place in the table fetched."""
    if p.at[0] != c'%':
        expected(p, "a value such as %name")
    cdef Int size = sigil_size(p)
    if p.name_capacity:
        prefetch(p.names + (_hash_of(p.at, size) & (p.name_capacity - 1)))
    advance(p, size)


cdef inline Int _place(Parser* p, uint32_t hash, const char* text, Int size) noexcept nogil:
    cdef Int at = hash & (p.name_capacity - 1)
    while p.names[at] != NULL and not _is_entry(p.names[at], hash, text, size):
        at = (at + _STRIDE) & (p.name_capacity - 1)
    return at


cdef Name* find_name(Parser* p, Name* like) noexcept nogil:
    """That which is spelled as one of another parser; or NULL."""
    if p.name_capacity == 0:
        return NULL
    return _name_in(p.names[_place(p, like.hash, like.text, like.size)])


cdef Name* parse_value_name(Parser* p) noexcept nogil:
    if p.at[0] != c'%':
        expected(p, "a value such as %name")
    cdef Int size = sigil_size(p)
    cdef uint32_t hash = _hash_of(p.at, size)
    if 2 * p.name_count >= p.name_capacity:
        _grow(p)
    cdef Int at = _place(p, hash, p.at, size)
    cdef Name* name = _name_in(p.names[at])
    if name == NULL:
        name = <Name*>allocate(p.c, &p.c.work, sizeof(Name))
        name[0] = Name(p.at, size, hash, NULL, 0, NULL, p.latest_name)
        p.names[at], p.latest_name = _entry_for(name), name
        p.name_count += 1
    advance(p, size)
    return name


cdef Value* _placeholder(Parser* p, Name* name, Int index, Int position) noexcept nogil:
    cdef Ctx* c = p.c
    if name.forward == NULL:
        name.forward = <List*>allocate_zeros(c, &c.work, sizeof(List))
    for i in range(name.forward.count):
        if (<Value*>name.forward.items[i]).index == index:
            return <Value*>name.forward.items[i]
    cdef Value* value = <Value*>allocate(c, &c.heap, sizeof(Value))
    value[0] = Value(c.none_type, NULL, NULL, index, FORWARD_VALUE, position)
    push_in(c, &c.work, name.forward, <Int>value)
    push_in(c, &c.work, &p.forward, <Int>value)
    return value


cdef Value* parse_operand(Parser* p) noexcept nogil:
    cdef Int position = offset_of(p)
    cdef Name* name = parse_value_name(p)
    cdef Int index = 0
    if p.at[0] == c'#' and is_digit(p.at[1]):
        p.at += 1
        index = parse_int(p)
    if index >= (name.count if name.values != NULL else MAX_RESULTS):
        reject(p.c, position, "'%.*s' has no result #%lld", name.size, name.text, index)
    return &name.values[index] if name.values != NULL else _placeholder(p, name, index, position)


cdef List* parse_operands(Parser* p) noexcept nogil:
    """Any number of operands. A comma that no operand follows is left."""
    cdef List* values = new_list(p.c, 4)
    while p.at[0] == c'%':
        push(p.c, values, <Int>parse_operand(p))
        comma = p.at
        if not eat_char(p, c',') or p.at[0] != c'%':
            p.at = comma
            break
    return values


cdef void check_operand_types(Parser* p, List* values, List* types, Int position) noexcept nogil:
    cdef Ctx* c = p.c
    for i in range(values.count):
        value = <Value*>values.items[i]
        type = <Attr*>types.items[i]
        if value.kind == FORWARD_VALUE and value.owner == NULL:
            value.owner = value
            value.type = type
        elif value.type != type:
            reject(
                c, position, "an operand has the type %s, but is used here as %s",
                c.show(c, value.type), c.show(c, type),
            )


cdef void define_values(
    Parser* p, Name* name, Value* values, Int count, Int position
) noexcept nogil:
    cdef Ctx* c = p.c
    if name.values != NULL:
        reject(c, position, "'%.*s' is defined twice", name.size, name.text)
    name.values = values
    name.count = count
    push_in(c, &c.work, &p.defined, <Int>name)
    while name.forward != NULL and name.forward.count:
        early = <Value*>pop(name.forward)
        if early.index >= count:
            reject(c, early.tag, "'%.*s' has no result #%d", name.size, name.text, early.index)
        if early.type != values[early.index].type:
            reject(
                c, early.tag, "'%.*s' has the type %s, but is used here as %s", name.size,
                name.text, c.show(c, values[early.index].type), c.show(c, early.type),
            )
        move_uses(early, &values[early.index])
        early.tag = -1


cdef void forget_values(Parser* p, Int kept) noexcept nogil:
    while p.defined.count > kept:
        (<Name*>pop(&p.defined)).values = NULL


cdef void refuse_undefined(Parser* p, Int first) noexcept nogil:
    """Insist that the placeholders from `first` on have met their definitions."""
    for i in range(first, p.forward.count):
        position = (<Value*>p.forward.items[i]).tag
        if position >= 0:
            p.at = p.start + position
            reject(p.c, position, "'%.*s' is not defined", <int>sigil_size(p), p.at)
    p.forward.count = first


cdef Block* parse_successor(Parser* p) noexcept nogil:
    """The block of a label. Until it is defined it is in no region; `tag` is its first use."""
    cdef Ctx* c = p.c
    if p.at[0] != c'^':
        expected(p, "a block such as ^name")
    cdef Attr* label = make_string(c, p.at, sigil_size(p))
    if p.labels == NULL:
        p.labels = new_table(c, &c.work, "w")
    cdef Block* block = <Block*>table_get(p.labels, <Int>label)
    if block == NULL:
        block = new_block(c)
        block.tag = offset_of(p)
        table_put(c, &c.work, p.labels, <Int>label, <Int>block)
    advance(p, label.size)
    return block


cdef void refuse_undefined_blocks(Parser* p) noexcept nogil:
    for i in range(p.labels.count if p.labels != NULL else 0):
        block = <Block*>p.labels.values[i]
        if block.region == NULL:
            reject(p.c, block.tag, "'%s' is not defined", (<Attr*>p.labels.keys[i]).data)


cdef Parameter* parse_parameter(Parser* p) noexcept nogil:
    """The name of a block argument. Its type is given later."""
    cdef Parameter* parameter = <Parameter*>allocate(p.c, &p.c.scratch, sizeof(Parameter))
    parameter.place = Place(offset_of(p), NULL)
    parameter.name = parse_value_name(p)
    parameter.type = p.c.none_type
    return parameter


cdef Parameter* finish_parameter(Parser* p, Parameter* parameter, Attr* type) noexcept nogil:
    """Give a parameter its type, and the location that may come next."""
    parameter.type = type
    parameter.place.attr = parse_trailing_location(p)
    return parameter


cdef Parameter* parse_typed_parameter(Parser* p) noexcept nogil:
    cdef Parameter* parameter = parse_parameter(p)
    expect_char(p, c':')
    return finish_parameter(p, parameter, parse_type(p))
