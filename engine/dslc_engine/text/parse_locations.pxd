from dslc_engine.ir.model cimport Attr
from dslc_engine.text.parser cimport Parser


cdef Attr* parse_location(Parser* p) noexcept nogil
cdef Attr* parse_trailing_location(Parser* p) noexcept nogil
cdef void resolve_locations(Parser* p) noexcept nogil
