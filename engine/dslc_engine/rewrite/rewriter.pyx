"""The one path by which rules change the IR. It feeds the driver's worklist and counts changes.

An erased op keeps its memory and its parts, so a handle to one is stale but never dangling.
"""

from dslc_engine.ir.attrs cimport dict_get, dict_with, make_numbers, same_shape, word_count
from dslc_engine.ir.fields cimport (
    check_layout, check_slot, encode_slot, field_size, field_start, plural,
)
from dslc_engine.ir.memory cimport allocate_zeros, list_view, push_in
from dslc_engine.ir.model cimport (
    ARGUMENT_VALUE, Attr, Block, Ctx, Cursor, FORWARD_VALUE, Field, Int, List, OF_OP, OF_RESULTS,
    Op, RESULT_VALUE, Use, Value,
)
from dslc_engine.ir.ops cimport (
    add_argument, block_of, drop_use, has_uses, is_inside, link_op, next_in_walk, parent_op,
    producer_of, set_use, unlink_op,
)
from dslc_engine.ir.schema cimport attribute_named
from dslc_engine.native cimport fault
from dslc_engine.rewrite.discardables cimport drop_descriptions, hand_over
from dslc_engine.rewrite.observers cimport report_misfit
from dslc_engine.rewrite.worklist cimport Driver
from dslc_engine.runtime.containers cimport list_copy


cdef void enqueue(Ctx* c, Op* op) noexcept nogil:
    """Have the running greedy driver look at an op, and at the ops around it."""
    cdef Driver* driver = <Driver*>c.driver
    if driver == NULL:
        return
    cdef Op* parent = parent_op(op)
    if parent != driver.scope and (parent == NULL or not is_inside(parent, driver.scope)):
        return
    while True:
        op.generation = max(op.generation, driver.generation)
        if not op.queued:
            op.queued = True
            push_in(c, &c.work, &driver.worklist, <Int>op)
        if parent == driver.scope:
            return
        op, parent = parent, parent_op(parent)


cdef void note_change(Ctx* c, Op* op) noexcept nogil:
    c.changes += 1
    if op != NULL:
        enqueue(c, op)


cdef void refuse_erased(Ctx* c, Op* op) noexcept nogil:
    if op.erased:
        fault(c, "this '%s' has been erased", op.decl.name)


cdef void _link_at_cursor(Ctx* c, Op* op) noexcept nogil:
    cdef Cursor* cursor = &c.cursor
    while cursor.before != NULL and cursor.before.erased:
        cursor.before = cursor.before.next
    if cursor.before != NULL:
        cursor.block = cursor.before.block
    if cursor.block == NULL:
        fault(c, "there is no place for a new op here: choose one with `at`")
    link_op(op, cursor.block, cursor.before)


cdef Op* insert_op(Ctx* c, Op* op) noexcept nogil:
    """Put a new op at the cursor."""
    _link_at_cursor(c, op)
    cdef Op* inner = next_in_walk(op, op) if op.region_count and c.driver != NULL else NULL
    while inner != NULL:
        enqueue(c, inner)
        inner = next_in_walk(inner, op)
    note_change(c, op)
    return op


cdef void move_op(Ctx* c, Op* op) noexcept nogil:
    """Move an op to the cursor."""
    refuse_erased(c, op)
    cdef Block* block = c.cursor.before.block if c.cursor.before != NULL else c.cursor.block
    cdef Op* owner = block.region.owner if block != NULL else NULL
    if op.block == NULL or owner == op or (owner != NULL and is_inside(owner, op)):
        fault(c, "an op cannot be moved into itself")
    if c.cursor.before != op:
        unlink_op(op)
        _link_at_cursor(c, op)
        note_change(c, op)


cdef void release_use(Ctx* c, Use* use) noexcept nogil:
    """Drop a use. A producer with at most one user left is worth another look."""
    cdef Value* value = use.value
    drop_use(use)
    cdef Use* other = value.uses
    while other != NULL and other.owner == value.uses.owner:
        other = other.next
    if other == NULL and value.kind == RESULT_VALUE and not producer_of(value).erased:
        enqueue(c, producer_of(value))


