from dslc_engine.executor.machine.model cimport Machine
from dslc_engine.ir.model cimport Int


# Adds the product of `left` and the transpose of `right` to `out`. `steps` are the elements from
# one row to the next in these three.
ctypedef void (*Dots)(
    Int rows, Int columns, Int depth, void* out, const void* left, const void* right,
    const Int* steps,
) noexcept nogil

# The first words of a CONTRACT instruction. Floats have the first two, and integers the last.
ctypedef struct Routines:
    void* gemm
    void* gemv
    Dots dots


cdef void contract(Machine* m, const Int* words) noexcept nogil
