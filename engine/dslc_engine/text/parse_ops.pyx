"""Reading ops, blocks and regions."""

from libc.string cimport memchr, memcpy, strlen
from dslc_engine.ir.attrs cimport make_string
from dslc_engine.ir.drafts cimport finish_op, infer_types, new_draft
from dslc_engine.ir.fields cimport check_layout, claim_declared, plural
from dslc_engine.ir.memory cimport allocate, list_view, mark_arena, new_list, push, release_arena
from dslc_engine.ir.model cimport (
    A_DICT, Attr, Block, Ctx, Decl, Draft, ISOLATED, Int, List, MAX_NESTING, MAX_RESULTS, Mark,
    OPERAND, OP_DECL, Op, Region, T_FUNCTION, Table, UNDECLARED, Value,
)
from dslc_engine.ir.ops cimport (
    add_argument, append_block, link_op, new_block, new_op, new_region, next_in_walk, set_use,
)
from dslc_engine.ir.schema cimport lookup_decl, op_decl_named
from dslc_engine.native cimport fault, reject
from dslc_engine.text.lexer cimport (
    advance, blame, eat_char, expect_char, expected, expected_token, has_next, offset_of, parse_int,
    parse_string, word_size,
)
from dslc_engine.text.lines cimport parse_line
from dslc_engine.text.parse_attrs cimport parse_attribute, parse_optional_dictionary
from dslc_engine.text.parse_locations cimport parse_trailing_location
from dslc_engine.text.parse_shares cimport read_by_helper
from dslc_engine.text.parse_syntax cimport parse_syntax
from dslc_engine.text.parse_types cimport parse_type
from dslc_engine.text.parse_values cimport (
    check_operand_types, define_values, forget_values, parse_operands, parse_successor,
    parse_typed_parameter, parse_value_name, refuse_undefined, refuse_undefined_blocks,
    skip_value_name,
)
from dslc_engine.text.parser cimport Level, Parameter, Parser


cdef Decl* custom_decl(Parser* p, const char* name, Int size) noexcept nogil:
    """The op that a bare name stands for, or NULL."""
    cdef Ctx* c = p.c
    if memchr(name, c'.', size):
        return lookup_decl(c, OP_DECL, make_string(c, name, size))
    cdef Int prefix = strlen(p.default_dialect)
    cdef char* full = <char*>allocate(c, &c.scratch, prefix + 1 + size)
    memcpy(full, p.default_dialect, prefix)
    full[prefix] = c'.'
    memcpy(full + prefix + 1, name, size)
    cdef Decl* decl = NULL
    if prefix:
        decl = lookup_decl(c, OP_DECL, make_string(c, full, prefix + 1 + size))
    return decl if decl != NULL else lookup_decl(c, OP_DECL, make_string(c, name, size))


cdef Op* _parse_custom(Parser* p) noexcept nogil:
    cdef Ctx* c = p.c
    cdef Int size = word_size(p.at)
    if size == 0:
        expected(p, "an op")
    cdef Decl* decl = custom_decl(p, p.at, size)
    if decl == NULL or not decl.has_syntax:
        reject(
            c, offset_of(p), "the custom syntax of the op '%.*s' is not known; declare it in a "
            ".rules file, read it through your own tool (--via mlir-opt), or write it in the "
            "generic form (--mlir-print-op-generic)",
            <int>min(size, 200), p.at,
        )
    advance(p, size)
    p.decl = decl
    cdef Draft* draft = new_draft(c, decl)
    parse_syntax(p, draft)
    blame(p, p.op_position)
    infer_types(c, draft)
    for i in range(decl.count[<int>OPERAND]):
        if draft.parts[i] != NULL:
            check_operand_types(p, <List*>draft.parts[i], draft.types[i], p.op_position)
    return finish_op(c, draft)


cdef List* parse_successors(Parser* p) noexcept nogil:
    cdef List* blocks = new_list(p.c, 2)
    while p.at[0] == c'^' and blocks.count == 0 or blocks.count and eat_char(p, c','):
        push(p.c, blocks, <Int>parse_successor(p))
    return blocks


cdef List* parse_regions(Parser* p) noexcept nogil:
    cdef List* regions = new_list(p.c, 2)
    while p.at[0] == c'{' and regions.count == 0 or regions.count and eat_char(p, c','):
        push(p.c, regions, <Int>parse_region(p, new_list(p.c, 0)))
    return regions


cdef void _set_attributes(Ctx* c, Op* op, Attr* properties, Attr* entries) noexcept nogil:
    if op.decl.traits & UNDECLARED:
        op.slots[0] = properties
        op.extra = entries
        return
    if properties != NULL:
        if properties.kind != A_DICT:
            fault(c, "the properties of '%s' must be a dictionary", op.decl.name)
        properties = claim_declared(c, op.decl, op.slots, properties)
        if properties != NULL:
            fault(c, "'%s' has no property '%s'", op.decl.name, properties.items[0].data)
    op.extra = claim_declared(c, op.decl, op.slots, entries)


