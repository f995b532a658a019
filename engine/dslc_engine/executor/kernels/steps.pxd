from dslc_engine.executor.kernels.launches cimport Launch
from dslc_engine.executor.machine.model cimport MAX_RANK
from dslc_engine.ir.model cimport Int


cdef enum:
    MOST_STREAMS = 8

# The next tile of an operand, which is asked for bit by bit while this one is computed.
ctypedef struct Stream:
    Int cursor
    Int distance  # from this tile
    Int bytes_per_step

ctypedef struct Task:
    Launch* launch
    char* buffers
    char** values  # where each step's elements are; the entry at -1 stands for no step
    char** cursors
    Int position[MAX_RANK + 1]
    Stream streams[MOST_STREAMS]
    Int stream_count


cdef void note_failure(Launch* launch, Int step, Int index) noexcept nogil
cdef void find_streams(Task* task) noexcept nogil
cdef void run_step(Task* task, Int index, Int length) noexcept nogil
cdef void run_steps(Task* task, Int first, Int last) noexcept nogil


cdef inline Int tile_length(Task* task) noexcept nogil:
    cdef Launch* launch = task.launch
    return min(launch.tile, launch.length - task.position[launch.vector] * launch.tile)
