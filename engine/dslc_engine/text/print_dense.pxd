from dslc_engine.ir.model cimport Attr, Printer


cdef void print_elements(Printer* p, Attr* attr, bint may_be_hex) noexcept nogil
cdef void print_sparse(Printer* p, Attr* indices, Attr* values) noexcept nogil