cdef Op* _parse_generic(Parser* p) noexcept nogil:
    cdef Ctx* c = p.c
    cdef Decl* decl = op_decl_named(c, parse_string(p))
    cdef List* successors = new_list(c, 0)
    cdef List* regions = successors
    cdef Attr* properties = NULL
    p.decl = decl
    expect_char(p, c'(')
    cdef List* operands = parse_operands(p)
    expect_char(p, c')')
    if eat_char(p, c'['):
        successors = parse_successors(p)
        expect_char(p, c']')
    if eat_char(p, c'<'):
        properties = parse_attribute(p)
        expect_char(p, c'>')
    if eat_char(p, c'('):
        regions = parse_regions(p)
        expect_char(p, c')')
    cdef Attr* entries = parse_optional_dictionary(p)
    expect_char(p, c':')
    cdef Int position = offset_of(p)
    cdef Attr* type = parse_type(p)
    if type.kind != T_FUNCTION or type.value != operands.count:
        reject(
            c, position, "expected a function type with %lld input%s",
            operands.count, plural(operands.count),
        )
    check_operand_types(p, operands, list_view(c, type.items, type.value), p.op_position)
    blame(p, p.op_position)
    cdef Op* op = new_op(
        c, decl, operands.count, type.count - type.value, regions.count, successors.count
    )
    for i in range(operands.count):
        set_use(&op.operands[i], <Value*>operands.items[i])
    for i in range(op.result_count):
        op.results[i].type = type.items[type.value + i]
    for i in range(regions.count):
        op.regions[i] = <Region*>regions.items[i]
        op.regions[i].owner = op
    memcpy(op.successors, successors.items, successors.count * sizeof(Block*))
    _set_attributes(c, op, properties, entries)
    check_layout(c, op)
    return op


cdef List* _parse_result_names(Parser* p) noexcept nogil:
    """For each name in front of an op: where it stands, and its number of results."""
    cdef List* names = new_list(p.c, 2)
    if p.at[0] != c'%':
        return names
    while names.count == 0 or eat_char(p, c','):
        push(p.c, names, offset_of(p))
        skip_value_name(p)
        count = parse_int(p) if eat_char(p, c':') else 1
        if not 1 <= count <= MAX_RESULTS:
            reject(p.c, offset_of(p), "a name stands for 1 to %d results", <int>MAX_RESULTS)
        push(p.c, names, count)
    expect_char(p, c'=')
    return names


cdef void _name_results(Parser* p, Op* op, List* names) noexcept nogil:
    cdef const char* end = p.at
    cdef Int total = 0
    for i in range(1, names.count, 2):
        total += names.items[i]
    if names.count and total != op.result_count:
        reject(
            p.c, names.items[0], "'%s' has %d result%s, but names are given for %lld",
            op.decl.name, op.result_count, plural(op.result_count), total,
        )
    total = 0
    for i in range(0, names.count, 2):
        p.at = p.start + names.items[i]
        count = names.items[i + 1]
        define_values(p, parse_value_name(p), &op.results[total], count, names.items[i])
        total += count
    p.at = end


cdef void _set_location(Op* root, Attr* location) noexcept nogil:
    """Locate an op, and the ops that its syntax implied."""
    cdef Op* op = root
    while op != NULL and op.place.position == root.place.position:
        op.place.attr = location
        op = next_in_walk(op, root)


cdef void parse_operation(Parser* p, Block* block) noexcept nogil:
    cdef Ctx* c = p.c
    cdef Mark mark = mark_arena(&c.scratch)
    cdef Decl* outer = p.decl
    cdef Int outer_position = p.op_position
    cdef List* names = _parse_result_names(p)
    p.op_position = c.place.position = offset_of(p)
    blame(p, p.op_position)
    cdef Op* op = parse_line(p, _parse_generic if p.at[0] == c'"' else _parse_custom)
    link_op(op, block, NULL)
    if p.at[0] == c'l':
        _set_location(op, parse_trailing_location(p))
    _name_results(p, op, names)
    p.decl = outer
    p.op_position = c.place.position = outer_position
    release_arena(&c.scratch, mark)


cdef void _add_parameter(Parser* p, Block* block, Parameter* parameter) noexcept nogil:
    cdef Value* argument = add_argument(p.c, block, parameter.type, parameter.place)
    define_values(p, parameter.name, argument, 1, parameter.place.position)


cdef void _parse_label(Parser* p, Region* region) noexcept nogil:
    cdef Int position = offset_of(p)
    cdef Block* block = parse_successor(p)
    if block.region != NULL:
        reject(p.c, position, "this block is defined twice")
    append_block(region, block)
    if eat_char(p, c'('):
        while has_next(p, c')', block.argument_count):
            _add_parameter(p, block, parse_typed_parameter(p))
    expect_char(p, c':')


cdef Region* parse_region(Parser* p, List* parameters) noexcept nogil:
    """A region in braces, whose entry block has the parameters that were named before it."""
    cdef Ctx* c = p.c
    cdef Region* region = new_region(c)
    cdef Table* labels = p.labels
    cdef const char* dialect = p.default_dialect
    cdef Int defined = p.defined.count
    cdef Int forward = p.forward.count
    if p.region_depth > MAX_NESTING:  # the module's own does not count
        reject(c, offset_of(p), "this is nested more than %d deep", <int>MAX_NESTING)
    p.region_depth += 1
    expect_char(p, c'{')
    p.labels = NULL
    p.default_dialect = dialect_inside(p.decl, dialect)
    cdef Level level = Level(p.level, p.at, p.default_dialect)
    p.level = &level
    if parameters.count and p.at[0] == c'^':
        reject(c, offset_of(p), "the arguments of this block are named already")
    if parameters.count or (p.at[0] != c'^' and p.at[0] != c'}'):
        append_block(region, new_block(c))
    for i in range(parameters.count):
        _add_parameter(p, region.first, <Parameter*>parameters.items[i])
    while not eat_char(p, c'}'):
        if p.at[0] == c'^':
            _parse_label(p, region)
        elif p.at == p.end:
            expected_token(p, "}")
        else:
            level.op = p.at
            if not read_by_helper(p, &level, region.last):
                parse_operation(p, region.last)
    refuse_undefined_blocks(p)
    if p.decl != NULL and p.decl.traits & ISOLATED:
        refuse_undefined(p, forward)
    forget_values(p, defined)
    p.labels = labels
    p.level = level.outer
    p.default_dialect = dialect
    p.region_depth -= 1
    return region
