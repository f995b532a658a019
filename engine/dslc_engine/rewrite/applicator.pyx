"""Sets of compiled rules, and trying them on one op."""

from dslc_engine.ir.memory cimport allocate, allocate_zeros, mark_arena, release_arena
from dslc_engine.ir.model cimport (
    Candidate, Ctx, Cursor, Decl, Int, List, Mark, Matcher, Op, Pack, RECENT_RULES, RULE_BUCKETS,
    RuleSet,
)
from dslc_engine.ir.schema cimport run_hook
from dslc_engine.rewrite.observers cimport (
    match_observed, report_match, report_matcher, report_rewrite,
)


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


cdef bint apply_rules(Ctx* c, RuleSet* rules, Op* op) noexcept nogil:
    """Apply the first rule that matches, and free its temporaries."""
    cdef Candidate* candidate = rules.buckets[op.decl.identity % RULE_BUCKETS]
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
        if candidate.root == op.decl or candidate.root == NULL:
            if c.observer == NULL:
                applied = candidate.matcher(c, op, candidate.arguments)
            else:
                applied = match_observed(c, candidate, op)
        candidate = candidate.next
    c.attempt = outer
    c.trap.site = NULL
    if c.pins == pins:
        release_arena(&c.scratch, mark)
    return applied


cdef Int begin_rewrite(Ctx* c, Op* root, const char* rule) noexcept nogil:
    """A rule has matched. The result is for `end_rewrite`; or negative, if it may not rewrite."""
    if c.observer != NULL and not report_match(c, rule):
        return -1
    c.rewrites += 1
    c.recent[c.rewrites % RECENT_RULES] = rule
    c.cursor = Cursor(root.block, root)
    c.place = root.place
    return c.changes


cdef bint end_rewrite(Ctx* c, Int changes_before) noexcept nogil:
    """Whether the rule applied: one that changed nothing did not."""
    if c.changes == changes_before:
        c.recent[c.rewrites % RECENT_RULES] = NULL
    if c.observer != NULL:
        report_rewrite(c, c.changes != changes_before)
    return c.changes != changes_before
