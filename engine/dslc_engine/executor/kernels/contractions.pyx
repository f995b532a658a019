"""Contractions, as matrix products: of the BLAS for floats, and of primitives for integers.

The operands come as views with an axis for each loop: batch, rows, columns, then the summed ones.
One whose axes do not form a matrix, as the windows of a convolution do not, is copied piece by
piece into one.
"""

from libc.limits cimport INT_MAX
from libc.string cimport memcmp
from dslc_engine.executor.machine.copies cimport copy, copy_here
from dslc_engine.executor.machine.model cimport MAX_RANK, Machine, Storage, Tensor, count_of
from dslc_engine.executor.machine.storage cimport new_storage, release_storage
from dslc_engine.executor.machine.system cimport atomic_add
from dslc_engine.executor.machine.tensors cimport make_dense
from dslc_engine.executor.machine.workers cimport run_tasks
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport fault


cdef enum:  # of CBLAS
    ROW_MAJOR = 101
    COLUMN_MAJOR = 102
    AS_IT_IS = 111
    TRANSPOSED = 112

cdef enum Role:
    BATCH
    ROW
    COLUMN
    SUMMED

cdef enum:
    OUT = 0
    LEFT = 1
    RIGHT = 2
    SMALLEST_TASK = 1 << 20  # multiplications
    LARGEST_TASK = 1 << 30
    ENOUGH_ROWS = 256  # for the BLAS to reach its speed
    DOTS_DEPTH = 1024  # so that a few rows of the right factor stay in the first-level cache
    DOTS_BYTES = 1 << 18  # and so many of the left one in the second

ctypedef void (*SingleGemm)(
    int, int, int, int, int, int, float, void*, int, void*, int, float, void*, int
) noexcept nogil
ctypedef void (*DoubleGemm)(
    int, int, int, int, int, int, double, void*, int, void*, int, double, void*, int
) noexcept nogil
ctypedef void (*SingleGemv)(
    int, int, int, int, float, void*, int, void*, int, float, void*, int
) noexcept nogil
ctypedef void (*DoubleGemv)(
    int, int, int, int, double, void*, int, void*, int, double, void*, int
) noexcept nogil

ctypedef struct Product:
    Routines routines
    Tensor* operands[3]
    Role roles[MAX_RANK]
    bint has_vector  # as a factor
    bint adds  # to what is in the result; only gemm is trusted to overwrite a NaN there
    Int split  # an axis that is cut into pieces
    Int piece
    Int pieces
    Int products  # the batches times the pieces
    Int task_products
    Int failures

ctypedef struct Matrix:
    Tensor elements  # the axes of its rows, and then those of its columns
    Int rows
    Int columns
    char* data
    Int leading  # the distance between rows; between columns if it is transposed
    bint transposed
    Storage* packed


cdef Int _extent(Product* product, Role role) noexcept nogil:
    cdef Int size = 1
    for axis in range(product.operands[OUT].rank):
        if product.roles[axis] == role:
            size *= product.operands[OUT].sizes[axis]
    return size


cdef Int _append_axes(
    Product* product, Tensor* source, Role role, Int piece, Tensor* view
) noexcept nogil:
    """Return the stride, in elements, that walks them as one axis: 0 if it has just one element,
    and -1 if there is none."""
    cdef Int stride = 0
    for axis in range(source.rank):
        size = piece if axis == product.split else source.sizes[axis]
        if product.roles[axis] != role or size == 1:
            continue
        step = source.strides[axis] // source.width
        stride = step if step > 0 and (stride == 0 or stride == step * size) else -1
        view.sizes[view.rank] = size
        view.strides[view.rank] = source.strides[axis]
        view.rank += 1
    return stride


cdef bint _describe(Product* product, Int which, Int piece, Matrix* matrix) noexcept nogil:
    """Whether an operand can be used where it lies. For `Dots` the right one is transposed."""
    cdef Tensor* source = product.operands[which]
    cdef Tensor* view = &matrix.elements
    view.rank = 0
    view.width = source.width
    cdef bint is_blas = product.routines.dots == NULL
    cdef Role first = ROW if which != RIGHT else SUMMED if is_blas else COLUMN
    cdef Role second = COLUMN if which == OUT or first == SUMMED else SUMMED
    cdef Int down = _append_axes(product, source, first, piece, view)
    matrix.rows = count_of(view)
    cdef Int across = _append_axes(product, source, second, piece, view)
    matrix.columns = count_of(view) // matrix.rows
    matrix.transposed = across > 1
    if matrix.transposed:
        matrix.leading = across
        return is_blas and 0 <= down <= 1 and matrix.rows <= across <= INT_MAX
    matrix.leading = down or matrix.columns
    return across >= 0 and matrix.columns <= matrix.leading <= INT_MAX


