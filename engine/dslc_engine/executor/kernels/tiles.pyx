"""Running a kernel: the body of a structured op, applied step by step to tiles of one loop."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset
from dslc_engine.executor.kernels.launches cimport Kernel, Launch, STRIP, Stage, Step, new_launch
from dslc_engine.executor.kernels.steps cimport (
    Task, find_streams, note_failure, run_step, run_steps, tile_length,
)
from dslc_engine.executor.machine.copies cimport copy_line, fill
from dslc_engine.executor.machine.model cimport LINE, Machine
from dslc_engine.executor.machine.opcodes cimport COMPUTE, LOAD, STATE, STORE
from dslc_engine.executor.machine.system cimport atomic_read
from dslc_engine.executor.machine.workers cimport run_tasks
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport fault, reject


cdef inline void _move(Task* task, Int loop, Int turns) noexcept nogil:
    cdef Int count = task.launch.cursor_count
    cdef const Int* strides = task.launch.strides + loop * count
    task.position[loop] += turns
    for i in range(count):
        task.cursors[i] += turns * strides[i]


cdef inline void _advance(Task* task, Int first, Int last) noexcept nogil:
    """Go to the next turn of some loops, and after their last one back to the first."""
    for loop in range(last - 1, first - 1, -1):
        if task.position[loop] + 1 < task.launch.counts[loop]:
            _move(task, loop, 1)
            return
        _move(task, loop, -task.position[loop])


cdef void _seek(Task* task, Int first, Int last, Int turn) noexcept nogil:
    """From the first turn of some loops to another."""
    for loop in range(last - 1, first - 1, -1):
        if turn:
            _move(task, loop, turn % task.launch.counts[loop])
            turn //= task.launch.counts[loop]


cdef bint _begin(Task* task, Launch* launch, Int item) noexcept nogil:
    """The caller frees the task's `cursors`."""
    cdef Int words = launch.cursor_count + 1 + launch.kernel.step_count
    task.launch = launch
    task.cursors = <char**>malloc(words * sizeof(char*) + LINE + launch.buffer_bytes)
    if task.cursors == NULL:
        note_failure(launch, -1, 0)
        return False
    task.values = task.cursors + launch.cursor_count + 1
    task.buffers = <char*>((<size_t>(task.cursors + words) + LINE - 1) & ~<size_t>(LINE - 1))
    memcpy(task.cursors, launch.starts, launch.cursor_count * sizeof(char*))
    memset(task.position, 0, launch.loop_count * sizeof(Int))
    _seek(task, 0, launch.parallel_count, item)
    find_streams(task)
    task.values[-1] = NULL
    for i in range(launch.kernel.step_count):
        task.values[i] = task.buffers + launch.slots[i].buffer
        if launch.slots[i].is_staged:
            (<Stage*>task.values[i]).length = 0
        if launch.slots[i].invariant:
            run_step(task, i, min(launch.tile, launch.length))
            if launch.rows >= 0:
                launch.steps[i].spread(STRIP, task.values[i], task.values[i], NULL, NULL)
    return True


cdef inline void _reduce(Task* task, Int turns) noexcept nogil:
    cdef Launch* launch = task.launch
    for _ in range(turns):
        if atomic_read(&launch.machine.run.stopped):
            break
        run_steps(task, launch.kernel.body, launch.kernel.after)
        if launch.turns > 1:
            _advance(task, launch.parallel_count, launch.loop_count)


cdef void _run_across(Task* task, Int first, Int last, Int rows) noexcept nogil:
    """The steps that give one element a row, for all the rows of a strip."""
    cdef Launch* launch = task.launch
    cdef const Int* strides = launch.strides + launch.rows * launch.cursor_count
    cdef char** values = task.values
    for i in range(first, last):
        step, slot = &launch.steps[i], &launch.slots[i]
        if not slot.in_strip:
            continue
        a, width = values[step.inputs[0]], step.width
        if step.kind == COMPUTE:
            step.primitive(rows, values[i], a, values[step.inputs[1]], values[step.inputs[2]])
        elif step.kind == LOAD:
            a = task.cursors[slot.cursor]
            copy_line(rows, values[i], width, a, strides[slot.cursor], width)
        elif step.kind == STORE:
            copy_line(rows, task.cursors[slot.cursor], strides[slot.cursor], a, width, width)
        else:
            copy_line(rows, values[i], width, a, width, width)


cdef inline void _move_in_strip(Task* task, Int rows) noexcept nogil:
    cdef Launch* launch = task.launch
    _move(task, launch.rows, rows)
    for i in range(launch.strip_step_count):
        index = launch.strip_steps[i]
        task.values[index] += rows * launch.steps[index].width


