from dslc_engine.ir.model cimport Bits, Ctx, Int, List, Table


cdef Int wrap_index(Ctx* c, Int index, Int count) noexcept nogil
cdef void list_set(Ctx* c, List* items, Int index, Int item) noexcept nogil
cdef void list_push(Ctx* c, List* items, Int item) noexcept nogil
cdef void list_extend(Ctx* c, List* items, List* more) noexcept nogil
cdef Int list_pop(Ctx* c, List* items) noexcept nogil
cdef List* list_copy(Ctx* c, List* items) noexcept nogil
cdef List* list_slice(Ctx* c, List* items, Int start, Int end) noexcept nogil
cdef List* list_concat(Ctx* c, List* first, List* second) noexcept nogil
cdef List* list_repeat(Ctx* c, List* items, Int times) noexcept nogil
cdef List* list_range(Ctx* c, Int start, Int end) noexcept nogil
cdef void reverse_in_place(List* items) noexcept nogil
cdef List* list_reversed(Ctx* c, List* items) noexcept nogil
cdef List* list_zip(Ctx* c, List* firsts, List* seconds) noexcept nogil
cdef void check_same_length(Ctx* c, List* a, List* b) noexcept nogil
cdef List* list_enumerate(Ctx* c, List* items) noexcept nogil
cdef List* list_flatten(Ctx* c, List* lists) noexcept nogil
cdef List* list_find(Ctx* c, const char* shape, List* items, Int item) noexcept nogil
cdef bint list_contains(Ctx* c, const char* shape, List* items, Int item) noexcept nogil
cdef List* list_sorted_by(Ctx* c, List* items, List* keys) noexcept nogil
cdef List* list_first(Ctx* c, List* items) noexcept nogil
cdef Table* new_map(Ctx* c, const char* shape) noexcept nogil
cdef Table* list_to_set(Ctx* c, const char* shape, List* items) noexcept nogil
cdef List* list_unique(Ctx* c, const char* shape, List* items) noexcept nogil
cdef Table* lists_to_map(Ctx* c, const char* shape, List* keys, List* values) noexcept nogil
cdef void map_set(Ctx* c, Table* table, Int key, Int value) noexcept nogil
cdef void set_add(Ctx* c, Table* table, Int key) noexcept nogil
cdef bint map_contains(Ctx* c, Table* table, Int key) noexcept nogil
cdef List* map_find(Ctx* c, Table* table, Int key) noexcept nogil
cdef Int map_item(Ctx* c, Table* table, Int key) noexcept nogil
cdef List* map_keys(Ctx* c, Table* table) noexcept nogil
cdef List* map_values(Ctx* c, Table* table) noexcept nogil


cdef inline void touch(Ctx* c, Int attempt) noexcept nogil:
    """Something made in `attempt` is about to change. If it is older, it may keep what is newer."""
    c.pins += attempt != c.attempt


cdef inline Int list_item(Ctx* c, List* items, Int index) noexcept nogil:
    if <Bits>index >= <Bits>items.count:
        index = wrap_index(c, index, items.count)
    return items.items[index]
