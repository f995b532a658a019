"""`dslc.order`: the positions of the lowest integers of each row, in a stable order."""

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy, memset
from dslc_engine.executor.machine.model cimport Machine, Storage, Tensor, count_of
from dslc_engine.executor.machine.storage cimport new_storage, release_storage
from dslc_engine.executor.machine.system cimport atomic_add
from dslc_engine.executor.machine.workers cimport run_tasks
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport fault


cdef enum:
    TASK_KEYS = 1 << 15
    MOST_INSERTED = 48  # a longer list is sorted by its bytes

ctypedef fused Key:
    int32_t
    int64_t

ctypedef struct Entry:
    Int key
    Int position

ctypedef struct Ordering:
    const Tensor* keys
    Int* positions
    Int rows
    Int length
    Int wanted
    Int room  # for the candidates of one row
    Int task_rows
    Int failures


cdef inline void _insert(Entry* entries, Int place, Entry entry) noexcept nogil:
    while place and entries[place - 1].key > entry.key:
        entries[place] = entries[place - 1]
        place -= 1
    entries[place] = entry


cdef void _sort_by_bytes(Entry* entries, Entry* spare, Int count) noexcept nogil:
    """A radix sort of each key's distance from the lowest, as far as the distances have bytes."""
    cdef Entry* source = entries
    cdef Int[256] places
    cdef uint64_t reach = 0
    cdef Int lowest = entries[0].key
    cdef Int shift = 0
    cdef Int total, i
    for i in range(count):
        lowest = min(lowest, entries[i].key)
    for i in range(count):
        reach |= <uint64_t>(entries[i].key - lowest)
    while shift < 64 and reach >> shift:
        if reach >> shift & 255:
            memset(places, 0, sizeof(places))
            for i in range(count):
                places[(source[i].key - lowest) >> shift & 255] += 1
            total = 0
            for i in range(256):
                places[i], total = total, total + places[i]
            for i in range(count):
                place = &places[(source[i].key - lowest) >> shift & 255]
                spare[place[0]] = source[i]
                place[0] += 1
            source, spare = spare, source
        shift += 8
    if source != entries:
        memcpy(entries, source, count * sizeof(Entry))


cdef void _find_few(Ordering* job, const Key* keys, Entry* entries) noexcept nogil:
    cdef Int last = job.wanted - 1
    cdef Int i
    for i in range(job.wanted):
        _insert(entries, i, Entry(keys[i], i))
    cdef Int bound = entries[last].key
    for i in range(job.wanted, job.length):
        if keys[i] < bound:
            _insert(entries, last, Entry(keys[i], i))
            bound = entries[last].key


cdef void _order_row(Ordering* job, const Key* keys, Entry* entries) noexcept nogil:
    """Only a key below the last of those wanted so far becomes a candidate. When there is no room
    for more of them, they are sorted and cut back."""
    cdef Int count = job.room
    cdef Int length = job.length
    cdef Int next = count
    cdef Int i
    if job.wanted <= MOST_INSERTED:
        _find_few(job, keys, entries)
        return
    for i in range(count):
        entries[i] = Entry(keys[i], i)
    while True:
        _sort_by_bytes(entries, entries + job.room, count)
        if next == length:
            return
        count = job.wanted
        bound = entries[count - 1].key
        while next < length:
            next += 1
            if keys[next - 1] < bound:
                entries[count] = Entry(keys[next - 1], next - 1)
                count += 1
                if count == job.room:
                    break


cdef void _order_rows(void* data, Int task) noexcept nogil:
    cdef Ordering* job = <Ordering*>data
    cdef Storage* storage = new_storage(2 * job.room * sizeof(Entry))
    if storage == NULL:
        atomic_add(&job.failures, 1)
        return
    cdef Entry* entries = <Entry*>storage.data
    for row in range(task * job.task_rows, min((task + 1) * job.task_rows, job.rows)):
        if job.keys.width == 4:
            _order_row(job, <const int32_t*>job.keys.data + row * job.length, entries)
        else:
            _order_row(job, <const int64_t*>job.keys.data + row * job.length, entries)
        for i in range(job.wanted):
            job.positions[row * job.wanted + i] = entries[i].position
    release_storage(storage)


cdef void find_order(Machine* m, const Int* words) noexcept nogil:
    cdef const Tensor* result = m.frame.tensors[words[0]]
    cdef Ordering job
    job.keys = m.frame.tensors[words[1]]
    job.positions = <Int*>result.data
    job.length = job.keys.sizes[job.keys.rank - 1]
    job.wanted = result.sizes[result.rank - 1]
    if job.wanted > job.length:
        fault(m, "asks for %lld elements of %lld", job.wanted, job.length)
    if count_of(result) == 0:
        return
    job.rows = count_of(result) // job.wanted
    job.room = min(2 * job.wanted, job.length)
    job.task_rows = max(TASK_KEYS // job.length, 1)
    job.failures = 0
    run_tasks(m, _order_rows, &job, (job.rows + job.task_rows - 1) // job.task_rows)
    if job.failures:
        fault(m, "ran out of memory")