cdef Tensor _packed_view(Matrix* matrix) noexcept nogil:
    cdef Tensor dense = matrix.elements
    make_dense(&dense)
    dense.data = matrix.data
    return dense


cdef bint _prepare(Product* product, Int which, Int number, Matrix* matrix) noexcept nogil:
    cdef Tensor* source = product.operands[which]
    cdef Int start = number % product.pieces * product.piece
    cdef Int piece = min(product.piece, source.sizes[product.split] - start)
    cdef Tensor dense
    matrix.data = source.data + start * source.strides[product.split]
    number //= product.pieces
    for axis in range(source.rank - 1, -1, -1):
        if product.roles[axis] == BATCH:
            matrix.data += number % source.sizes[axis] * source.strides[axis]
            number //= source.sizes[axis]
    matrix.elements.data = matrix.data
    matrix.packed = NULL
    if _describe(product, which, piece, matrix):
        return True
    matrix.packed = new_storage(matrix.rows * matrix.columns * source.width)
    if matrix.packed == NULL:
        return False
    matrix.data = matrix.packed.data
    matrix.transposed = False
    matrix.leading = matrix.columns
    if which != OUT or product.adds:
        dense = _packed_view(matrix)
        copy_here(&dense, &matrix.elements)
    return True


cdef void _by_gemm(Product* product, Matrix* out, Matrix* left, Matrix* right) noexcept nogil:
    cdef int order = COLUMN_MAJOR if out.transposed else ROW_MAJOR
    cdef int first = AS_IT_IS if left.transposed == out.transposed else TRANSPOSED
    cdef int second = AS_IT_IS if right.transposed == out.transposed else TRANSPOSED
    if out.elements.width == sizeof(float):
        (<SingleGemm>product.routines.gemm)(
            order, first, second, out.rows, out.columns, left.columns, 1, left.data, left.leading,
            right.data, right.leading, product.adds, out.data, out.leading,
        )
    else:
        (<DoubleGemm>product.routines.gemm)(
            order, first, second, out.rows, out.columns, left.columns, 1, left.data, left.leading,
            right.data, right.leading, product.adds, out.data, out.leading,
        )


cdef inline Int _increment(Matrix* vector) noexcept nogil:
    return vector.leading if vector.transposed == (vector.rows == 1) else 1


cdef void _by_gemv(
    Product* product, Matrix* out, Matrix* matrix, int form, Matrix* vector
) noexcept nogil:
    cdef int order = COLUMN_MAJOR if matrix.transposed else ROW_MAJOR
    if out.elements.width == sizeof(float):
        (<SingleGemv>product.routines.gemv)(
            order, form, matrix.rows, matrix.columns, 1, matrix.data, matrix.leading,
            vector.data, _increment(vector), 1, out.data, _increment(out),
        )
    else:
        (<DoubleGemv>product.routines.gemv)(
            order, form, matrix.rows, matrix.columns, 1, matrix.data, matrix.leading,
            vector.data, _increment(vector), 1, out.data, _increment(out),
        )


