"""Running the steps of a kernel on one tile."""

from libc.stdint cimport uint8_t
from libc.string cimport memset
from dslc_engine.executor.kernels.launches cimport (
    Launch, Slot, Stage, Step, staged_row_bytes,
)
from dslc_engine.executor.machine.copies cimport copy_element, copy_line, transpose
from dslc_engine.executor.machine.model cimport LINE, Tensor, count_of
from dslc_engine.executor.machine.opcodes cimport (
    ASSIGN, COMPUTE, FETCH, GATHER_ROW, INDEX, LOAD, LOCATE, SCALAR, STATE, STORE, UPDATE,
)
from dslc_engine.executor.machine.system cimport atomic_add
from dslc_engine.ir.model cimport Int


cdef extern from * nogil:
    """
    /* Without the empty statement, GCC finds that a loop of these does nothing, and drops it. */
    #define dslc_prefetch(at) do { __builtin_prefetch(at); __asm__ volatile(""); } while (0)
    """
    void prefetch "dslc_prefetch"(const void* address)

cdef enum:
    FETCH_AHEAD_FROM = 1 << 17  # elements in a launch; fewer are likely to be in the cache
    MOST_LINES = 24  # that are asked for at once


cdef void note_failure(Launch* launch, Int step, Int index) noexcept nogil:
    if atomic_add(&launch.failures, 1) == 1:
        launch.failed_step = step
        launch.failed_index = index


cdef void _locate(Task* task, Int index, Int count, Int* out) noexcept nogil:
    cdef const Step* step = &task.launch.steps[index]
    cdef const Tensor* tensor = task.launch.frame.tensors[step.source]
    cdef const Int* indices = <Int*>task.values[step.inputs[0]]
    cdef const Int* offsets = <Int*>task.values[step.inputs[1]]
    cdef const uint8_t* wanted = <uint8_t*>task.values[step.inputs[2]]
    cdef size_t size = tensor.sizes[step.axis]
    cdef Int stride = tensor.strides[step.axis]
    for i in range(count):
        if <size_t>indices[i] < size:
            out[i] = offsets[i] + indices[i] * stride
            continue
        out[i] = offsets[i]
        if wanted == NULL or wanted[i]:
            note_failure(task.launch, index, indices[i])


cdef void _fetch(const Tensor* tensor, Int count, char* out, const Int* offsets) noexcept nogil:
    cdef Int width = tensor.width
    cdef const char* data = tensor.data
    if count_of(tensor) == 0:
        memset(out, 0, count * width)
        return
    for i in range(count):
        copy_element(out + i * width, data + offsets[i], width)


cdef void _gather_row(Task* task, Int index, Int count) noexcept nogil:
    cdef Launch* launch = task.launch
    cdef const Step* step = &launch.steps[index]
    cdef const Int* offsets = <Int*>task.values[step.inputs[0]]
    cdef char* start = task.cursors[step.source]
    cdef Int stride = launch.along[step.source]
    cdef Int width = step.width
    cdef char* out = task.values[index]
    if launch.slots[step.inputs[0]].varies:
        for i in range(count):
            copy_element(out + i * width, start + i * stride + offsets[i], width)
    elif stride == width:
        task.values[index] = start + offsets[0]
    else:
        copy_line(count, out, width, start + offsets[0], stride, width)


