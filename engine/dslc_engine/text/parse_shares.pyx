"""Having the helper read a later part of a long text.

It starts at a line that looks like the start of an op, and takes the values that it does not know
for forward references. Its ops count only if the owner comes to just that place, between two ops
at the depth that was guessed, and if all names and types then fit. Otherwise the owner reads on,
and so finds any error itself.
"""

from libc.stdint cimport int32_t
from libc.string cimport memchr
from dslc_engine.ir.helper cimport (
    WORTH_SHARING, dismiss_helper, helper_is_busy, may_go_on, start_helper, stop_helper,
    wait_for_helper,
)
from dslc_engine.ir.memory cimport allocate_zeros, push_in
from dslc_engine.ir.model cimport Block, Ctx, Int, List, Op, Use, Value
from dslc_engine.ir.ops cimport append_block, link_op, new_block, new_region, prefetch_op
from dslc_engine.native cimport load_acquire
from dslc_engine.text.lexer cimport is_word_start
from dslc_engine.text.parse_ops cimport parse_operation
from dslc_engine.text.parse_values cimport define_values, find_name, parse_value_name
from dslc_engine.text.parser cimport Level, Name, Parser
from dslc_engine.threads cimport store_release


cdef enum:
    _READ_ALONE = 512  # ops, by which most of the dialects have been loaded
    _RETRIES = 16
    _PAUSE = 1 << 16  # bytes between two offers
    _BYTES_PER_NAME = 48  # that two threads read while a name is taken over

ctypedef struct _Share:
    Parser parser
    Block* ops
    int32_t is_nearly_done  # then to wait for it costs less than to take over its names


cdef inline bint _starts_op(const char* at) noexcept nogil:
    return at[0] == c'%' or at[0] == c'"' or is_word_start(at[0])


cdef Int _indent(Parser* p, const char* token) noexcept nogil:
    """-1 unless the token starts its line."""
    cdef const char* at = token
    while at > p.start and at[-1] == c' ':
        at -= 1
    return token - at if at == p.start or at[-1] == c'\n' else -1


cdef const char* _op_at_indent(const char* at, const char* end, Int indent) noexcept nogil:
    """The first, if any, in the lines that start between two places."""
    cdef const char* line = <const char*>memchr(at, c'\n', end - at)
    while line != NULL and indent >= 0:
        at = line + 1
        while at[0] == c' ':
            at += 1
        if at - line == indent + 1 and _starts_op(at):
            return at
        line = <const char*>memchr(at, c'\n', end - at) if at < end else NULL
    return NULL


