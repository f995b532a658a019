"""Devices as Python sees them: arrays in, arrays or an error out."""

from cpython.buffer cimport (
    PyBUF_READ, PyBUF_STRIDES, PyBUF_WRITE, PyBuffer_FillInfo, PyBuffer_Release, PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from cpython.memoryview cimport PyMemoryView_FromMemory
from libc.stdlib cimport calloc, free
from dslc_engine.executor.exchanges cimport Exchange, close_run, leave_run, open_run
from dslc_engine.executor.machine cimport pop_frame, push_frame, run_function
from dslc_engine.executor.model cimport MAX_RANK, Machine, Run, Storage, Tensor
from dslc_engine.executor.storage cimport release_storage
from dslc_engine.executor.system cimport nanoseconds
from dslc_engine.executor.tensors cimport count_of, share
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport guarded


cdef enum:
    FIRST_POLL_NANOSECONDS = 50000000


class Failure(Exception):
    """Its arguments: the message, and the number of the op or -1 if the device was stopped."""


cdef class Result:
    """The bytes of a dense tensor, for NumPy to wrap."""

    cdef Storage* storage
    cdef char* data
    cdef Int size
    cdef readonly tuple shape

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.data, self.size, False, flags)

    def __dealloc__(self):
        release_storage(self.storage)


cdef Result _take_result(Tensor* tensor):
    cdef Result result = Result.__new__(Result)
    result.shape = tuple([tensor.sizes[axis] for axis in range(tensor.rank)])
    result.size = count_of(tensor) * tensor.width
    result.data = tensor.data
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
        share(m, &m.frame.tensors[i], &inputs.tensors[i])
    run_function(m, 0)


cdef bint _interrupted(Machine* m) noexcept nogil:
    with gil:
        try:
            PyErr_CheckSignals()
        except BaseException as error:
            (<Device>m.host).error = error
            return True
    return False


cdef object _bytes_of(Tensor* tensor, int access):
    return PyMemoryView_FromMemory(tensor.data, count_of(tensor) * tensor.width, access)


cdef bint _transport(Machine* m, const Int* words) noexcept nogil:
    cdef const Exchange* op = <const Exchange*>words
    cdef const Int* s = m.frame.scalars
    with gil:
        try:
            (<Device>m.host).transport(
                op.pattern,
                op.direct,
                tuple([s[op.first] + (<const Int*>(op + 1))[i] for i in range(op.size)]),
                s[op.peer],
                _bytes_of(m.frame.tensors[op.source], PyBUF_READ),
                _bytes_of(m.frame.tensors[op.target], PyBUF_WRITE),
            )
        except BaseException as error:
            (<Device>m.host).error = error
            return False
    return True


cdef class Device:
    """One device of a team. Without a `transport`, it talks to the team's other threads."""

    cdef Machine m
    cdef Team team
    cdef object transport
    cdef object error
    cdef Int[:, ::1] counters

    def __cinit__(self, Team team, Int number, Int threads, object transport=None):
        self.team = team
        self.transport = transport
        self.m.run = &team.run
        self.m.device = number
        self.m.threads = threads
        self.m.host = <void*>self
        if transport is not None:
            self.m.transport = _transport

    def measure(self, Int[:, ::1] counters):
        """Add each op's nanoseconds to the first row, and the bytes it receives to the second."""
        self.counters = counters
        self.m.nanoseconds = &counters[0, 0]
        self.m.received = &counters[1, 0]

    def run(self, list arrays, Int result_count, bint watches_signals):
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
            with nogil:
                succeeded = guarded(m, _run_entry, &inputs)
            if self.error is not None:
                raise self.error
            if not succeeded:
                raise Failure(m.trap.message.decode(), m.trap.position)
            return [_take_result(m.frame.tensors[inputs.count + i]) for i in range(result_count)]
        finally:
            self.error = None
            free(inputs.tensors)
            while m.frame != NULL:
                pop_frame(m)
            leave_run(m.run, not succeeded)
