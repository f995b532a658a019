"""Copying between strided tensors."""

from libc.stdlib cimport llabs
from dslc_engine.executor.machine.model cimport LINE, Machine, Tensor, count_of
from dslc_engine.executor.machine.workers cimport run_tasks
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport fault


cdef extern from * nogil:
    """
    #if defined(__clang__) || __GNUC__ >= 12
    #define DSLC_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
    #else
    #define DSLC_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vector){__VA_ARGS__})
    #endif
    #define DSLC_ZIP_2(n, at) at, at + n
    #define DSLC_ZIP_4(n, at) DSLC_ZIP_2(n, at), DSLC_ZIP_2(n, at + 1)
    #define DSLC_ZIP_8(n, at) DSLC_ZIP_4(n, at), DSLC_ZIP_4(n, at + 2)
    #define DSLC_ZIP_16(n, at) DSLC_ZIP_8(n, at), DSLC_ZIP_8(n, at + 4)
    #define DSLC_UNROLLED _Pragma("GCC unroll 16")

    /* Zipping the first half of n vectors with the second, log n times, transposes them. */
    #define DSLC_SQUARE(T, n) { \\
      typedef T vector __attribute__((vector_size(16))); \\
      vector v[n], w[n]; \\
      DSLC_UNROLLED for (int i = 0; i < n; i++) memcpy(&v[i], source + i * column_step, 16); \\
      DSLC_UNROLLED for (int round = 0; round < __builtin_ctz(n); round++) { \\
        DSLC_UNROLLED for (int i = 0; i < n / 2; i++) { \\
          w[2 * i] = DSLC_SHUFFLE(v[i], v[i + n / 2], DSLC_ZIP_##n(n, 0)); \\
          w[2 * i + 1] = DSLC_SHUFFLE(v[i], v[i + n / 2], DSLC_ZIP_##n(n, n / 2)); \\
        } \\
        DSLC_UNROLLED for (int i = 0; i < n; i++) v[i] = w[i]; \\
      } \\
      DSLC_UNROLLED for (int i = 0; i < n; i++) memcpy(target + i * row_step, &v[i], 16); \\
    }

    static inline void dslc_transpose_square(char *target, long long row_step, const char *source,
                                             long long column_step, long long width) {
      if (width == 4) DSLC_SQUARE(uint32_t, 4)
      else if (width == 2) DSLC_SQUARE(uint16_t, 8)
      else if (width == 8) DSLC_SQUARE(uint64_t, 2)
      else DSLC_SQUARE(uint8_t, 16)
    }
    """
    void transpose_square "dslc_transpose_square"(
        char* target, Int row_step, const char* source, Int column_step, Int width
    )

cdef enum:
    TASK_BYTES = 1 << 18
    VECTOR = 16  # bytes
    STRIP = 32  # elements; what is read across its layout goes in strips that stay in the cache

ctypedef struct Copying:
    Tensor target
    Tensor source
    Int rows  # of the first axis, in each task


