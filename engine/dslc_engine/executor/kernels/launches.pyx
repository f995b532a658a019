"""Fitting a kernel to the sizes and strides of its operands: loop order, tiles and buffers."""

from libc.stdlib cimport llabs, malloc
from libc.string cimport memcpy, memset
from dslc_engine.executor.kernels.chains cimport find_chains
from dslc_engine.executor.machine.model cimport Frame, LINE
from dslc_engine.executor.machine.opcodes cimport (
    ASSIGN, COMPUTE, GATHER_ROW, INDEX, LOAD, SCALAR, STATE, STORE, UPDATE,
)
from dslc_engine.ir.model cimport Int


cdef enum:
    TILE_BUDGET = 20 << 10  # bytes for all buffers: they stay in the first-level cache
    SHORTEST_TILE = 64
    LONGEST_TILE = 1024
    TASK_WORK = 1 << 18  # elements times steps
    LONGEST_STAGED_TILE = 256
    FEWEST_STAGED = 8  # rows, and elements of each
    MOST_SECTIONS = 32  # in a launch. No thread count bears on them, and so none on a result

# Rough costs in nanoseconds, by which the vector loop is chosen.
cdef double STEP_COST = 3
cdef double FOLD_COST = 12
cdef double STRIDED_COST = 0.6
cdef double STORE_FACTOR = 3


cdef inline bint _has_operand(const Step* step) noexcept nogil:
    return step.kind == LOAD or step.kind == STORE or step.kind == GATHER_ROW


cdef void _add_loop(Launch* launch, Int first, Int axis) noexcept nogil:
    """Append a loop, merged into the last one from `first` on if each cursor walks them as one."""
    cdef const Int* operands = <const Int*>(launch.kernel + 1)
    cdef Int count = launch.cursor_count
    cdef Int* strides = launch.strides + launch.loop_count * count
    cdef Int size = launch.frame.tensors[operands[0]].sizes[axis]
    cdef bint merges = launch.loop_count > first
    if size == 1:
        return
    for i in range(launch.kernel.operand_count):
        strides[i] = launch.frame.tensors[operands[i]].strides[axis]
    for i in range(launch.kernel.step_count):
        if launch.steps[i].kind == INDEX:
            strides[launch.slots[i].cursor] = launch.steps[i].axis == axis
    for i in range(count):
        merges = merges and strides[i - count] == strides[i] * size
    if merges:
        memcpy(strides - count, strides, count * sizeof(Int))
        launch.counts[launch.loop_count - 1] *= size
    else:
        launch.counts[launch.loop_count] = size
        launch.loop_count += 1


cdef void _gather_loops(Launch* launch, Int rank) noexcept nogil:
    launch.loop_count = 0
    for axis in range(rank):
        if not launch.kernel.reduced >> axis & 1:
            _add_loop(launch, 0, axis)
    if launch.loop_count == 0:
        launch.loop_count = launch.counts[0] = 1
        for i in range(launch.cursor_count):
            launch.strides[i] = 0
    launch.parallel_count = launch.loop_count
    for axis in range(rank):
        if launch.kernel.reduced >> axis & 1:
            _add_loop(launch, launch.parallel_count, axis)


cdef double _cost(Launch* launch, Int loop) noexcept nogil:
    """Of one element, if this is the vector loop."""
    cdef const Int* strides = launch.strides + loop * launch.cursor_count
    cdef bint inner
    cdef double cost = STEP_COST * launch.kernel.step_count
    if loop >= launch.parallel_count:
        cost += FOLD_COST
    cost /= max(min(launch.counts[loop], LONGEST_TILE), 1)
    for i in range(launch.kernel.step_count):
        step = &launch.steps[i]
        inner = launch.loop_count == launch.parallel_count or (
            launch.kernel.body <= i < launch.kernel.after
        )
        if inner and _has_operand(step):
            if strides[step.source] != 0 and strides[step.source] != step.width:
                cost += STRIDED_COST * (STORE_FACTOR if step.kind == STORE else 1)
    return cost