cdef const char* _start_for(Parser* p, Level** level, Int* depth) noexcept nogil:
    """Near the middle of what is left. It is best in an outer region, which goes on for longer."""
    cdef const char* middle = p.at + (p.end - p.at) // 2
    cdef Level* inner = level[0]
    cdef const char* found = NULL
    if inner.outer != NULL:
        level[0] = inner.outer
        depth[0] -= 1
        found = _start_for(p, level, depth)
        if found != NULL:
            return found
        level[0] = inner
        depth[0] += 1
    return _op_at_indent(middle, middle + (p.end - middle) // 8, _indent(p, inner.op))


cdef void _read(void* context, void* data) noexcept nogil:
    cdef _Share* share = <_Share*>data
    cdef Parser* p = &share.parser
    p.c = <Ctx*>context
    share.ops = new_block(p.c)
    append_block(new_region(p.c), share.ops)
    while _starts_op(p.at) and may_go_on(p.c):
        parse_operation(p, share.ops)
        store_release(&share.is_nearly_done, p.end - p.at < p.defined.count * _BYTES_PER_NAME)


cdef void offer_rest(Parser* p, Level* level) noexcept nogil:
    cdef Int depth = p.region_depth
    cdef const char* start = NULL
    p.meeting = p.end
    if p.end - p.at < 2 * WORTH_SHARING:
        return
    p.offers += 1
    if p.offers < _READ_ALONE:
        p.meeting = p.at
        return
    start = _start_for(p, &level, &depth) if depth < 8 else NULL
    if start == NULL:
        p.meeting = p.at + (_PAUSE if depth >= 8 else (p.end - p.at) // 8)
        return
    cdef _Share* share = <_Share*>allocate_zeros(p.c, &p.c.work, sizeof(_Share))
    cdef Parser* other = &share.parser
    other.start, other.at, other.end, other.meeting = p.start, start, p.end, p.end
    other.aliases, other.region_depth, other.default_dialect = p.aliases, depth, level.dialect
    p.shared_depth, p.shared_dialect = depth, level.dialect
    if start_helper(p.c, _read, share):
        p.share, p.shared_start, p.meeting = share, start, min(start, p.at + _PAUSE)


cdef void drop_share(Parser* p) noexcept nogil:
    if p.share != NULL:
        stop_helper(p.c)
        p.share, p.meeting = <void*>NULL, min(p.at + _PAUSE, p.end)
        if not wait_for_helper(p.c):  # a new one may get further
            dismiss_helper(p.c)


cdef inline bint _has_any(List* placeholders) noexcept nogil:
    return placeholders != NULL and placeholders.count != 0


cdef bint _name_fits(Name* theirs, Name* ours) noexcept nogil:
    """What the helper has defined must be new, and what it has only used must be there."""
    if theirs.count:
        return not _has_any(theirs.forward) and (
            ours == NULL or ours.values == NULL and not _has_any(ours.forward)
        )
    if not _has_any(theirs.forward):
        return True
    if ours == NULL or ours.values == NULL:
        return False
    for i in range(theirs.forward.count):
        early = <Value*>theirs.forward.items[i]
        if early.index >= ours.count or early.type != ours.values[early.index].type:
            return False
    return True


cdef bint _fits(Parser* p, Parser* other) noexcept nogil:
    cdef Name* theirs = other.latest_name
    while theirs != NULL:
        if not _name_fits(theirs, find_name(p, theirs)):
            return False
        theirs = theirs.earlier
    return other.labels == NULL


cdef void _put_first(Value* early, Value* value) noexcept nogil:
    """The placeholder's uses become the value's latest, in their order."""
    cdef Use** link = &early.uses
    while link[0] != NULL:
        link[0].value = value
        link = &link[0].next
    link[0] = value.uses
    if value.uses != NULL:
        value.uses.link = link
    value.uses = early.uses
    if value.uses != NULL:
        value.uses.link = &value.uses


cdef void _adopt(Parser* p, _Share* share, Block* block) noexcept nogil:
    """The names of a region that has ended are not needed."""
    cdef Parser* other = &share.parser
    cdef Op* op = share.ops.first
    for i in range(other.forward.count):
        early = <Value*>other.forward.items[i]
        if early.tag >= 0:
            p.at = p.start + early.tag
            _put_first(early, parse_value_name(p).values + early.index)
    for i in range(0 if other.at[0] == c'}' else other.defined.count):
        theirs = <Name*>other.defined.items[i]
        p.at = theirs.text
        define_values(p, parse_value_name(p), theirs.values, theirs.count, p.at - p.start)
    while op != NULL:
        following = op.next
        prefetch_op(following)
        link_op(op, block, NULL)
        op = following
    for i in range(other.stand_ins.count):
        push_in(p.c, &p.c.work, &p.stand_ins, other.stand_ins.items[i])
    p.at = other.at


cdef bint meet_helper(Parser* p, Block* block) noexcept nogil:
    cdef _Share* share = <_Share*>p.share
    if p.at < p.shared_start:
        p.meeting = min(p.shared_start, p.at + _PAUSE)
        if p.offers < _READ_ALONE + _RETRIES and not (helper_is_busy(p.c) or wait_for_helper(p.c)):
            drop_share(p)  # it may have met a dialect that has been loaded since
        return False
    cdef bint is_there = (
        p.at == p.shared_start and p.region_depth == p.shared_depth
        and p.default_dialect == p.shared_dialect
    )
    if is_there and load_acquire(&share.is_nearly_done):
        wait_for_helper(p.c)
    drop_share(p)
    if not (is_there and p.c.helper != NULL and share.ops.first != NULL):
        return False
    if not _fits(p, &share.parser):
        p.meeting = p.end
        return False
    _adopt(p, share, block)
    p.meeting = p.at
    return True
