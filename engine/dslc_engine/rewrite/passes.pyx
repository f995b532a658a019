"""Finding the ops that a pass runs on, and running it there."""

from libc.string cimport memset, strcmp
from dslc_engine.ir.memory cimport mark_arena, new_list, push, release_arena
from dslc_engine.ir.model cimport Ctx, Cursor, Int, List, Mark, Op, PassBody
from dslc_engine.ir.ops cimport first_nested, next_sibling
from dslc_engine.native cimport check_stack
from dslc_engine.runtime.containers cimport list_copy


cdef List* children_named(Ctx* c, List* parents, const char* name) noexcept nogil:
    cdef List* found = new_list(c, 8)
    for i in range(parents.count):
        op = first_nested(<Op*>parents.items[i], 0, NULL)
        while op != NULL:
            if strcmp(op.decl.name, name) == 0:
                push(c, found, <Int>op)
            op = next_sibling(op)
    return found


cdef void find_anchors(Ctx* c, Op* root, const char* name, List* found) noexcept nogil:
    """Add the outermost ops of that name that are `root` or inside it."""
    check_stack(c)
    if strcmp(root.decl.name, name) == 0:
        push(c, found, <Int>root)
        return
    cdef Op* op = first_nested(root, 0, NULL)
    while op != NULL:
        find_anchors(c, op, name, found)
        op = next_sibling(op)


cdef void run_pass(Ctx* c, PassBody body, List* scopes, List* options) noexcept nogil:
    cdef Mark work = mark_arena(&c.work)
    for i in range(scopes.count):
        scope = <Op*>scopes.items[i]
        scratch = mark_arena(&c.scratch)
        c.cursor = Cursor(NULL, NULL)
        c.place = scope.place
        c.trap.position = scope.place.position
        memset(c.recent, 0, sizeof(c.recent))
        if not scope.erased:
            body(c, scope, list_copy(c, options))
        c.trap.site = NULL
        release_arena(&c.scratch, scratch)
        release_arena(&c.work, work)
