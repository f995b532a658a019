"""A copy of a module's IR as the planner's Python objects."""

from cpython.memoryview cimport PyMemoryView_FromMemory
from cpython.buffer cimport PyBUF_READ
from libc.stdio cimport snprintf
from libc.string cimport memset, strcmp, strncmp
from dslc_engine.ir.attrs cimport word_count, words_of
from dslc_engine.ir.codecs cimport case_valued
from dslc_engine.ir.locations cimport given_location
from dslc_engine.ir.model cimport (
    ATTRIBUTE, A_ARRAY, A_DECLARED, A_DENSE, A_FLOAT, A_INTEGER, A_MAP, A_NUMBERS, A_RESOURCE,
    A_STRING, A_SYMBOL, A_UNIT, Attr, Block, Codec, Ctx, DYNAMIC, Decl, E_ADD, E_CEILDIV,
    E_CONSTANT, E_DIM, E_FLOORDIV, E_MOD, E_MUL, E_SYMBOL, Field, Int, Op, RESULT_VALUE,
    Region, Resource, SPLAT, STORE_ENUM, SYMBOL_TABLE, T_COMPLEX, T_DECLARED, T_FLOAT, T_FUNCTION,
    T_INDEX, T_INTEGER, T_TENSOR, UNDECLARED, UNRANKED, UNSIGNED, Value,
)
from dslc_engine.ir.numbers cimport float_format, scalar_width
from dslc_engine.ir.ops cimport next_in_walk, slot_count
from dslc_engine.module cimport NativeModule
from dslc_engine.origins cimport frames_of
from dslc_engine.runtime.dense cimport BLOB_START, as_dense, blob_of

import binascii

from dslc_engine.executor.plan import graph


cdef dict _OPERATORS = {
    E_ADD: "+", E_MUL: "*", E_MOD: "mod", E_FLOORDIV: "floordiv", E_CEILDIV: "ceildiv"
}

ctypedef struct _Showing:
    Attr* attr
    char text[200]

ctypedef struct _Finding:
    Attr* attr
    Resource* blob


cdef void _show(void* context, void* data) noexcept nogil:
    cdef _Showing* showing = <_Showing*>data
    cdef Ctx* c = <Ctx*>context
    snprintf(showing.text, sizeof(showing.text), "%s", c.show(c, showing.attr))


cdef str _text(Attr* string):
    return string.data[:string.size].decode(errors="replace")


cdef void _find_blob(void* context, void* data) noexcept nogil:
    cdef _Finding* finding = <_Finding*>data
    cdef Ctx* c = <Ctx*>context
    finding.blob = blob_of(c, finding.attr)
    if scalar_width(finding.attr.type.type) < 8:
        finding.attr = as_dense(c, finding.attr)  # which sees to the unused bits


cdef inline int _append(bytearray key, Int word) except -1:
    key += (<char*>&word)[:sizeof(Int)]
    return 0


cdef bint _is_static(Attr* type) noexcept:
    for i in range(word_count(type) if type.kind == T_TENSOR else 0):
        if words_of(type)[i] == DYNAMIC:
            return False
    return True


cdef bint _cannot_fail(const char* name) noexcept:
    return not (
        strncmp(name, "arith.", 6) and strncmp(name, "math.", 5) and strncmp(name, "linalg.", 7)
    )


cdef Block* _block_of(Value* value) noexcept:
    return (<Op*>value.owner).block if value.kind == RESULT_VALUE else <Block*>value.owner


