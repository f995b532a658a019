"""Printing ops, blocks and regions."""

from libc.string cimport memset, strchr, strncmp
from dslc_engine.ir.fields cimport parts_of
from dslc_engine.ir.helper cimport has_mark, stop_helper
from dslc_engine.ir.locations cimport location_of
from dslc_engine.ir.memory cimport (
    allocate, mark_arena, new_list, push, put, put_bytes, put_char, put_int, release_arena,
    reserve_output,
)
from dslc_engine.ir.model cimport (
    ALL_OPERANDS, ALL_RESULTS, ARGUMENT_VALUE, Argument, Attr, Block, Ctx, Decl, Int, List, Mark,
    NO_PROPERTIES, OPERAND, Op, Region, TERMINATOR, UNDECLARED, Value,
)
from dslc_engine.ir.ops cimport next_in_walk, prefetch_op, slot_count
from dslc_engine.ir.schema cimport run_hook
from dslc_engine.native cimport check_stack
from dslc_engine.text.aliases cimport collect_aliases, needs_collecting
from dslc_engine.text.lines cimport print_line
from dslc_engine.text.parse_ops cimport dialect_inside
from dslc_engine.text.print_attrs cimport (
    print_attribute, print_dictionary, print_function_type, print_location,
    print_optional_dictionary, print_types, print_unaliased, put_comma, put_quoted,
)
from dslc_engine.text.print_shares cimport Share, is_worth_sharing, share_rest, take_share
from dslc_engine.text.print_syntax cimport attribute_entries, field_types, print_syntax
from dslc_engine.text.printer cimport Printer
from dslc_engine.text.value_names cimport (
    print_result_names, print_successor, print_value, print_values,
)


cdef enum:
    _SMALL_TREE = 32  # ops
    _OPS_PER_OFFER = 256  # to the helper, who may have been busy


cdef void _put_indent(Ctx* c, Int indent) noexcept nogil:
    memset(reserve_output(c, indent), c' ', indent)


cdef void print_newline(Printer* p) noexcept nogil:
    put_char(p.c, c'\n')
    _put_indent(p.c, p.indent)


cdef void print_parameter(Printer* p, Value* argument, Attr* entries) noexcept nogil:
    """A block argument with its type, a dictionary that may be NULL, and its location."""
    print_value(p, argument)
    put(p.c, ": ")
    print_attribute(p, argument.type)
    print_optional_dictionary(p, entries)
    if p.locations and argument.kind == ARGUMENT_VALUE:
        location = location_of(p.c, (<Argument*>argument).place)
        if p.collecting:
            collect_aliases(p, location, False)
        else:
            put_char(p.c, c' ')
            print_unaliased(p, location, False)


cdef List** _predecessors(Ctx* c, Region* region) noexcept nogil:
    """For each block by its number, the blocks that branch to it."""
    cdef List** lists = <List**>allocate(c, &c.scratch, (region.last.tag + 1) * sizeof(List*))
    cdef Block* block = region.first
    for i in range(region.last.tag + 1):
        lists[i] = new_list(c, 0)
    while block != NULL:
        for i in range(block.last.successor_count if block.last != NULL else 0):
            if block.last.successors[i].region == region:
                push(c, lists[block.last.successors[i].tag], <Int>block)
        block = block.next
    return lists


cdef void _print_label(Printer* p, Block* block, List* predecessors) noexcept nogil:
    cdef Ctx* c = p.c
    _put_indent(c, p.indent)
    print_successor(p, block)
    for i in range(block.argument_count):
        put(c, <const char*>", " if i else <const char*>"(")
        print_parameter(p, block.arguments[i], NULL)
    put(c, <const char*>"):" if block.argument_count else <const char*>":")
    if predecessors != NULL:
        put(c, "  // ")
        if predecessors.count > 1:
            put_int(c, predecessors.count)
            put(c, " preds: ")
        else:
            put(c, <const char*>"pred: " if predecessors.count else <const char*>"no predecessors")
        for i in range(predecessors.count):
            put_comma(c, i)
            print_successor(p, <Block*>predecessors.items[i])
    put_char(c, c'\n')


