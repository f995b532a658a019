"""What packs declare when they are loaded, and how a module finds it.

Declarations are made once per process and never freed, like the code that they point to.
"""

from libc.stdio cimport snprintf
from libc.stdlib cimport abort, calloc, realloc
from libc.string cimport memchr, memset, strchr, strcmp, strlen
from dslc_engine.ir.attrs cimport keep_constant, known_constant, make_string
from dslc_engine.ir.codecs cimport encode_attr
from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport allocate_zeros, mix
from dslc_engine.ir.model cimport (
    ASKED_FOR, ATTRIBUTE, Action, Arity, Attr, Bits, Case, Codec, Ctx, DECODE_FULLY, DECODE_ITEMS,
    DECODE_ITSELF, DECODE_NUMBER, DECODE_WORDS, Decl, DeclKind, Decoding, Directive, Discardable,
    Export, Field, Hook, Implementation, Int, KNOWN_IMPLEMENTATIONS, List, ONE, OP_DECL, Op, Pack,
    RESULT, ROLE_COUNT, Role, STORE_ANY, STORE_BOOL, STORE_DECLARED, STORE_DICT, STORE_ELEMENTS,
    STORE_INTEGER, STORE_LIST, STORE_MAP, STORE_NUMBERS, STORE_TYPE, Storage, Subject, UNDECLARED,
)
from dslc_engine.native cimport fault
from dslc_engine.threads cimport release_fence


cdef Int _constant_count = 0
cdef Int _decl_count = 0


cdef void* _permanent(void* old, Int size) noexcept nogil:
    cdef void* memory = calloc(1, size) if old == NULL else realloc(old, size)
    if memory == NULL:
        abort()  # a few bytes, while a shared library is being loaded
    return memory


cdef void _append(List* items, void* item) noexcept nogil:
    items.items = <Int*>_permanent(items.items, (items.count + 1) * sizeof(Int))
    items.items[items.count] = <Int>item
    items.count += 1


cdef Int reserve_constants(Int count) noexcept nogil:
    """The first of `count` numbers under which each module can keep a constant."""
    global _constant_count
    _constant_count += count
    return _constant_count - count


cdef Pack* new_pack(const char* name, const char* labels, Int label_count) noexcept nogil:
    cdef Pack* pack = <Pack*>_permanent(NULL, sizeof(Pack))
    pack.name = name
    pack.labels = labels
    pack.label_count = label_count
    return pack


cdef const char* label_text(Ctx* c, const char* label, char* text, Int size) noexcept nogil:
    """Write it as `pack#number`."""
    text[0] = 0
    for i in range(c.packs.count):
        pack = <Pack*>c.packs.items[i]
        if <Bits>label - <Bits>pack.labels < <Bits>pack.label_count:
            snprintf(text, size, "%s#%lld", pack.name, <Int>(label - pack.labels))
    return text


cdef void _name_decl(Decl* decl, const char* name, Int size) noexcept nogil:
    cdef const char* dot = <const char*>memchr(name, c'.', size)
    decl.name = name
    decl.name_size = size
    decl.dialect_size = dot - name if dot != NULL else size
    decl.segments = decl.symbol_slot = -1


cdef Decl* declare(Pack* pack, DeclKind kind, const char* name, Int traits) noexcept nogil:
    global _decl_count
    cdef Decl* decl = <Decl*>_permanent(NULL, sizeof(Decl))
    _name_decl(decl, name, strlen(name))
    decl.kind = kind
    decl.traits = traits
    decl.has_fixed_parts = True
    _decl_count += 1
    decl.identity = _decl_count
    _append(&pack.decls, decl)
    return decl


cdef bint _is_its_own_value(Codec* codec) noexcept nogil:
    return codec.storage in (
        STORE_ANY, STORE_TYPE, STORE_MAP, STORE_ELEMENTS, STORE_DICT, STORE_DECLARED
    )


cdef Decoding _decoding(Codec* codec, Arity arity) noexcept nogil:
    if codec.storage == STORE_NUMBERS:
        return DECODE_WORDS
    if codec.storage == STORE_LIST and _is_its_own_value(codec.element):
        return DECODE_ITEMS
    if codec.storage in (STORE_INTEGER, STORE_BOOL) and arity == ONE:
        return DECODE_NUMBER
    return DECODE_ITSELF if _is_its_own_value(codec) else DECODE_FULLY


