"""Devices as Python sees them: arrays in, arrays or an error out."""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_FillInfo, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdio cimport snprintf
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy
from dslc_engine.executor.devices.exchanges cimport close_run, leave_run, open_run
from dslc_engine.executor.devices.interpreter cimport pop_frame, push_frame, run_function
from dslc_engine.executor.machine.model cimport (
    ARRIVED, Arrival, MAX_RANK, Machine, Message, NEVER_SENT, Piece, Run, STOPPED, Storage, Tensor,
    count_of,
)
from dslc_engine.executor.machine.storage cimport new_storage, release_storage
from dslc_engine.executor.machine.system cimport atomic_add, nanoseconds
from dslc_engine.executor.machine.tensors cimport borrow, pack, share
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport fault, guarded


cdef enum:
    FIRST_POLL_NANOSECONDS = 50000000


class Failure(Exception):
    """Its arguments: the message, and the number of the op or -1 if the device was stopped."""


cdef class Result:
    """The bytes of a dense tensor, for NumPy to wrap or MPI to send."""

    cdef Storage* storage
    cdef char* data
    cdef Int size
    cdef readonly tuple shape
    cdef list donated  # the arrays in one of which it lies, if it does

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.data, self.size, False, flags)

    def __dealloc__(self):
        release_storage(self.storage)


cdef Result _take_result(Tensor* tensor, list donated):
    """The storage of a donated array has no bytes of its own."""
    cdef Result result = _lend(tensor)
    if tensor.storage != NULL and tensor.storage.capacity == 0:
        result.donated = donated
    result.storage, tensor.storage = tensor.storage, NULL
    return result


