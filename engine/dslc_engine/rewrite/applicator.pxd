from dslc_engine.ir.model cimport (
    Candidate, Ctx, Decl, Int, List, Matcher, Op, RULE_BUCKETS, RuleSet,
)


# The state of a sieve, which is a matcher of very many rules.
ctypedef struct Turns:
    Int current  # the rule whose turn it is; -1 while those that may match are being found
    List* found

ctypedef bint (*Sieve)(Ctx* c, Op* root, Int* arguments, Turns* turns) noexcept nogil


cdef RuleSet* new_rule_set(Ctx* c) noexcept nogil
cdef void add_matcher(
    Ctx* c, RuleSet* rules, Decl* root, Matcher matcher, List* arguments, const char* label
) noexcept nogil
cdef void add_folds(Ctx* c, RuleSet* rules) noexcept nogil
cdef void add_canonicals(Ctx* c, RuleSet* rules) noexcept nogil
cdef bint apply_rules(Ctx* c, RuleSet* rules, Op* op) noexcept nogil
cdef bint has_turn(Ctx* c, Turns* turns, Int rule) noexcept nogil
cdef bint match_in_turns(Ctx* c, Op* root, Int* arguments, Sieve sieve) noexcept nogil
cdef List* ops_taken(Ctx* c, List* trail) noexcept nogil
cdef bint begin_rewrite(Ctx* c, Op* root, const char* rule) noexcept nogil
cdef bint end_rewrite(Ctx* c, Int changes_before) noexcept nogil


cdef inline Candidate* fitting(Candidate* candidate, Op* op) noexcept nogil:
    """The first from this one on that is for the op; or NULL."""
    while candidate != NULL and candidate.root != op.decl and candidate.root != NULL:
        candidate = candidate.next
    return candidate


cdef inline Candidate* first_candidate(RuleSet* rules, Op* op) noexcept nogil:
    return fitting(rules.buckets[op.decl.identity & (RULE_BUCKETS - 1)], op)
