"""The places in other files that the locations of ops point to."""

from dslc_engine.ir.attrs cimport words_of
from dslc_engine.ir.locations cimport given_location
from dslc_engine.ir.model cimport (
    ATTRIBUTE, A_SYMBOL, Attr, L_CALL, L_FILE, L_FUSED, L_NAME, Op, UNDECLARED,
)
from dslc_engine.ir.ops cimport next_in_walk, parent_op
from dslc_engine.ir.symbols cimport symbol_name
from dslc_engine.module cimport NativeModule


cdef list frames_of(Attr* location):
    """Each file, line and column in a location; a callee before its caller."""
    cdef list frames = []
    cdef list waiting = [<size_t>location] if location != NULL else []
    cdef set seen = set()
    while waiting:
        location = <Attr*><size_t>waiting.pop()
        if location.kind == L_FILE:
            name = location.items[0].data[:location.items[0].size].decode(errors="replace")
            frames.append((name, words_of(location)[0], words_of(location)[1]))
        elif location.kind in (L_NAME, L_CALL, L_FUSED) and <size_t>location not in seen:
            seen.add(<size_t>location)
            for i in reversed(range(location.kind == L_NAME, location.count)):
                waiting.append(<size_t>location.items[i])
    return frames


cdef class Origins:
    """Of a module that has just been read, and is not changed afterwards."""

    cdef NativeModule module
    cdef dict ops  # by their offsets in the text
    cdef dict users  # for each name, the first op that refers to it

    def __cinit__(self, NativeModule module):
        cdef Op* op = module.c.root
        cdef Attr* slot
        self.module, self.ops, self.users = module, {}, {}
        while op != NULL:
            self.ops[op.place.position] = <size_t>op
            for i in range(0 if op.decl.traits & UNDECLARED else op.decl.count[<int>ATTRIBUTE]):
                slot = op.slots[i]
                if slot != NULL and slot.kind == A_SYMBOL:
                    self.users.setdefault(<size_t>slot.items[0], <size_t>op)
            op = next_in_walk(op, module.c.root)

    def frames(self, position):
        """Those of the op at an offset, then of the ops around it and of a call of its function."""
        cdef Op* op = <Op*><size_t>self.ops.get(position, 0)
        cdef set seen = set()
        while op != NULL and <size_t>op not in seen:
            seen.add(<size_t>op)
            name = <size_t>symbol_name(&self.module.c, op)
            if not name:
                yield from frames_of(given_location(op.place))
            op = <Op*><size_t>self.users[name] if name in self.users else parent_op(op)
