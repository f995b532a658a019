from dslc_engine.ir.model cimport Attr, DeclKind, Parser


cdef Attr* parse_attribute(Parser* p) noexcept nogil
cdef Attr* parse_dictionary(Parser* p) noexcept nogil
cdef Attr* parse_optional_dictionary(Parser* p) noexcept nogil
cdef Attr* parse_dialect_item(Parser* p, DeclKind kind) noexcept nogil
