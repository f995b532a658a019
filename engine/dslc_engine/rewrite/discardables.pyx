"""What becomes of discardable attributes when their op changes.

A dialect may declare that one describes the op's results, or the op itself. Such an attribute never
outlives what it describes. Any other is a label.
"""

from libc.string cimport strchr
from dslc_engine.ir.attrs cimport dict_get, dict_with, same_shape
from dslc_engine.ir.memory cimport new_list, push
from dslc_engine.ir.model cimport (
    Attr, CONSTANT, Ctx, Cursor, Discardable, Int, List, OF_OP, OF_RESULTS, Op, Place, Value,
)
from dslc_engine.ir.ops cimport is_before, producer_of
from dslc_engine.ir.schema cimport attribute_named, lookup_discardable, run_hook
from dslc_engine.native cimport fault


cdef Int _subject(Ctx* c, Attr* name) noexcept nogil:
    cdef Discardable* declared = lookup_discardable(c, name)
    return declared.subject if declared != NULL else 0


cdef bint describes_results(Ctx* c, Attr* name) noexcept nogil:
    return _subject(c, name) == OF_RESULTS


cdef bint has_carrier(Ctx* c, Attr* name) noexcept nogil:
    return describes_results(c, name) and lookup_discardable(c, name).carry != NULL


cdef List* carried(Ctx* c, Op* op, List* values, Attr* name, Attr* attr) noexcept nogil:
    """The values behind ops that say what the attribute says, if its dialect has such ops."""
    if not has_carrier(c, name):
        return values
    cdef List* given = new_list(c, 3)
    push(c, given, <Int>op)
    push(c, given, <Int>values)
    push(c, given, <Int>attr)
    cdef List* made = <List*>run_hook(c, lookup_discardable(c, name).carry, given)
    cdef bint fits = made.count == values.count
    for i in range(values.count if fits else 0):
        fits &= (<Value*>made.items[i]).type == (<Value*>values.items[i]).type
    if not fits:
        fault(c, "the carrier of '%s' must give values of the types that it takes", name.data)
    return made


cdef Attr* _without(Ctx* c, Attr* entries, Int subjects) noexcept nogil:
    cdef Attr* kept = entries
    for i in range(0, entries.count if entries != NULL else 0, 2):
        if _subject(c, entries.items[i]) & subjects:
            kept = dict_with(c, kept, entries.items[i], NULL)
    return kept


cdef Attr* labels_of(Ctx* c, Op* op) noexcept nogil:
    return _without(c, op.extra, OF_RESULTS | OF_OP)


cdef void drop_descriptions(Ctx* c, Op* op, Int subjects) noexcept nogil:
    op.extra = _without(c, op.extra, subjects)


cdef bint _has_shapes_of(Op* op, Op* model) noexcept nogil:
    for i in range(min(op.result_count, model.result_count)):
        if not same_shape(op.results[i].type, model.results[i].type):
            return False
    return True


cdef inline bint _has_dialect(Attr* name) noexcept nogil:
    return strchr(name.data, c'.') != NULL


cdef void copy_labels(Ctx* c, Op* model, Op* op) noexcept nogil:
    """For an op of the model's kind on other operands. A label of some dialect may depend on the
    shapes, and dropping it is always allowed; one with a plain name may belong to the op."""
    cdef Attr* labels = labels_of(c, model)
    op.extra = labels
    for i in range(0, labels.count if labels != NULL and not _has_shapes_of(op, model) else 0, 2):
        if _has_dialect(labels.items[i]):
            op.extra = dict_with(c, op.extra, labels.items[i], NULL)


cdef bint _gives_just(Op* op, List* values) noexcept nogil:
    for i in range(values.count):
        if i >= op.result_count or values.items[i] != <Int>&op.results[i]:
            return False
    return values.count == op.result_count


cdef bint _keep_shapes(Op* op, List* values) noexcept nogil:
    for i in range(values.count):
        if not same_shape(op.results[i].type, (<Value*>values.items[i]).type):
            return False
    return True


cdef List* _carried_past(Ctx* c, Op* op, List* values, Attr* name, Attr* attr) noexcept nogil:
    """The carriers stand in the op's place, or behind values that have been built after it."""
    cdef Cursor cursor = c.cursor
    cdef Place place = c.place
    cdef Op* last = op
    for i in range(values.count):
        producer = producer_of(<Value*>values.items[i])
        if producer != NULL and producer.block == op.block and is_before(last, producer):
            last = producer
    c.cursor.block = op.block
    c.cursor.before = op if last == op else last.next
    c.place = op.place
    values = carried(c, op, values, name, attr)
    c.cursor = cursor
    c.place = place
    return values


cdef List* hand_over(Ctx* c, Op* op, List* values, bint is_root) noexcept nogil:
    """Give the values that are about to replace an op its attributes, as far as they hold there.
    Return the values that its users are to get."""
    if op.extra == NULL or values.count == 0:
        return values
    cdef Attr* entries = op.extra
    cdef Op* heir = producer_of(<Value*>values.items[0])
    cdef bint keeps_shapes = _keep_shapes(op, values)
    cdef bint is_whole = heir != NULL and _gives_just(heir, values)
    cdef bint is_new = heir != NULL and c.attempt != 0 and heir.birth == c.rewrites
    is_new = is_new and not heir.decl.traits & CONSTANT  # equal constants are merged
    for i in range(0, entries.count, 2):
        name, attr = entries.items[i], entries.items[i + 1]
        subject = _subject(c, name)
        if subject == OF_OP or (_has_dialect(name) and not keeps_shapes):
            continue
        if is_new and (is_whole if subject == OF_RESULTS else is_root):
            if attribute_named(c, heir.decl, name) == NULL and dict_get(heir.extra, name) == NULL:
                heir.extra = dict_with(c, heir.extra, name, attr)
        elif subject == OF_RESULTS and not (is_whole and dict_get(heir.extra, name) == attr):
            values = _carried_past(c, op, values, name, attr)
    return values
