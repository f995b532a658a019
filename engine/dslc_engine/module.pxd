from dslc_engine.ir.model cimport Ctx, List, Op


ctypedef void (*Task)(void* context, void* data) noexcept nogil


cdef class NativeModule:
    cdef Ctx c
    cdef bytes source
    cdef object load_dialect
    cdef object load_failure
    cdef bytes loaded  # the addresses of the packs that `load_dialect` last gave
    cdef List loaded_view
    cdef Op* saved
    cdef bint busy

    cdef int guard(self, Task task, void* data) except -1
    cdef List* packs_for(self, const char* dialect) noexcept