cdef void _remove_loop(Launch* launch, Int removed, Int freed) noexcept nogil:
    """The loops up to `freed` move one place outward."""
    for loop in range(removed, freed):
        launch.counts[loop] = launch.counts[loop + 1]
        row = launch.strides + loop * launch.cursor_count
        memcpy(row, row + launch.cursor_count, launch.cursor_count * sizeof(Int))


cdef void _choose_vector_loop(Launch* launch) noexcept nogil:
    """The cheapest loop becomes the innermost of its kind."""
    cdef Int count = launch.cursor_count
    cdef Int best = 0
    for loop in range(1, launch.loop_count if launch.kernel.can_fold else launch.parallel_count):
        if _cost(launch, loop) <= _cost(launch, best):
            best = loop
    launch.length = launch.counts[best]
    memcpy(launch.along, launch.strides + best * count, count * sizeof(Int))
    launch.vector = launch.loop_count - 1
    if best < launch.parallel_count:
        launch.vector = launch.parallel_count - 1
    _remove_loop(launch, best, launch.vector)


cdef bint _wants_stage(Launch* launch, Int index, Int loop) noexcept nogil:
    cdef const Step* step = &launch.steps[index]
    return (
        step.kind == LOAD and llabs(launch.along[step.source]) > step.width
        and launch.strides[loop * launch.cursor_count + step.source] == step.width
        and min(launch.counts[loop], launch.length) >= FEWEST_STAGED
    )


cdef void _find_stages(Launch* launch) noexcept nogil:
    """Where there is no reduction, a loop that stages would serve goes inside the vector loop."""
    cdef Int count = launch.cursor_count
    cdef Int last = launch.loop_count - 1
    for loop in range(last if launch.kernel.body == launch.kernel.step_count else 0):
        for i in range(launch.kernel.step_count):
            if _wants_stage(launch, i, loop):
                launch.slots[i].is_staged = True
                launch.vector = last - 1
        if launch.vector < last:
            launch.counts[last] = launch.counts[loop]
            row = launch.strides + loop * count
            memcpy(launch.strides + last * count, row, count * sizeof(Int))
            _remove_loop(launch, loop, last - 1)
            return


cdef void _classify(Launch* launch, Int index) noexcept nogil:
    cdef const Step* step = &launch.steps[index]
    cdef Slot* slot = &launch.slots[index]
    cdef Slot* used
    slot.invariant = step.kind == SCALAR or step.kind == COMPUTE
    if slot.cursor >= 0:
        slot.varies = launch.along[slot.cursor] != 0
        slot.invariant = step.kind == LOAD and not slot.varies
        for loop in range(launch.loop_count):
            if loop != launch.vector and launch.strides[loop * launch.cursor_count + slot.cursor]:
                slot.invariant = False
        slot.invariant = slot.invariant and launch.turns != 0
    elif step.kind == STATE:
        slot.varies = launch.vector < launch.parallel_count
    else:
        slot.varies = step.kind == UPDATE or step.kind == ASSIGN
    for i in range(3):
        if step.inputs[i] >= 0:
            used = &launch.slots[step.inputs[i]]
            used.last_use = index
            slot.varies = slot.varies or used.varies
            slot.invariant = slot.invariant and used.invariant
    if step.kind == COMPUTE and step.variant != NULL:
        slot.takes_one = not launch.slots[step.inputs[1]].varies
    for i in range(0 if step.kind == GATHER_ROW else 1 if slot.takes_one else 3):
        if step.inputs[i] >= 0 and slot.varies and launch.steps[step.inputs[i]].kind != STATE:
            launch.slots[step.inputs[i]].spreads = not launch.slots[step.inputs[i]].varies
    slot.skipped = slot.invariant
    if step.kind == STORE and launch.along[slot.cursor] == step.width:
        used = &launch.slots[step.inputs[0]]
        if launch.steps[step.inputs[0]].kind == COMPUTE and used.varies and used.cursor < 0:
            used.cursor = slot.cursor
            slot.skipped = True


cdef bint _needs_tile(Launch* launch, Int index) noexcept nogil:
    cdef const Step* step = &launch.steps[index]
    cdef Slot* slot = &launch.slots[index]
    if step.kind == STORE or step.kind == UPDATE or step.kind == ASSIGN:
        return False
    if step.kind == LOAD and slot.varies:
        return launch.along[slot.cursor] != step.width and not slot.is_staged
    return slot.spreads or slot.varies and not (step.kind == COMPUTE and slot.cursor >= 0)


