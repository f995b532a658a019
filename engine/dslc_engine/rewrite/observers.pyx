"""Telling an observer what the rules do. `Ctx.observer` is a Python object, or NULL."""

from dslc_engine.ir.model cimport Ctx


cdef void note_rewrite(Ctx* c, const char* rule) noexcept nogil:
    with gil:
        (<object>c.observer).append(rule.decode())