cdef void _print_ops(Printer* p, Block* block, bint terminator) noexcept nogil:
    cdef Op* op = block.first
    cdef Share* share = NULL
    cdef Int count = 0
    while op != NULL and (terminator or op.next != NULL or not op.decl.traits & TERMINATOR):
        if share == NULL:
            if count % _OPS_PER_OFFER == 0 and is_worth_sharing(p, op):
                share = share_rest(p, op)
        elif has_mark(op, share.mark):
            op, share = take_share(p, share, op), <Share*>NULL
            count = 1
            continue
        prefetch_op(op.next)
        print_op(p, op)
        op = op.next
        count += 1
    if share != NULL:
        stop_helper(p.c)


cdef void _print_blocks(Printer* p, Region* region, bint label, bint terminators) noexcept nogil:
    cdef Ctx* c = p.c
    cdef const char* dialect = p.default_dialect
    cdef bint has_branches = region.first != region.last and not p.collecting
    cdef List** predecessors = _predecessors(c, region) if has_branches else NULL
    cdef Block* block = region.first
    check_stack(c)
    p.default_dialect = dialect_inside(region.owner.decl if region.owner != NULL else NULL, "")
    put(c, "{\n")
    while block != NULL:
        if block.previous != NULL:
            _print_label(p, block, predecessors[block.tag] if has_branches else NULL)
        elif label:
            _print_label(p, block, NULL)
        p.indent += 2
        _print_ops(p, block, terminators)
        p.indent -= 2
        terminators = True
        block = block.next
    _put_indent(c, p.indent)
    put_char(c, c'}')
    p.default_dialect = dialect


cdef void print_region(Printer* p, Region* region, bint arguments, bint terminator) noexcept nogil:
    """A region; its entry block's arguments and terminator only if asked for."""
    cdef bint label = arguments and region.first != NULL and region.first.argument_count > 0
    _print_blocks(p, region, label, terminator)


cdef void _print_generic_regions(Printer* p, Op* op) noexcept nogil:
    cdef bint label
    for i in range(op.region_count):
        entry = op.regions[i].first
        put(p.c, <const char*>", " if i else <const char*>" (")
        label = entry != NULL and (entry.argument_count > 0 or entry.first == NULL)
        _print_blocks(p, op.regions[i], label, True)
    put_bytes(p.c, ")", op.region_count > 0)


cdef void _print_entries(Printer* p, const char* opening, List* entries) noexcept nogil:
    if entries.count:
        put(p.c, opening)
        print_dictionary(p, <Attr**>entries.items, entries.count)


cdef void _print_generic(Printer* p, Op* op) noexcept nogil:
    cdef Ctx* c = p.c
    cdef bint undeclared = op.decl.traits & UNDECLARED
    put_quoted(c, op.decl.name, op.decl.name_size)
    put_char(c, c'(')
    print_values(p, parts_of(c, op, OPERAND, 0, op.operand_count))
    put_char(c, c')')
    for i in range(op.successor_count):
        put(c, <const char*>", " if i else <const char*>"[")
        print_successor(p, op.successors[i])
    put_bytes(c, "]", op.successor_count > 0)
    if undeclared and op.slots[0] != NULL:
        put(c, " <")
        print_attribute(p, op.slots[0])
        put_char(c, c'>')
    elif not op.decl.traits & NO_PROPERTIES:
        entries = attribute_entries(c, op, True, NULL)
        _print_entries(p, " <", entries)
        put_bytes(c, ">", entries.count > 0)
    _print_generic_regions(p, op)
    if op.decl.traits & NO_PROPERTIES:
        _print_entries(p, " ", attribute_entries(c, op, True, op.extra))
    else:
        print_optional_dictionary(p, op.extra)
    put(c, " : ")
    print_function_type(p, field_types(c, op, ALL_OPERANDS), field_types(c, op, ALL_RESULTS))