cdef void _by_dots(Product* product, Matrix* out, Matrix* left, Matrix* right) noexcept nogil:
    cdef Int[3] steps = [out.leading, left.leading, right.leading]
    cdef Int width = left.elements.width
    cdef Int rows = DOTS_BYTES // (min(left.columns, <Int>DOTS_DEPTH) * width)
    for block in range((out.rows + rows - 1) // rows):
        for part in range((left.columns + DOTS_DEPTH - 1) // DOTS_DEPTH):
            top, start = block * rows, part * DOTS_DEPTH
            product.routines.dots(
                min(rows, out.rows - top), out.columns, min(<Int>DOTS_DEPTH, left.columns - start),
                out.data + top * out.leading * out.elements.width,
                left.data + (top * left.leading + start) * width, right.data + start * width, steps,
            )


cdef void _multiply(Product* product, Matrix* out, Matrix* left, Matrix* right) noexcept nogil:
    cdef Tensor dense
    if product.routines.dots != NULL:
        _by_dots(product, out, left, right)
    elif not product.has_vector:
        _by_gemm(product, out, left, right)
    elif out.rows == 1:
        _by_gemv(product, out, right, TRANSPOSED, left)
    else:
        _by_gemv(product, out, left, AS_IT_IS, right)
    if out.packed != NULL:
        dense = _packed_view(out)
        copy_here(&out.elements, &dense)


cdef void _run_task(void* data, Int task) noexcept nogil:
    cdef Product* product = <Product*>data
    cdef Matrix[3] matrices
    cdef Int first = task * product.task_products
    cdef Int ready
    for number in range(first, min(first + product.task_products, product.products)):
        ready = 0
        for which in range(3):
            ready += _prepare(product, which, number, &matrices[which])
        if ready == 3:
            _multiply(product, &matrices[OUT], &matrices[LEFT], &matrices[RIGHT])
        else:
            atomic_add(&product.failures, 1)
        for which in range(3):
            release_storage(matrices[which].packed)


cdef void _limit_packing(Product* product, Role role, Int which) noexcept nogil:
    """Outer axes become batch axes while that leaves the BLAS enough, so that copies stay small."""
    cdef Matrix matrix
    for axis in range(product.operands[OUT].rank):
        if product.roles[axis] != role:
            continue
        if _describe(product, which, 0, &matrix) and _describe(product, OUT, 0, &matrix):
            return
        if _extent(product, role) // product.operands[OUT].sizes[axis] < ENOUGH_ROWS:
            return
        product.roles[axis] = BATCH


cdef void _divide(Product* product, Int threads) noexcept nogil:
    """Cut the longer side of the result, if the batches alone are too few or too large."""
    cdef const Int* sizes = product.operands[OUT].sizes
    cdef Int rows = _extent(product, ROW)
    cdef Int columns = _extent(product, COLUMN)
    cdef Int batches = _extent(product, BATCH)
    cdef Int work = rows * columns * _extent(product, SUMMED)
    cdef Int wanted = 1 if batches >= 4 * threads or batches % threads == 0 else threads
    wanted *= 1 + work // wanted // LARGEST_TASK
    wanted = min(wanted, max(work // SMALLEST_TASK, 1))
    for axis in range(product.operands[OUT].rank):
        if product.roles[axis] == (ROW if rows >= columns else COLUMN):
            if product.split < 0 or sizes[product.split] < min(wanted, sizes[axis]):
                product.split = axis
    if product.split < 0:  # both sides are one element, so any axis of theirs will do
        product.split = product.operands[OUT].rank - 1
        wanted = 1
    product.piece = (sizes[product.split] + wanted - 1) // wanted
    product.pieces = (sizes[product.split] + product.piece - 1) // product.piece
    product.products = batches * product.pieces
    product.task_products = max(SMALLEST_TASK // (work // product.pieces + 4096), 1)


cdef bint _is_zero(const Tensor* tensor) noexcept nogil:
    cdef Int zero = 0
    for axis in range(tensor.rank):
        if tensor.strides[axis] and tensor.sizes[axis] > 1:
            return False
    return memcmp(tensor.data, &zero, tensor.width) == 0


cdef void contract(Machine* m, const Int* words) noexcept nogil:
    cdef Product product
    product.routines = (<const Routines*>words)[0]
    words += sizeof(Routines) // sizeof(Int)
    cdef Tensor out = m.frame.tensors[words[0]][0]
    cdef Tensor initial = m.frame.tensors[words[1]][0]
    cdef Int axis = 0
    product.operands[OUT] = m.frame.tensors[words[0]]
    product.operands[LEFT] = m.frame.tensors[words[2]]
    product.operands[RIGHT] = m.frame.tensors[words[3]]
    for role in range(<int>SUMMED + 1):
        for _ in range(words[4 + role] if role < SUMMED else out.rank - axis):
            product.roles[axis] = <Role>role
            axis += 1
    cdef bint empty = count_of(&out) == 0
    out.rank = words[4] + words[5] + words[6]
    product.has_vector = _extent(&product, ROW) == 1 or _extent(&product, COLUMN) == 1
    product.adds = (
        empty or product.has_vector or product.routines.dots != NULL or not _is_zero(&initial)
    )
    if product.adds:
        copy(m, &out, &initial)
    if empty:
        return
    product.split = -1
    product.failures = 0
    _limit_packing(&product, ROW, LEFT)
    _limit_packing(&product, COLUMN, RIGHT)
    if max(_extent(&product, ROW), _extent(&product, COLUMN), _extent(&product, SUMMED)) > INT_MAX:
        fault(m, "needs a matrix with more than 2^31 rows or columns")
    _divide(&product, m.threads)
    run_tasks(
        m, _run_task, &product,
        (product.products + product.task_products - 1) // product.task_products,
    )
    if product.failures:
        fault(m, "ran out of memory")
