"""`dslc.scan` and `dslc.scatter`, which apply one primitive to the rows of dense tensors."""

from dslc_engine.executor.machine.model cimport Machine, Primitive, Tensor, count_of
from dslc_engine.executor.machine.workers cimport run_tasks
from dslc_engine.ir.model cimport Int


cdef enum:
    TASK_BYTES = 1 << 17

ctypedef struct Scanning:
    Primitive scan
    Tensor* rows
    Int length
    Int count
    Int task_rows


cdef void _scan(void* data, Int task) noexcept nogil:
    cdef Scanning* job = <Scanning*>data
    for number in range(task * job.task_rows, min((task + 1) * job.task_rows, job.count)):
        row = job.rows.data + number * job.length * job.rows.width
        job.scan(job.length, row, row, NULL, NULL)


cdef void scan_rows(Machine* m, const Int* words) noexcept nogil:
    cdef Tensor* rows = m.frame.tensors[words[1]]
    cdef Int length = rows.sizes[rows.rank - 1]
    if count_of(rows) == 0:
        return
    cdef Int task_rows = max(TASK_BYTES // (length * rows.width), 1)
    cdef Scanning job = Scanning(
        <Primitive>words[0], rows, length, count_of(rows) // length, task_rows
    )
    run_tasks(m, _scan, &job, (job.count + task_rows - 1) // task_rows)


cdef void scatter_rows(Machine* m, const Int* words) noexcept nogil:
    """On one thread, since rows may overlap."""
    cdef Tensor* target = m.frame.tensors[words[2]]
    cdef const Int* starts = <Int*>m.frame.tensors[words[3]].data
    cdef Tensor* rows = m.frame.tensors[words[4]]
    cdef Int count = count_of(m.frame.tensors[words[3]])
    cdef Int size = count_of(target)
    if count_of(rows) == 0:
        return
    cdef Int length = count_of(rows) // count
    if length == 1:
        (<Primitive>words[1])(count, target.data, starts, rows.data, &size)
        return
    for i in range(count):
        if 0 <= starts[i] <= size - length:
            there = target.data + starts[i] * rows.width
            (<Primitive>words[0])(length, there, there, rows.data + i * length * rows.width, NULL)