cdef Field* add_field(
    Decl* decl, Role role, Arity arity, const char* name, Codec* codec, bint in_syntax
) noexcept nogil:
    """Add the next field. They come in the order of their roles."""
    decl.fields = <Field*>_permanent(decl.fields, (decl.field_count + 1) * sizeof(Field))
    cdef Field* field = <Field*>memset(&decl.fields[decl.field_count], 0, sizeof(Field))
    field.name = name
    field.role = role
    field.arity = arity
    field.position = decl.count[<int>role]
    field.codec = codec
    field.in_syntax = in_syntax
    decl.has_fixed_parts &= role == ATTRIBUTE or role <= RESULT and arity == ONE
    decl.field_count += 1
    decl.count[<int>role] += 1
    decl.flexible[<int>role] += arity != ONE
    for later in range(<int>role + 1, <int>ROLE_COUNT):
        decl.first[later] = decl.field_count
    if role == ATTRIBUTE:
        field.constant = reserve_constants(2)
        field.decoding = _decoding(codec, arity)
        if strcmp(name, "operandSegmentSizes") == 0:
            decl.segments = field.position
            decl.has_fixed_parts = False
        elif strcmp(name, "sym_name") == 0:
            decl.symbol_slot = field.position
    return field


cdef Directive* add_directive(
    Decl* decl, Action action, bint spaced, const char* text, Int field, Int other, Int length
) noexcept nogil:
    decl.syntax = <Directive*>_permanent(decl.syntax, (decl.syntax_length + 1) * sizeof(Directive))
    decl.syntax[decl.syntax_length] = Directive(
        action, spaced, text, field, other, length, NULL, NULL
    )
    decl.syntax_length += 1
    return &decl.syntax[decl.syntax_length - 1]


cdef Codec* new_codec(
    Storage storage, Int width, Int signedness, Codec* element, Decl* decl
) noexcept nogil:
    cdef Codec* codec = <Codec*>_permanent(NULL, sizeof(Codec))
    codec[0] = Codec(storage, width, signedness, element, decl, NULL, 0, ", ")
    return codec


cdef void add_case(Codec* codec, const char* name, Int value) noexcept nogil:
    codec.cases = <Case*>_permanent(codec.cases, (codec.case_count + 1) * sizeof(Case))
    codec.cases[codec.case_count] = Case(name, value, reserve_constants(1))
    codec.case_count += 1


cdef void add_discardable(Pack* pack, const char* name, Subject subject, Hook carry) noexcept nogil:
    cdef Discardable* entry = <Discardable*>_permanent(NULL, sizeof(Discardable))
    entry[0] = Discardable(name, subject, carry)
    _append(&pack.discardables, entry)


cdef void add_export(Pack* pack, const char* name, Decl* op, void* address) noexcept nogil:
    """Offer a function to other packs; with `op`, as that op's side of an interface."""
    cdef Export* entry = <Export*>_permanent(NULL, sizeof(Export))
    entry[0] = Export(name, op, address)
    _append(&pack.exports if op == NULL else &pack.implementations, entry)


cdef void* find_export(Pack* pack, const char* name) noexcept nogil:
    for i in range(pack.exports.count):
        if strcmp((<Export*>pack.exports.items[i]).name, name) == 0:
            return (<Export*>pack.exports.items[i]).address
    return NULL


cdef void* find_implementation(Ctx* c, const char* name, Op* op) noexcept nogil:
    """What the module's latest pack to do so gives for an interface on this op, or NULL."""
    cdef Bits at = mix(<Bits>name, <Bits>op.decl) >> 32
    cdef Implementation* seen
    for i in range(8):  # the last place is taken from another, if need be
        seen = &c.implementations[(at + i) % KNOWN_IMPLEMENTATIONS]
        if seen.name == NULL or seen.packs != c.packs.count:
            break
        if seen.name == name and seen.op == op.decl:
            return seen.address
    seen[0] = Implementation(name, op.decl, c.packs.count, _search_implementation(c, name, op))
    return seen.address