cdef void _print_custom(Printer* p, Op* op) noexcept nogil:
    cdef Decl* decl = op.decl
    cdef Int prefix = decl.dialect_size + 1
    if (
        p.default_dialect[0] != decl.name[0] or strncmp(p.default_dialect, decl.name, prefix - 1)
        or p.default_dialect[prefix - 1] or strchr(decl.name + prefix, c'.')
    ):
        prefix = 0
    put_bytes(p.c, decl.name + prefix, decl.name_size - prefix)
    print_syntax(p, op)


cdef inline bint _is_custom(Printer* p, Op* op) noexcept nogil:
    if p.generic or not op.decl.has_syntax:
        return False
    return op.decl.fits_syntax == NULL or run_hook(p.c, op.decl.fits_syntax, op)


cdef bint _shows_new_alias(Printer* p, Op* op) noexcept nogil:
    for i in range(op.operand_count):
        if needs_collecting(p, op.operands[i].value.type):
            return True
    for i in range(op.result_count):
        if needs_collecting(p, op.results[i].type):
            return True
    for i in range(slot_count(op.decl)):
        if needs_collecting(p, op.slots[i]):
            return True
    for i in range(op.extra.count if op.extra != NULL else 0):
        if needs_collecting(p, op.extra.items[i]):
            return True
    return False


cdef bint _may_hold_new_alias(Printer* p, Op* root) noexcept nogil:
    """Only a small tree is looked through, so that the dry run takes linear time."""
    cdef Op* op = root
    for _ in range(<Int>_SMALL_TREE):
        if _shows_new_alias(p, op):
            return True
        for i in range(op.region_count):
            if p.locations or _region_shows_new_alias(p, op.regions[i]):
                return True
        op = next_in_walk(op, root)
        if op == NULL:
            return False
    return True


cdef bint _region_shows_new_alias(Printer* p, Region* region) noexcept nogil:
    cdef Block* block = region.first
    while block != NULL:
        for i in range(block.argument_count):
            if needs_collecting(p, block.arguments[i].type):
                return True
        block = block.next
    return False


cdef void _collect(Printer* p, Op* op) noexcept nogil:
    """The dry run of an op. MLIR's own visits a generic op in another order than it prints it."""
    cdef Ctx* c = p.c
    cdef bint custom = _is_custom(p, op)
    if p.locations:
        collect_aliases(p, location_of(c, op.place), True)
    if custom and _may_hold_new_alias(p, op):
        print_syntax(p, op)
    elif not custom:
        _print_generic_regions(p, op)
        print_types(p, field_types(c, op, ALL_OPERANDS))
        print_types(p, field_types(c, op, ALL_RESULTS))
        if op.decl.traits & UNDECLARED and op.slots[0] != NULL:
            print_attribute(p, op.slots[0])
        _print_entries(p, "", attribute_entries(c, op, True, op.extra))


cdef void print_bare_op(Printer* p, Op* op) noexcept nogil:
    """Without the names of its results, its location and a line of its own."""
    if p.collecting:
        _collect(p, op)
    elif _is_custom(p, op):
        _print_custom(p, op)
    else:
        _print_generic(p, op)


cdef void print_op(Printer* p, Op* op) noexcept nogil:
    """An op on its own line."""
    cdef Ctx* c = p.c
    cdef Mark mark = mark_arena(&c.scratch)
    cdef Int start = c.out.size
    c.trap.position = op.place.position
    if p.collecting:
        _collect(p, op)
        c.out.size = start
    else:
        _put_indent(c, p.indent)
        print_result_names(p, op)
        if op.decl.fits_syntax == NULL:
            print_line(p, op, _print_custom if _is_custom(p, op) else _print_generic)
        elif _is_custom(p, op):  # that may depend on more than the line cache knows
            _print_custom(p, op)
        else:
            _print_generic(p, op)
        if p.locations:
            put(c, " loc(")
            print_location(p, location_of(c, op.place))
            put_char(c, c')')
        put_char(c, c'\n')
    release_arena(&c.scratch, mark)
