"""Having the helper print the end of a long block, while the owner prints its start."""

from dslc_engine.ir.helper cimport (
    Helper, WORTH_SHARING, mark_op, may_go_on, new_mark, start_helper, stop_helper,
)
from dslc_engine.ir.memory cimport allocate, put_bytes, reserve_output
from dslc_engine.ir.model cimport Ctx, Int, Op
from dslc_engine.text.print_ops cimport print_op
from dslc_engine.text.printer cimport Printer


cdef enum:
    _RUN_OPS = 256
    _RUN_BYTES = 1 << 15  # of the source


cdef Op* _start_of_run(Op* end) noexcept nogil:
    """The run ends before `end`. It holds no huge op, whose own blocks are better shared."""
    cdef Op* first = end
    for _ in range(<Int>_RUN_OPS):
        op = first.previous
        if op == NULL:
            break
        if op.region_count and first.place.position - op.place.position > WORTH_SHARING:
            break
        first = op
        if op.region_count and end.place.position - op.place.position > _RUN_BYTES:
            break
    return first


cdef void _print_runs(void* context, void* data) noexcept nogil:
    cdef Ctx* c = <Ctx*>context
    cdef Share* share = <Share*>data
    cdef Printer printer = share.printer
    cdef Op* end = share.last.next
    cdef Op* first = _start_of_run(end)
    printer.c, printer.lines, printer.may_share = c, NULL, False
    reserve_output(c, 0)
    while first != end:
        run = <Run*>allocate(c, &c.work, sizeof(Run))
        run[0] = Run(first, c.out.size, 0, share.runs)
        op = first
        while op != end:
            print_op(&printer, op)
            op = op.next
        if not may_go_on(c) or printer.indent != share.printer.indent:
            return
        run.end, share.runs = c.out.size, run
        mark_op(first, share.mark)
        end, first = first, _start_of_run(first)


cdef Share* share_rest(Printer* p, Op* op) noexcept nogil:
    """NULL if there is no helper. The block's last op may be left out, so it is the owner's."""
    cdef Share* share = <Share*>allocate(p.c, &p.c.work, sizeof(Share))
    share[0] = Share(p[0], op.block.last.previous, new_mark(p.c), NULL)
    return share if start_helper(p.c, _print_runs, share) else NULL


cdef Op* take_share(Printer* p, Share* share, Op* op) noexcept nogil:
    """Print from a marked op on what the helper has, and give the op at which to go on."""
    stop_helper(p.c)
    cdef Run* run = share.runs
    if p.indent != share.printer.indent:
        return op
    while run.first != op:
        run = run.next
    while run != NULL:
        put_bytes(p.c, (<Helper*>p.c.helper).c.out.data + run.start, run.end - run.start)
        run = run.next
    return share.last.next
