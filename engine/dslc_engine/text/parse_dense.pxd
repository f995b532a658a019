from dslc_engine.ir.model cimport Attr, Parser


cdef Attr* parse_elements(Parser* p, Attr* type) noexcept nogil
cdef Attr* parse_dense(Parser* p) noexcept nogil
cdef Attr* parse_sparse(Parser* p) noexcept nogil
cdef Attr* parse_resource(Parser* p) noexcept nogil
cdef Attr* parse_number_list(Parser* p, Attr* element, char closer) noexcept nogil
