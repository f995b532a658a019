"""Drafts: an op or a declared attribute, gathered part by part by the parser or by a rule."""

from dslc_engine.ir.attrs cimport dict_with, make_node, make_numbers
from dslc_engine.ir.fields cimport (
    claim_declared, complete_slots, count_fits, encode_slot, plural, read_slot, refuse_count,
    shared_size,
)
from dslc_engine.ir.memory cimport allocate_zeros, list_of_one, list_view, new_list, push
from dslc_engine.ir.model cimport (
    ALL_OPERANDS, ALL_RESULTS, ATTRIBUTE, A_DECLARED, A_DICT, Attr, AttrKind, Bits, Block, Ctx,
    Decl, Draft, Field, Int, List, MANY, ONE, OPERAND, OPTIONAL, Op, REGION, RESULT, Region, Role,
    SUCCESSOR, TYPE_DECL, T_DECLARED, Value,
)
from dslc_engine.ir.ops cimport clone_region, new_op, new_region, set_use
from dslc_engine.ir.schema cimport default_of, run_hook
from dslc_engine.ir.tables cimport new_table
from dslc_engine.native cimport fault


cdef Draft* new_draft(Ctx* c, Decl* decl) noexcept nogil:
    cdef Draft* draft = <Draft*>allocate_zeros(
        c, &c.scratch, sizeof(Draft) + 2 * decl.field_count * sizeof(void*)
    )
    draft.decl = decl
    draft.parts = <void**>(draft + 1)
    draft.types = <List**>(draft.parts + decl.field_count)
    return draft


cdef void draft_parts(Ctx* c, Draft* draft, Int index, List* parts) noexcept nogil:
    """Give a field its operands, regions or successors."""
    cdef Field* field = &draft.decl.fields[index]
    if field.arity != MANY and (parts.count > 1 or parts.count < (field.arity == ONE)):
        fault(c, "'%s' takes one '%s', not %lld", draft.decl.name, field.name, parts.count)
    draft.parts[index] = parts


cdef void draft_attr(Ctx* c, Draft* draft, Int index, Int word) noexcept nogil:
    draft.parts[index] = encode_slot(c, &draft.decl.fields[index], word)


cdef void draft_extra(Ctx* c, Draft* draft, Attr* entries) noexcept nogil:
    """Add a dictionary of declared and discardable attributes."""
    if entries != NULL and entries.kind != A_DICT:
        fault(c, "expected a dictionary of attributes, found %s", c.show(c, entries))
    cdef Attr* others = claim_declared(c, draft.decl, _slots(draft), entries)
    if draft.extra == NULL:
        draft.extra = others
    elif others != NULL:
        for i in range(0, others.count, 2):
            draft.extra = dict_with(c, draft.extra, others.items[i], others.items[i + 1])


cdef void share_out(Ctx* c, Decl* decl, Role role, List* words, List** shares) noexcept nogil:
    cdef Int start = 0
    if not count_fits(decl, role, words.count):
        refuse_count(c, decl, role, words.count)
    for i in range(decl.first[<int>role], decl.first[<int>role] + decl.count[<int>role]):
        size = shared_size(decl, &decl.fields[i], words.count)
        shares[i] = list_view(c, words.items + start, size)
        start += size


cdef void draft_types(Ctx* c, Draft* draft, Int index, List* types) noexcept nogil:
    """Give the types of a field, of ALL_OPERANDS or of ALL_RESULTS."""
    if index == ALL_OPERANDS:
        draft.operand_types = types
    elif index == ALL_RESULTS:
        share_out(c, draft.decl, RESULT, types, draft.types)
    elif draft.decl.fields[index].arity == ONE and types.count != 1:
        fault(c, "expected one type for '%s', not %lld", draft.decl.fields[index].name, types.count)
    else:
        draft.types[index] = types


cdef void _refuse_unread(Ctx* c, Draft* draft, Int index) noexcept nogil:
    fault(c, "the '%s' of '%s' is not known yet", draft.decl.fields[index].name, draft.decl.name)


cdef List* drafted(Ctx* c, Draft* draft, Int index, bint types) noexcept nogil:
    """The parts that a field has so far, or their types."""
    cdef List* found = draft.types[index] if types else <List*>draft.parts[index]
    if draft.decl.fields[index].arity == ONE and (found == NULL or found.count != 1):
        _refuse_unread(c, draft, index)
    if not types and draft.hook_saw_values != NULL:
        draft.hook_saw_values[0] = True
    return found if found != NULL else new_list(c, 0)


