"""The values of ops over constants. The module's `evaluator` computes them, from a copy."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport memcpy
from dslc_engine.ir.copies cimport copy_ops
from dslc_engine.ir.fields cimport is_pure
from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport allocate, list_of_one, new_list, pop, push
from dslc_engine.ir.model cimport (
    A_RESOURCE, Attr, Block, Ctx, FORWARD_VALUE, Int, List, Op, RESULT_VALUE, T_TENSOR, Table,
    Value,
)
from dslc_engine.ir.numbers cimport element_bytes, load_scalar, make_dense, scalar_width
from dslc_engine.ir.ops cimport first_nested, move_uses, next_in_walk, slot_count, unlink_op
from dslc_engine.ir.tables cimport new_table, table_get, table_put
from dslc_engine.module cimport NativeModule
from dslc_engine.native cimport fault
from dslc_engine.runtime.dense cimport blob_of, read_blob
from dslc_engine.runtime.texts cimport attribute_text
from dslc_engine.runtime.values cimport type_element, type_is_static, type_size


cdef enum:
    _OPEN = 1  # what it uses is being gathered
    _TAKEN = 2


cdef bint _add_producers(Ctx* c, Op* op, List* waiting) noexcept nogil:
    """Of the values from outside that it uses, also in its regions. False if one has none."""
    cdef bint is_result
    cdef Op* user = op
    cdef Table* inner = new_table(c, &c.scratch, "w") if op.region_count else NULL
    while user != NULL and inner != NULL:
        for i in range(user.region_count):
            table_put(c, &c.scratch, inner, <Int>user.regions[i], True)
        user = next_in_walk(user, op)
    user = op
    while user != NULL:
        for i in range(user.operand_count):
            value = user.operands[i].value
            is_result = value.kind == RESULT_VALUE
            block = (<Op*>value.owner).block if is_result else <Block*>value.owner
            if value.kind == FORWARD_VALUE or block == NULL:
                return False
            if user == op or not table_get(inner, <Int>block.region):
                if not is_result:
                    return False
                push(c, waiting, <Int>value.owner)
        user = next_in_walk(user, op)
    return True


cdef List* _ops_behind(Ctx* c, List* values) noexcept nogil:
    """Each after those whose results it uses. NULL unless all are pure, and need nothing else."""
    cdef List* ops = new_list(c, 8)
    cdef List* waiting = new_list(c, 8)
    cdef Table* states = new_table(c, &c.scratch, "w")
    for i in range(values.count):
        if (<Value*>values.items[i]).kind != RESULT_VALUE:
            return NULL
        push(c, waiting, <Int>(<Value*>values.items[i]).owner)
    while waiting.count:
        op = <Op*>pop(waiting)
        if op == NULL:  # all that the op below it uses has been taken
            push(c, ops, pop(waiting))
            table_put(c, &c.scratch, states, ops.items[ops.count - 1], _TAKEN)
        elif table_get(states, <Int>op) == _OPEN:  # a cycle, which a graph region may have
            return NULL
        elif not table_get(states, <Int>op):
            table_put(c, &c.scratch, states, <Int>op, _OPEN)
            push(c, waiting, <Int>op)
            push(c, waiting, 0)
            if op.erased or op.successor_count or not _add_producers(c, op, waiting):
                return NULL
            if not is_pure(c, op):
                return NULL
    return ops


cdef bint is_known_value(Ctx* c, Value* value) noexcept nogil:
    return _ops_behind(c, list_of_one(c, <Int>value)) != NULL


ctypedef struct _Question:
    Ctx* c
    List* ops
    List* values
    List* types  # of the values, as text


cdef void _decode_resources(Ctx* c, Op* op, Ctx* original, Op* model) noexcept nogil:
    """In the copy, so that the memory is given back with it."""
    for i in range(slot_count(op.decl)):
        if model.slots[i] != NULL and model.slots[i].kind == A_RESOURCE:
            blob = blob_of(original, model.slots[i]) if _is_plain(model.slots[i].type) else NULL
            dense = read_blob(c, op.slots[i].type, blob) if blob != NULL else NULL
            op.slots[i] = dense if dense != NULL else op.slots[i]


cdef inline bint _is_plain(Attr* type) noexcept nogil:
    """Whether its elements are numbers of at most 64 bits."""
    return 0 < scalar_width(type.type if type.kind == T_TENSOR else type) <= 64


cdef void _fill(void* context, void* data) noexcept nogil:
    cdef Ctx* c = <Ctx*>context
    cdef _Question* question = <_Question*>data
    cdef Op* hole = first_nested(first_nested(c.root, 0, NULL), 0, NULL)
    cdef Table* mapping = new_table(c, &c.scratch, "w")
    copy_ops(c, question.ops, hole, mapping)
    for i in range(question.values.count):
        move_uses(&hole.results[i], <Value*>table_get(mapping, question.values.items[i]))
    cdef Op* op = hole.block.first
    unlink_op(hole)
    for i in range(question.ops.count):
        top = model = <Op*>question.ops.items[i]
        while model != NULL:
            _decode_resources(c, op, question.c, model)
            op, model = next_in_walk(op, c.root), next_in_walk(model, top)


cdef class Expression:
    """Ops that need nothing from outside. It is valid only during the call of the evaluator."""

    cdef _Question* question
    cdef readonly list types

    def copy_into(self, NativeModule target):
        """They replace the first op of the target's first op, which has results of `types`."""
        target.guard(_fill, self.question)


