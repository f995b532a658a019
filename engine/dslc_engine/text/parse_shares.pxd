from dslc_engine.ir.model cimport Block
from dslc_engine.text.parser cimport Level, Parser


cdef void offer_rest(Parser* p, Level* level) noexcept nogil
cdef bint meet_helper(Parser* p, Block* block) noexcept nogil
cdef void drop_share(Parser* p) noexcept nogil


cdef inline bint read_by_helper(Parser* p, Level* level, Block* block) noexcept nogil:
    """Where an op starts. If so, the block has got some ops, and the parser stands behind them."""
    if p.at < p.meeting:
        return False
    if p.share != NULL:
        return meet_helper(p, block)
    offer_rest(p, level)
    return False
