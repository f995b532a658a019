from dslc_engine.executor.machine.model cimport Machine
from dslc_engine.ir.model cimport Int


cdef void scan_rows(Machine* m, const Int* words) noexcept nogil
cdef void scatter_rows(Machine* m, const Int* words) noexcept nogil