cdef Int drafted_attr(Ctx* c, Draft* draft, Int index) noexcept nogil:
    cdef Field* field = &draft.decl.fields[index]
    if draft.parts[index] == NULL and field.arity == ONE and field.default == NULL:
        _refuse_unread(c, draft, index)
    return read_slot(c, field, <Attr*>draft.parts[index])


cdef List* type_for_each(Ctx* c, Draft* draft, Int index, Attr* type) noexcept nogil:
    """One type, once for each value of a field."""
    cdef Int count = _size(draft, index) if draft.decl.fields[index].role == OPERAND else 1
    cdef List* types = new_list(c, count)
    for _ in range(count):
        push(c, types, <Int>type)
    return types


cdef inline Attr** _slots(Draft* draft) noexcept nogil:
    return <Attr**>draft.parts + draft.decl.first[<int>ATTRIBUTE]


cdef inline Int _size(Draft* draft, Int index) noexcept nogil:
    return (<List*>draft.parts[index]).count if draft.parts[index] != NULL else 0


cdef Int _total(Draft* draft, Role role) noexcept nogil:
    cdef Int total = 0
    for i in range(draft.decl.count[<int>role]):
        total += _size(draft, draft.decl.first[<int>role] + i)
    return total


cdef void _spread_operand_types(Ctx* c, Draft* draft) noexcept nogil:
    cdef List* types = draft.operand_types
    cdef Int total = _total(draft, OPERAND)
    cdef Int start = 0
    if types.count != total:
        fault(c, "%lld operand%s, but types for %lld", total, plural(total), types.count)
    for i in range(draft.decl.count[<int>OPERAND]):
        draft.types[i] = list_view(c, types.items + start, _size(draft, i))
        start += _size(draft, i)


cdef void infer_types(Ctx* c, Draft* draft) noexcept nogil:
    """Find the types that were not given, from those that were."""
    cdef Decl* decl = draft.decl
    cdef Int groups = decl.first[<int>ATTRIBUTE]
    cdef Bits missing = 0
    cdef Bits before = 0
    if draft.operand_types != NULL:
        _spread_operand_types(c, draft)
    for i in range(groups):
        if draft.types[i] == NULL:
            if decl.fields[i].role == OPERAND and _size(draft, i) == 0:
                draft.types[i] = new_list(c, 0)
            else:
                missing |= (<Bits>1) << i
    if missing == 0 and draft.parser == NULL:
        return
    if missing and decl.count[<int>ATTRIBUTE]:
        _complete(c, draft)
    while missing != before:
        before = missing
        for i in range(groups):
            field = &decl.fields[i]
            if missing >> i & 1 and field.infer != NULL and not field.infer_needs & missing:
                draft.types[i] = <List*>run_hook(c, field.infer, draft)
                missing &= ~((<Bits>1) << i)
    for i in range(groups):
        field = &decl.fields[i]
        if missing >> i & 1:
            if field.role == OPERAND or field.arity == ONE:
                fault(c, "the type of the '%s' of '%s' is not given", field.name, decl.name)
            draft.types[i] = new_list(c, 0)
        elif field.role == OPERAND and draft.types[i].count != _size(draft, i):
            fault(
                c, "%lld operand%s for '%s', but types for %lld",
                _size(draft, i), plural(_size(draft, i)), field.name, draft.types[i].count,
            )


cdef void _complete(Ctx* c, Draft* draft) noexcept nogil:
    """Record the sizes of the operand groups, and fill in the default attributes."""
    cdef Decl* decl = draft.decl
    cdef List* sizes
    if decl.segments >= 0:
        sizes = new_list(c, decl.count[<int>OPERAND])
        for i in range(decl.count[<int>OPERAND]):
            push(c, sizes, _size(draft, i))
        _slots(draft)[decl.segments] = make_numbers(c, c.i32_type, sizes)
    complete_slots(c, decl, _slots(draft))


cdef void adopt_region(Ctx* c, Op* op, Int index, Region* region) noexcept nogil:
    if region.owner != NULL:
        region = clone_region(c, region, new_table(c, &c.scratch, "w"))
    region.owner = op
    op.regions[index] = region


cdef inline bint _has_one_of_each(Draft* draft) noexcept nogil:
    cdef Int operands = draft.decl.count[<int>OPERAND]
    for i in range(draft.decl.first[<int>ATTRIBUTE]):
        group = <List*>draft.parts[i] if i < operands else draft.types[i]
        if group == NULL or group.count != 1:
            return False
    return True


