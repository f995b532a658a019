"""Printing a whole file: aliases, the module and the trailer of resources."""

from libc.string cimport memset
from dslc_engine.ir.attrs cimport is_location, make_text
from dslc_engine.ir.helper cimport start_helper, wait_for_helper
from dslc_engine.ir.memory cimport new_list, push, put, put_bytes, reserve_output
from dslc_engine.ir.model cimport (
    A_DENSE, A_DISTINCT, A_RESOURCE, Attr, BOOLS_AS_BYTES, Ctx, HOLDS_ALIAS, Int, List, Op,
    Resource, Table,
)
from dslc_engine.ir.ops cimport next_in_walk
from dslc_engine.ir.tables cimport new_table, table_get, table_put
from dslc_engine.text.aliases cimport define_aliases, number_aliases
from dslc_engine.text.print_attrs cimport print_name
from dslc_engine.text.print_ops cimport print_op
from dslc_engine.text.printer cimport Printer, Style
from dslc_engine.text.value_names cimport name_values


cdef enum:
    _CACHED = 1 << 24  # bytes of IR; less is named faster by the core that has it in its caches


cdef void _survey(Printer* p, bint* has_aliases, bint* has_bools) noexcept nogil:
    """What the module's attributes call for, so that the ops need not be walked in vain."""
    p.may_share = True
    for i in range(p.c.interned_capacity):
        attr = p.c.interned[i]
        if attr != NULL:
            has_aliases[0] |= attr.facts & HOLDS_ALIAS != 0 and not is_location(attr)
            has_bools[0] |= attr.kind == A_DENSE and attr.type.type == p.c.bool_type
            p.may_share &= attr.kind != A_DISTINCT and attr.kind != A_RESOURCE


cdef bint _wants_bools_as_bytes(Op* root) noexcept nogil:
    cdef Op* op = root
    while op != NULL and not op.decl.traits & BOOLS_AS_BYTES:
        op = next_in_walk(op, root)
    return op != NULL


cdef List* _kept_resources(Printer* p) noexcept nogil:
    """The blobs that the module mentions, in the order of mention, and then all other entries."""
    cdef Ctx* c = p.c
    cdef Attr* builtin = make_text(c, "builtin")
    cdef Table* blobs = new_table(c, &c.scratch, "w")
    cdef List* kept = new_list(c, 0)
    for i in range(c.resources.count):
        resource = <Resource*>c.resources.items[i]
        if resource.group == builtin:
            table_put(c, &c.scratch, blobs, <Int>resource.key, <Int>resource)
    for i in range(p.resources.count):
        if table_get(blobs, p.resources.keys[i]):
            push(c, kept, table_get(blobs, p.resources.keys[i]))
    for i in range(c.resources.count):
        if (<Resource*>c.resources.items[i]).group != builtin:
            push(c, kept, c.resources.items[i])
    return kept


cdef void _print_trailer(Printer* p) noexcept nogil:
    cdef bint new_section
    cdef Ctx* c = p.c
    cdef List* kept = _kept_resources(p)
    cdef Resource* last = NULL
    for i in range(kept.count):
        resource = <Resource*>kept.items[i]
        new_section = last == NULL or last.section != resource.section
        if new_section:
            put(c, <const char*>"\n{-#\n  " if last == NULL else <const char*>"\n    }\n  },\n  ")
            print_name(p, resource.section)
            put(c, ": {\n    ")
        if new_section or last.group != resource.group:
            put(c, <const char*>"" if new_section else <const char*>"\n    },\n    ")
            print_name(p, resource.group)
            put(c, ": {\n      ")
        else:
            put(c, ",\n      ")
        print_name(p, resource.key)
        put(c, ": ")
        put_bytes(c, resource.text, resource.size)
        last = resource
    if last != NULL:
        put(c, "\n    }\n  }\n#-}\n")


cdef void _name(void* context, void* generic) noexcept nogil:
    cdef Printer p
    p.c, p.generic = <Ctx*>context, generic != NULL
    reserve_output(p.c, 0)
    name_values(&p, p.c.root)


cdef void _name_and_collect(Printer* p) noexcept nogil:
    """The helper names the values during the dry run, which has no use for names."""
    cdef Ctx* c = p.c
    cdef bint is_shared = c.heap.total > _CACHED and start_helper(
        c, _name, c if p.generic else NULL
    )
    cdef bint may_share = p.may_share
    p.collecting, p.may_share = True, False
    print_op(p, c.root)
    p.collecting, p.may_share = False, may_share
    if not (is_shared and wait_for_helper(c)):
        name_values(p, c.root)


cdef void print_file(Ctx* c, Style* style) noexcept nogil:
    """Print `c.root` into `c.out`."""
    cdef Printer p
    cdef bint has_aliases = style.locations
    cdef bint has_bools = False
    memset(&p, 0, sizeof(Printer))
    p.c = c
    p.generic = style.generic
    p.locations = style.locations
    p.elided_from = style.elided_from
    _survey(&p, &has_aliases, &has_bools)
    p.bools_as_bytes = has_bools and _wants_bools_as_bytes(c.root)
    p.default_dialect = "builtin"
    p.aliases = new_table(c, &c.work, "w")
    p.distinct = new_table(c, &c.work, "w")
    p.resources = new_table(c, &c.work, "w")
    if has_aliases and not style.no_aliases:
        _name_and_collect(&p)
    else:
        name_values(&p, c.root)
    cdef List* aliases = number_aliases(&p)
    define_aliases(&p, aliases, False)
    print_op(&p, c.root)
    define_aliases(&p, aliases, True)
    _print_trailer(&p)