cdef Int _assign_buffers(Launch* launch, Int* free) noexcept nogil:
    """Give each tile its place, in bytes for each element, and reuse those that are done with."""
    cdef Int total = 0
    cdef Int free_count = 0
    for index in range(launch.kernel.step_count):
        step, slot = &launch.steps[index], &launch.slots[index]
        if _needs_tile(launch, index):
            for i in range(0 if slot.invariant else free_count):
                if launch.steps[free[i]].width == step.width:
                    slot.buffer = launch.slots[free[i]].buffer
                    free_count -= 1
                    free[i] = free[free_count]
                    break
            if slot.buffer < 0:
                slot.buffer = total
                total += step.width
        for i in range(3):
            if step.inputs[i] < 0 or launch.steps[step.inputs[i]].kind == STATE:
                continue
            used = &launch.slots[step.inputs[i]]
            if used.last_use == index and used.buffer >= 0 and not used.invariant:
                used.last_use = -1
                free[free_count] = step.inputs[i]
                free_count += 1
    return total


cdef bint _fits_strip(Launch* launch, Int index) noexcept nogil:
    """Whether a step gives one element for a whole row, from others that do."""
    cdef const Step* step = &launch.steps[index]
    cdef const Slot* slot = &launch.slots[index]
    cdef bint is_inner = launch.kernel.body <= index < launch.kernel.after
    if slot.varies or slot.spreads or slot.invariant:
        return False
    for i in range(3):
        if step.inputs[i] >= 0:
            used = &launch.slots[step.inputs[i]]
            if not (used.in_strip or used.invariant):
                return False
            if is_inner and launch.steps[step.inputs[i]].kind == STATE:
                return False
    if step.kind == LOAD:
        for loop in range(launch.parallel_count, launch.loop_count):
            if launch.strides[loop * launch.cursor_count + slot.cursor]:
                return False
        return launch.turns != 0
    if step.kind == STORE:
        return index >= launch.kernel.after
    return step.kind == COMPUTE or step.kind == STATE


cdef inline bint _has_stages(Launch* launch) noexcept nogil:
    return launch.vector < launch.parallel_count - 1


cdef void _find_strips(Launch* launch) noexcept nogil:
    """A row is all the turns of a vectorised reduction, or the one tile of a kernel with none."""
    cdef bint folds = launch.vector >= launch.parallel_count
    cdef bint reduces = launch.kernel.body < launch.kernel.step_count
    cdef Int rows = launch.parallel_count - 1 if folds else launch.vector - 1
    cdef bint possible = rows >= 0 and launch.counts[rows] > 1 and launch.sections == 1
    if not folds and (reduces or launch.counts[launch.vector] != 1 or _has_stages(launch)):
        possible = False
    launch.strip_step_count = 0
    for i in range(launch.kernel.step_count):
        slot = &launch.slots[i]
        slot.in_strip = possible and _fits_strip(launch, i)
        if slot.in_strip and i < launch.kernel.after:
            launch.strip_steps[launch.strip_step_count] = i
            launch.strip_step_count += 1
        if folds and not launch.kernel.body <= i < launch.kernel.after:
            possible = possible and (slot.in_strip or slot.invariant)
    launch.rows = rows if possible and launch.strip_step_count else -1
    for i in range(launch.kernel.step_count):
        launch.slots[i].skipped |= launch.slots[i].in_strip and launch.rows >= 0


