from dslc_engine.ir.model cimport Ctx, Decl, Int, List, Matcher, Op, RuleSet


cdef RuleSet* new_rule_set(Ctx* c) noexcept nogil
cdef void add_matcher(
    Ctx* c, RuleSet* rules, Decl* root, Matcher matcher, List* arguments, const char* label
) noexcept nogil
cdef void add_folds(Ctx* c, RuleSet* rules) noexcept nogil
cdef bint apply_rules(Ctx* c, RuleSet* rules, Op* op) noexcept nogil
cdef Int begin_rewrite(Ctx* c, Op* root, const char* rule) noexcept nogil
cdef bint end_rewrite(Ctx* c, Int changes_before) noexcept nogil
