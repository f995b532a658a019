from libc.stdint cimport int32_t
from dslc_engine.ir.model cimport Attr, Ctx, Int, Op
from dslc_engine.native cimport load_acquire
from dslc_engine.threads cimport pthread_mutex_t, store_release


cdef enum:
    WORTH_SHARING = 1 << 18  # bytes of the source that some ops stem from

ctypedef void (*Job)(void* context, void* data) noexcept nogil

ctypedef struct Helper:
    Ctx c  # its own arenas, output and errors
    pthread_mutex_t lock  # of the next five, which stand for the interner of both contexts
    Attr** interned
    Int interned_count
    Int interned_capacity
    void* retired[64]  # smaller tables, in which the other thread may still be looking
    Int retired_count
    Job job
    void* data
    int32_t is_running
    int32_t should_stop
    bint has_failed


cdef bint start_helper(Ctx* c, Job job, void* data) noexcept nogil
cdef bint wait_for_helper(Ctx* c) noexcept nogil
cdef void stop_helper(Ctx* c) noexcept nogil
cdef void dismiss_helper(Ctx* c) noexcept nogil
cdef void leave_to_owner(Ctx* c) noexcept nogil


cdef inline bint is_helper(Ctx* c) noexcept nogil:
    return <void*>c == c.helper


cdef inline bint helper_is_busy(Ctx* c) noexcept nogil:
    return c.helper != NULL and load_acquire(&(<Helper*>c.helper).is_running)


cdef inline bint may_go_on(Ctx* c) noexcept nogil:
    """For the helper. What it has done since it last asked counts only if so."""
    cdef Helper* helper = <Helper*>c
    return not (helper.has_failed or load_acquire(&helper.should_stop))


cdef inline int32_t new_mark(Ctx* c) noexcept nogil:
    """By which the helper shows how far it has come. No driver's generation is negative."""
    c.marks -= 1
    return c.marks


cdef inline void mark_op(Op* op, int32_t mark) noexcept nogil:
    store_release(&op.generation, mark)


cdef inline bint has_mark(Op* op, int32_t mark) noexcept nogil:
    return load_acquire(&op.generation) == mark
