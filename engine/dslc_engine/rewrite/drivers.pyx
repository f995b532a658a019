"""The schedules: greedy to a fixed point, and one walk."""

from libc.stdint cimport uint32_t
from libc.string cimport memset
from dslc_engine.ir.attrs cimport make_text
from dslc_engine.ir.fields cimport is_pure
from dslc_engine.ir.memory cimport allocate_zeros, pop, push_in
from dslc_engine.ir.model cimport (
    Attr, CONSTANT, Ctx, Cursor, Int, List, Op, Place, RECENT_RULES, RuleSet, SYMBOL_TABLE,
    TERMINATOR, Table, UNDECLARED,
)
from dslc_engine.ir.ops cimport (
    fetch_ahead, first_nested, has_uses, next_sibling, prefetch_op, recycle_op,
)
from dslc_engine.ir.tables cimport new_table, table_put
from dslc_engine.native cimport check_stack, reject
from dslc_engine.rewrite.applicator cimport apply_rules, first_candidate
from dslc_engine.rewrite.constants cimport gather_constants
from dslc_engine.rewrite.rewriter cimport erase_op, refuse_erased
from dslc_engine.rewrite.worklist cimport Driver
from dslc_engine.runtime.containers cimport map_keys, reverse_in_place
from dslc_engine.runtime.texts cimport sorted_texts, text_join


cdef enum:
    _MAX_SWEEPS = 200
    _BASE_CHAIN = 10000  # rewrites that each cause the next, plus _CHAIN_PER_OP for each op
    _CHAIN_PER_OP = 20
    _CHAINS = 10  # so many of the longest chain are all the rewrites that one sweep may make
    _FETCH_AHEAD = 8


cdef void _refuse_endless(Ctx* c) noexcept nogil:
    """Name the rules of the latest rewrites, at the root of the last."""
    cdef Table* names = new_table(c, &c.scratch, "w")
    for i in range(<Int>RECENT_RULES):
        if c.recent[i] != NULL:
            table_put(c, &c.scratch, names, <Int>make_text(c, c.recent[i]), 0)
    cdef Attr* listed = text_join(c, sorted_texts(c, map_keys(c, names)), make_text(c, ", "))
    reject(c, c.last_rewritten, "the rules do not converge; still firing: %s", listed.data)


cdef void _collect(Ctx* c, RuleSet* rules, Op* holder, bint top_down, List* ops) noexcept nogil:
    """The ops inside for which there is a rule."""
    check_stack(c)
    cdef Op* op = first_nested(holder, 0, NULL)
    while op != NULL:
        if op.region_count and not top_down:
            _collect(c, rules, op, top_down, ops)
        if first_candidate(rules, op) != NULL:
            push_in(c, &c.work, ops, <Int>op)
        if op.region_count and top_down:
            _collect(c, rules, op, top_down, ops)
        op = next_sibling(op)


cdef bint is_dead(Ctx* c, Op* op) noexcept nogil:
    if has_uses(op) or op.decl.traits & TERMINATOR or op.decl.symbol_slot >= 0:
        return False
    return is_pure(c, op)


cdef void _queue_all(Ctx* c, Driver* driver, Op* holder, bint top_down) noexcept nogil:
    """One walk, since the ops of a large module lie scattered and each visit costs a fetch."""
    check_stack(c)
    cdef Op* op = first_nested(holder, 0, NULL)
    while op != NULL:
        op.queued = True
        op.generation = 0
        if op.decl.traits & CONSTANT:
            push_in(c, &c.work, &driver.constants, <Int>op)
        if op.region_count and not top_down:
            _queue_all(c, driver, op, top_down)
        push_in(c, &c.work, &driver.worklist, <Int>op)
        if op.region_count and top_down:
            _queue_all(c, driver, op, top_down)
        op = next_sibling(op)


cdef inline bint _is_unheld(Op* op) noexcept nogil:
    """For an erased op. A symbol's name remembers it, and a stray use is for the verifier."""
    if op.queued or op.decl.symbol_slot >= 0 or op.decl.traits & (UNDECLARED | SYMBOL_TABLE):
        return False
    return op.region_count == 0 and not has_uses(op)


cdef void _sweep(Ctx* c, Driver* driver, RuleSet* rules, bint top_down) noexcept nogil:
    cdef List* worklist = &driver.worklist
    driver.constants.count = 0
    _queue_all(c, driver, driver.scope, top_down)
    gather_constants(c, driver.scope, &driver.constants)
    if top_down:
        reverse_in_place(worklist)
    cdef Int longest = min(_BASE_CHAIN + _CHAIN_PER_OP * worklist.count, 1 << 30)
    cdef uint32_t start = c.rewrites
    while worklist.count:
        op = <Op*>pop(worklist)
        if worklist.count > _FETCH_AHEAD:
            prefetch_op(<Op*>worklist.items[worklist.count - _FETCH_AHEAD])
        op.queued = False
        if not op.erased:
            if op.generation > longest or c.rewrites - start > _CHAINS * longest:
                _refuse_endless(c)
            driver.generation = op.generation + 1
            if is_dead(c, op):
                erase_op(c, op)
            elif first_candidate(rules, op) != NULL:
                apply_rules(c, rules, op)
        if op.erased and driver.reuses and _is_unheld(op):
            recycle_op(c, op)


cdef void run_greedy(
    Ctx* c, RuleSet* rules, Op* scope, bint top_down, bint reuses
) noexcept nogil:
    """Apply rules to the ops inside `scope` until none applies, removing dead ops on the way. If
    it `reuses` their memory, no code holds anything of the IR meanwhile."""
    cdef Driver driver
    cdef void* outer = c.driver
    cdef Cursor cursor = c.cursor
    cdef Place place = c.place
    cdef Int before = -1
    cdef Int sweeps = 0
    check_stack(c)
    refuse_erased(c, scope)
    memset(&driver, 0, sizeof(Driver))
    driver.scope = scope
    driver.reuses = reuses and c.observer == NULL and cursor.block == NULL
    c.driver = &driver
    while c.changes != before and not scope.erased:
        if sweeps == _MAX_SWEEPS:
            _refuse_endless(c)
        before = c.changes
        _sweep(c, &driver, rules, top_down)
        sweeps += 1
    c.driver = outer
    c.cursor = cursor
    c.place = place


cdef void run_walk(Ctx* c, RuleSet* rules, Op* scope, bint top_down) noexcept nogil:
    """Try the rules once on each op that is inside `scope` now."""
    cdef Cursor cursor = c.cursor
    cdef Place place = c.place
    cdef List* ops = <List*>allocate_zeros(c, &c.work, sizeof(List))
    check_stack(c)
    refuse_erased(c, scope)
    _collect(c, rules, scope, top_down, ops)
    for i in range(ops.count):
        fetch_ahead(ops, i)
        if not (<Op*>ops.items[i]).erased:
            apply_rules(c, rules, <Op*>ops.items[i])
    c.cursor = cursor
    c.place = place