cdef void* _search_implementation(Ctx* c, const char* name, Op* op) noexcept nogil:
    for i in reversed(range(c.packs.count)):
        pack = <Pack*>c.packs.items[i]
        for j in range(pack.implementations.count):
            entry = <Export*>pack.implementations.items[j]
            if entry.op == op.decl and strcmp(entry.name, name) == 0:
                return entry.address
    return NULL


cdef Decl* find_decl(Pack* pack, DeclKind kind, const char* name) noexcept nogil:
    for i in range(pack.decls.count):
        decl = <Decl*>pack.decls.items[i]
        if decl.kind == kind and (
            strcmp(decl.name, name) == 0
            or (decl.old_name != NULL and strcmp(decl.old_name, name) == 0)
        ):
            return decl
    return NULL


cdef Decl* _find_attached(Ctx* c, DeclKind kind, Attr* name) noexcept nogil:
    for i in range(c.packs.count):
        decl = find_decl(<Pack*>c.packs.items[i], kind, name.data)
        if decl != NULL:
            return decl
    return NULL


cdef Decl* lookup_decl(Ctx* c, DeclKind kind, Attr* name) noexcept nogil:
    """The declaration of `dialect.name`, loading its dialect if need be; NULL if there is none."""
    if kind == OP_DECL and name.decl != NULL:
        return NULL if name.decl.traits & UNDECLARED else name.decl
    if <Int>strlen(name.data) != name.size:
        return NULL
    cdef Decl* decl = _find_attached(c, kind, name)
    cdef const char* dot = strchr(name.data, c'.')
    if decl == NULL:
        leave_to_owner(c)
        if not c.load_dialect(c, make_string(c, name.data, dot - name.data) if dot else name):
            fault(c, "a dialect could not be loaded")
        decl = _find_attached(c, kind, name)
    if kind == OP_DECL:
        name.decl = decl
    return decl


cdef Decl* stand_in_decl(Ctx* c, Attr* name) noexcept nogil:
    """For an op that is not declared: a declaration that assumes nothing."""
    if name.size == 0 or <Int>strlen(name.data) != name.size:
        fault(c, "the name of an op cannot be empty or hold a zero byte")
    if name.decl == NULL:
        decl = <Decl*>allocate_zeros(c, &c.heap, sizeof(Decl))
        _name_decl(decl, name.data, name.size)
        decl.traits = UNDECLARED
        release_fence()
        name.decl = decl
    return name.decl


cdef Decl* op_decl_named(Ctx* c, Attr* name) noexcept nogil:
    """The declaration of an op, or else a stand-in."""
    cdef Decl* decl = lookup_decl(c, OP_DECL, name)
    return decl if decl != NULL else stand_in_decl(c, name)


cdef Discardable* lookup_discardable(Ctx* c, Attr* name) noexcept nogil:
    """What a dialect says of an attribute, loading its pack if need be; NULL if none does."""
    if strchr(name.data, c'.') == NULL:
        return NULL
    leave_to_owner(c)
    if not name.facts & ASKED_FOR and not c.load_dialect(c, name):
        fault(c, "a dialect could not be loaded")
    name.facts |= ASKED_FOR
    for i in range(c.packs.count):
        known = &(<Pack*>c.packs.items[i]).discardables
        for j in range(known.count):
            if strcmp((<Discardable*>known.items[j]).name, name.data) == 0:
                return <Discardable*>known.items[j]
    return NULL


cdef Attr* default_of(Ctx* c, Field* field) noexcept nogil:
    """The default of an attribute, or NULL."""
    if field.default == NULL:
        return NULL
    cdef Attr* known = known_constant(c, field.constant + 1)
    if known != NULL:
        return known
    cdef const char* site = c.trap.site
    known = encode_attr(c, field.codec, field.default(c, NULL))
    c.trap.site = site
    return keep_constant(c, field.constant + 1, known)


cdef Field* attribute_named(Ctx* c, Decl* decl, Attr* name) noexcept nogil:
    for i in range(decl.count[<int>ATTRIBUTE]):
        if field_name(c, attribute_field(decl, i)) == name:
            return attribute_field(decl, i)
    return NULL
