from dslc_engine.executor.machine.model cimport Machine
from dslc_engine.ir.model cimport Int


cdef void find_order(Machine* m, const Int* words) noexcept nogil
