"""The printed names of values and blocks, chosen as MLIR chooses them.

A value's `tag` holds its kind of name in the low two bits, and the rest of the name above them.
"""

from libc.string cimport memset, strncmp
from dslc_engine.ir.attrs cimport make_string
from dslc_engine.ir.memory cimport (
    allocate, allocate_zeros, mark_arena, pop, push_in, put, put_bytes, put_char, put_int,
    put_unsigned, release_arena,
)
from dslc_engine.ir.model cimport (
    Arena, Attr, Block, Ctx, Hook, Int, List, Mark, Op, Region, Table, Value,
)
from dslc_engine.ir.ops cimport prefetch_op, producer_of
from dslc_engine.ir.schema cimport run_hook
from dslc_engine.ir.symbols cimport is_name_char
from dslc_engine.ir.tables cimport new_table, table_get, table_put
from dslc_engine.native cimport check_stack
from dslc_engine.text.lexer cimport is_digit
from dslc_engine.text.print_attrs cimport put_comma
from dslc_engine.text.printer cimport Printer


cdef enum:
    _NUMBERED = 0
    _ARGUMENT = 1
    _WORDED = 2  # the rest is the address of a _Word
    _GROUPED = 3  # the rest is the index of the result that names the group


ctypedef struct _Stem:
    Attr* text
    bint taken


ctypedef struct _Word:
    Attr* text
    Int suffix  # or -1


ctypedef struct _Counters:
    Int values
    Int arguments
    Int conflicts


ctypedef struct _Namer:
    Ctx* c
    bint generic
    _Counters next
    bint careful  # every name is looked up, also one with a suffix
    bint has_lookalikes
    Table* stems  # a hint to its _Stem
    List in_scope
    List holders  # the ops with regions that are still to be named


cdef void _put_sanitized(Ctx* c, Attr* hint) noexcept nogil:
    cdef bint like_argument = strncmp(hint.data, "arg", 3) == 0 and is_digit(hint.data[3])
    put_bytes(c, "_", is_digit(hint.data[0]) or like_argument)
    for i in range(hint.size):
        put_char(c, hint.data[i] if is_name_char(hint.data[i]) or hint.data[i] == c'-' else c'_')


cdef _Stem* _stem_of(_Namer* namer, Attr* hint) noexcept nogil:
    cdef Ctx* c = namer.c
    cdef _Stem* stem = <_Stem*>table_get(namer.stems, <Int>hint)
    if stem != NULL:
        return stem
    cdef Int start = c.out.size
    _put_sanitized(c, hint)
    cdef Attr* text = make_string(c, c.out.data + start, c.out.size - start)
    c.out.size = start
    if text != hint:
        stem = _stem_of(namer, text)
    else:
        stem = <_Stem*>allocate_zeros(c, &c.work, sizeof(_Stem))
        stem.text = text
        namer.has_lookalikes |= _ends_like_suffix(text)
    table_put(c, &c.work, namer.stems, <Int>hint, <Int>stem)
    return stem


cdef bint _ends_like_suffix(Attr* text) noexcept nogil:
    cdef Int end = text.size
    while end and is_digit(text.data[end - 1]):
        end -= 1
    return 0 < end < text.size and text.data[end - 1] == c'_'


cdef _Stem* _with_suffix(_Namer* namer, _Stem* stem, Int suffix) noexcept nogil:
    cdef Ctx* c = namer.c
    cdef Int start = c.out.size
    put(c, stem.text.data)
    put_char(c, c'_')
    put_int(c, suffix)
    cdef Attr* text = make_string(c, c.out.data + start, c.out.size - start)
    c.out.size = start
    return _stem_of(namer, text)


cdef void _name(_Namer* namer, Value* value, Attr* hint) noexcept nogil:
    """A suffix is new in its scope, so it can only clash with a hint that itself looks like one."""
    cdef Ctx* c = namer.c
    if hint == NULL or hint.size == 0:
        value.tag = namer.next.values << 2 | _NUMBERED
        namer.next.values += 1
        return
    cdef _Stem* stem = _stem_of(namer, hint)
    cdef _Stem* chosen = stem
    while chosen.taken and namer.careful:
        chosen = _with_suffix(namer, stem, namer.next.conflicts)
        namer.next.conflicts += 1
    cdef _Word* word = <_Word*>allocate(c, &c.work, sizeof(_Word))
    word[0] = _Word(chosen.text, namer.next.conflicts if chosen.taken else -1)
    value.tag = <Int>word | _WORDED
    if chosen.taken:
        namer.next.conflicts += 1
    else:
        chosen.taken = True
        push_in(c, &c.work, &namer.in_scope, <Int>chosen)


cdef List* _hints(_Namer* namer, Hook hook, Op* op) noexcept nogil:
    if hook == NULL or namer.generic:
        return NULL
    namer.c.trap.position = op.place.position
    return <List*>run_hook(namer.c, hook, op)


