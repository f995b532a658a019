from dslc_engine.executor.machine.model cimport Machine, Tensor
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport fault


cdef void drop(Tensor** place) noexcept nogil
cdef Tensor* borrow(Machine* m, Tensor** place, Tensor* source) noexcept nogil
cdef Tensor* share(Machine* m, Tensor** place, Tensor* source) noexcept nogil
cdef void make_dense(Tensor* tensor) noexcept nogil
cdef Tensor* shaped(Machine* m, Int target, Int width, const Int* sizes, Int rank) noexcept nogil
cdef void allocate(Machine* m, Tensor* tensor) noexcept nogil
cdef void pack(Machine* m, Tensor* tensor, bint writable) noexcept nogil
cdef void reshape(Machine* m, const Int* words, Int rank) noexcept nogil
cdef void view(Machine* m, const Int* words) noexcept nogil


cdef inline void check_index(Machine* m, Tensor* tensor, Int axis, Int index) noexcept nogil:
    if <size_t>index >= <size_t>tensor.sizes[axis]:
        fault(
            m, "reaches the index %lld in dimension %lld, whose size is %lld",
            index, axis, tensor.sizes[axis],
        )


cdef inline char* element_at(
    Machine* m, Tensor* tensor, const Int* indices, Int count
) noexcept nogil:
    cdef char* address = tensor.data
    for axis in range(count):
        check_index(m, tensor, axis, m.frame.scalars[indices[axis]])
        address += m.frame.scalars[indices[axis]] * tensor.strides[axis]
    return address