cdef void _cut_tiles(Launch* launch, Int element_bytes) noexcept nogil:
    cdef Int tile = LONGEST_STAGED_TILE if _has_stages(launch) else LONGEST_TILE
    cdef Int longest = min(TILE_BUDGET // max(element_bytes, 1), 2 * launch.length - 1)
    while tile > SHORTEST_TILE and tile > longest:
        tile //= 2
    launch.tile = tile
    launch.counts[launch.vector] = (launch.length + tile - 1) // tile
    for i in range(launch.cursor_count):
        launch.strides[launch.vector * launch.cursor_count + i] = launch.along[i] * tile
    _share_out(launch)
    _find_strips(launch)
    launch.buffer_bytes = element_bytes * tile
    for i in range(launch.kernel.step_count):
        step = &launch.steps[i]
        if launch.slots[i].is_staged:
            launch.slots[i].buffer = (launch.buffer_bytes + LINE - 1) // LINE * LINE
            launch.buffer_bytes += 2 * LINE + LINE // step.width * staged_row_bytes(launch, step)
        elif launch.slots[i].buffer >= 0:
            launch.slots[i].buffer *= tile
        else:
            launch.slots[i].buffer = launch.buffer_bytes
            launch.buffer_bytes += sizeof(Int) * (STRIP if launch.rows >= 0 else 1)


cdef void _share_out(Launch* launch) noexcept nogil:
    cdef Int work = max(min(launch.tile, launch.length), 32) * launch.kernel.step_count
    cdef Int task_turns = max(TASK_WORK // work, 1)
    _count_turns(launch)
    launch.task_items = max(task_turns // max(launch.turns, 1), 1)
    launch.sections = 1
    if launch.kernel.can_fold and launch.items:
        launch.sections = max(min(MOST_SECTIONS // launch.items, launch.turns // task_turns), 1)


cdef void _count_turns(Launch* launch) noexcept nogil:
    launch.items = launch.turns = 1
    for loop in range(launch.loop_count):
        if loop < launch.parallel_count:
            launch.items *= launch.counts[loop]
        else:
            launch.turns *= launch.counts[loop]


cdef void _thread_steps(Launch* launch) noexcept nogil:
    """A link has nothing to do before the end of its chain, unless its tile moves."""
    cdef Int following = launch.kernel.step_count
    for i in range(launch.kernel.step_count - 1, -1, -1):
        slot = &launch.slots[i]
        if not (slot.skipped or (slot.linked and slot.chain == NULL and slot.cursor < 0)):
            following = i
        slot.next_busy = following


cdef Launch* new_launch(Frame* frame, const Int* words) noexcept nogil:
    """One block of memory for the caller to free, or NULL."""
    cdef const Kernel* kernel = <const Kernel*>words
    cdef const Int* operands = <const Int*>(kernel + 1)
    cdef const Step* steps = <const Step*>(operands + kernel.operand_count)
    cdef Int rank = frame.tensors[operands[0]].rank
    cdef Int cursors = kernel.operand_count
    for i in range(kernel.step_count):
        cursors += steps[i].kind == INDEX
    cdef Launch* launch = <Launch*>malloc(
        sizeof(Launch) + kernel.step_count * (sizeof(Slot) + 3 * sizeof(Link) + sizeof(Int))
        + cursors * (rank + 4) * sizeof(Int)
    )
    if launch == NULL:
        return NULL
    launch.kernel = kernel
    launch.steps = steps
    launch.frame = frame
    launch.failures = 0
    launch.slots = <Slot*>(launch + 1)
    cdef Link* links = <Link*>(launch.slots + kernel.step_count)
    cdef Int* free = <Int*>(links + 3 * kernel.step_count)
    launch.starts = <char**>(free + kernel.step_count)
    launch.along = <Int*>(launch.starts + cursors)
    launch.strides = launch.along + cursors
    launch.cursor_count = kernel.operand_count
    for i in range(cursors):
        launch.starts[i] = frame.tensors[operands[i]].data if i < kernel.operand_count else NULL
    for i in range(kernel.step_count):
        memset(&launch.slots[i], 0, sizeof(Slot))
        launch.slots[i].buffer = launch.slots[i].cursor = launch.slots[i].last_use = -1
        if _has_operand(&steps[i]):
            launch.slots[i].cursor = steps[i].source
        elif steps[i].kind == INDEX:
            launch.slots[i].cursor = launch.cursor_count
            launch.cursor_count += 1
    _gather_loops(launch, rank)
    _count_turns(launch)
    _choose_vector_loop(launch)
    _find_stages(launch)
    for i in range(kernel.step_count):
        _classify(launch, i)
    find_chains(launch, links)
    launch.strip_steps = free  # once the buffers are assigned
    _cut_tiles(launch, _assign_buffers(launch, free))
    _thread_steps(launch)
    return launch
