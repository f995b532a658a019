"""The conversion schedule: one walk, from definitions to uses, in which values may change type.

The IR is changed in place, so a rule sees the converted operands of its root. Their former types
are recorded before the walk. An op whose operand has changed type must be taken by some rule.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memset
from dslc_engine.ir.dominance cimport is_reachable
from dslc_engine.ir.memory cimport (
    allocate_zeros, mark_arena, new_list, push, push_in, release_arena,
)
from dslc_engine.ir.model cimport (
    Attr, Block, Ctx, Cursor, Int, List, Mark, Op, Place, Region, RuleSet, Table, Use, Value,
)
from dslc_engine.ir.ops cimport prefetch_op
from dslc_engine.ir.tables cimport new_table, table_get, table_put
from dslc_engine.native cimport check_stack, fault, reject
from dslc_engine.rewrite.applicator cimport apply_rules
from dslc_engine.rewrite.rewriter cimport note_change, refuse_erased
from dslc_engine.runtime.containers cimport list_sorted_by
from dslc_engine.runtime.queries cimport region_blocks, use_index


cdef enum:
    _PAGE_BITS = 12
    _RECENT = 16
    _VALUE_BITS = 5  # no two values are closer

ctypedef struct _Conversion:
    List steps  # for each op: the op, the number of its operands, and their types
    Int* step  # that of the op being converted
    Table* pages  # for a page of memory: where in `notes` each of its values has one, from 1
    List notes
    Int keys[_RECENT]  # of the pages that were last asked for
    uint32_t* recent[_RECENT]


cdef List* _ordered_blocks(Ctx* c, Region* region) noexcept nogil:
    """Each block after those that dominate it, and the unreachable ones last."""
    cdef List* blocks = region_blocks(c, region)
    if blocks.count < 2:
        return blocks
    cdef List* keys = new_list(c, blocks.count)
    push(c, keys, 0)
    for i in range(1, blocks.count):
        block = <Block*>blocks.items[i]
        push(c, keys, block.entered if is_reachable(c, block) else blocks.count + 1)
    return list_sorted_by(c, blocks, keys)


cdef void _record(Ctx* c, Op* outer, List* steps) noexcept nogil:
    cdef Mark mark = mark_arena(&c.scratch)
    check_stack(c)
    for i in range(outer.region_count):
        blocks = _ordered_blocks(c, outer.regions[i])
        for j in range(blocks.count):
            op = (<Block*>blocks.items[j]).first
            while op != NULL:
                push_in(c, &c.work, steps, <Int>op)
                push_in(c, &c.work, steps, op.operand_count)
                for k in range(op.operand_count):
                    push_in(c, &c.work, steps, <Int>op.operands[k].value.type)
                if op.region_count:
                    _record(c, op, steps)
                op = op.next
    release_arena(&c.scratch, mark)


cdef void _insist_unchanged(Ctx* c, Int* step) noexcept nogil:
    cdef Op* op = <Op*>step[0]
    cdef Int i
    for i in range(min(step[1], op.operand_count)):
        now = op.operands[i].value.type
        if now != <Attr*>step[2 + i]:
            reject(
                c, op.place.position, "no rule converts '%s', whose operand #%lld has changed "
                "from %s to %s", op.decl.name, i, c.show(c, <Attr*>step[2 + i]), c.show(c, now),
            )


cdef void run_convert(Ctx* c, RuleSet* rules, Op* scope) noexcept nogil:
    """Try the rules once on each op that is inside `scope` now, outer ops first."""
    cdef _Conversion state
    cdef void* outer = c.conversion
    cdef Cursor cursor = c.cursor
    cdef Place place = c.place
    cdef Int done = 0
    refuse_erased(c, scope)
    memset(&state, 0, sizeof(_Conversion))
    state.pages = new_table(c, &c.work, "w")
    _record(c, scope, &state.steps)
    c.conversion = &state
    while done < state.steps.count:
        state.step = state.steps.items + done
        op = <Op*>state.step[0]
        done += 2 + state.step[1]
        if done < state.steps.count:
            prefetch_op((<Op*>state.steps.items[done]).next)
        if not op.erased and not apply_rules(c, rules, op):
            _insist_unchanged(c, state.step)
    c.conversion = outer
    c.cursor = cursor
    c.place = place


cdef _Conversion* _running(Ctx* c) noexcept nogil:
    if c.conversion == NULL:
        fault(c, "this works only in the rules of a `convert` schedule")
    return <_Conversion*>c.conversion


cdef Attr* original_type(Ctx* c, Use* use) noexcept nogil:
    cdef Int* step = _running(c).step
    if use.owner != <Op*>step[0] or use_index(c, use) >= step[1]:
        fault(c, "only the operands of the op being converted have an original type")
    return <Attr*>step[2 + use_index(c, use)]


cdef void keep_op(Ctx* c, Op* op) noexcept nogil:
    """Count the running rule as applied."""
    refuse_erased(c, op)
    note_change(c, op)


cdef inline uint32_t* _page_of(_Conversion* state, Value* value) noexcept nogil:
    """Values that lie together are met together, which a table by value would not gain from."""
    cdef Int key = <Int>value >> _PAGE_BITS
    cdef Int at = key & _RECENT - 1
    if state.keys[at] != key or state.recent[at] == NULL:
        state.keys[at], state.recent[at] = key, <uint32_t*>table_get(state.pages, key)
    return state.recent[at]


cdef inline Int _place_in_page(Value* value) noexcept nogil:
    return (<Int>value & (1 << _PAGE_BITS) - 1) >> _VALUE_BITS


cdef Attr* value_note(Ctx* c, Value* value) noexcept nogil:
    cdef _Conversion* state = <_Conversion*>c.conversion
    cdef uint32_t* page = _page_of(state, value) if state != NULL else NULL
    cdef Int number = page[_place_in_page(value)] if page != NULL else 0
    return <Attr*>state.notes.items[number - 1] if number else NULL


cdef void set_value_note(Ctx* c, Value* value, Attr* note) noexcept nogil:
    cdef _Conversion* state = _running(c)
    cdef uint32_t* page = _page_of(state, value)
    if page == NULL:
        page = <uint32_t*>allocate_zeros(c, &c.work, sizeof(uint32_t) << _PAGE_BITS - _VALUE_BITS)
        table_put(c, &c.work, state.pages, <Int>value >> _PAGE_BITS, <Int>page)
    push_in(c, &c.work, &state.notes, <Int>note)
    page[_place_in_page(value)] = state.notes.count
