"""A second thread, for work that only reads a large module: verifying, naming and printing.

The helper starts from the end and marks what it has done, and the owner goes from the start until
it meets a mark. So nothing depends on the helper. When it meets an error, or anything that needs
Python or writes to the module, it just stops, and the owner comes to that place in its turn.
"""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset
from dslc_engine.ir.memory cimport allocate, free_arena
from dslc_engine.ir.model cimport Arena, Attr, Buffer, Chunk, Ctx, Int
from dslc_engine.native cimport fault, guarded
from dslc_engine.threads cimport (
    pthread_mutex_destroy, pthread_mutex_init, sched_yield, start_thread, store_release,
    usable_cores,
)


cdef void leave_to_owner(Ctx* c) noexcept nogil:
    """Ends the helper's job, if this is the helper."""
    if is_helper(c):
        (<Helper*>c).has_failed = True  # even if something catches the error
        fault(c, "the helper cannot do this")


cdef Helper* _new_helper(Ctx* c) noexcept nogil:
    cdef Int size = c.constant_capacity * sizeof(Attr*)
    cdef void* constants = allocate(c, &c.work, size + 1)
    cdef Helper* helper = <Helper*>calloc(1, sizeof(Helper))
    if helper == NULL:
        return NULL
    c.helper = helper
    helper.c = c[0]
    helper.c.constants = <Attr**>memcpy(constants, c.constants, size) if size else NULL
    memset(&helper.c.heap, 0, sizeof(Arena))
    helper.c.work = helper.c.scratch = helper.c.heap
    helper.c.recalled = NULL
    helper.c.out = Buffer(NULL, 0, 0)
    memset(helper.c.spare_ops, 0, sizeof(helper.c.spare_ops))
    pthread_mutex_init(&helper.lock, NULL)
    helper.interned = c.interned
    helper.interned_count, helper.interned_capacity = c.interned_count, c.interned_capacity
    return helper


cdef void* _run(void* data) noexcept nogil:
    cdef Helper* helper = <Helper*>data
    if not guarded(&helper.c, helper.job, helper.data):
        helper.has_failed = True
    store_release(&helper.is_running, False)
    return NULL


cdef bint start_helper(Ctx* c, Job job, void* data) noexcept nogil:
    """Whether it has taken the job. `data` has to outlive an error of the owner's."""
    cdef Helper* helper = <Helper*>c.helper
    if c.works_alone or is_helper(c) or helper_is_busy(c):
        return False
    if helper == NULL and usable_cores() > 1:
        helper = _new_helper(c)
    if helper == NULL or helper.has_failed:
        return False
    helper.job, helper.data, helper.c.packs = job, data, c.packs
    helper.should_stop, helper.is_running = False, True
    if not start_thread(_run, helper):
        helper.is_running = False
        return False
    return True


cdef bint wait_for_helper(Ctx* c) noexcept nogil:
    """Whether it has met no error."""
    while helper_is_busy(c):
        sched_yield()
    return not (<Helper*>c.helper).has_failed


cdef void stop_helper(Ctx* c) noexcept nogil:
    store_release(&(<Helper*>c.helper).should_stop, True)
    wait_for_helper(c)


cdef void _inherit(Arena* heap, Arena* other) noexcept nogil:
    """The chunks of the other arena go behind the one that is in use."""
    cdef Chunk* oldest = other.chunk
    if oldest != NULL:
        while oldest.previous != NULL:
            oldest = oldest.previous
        oldest.previous, heap.chunk.previous = heap.chunk.previous, other.chunk
        heap.total += other.total
        other.chunk = NULL
    free_arena(other)


cdef void dismiss_helper(Ctx* c) noexcept nogil:
    """What it has interned stays with the module."""
    cdef Helper* helper = <Helper*>c.helper
    if helper == NULL:
        return
    stop_helper(c)
    c.interned = helper.interned
    c.interned_count, c.interned_capacity = helper.interned_count, helper.interned_capacity
    for i in range(helper.retired_count):
        free(helper.retired[i])
    _inherit(&c.heap, &helper.c.heap)
    free_arena(&helper.c.work)
    free_arena(&helper.c.scratch)
    free(helper.c.out.data)
    free(helper.c.recalled)
    pthread_mutex_destroy(&helper.lock)
    free(helper)
    c.helper = NULL
