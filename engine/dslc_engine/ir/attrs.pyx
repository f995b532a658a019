"""The interner, and the builtin types and attributes. Equal ones are the same pointer."""

from libc.stdint cimport uint32_t
from libc.stdlib cimport calloc, free, qsort
from libc.string cimport memchr, memcmp, memcpy, strlen
from dslc_engine.ir.helper cimport Helper
from dslc_engine.ir.memory cimport (
    allocate, allocate_zeros, hash_bytes, list_view, mix, new_list, push, same_bytes,
)
from dslc_engine.ir.model cimport (
    A_ARRAY, A_DICT, A_DISTINCT, A_MAP, A_NUMBERS, A_OPAQUE, A_SET, A_STRING, A_SYMBOL, A_UNIT,
    Attr, AttrKind, Bits, Ctx, DYNAMIC, E_DIM, HOLDS_ALIAS, HOLDS_DIM, HOLDS_SYMBOL, Int, List,
    MAX_INTEGER_WIDTH, MAX_NESTING, SIGNLESS, T_COMPLEX, T_DECLARED, T_FLOAT, T_FUNCTION, T_INTEGER,
    T_MEMREF, T_OPAQUE, T_TUPLE, T_VECTOR, UNRANKED,
)
from dslc_engine.native cimport fault, mul_overflows
from dslc_engine.threads cimport pthread_mutex_lock, pthread_mutex_unlock, release_fence


cdef enum:
    _MAX_WEIGHT = 100000000
    _LONG_TUPLE = 16  # MLIR gives longer tuples an alias


cdef Attr** _larger_table(Attr** old, Int old_capacity, Int capacity) noexcept nogil:
    cdef Attr** table = <Attr**>calloc(capacity, sizeof(Attr*))
    for i in range(old_capacity if table != NULL else 0):
        if old[i] != NULL:
            at = old[i].hash & (capacity - 1)
            while table[at] != NULL:
                at = (at + 1) & (capacity - 1)
            table[at] = old[i]
    return table


cdef inline bint _same(Attr* a, Attr* b) noexcept nogil:
    if (
        a.hash != b.hash or a.kind != b.kind or a.flags != b.flags or a.value != b.value
        or a.type != b.type or a.count != b.count or a.size != b.size
    ):
        return False
    for i in range(a.count):
        if a.items[i] != b.items[i]:
            return False
    return a.size == 0 or same_bytes(a.data, b.data, a.size)


cdef inline Bits _hash_of(Attr* part) noexcept nogil:
    """Not its address, so that a hash also holds in a copy of the module."""
    return part.hash if part != NULL else 0


cdef inline Bits _seed(Bits kind, Bits flags, Bits value, Attr* type) noexcept nogil:
    return mix(kind | flags << 8 | _hash_of(type) << 16, value)


cdef void _derive_facts(Ctx* c, Attr* attr) noexcept nogil:
    cdef Int depth = 0
    cdef Int weight = 1
    for i in range(attr.count + 1):
        part = attr.items[i] if i < attr.count else attr.type
        if part != NULL:
            attr.facts |= part.facts & (HOLDS_ALIAS | HOLDS_SYMBOL | HOLDS_DIM)
            if not is_location(part):  # these are printed through aliases, so may chain freely
                depth = max(depth, part.depth + 1)
                weight += part.weight
    if depth > MAX_NESTING:
        fault(c, "a type or attribute is nested more than %d deep", <int>MAX_NESTING)
    if weight > _MAX_WEIGHT:
        fault(c, "a type or attribute has more than %d parts", <int>_MAX_WEIGHT)
    attr.depth = depth
    attr.weight = weight
    if has_alias(attr):
        attr.facts |= HOLDS_ALIAS
    elif attr.kind == A_SYMBOL or (attr.kind == A_OPAQUE and memchr(attr.data, c'@', attr.size)):
        attr.facts |= HOLDS_SYMBOL
    elif attr.kind == E_DIM:
        attr.facts |= HOLDS_DIM


