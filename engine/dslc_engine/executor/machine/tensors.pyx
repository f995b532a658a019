"""Making and viewing tensors. Every view is checked against the tensor that it is of."""

from libc.stdlib cimport free, malloc
from dslc_engine.executor.machine.copies cimport copy
from dslc_engine.executor.machine.model cimport Frame, MAX_RANK, Machine, Storage, Tensor, count_of
from dslc_engine.executor.machine.storage cimport new_storage, release_storage
from dslc_engine.executor.machine.system cimport atomic_add, atomic_read
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport add_overflows, fault, mul_overflows


cdef enum:
    MOST_DETACHED = 64


cdef void drop(Tensor** place) noexcept nogil:
    if place[0] != NULL:
        release_storage(place[0].storage)
        free(place[0])
        place[0] = NULL


cdef Tensor* _new(Machine* m, Tensor** place, Int rank) noexcept nogil:
    drop(place)
    if rank > MAX_RANK:
        fault(m, "needs %lld dimensions or loops, and the limit is %d", rank, MAX_RANK)
    place[0] = <Tensor*>malloc(sizeof(Tensor))
    if place[0] == NULL:
        fault(m, "ran out of memory")
    place[0].storage = NULL
    place[0].rank = rank
    return place[0]


cdef void _refer(Tensor* tensor, Tensor* source) noexcept nogil:
    tensor.storage = source.storage
    tensor.data = source.data
    tensor.width = source.width
    if source.storage != NULL:
        atomic_add(&source.storage.references, 1)


cdef Tensor* borrow(Machine* m, Tensor** place, Tensor* source) noexcept nogil:
    """A view that the source outlives. It is not counted, so threads do not contend for a count."""
    cdef Tensor* tensor = _new(m, place, source.rank)
    tensor.data = source.data
    tensor.width = source.width
    for axis in range(source.rank):
        tensor.sizes[axis] = source.sizes[axis]
        tensor.strides[axis] = source.strides[axis]
    return tensor


cdef Tensor* share(Machine* m, Tensor** place, Tensor* source) noexcept nogil:
    cdef Tensor* tensor = borrow(m, place, source)
    _refer(tensor, source)
    return tensor


cdef void make_dense(Tensor* tensor) noexcept nogil:
    cdef Int stride = tensor.width
    for axis in range(tensor.rank - 1, -1, -1):
        tensor.strides[axis] = stride
        stride *= tensor.sizes[axis]


cdef bint _is_dense(const Tensor* tensor) noexcept nogil:
    cdef Int stride = tensor.width
    for axis in range(tensor.rank - 1, -1, -1):
        if tensor.sizes[axis] != 1 and tensor.strides[axis] != stride:
            return False
        stride *= tensor.sizes[axis]
    return True


cdef Tensor* shaped(Machine* m, Int target, Int width, const Int* sizes, Int rank) noexcept nogil:
    """A dense tensor with no data yet, of the sizes in some scalar registers."""
    cdef Tensor* tensor = _new(m, &m.frame.tensors[target], rank)
    cdef Int extent = width
    for axis in range(rank):
        size = tensor.sizes[axis] = m.frame.scalars[sizes[axis]]
        if size < 0:
            fault(m, "needs the size %lld, which is negative", size)
        if mul_overflows(extent, max(size, 1), &extent):
            fault(m, "needs a tensor of more than 2^63 bytes")
    tensor.width = width
    make_dense(tensor)
    return tensor


cdef void allocate(Machine* m, Tensor* tensor) noexcept nogil:
    cdef Int size = count_of(tensor) * tensor.width
    cdef Storage* storage = new_storage(size)
    if storage == NULL:
        fault(m, "cannot allocate %lld bytes", size)
    tensor.storage = storage
    tensor.data = storage.data
    make_dense(tensor)


cdef void _renew(Machine* m, Tensor* tensor) noexcept nogil:
    cdef Tensor fresh = tensor[0]
    allocate(m, &fresh)
    copy(m, &fresh, tensor)
    release_storage(tensor.storage)
    tensor[0] = fresh


