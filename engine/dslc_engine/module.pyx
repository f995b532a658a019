"""A module as Python sees it: the owner of a context, and the only way into the engine."""

from cpython.buffer cimport PyBUF_READ, PyBUF_WRITE
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.memoryview cimport PyMemoryView_FromMemory
from cpython.pycapsule cimport PyCapsule_GetPointer
from cpython.pythread cimport PyThread_get_thread_ident
from libc.stdlib cimport free
from libc.string cimport strlen
from dslc_engine.ir.attrs cimport make_integer_type, make_leaf, make_text
from dslc_engine.ir.copies cimport copy_module
from dslc_engine.ir.helper cimport dismiss_helper
from dslc_engine.ir.memory cimport (
    free_arena, list_of_one, map_pages, new_list, push, push_in, reserve_output,
)
from dslc_engine.ir.model cimport (
    A_ARRAY, A_STRING, Attr, Ctx, Decl, Int, List, Op, Pack, PassBody, RuleSet, SIGNLESS, T_INDEX,
    T_NONE,
)
from dslc_engine.ir.schema cimport find_export, label_text
from dslc_engine.ir.verifier cimport verify_module
from dslc_engine.native cimport guarded
from dslc_engine.rewrite.applicator cimport add_folds, new_rule_set
from dslc_engine.rewrite.drivers cimport run_greedy
from dslc_engine.rewrite.passes cimport children_named, find_anchors, run_pass
from dslc_engine.runtime.texts cimport attribute_from_text
from dslc_engine.text.fragments cimport survey_fragment
from dslc_engine.text.parse_file cimport parse_source
from dslc_engine.text.print_attrs cimport show_attribute
from dslc_engine.text.print_file cimport print_file
from dslc_engine.text.printer cimport Style


class EngineError(Exception):
    """Its arguments: the message, the offset in the text or -1, and the site in a rule or None."""


class InUse(RuntimeError):
    """The engine is in the middle of something else, from which it has called Python."""

    def __str__(self):
        return "the module is in use"


ctypedef struct _PassRequest:
    PassBody body
    const char* path  # op names, each with a zero byte behind it, and then one more
    const char* anchor
    const char* options  # the text of an array attribute


cdef void _start(void* context, void* data) noexcept nogil:
    cdef Ctx* c = <Ctx*>context
    c.index_type = make_leaf(c, T_INDEX, 0, NULL)
    c.bool_type = make_integer_type(c, 1, SIGNLESS)
    c.none_type = make_leaf(c, T_NONE, 0, NULL)
    c.i32_type = make_integer_type(c, 32, SIGNLESS)
    c.i64_type = make_integer_type(c, 64, SIGNLESS)
    c.file = make_text(c, <const char*>data)
    reserve_output(c, 0)


cdef void _attach(void* context, void* pack) noexcept nogil:
    push_in(<Ctx*>context, &(<Ctx*>context).heap, &(<Ctx*>context).packs, <Int>pack)


cdef void _parse(void* context, void* data) noexcept nogil:
    parse_source(<Ctx*>context)


cdef void _survey(void* context, void* found) noexcept nogil:
    survey_fragment(<Ctx*>context, <List*>found)


cdef void _fold(void* context, void* data) noexcept nogil:
    cdef Ctx* c = <Ctx*>context
    cdef RuleSet* rules = new_rule_set(c)
    add_folds(c, rules)
    run_greedy(c, rules, c.root, False, False)


cdef void _verify(void* context, void* data) noexcept nogil:
    verify_module(<Ctx*>context)


cdef void _print(void* context, void* style) noexcept nogil:
    print_file(<Ctx*>context, <Style*>style)


cdef void _copy(void* context, void* original) noexcept nogil:
    copy_module(<Ctx*>context, <Ctx*>original, False)


cdef void _borrow(void* context, void* original) noexcept nogil:
    copy_module(<Ctx*>context, <Ctx*>original, True)


cdef Int _option_word(Ctx* c, Attr* attr) noexcept nogil:
    if attr.kind != A_ARRAY:
        return <Int>attr if attr.kind == A_STRING else attr.value
    cdef List* items = new_list(c, attr.count)
    for i in range(attr.count):
        push(c, items, _option_word(c, attr.items[i]))
    return <Int>items


cdef void _run(void* context, void* data) noexcept nogil:
    cdef Ctx* c = <Ctx*>context
    cdef _PassRequest* request = <_PassRequest*>data
    cdef List* scopes = list_of_one(c, <Int>c.root)
    cdef const char* name = request.path
    while name[0]:
        scopes = children_named(c, scopes, name)
        name += strlen(name) + 1
    if request.anchor[0]:
        outer = scopes
        scopes = new_list(c, outer.count)
        for i in range(outer.count):
            find_anchors(c, <Op*>outer.items[i], request.anchor, scopes)
    cdef Attr* options = attribute_from_text(c, make_text(c, request.options))
    run_pass(c, request.body, scopes, <List*>_option_word(c, options))


cdef bint _load_dialect(Ctx* c, Attr* name) noexcept nogil:
    cdef List* packs
    with gil:
        packs = (<NativeModule>c.owner).packs_for(name.data)
    for i in range(packs.count if packs != NULL else 0):
        _attach(c, <void*>packs.items[i])
    return packs != NULL


cdef Pack* _pack_in(object capsule) except NULL:
    return <Pack*>PyCapsule_GetPointer(capsule, "dslc.pack")


def mark_built_in(object capsule):
    cdef List* decls = &_pack_in(capsule).decls
    for i in range(decls.count):
        (<Decl*>decls.items[i]).is_built_in = True


