from libc.stdint cimport int32_t
from dslc_engine.ir.helper cimport WORTH_SHARING, helper_is_busy
from dslc_engine.ir.model cimport Op
from dslc_engine.text.printer cimport Printer


# Ops in a row that the helper has printed, and where they lie in its output.
ctypedef struct Run:
    Op* first
    Py_ssize_t start
    Py_ssize_t end
    Run* next

ctypedef struct Share:
    Printer printer
    Op* last  # that the helper may print
    int32_t mark  # of the first op of each run
    Run* runs


cdef Share* share_rest(Printer* p, Op* op) noexcept nogil
cdef Op* take_share(Printer* p, Share* share, Op* op) noexcept nogil


cdef inline bint is_worth_sharing(Printer* p, Op* op) noexcept nogil:
    """Of the ops behind this one in its block. Their places in the source are a guess at that."""
    cdef Op* last = op.block.last.previous
    return (
        p.may_share and last != NULL and op.place.position >= 0
        and last.place.position - op.place.position >= WORTH_SHARING and not helper_is_busy(p.c)
    )
