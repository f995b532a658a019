"""The strings of the rule language, and the errors and remarks made of them."""

from libc.stdio cimport snprintf
from libc.stdlib cimport qsort
from libc.string cimport memcmp
from dslc_engine.ir.attrs cimport compare_strings, make_string, make_text
from dslc_engine.ir.drafts cimport finish_attr
from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport push_in, put_bytes, put_int, reserve_output
from dslc_engine.ir.model cimport Attr, Ctx, Draft, Int, List, Op, READS_BACK
from dslc_engine.native cimport fault, reject, tried
from dslc_engine.runtime.containers cimport list_copy
from dslc_engine.text.lexer cimport expected
from dslc_engine.text.parse_attrs cimport parse_attribute
from dslc_engine.text.parse_file cimport start_parser
from dslc_engine.text.parse_types cimport parse_type
from dslc_engine.text.parser cimport Parser
from dslc_engine.text.print_attrs cimport put_attribute


cdef Attr* _take_output(Ctx* c, Int start) noexcept nogil:
    cdef Attr* text = make_string(c, c.out.data + start, c.out.size - start)
    c.out.size = start
    return text


cdef Attr* text_join(Ctx* c, List* parts, Attr* separator) noexcept nogil:
    cdef Int start = c.out.size
    reserve_output(c, 0)
    for i in range(parts.count):
        put_bytes(c, separator.data, separator.size if i else 0)
        put_bytes(c, (<Attr*>parts.items[i]).data, (<Attr*>parts.items[i]).size)
        if c.out.size - start > 1 << 24:
            fault(c, "a string made by a rule has at most 16 MiB")
    return _take_output(c, start)


cdef Attr* int_text(Ctx* c, Int number) noexcept nogil:
    cdef Int start = c.out.size
    put_int(c, number)
    return _take_output(c, start)


cdef Attr* float_text(Ctx* c, double number) noexcept nogil:
    cdef char[32] text
    snprintf(text, sizeof(text), "%.9g", number)
    return make_text(c, text)


cdef Attr* attribute_text(Ctx* c, Attr* attr) noexcept nogil:
    cdef Int start = c.out.size
    put_attribute(c, attr)
    return _take_output(c, start)


cdef Attr* text_slice(Ctx* c, Attr* text, Int start, Int end) noexcept nogil:
    """By bytes. As in Python, the bounds may be negative and are cut to fit."""
    start = max(start + text.size, 0) if start < 0 else min(start, text.size)
    end = max(end + text.size, 0) if end < 0 else min(end, text.size)
    return make_string(c, text.data + start, max(end - start, 0))


cdef bint text_starts_with(Ctx* c, Attr* text, Attr* start) noexcept nogil:
    return text.size >= start.size and memcmp(text.data, start.data, start.size) == 0


cdef bint text_contains(Ctx* c, Attr* text, Attr* part) noexcept nogil:
    for i in range(text.size - part.size + 1):
        if memcmp(text.data + i, part.data, part.size) == 0:
            return True
    return False


cdef int _compare(const void* a, const void* b) noexcept nogil:
    return compare_strings((<Attr**>a)[0], (<Attr**>b)[0])


cdef List* sorted_texts(Ctx* c, List* texts) noexcept nogil:
    texts = list_copy(c, texts)
    qsort(texts.items, texts.count, sizeof(Int), _compare)
    return texts


cdef Attr* _read(Ctx* c, Attr* text, bint as_type) noexcept nogil:
    cdef Parser p
    cdef const char* site = c.trap.site
    cdef Int position = c.trap.position
    c.trap.quoted_site = site
    start_parser(c, &p, text.data, text.size)
    cdef Attr* attr = parse_type(&p) if as_type else parse_attribute(&p)
    if p.at != p.end:
        expected(&p, "nothing more")
    c.trap.quoted_site = NULL
    c.trap.site = site
    c.trap.position = position
    return attr


cdef void _read_in_place(void* context, void* text) noexcept nogil:
    (<Attr**>text)[0] = _read(<Ctx*>context, (<Attr**>text)[0], False)


cdef Attr* _try_reading(Ctx* c, Attr* text) noexcept nogil:
    """NULL if the text is no attribute."""
    cdef Attr* read = text
    return read if tried(c, _read_in_place, &read) else NULL


cdef Attr* type_from_text(Ctx* c, Attr* text) noexcept nogil:
    return _read(c, text, True)


cdef Attr* attribute_from_text(Ctx* c, Attr* text) noexcept nogil:
    return _read(c, text, False)


cdef Attr* build_attr(Ctx* c, Draft* draft) noexcept nogil:
    """A declared type or attribute that a rule makes. Only reading its text shows whether the
    dialect's syntax can say it."""
    cdef Attr* attr = finish_attr(c, draft)
    if attr.facts & READS_BACK:
        return attr
    attr.facts |= READS_BACK  # for the hooks that read it, which may build it again
    cdef Attr* text = attribute_text(c, attr)
    cdef Attr* read = _try_reading(c, text)
    if read == NULL or (read != attr and not text_contains(c, text, make_text(c, "distinct["))):
        attr.facts &= ~READS_BACK
        fault(c, "the syntax of '%s' cannot read %.300s back", draft.decl.name, text.data)
    return attr


cdef void fail_rule(Ctx* c, Attr* message) noexcept nogil:
    """The running rule is at fault."""
    fault(c, "%s", message.data)


cdef void refuse_op(Ctx* c, Op* op, Attr* message) noexcept nogil:
    """The program is at fault, at an op."""
    reject(c, op.place.position, "'%s' %s", op.decl.name, message.data)


cdef void refuse_input(Ctx* c, Attr* message) noexcept nogil:
    """The program is at fault, at what is being read, verified or rewritten."""
    if c.verifying != NULL:
        refuse_op(c, c.verifying, message)
    reject(c, c.trap.position, "%s", message.data)


cdef void add_remark(Ctx* c, Op* op, Attr* message) noexcept nogil:
    leave_to_owner(c)
    push_in(c, &c.heap, &c.remarks, op.place.position)
    push_in(c, &c.heap, &c.remarks, <Int>message)
