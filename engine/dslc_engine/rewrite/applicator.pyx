"""Sets of compiled rules, and trying them on one op."""

from libc.string cimport memmove
from dslc_engine.ir.memory cimport (
    allocate, allocate_zeros, mark_arena, new_list, push, release_arena,
)
from dslc_engine.ir.model cimport (
    Candidate, Ctx, Cursor, Decl, Int, List, Mark, Matcher, Op, Pack, RECENT_RULES, RULE_BUCKETS,
    RuleSet,
)
from dslc_engine.ir.schema cimport run_hook
from dslc_engine.rewrite.observers cimport (
    match_observed, report_match, report_matcher, report_rewrite,
)
from dslc_engine.runtime.containers cimport reverse_in_place


cdef RuleSet* new_rule_set(Ctx* c) noexcept nogil:
    return <RuleSet*>allocate_zeros(c, &c.scratch, sizeof(RuleSet))


cdef void _append(Ctx* c, Candidate** link, Candidate candidate) noexcept nogil:
    while link[0] != NULL:
        link = &link[0].next
    link[0] = <Candidate*>allocate(c, &c.scratch, sizeof(Candidate))
    link[0][0] = candidate


cdef void add_matcher(
    Ctx* c, RuleSet* rules, Decl* root, Matcher matcher, List* arguments, const char* label
) noexcept nogil:
    """Add the rules of one root op, or of any op if `root` is NULL. Earlier ones go first."""
    cdef Candidate candidate = Candidate(root, matcher, arguments.items, NULL)
    if c.observer != NULL:
        report_matcher(c, matcher, label)
    for i in range(<Int>RULE_BUCKETS):
        if root == NULL or i == root.identity % RULE_BUCKETS:
            _append(c, &rules.buckets[i], candidate)


cdef void add_folds(Ctx* c, RuleSet* rules) noexcept nogil:
    """Add the folds of all the module's packs."""
    for i in range(c.packs.count):
        if (<Pack*>c.packs.items[i]).add_folds != NULL:
            run_hook(c, (<Pack*>c.packs.items[i]).add_folds, rules)


cdef void add_canonicals(Ctx* c, RuleSet* rules) noexcept nogil:
    for i in range(c.packs.count):
        if (<Pack*>c.packs.items[i]).add_canonicals != NULL:
            run_hook(c, (<Pack*>c.packs.items[i]).add_canonicals, rules)


cdef bint apply_rules(Ctx* c, RuleSet* rules, Op* op) noexcept nogil:
    """Apply the first rule that matches, and free its temporaries."""
    cdef Candidate* candidate = first_candidate(rules, op)
    if candidate == NULL:
        return False
    cdef Mark mark = mark_arena(&c.scratch)
    cdef Int outer = c.attempt
    cdef Int pins = c.pins
    cdef bint applied = False
    c.attempts += 1
    c.attempt = c.attempts
    c.trap.position = op.place.position
    while candidate != NULL and not applied:
        if c.observer == NULL:
            applied = candidate.matcher(c, op, candidate.arguments)
        else:
            applied = match_observed(c, candidate, op)
        candidate = fitting(candidate.next, op)
    if applied:
        c.last_rewritten = op.place.position
    c.attempt = outer
    c.trap.site = NULL
    if c.pins == pins:
        release_arena(&c.scratch, mark)
    return applied


cdef bint has_turn(Ctx* c, Turns* turns, Int rule) noexcept nogil:
    """A sieve has come to a rule. The first time through, that is only noted, in order."""
    cdef List* found = turns.found
    cdef Int place = found.count
    if turns.current >= 0:
        return turns.current == rule
    while place and found.items[place - 1] > rule:
        place -= 1
    if place == 0 or found.items[place - 1] != rule:
        push(c, found, rule)
        later = found.items + place
        memmove(later + 1, later, (found.count - 1 - place) * sizeof(Int))
        later[0] = rule
    return False


cdef bint match_in_turns(Ctx* c, Op* root, Int* arguments, Sieve sieve) noexcept nogil:
    cdef Turns turns = Turns(-1, new_list(c, 4))
    sieve(c, root, arguments, &turns)
    for i in range(turns.found.count):
        turns.current = turns.found.items[i]
        if sieve(c, root, arguments, &turns):
            return True
    return False


cdef List* ops_taken(Ctx* c, List* trail) noexcept nogil:
    """A trail is a list of an earlier trail or NULL, and then of the ops that a match has taken."""
    cdef List* ops = new_list(c, 8)
    while trail != NULL:
        for i in range(trail.count - 1, 0, -1):
            push(c, ops, trail.items[i])
        trail = <List*>trail.items[0]
    reverse_in_place(ops)
    return ops


cdef bint begin_rewrite(Ctx* c, Op* root, const char* rule) noexcept nogil:
    """A rule has matched. Whether it may rewrite."""
    if c.observer != NULL and not report_match(c, rule):
        return False
    c.rewrites += 1
    c.recent[c.rewrites % RECENT_RULES] = rule
    c.cursor = Cursor(root.block, root)
    c.place = root.place
    return True


cdef bint end_rewrite(Ctx* c, Int changes_before) noexcept nogil:
    """Whether the rule applied: one that changed nothing did not."""
    if c.changes == changes_before:
        c.recent[c.rewrites % RECENT_RULES] = NULL
    if c.observer != NULL:
        report_rewrite(c, c.changes != changes_before)
    return c.changes != changes_before