cdef void erase_op(Ctx* c, Op* root) noexcept nogil:
    refuse_erased(c, root)
    if root.block == NULL:
        fault(c, "the outermost op cannot be erased")
    if has_uses(root):
        fault(c, "this '%s' cannot be erased: its result is still used", root.decl.name)
    cdef Op* op = root
    while op != NULL:
        op.erased = True
        for i in range(op.operand_count):
            release_use(c, &op.operands[i])
        op = next_in_walk(op, root)
    op = root.next
    unlink_op(root)
    root.next = op  # a cursor that rests here moves on to it
    c.changes += 1


cdef void redirect_use(Ctx* c, Use* use, Value* value) noexcept nogil:
    refuse_erased(c, use.owner)
    if use.link == NULL:
        fault(c, "this use is no longer an operand of its op")
    if use.value != value:
        release_use(c, use)
        set_use(use, value)
        note_change(c, use.owner)


cdef void redirect_uses(Ctx* c, Value* old, Value* new) noexcept nogil:
    while old.uses != NULL and old != new:
        note_change(c, old.uses.owner)
        set_use(old.uses, new)
    if old.kind == RESULT_VALUE and not producer_of(old).erased:
        enqueue(c, producer_of(old))


cdef Int _first_misfit(Op* op, List* values, bint converts) noexcept nogil:
    """The first result that has users, but no value of its type to take its place; or -1."""
    for i in range(op.result_count):
        value = <Value*>values.items[i] if i < values.count else NULL
        if op.results[i].uses == NULL:
            continue
        if value == NULL or (value.type != op.results[i].type and not converts):
            return i
    return -1


cdef Attr* _type_at(List* values, Int index) noexcept nogil:
    cdef bint is_there = index < values.count and values.items[index] != 0
    return (<Value*>values.items[index]).type if is_there else NULL


cdef void _refuse_misfit(Ctx* c, Op* op, List* values, Int misfit) noexcept nogil:
    if misfit >= 0 and _type_at(values, misfit) != NULL:
        fault(
            c, "a result of type %s cannot be replaced by a value of type %s",
            c.show(c, op.results[misfit].type), c.show(c, _type_at(values, misfit)),
        )
    if misfit >= 0 and misfit < values.count:
        fault(c, "result %lld of '%s' is used, but has no replacement", misfit, op.decl.name)
    fault(
        c, "'%s' has %d result%s, but its replacement has %lld",
        op.decl.name, op.result_count, plural(op.result_count), values.count,
    )


cdef void _replace(Ctx* c, Op* op, List* values, bint is_root) noexcept nogil:
    cdef Value** items = <Value**>values.items
    cdef Int misfit = _first_misfit(op, values, c.conversion != NULL)
    cdef bint is_whole = values.count == op.result_count
    refuse_erased(c, op)
    if misfit >= 0 or values.count > op.result_count:
        _refuse_misfit(c, op, values, misfit)
    for i in range(values.count):
        is_whole &= items[i] != NULL
    if values.count and items[0] != NULL and producer_of(items[0]) == op:
        return
    if op.extra != NULL and op.block != NULL and is_whole:
        items = <Value**>hand_over(c, op, values, is_root).items
    for i in range(values.count):
        if items[i] != NULL:
            redirect_uses(c, &op.results[i], items[i])
    erase_op(c, op)


cdef void replace_op(Ctx* c, Op* op, List* values) noexcept nogil:
    """Give an op's users other values of the same types, and erase it. A result with no users
    needs none."""
    _replace(c, op, values, False)


cdef void replace_root(Ctx* c, Op* root, List* values, Int changes, bint is_fold) noexcept nogil:
    """The same for a rule's root. A new op that takes its place also gets its labels. If the values
    do not fit and there have been no more `changes`, the rule does not apply. A fold keeps the
    types even in a conversion."""
    cdef bint converts = c.conversion != NULL and not is_fold
    cdef Int misfit = _first_misfit(root, values, converts) if c.changes == changes else -1
    if misfit < 0:
        _replace(c, root, values, True)
    elif c.observer != NULL:
        report_misfit(c, misfit, root.results[misfit].type, _type_at(values, misfit))