cdef Int _ask(_Question* question) noexcept with gil:
    """Whether the module now has `answers`; -1 if the evaluator has raised."""
    cdef NativeModule module = <NativeModule>question.c.owner
    cdef Expression expression = Expression()
    expression.question = question
    try:
        types = range(question.types.count)
        expression.types = [(<Attr*>question.types.items[i]).data.decode() for i in types]
        module.answers = module.evaluator(expression) if module.evaluator is not None else None
    except BaseException as failure:
        module.host_failure = failure
        return -1
    return module.answers is not None


cdef bint _take_answer(Ctx* c, Int number, char* data, Int size) noexcept with gil:
    cdef Py_buffer view
    cdef list answers = (<NativeModule>c.owner).answers
    answer, answers[number] = answers[number], None
    PyObject_GetBuffer(answer, &view, PyBUF_SIMPLE)
    cdef bint fits = view.len == size
    if fits and size:
        memcpy(data, view.buf, size)
    PyBuffer_Release(&view)
    return fits


cdef List* evaluate_values(Ctx* c, List* values) noexcept nogil:
    """A constant for each value; NULL if they cannot all be computed."""
    leave_to_owner(c)
    cdef _Question question = _Question(c, NULL, values, new_list(c, values.count))
    for i in range(values.count):
        type = (<Value*>values.items[i]).type
        if not _is_plain(type) or type.kind == T_TENSOR and not type_is_static(c, type):
            return NULL
    question.ops = _ops_behind(c, values)
    if question.ops == NULL or values.count == 0:
        return question.ops
    for i in range(values.count):
        push(c, question.types, <Int>attribute_text(c, (<Value*>values.items[i]).type))
    cdef Int answered = _ask(&question)
    if answered < 0:
        fault(c, "the evaluation was interrupted")
    if not answered:
        return NULL
    cdef List* constants = new_list(c, values.count)
    for i in range(values.count):
        type = (<Value*>values.items[i]).type
        count = type_size(c, type) if type.kind == T_TENSOR else 1
        size = count * element_bytes(c, type_element(c, type))
        data = <char*>allocate(c, &c.heap, size + 1)
        data[size] = 0
        if not _take_answer(c, i, data, size):
            return NULL
        if type.kind == T_TENSOR:
            push(c, constants, <Int>make_dense(c, type, data, size, True))
        else:
            push(c, constants, <Int>load_scalar(c, type, data))
    return constants
