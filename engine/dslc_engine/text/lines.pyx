"""Programs repeat their lines, with other names of values. Such a line is worked out only once.

An op qualifies if it has no regions or successors, its text names its operands in their order, and
no hook of its syntax has seen a value, a value's name or the op itself. Then its text and its form,
which is all that it has but its operands, follow from each other.
"""

from libc.string cimport memchr, memcmp, memcpy
from dslc_engine.ir.memory cimport (
    allocate, allocate_zeros, hash_bytes, mix, put_bytes, reserve_output, same_bytes,
)
from dslc_engine.ir.model cimport Attr, Bits, Ctx, Decl, Int, Op, Value
from dslc_engine.ir.ops cimport new_op, set_use, slot_count
from dslc_engine.text.lexer cimport advance, after_sigil, offset_of, word_size
from dslc_engine.text.parse_values cimport parse_operand
from dslc_engine.text.parser cimport Parser
from dslc_engine.text.printer cimport Printer
from dslc_engine.text.value_names cimport print_value


cdef enum:
    _LINES = 1024
    _FIRST_LINE = 4096  # a shorter text is not worth a table
    _LONGEST = 400
    _LONGEST_WORD = 48
    _MOST_OPERANDS = 8
    _MOST_PARTS = 24

ctypedef struct _Form:
    Decl* decl
    Attr* extra
    Int operands
    Int results
    Attr* parts[_MOST_PARTS]  # the types of the operands and results, and then the slots

# A text in which each name of a value is cut down to its `%`.
ctypedef struct _Stencil:
    Int size
    Int holes
    Int cuts[_MOST_OPERANDS]  # where each name was, in `text`
    char text[_LONGEST + _LONGEST_WORD]

ctypedef struct _Line:
    const char* dialect  # the default one
    Int setting  # the number of aliases when reading; the indent when printing
    _Form form
    _Stencil stencil


cdef inline Int _take_form(Op* op, _Form* form) noexcept nogil:
    """The number of bytes of `form` that are filled in; zero if the op does not qualify."""
    cdef Int operands = op.operand_count
    cdef Int types = operands + op.result_count
    cdef Int slots = slot_count(op.decl)
    if op.region_count or op.successor_count:
        return 0
    if operands > _MOST_OPERANDS or types + slots > _MOST_PARTS:
        return 0
    form.decl, form.extra = op.decl, op.extra
    form.operands, form.results = operands, op.result_count
    for i in range(operands):
        form.parts[i] = op.operands[i].value.type
    for i in range(operands, types):
        form.parts[i] = op.results[i - operands].type
    for i in range(slots):
        form.parts[types + i] = op.slots[i]
    return <char*>&form.parts[types + slots] - <char*>form


cdef inline bint _cut_names(
    const char* at, const char* end, _Stencil* stencil, const char** names
) noexcept nogil:
    """Fill in the stencil of a text and where its names start, unless there are too many."""
    cdef Int size = 0
    cdef Int holes = 0
    cdef const char* name = <const char*>memchr(at, c'%', end - at)
    while name != NULL:
        if holes == _MOST_OPERANDS:
            return False
        memcpy(stencil.text + size, at, name + 1 - at)
        size += name + 1 - at
        names[holes] = name
        stencil.cuts[holes] = size - 1
        holes += 1
        at = after_sigil(name)
        name = <const char*>memchr(at, c'%', end - at)
    memcpy(stencil.text + size, at, end - at)
    stencil.size = size + end - at
    stencil.holes = holes
    return True


cdef bint _repeats_operand(Op* op) noexcept nogil:
    """If so, its text does not show in which order the syntax has the operands."""
    for i in range(op.operand_count):
        for j in range(i):
            if op.operands[i].value == op.operands[j].value:
                return True
    return False


cdef inline _Line** _place(Ctx* c, void** table, Bits hash) noexcept nogil:
    if table[0] == NULL:
        table[0] = allocate_zeros(c, &c.work, _LINES * sizeof(_Line*))
    return <_Line**>table[0] + hash % _LINES


cdef void _keep(Ctx* c, _Line** place, _Line* line) noexcept nogil:
    if place[0] == NULL:
        place[0] = <_Line*>allocate(c, &c.work, sizeof(_Line))
    memcpy(place[0], line, line.stencil.text + line.stencil.size - <char*>line)


cdef inline const char* _likely_end(Parser* p) noexcept nogil:
    """The end of the line or the start of its location; NULL if it is long or opens a region."""
    cdef const char* end = <const char*>memchr(p.at, c'\n', min(p.end - p.at, <Int>_LONGEST))
    if end == NULL or end[-1] == c'{':
        return NULL
    cdef const char* at = end - 5
    if end[-1] == c')':
        while at > p.at and memcmp(at, " loc(", 5):
            at -= 1
        if at > p.at:
            return at
    return end


cdef inline bint _add_next_token(const char* at, _Stencil* stencil) noexcept nogil:
    """What follows an op tells its syntax that the optional parts are left out."""
    cdef Int size = 1 if at[0] == c'%' or at[0] == c'}' or at[0] == c'"' else word_size(at)
    if not 0 < size < _LONGEST_WORD:
        return False
    stencil.text[stencil.size] = c'\n'
    for i in range(size):
        stencil.text[stencil.size + 1 + i] = at[i]
    stencil.size += 1 + size
    return True


