from dslc_engine.ir.model cimport Attr, AttrKind, Parser


cdef Attr* parse_affine(Parser* p, AttrKind kind) noexcept nogil
