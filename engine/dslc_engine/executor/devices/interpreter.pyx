"""The interpreter of the planner's code.

A function is its numbers of scalar registers, tensor registers and constants, the constants, and
its instructions. It finds its arguments in the first tensor registers and leaves its results in
the next ones.
"""

from libc.stdio cimport snprintf
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset, strcpy
from dslc_engine.executor.devices.exchanges cimport exchange
from dslc_engine.executor.kernels.contractions cimport contract
from dslc_engine.executor.kernels.orders cimport find_order
from dslc_engine.executor.kernels.rows cimport scan_rows, scatter_rows
from dslc_engine.executor.kernels.tiles cimport run_kernel
from dslc_engine.executor.machine cimport opcodes as op
from dslc_engine.executor.machine.copies cimport copy, copy_element
from dslc_engine.executor.machine.model cimport Frame, Machine, Primitive, Tensor
from dslc_engine.executor.machine.system cimport atomic_add, atomic_read, nanoseconds
from dslc_engine.executor.machine.tensors cimport (
    allocate, borrow, drop, element_at, pack, reshape, shaped, share, view,
)
from dslc_engine.executor.machine.workers cimport run_tasks, should_stop
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport check_stack, fault, guarded, reject


cdef enum:
    HEAD = 3  # the words before an instruction's own, and before a function's constants
    APPLY_WORDS = HEAD + 5
    JUMPS_PER_POLL = 256

ctypedef struct Blocks:
    Machine* parent
    const Int* words
    Int shared_count
    Int failures

ctypedef struct Block:
    Blocks* blocks
    Int number


cdef Frame* push_frame(Machine* m, Int function) noexcept nogil:
    cdef const Int* head = m.run.code + m.run.code[function]
    cdef Frame* frame = <Frame*>malloc(sizeof(Frame) + (head[0] + head[1] + head[2]) * sizeof(Int))
    if frame == NULL:
        fault(m, "ran out of memory")
    frame.caller = m.frame
    frame.tensor_count = head[1]
    frame.lent = 0
    frame.tensors = <Tensor**>(frame + 1)
    frame.scalars = <Int*>(frame.tensors + head[1]) + head[2]
    memset(frame.tensors, 0, head[1] * sizeof(Tensor*))
    memcpy(frame.scalars - head[2], head + HEAD, head[2] * sizeof(Int))
    m.frame = frame
    return frame


cdef void pop_frame(Machine* m) noexcept nogil:
    cdef Frame* frame = m.frame
    for i in range(frame.lent, frame.tensor_count):
        if frame.tensors[i] != NULL:
            drop(&frame.tensors[i])
    m.frame = frame.caller
    free(frame)


cdef inline void _move(Tensor** target, Tensor** source) noexcept nogil:
    if target[0] != NULL:
        drop(target)
    target[0] = source[0]
    source[0] = NULL


cdef inline void _poll(Machine* m) noexcept nogil:
    if should_stop(m):
        reject(m, -1, "stopped")


cdef void _call(Machine* m, const Int* words, Int count) noexcept nogil:
    cdef Tensor** outer = m.frame.tensors
    check_stack(m)
    _poll(m)
    cdef Tensor** inner = push_frame(m, words[0]).tensors
    for i in range(words[1]):
        _move(&inner[i], &outer[words[2 + i]])
    run_function(m, words[0])
    for i in range(words[1], count - 2):
        _move(&outer[words[2 + i]], &inner[i])
    pop_frame(m)


cdef void _call_form(Machine* m, const Int* words, Int count) noexcept nogil:
    cdef Frame* outer = m.frame
    cdef Frame* inner = push_frame(m, words[0])
    cdef const Int* given = words + 3
    inner.lent = words[1]
    for i in range(inner.lent):
        inner.tensors[i] = outer.tensors[given[i]]
    given += inner.lent
    for i in range(words[2]):
        inner.scalars[i] = outer.scalars[given[i]]
    given += words[2]
    run_function(m, words[0])
    for i in range(words + count - given):
        _move(&outer.tensors[given[i]], &inner.tensors[inner.lent + i])
    pop_frame(m)


cdef void _call_block(void* machine, void* data) noexcept nogil:
    """The function gets its first row and its number of rows in its first scalar registers."""
    cdef Machine* m = <Machine*>machine
    cdef Blocks* blocks = (<Block*>data).blocks
    cdef const Int* words = blocks.words
    cdef Frame* frame = push_frame(m, words[0])
    frame.scalars[0] = (<Block*>data).number * words[2]
    frame.scalars[1] = min(words[2], words[1] - frame.scalars[0])
    for i in range(blocks.shared_count):
        borrow(m, &frame.tensors[i], blocks.parent.frame.tensors[words[3 + i]])
    run_function(m, words[0])


cdef void _run_block(void* data, Int number) noexcept nogil:
    cdef Block block = Block(<Blocks*>data, number)
    cdef Machine* parent = block.blocks.parent
    cdef Machine m
    m.run = parent.run
    m.device = parent.device
    m.nanoseconds = parent.nanoseconds
    m.threads = 1
    m.trap.position = 0
    m.frame = NULL
    m.interrupted = NULL
    if not guarded(&m, _call_block, &block) and atomic_add(&block.blocks.failures, 1) == 1:
        parent.trap.position = m.trap.position
        strcpy(parent.trap.message, m.trap.message)
    while m.frame != NULL:
        pop_frame(&m)


