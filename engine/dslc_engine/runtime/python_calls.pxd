from dslc_engine.ir.model cimport Attr, Ctx, Int, List


cdef Int call_python(Ctx* c, Attr* target, List* arguments) noexcept nogil
