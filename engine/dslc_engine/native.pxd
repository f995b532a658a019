# The declarations of native.h, and the compiler's checked arithmetic.


cdef extern from "dslc_engine/native.h" nogil:
    ctypedef unsigned long long Wide "dslc_wide"  # 128 bits

    ctypedef struct Trap "dslc_trap":
        long long position
        const char* site
        const char* quoted_site
        char message[4096]

    const char* NAME_CHARACTERS "dslc_name_characters"

    void reject "dslc_reject"(void* context, long long position, const char* format, ...)
    void fault "dslc_fault"(void* context, const char* format, ...)
    bint guarded "dslc_guarded"(void* context, void (*run)(void*, void*) noexcept nogil, void* data)
    bint tried "dslc_tried"(void* context, void (*run)(void*, void*) noexcept nogil, void* data)
    void prefetch "__builtin_prefetch"(const void* address)
    int load_acquire "dslc_load_acquire"(const void* cell)
    void check_stack "dslc_check_stack"(void* context)
    bint add_overflows "__builtin_saddll_overflow"(long long a, long long b, long long* out)
    bint sub_overflows "__builtin_ssubll_overflow"(long long a, long long b, long long* out)
    bint mul_overflows "__builtin_smulll_overflow"(long long a, long long b, long long* out)