cdef Int _run_strip(Task* task, Int most) noexcept nogil:
    """Run some rows, stop at the last of them, and say how many they were."""
    cdef Launch* launch = task.launch
    cdef Int rows = min(most, <Int>STRIP, launch.counts[launch.rows] - task.position[launch.rows])
    _run_across(task, 0, launch.kernel.after, rows)
    for _ in range(rows):
        if launch.kernel.body < launch.kernel.step_count:
            _reduce(task, task.launch.turns)
        else:
            run_steps(task, 0, launch.kernel.body)
        _move_in_strip(task, 1)
    _move_in_strip(task, -rows)
    _run_across(task, launch.kernel.after, launch.kernel.step_count, rows)
    _move(task, launch.rows, rows - 1)
    return rows


cdef inline Int _run_item(Task* task) noexcept nogil:
    cdef const Kernel* kernel = task.launch.kernel
    run_steps(task, 0, kernel.body)
    if kernel.body < kernel.step_count:
        _reduce(task, task.launch.turns)
        run_steps(task, kernel.after, kernel.step_count)
    return 1


cdef void _run_task(void* data, Int number) noexcept nogil:
    cdef Launch* launch = <Launch*>data
    cdef Task task
    cdef Int first = number * launch.task_items
    if not _begin(&task, launch, first):
        return
    cdef Int left = min(launch.task_items, launch.items - first)
    while left:
        left -= _run_strip(&task, left) if launch.rows >= 0 else _run_item(&task)
        _advance(&task, 0, launch.parallel_count)
    free(task.cursors)


cdef inline Int _elements(Task* task, Int step) noexcept nogil:
    return tile_length(task) if task.launch.slots[step].varies else 1


cdef void _run_section(void* data, Int number) noexcept nogil:
    """Some turns of one item's reduction. Only the first section has the initial values."""
    cdef Launch* launch = <Launch*>data
    cdef Task task
    cdef Int section = number % launch.sections
    cdef Int first = launch.turns // launch.sections * section
    cdef Int turns = launch.turns // launch.sections
    cdef char* partial = launch.partials + number * launch.partial_bytes
    if not _begin(&task, launch, number // launch.sections):
        return
    run_steps(&task, 0, launch.kernel.body)
    for i in range(launch.kernel.body if section else 0):
        step = &launch.steps[i]
        if step.kind == STATE:
            neutral = <char*>&launch.frame.scalars[step.source]
            fill(_elements(&task, i), task.values[i], neutral, step.width)
    _seek(&task, launch.parallel_count, launch.loop_count, first)
    _reduce(&task, launch.turns - first if section == launch.sections - 1 else turns)
    for i in range(launch.kernel.body):
        if launch.steps[i].kind == STATE:
            memcpy(partial, task.values[i], _elements(&task, i) * launch.steps[i].width)
            partial += launch.tile * sizeof(Int)
    free(task.cursors)


cdef void _join_sections(Launch* launch, Int item) noexcept nogil:
    cdef Task task
    cdef char* partial = launch.partials + item * launch.sections * launch.partial_bytes
    if not _begin(&task, launch, item):
        return
    run_steps(&task, 0, launch.kernel.body)
    for i in range(launch.kernel.body):
        step, total = &launch.steps[i], task.values[i]
        if step.kind == STATE:
            memcpy(total, partial, _elements(&task, i) * step.width)
            for section in range(1, launch.sections):
                later = partial + section * launch.partial_bytes
                step.primitive(_elements(&task, i), total, total, later, NULL)
            partial += launch.tile * sizeof(Int)
    run_steps(&task, launch.kernel.after, launch.kernel.step_count)
    free(task.cursors)


cdef void _run_in_sections(Launch* launch) noexcept nogil:
    cdef Int count = launch.items * launch.sections
    launch.partial_bytes = 0
    for i in range(launch.kernel.body):
        launch.partial_bytes += (launch.steps[i].kind == STATE) * launch.tile * sizeof(Int)
    launch.partials = <char*>malloc(count * launch.partial_bytes)
    if launch.partials == NULL:
        note_failure(launch, -1, 0)
        return
    run_tasks(launch.machine, _run_section, launch, count)
    for item in range(launch.items):
        _join_sections(launch, item)
    free(launch.partials)


cdef void run_kernel(Machine* m, const Int* words) noexcept nogil:
    cdef Launch* launch = new_launch(m.frame, words)
    if launch == NULL:
        fault(m, "ran out of memory")
    launch.machine = m
    if launch.sections > 1:
        _run_in_sections(launch)
    else:
        run_tasks(m, _run_task, launch, (launch.items + launch.task_items - 1) // launch.task_items)
    cdef Launch done = launch[0]
    free(launch)
    if done.failures == 0:
        return
    if done.failed_step < 0:
        fault(m, "ran out of memory")
    cdef const Step* step = &done.steps[done.failed_step]
    cdef Int site = step.site if step.site >= 0 else m.trap.position  # a form has its caller's
    reject(
        m, site, "reaches the index %lld in dimension %lld, whose size is %lld",
        done.failed_index, step.axis, m.frame.tensors[step.source].sizes[step.axis],
    )