cdef bint has_alias(Attr* attr) noexcept nogil:
    """Whether the printer names it at the top of the file."""
    if attr.kind == A_DISTINCT:
        return attr.items[0].kind != A_UNIT
    if attr.kind == T_TUPLE:
        return attr.count > _LONG_TUPLE
    return attr.kind == A_MAP or attr.kind == A_SET or is_location(attr)


cdef Attr* intern_key(Ctx* c, Attr* key, bint data_in_heap) noexcept nogil:
    """The one attribute equal to `key`. Data already in the module's heap is not copied."""
    cdef Bits state = _seed(key.kind, key.flags, key.value, key.type)
    for i in range(key.count):
        state = mix(state, _hash_of(key.items[i]))
    key.hash = hash_bytes(state, key.data, key.size) if key.size else mix(state, 0)
    return intern_hashed(c, key, data_in_heap)


cdef inline Attr* _find(Ctx* c, Attr* key, Attr*** vacancy) noexcept nogil:
    cdef Int at = key.hash & (c.interned_capacity - 1)
    cdef Attr* found = c.interned[at]
    while found != NULL and not _same(found, key):
        at = (at + 1) & (c.interned_capacity - 1)
        found = c.interned[at]
    vacancy[0] = &c.interned[at]
    return found


cdef Attr* _stored(Ctx* c, Attr* key, bint data_in_heap) noexcept nogil:
    _derive_facts(c, key)
    cdef Attr* attr = <Attr*>allocate(c, &c.heap, sizeof(Attr) + key.count * sizeof(Attr*))
    attr[0] = key[0]
    attr.items = <Attr**>(attr + 1)
    if key.count:
        memcpy(attr.items, key.items, key.count * sizeof(Attr*))
    if key.size == 0:
        attr.data = ""
    elif not data_in_heap:
        attr.data = <char*>memcpy(allocate(c, &c.heap, key.size + 1), key.data, key.size)
        (<char*>attr.data)[key.size] = 0
    return attr


cdef Attr* _enter(Ctx* c, Attr* attr, void** retired) noexcept nogil:
    """The attribute, or its equal if that has come first; NULL for a lack of memory. A table that
    it outgrows is left to the caller."""
    cdef Int capacity = max(256, 2 * c.interned_capacity)
    cdef Attr** place
    if 4 * c.interned_count >= c.interned_capacity:
        place = _larger_table(c.interned, c.interned_capacity, capacity)
        if place == NULL:
            return NULL
        retired[0], c.interned, c.interned_capacity = c.interned, place, capacity
    cdef Attr* found = _find(c, attr, &place)
    if found != NULL:
        return found
    release_fence()
    place[0] = attr
    c.interned_count += 1
    return attr


cdef Attr* _enter_shared(Ctx* c, Helper* shared, Attr* attr) noexcept nogil:
    """Looking up needs no lock: each thread looks in the last table that it has seen here."""
    pthread_mutex_lock(&shared.lock)
    c.interned = shared.interned
    c.interned_count, c.interned_capacity = shared.interned_count, shared.interned_capacity
    attr = _enter(c, attr, &shared.retired[shared.retired_count])
    shared.retired_count += shared.interned != c.interned
    shared.interned = c.interned
    shared.interned_count, shared.interned_capacity = c.interned_count, c.interned_capacity
    pthread_mutex_unlock(&shared.lock)
    return attr


cdef Attr* intern_hashed(Ctx* c, Attr* key, bint data_in_heap) noexcept nogil:
    """The same for a key that has its hash."""
    cdef Attr** place
    cdef void* retired = NULL
    cdef Attr* attr = _find(c, key, &place) if c.interned_capacity else NULL
    if attr != NULL:
        return attr
    attr = _stored(c, key, data_in_heap)
    if c.helper != NULL:
        attr = _enter_shared(c, <Helper*>c.helper, attr)
    else:
        attr = _enter(c, attr, &retired)
        free(retired)
    if attr == NULL:
        fault(c, "out of memory")
    return attr


cdef Attr* make_leaf(Ctx* c, AttrKind kind, Int value, Attr* type) noexcept nogil:
    cdef Attr key = attr_key(kind, value, type)
    return intern_key(c, &key, False)


