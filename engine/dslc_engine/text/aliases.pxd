from dslc_engine.ir.model cimport Attr, List, Printer


cdef void collect_aliases(Printer* p, Attr* attr, bint deferred) noexcept nogil
cdef bint needs_collecting(Printer* p, Attr* attr) noexcept nogil
cdef List* number_aliases(Printer* p) noexcept nogil
cdef bint print_alias(Printer* p, Attr* attr) noexcept nogil
cdef void define_aliases(Printer* p, List* aliases, bint deferred) noexcept nogil