cdef class _Copier:
    cdef NativeModule module
    cdef bint with_bodies
    cdef dict known  # types, values and resources, by their addresses; forms, by their keys

    cdef object type(self, Attr* type):
        found = self.known.get(<size_t>type)
        if found is None:
            found = self.known[<size_t>type] = self.new_type(type)
        return found

    cdef object new_type(self, Attr* type):
        cdef _Showing showing
        if type.kind == T_INDEX:
            return graph.INDEX
        if type.kind == T_INTEGER:
            return graph.Type(f"i{type.value}", None, type.flags == UNSIGNED)
        if type.kind == T_FLOAT:
            return graph.Type(float_format(type).name.decode())
        if type.kind == T_TENSOR and not type.flags & UNRANKED and type.type.kind <= T_COMPLEX:
            sizes = [words_of(type)[i] for i in range(word_count(type))]
            shape = tuple([None if size == DYNAMIC else size for size in sizes])
            return self.type(type.type)._replace(shape=shape)
        showing.attr = type
        self.module.guard(_show, &showing)
        return graph.Type(showing.text.decode(errors="replace"))

    cdef object expression(self, Attr* expr, Int dims):
        if expr.kind == E_CONSTANT:
            return expr.value
        if expr.kind == E_DIM or expr.kind == E_SYMBOL:
            return "input", expr.value + (dims if expr.kind == E_SYMBOL else 0), 0
        left, right = self.expression(expr.items[0], dims), self.expression(expr.items[1], dims)
        return _OPERATORS[expr.kind], left, right

    cdef object attribute(self, Attr* attr, Codec* codec):
        """As a plain Python value; None for a kind that the executor has no use for."""
        cdef Int dims = attr.value & 0xFFFFFFFF
        if codec != NULL and codec.storage == STORE_ENUM:
            return case_valued(codec, attr.value).name.decode()
        if attr.kind == A_INTEGER or attr.kind == A_FLOAT:
            return attr.value
        if attr.kind == A_UNIT:
            return True
        if attr.kind == A_STRING:
            return _text(attr)
        if attr.kind == A_SYMBOL:
            return _text(attr.items[0])
        if attr.kind == A_NUMBERS:
            return [words_of(attr)[i] for i in range(word_count(attr))]
        if attr.kind == A_ARRAY:
            return [
                self.attribute(attr.items[i], codec.element if codec != NULL else NULL)
                for i in range(attr.count)
            ]
        if attr.kind == A_DENSE:
            return graph.Dense(attr.data[:attr.size], bool(attr.flags & SPLAT))
        if attr.kind == A_RESOURCE and self.with_bodies:
            if <size_t>attr not in self.known:
                self.known[<size_t>attr] = self.resource(attr)
            return self.known[<size_t>attr]
        if attr.kind == A_MAP:
            results = [self.expression(attr.items[i], dims) for i in range(attr.count)]
            return graph.AffineMap(dims, tuple(results))
        if attr.kind == A_DECLARED:
            parameters = self.declared(<Decl*>attr.value, attr.items)
            return next(iter(parameters.values())) if len(parameters) == 1 else parameters
        if attr.kind == T_FUNCTION:
            types = [self.type(attr.items[i]) for i in range(attr.count)]
            return types[:attr.value], types[attr.value:]
        return self.type(attr) if attr.kind <= T_DECLARED else None

    cdef object resource(self, Attr* attr):
        """Its elements, decoded straight from the text; or else why they are not there."""
        cdef _Finding finding = _Finding(attr, NULL)
        cdef char* digits
        self.module.guard(_find_blob, &finding)
        absent = f"the file does not hold the elements of the resource '{_text(attr.items[0])}'"
        if finding.blob == NULL or finding.attr == NULL:
            return absent
        if finding.attr.kind == A_DENSE:
            return self.attribute(finding.attr, NULL)
        digits = <char*>finding.blob.text + BLOB_START
        view = PyMemoryView_FromMemory(digits, finding.blob.size - BLOB_START - 1, PyBUF_READ)
        try:
            return graph.Dense(binascii.a2b_hex(view), False)
        except binascii.Error:
            return absent

    cdef dict declared(self, Decl* decl, Attr** slots):
        cdef Field* fields = decl.fields + decl.first[<int>ATTRIBUTE]
        return {
            fields[i].name.decode(): self.attribute(slots[i], fields[i].codec)
            for i in range(0 if decl.traits & UNDECLARED else decl.count[<int>ATTRIBUTE])
            if slots[i] != NULL
        }

    cdef object value(self, Value* value):
        found = self.known.get(<size_t>value)
        if found is None:
            found = self.known[<size_t>value] = graph.Value(self.type(value.type))
        return found

    cdef list region(self, Region* region):
        cdef Block* block = region.first
        cdef Op* op
        blocks = []
        while block != NULL:
            ops = []
            op = block.first
            while op != NULL:
                ops.append(self.op(op))
                op = op.next
            arguments = [self.value(block.arguments[i]) for i in range(block.argument_count)]
            blocks.append(graph.Block(arguments, ops))
            block = block.next
        return blocks

    cdef bytes form_key(self, Op* op):
        """Equal for two generics that can share a form; None for an op that can have none."""
        cdef Block* body = op.regions[0].first if op.region_count == 1 else NULL
        if body == NULL or body.next != NULL or strcmp(op.decl.name, "linalg.generic"):
            return None
        cdef bytearray key = bytearray((<char*>op.slots)[:slot_count(op.decl) * sizeof(Attr*)])
        cdef Op* inner = body.first
        cdef Int count = 0
        cdef Value* value
        for i in range(op.operand_count):
            op.operands[i].value.tag = i
        for i in range(op.operand_count):
            value = op.operands[i].value
            if not _is_static(value.type):
                return None
            _append(key, <Int>value.type)
            _append(key, value.tag)
        for i in range(body.argument_count):
            body.arguments[i].tag = count
            count += 1
        while inner != NULL:
            if inner.region_count or not _cannot_fail(inner.decl.name):
                return None
            _append(key, <Int>inner.decl)
            _append(key, inner.operand_count)
            for i in range(slot_count(inner.decl)):
                _append(key, <Int>inner.slots[i])
            for i in range(inner.operand_count):
                value = inner.operands[i].value
                _append(key, value.tag if _block_of(value) == body else <Int>value)
            for i in range(inner.result_count):
                _append(key, <Int>inner.results[i].type)
                inner.results[i].tag = count
                count += 1
            inner = inner.next
        return bytes(key)

    cdef object op(self, Op* op):
        cdef bint is_open = self.with_bodies or op.block == NULL or op.decl.traits & SYMBOL_TABLE
        key = self.form_key(op) if is_open else None
        form = self.known.get(key)
        if form is None:
            attributes = self.declared(op.decl, op.slots)
            regions = [self.region(op.regions[i]) for i in range(op.region_count) if is_open]
            if key is not None:
                form = self.known[key] = graph.Form(attributes, regions)
        else:
            attributes, regions = form.attributes, form.regions
        return graph.Op(
            op.decl.name.decode(errors="replace"),
            [self.value(op.operands[i].value) for i in range(op.operand_count)],
            [self.value(&op.results[i]) for i in range(op.result_count)],
            attributes,
            regions,
            op.place.position,
            next(iter(frames_of(given_location(op.place))), None) if op.place.position < 0
            else None,
            form,
        )


