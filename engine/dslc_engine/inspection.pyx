"""Reading a module from Python, also in the middle of a pass. Its parts are known by address."""

from dslc_engine.module import EngineError, InUse
from cpython.pythread cimport PyThread_get_thread_ident
from libc.stdlib cimport free
from libc.string cimport memset
from dslc_engine.ir.attrs cimport is_shaped, word_count
from dslc_engine.ir.memory cimport mark_arena, put_bytes, release_arena
from dslc_engine.ir.model cimport (
    A_ARRAY, A_DICT, A_FLOAT, A_INTEGER, A_NUMBERS, A_STRING, Argument, Attr, Bits, Block, Buffer,
    Candidate, Ctx, DYNAMIC, Decl, Int, List, Mark, Op, Place, Region, T_FLOAT, T_INTEGER, Table,
    UNDECLARED, UNRANKED, UNSIGNED, Use, Value,
)
from dslc_engine.ir.numbers cimport float_of
from dslc_engine.ir.ops cimport next_in_walk, parent_op, producer_of
from dslc_engine.ir.tables cimport new_table, table_find, table_get, table_put
from dslc_engine.ir.verifier cimport verify_module
from dslc_engine.module cimport NativeModule, Task
from dslc_engine.native cimport Trap, guarded
from dslc_engine.text.print_attrs cimport put_attribute
from dslc_engine.text.print_file cimport print_file
from dslc_engine.text.print_ops cimport print_op
from dslc_engine.text.print_syntax cimport attribute_entries
from dslc_engine.text.printer cimport Printer, Style
from dslc_engine.text.value_names cimport give_number


ctypedef struct _Job:
    void* subject
    Op* root
    Table* numbers
    bint generic


cdef void _number(Ctx* c, Table* numbers, Value* value) noexcept nogil:
    if table_find(numbers, <Int>value) == NULL:
        table_put(c, &c.heap, numbers, <Int>value, numbers.count)
    give_number(value, table_get(numbers, <Int>value))


cdef void _number_parts(Ctx* c, Table* numbers, Op* op) noexcept nogil:
    for i in range(op.operand_count):
        _number(c, numbers, op.operands[i].value)
    for i in range(op.result_count):
        _number(c, numbers, &op.results[i])
    for i in range(op.region_count):
        block = op.regions[i].first
        while block != NULL:
            block.tag = block.previous.tag + 1 if block.previous != NULL else 0
            for j in range(block.argument_count):
                _number(c, numbers, block.arguments[j])
            block = block.next


cdef void _start_numbers(void* context, void* numbers) noexcept nogil:
    (<Table**>numbers)[0] = new_table(<Ctx*>context, &(<Ctx*>context).heap, "w")


cdef void _print_op(void* context, void* data) noexcept nogil:
    cdef Ctx* c = <Ctx*>context
    cdef _Job* job = <_Job*>data
    cdef Op* op = job.root
    cdef Printer p
    while op != NULL:
        _number_parts(c, job.numbers, op)
        op = next_in_walk(op, job.root)
    memset(&p, 0, sizeof(Printer))
    p.c = c
    p.generic = job.generic
    p.default_dialect = "builtin"
    print_op(&p, job.root)


cdef void _print_module(void* context, void* data) noexcept nogil:
    cdef Style style = Style(False, False, False, 0)
    print_file(<Ctx*>context, &style)


cdef void _print_attribute(void* context, void* attr) noexcept nogil:
    put_attribute(<Ctx*>context, <Attr*>attr)


cdef void _gather_attributes(void* context, void* data) noexcept nogil:
    cdef Ctx* c = <Ctx*>context
    cdef Op* op = <Op*>data
    cdef List* entries = attribute_entries(c, op, True, op.extra)
    cdef Attr* properties = op.slots[0] if op.decl.traits & UNDECLARED else NULL
    put_bytes(c, <const char*>entries.items, 8 * entries.count)
    if properties != NULL and properties.kind == A_DICT:
        put_bytes(c, <const char*>properties.items, 8 * properties.count)


cdef void _verify(void* context, void* data) noexcept nogil:
    verify_module(<Ctx*>context)


cdef void _match(void* context, void* data) noexcept nogil:
    cdef _Job* job = <_Job*>data
    cdef Candidate* candidate = <Candidate*>job.subject
    candidate.matcher(<Ctx*>context, job.root, candidate.arguments)


cdef list _words(const void* words, Int count):
    return [(<const Int*>words)[i] for i in range(count)]


