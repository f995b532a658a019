from dslc_engine.ir.model cimport Attr, Ctx, Op, RuleSet, Use, Value


cdef void run_convert(Ctx* c, RuleSet* rules, Op* scope) noexcept nogil
cdef Attr* original_type(Ctx* c, Use* use) noexcept nogil
cdef void keep_op(Ctx* c, Op* op) noexcept nogil
cdef Attr* value_note(Ctx* c, Value* value) noexcept nogil
cdef void set_value_note(Ctx* c, Value* value, Attr* note) noexcept nogil