cdef inline Op* _read_as(Parser* p, _Form* form, const char** names) noexcept nogil:
    """NULL unless the operands are known to have the types of the form."""
    cdef Value* values[_MOST_OPERANDS]
    for i in range(form.operands):
        p.at = names[i]
        values[i] = parse_operand(p)
        if values[i].owner == NULL or values[i].type != form.parts[i]:
            return NULL
    cdef Op* op = new_op(p.c, form.decl, form.operands, form.results, 0, 0)
    op.extra = form.extra
    for i in range(form.operands):
        set_use(&op.operands[i], values[i])
    for i in range(form.results):
        op.results[i].type = form.parts[form.operands + i]
    for i in range(slot_count(form.decl)):
        op.slots[i] = form.parts[form.operands + form.results + i]
    return op


cdef bint _reads_in_order(Parser* p, Op* op, const char** names) noexcept nogil:
    for i in range(op.operand_count):
        p.at = names[i]
        if parse_operand(p) != op.operands[i].value:
            return False
    return not _repeats_operand(op)


cdef Op* parse_line(Parser* p, OpReading parse) noexcept nogil:
    """An op from its name up to its location. `parse` reads one that is new."""
    cdef _Line line
    cdef const char* names[_MOST_OPERANDS]
    cdef _Stencil* stencil = &line.stencil
    cdef const char* start = p.at
    cdef const char* end = _likely_end(p) if offset_of(p) >= _FIRST_LINE else NULL
    if end == NULL or not _cut_names(start, end, stencil, names):
        return parse(p)
    advance(p, end - start)
    end = p.at
    p.at = start
    if not _add_next_token(end, stencil):
        return parse(p)
    cdef _Line** place = _place(p.c, &p.lines, hash_bytes(0, stencil.text, stencil.size))
    cdef _Line* known = place[0]
    cdef Op* op = NULL
    if (
        known != NULL and known.dialect == p.default_dialect and known.setting == p.aliases.count
        and known.stencil.size == stencil.size
        and same_bytes(known.stencil.text, stencil.text, stencil.size)
    ):
        op = _read_as(p, &known.form, names)
    if op == NULL:
        p.at = start
        p.hook_saw_values = False
        op = parse(p)
        if p.at != end or p.hook_saw_values or stencil.holes != op.operand_count:
            return op
        if _take_form(op, &line.form) and _reads_in_order(p, op, names):
            line.dialect, line.setting = p.default_dialect, p.aliases.count
            _keep(p.c, place, &line)
    p.at = end
    return op


cdef inline void _print_as(Printer* p, Op* op, _Stencil* stencil) noexcept nogil:
    cdef Int done = 0
    for i in range(stencil.holes):
        put_bytes(p.c, stencil.text + done, stencil.cuts[i] - done)
        print_value(p, op.operands[i].value)
        done = stencil.cuts[i] + 1
    put_bytes(p.c, stencil.text + done, stencil.size - done)


cdef bint _gives_again(Printer* p, Op* op, _Stencil* stencil, Int start) noexcept nogil:
    """Whether the stencil prints the op as it stands in the output from `start` on."""
    cdef Ctx* c = p.c
    cdef Int end = c.out.size
    _print_as(p, op, stencil)
    cdef Int size = c.out.size - end
    c.out.size = end
    return size == end - start and memcmp(c.out.data + start, c.out.data + end, size) == 0


cdef void print_line(Printer* p, Op* op, OpPrinting show) noexcept nogil:
    """An op from its name up to its location. `show` prints one that is new."""
    cdef Ctx* c = p.c
    cdef _Line line
    cdef const char* names[_MOST_OPERANDS]
    cdef Int start = c.out.size
    cdef Int size = _take_form(op, &line.form) if start >= _FIRST_LINE else 0
    cdef Bits hash = 0
    if size == 0:
        show(p, op)
        return
    for i in range(size >> 3):
        hash = hash * 31 + (<Bits*>&line.form)[i]
    cdef _Line** place = _place(c, &p.lines, mix(0, hash))
    cdef _Line* known = place[0]
    if (
        known != NULL and known.dialect == p.default_dialect and known.setting == p.indent
        and memcmp(&known.form, &line.form, size) == 0
    ):
        _print_as(p, op, &known.stencil)
        return
    cdef Int indent = p.indent
    p.hook_saw_values = False
    show(p, op)
    if p.hook_saw_values or p.indent != indent or c.out.size - start > _LONGEST:
        return
    if _repeats_operand(op):
        return
    reserve_output(c, 1)[0] = 0  # ends a last name
    c.out.size -= 1
    if (
        _cut_names(c.out.data + start, c.out.data + c.out.size, &line.stencil, names)
        and line.stencil.holes == op.operand_count and _gives_again(p, op, &line.stencil, start)
    ):
        line.dialect, line.setting = p.default_dialect, p.indent
        _keep(c, place, &line)
