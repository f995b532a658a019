from dslc_engine.ir.model cimport (
    ARGUMENT_VALUE, ATTRIBUTE, Arena, Attr, Bits, Block, Ctx, Decl, Int, List, Op, Place,
    RESULT_VALUE, Region, Table, UNDECLARED, Use, Value,
)
from dslc_engine.native cimport load_acquire, prefetch


cdef Op* new_op(
    Ctx* c, Decl* decl, Int operands, Int results, Int regions, Int successors
) noexcept nogil
cdef void recycle_op(Ctx* c, Op* op) noexcept nogil
cdef Region* new_region(Ctx* c) noexcept nogil
cdef Block* new_block(Ctx* c) noexcept nogil
cdef void append_block(Region* region, Block* block) noexcept nogil
cdef Value* add_argument(Ctx* c, Block* block, Attr* type, Place place) noexcept nogil
cdef void link_op(Op* op, Block* block, Op* before) noexcept nogil
cdef void unlink_op(Op* op) noexcept nogil
cdef void number_ops(Block* block) noexcept nogil
cdef bint is_inside(Op* op, Op* outer) noexcept nogil
cdef Op* first_nested(Op* op, Int region, Block* after) noexcept nogil
cdef Op* first_in_later_block(Op* op) noexcept nogil
cdef Op* next_across_blocks(Op* op, Op* root) noexcept nogil
cdef void move_uses(Value* old, Value* new) noexcept nogil
cdef Op* clone_op(Ctx* c, Op* op, Table* mapping) noexcept nogil
cdef Region* clone_region(Ctx* c, Region* region, Table* mapping) noexcept nogil


cdef inline Int slot_count(Decl* decl) noexcept nogil:
    return 1 if decl.traits & UNDECLARED else decl.count[<int>ATTRIBUTE]


cdef inline void drop_use(Use* use) noexcept nogil:
    """Take a use off its value's list. It still reads as that value."""
    if use.link != NULL:
        use.link[0] = use.next
        if use.next != NULL:
            use.next.link = use.link
        use.link = NULL


cdef inline void set_use(Use* use, Value* value) noexcept nogil:
    drop_use(use)
    use.value = value
    use.next = value.uses
    use.link = &value.uses
    if use.next != NULL:
        use.next.link = &use.next
    value.uses = use


cdef inline Op* parent_op(Op* op) noexcept nogil:
    return op.block.region.owner if op.block != NULL and op.block.region != NULL else NULL


cdef inline Op* producer_of(Value* value) noexcept nogil:
    return <Op*>value.owner if value.kind == RESULT_VALUE else NULL


cdef inline Block* block_of(Value* value) noexcept nogil:
    if value.kind == RESULT_VALUE:
        return (<Op*>value.owner).block
    return <Block*>value.owner if value.kind == ARGUMENT_VALUE else NULL


cdef inline bint has_uses(Op* op) noexcept nogil:
    for i in range(op.result_count):
        if op.results[i].uses != NULL:
            return True
    return False


cdef inline void prefetch_op(Op* op) noexcept nogil:
    """Have an op, which may be NULL, fetched while another is worked on."""
    for i in range(4):
        prefetch(<char*>(<Bits>op + 64 * i))


cdef inline void fetch_ahead(List* ops, Int index) noexcept nogil:
    """Have a later op of a list fetched, for a loop that has come to `index`."""
    if ops != NULL and index + 16 < ops.count:
        prefetch(<Op*>ops.items[index + 16])


cdef inline Op* next_sibling(Op* op) noexcept nogil:
    """The next op with the same parent, in this block or a later one."""
    if op.next == NULL:
        return first_in_later_block(op)
    prefetch_op(op.next.next)
    return op.next


cdef inline Op* next_in_walk(Op* op, Op* root) noexcept nogil:
    """The op after `op` in the text of `root`, or NULL: a walk in pre-order."""
    if op.region_count or op.next == NULL or op == root:
        return next_across_blocks(op, root)
    return next_sibling(op)


cdef inline bint is_before(Op* a, Op* b) noexcept nogil:
    """Whether `a` comes before `b`, which is in the same block."""
    if not load_acquire(&a.block.ordered):
        number_ops(a.block)
    return a.order < b.order
