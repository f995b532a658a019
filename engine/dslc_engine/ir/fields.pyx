"""Reading the declared parts of an op.

Every declared op has the parts that its declaration names, since `check_layout` guards each way of
making one. Nothing here needs to check again.
"""

from dslc_engine.ir.attrs cimport dict_get, make_node, word_count, words_of
from dslc_engine.ir.codecs cimport conforms, decode_attr, describe_codec, encode_attr
from dslc_engine.ir.memory cimport list_of_one, new_list, push
from dslc_engine.ir.model cimport (
    ATTRIBUTE, A_DICT, Attr, Codec, Ctx, Decl, Field, Int, List, MANY, ONE, OPERAND, OPTIONAL, Op,
    PURE, RECURSIVE, REGION, RESULT, ROLE_COUNT, Role, STORE_BOOL, STORE_INTEGER, STORE_WRAPPED,
    UNDECLARED, Value,
)
from dslc_engine.ir.ops cimport first_nested, next_sibling
from dslc_engine.ir.schema cimport attribute_field, attribute_named, default_of, run_hook
from dslc_engine.native cimport check_stack, fault


cdef inline Int _part_count(Op* op, Role role) noexcept nogil:
    if role == OPERAND:
        return op.operand_count
    if role == RESULT:
        return op.result_count
    return op.region_count if role == REGION else op.successor_count


cdef bint count_fits(Decl* decl, Role role, Int total) noexcept nogil:
    """Whether `total` parts can be shared out among the fields of a role."""
    cdef Int flexible = decl.flexible[<int>role]
    cdef Int rest = total - (decl.count[<int>role] - flexible)
    if flexible == 0 or rest <= 0:
        return rest == 0
    for i in range(decl.count[<int>role]):
        if decl.fields[decl.first[<int>role] + i].arity == OPTIONAL and rest > flexible:
            return False
    return flexible == 1 or rest % flexible == 0


cdef Int shared_size(Decl* decl, Field* field, Int total) noexcept nogil:
    """How many of `total` parts a field gets, when the flexible ones get equal shares."""
    if field.arity == ONE:
        return 1
    cdef Int flexible = decl.flexible[<int>field.role]
    total -= decl.count[<int>field.role] - flexible
    return total if flexible == 1 else total // flexible


cdef inline Int _size_of(Op* op, Field* field) noexcept nogil:
    if field.arity == ONE:
        return 1
    if field.role == OPERAND and op.decl.segments >= 0:
        return words_of(op.slots[op.decl.segments])[field.position]
    return shared_size(op.decl, field, _part_count(op, field.role))


cdef inline Int _start_of(Op* op, Field* field) noexcept nogil:
    cdef Int start = 0
    if op.decl.flexible[<int>field.role] == 0:
        return field.position
    for i in range(field.position):
        start += _size_of(op, field - 1 - i)
    return start


cdef Int field_size(Op* op, Field* field) noexcept nogil:
    return _size_of(op, field)


cdef Int field_start(Op* op, Field* field) noexcept nogil:
    return _start_of(op, field)


cdef List* field_parts(Ctx* c, Op* op, Int index) noexcept nogil:
    cdef Field* field = &op.decl.fields[index]
    return parts_of(c, op, field.role, _start_of(op, field), _size_of(op, field))


cdef Int field_part(Ctx* c, Op* op, Int index) noexcept nogil:
    """The part of a field that has at most one; else zero."""
    cdef Field* field = &op.decl.fields[index]
    return part_of(op, field.role, _start_of(op, field)) if _size_of(op, field) else 0


cdef List* types_of(Ctx* c, List* values) noexcept nogil:
    cdef List* types = new_list(c, values.count)
    types.count = values.count
    for i in range(values.count):
        types.items[i] = <Int>(<Value*>values.items[i]).type
    return types


cdef Int decode_slot(Ctx* c, Field* field, Attr* stored) noexcept nogil:
    """The long way of `read_slot`."""
    if stored == NULL:
        stored = default_of(c, field)
    if stored == NULL:
        return 0
    cdef Int word = decode_attr(c, field.codec, stored)
    return <Int>list_of_one(c, word) if _is_boxed(field) else word


cdef Attr* encode_slot(Ctx* c, Field* field, Int word) noexcept nogil:
    """The reverse of `read_slot`."""
    if field.arity == OPTIONAL and field.default == NULL and word == 0:
        return NULL
    cdef Attr* attr = encode_attr(
        c, field.codec, (<List*>word).items[0] if _is_boxed(field) else word
    )
    return NULL if field.arity == OPTIONAL and attr == default_of(c, field) else attr


