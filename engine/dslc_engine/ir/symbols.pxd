from dslc_engine.ir.model cimport Attr, Ctx, List, Op
from dslc_engine.native cimport NAME_CHARACTERS


cdef Attr* symbol_name(Ctx* c, Op* op) noexcept nogil
cdef Op* symbol_table_of(Op* op) noexcept nogil
cdef Op* index_symbols(Ctx* c, Op* table) noexcept nogil
cdef Op* lookup_symbol(Ctx* c, Op* user, Attr* name) noexcept nogil
cdef List* symbols_in(Ctx* c, Attr* attr) noexcept nogil
cdef List* referenced_symbols(Ctx* c, Op* root) noexcept nogil


cdef inline bint is_name_char(char character) noexcept nogil:
    return NAME_CHARACTERS[<unsigned char>character]