cdef void _load_staged(Task* task, Int index, Int length) noexcept nogil:
    cdef Launch* launch = task.launch
    cdef const Step* step = &launch.steps[index]
    cdef Stage* stage = <Stage*>(task.buffers + launch.slots[index].buffer)
    cdef char* rows = <char*>stage + LINE
    cdef char* cursor = task.cursors[step.source]
    cdef Int row_bytes = staged_row_bytes(launch, step)
    cdef Int last = launch.loop_count - 1
    if length != stage.length or not stage.start <= cursor < stage.start + stage.rows * step.width:
        stage.start, stage.length = cursor, length
        stage.rows = min(LINE // step.width, launch.counts[last] - task.position[last])
        transpose(
            stage.rows, length, rows, row_bytes, cursor, launch.along[step.source], step.width
        )
    task.values[index] = rows + (cursor - stage.start) // step.width * row_bytes


cdef void run_step(Task* task, Int index, Int length) noexcept nogil:
    """Any step but those that `run_steps` does itself."""
    cdef Launch* launch = task.launch
    cdef const Step* step = &launch.steps[index]
    cdef const Slot* slot = &launch.slots[index]
    cdef Int count = length if slot.varies else 1
    cdef char* out = task.values[index]
    cdef char* a = task.values[step.inputs[0]]
    cdef char* b = task.values[step.inputs[1]]
    cdef char* cursor = task.cursors[slot.cursor] if slot.cursor >= 0 else NULL
    cdef Int stride = launch.along[slot.cursor] if slot.cursor >= 0 else 0
    if step.kind == COMPUTE:
        step.primitive(count, out, a, b, task.values[step.inputs[2]])
    elif slot.is_staged:
        _load_staged(task, index, length)
    elif step.kind == GATHER_ROW:
        _gather_row(task, index, count)
    elif step.kind == LOAD:
        copy_line(count, out, step.width, cursor, stride, step.width)
    elif step.kind == UPDATE:
        step.primitive(count, a, a, b, NULL)
    elif step.kind == STORE:
        copy_line(count, cursor, stride, a, step.width, step.width)
    elif step.kind == STATE:
        copy_line(count, out, step.width, a, step.width, step.width)
    elif step.kind == ASSIGN:
        copy_line(count, a, step.width, b, step.width, step.width)
    elif step.kind == SCALAR:
        copy_element(out, &launch.frame.scalars[step.source], step.width)
    elif step.kind == INDEX:
        step.primitive(count, out, &task.cursors[slot.cursor], NULL, NULL)
    elif step.kind == LOCATE:
        _locate(task, index, count, <Int*>out)
    elif step.kind == FETCH:
        _fetch(launch.frame.tensors[step.source], count, out, <Int*>a)
    if slot.spreads:
        step.spread(length, out, out, NULL, NULL)


cdef inline void _fetch_ahead(Task* task, Int turn) noexcept nogil:
    for i in range(task.stream_count):
        stream = &task.streams[i]
        start = task.cursors[stream.cursor] + stream.distance + turn * stream.bytes_per_step
        for line in range(stream.bytes_per_step // LINE):
            prefetch(start + line * LINE)


cdef void find_streams(Task* task) noexcept nogil:
    """Without these, the memory would idle during every step that does not touch it."""
    cdef Launch* launch = task.launch
    cdef Int tile = min(launch.tile, launch.length)
    cdef Int loop = launch.loop_count - 1
    cdef Int computing = 0
    task.stream_count = 0
    for i in range(launch.kernel.step_count):
        slot = &launch.slots[i]
        if launch.steps[i].kind == COMPUTE and slot.varies:
            computing += slot.chain != NULL or not slot.linked
    while loop and launch.counts[loop] == 1:
        loop -= 1
    if computing < 2 or launch.items * launch.turns * tile < FETCH_AHEAD_FROM:
        return
    for i in range(launch.kernel.operand_count):
        distance = launch.strides[loop * launch.cursor_count + i]
        if distance and 0 < launch.along[i] <= 8 and task.stream_count < MOST_STREAMS:
            lines = (launch.along[i] * tile // computing + LINE - 1) // LINE
            task.streams[task.stream_count] = Stream(i, distance, min(lines, MOST_LINES) * LINE)
            task.stream_count += 1


cdef inline void _compute(Task* task, Int index, Int start, Int count) noexcept nogil:
    """Some elements of a tile, from the byte `start` on. Only a linked step starts after zero."""
    cdef const Step* step = &task.launch.steps[index]
    cdef char** values = task.values
    cdef char* a = values[step.inputs[0]] + start
    cdef char* b = values[step.inputs[1]]
    if task.launch.slots[index].takes_one:
        step.variant(count, values[index] + start, a, b, NULL)
    else:
        b += start if b != NULL else 0
        step.primitive(count, values[index] + start, a, b, values[step.inputs[2]])


cdef inline void _run_chain(Task* task, Int last, Int length) noexcept nogil:
    """What does not fill a chunk goes through the steps one by one."""
    cdef Launch* launch = task.launch
    cdef Int width = launch.steps[last].width
    cdef Int done = launch.kernel.run_chain(launch.slots[last].chain, task.values, length * width)
    if done < length * width:
        for i in range(launch.slots[last].chain_start, last + 1):
            if launch.slots[i].linked:
                _compute(task, i, done, length - done // width)


cdef void run_steps(Task* task, Int first, Int last) noexcept nogil:
    cdef Int turn = 0
    cdef Launch* launch = task.launch
    cdef const Step* steps = launch.steps
    cdef const Slot* slots = launch.slots
    cdef char** values = task.values
    cdef Int length = tile_length(task)
    cdef Int i = first - 1
    while i + 1 < last:
        i = slots[i + 1].next_busy
        if i >= last:
            return
        step, slot = &steps[i], &slots[i]
        if step.kind == COMPUTE and slot.varies:
            if slot.cursor >= 0:
                values[i] = task.cursors[slot.cursor]
            if slot.linked and slot.chain == NULL:
                continue
            _fetch_ahead(task, turn)
            turn += 1
            if slot.linked:
                _run_chain(task, i, length)
            else:
                _compute(task, i, 0, length)
        elif step.kind == LOAD and launch.along[slot.cursor] == step.width:
            values[i] = task.cursors[slot.cursor]
        elif step.kind == UPDATE and launch.vector >= launch.parallel_count:
            total = values[step.inputs[0]]
            step.variant(length, total, total, values[step.inputs[1]], NULL)
        else:
            run_step(task, i, length)