cdef void _call_blocks(Machine* m, const Int* words, Int count) noexcept nogil:
    cdef Blocks blocks = Blocks(m, words, count - 3, 0)
    cdef char[256] message
    run_tasks(m, _run_block, &blocks, (words[1] + words[2] - 1) // words[2])
    if blocks.failures:
        snprintf(message, sizeof(message), "%s", m.trap.message)
        fault(m, "%s", message)


cdef void _fail(Machine* m, const Int* words, Int count) noexcept nogil:
    """The planner has the text of the message; this gives it the numbers."""
    cdef Int[4] values = [0, 0, 0, 0]
    for i in range(min(count, 4)):
        values[i] = m.frame.scalars[words[i]]
    fault(m, "#%lld %lld %lld %lld", values[0], values[1], values[2], values[3])


cdef Int _size(Machine* m, Tensor* tensor, Int axis) noexcept nogil:
    if not 0 <= axis < tensor.rank:
        fault(m, "asks for dimension %lld of a tensor of rank %lld", axis, tensor.rank)
    return tensor.sizes[axis]


cdef void _run_heavy(Machine* m, Int opcode, const Int* words, Int count) noexcept nogil:
    """The instructions that may take long."""
    if opcode == op.KERNEL:
        run_kernel(m, words)
    elif opcode == op.CONTRACT:
        contract(m, words)
    elif opcode == op.ORDER:
        find_order(m, words)
    elif opcode == op.SCAN:
        scan_rows(m, words)
    elif opcode == op.SCATTER_ROWS:
        scatter_rows(m, words)
    elif opcode == op.EXCHANGE:
        exchange(m, words)
    elif opcode == op.ROUTINE:
        m.call_routine(m, words, count)
    elif opcode == op.CALL:
        _call(m, words, count)
    elif opcode == op.CALL_FORM:
        _call_form(m, words, count)
    elif opcode == op.CALL_BLOCKS:
        _call_blocks(m, words, count)
    elif opcode == op.FAIL:
        _fail(m, words, count)
    _poll(m)


cdef inline bint _is_own_row(const Tensor* tensor) noexcept nogil:
    """A quick test for what a loop of scalars mostly writes to."""
    return (
        tensor.rank == 1 and tensor.strides[0] == tensor.width and tensor.storage != NULL
        and atomic_read(&tensor.storage.references) == 1
    )


cdef inline bint _advance(Int* counter, Int step, Int end) noexcept nogil:
    """It ends rightly also where the counter would overflow."""
    cdef bint goes_on = <size_t>step < <size_t>(end - counter[0])
    counter[0] += step
    return goes_on


cdef inline void _apply(Int* s, const Int* w) noexcept nogil:
    (<Primitive>w[0])(1, s + w[1], s + w[2], s + w[3], s + w[4])


cdef void run_function(Machine* m, Int function) noexcept nogil:
    cdef const Int* at = m.run.code + m.run.code[function]
    cdef Int* s = m.frame.scalars
    cdef Tensor** t = m.frame.tensors
    cdef Int callers_site = m.trap.position
    cdef Int jumps = 0
    cdef bint measures = m.nanoseconds != NULL
    cdef Int clock = nanoseconds() if measures else 0
    cdef const Int* w
    cdef Int opcode, count, site
    at += HEAD + at[2]
    while True:
        while at[0] == op.APPLY and not measures:
            _apply(s, at + HEAD)
            at += APPLY_WORDS
        opcode, count, site, w = at[0], at[1] - HEAD, at[2], at + HEAD
        at += at[1]
        m.trap.position = site = callers_site if site < 0 else site
        if opcode == op.APPLY:
            _apply(s, w)
        elif opcode == op.SET:
            copy_element(s + w[0], s + w[1], w[2])
        elif opcode == op.JUMP_UNLESS:
            if not (<char*>(s + w[1]))[0]:
                at += w[0]
        elif opcode == op.JUMP or opcode == op.NEXT:
            if opcode == op.JUMP or _advance(s + w[1], s[w[2]], s[w[3]]):
                at += w[0]
            jumps += 1
            if jumps % JUMPS_PER_POLL == 0:
                _poll(m)
        elif opcode == op.READ:
            copy_element(s + w[0], element_at(m, t[w[1]], w + 2, count - 2), t[w[1]].width)
        elif opcode == op.WRITE:
            copy_element(element_at(m, t[w[1]], w + 2, count - 2), s + w[0], t[w[1]].width)
        elif opcode == op.MOVE:
            _move(&t[w[0]], &t[w[1]])
        elif opcode == op.SHARE:
            share(m, &t[w[0]], t[w[1]])
        elif opcode == op.DROP:
            drop(&t[w[0]])
        elif opcode == op.PACK:
            if not _is_own_row(t[w[0]]):
                pack(m, t[w[0]], w[1])
        elif opcode == op.ALLOCATE:
            allocate(m, shaped(m, w[0], w[1], w + 2, count - 2))
        elif opcode == op.CONSTANT:
            shaped(m, w[0], w[2], w + 3, count - 3).data = <char*>w[1]
        elif opcode == op.RESHAPE:
            reshape(m, w, count - 2)
        elif opcode == op.VIEW:
            view(m, w)
        elif opcode == op.COPY:
            copy(m, t[w[0]], t[w[1]])
        elif opcode == op.SIZE:
            s[w[0]] = _size(m, t[w[1]], s[w[2]])
        elif opcode == op.DEVICE:
            s[w[0]] = m.device
        elif opcode == op.RETURN:
            return
        else:
            _run_heavy(m, opcode, w, count)
        if measures:
            before, clock = clock, nanoseconds()
            if not op.CALL <= opcode <= op.CALL_BLOCKS:  # their ops have been counted
                atomic_add(&m.nanoseconds[site], clock - before)
