from dslc_engine.ir.model cimport Arena, Ctx, Int, Table


cdef const char* after_shape(const char* shape) noexcept nogil
cdef Int compare_words(const char* shape, Int a, Int b) noexcept nogil
cdef Table* new_table(Ctx* c, Arena* arena, const char* shape) noexcept nogil
cdef Int* table_find(Table* table, Int key) noexcept nogil
cdef Int table_get(Table* table, Int key) noexcept nogil
cdef void grow_table(Ctx* c, Arena* arena, Table* table, Int needed) noexcept nogil
cdef void table_put(Ctx* c, Arena* arena, Table* table, Int key, Int value) noexcept nogil