cdef class Inspector:
    """Nothing here changes the IR. An address must come from this module, and be of its kind."""

    cdef NativeModule module
    cdef Ctx* c
    cdef Table* numbers  # under which values are printed

    def __cinit__(self, NativeModule module):
        self.module = module
        self.c = &module.c
        self._run(_start_numbers, &self.numbers)

    cdef bytes _run(self, Task task, void* data):
        """Run a task aside from whatever this thread is running, and return what it printed."""
        cdef long thread = self.module.thread
        if thread and thread != PyThread_get_thread_ident():
            raise InUse()
        cdef Ctx* c = self.c
        cdef Trap outer = c.trap
        cdef Mark scratch = mark_arena(&c.scratch)
        cdef Mark work = mark_arena(&c.work)
        cdef Op* verifying = c.verifying
        cdef void* printer = c.printer
        cdef Buffer out = c.out
        cdef Int remarks = c.remarks.count
        cdef Int pins = c.pins
        c.out = Buffer(NULL, 0, 0)
        self.module.thread = PyThread_get_thread_ident()
        try:
            if not guarded(c, task, data):
                raise EngineError(c.trap.message.decode(errors="replace"), c.trap.position, None)
            return c.out.data[:c.out.size] if c.out.size else b""
        finally:
            self.module.thread = thread
            free(c.out.data)
            c.trap, c.out = outer, out
            c.verifying, c.printer, c.remarks.count = verifying, printer, remarks
            release_arena(&c.work, work)
            if c.pins == pins:
                release_arena(&c.scratch, scratch)

    def op_text(self, Int op, bint generic):
        """Values are printed as numbers that stay theirs; `numbered` gives them back."""
        cdef _Job job = _Job(NULL, <Op*>op, self.numbers, generic)
        return self._run(_print_op, &job)

    def numbered(self, Int number):
        return self.numbers.keys[number] if 0 <= number < self.numbers.count else 0

    def module_text(self):
        return self._run(_print_module, NULL)

    def text_of(self, Int attr):
        return self._run(_print_attribute, <void*>attr)

    def verify(self):
        self._run(_verify, NULL)

    def match_again(self, Int candidate, Int op):
        """The observer must refuse every rewrite meanwhile."""
        cdef _Job job = _Job(<void*>candidate, <Op*>op, NULL, False)
        self._run(_match, &job)

    def root(self):
        return <Int>self.c.root

    def is_live(self, Int address):
        cdef Op* op = <Op*>address
        while op != NULL and not op.erased and op != self.c.root:
            op = parent_op(op)
        return op == self.c.root and not op.erased

    def declared_name(self, Int decl):
        return (<Decl*>decl).name.decode(errors="replace")

    def op_name(self, Int op):
        return self.declared_name(<Int>(<Op*>op).decl)

    def op_origin(self, Int op):
        """Its offset in the text, and the number of the rewrite that made it or else 0."""
        return (<Op*>op).place.position, (<Op*>op).birth

    def parent_of(self, Int op):
        return <Int>parent_op(<Op*>op)

    def operands_of(self, Int op):
        return [<Int>(<Op*>op).operands[i].value for i in range((<Op*>op).operand_count)]

    def results_of(self, Int op):
        return [<Int>&(<Op*>op).results[i] for i in range((<Op*>op).result_count)]

    def attributes_of(self, Int op):
        """Names and values in turn."""
        cdef bytes words = self._run(_gather_attributes, <void*>op)
        return _words(<const char*>words, len(words) // 8)

    def regions_of(self, Int op):
        return _words((<Op*>op).regions, (<Op*>op).region_count)

    def blocks_in(self, Int region):
        cdef Block* block = (<Region*>region).first
        blocks = []
        while block != NULL:
            blocks.append(<Int>block)
            block = block.next
        return blocks

    def arguments_in(self, Int block):
        return _words((<Block*>block).arguments, (<Block*>block).argument_count)

    def ops_in(self, Int block):
        cdef Op* op = (<Block*>block).first
        ops = []
        while op != NULL:
            ops.append(<Int>op)
            op = op.next
        return ops

    def value_type(self, Int value):
        return <Int>(<Value*>value).type

    def value_origin(self, Int address):
        """The op that makes it or else 0, its index, and the offset in the text of either."""
        cdef Value* value = <Value*>address
        cdef Op* op = producer_of(value)
        cdef Place place = op.place if op != NULL else (<Argument*>value).place
        return <Int>op, value.index, place.position

    def value_users(self, Int value):
        cdef Use* use = (<Value*>value).uses
        users = []
        while use != NULL:
            users.append(<Int>use.owner)
            use = use.next
        return users

    def use_value(self, Int use):
        return <Int>(<Use*>use).value

    def list_items(self, Int items):
        return _words((<List*>items).items, (<List*>items).count)

    def type_parts(self, Int address):
        """Its sizes, or None; and the type of its elements, or else itself."""
        cdef Attr* type = <Attr*>address
        if not is_shaped(type):
            return None, address
        sizes = [None if each == DYNAMIC else each for each in _words(type.data, word_count(type))]
        return None if type.flags & UNRANKED else sizes, <Int>type.type

    def attribute_value(self, Int address):
        """A bool, an int, a float, bytes or a list of such; None if it is none of those."""
        cdef Attr* attr = <Attr*>address
        if attr.kind == A_STRING:
            return attr.data[:attr.size]
        if attr.kind == A_ARRAY:
            items = [self.attribute_value(each) for each in _words(attr.items, attr.count)]
            return None if None in items else items
        if attr.kind == A_NUMBERS and attr.type.kind != T_FLOAT:
            return [_integer(self.c, attr.type, n) for n in _words(attr.data, word_count(attr))]
        if attr.kind == A_INTEGER and attr.size == 0:
            return _integer(self.c, attr.type, attr.value)
        return float_of(attr) if attr.kind == A_FLOAT else None


cdef object _integer(Ctx* c, Attr* type, Int word):
    if type == c.bool_type:
        return word != 0
    if type.kind == T_INTEGER and type.flags == UNSIGNED:
        return <Bits>word
    return word