cdef inline bint _is_boxed(Field* field) noexcept nogil:
    cdef Codec* codec = field.codec
    while codec.storage == STORE_WRAPPED:
        codec = codec.decl.fields[0].codec
    return (
        field.arity == OPTIONAL and field.default == NULL
        and STORE_INTEGER <= codec.storage <= STORE_BOOL
    )


cdef void check_slot(Ctx* c, Decl* decl, Field* field, Attr* attr) noexcept nogil:
    if not conforms(c, field.codec, attr):
        fault(
            c, "the attribute '%s' of '%s' must be %s, not %s",
            field.name, decl.name, describe_codec(c, field.codec), c.show(c, attr),
        )


cdef void complete_slots(Ctx* c, Decl* decl, Attr** slots) noexcept nogil:
    """Fill in the defaults, and insist on the required attributes."""
    for i in range(decl.count[<int>ATTRIBUTE]):
        field = attribute_field(decl, i)
        if slots[i] == NULL and field.arity == ONE:
            slots[i] = default_of(c, field)
            if slots[i] == NULL:
                fault(c, "'%s' needs the attribute '%s'", decl.name, field.name)


cdef Attr* claim_declared(Ctx* c, Decl* decl, Attr** slots, Attr* entries) noexcept nogil:
    """Move a dictionary's declared attributes into `slots`. Return the others, or NULL."""
    if entries == NULL or entries.count == 0:
        return NULL
    cdef List* others = new_list(c, entries.count)
    for i in range(0, entries.count, 2):
        field = attribute_named(c, decl, entries.items[i])
        value = entries.items[i + 1]
        if field == NULL:
            push(c, others, <Int>entries.items[i])
            push(c, others, <Int>value)
        elif slots[field.position] != NULL and slots[field.position] != value:
            fault(c, "the attribute '%s' is given twice", field.name)
        else:
            check_slot(c, decl, field, value)
            slots[field.position] = value
    return make_node(c, A_DICT, 0, NULL, others.items, others.count) if others.count else NULL


cdef bint _segments_fit(Op* op) noexcept nogil:
    cdef Attr* sizes = op.slots[op.decl.segments]
    cdef Int total = 0
    if word_count(sizes) != op.decl.count[<int>OPERAND]:
        return False
    for i in range(word_count(sizes)):
        size = words_of(sizes)[i]
        arity = op.decl.fields[i].arity
        if size < (arity == ONE) or (size > 1 and arity != MANY):
            return False
        total += size
    return total == op.operand_count


cdef void refuse_count(Ctx* c, Decl* decl, Role role, Int found) noexcept nogil:
    cdef const char* nouns[5]
    nouns[:] = ["operand", "result", "", "region", "successor"]
    cdef Int fixed = decl.count[<int>role] - decl.flexible[<int>role]
    if decl.flexible[<int>role] and found > fixed:
        fault(c, "'%s' cannot have %lld %ss", decl.name, found, nouns[<int>role])
    fault(
        c, "'%s' has %s%lld %s%s, not %lld", decl.name,
        <const char*>"at least " if decl.flexible[<int>role] else <const char*>"", fixed,
        nouns[<int>role], plural(fixed), found,
    )


cdef void check_layout(Ctx* c, Op* op) noexcept nogil:
    """Insist that a new op has the parts that its declaration names."""
    cdef Decl* decl = op.decl
    if decl.traits & UNDECLARED:
        return
    complete_slots(c, decl, op.slots)
    for role in range(<int>ROLE_COUNT):
        if role == OPERAND and decl.segments >= 0:
            if not _segments_fit(op):
                fault(c, "the operandSegmentSizes of '%s' do not fit its operands", decl.name)
        elif role != ATTRIBUTE and not count_fits(decl, <Role>role, _part_count(op, <Role>role)):
            refuse_count(c, decl, <Role>role, _part_count(op, <Role>role))


cdef Attr* attribute_of(Ctx* c, Op* op, Attr* name) noexcept nogil:
    """Any attribute of an op by its name, or NULL."""
    cdef Field* field = attribute_named(c, op.decl, name)
    cdef Attr* found = NULL
    if field != NULL:
        return op.slots[field.position]
    if op.decl.traits & UNDECLARED and op.slots[0] != NULL and op.slots[0].kind == A_DICT:
        found = dict_get(op.slots[0], name)
    return found if found != NULL else dict_get(op.extra, name)


cdef bint is_pure(Ctx* c, Op* op) noexcept nogil:
    """Whether running the op does nothing but give its results."""
    if op.decl.is_pure != NULL and not run_hook(c, op.decl.is_pure, op):
        return False
    if not op.decl.traits & RECURSIVE:
        return op.decl.traits & PURE or op.decl.is_pure != NULL
    check_stack(c)
    cdef Op* inner = first_nested(op, 0, NULL)
    while inner != NULL and is_pure(c, inner):
        inner = next_sibling(inner)
    return inner == NULL