cdef inline Op* _finish_fixed(Ctx* c, Draft* draft) noexcept nogil:
    """The short way, which most ops take."""
    cdef Decl* decl = draft.decl
    cdef Int operands = decl.count[<int>OPERAND]
    cdef Op* op = new_op(c, decl, operands, decl.count[<int>RESULT], 0, 0)
    op.extra = draft.extra
    for i in range(operands):
        set_use(&op.operands[i], <Value*>(<List*>draft.parts[i]).items[0])
    for i in range(op.result_count):
        op.results[i].type = <Attr*>draft.types[operands + i].items[0]
    for i in range(decl.count[<int>ATTRIBUTE]):
        op.slots[i] = _slots(draft)[i]
    return op


cdef Op* finish_op(Ctx* c, Draft* draft) noexcept nogil:
    """The op, in no block yet. All types are known. A region of another op is copied."""
    cdef Decl* decl = draft.decl
    if decl.count[<int>ATTRIBUTE]:
        _complete(c, draft)
    if decl.has_fixed_parts and _has_one_of_each(draft):
        return _finish_fixed(c, draft)
    cdef Int operands = _checked_total(c, draft, OPERAND)
    cdef Int regions = 0
    cdef Int successors = 0
    cdef bint has_bodies = decl.first[<int>REGION] < decl.field_count
    for i in range(decl.first[<int>RESULT], decl.first[<int>ATTRIBUTE]):
        draft.parts[i] = draft.types[i]
    cdef Int results = _checked_total(c, draft, RESULT)
    if has_bodies:
        for i in range(decl.first[<int>REGION], decl.first[<int>SUCCESSOR]):
            if decl.fields[i].arity == ONE and not _size(draft, i):
                draft.parts[i] = list_of_one(c, <Int>new_region(c))
        regions = _checked_total(c, draft, REGION)
        successors = _checked_total(c, draft, SUCCESSOR)
    cdef Op* op = new_op(c, decl, operands, results, regions, successors)
    op.extra = draft.extra
    for i in range(decl.count[<int>ATTRIBUTE]):
        op.slots[i] = _slots(draft)[i]
    _fill(c, op, draft, RESULT)
    if has_bodies:
        _fill(c, op, draft, REGION)
        _fill(c, op, draft, SUCCESSOR)
    _fill(c, op, draft, OPERAND)
    return op


cdef inline Int _checked_total(Ctx* c, Draft* draft, Role role) noexcept nogil:
    cdef Decl* decl = draft.decl
    cdef Int first = decl.first[<int>role]
    cdef Int count = decl.count[<int>role]
    for i in range(first, first + count):
        if _size(draft, i) != 1:
            for j in range(first, first + count):
                _check_size(c, draft, j)
            return _total(draft, role)
    return count


cdef void _check_size(Ctx* c, Draft* draft, Int index) noexcept nogil:
    """Without a record of their sizes, the flexible groups of a role are equally long."""
    cdef Decl* decl = draft.decl
    cdef Field* field = &decl.fields[index]
    cdef Int size = _size(draft, index)
    cdef bint fits = size == 1 if field.arity == ONE else size <= 1 or field.arity == MANY
    if decl.flexible[<int>field.role] > 1 and (field.role != OPERAND or decl.segments < 0):
        fits = fits and size == shared_size(decl, field, _total(draft, field.role))
    if not fits:
        fault(c, "'%s' cannot have %lld '%s'", decl.name, size, field.name)


cdef inline void _fill(Ctx* c, Op* op, Draft* draft, Role role) noexcept nogil:
    cdef List** groups = <List**>draft.parts + op.decl.first[<int>role]
    cdef Int filled = 0
    for i in range(op.decl.count[<int>role]):
        parts = groups[i]
        for j in range(parts.count if parts != NULL else 0):
            if role == OPERAND:
                set_use(&op.operands[filled], <Value*>parts.items[j])
            elif role == RESULT:
                op.results[filled].type = <Attr*>parts.items[j]
            elif role == REGION:
                adopt_region(c, op, filled, <Region*>parts.items[j])
            else:
                op.successors[filled] = <Block*>parts.items[j]
            filled += 1


cdef Attr* finish_attr(Ctx* c, Draft* draft) noexcept nogil:
    """The declared type or attribute."""
    cdef Decl* decl = draft.decl
    complete_slots(c, decl, _slots(draft))
    for i in range(decl.field_count):  # a default is not stored, so that equal ones are one
        if decl.fields[i].arity == OPTIONAL and draft.parts[i] == default_of(c, &decl.fields[i]):
            draft.parts[i] = NULL
    cdef AttrKind kind = T_DECLARED if decl.kind == TYPE_DECL else A_DECLARED
    cdef Attr* attr = make_node(c, kind, <Int>decl, NULL, draft.parts, decl.field_count)
    if decl.verify != NULL:
        run_hook(c, decl.verify, attr)
    return attr
