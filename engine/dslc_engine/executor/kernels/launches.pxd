from dslc_engine.executor.machine.model cimport Frame, LINE, MAX_RANK, Machine, Primitive
from dslc_engine.ir.model cimport Int


cdef enum:
    STRIP = 64  # rows, for which the steps that give one element a row are run at once

ctypedef struct Link:
    void* function
    Int step

# The words of a KERNEL instruction. The registers of its operands follow, and then its steps. The
# operands have one shape, with an axis for each loop.
ctypedef struct Kernel:
    Int operand_count
    Int step_count
    Int body  # the first step inside the reduction loops
    Int after  # the first step behind them
    Int reduced  # a bit for each reduction loop
    Int can_fold  # whether every accumulator may take its elements in any order
    Int (*run_chain)(const Link* links, char** values, Int size) noexcept nogil
    void* take
    void* put
    void* end  # the last put

ctypedef struct Step:
    Int kind
    Int width
    Int inputs[3]  # -1 where there is none
    Int source
    Int axis
    Primitive primitive
    Primitive variant  # of an update, the fold; otherwise, if any, that for one element as b
    Primitive spread
    void* link  # the forms of the primitive in links.h, if it has them
    void* back_link
    void* one_link
    Int site

# What one launch has decided about a step.
ctypedef struct Slot:
    Int buffer  # its offset in a task's memory
    Int cursor  # of a load, an index or a store; or where a computed tile is stored directly
    Int last_use
    bint varies  # along the vector loop; otherwise one element is computed
    bint spreads  # that one element is needed as a whole tile
    bint takes_one  # it uses the variant for one element
    bint invariant  # computed once for each task
    bint skipped  # in each tile
    bint in_strip  # it is run for a strip of rows at once
    bint is_staged  # it is loaded through a `Stage`
    bint linked  # it is part of a chain
    Link* chain  # that ends with this step, or NULL
    Int chain_start
    Int next_busy  # the first step from this one on that has work in each tile

# An operand that is dense along the innermost loop, but not along the vector loop, is transposed
# for as many rows at once as a line of the cache holds. They follow, a line from here.
ctypedef struct Stage:
    char* start
    Int rows
    Int length

ctypedef struct Launch:
    const Kernel* kernel
    const Step* steps
    Frame* frame
    Slot* slots
    Int cursor_count  # the operands, and then the loop indices that are read
    char** starts
    Int* strides  # for each loop, for each cursor
    Int* along  # the same for the vector loop, from one element to the next
    Int loop_count
    Int parallel_count  # these come first
    Int counts[MAX_RANK + 1]
    Int vector  # the loop that goes in tiles
    Int length  # its elements
    Int tile
    Int rows  # the loop that goes in strips, or -1
    Int* strip_steps  # those that come before the tiles of a row
    Int strip_step_count
    Int buffer_bytes
    Int items  # the turns of the parallel loops
    Int turns  # those of the reduction loops
    Int task_items
    Int sections  # into which the turns of each item are cut, so that threads can share them
    char* partials  # the accumulators of each section
    Int partial_bytes
    Machine* machine
    Int failures
    Int failed_step  # -1 for a lack of memory
    Int failed_index


cdef Launch* new_launch(Frame* frame, const Int* words) noexcept nogil


cdef inline Int staged_row_bytes(const Launch* launch, const Step* step) noexcept nogil:
    """A little more than a tile, or all rows would compete for the same sets of the cache."""
    return launch.tile * step.width + LINE
