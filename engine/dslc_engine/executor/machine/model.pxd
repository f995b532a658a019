# The data of a running program.

from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport Trap
from dslc_engine.threads cimport pthread_cond_t, pthread_mutex_t


cdef enum:
    MAX_RANK = 24  # of a tensor, and so also the number of loops of a structured op
    LINE = 64  # bytes of a line of the cache

ctypedef void (*Primitive)(
    Int count, void* out, const void* a, const void* b, const void* c
) noexcept nogil

# Memory that tensors share. It is written to only while it has one reference.
ctypedef struct Storage:
    Int references
    Int capacity
    size_t thread  # that let go of it
    char* data

# A strided view. A splat is one element with all strides zero.
ctypedef struct Tensor:
    Storage* storage  # NULL for an input, a constant or a borrowed view, which it does not own
    char* data
    Int width  # bytes of an element
    Int rank
    Int sizes[MAX_RANK]
    Int strides[MAX_RANK]  # in bytes

# The registers of one call. Whatever a failing op holds is in here, and is freed with it.
ctypedef struct Frame:
    Frame* caller
    Int* scalars  # the constants have negative numbers
    Tensor** tensors
    Int tensor_count
    Int lent  # how many of its first tensors are its caller's

# The type of what a message holds. Sizes beyond the rank are zero.
ctypedef struct Piece:
    Int element  # its name, in the bytes of a word
    Int rank
    Int sizes[MAX_RANK]

ctypedef struct Message:
    Message* next
    Int source
    bint direct  # from `send`, and not part of a collective
    Storage* storage
    const char* data
    Int size
    Piece piece

cdef enum Arrival:
    ARRIVED
    NEVER_SENT
    STOPPED

ctypedef struct Mailbox:
    Message* first
    Message* last
    bint waiting

# What the devices of one run share.
ctypedef struct Run:
    const Int* code  # begins with the offset of each function
    Int stopped
    pthread_mutex_t lock
    pthread_cond_t changed
    Mailbox* mailboxes
    Int device_count
    Int active  # devices that have neither finished nor are waiting for a message
    bint stuck

# One device in one run. An error jumps to its trap, with the op's number as the position.
ctypedef struct Machine:
    Trap trap
    Run* run
    Frame* frame
    Int device
    Int threads
    Int* nanoseconds  # by op, or NULL if nothing is measured
    Int* received  # bytes, by op
    void* host  # the Python object that runs it
    bint (*interrupted)(Machine* m) noexcept nogil  # NULL except on Python's calling thread
    Int next_poll
    void (*call_routine)(Machine* m, const Int* words, Int count) noexcept nogil
    # These two are NULL between threads. A message that is received lasts until the next one.
    bint (*send)(Machine* m, Int device, const Message* message) noexcept nogil
    Arrival (*receive)(Machine* m, Message* wanted) noexcept nogil

ctypedef void (*Work)(void* data, Int task) noexcept nogil


cdef inline Int count_of(const Tensor* tensor) noexcept nogil:
    cdef Int count = 1
    for axis in range(tensor.rank):
        count *= tensor.sizes[axis]
    return count