cdef void _name_results(_Namer* namer, Op* op) noexcept nogil:
    cdef List* hints = _hints(namer, op.decl.result_names, op)
    cdef Int named = min(hints.count, op.result_count) if hints != NULL else 0
    cdef Int head = 0
    for i in range(op.result_count):
        hint = <Attr*>hints.items[i] if i < named else NULL
        if i == 0 or (hint != NULL and hint.size):
            _name(namer, &op.results[i], hint)
            head = i
        else:
            op.results[i].tag = head << 2 | _GROUPED


cdef void _name_block(_Namer* namer, Block* block) noexcept nogil:
    cdef Arena* scratch = &namer.c.scratch
    cdef Mark mark = mark_arena(scratch)
    cdef Op* op = block.region.owner
    cdef List* hints = _hints(namer, op.decl.argument_names, op) if block.previous == NULL else NULL
    for i in range(block.argument_count):
        if hints != NULL and i < hints.count:
            _name(namer, block.arguments[i], <Attr*>hints.items[i])
        elif block.previous == NULL:
            block.arguments[i].tag = namer.next.arguments << 2 | _ARGUMENT
            namer.next.arguments += 1
        else:
            _name(namer, block.arguments[i], NULL)
    op = block.first
    while op != NULL:
        prefetch_op(op.next)
        _name_results(namer, op)
        release_arena(scratch, mark)
        if op.region_count:
            push_in(namer.c, &namer.c.work, &namer.holders, <Int>op)
        op = op.next


cdef void _name_region(_Namer* namer, Region* region) noexcept nogil:
    """Name a region's own values, and then the regions in it from the last to the first."""
    cdef Int outer_names = namer.in_scope.count
    cdef Int outer_holders = namer.holders.count
    cdef Block* block = region.first
    check_stack(namer.c)
    while block != NULL:
        block.tag = block.previous.tag + 1 if block.previous != NULL else 0
        _name_block(namer, block)
        block = block.next
    while namer.holders.count > outer_holders:
        _name_regions(namer, <Op*>pop(&namer.holders))
    while namer.in_scope.count > outer_names:
        (<_Stem*>pop(&namer.in_scope)).taken = False


cdef void _name_regions(_Namer* namer, Op* op) noexcept nogil:
    cdef _Counters start = namer.next
    for i in reversed(range(op.region_count)):
        _name_region(namer, op.regions[i])
        if not namer.generic:
            namer.next = start


cdef bint _name_all(Printer* p, Op* root, bint careful) noexcept nogil:
    """Return whether a hint looked like a name with a suffix."""
    cdef _Namer namer
    memset(&namer, 0, sizeof(_Namer))
    namer.c = p.c
    namer.generic = p.generic
    namer.careful = careful
    namer.stems = new_table(p.c, &p.c.work, "w")
    _name_results(&namer, root)
    _name_regions(&namer, root)
    return namer.has_lookalikes


cdef void name_values(Printer* p, Op* root) noexcept nogil:
    if _name_all(p, root, False):
        _name_all(p, root, True)


cdef void give_number(Value* value, Int number) noexcept nogil:
    """In place of `name_values`, for a caller that chooses the numbers itself."""
    value.tag = number << 2 | _NUMBERED


cdef void _put_tag(Ctx* c, Int tag) noexcept nogil:
    cdef _Word* word = <_Word*>(tag - _WORDED)
    put_char(c, c'%')
    if tag & 3 == _ARGUMENT:
        put(c, "arg")
    if tag & 3 != _WORDED:
        put_unsigned(c, tag >> 2)
        return
    put_bytes(c, word.text.data, word.text.size)
    if word.suffix >= 0:
        put_char(c, c'_')
        put_unsigned(c, word.suffix)


cdef inline bint _starts_group(Value* value) noexcept nogil:
    cdef Op* op = producer_of(value)
    return op != NULL and value.index + 1 < op.result_count and value[1].tag & 3 == _GROUPED


cdef void print_value(Printer* p, Value* value) noexcept nogil:
    if p.collecting:  # the helper may be naming it
        return
    cdef Int member = value.index - (value.tag >> 2) if value.tag & 3 == _GROUPED else 0
    _put_tag(p.c, (value - member).tag)
    if member or _starts_group(value):
        put_char(p.c, c'#')
        put_int(p.c, member)


cdef void print_values(Printer* p, List* values) noexcept nogil:
    for i in range(values.count):
        put_comma(p.c, i)
        print_value(p, <Value*>values.items[i])


cdef void print_result_names(Printer* p, Op* op) noexcept nogil:
    for i in range(op.result_count):
        if op.results[i].tag & 3 != _GROUPED:
            put_comma(p.c, i)
            _put_tag(p.c, op.results[i].tag)
        elif not _starts_group(&op.results[i]):
            put_char(p.c, c':')
            put_int(p.c, i + 1 - (op.results[i].tag >> 2))
    put_bytes(p.c, " = ", 3 if op.result_count else 0)


cdef void print_successor(Printer* p, Block* block) noexcept nogil:
    put(p.c, "^bb")
    if not p.collecting:
        put_int(p.c, block.tag)