cdef inline bint _is_shared(const Tensor* tensor) noexcept nogil:
    return tensor.storage == NULL or atomic_read(&tensor.storage.references) > 1


cdef void _detach_views(Machine* m, Tensor* tensor) noexcept nogil:
    """If only small views share a tensor's memory, copy those in place of the tensor. A loop that
    reads a slice and writes it back then costs as much as its slices."""
    cdef Tensor* views[MOST_DETACHED]
    cdef Int others = atomic_read(&tensor.storage.references) - 1
    cdef Int budget = count_of(tensor) // 2  # for registers looked at, and elements copied
    cdef Int found = 0
    cdef Frame* frame = m.frame if others <= MOST_DETACHED else NULL
    while frame != NULL and found < others and frame.tensor_count < budget:
        budget -= frame.tensor_count
        for i in range(frame.lent, frame.tensor_count):
            other = frame.tensors[i]
            if other != NULL and other != tensor and other.storage == tensor.storage:
                views[found] = other
                found += 1
                budget = max(budget - count_of(other), -1)
        frame = frame.caller
    for i in range(found if found == others and budget >= 0 else 0):
        _renew(m, views[i])


cdef void pack(Machine* m, Tensor* tensor, bint writable) noexcept nogil:
    cdef bint is_dense = _is_dense(tensor)
    if writable and is_dense and tensor.storage != NULL and _is_shared(tensor):
        _detach_views(m, tensor)
    if not is_dense or (writable and _is_shared(tensor)):
        _renew(m, tensor)


cdef bint _restride(Tensor* result, const Tensor* source) noexcept nogil:
    """Find strides that give the source's elements in order, if there are any."""
    cdef Int axis = source.rank
    cdef Int left = 1  # how much of a run of the source's axes is not yet covered
    cdef Int stride = source.width
    for i in range(result.rank - 1, -1, -1):
        while left % result.sizes[i]:
            axis -= 1
            if left == 1:
                stride = source.strides[axis]
            elif source.sizes[axis] != 1 and source.strides[axis] != stride * left:
                return False
            left *= source.sizes[axis]
        result.strides[i] = stride
        stride *= result.sizes[i]
        left //= result.sizes[i]
    return True


cdef void reshape(Machine* m, const Int* words, Int rank) noexcept nogil:
    cdef Tensor* source = m.frame.tensors[words[1]]
    cdef Tensor* result = shaped(m, words[0], source.width, words + 2, rank)
    cdef Int count = count_of(source)
    if count_of(result) != count:
        fault(m, "cannot make %lld elements out of %lld", count_of(result), count)
    if count and not _restride(result, source):
        _renew(m, source)
        make_dense(result)
    _refer(result, source)


cdef void view(Machine* m, const Int* words) noexcept nogil:
    cdef const Int* scalars = m.frame.scalars
    cdef Tensor* source = m.frame.tensors[words[1]]
    cdef Tensor* result = shaped(m, words[0], source.width, words + 3, words[2])
    cdef bint empty
    cdef Int[2] ends  # the lowest and the highest index
    cdef Int reach = 0
    _refer(result, source)
    for axis in range(result.rank):
        result.strides[axis] = 0
    words += 3 + result.rank
    for axis in range(source.rank):
        empty = False
        ends[0] = ends[1] = scalars[words[0]]
        result.data += ends[0] * source.strides[axis]
        for term in range(words[1]):
            loop = words[2 + 2 * term]
            factor = scalars[words[3 + 2 * term]]
            result.strides[loop] += factor * source.strides[axis]
            empty = empty or result.sizes[loop] == 0
            if mul_overflows(factor, result.sizes[loop] - 1, &reach) or add_overflows(
                ends[reach > 0], reach, &ends[reach > 0]
            ):
                fault(m, "reaches an index beyond 2^63 in dimension %lld", axis)
        if not empty:
            check_index(m, source, axis, ends[0])
            check_index(m, source, axis, ends[1])
        words += 2 + 2 * words[1]
