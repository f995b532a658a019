"""Aliases such as `#map` and `#loc3`: found in a dry run, and numbered in MLIR's order."""

from libc.stdlib cimport qsort
from libc.string cimport memset, strcmp
from dslc_engine.ir.attrs cimport has_alias, is_location
from dslc_engine.ir.memory cimport allocate, new_list, pop, push, put, put_char, put_int
from dslc_engine.ir.model cimport (
    A_MAP, A_SET, Attr, Ctx, HOLDS_ALIAS, Int, L_NAME, L_UNKNOWN, List, T_TUPLE,
)
from dslc_engine.ir.tables cimport table_get, table_put
from dslc_engine.text.print_attrs cimport print_unaliased
from dslc_engine.text.printer cimport Alias, Printer


cdef const char* _prefix(Attr* attr) noexcept nogil:
    if not has_alias(attr):
        return NULL
    if is_location(attr):
        return "#loc"
    if attr.kind == A_MAP:
        return "#map"
    if attr.kind == A_SET:
        return "#set"
    return <const char*>"!tuple" if attr.kind == T_TUPLE else <const char*>"#distinct"


cdef Attr* _part(Attr* attr, Int index) noexcept nogil:
    """Of the `count + 1` parts, the one at `index` if it is printed and may need an alias."""
    cdef Attr* part = attr.items[index - 1] if index else attr.type
    if part == NULL or not part.facts & HOLDS_ALIAS:
        return NULL
    return NULL if attr.kind == L_NAME and part.kind == L_UNKNOWN else part


cdef inline Alias* _alias_of(Printer* p, Attr* attr) noexcept nogil:
    return <Alias*>table_get(p.aliases, <Int>attr)


cdef void _enter(Printer* p, List* stack, Attr* attr, bint deferred) noexcept nogil:
    """Put an attribute on the stack if it is new, or can no longer wait for the file's end."""
    cdef Ctx* c = p.c
    cdef Alias* alias = _alias_of(p, attr)
    if alias == NULL:
        alias = <Alias*>allocate(c, &c.work, sizeof(Alias))
        alias[0] = Alias(attr, _prefix(attr), 0, has_alias(attr), p.aliases.count, deferred)
        table_put(c, &c.work, p.aliases, <Int>attr, <Int>alias)
    elif deferred or not alias.deferred:
        return
    alias.deferred = deferred
    alias.number = 0  # counts the parts visited, until the aliases are numbered
    push(c, stack, <Int>alias)


cdef void collect_aliases(Printer* p, Attr* attr, bint deferred) noexcept nogil:
    """Note an attribute and all in it. Locations chain without limit, so this does not recurse."""
    cdef List* stack = new_list(p.c, 0)
    _enter(p, stack, attr, deferred)
    while stack.count:
        alias = <Alias*>stack.items[stack.count - 1]
        if alias.number <= alias.attr.count:
            part = _part(alias.attr, alias.number)
            alias.number += 1
            if part != NULL:
                _enter(p, stack, part, deferred)
            continue
        pop(stack)
        for i in range(alias.attr.count + 1):
            part = _part(alias.attr, i)
            if part != NULL:
                alias.depth = max(alias.depth, _alias_of(p, part).depth + 1)


cdef int _compare(const void* left, const void* right) noexcept nogil:
    cdef Alias* a = (<Alias**>left)[0]
    cdef Alias* b = (<Alias**>right)[0]
    if a.depth != b.depth:
        return -1 if a.depth < b.depth else 1
    cdef int order = strcmp(a.prefix, b.prefix)
    return order if order else -1 if a.order < b.order else 1


cdef List* number_aliases(Printer* p) noexcept nogil:
    """The aliases, in the order of their definitions."""
    cdef Ctx* c = p.c
    cdef List* named = new_list(c, p.aliases.count)
    cdef Int[128] counts  # by the first letter of the prefix
    memset(counts, 0, sizeof(counts))
    for i in range(p.aliases.count):
        if (<Alias*>p.aliases.values[i]).prefix != NULL:
            push(c, named, p.aliases.values[i])
    qsort(named.items, named.count, sizeof(Int), _compare)
    for i in range(named.count):
        alias = <Alias*>named.items[i]
        alias.number = counts[<int>alias.prefix[1]]
        counts[<int>alias.prefix[1]] += 1
    return named


cdef bint print_alias(Printer* p, Attr* attr) noexcept nogil:
    """Print the attribute's alias, if it has one."""
    if p.collecting:
        collect_aliases(p, attr, False)
        return True
    cdef Alias* alias = _alias_of(p, attr) if p.aliases != NULL and has_alias(attr) else NULL
    if alias == NULL:
        return False
    put(p.c, alias.prefix)
    if alias.number:
        put_int(p.c, alias.number)
    return True


cdef void define_aliases(Printer* p, List* aliases, bint deferred) noexcept nogil:
    for i in range(aliases.count):
        alias = <Alias*>aliases.items[i]
        if alias.deferred == deferred:
            print_alias(p, alias.attr)
            put(p.c, " = ")
            print_unaliased(p, alias.attr, False)
            put_char(p.c, c'\n')


cdef bint is_collected(Printer* p, Attr* attr) noexcept nogil:
    cdef Alias* alias = _alias_of(p, attr)
    return alias != NULL and not alias.deferred