cdef void retype_value(Ctx* c, Value* value, Attr* type) noexcept nogil:
    cdef Use* use = value.uses
    cdef Op* producer = producer_of(value)
    if value.type == type:
        return
    cdef bint reshapes = not same_shape(value.type, type)
    if reshapes and producer != NULL and producer.extra != NULL:
        drop_descriptions(c, producer, OF_RESULTS | OF_OP)
    value.type = type
    note_change(c, producer)
    while use != NULL:
        if reshapes and use.owner.extra != NULL:
            drop_descriptions(c, use.owner, OF_OP)
        enqueue(c, use.owner)
        use = use.next


cdef void _set_slot(Ctx* c, Op* op, Field* field, Attr* attr) noexcept nogil:
    refuse_erased(c, op)
    if op.slots[field.position] != attr:
        op.slots[field.position] = attr
        check_layout(c, op)
        drop_descriptions(c, op, OF_OP)
        note_change(c, op)


cdef void set_field(Ctx* c, Op* op, Int index, Int word) noexcept nogil:
    """Set a declared attribute from a value of the rule language."""
    _set_slot(c, op, &op.decl.fields[index], encode_slot(c, &op.decl.fields[index], word))


cdef void set_attribute(Ctx* c, Op* op, Attr* name, Attr* attr) noexcept nogil:
    """Set any attribute by its name; remove it if `attr` is NULL."""
    cdef Field* field = attribute_named(c, op.decl, name)
    refuse_erased(c, op)
    if field != NULL:
        if attr != NULL:
            check_slot(c, op.decl, field, attr)
        _set_slot(c, op, field, attr)
    elif dict_get(op.extra, name) != attr:
        op.extra = dict_with(c, op.extra, name, attr)
        note_change(c, op)


cdef void set_operands(Ctx* c, Op* op, Int index, List* values) noexcept nogil:
    """Replace one group of operands."""
    refuse_erased(c, op)
    cdef Field* field = &op.decl.fields[index]
    cdef Int start = field_start(op, field)
    cdef Int size = field_size(op, field)
    cdef bint reshapes = size != values.count
    for i in range(0 if reshapes else size):
        old_type = op.operands[start + i].value.type
        reshapes |= not same_shape(old_type, (<Value*>values.items[i]).type)
    if reshapes:
        drop_descriptions(c, op, OF_OP)
    if size == values.count:
        for i in range(size):
            redirect_use(c, &op.operands[start + i], <Value*>values.items[i])
        return
    cdef Use* old = op.operands
    cdef Int old_count = op.operand_count
    op.operand_count += values.count - size
    op.operands = <Use*>allocate_zeros(c, &c.heap, op.operand_count * sizeof(Use))
    for i in range(op.operand_count):
        op.operands[i].owner = op
        if start <= i < start + values.count:
            set_use(&op.operands[i], <Value*>values.items[i - start])
        else:
            set_use(&op.operands[i], old[i if i < start else i - values.count + size].value)
    for i in range(old_count):
        release_use(c, &old[i])
    if op.decl.segments >= 0:
        sizes = op.slots[op.decl.segments]
        words = list_copy(c, list_view(c, sizes.data, word_count(sizes)))
        words.items[field.position] = values.count
        op.slots[op.decl.segments] = make_numbers(c, sizes.type, words)
    check_layout(c, op)
    note_change(c, op)


cdef Value* append_argument(Ctx* c, Block* block, Attr* type) noexcept nogil:
    note_change(c, block.region.owner)
    return add_argument(c, block, type, c.place)


cdef void erase_argument(Ctx* c, Value* argument) noexcept nogil:
    cdef Block* block = block_of(argument)
    if argument.kind != ARGUMENT_VALUE or argument.uses != NULL:
        fault(c, "only a block argument that is not used can be erased")
    block.argument_count -= 1
    for i in range(argument.index, block.argument_count):
        block.arguments[i] = block.arguments[i + 1]
        block.arguments[i].index = i
    argument.kind = FORWARD_VALUE
    note_change(c, block.region.owner)