def op_names(NativeModule module):
    cdef Op* op = module.c.root
    cdef Decl* recent[61]
    declarations = set()
    memset(recent, 0, sizeof(recent))
    while op != NULL:
        if recent[<size_t>op.decl % 61] != op.decl:
            recent[<size_t>op.decl % 61] = op.decl
            declarations.add(<size_t>op.decl)
        op = next_in_walk(op, module.c.root)
    return {(<Decl*><size_t>each).name.decode(errors="replace") for each in declarations}


cdef bint _is_complex(Attr* type) noexcept:
    if type.kind == T_FUNCTION:
        for i in range(type.count):
            if _is_complex(type.items[i]):
                return True
    return (type.type if type.kind == T_TENSOR else type).kind == T_COMPLEX


def holds_complex_numbers(NativeModule module):
    """As results of ops, or in the signatures of functions."""
    cdef Op* op = module.c.root
    while op != NULL:
        for i in range(op.result_count):
            if _is_complex(op.results[i].type):
                return True
        for i in range(0 if op.decl.traits & UNDECLARED else op.decl.count[<int>ATTRIBUTE]):
            if op.slots[i] != NULL and _is_complex(op.slots[i]):
                return True
        op = next_in_walk(op, module.c.root)
    return False


def snapshot(NativeModule module, bint with_bodies=True):
    """The root op. Without bodies, the ops in it have no regions, unless they are modules."""
    cdef _Copier copier = _Copier()
    copier.with_bodies = with_bodies
    copier.module = module
    copier.known = {}
    return copier.op(module.c.root)