cdef int _borrow(Tensor* tensor, object array) except -1:
    """The caller keeps the array alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
    tensor.data = <char*>view.buf
    tensor.width = view.itemsize
    tensor.rank = min(view.ndim, MAX_RANK)
    for axis in range(tensor.rank):
        tensor.sizes[axis] = view.shape[axis]
        tensor.strides[axis] = view.strides[axis]
    PyBuffer_Release(&view)
    return 0


cdef class Team:
    """What the devices of one run share. It keeps the code and all their inputs alive."""

    cdef Run run
    cdef const Int[::1] code
    cdef list inputs
    cdef bint opened

    def __cinit__(self, const Int[::1] code, Int device_count):
        self.code = code
        self.inputs = []
        self.opened = open_run(&self.run, &code[0], device_count)
        if not self.opened:
            raise MemoryError

    def __dealloc__(self):
        if self.opened:
            close_run(&self.run)

    def stop(self):
        leave_run(&self.run, True)


ctypedef struct _Inputs:
    Tensor* tensors
    Int count


cdef void _run_entry(void* machine, void* data) noexcept nogil:
    cdef Machine* m = <Machine*>machine
    cdef _Inputs* inputs = <_Inputs*>data
    m.trap.position = 0
    push_frame(m, 0)
    for i in range(inputs.count):
        tensor = borrow(m, &m.frame.tensors[i], &inputs.tensors[i])
        tensor.storage, inputs.tensors[i].storage = inputs.tensors[i].storage, NULL
    run_function(m, 0)


cdef bint _interrupted(Machine* m) noexcept nogil:
    with gil:
        device = <Device>m.host
        try:
            PyErr_CheckSignals()
            return device.post is not None and device.post.poll()
        except BaseException as error:
            device.error = error
            return True


cdef void _call_routine(Machine* m, const Int* words, Int count) noexcept nogil:
    """No error may jump while the GIL is held, so the results are copied afterwards."""
    cdef Tensor** tensors = m.frame.tensors
    cdef Tensor result
    cdef char[256] message
    cdef bint succeeded
    for i in range(words[1]):
        pack(m, tensors[words[2 + i]], False)
    with gil:
        succeeded = (<Device>m.host).call_routine(words, message, sizeof(message))
    if not succeeded:
        fault(m, "%s", message)
    result.storage = NULL
    for i in range(2 + words[1], count):
        with gil:
            (<Device>m.host).take_answer(&result)
        pack(m, share(m, &tensors[words[i]], &result), True)
    with gil:
        (<Device>m.host).answers = (<Device>m.host).answer = None


cdef Result _lend(Tensor* tensor):
    """The tensor has to outlive it."""
    cdef Result lent = Result.__new__(Result)
    lent.shape = tuple([tensor.sizes[axis] for axis in range(tensor.rank)])
    lent.size = count_of(tensor) * tensor.width
    lent.data = tensor.data
    return lent


cdef Result _hold(const Message* message):
    cdef Result held = Result.__new__(Result)
    held.storage, held.data, held.size = message.storage, <char*>message.data, message.size
    if held.storage != NULL:
        atomic_add(&held.storage.references, 1)
    return held


cdef bint _send(Machine* m, Int target, const Message* message) noexcept nogil:
    with gil:
        device = <Device>m.host
        try:
            piece = (<const char*>&message.piece)[:sizeof(Piece)]
            device.post.send(target, message.direct, piece, memoryview(_hold(message)))
            return True
        except BaseException as error:
            device.error = error
            return False


cdef Arrival _receive(Machine* m, Message* wanted) noexcept nogil:
    with gil:
        return (<Device>m.host).receive(wanted)


cdef class Device:
    """One device of a team. Without a `post`, it talks to the team's other threads."""

    cdef Machine m
    cdef Team team
    cdef object post
    cdef bytearray received
    cdef object error
    cdef list answers  # of a routine
    cdef object answer  # the one that is being copied
    cdef Int[:, ::1] counters

    def __cinit__(self, Team team, Int number, Int threads, object post=None):
        self.team = team
        self.post = post
        self.m.run = &team.run
        self.m.device = number
        self.m.threads = threads
        self.m.host = <void*>self
        self.m.call_routine = _call_routine
        if post is not None:
            self.m.send, self.m.receive = _send, _receive

    cdef Arrival receive(self, Message* wanted) noexcept:
        cdef bytes piece
        try:
            found = self.post.receive(wanted.source, wanted.direct)
            if found is None:
                return STOPPED if self.post.has_failure else NEVER_SENT
            piece, self.received = found
        except BaseException as error:
            self.error = error
            return STOPPED
        memcpy(&wanted.piece, <char*>piece, sizeof(Piece))
        wanted.data = self.received
        return ARRIVED

    cdef bint call_routine(self, const Int* words, char* message, size_t room) noexcept:
        cdef bytes why = b"stopped"
        try:
            operands = [_lend(self.m.frame.tensors[words[2 + i]]) for i in range(words[1])]
            self.answers = (<object><void*>words[0])(operands)[::-1]
            return True
        except ValueError as error:
            why = str(error).encode()
        except MemoryError:
            why = b"ran out of memory"
        except BaseException as error:
            self.error = error.with_traceback(None)  # whose frames hold the lent tensors
        snprintf(message, room, "%s", <char*>why)
        return False

    cdef void take_answer(self, Tensor* tensor) noexcept:
        self.answer = self.answers.pop()
        _borrow(tensor, self.answer)

    def measure(self, Int[:, ::1] counters):
        """Add each op's nanoseconds to the first row, and the bytes it receives to the second."""
        self.counters = counters
        self.m.nanoseconds = &counters[0, 0]
        self.m.received = &counters[1, 0]

    def run(self, list arrays, Int result_count, bint watches_signals, donated=()):
        """The arrays at the positions `donated` may be written to."""
        cdef Machine* m = &self.m
        cdef _Inputs inputs = _Inputs(<Tensor*>calloc(len(arrays) + 1, sizeof(Tensor)), len(arrays))
        cdef bint succeeded = False
        self.team.inputs.append(arrays)
        if watches_signals:
            m.interrupted = _interrupted
            m.next_poll = nanoseconds() + FIRST_POLL_NANOSECONDS
        try:
            if inputs.tensors == NULL:
                raise MemoryError
            for i in range(inputs.count):
                _borrow(&inputs.tensors[i], arrays[i])
                if i in donated:
                    inputs.tensors[i].storage = new_storage(0)
            with nogil:
                succeeded = guarded(m, _run_entry, &inputs)
            if self.error is not None:
                raise self.error
            if not succeeded:
                raise Failure(m.trap.message.decode(), m.trap.position)
            kept, results = [arrays[i] for i in donated], m.frame.tensors + inputs.count
            return [_take_result(results[i], kept) for i in range(result_count)]
        finally:
            self.error = None
            for i in range(inputs.count if inputs.tensors != NULL else 0):
                release_storage(inputs.tensors[i].storage)
            free(inputs.tensors)
            while m.frame != NULL:
                pop_frame(m)
            leave_run(m.run, not succeeded)