cdef void fill(Int count, char* target, const char* element, Int width) noexcept nogil:
    cdef char[LINE] line
    cdef Int size = count * width
    cdef Int done = 0
    for i in range(min(count, LINE // width)):
        copy_element(line + i * width, element, width)
    while done + LINE <= size:
        memcpy(target + done, line, LINE)
        done += LINE
    memcpy(target + done, line, size - done)


cdef void transpose(
    Int rows, Int columns, char* target, Int row_step, const char* source, Int column_step,
    Int width,
) noexcept nogil:
    """The target is dense along its rows, and the source along its columns. Each line of the
    source is used up at once, since lines that lie a power of two apart evict one another."""
    cdef Int side = VECTOR // width
    cdef Int whole_rows = rows - rows % side
    cdef Int whole_columns = columns - columns % side
    cdef Int top = 0
    cdef Int bottom, row, column
    while top < whole_rows:
        bottom = min(top + LINE // width, whole_rows)
        column = 0
        while column < whole_columns:
            row = top
            while row < bottom:
                transpose_square(
                    target + row * row_step + column * width, row_step,
                    source + row * width + column * column_step, column_step, width,
                )
                row += side
            column += side
        top = bottom
    for row in range(whole_rows if whole_columns == columns else 0, rows):
        column = whole_columns if row < whole_rows else 0
        copy_line(
            columns - column, target + row * row_step + column * width, width,
            source + row * width + column * column_step, column_step, width,
        )


cdef inline void _swap(Int* numbers, Int first, Int second) noexcept nogil:
    numbers[first], numbers[second] = numbers[second], numbers[first]


cdef void _simplify(Copying* job, const Tensor* target, const Tensor* source) noexcept nogil:
    """Drop the axes of size one, and merge those that both sides walk as one."""
    cdef Int rank = 0
    for axis in range(target.rank):
        size = target.sizes[axis]
        if size == 1:
            continue
        if rank and job.target.strides[rank - 1] == target.strides[axis] * size and (
            job.source.strides[rank - 1] == source.strides[axis] * size
        ):
            rank -= 1
            size *= job.target.sizes[rank]
        job.target.sizes[rank] = size
        job.target.strides[rank] = target.strides[axis]
        job.source.strides[rank] = source.strides[axis]
        rank += 1
    if rank == 0:
        rank = job.target.sizes[0] = 1
        job.target.strides[0] = job.source.strides[0] = 0
    for axis in range(rank - 2):  # the one along which the source is dense goes next to the last
        if job.source.strides[axis] == target.width != job.source.strides[rank - 1]:
            _swap(job.target.sizes, axis, rank - 2)
            _swap(job.target.strides, axis, rank - 2)
            _swap(job.source.strides, axis, rank - 2)
    job.target.rank = rank
    job.target.width = target.width
    job.target.data = target.data
    job.source.data = source.data


cdef void _copy_axis(
    Copying* job, Int axis, Int count, char* target, const char* source
) noexcept nogil:
    cdef const Int* to = job.target.strides + axis
    cdef const Int* of = job.source.strides + axis
    cdef Int inner = job.target.rank - 1 - axis
    cdef Int start = 0
    cdef Int i
    if inner == 0:
        copy_line(count, target, to[0], source, of[0], job.target.width)
        return
    cdef Int length = job.target.sizes[axis + 1]
    if inner > 1:
        for i in range(count):
            _copy_axis(job, axis + 1, length, target + i * to[0], source + i * of[0])
        return
    if of[0] == to[1] == job.target.width != of[1]:
        transpose(count, length, target, to[0], source, of[1], job.target.width)
        return
    cdef Int strip = STRIP if llabs(of[1]) > llabs(of[0]) > 0 else length
    while start < length:
        for i in range(count):
            copy_line(
                min(strip, length - start), target + i * to[0] + start * to[1], to[1],
                source + i * of[0] + start * of[1], of[1], job.target.width,
            )
        start += strip


cdef void _copy_rows(void* data, Int task) noexcept nogil:
    cdef Copying* job = <Copying*>data
    cdef Int first = task * job.rows
    _copy_axis(
        job, 0, min(job.rows, job.target.sizes[0] - first),
        job.target.data + first * job.target.strides[0],
        job.source.data + first * job.source.strides[0],
    )


cdef void copy_here(const Tensor* target, const Tensor* source) noexcept nogil:
    """Copy between tensors of one shape, on this thread."""
    cdef Copying job
    _simplify(&job, target, source)
    _copy_axis(&job, 0, job.target.sizes[0], target.data, source.data)


cdef void copy(Machine* m, const Tensor* target, const Tensor* source) noexcept nogil:
    cdef Copying job
    cdef Int size = count_of(target) * target.width
    for axis in range(target.rank):
        if source.sizes[axis] != target.sizes[axis]:
            fault(
                m, "needs the size %lld in dimension %lld, and finds %lld",
                target.sizes[axis], axis, source.sizes[axis],
            )
    if size:
        _simplify(&job, target, source)
        job.rows = max(TASK_BYTES // (size // job.target.sizes[0]), 1)
        if job.source.strides[0] == target.width:
            job.rows = max(job.rows, LINE // target.width)
        run_tasks(m, _copy_rows, &job, (job.target.sizes[0] + job.rows - 1) // job.rows)
