from dslc_engine.ir.model cimport Ctx, Int, List


# One call. The shapes are those of `ir/tables.pyx`: of the arguments in a row, and of the result.
ctypedef struct Recall:
    const void* function
    const char* shapes
    const char* result_shape
    const Int* arguments
    Int result
    List* key  # while the result is being worked out; NULL if it is not to be kept


cdef bint is_recalled(Ctx* c, Recall* call) noexcept nogil
cdef void remember(Ctx* c, Recall* call) noexcept nogil
