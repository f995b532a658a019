from dslc_engine.ir.model cimport Attr, Decl, Int, List, Parser, Printer, Value


cdef Value* syntax_operand(Parser* p) noexcept nogil
cdef List* syntax_operands(Parser* p) noexcept nogil
cdef bint syntax_sees(Parser* p, Attr* token) noexcept nogil
cdef bint syntax_eat(Parser* p, Attr* token) noexcept nogil
cdef void syntax_expect(Parser* p, Attr* token) noexcept nogil
cdef void syntax_expected(Parser* p, Attr* wanted) noexcept nogil
cdef bint syntax_has_next(Parser* p, Attr* closer, Int read) noexcept nogil
cdef bint syntax_sees_number(Parser* p) noexcept nogil
cdef bint syntax_sees_word(Parser* p) noexcept nogil
cdef bint syntax_eat_letter(Parser* p, Attr* letter) noexcept nogil
cdef List* syntax_sizes(Parser* p, bint trailing_x) noexcept nogil
cdef Attr* syntax_untyped(Parser* p, Attr* type) noexcept nogil
cdef Attr* syntax_stripped(Parser* p, Attr* name) noexcept nogil
cdef Decl* syntax_op_name(Parser* p) noexcept nogil
cdef void syntax_write(Printer* p, Attr* text) noexcept nogil
cdef void syntax_write_int(Printer* p, Int number) noexcept nogil
cdef void syntax_write_ints(Printer* p, List* numbers) noexcept nogil
cdef void syntax_write_number(Printer* p, Attr* number) noexcept nogil
cdef void syntax_write_untyped(Printer* p, Attr* constant) noexcept nogil
cdef void syntax_write_stripped(Printer* p, Attr* attr) noexcept nogil
cdef void syntax_indent(Printer* p, Int columns) noexcept nogil
