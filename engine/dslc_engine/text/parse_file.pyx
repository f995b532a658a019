"""Reading a whole file: aliases, ops and the trailer of resources."""

from libc.string cimport memset, strchr
from dslc_engine.ir.attrs cimport make_string, make_text
from dslc_engine.ir.locations cimport file_location
from dslc_engine.ir.memory cimport allocate, mark_arena, push_in, release_arena
from dslc_engine.ir.model cimport Attr, Block, Ctx, Decl, Int, Mark, OP_DECL, Op, Place, Resource
from dslc_engine.ir.ops cimport append_block, new_block, new_op, new_region, unlink_op
from dslc_engine.ir.schema cimport lookup_decl
from dslc_engine.ir.tables cimport new_table, table_get, table_put
from dslc_engine.native cimport fault, reject
from dslc_engine.text.lexer cimport (
    advance, blame, eat, eat_char, expect_char, expected, has_next, offset_of, parse_name,
    sigil_size, string_end, token_size, word_size,
)
from dslc_engine.text.parse_attrs cimport parse_attribute
from dslc_engine.text.parse_locations cimport resolve_locations
from dslc_engine.text.parse_ops cimport parse_operation
from dslc_engine.text.parse_shares cimport drop_share, read_by_helper
from dslc_engine.text.parse_types cimport parse_type
from dslc_engine.text.parse_values cimport refuse_undefined, refuse_undefined_blocks
from dslc_engine.text.parser cimport Level, Parser


cdef void start_parser(Ctx* c, Parser* p, const char* text, Int size) noexcept nogil:
    memset(p, 0, sizeof(Parser))
    p.c = c
    p.at = p.start = text
    p.end = p.meeting = text + size
    p.aliases = new_table(c, &c.work, "w")
    p.distinct = new_table(c, &c.work, "w")
    p.default_dialect = "builtin"
    advance(p, 0)


cdef void _parse_alias(Parser* p) noexcept nogil:
    cdef Ctx* c = p.c
    cdef Mark mark = mark_arena(&c.scratch)
    cdef Attr* name = make_string(c, p.at, sigil_size(p))
    if strchr(name.data, c'.'):
        reject(c, offset_of(p), "the name of an alias cannot hold a '.'")
    if table_get(p.aliases, <Int>name):
        reject(c, offset_of(p), "the alias '%s' is defined twice", name.data)
    blame(p, offset_of(p))
    advance(p, name.size)
    expect_char(p, c'=')
    cdef Attr* attr = parse_type(p) if name.data[0] == c'!' else parse_attribute(p)
    table_put(c, &c.work, p.aliases, <Int>name, <Int>attr)
    release_arena(&c.scratch, mark)


cdef Attr* _parse_key(Parser* p) noexcept nogil:
    cdef Attr* key = parse_name(p)
    expect_char(p, c':')
    return key


cdef void _parse_resources(Parser* p, Attr* section, Attr* group) noexcept nogil:
    cdef Ctx* c = p.c
    cdef Int read = 0
    expect_char(p, c'{')
    while has_next(p, c'}', read):
        key = _parse_key(p)
        size = string_end(p, p.at) + 1 - p.at if p.at[0] == c'"' else word_size(p.at)
        if size == 0:
            expected(p, "a string, true or false")
        resource = <Resource*>allocate(c, &c.heap, sizeof(Resource))
        resource[0] = Resource(section, group, key, p.at, size, NULL)
        push_in(c, &c.heap, &c.resources, <Int>resource)
        advance(p, size)
        read += 1


cdef void _parse_trailer(Parser* p) noexcept nogil:
    while not eat(p, "#-}"):
        if not token_size(p, "dialect_resources") and not token_size(p, "external_resources"):
            expected(p, "dialect_resources or external_resources")
        section = _parse_key(p)
        groups = 0
        expect_char(p, c'{')
        while has_next(p, c'}', groups):
            _parse_resources(p, section, _parse_key(p))
            groups += 1
        eat_char(p, c',')


cdef Op* _as_module(Ctx* c, Block* top) noexcept nogil:
    """The file's one module, or an implied one around its ops."""
    cdef Decl* decl = lookup_decl(c, OP_DECL, make_text(c, "builtin.module"))
    cdef Op* root = top.first
    if decl == NULL:
        fault(c, "the builtin dialect is not installed")
    if root != NULL and root == top.last and root.decl == decl:
        unlink_op(root)
        return root
    c.place = Place(0, file_location(c, c.file, 0, 0, 0, 0))
    root = new_op(c, decl, 0, 0, 1, 0)
    root.regions[0] = new_region(c)
    root.regions[0].owner = root
    append_block(root.regions[0], top)
    return root


cdef void parse_source(Ctx* c) noexcept nogil:
    """Read `c.source` into `c.root`."""
    cdef Parser p
    cdef Block* top = new_block(c)
    start_parser(c, &p, c.source, c.source_size)
    cdef Level level = Level(NULL, p.at, p.default_dialect)
    p.level, p.meeting = &level, p.start
    while p.at != p.end:
        level.op = p.at
        if p.at[0] == c'#' or p.at[0] == c'!':
            drop_share(&p)  # the helper reads the table of aliases
            _parse_alias(&p)
        elif eat(&p, "{-#"):
            _parse_trailer(&p)
        elif not read_by_helper(&p, &level, top):
            parse_operation(&p, top)
    drop_share(&p)
    refuse_undefined(&p, 0)
    refuse_undefined_blocks(&p)
    c.root = _as_module(c, top)
    resolve_locations(&p)
