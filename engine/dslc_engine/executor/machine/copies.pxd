from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy
from dslc_engine.executor.machine.model cimport Machine, Tensor
from dslc_engine.ir.model cimport Int


cdef void fill(Int count, char* target, const char* element, Int width) noexcept nogil
cdef void transpose(
    Int rows, Int columns, char* target, Int row_step, const char* source, Int column_step,
    Int width,
) noexcept nogil
cdef void copy_here(const Tensor* target, const Tensor* source) noexcept nogil
cdef void copy(Machine* m, const Tensor* target, const Tensor* source) noexcept nogil


cdef inline void copy_element(void* target, const void* source, Int width) noexcept nogil:
    if width == 4:
        memcpy(target, source, 4)
    elif width == 8:
        memcpy(target, source, 8)
    elif width == 2:
        memcpy(target, source, 2)
    else:
        memcpy(target, source, 1)


cdef inline void copy_line(
    Int count, char* target, Int target_step, const char* source, Int source_step, Int width
) noexcept nogil:
    cdef Int i
    if count == 1:
        copy_element(target, source, width)
    elif target_step == width and source_step == width:
        memcpy(target, source, count * width)
    elif target_step == width and source_step == 0:
        fill(count, target, source, width)
    elif width == 4:
        for i in range(count):
            (<uint32_t*>(target + i * target_step))[0] = (<uint32_t*>(source + i * source_step))[0]
    elif width == 8:
        for i in range(count):
            (<uint64_t*>(target + i * target_step))[0] = (<uint64_t*>(source + i * source_step))[0]
    elif width == 2:
        for i in range(count):
            (<uint16_t*>(target + i * target_step))[0] = (<uint16_t*>(source + i * source_step))[0]
    else:
        for i in range(count):
            target[i * target_step] = source[i * source_step]