cdef Attr* make_node(
    Ctx* c, AttrKind kind, Int value, Attr* type, const void* items, Int count
) noexcept nogil:
    cdef Attr key = attr_key(kind, value, type)
    key.items = <Attr**>items
    key.count = count
    return intern_key(c, &key, False)


cdef Attr* make_pair(Ctx* c, AttrKind kind, Attr* type, Attr* a, Attr* b) noexcept nogil:
    cdef Attr* items[2]
    items[0] = a
    items[1] = b
    return make_node(c, kind, 0, type, items, 2)


cdef Attr* make_blob(
    Ctx* c, AttrKind kind, Int value, Attr* type, const void* data, Int size
) noexcept nogil:
    cdef Attr key = attr_key(kind, value, type)
    key.data = <const char*>data
    key.size = size
    return intern_key(c, &key, False)


cdef Attr* make_string(Ctx* c, const char* data, Int size) noexcept nogil:
    """Names are looked up so often that the likely place is tried before a key is made."""
    cdef uint32_t hash = hash_bytes(_seed(A_STRING, 0, 0, NULL), data, size)
    cdef Attr* found = c.interned[hash & (c.interned_capacity - 1)] if c.interned_capacity else NULL
    if found != NULL and found.hash == hash and found.kind == A_STRING and found.type == NULL:
        if found.size == size and same_bytes(found.data, data, size):
            return found
    return make_blob(c, A_STRING, 0, NULL, data, size)


cdef Attr* make_text(Ctx* c, const char* text) noexcept nogil:
    return make_string(c, text, strlen(text))


cdef Attr* make_array(Ctx* c, List* items) noexcept nogil:
    return make_node(c, A_ARRAY, 0, NULL, items.items, items.count)


cdef Attr* make_symbol(Ctx* c, Attr* name) noexcept nogil:
    return make_node(c, A_SYMBOL, 0, NULL, &name, 1)


cdef Attr* make_numbers(Ctx* c, Attr* element, List* words) noexcept nogil:
    return make_blob(c, A_NUMBERS, 0, element, words.items, words.count * sizeof(Int))


cdef Attr* make_integer_type(Ctx* c, Int width, Int signedness) noexcept nogil:
    if not 0 <= width <= MAX_INTEGER_WIDTH:
        fault(c, "an integer type has at most %d bits", <int>MAX_INTEGER_WIDTH)
    cdef Attr* common = c.i32_type if width == 32 else c.i64_type if width == 64 else NULL
    if common != NULL and signedness == SIGNLESS:
        return common
    cdef Attr key = attr_key(T_INTEGER, width, NULL)
    key.flags = signedness
    return intern_key(c, &key, False)


cdef Attr* make_function_type(Ctx* c, List* inputs, List* results) noexcept nogil:
    cdef List* both = new_list(c, inputs.count + results.count)
    for i in range(inputs.count):
        push(c, both, inputs.items[i])
    for i in range(results.count):
        push(c, both, results.items[i])
    return make_node(c, T_FUNCTION, inputs.count, NULL, both.items, both.count)


cdef List* function_inputs(Ctx* c, Attr* type) noexcept nogil:
    return list_view(c, type.items, _input_count(c, type))


cdef List* function_results(Ctx* c, Attr* type) noexcept nogil:
    return list_view(c, type.items + type.value, type.count - _input_count(c, type))


cdef Int _input_count(Ctx* c, Attr* type) noexcept nogil:
    if type.kind != T_FUNCTION:
        fault(c, "expected a function type, found %s", c.show(c, type))
    return type.value


