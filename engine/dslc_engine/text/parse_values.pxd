from dslc_engine.ir.model cimport Attr, Block, Int, List, Value
from dslc_engine.text.parser cimport Name, Parameter, Parser


cdef void skip_value_name(Parser* p) noexcept nogil
cdef Name* find_name(Parser* p, Name* like) noexcept nogil
cdef Name* parse_value_name(Parser* p) noexcept nogil
cdef Value* parse_operand(Parser* p) noexcept nogil
cdef List* parse_operands(Parser* p) noexcept nogil
cdef void check_operand_types(Parser* p, List* values, List* types, Int position) noexcept nogil
cdef void define_values(
    Parser* p, Name* name, Value* values, Int count, Int position
) noexcept nogil
cdef void forget_values(Parser* p, Int kept) noexcept nogil
cdef void refuse_undefined(Parser* p, Int first) noexcept nogil
cdef Block* parse_successor(Parser* p) noexcept nogil
cdef void refuse_undefined_blocks(Parser* p) noexcept nogil
cdef Parameter* parse_parameter(Parser* p) noexcept nogil
cdef Parameter* finish_parameter(Parser* p, Parameter* parameter, Attr* type) noexcept nogil
cdef Parameter* parse_typed_parameter(Parser* p) noexcept nogil