cdef bint _works_alone = False


def read_file(int descriptor, Int size):
    """At most `size` bytes, on huge pages, which take half the time to fill."""
    cdef bytes content = PyBytes_FromStringAndSize(NULL, size)
    map_pages(<char*>content, size)
    with open(descriptor, "rb", closefd=False) as file:
        return content[:file.readinto(PyMemoryView_FromMemory(content, size, PyBUF_WRITE))]


def disable_threading():
    """For the modules that are made from now on."""
    global _works_alone
    _works_alone = True


cdef class NativeModule:
    """The IR of one text. `load_dialect` gives the packs to attach when the name of a dialect, or
    of a discardable attribute, is first met."""

    def __cinit__(self, bytes source, bytes file, Int first_line, object load_dialect):
        self.source = source
        self.load_dialect = load_dialect
        self.c.source = source
        self.c.source_size = len(source)
        self.c.first_line = first_line
        self.c.owner = <void*>self
        self.c.load_dialect = _load_dialect
        self.c.show = show_attribute
        self.c.works_alone = _works_alone
        self.guard(_start, <char*>file)

    def __dealloc__(self):
        free_arena(&self.c.heap)
        free_arena(&self.c.work)
        free_arena(&self.c.scratch)
        free(self.c.interned)
        free(self.c.out.data)

    cdef int insist_idle(self) except -1:
        if self.busy or self.thread:
            raise InUse()
        return 0

    cdef int guard(self, Task task, void* data) except -1:
        """Run a task with fresh temporaries, and raise what went wrong in it."""
        cdef Ctx* c = &self.c
        cdef const char* site
        cdef char[512] text
        self.insist_idle()
        c.out.size = 0
        c.driver = NULL
        c.conversion = NULL
        c.verifying = NULL
        self.busy = True
        self.thread = PyThread_get_thread_ident()
        cdef bint succeeded = guarded(c, task, data)
        dismiss_helper(c)
        self.thread = 0
        self.busy = False
        self.answers = None
        free(c.recalled)
        c.recalled = NULL
        free_arena(&c.work)
        free_arena(&c.scratch)
        if succeeded:
            return 0
        if self.host_failure is not None:
            failure, self.host_failure = self.host_failure, None
            raise failure
        site = c.trap.quoted_site if c.trap.quoted_site != NULL else c.trap.site
        raise EngineError(
            c.trap.message.decode(errors="replace"),
            c.trap.position if c.trap.quoted_site == NULL else -1,
            label_text(c, site, text, sizeof(text)).decode() if site != NULL else None,
        )

    cdef List* packs_for(self, const char* dialect) noexcept:
        try:
            capsules = self.load_dialect(dialect.decode(errors="replace"))
            self.loaded = b"".join([
                (<Int>_pack_in(capsule)).to_bytes(8, "little") for capsule in capsules
            ])
        except BaseException as failure:
            self.host_failure = failure
            return NULL
        self.loaded_view = List(len(capsules), 0, <Int*><char*>self.loaded, 0)
        return &self.loaded_view

    def attach(self, object pack):
        self.guard(_attach, _pack_in(pack))

    def parse(self):
        self.guard(_parse, NULL)

    def verify(self):
        self.guard(_verify, NULL)

    def run(self, object pack, bytes name, bytes path, bytes anchor, bytes options):
        cdef _PassRequest request = _PassRequest(
            <PassBody>find_export(_pack_in(pack), name), path, anchor, options
        )
        if request.body == NULL:
            raise KeyError(name)
        self.guard(_run, &request)

    def survey(self):
        """In place of `parse`: the values of bare ops, as `survey_fragment` describes them."""
        cdef List found = List(0, 0, NULL, 0)
        self.guard(_survey, &found)
        cdef Int* words = found.items
        return [
            (
                (<Attr*>words[i]).data.decode(), words[i + 1], (<Attr*>words[i + 2]).data.decode(),
                words[i + 3], <bint>words[i + 4],
            )
            for i in range(0, found.count, 5)
        ]

    def fold(self):
        self.guard(_fold, NULL)

    def observe(self, object observer):
        """The caller keeps the observer alive. Even None keeps erased ops from being reused."""
        self.c.observer = <void*>observer

    def copy_from(self, NativeModule original, bint borrows):
        """In place of `parse`. A copy that `borrows` its constants keeps the original alive."""
        original.insist_idle()
        self.lender = original if borrows else None
        self.guard(_borrow if borrows else _copy, &original.c)

    def abandon(self):
        """From now on, all its ops count as erased."""
        self.c.root.erased = True

    @property
    def size(self):
        """The bytes that the IR takes, with what has been erased."""
        return self.c.heap.total

    def write(self, object consume, bint generic, bint locations, bint no_aliases, Int elided_from):
        """Print, and lend the text to `consume` for the length of the call."""
        cdef Style style = Style(generic, locations, no_aliases, elided_from)
        self.guard(_print, &style)
        view = PyMemoryView_FromMemory(self.c.out.data, self.c.out.size, PyBUF_READ)
        self.busy = True
        try:
            return consume(view)
        finally:
            view.release()
            self.busy = False

    def take_remarks(self):
        """The offset and text of each remark since the last call."""
        cdef Int* words = self.c.remarks.items
        cdef Int count = self.c.remarks.count
        self.c.remarks.count = 0
        return [
            (words[i], (<Attr*>words[i + 1]).data.decode(errors="replace"))
            for i in range(0, count, 2)
        ]