cdef Attr* make_shaped(
    Ctx* c, AttrKind kind, List* sizes, Attr* element, Attr* first, Attr* second, Int scalable
) noexcept nogil:
    """A tensor, memref or vector; unranked if `sizes` is NULL."""
    if not _may_hold(kind, element):
        fault(c, "%s is not a valid element type here", c.show(c, element))
    cdef Attr* items[2]
    items[0] = first
    items[1] = second
    cdef Attr key = attr_key(kind, scalable, element)
    key.items = items
    key.count = 2
    if sizes == NULL:
        key.flags = UNRANKED
        return intern_key(c, &key, False)
    for i in range(sizes.count):
        if kind == T_VECTOR and sizes.items[i] <= 0:
            fault(c, "the sizes of a vector must be positive constants")
        if sizes.items[i] < 0 and sizes.items[i] != DYNAMIC:
            fault(c, "a size cannot be %lld", sizes.items[i])
    key.data = <const char*>sizes.items
    key.size = sizes.count * sizeof(Int)
    return intern_key(c, &key, False)


cdef bint _may_hold(AttrKind kind, Attr* element) noexcept nogil:
    if element.kind == T_COMPLEX or element.kind == T_VECTOR:
        return kind != T_VECTOR
    if element.kind == T_MEMREF:
        return kind == T_MEMREF
    return element.kind <= T_FLOAT or element.kind == T_OPAQUE or element.kind == T_DECLARED


cdef Int element_count(Attr* type) noexcept nogil:
    """The product of a shaped type's sizes; DYNAMIC if unknown or beyond 64 bits."""
    cdef Int product = 1
    cdef bint overflowed = False
    if type.flags == UNRANKED:
        return DYNAMIC
    for i in range(word_count(type)):
        if words_of(type)[i] == DYNAMIC:
            return DYNAMIC
        overflowed |= mul_overflows(product, words_of(type)[i], &product)
    return DYNAMIC if overflowed else product


cdef int compare_strings(Attr* a, Attr* b) noexcept nogil:
    cdef int order = memcmp(a.data, b.data, min(a.size, b.size))
    return order if order else (a.size > b.size) - (a.size < b.size)


cdef int _compare_entries(const void* a, const void* b) noexcept nogil:
    return compare_strings((<Attr**>a)[0], (<Attr**>b)[0])


cdef Attr* make_dict(Ctx* c, List* entries) noexcept nogil:
    """Sort a list of names and values in turn, and make it a dictionary."""
    qsort(entries.items, entries.count // 2, 2 * sizeof(Int), _compare_entries)
    for i in range(2, entries.count, 2):
        if entries.items[i] == entries.items[i - 2]:
            fault(c, "the attribute '%s' is given twice", (<Attr*>entries.items[i]).data)
    return make_node(c, A_DICT, 0, NULL, entries.items, entries.count)


cdef Attr* dict_get(Attr* entries, Attr* name) noexcept nogil:
    """The value of `name` in a dictionary, which may be NULL for an empty one."""
    if entries != NULL:
        for i in range(0, entries.count, 2):
            if entries.items[i] == name:
                return entries.items[i + 1]
    return NULL


cdef Attr* dict_with(Ctx* c, Attr* entries, Attr* name, Attr* value) noexcept nogil:
    """The dictionary with `name` set, or removed if `value` is NULL. NULL stands for empty."""
    cdef List* kept = new_list(c, 4)
    if value != NULL and name.size == 0:
        fault(c, "the name of an attribute cannot be empty")
    for i in range(0, entries.count if entries != NULL else 0, 2):
        if entries.items[i] != name:
            push(c, kept, <Int>entries.items[i])
            push(c, kept, <Int>entries.items[i + 1])
    if value != NULL:
        push(c, kept, <Int>name)
        push(c, kept, <Int>value)
    return make_dict(c, kept) if kept.count else NULL


cdef Attr* keep_constant(Ctx* c, Int number, Attr* attr) noexcept nogil:
    """Record this module's copy of a pack's constant."""
    cdef Int capacity = 2 * number + 64
    cdef Attr** grown
    if number >= c.constant_capacity:
        grown = <Attr**>allocate_zeros(c, &c.heap, capacity * sizeof(Attr*))
        if c.constant_capacity:
            memcpy(grown, c.constants, c.constant_capacity * sizeof(Attr*))
        c.constants = grown
        c.constant_capacity = capacity
    c.constants[number] = attr
    return attr
