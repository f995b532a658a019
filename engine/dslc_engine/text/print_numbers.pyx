"""Printing integers and floats with the digits that MLIR chooses."""

from libc.stdint cimport uint32_t, uint8_t
from libc.stdio cimport snprintf
from libc.stdlib cimport llabs, strtod
from libc.string cimport memcpy, memmove, memset
from dslc_engine.ir.memory cimport put, put_bytes, put_char, put_int, put_unsigned, reserve_output
from dslc_engine.ir.model cimport Attr, Bits, Ctx, FloatFormat, FloatParts, Int, T_FLOAT, UNSIGNED
from dslc_engine.ir.numbers cimport (
    clear_padding, encode_float, float_format, scalar_bytes, split_float, wrap_integer,
)
from dslc_engine.native cimport Wide
from dslc_engine.text.parse_numbers cimport negate_bytes


cdef enum:
    _WORDS = 1232  # of 32 bits: enough for the smallest f128 times its power of five
    _DIGITS = 11904


ctypedef struct _Big:
    Int count
    uint32_t words[_WORDS]


# digits[:count] times ten to `exponent`
ctypedef struct _Decimal:
    Int count
    Int exponent
    char digits[_DIGITS]


cdef void _load(_Big* big, const void* data, Int size) noexcept nogil:
    big.count = (size + 3) >> 2
    big.words[big.count - 1] = 0
    memcpy(big.words, data, size)
    while big.count and big.words[big.count - 1] == 0:
        big.count -= 1


cdef void _scale(_Big* big, Bits base, Int power) noexcept nogil:
    cdef Bits factor, carry
    while power > 0:
        factor = 1
        for _ in range(min(power, 13)):
            factor *= base
        power -= 13
        carry = 0
        for i in range(big.count):
            carry += big.words[i] * factor
            big.words[i] = <uint32_t>carry
            carry >>= 32
        if carry:
            big.words[big.count] = <uint32_t>carry
            big.count += 1


cdef void _to_decimal(_Big* big, _Decimal* decimal) noexcept nogil:
    """All the digits of a number, which is used up."""
    cdef Int start = _DIGITS
    cdef Bits rest
    while big.count:
        rest = 0
        for i in reversed(range(big.count)):
            rest = rest << 32 | big.words[i]
            big.words[i] = <uint32_t>(rest // 1000000000)
            rest %= 1000000000
        big.count -= big.words[big.count - 1] == 0
        for _ in range(9):
            if rest or big.count:
                start -= 1
                decimal.digits[start] = c'0' + rest % 10
                rest //= 10
    decimal.count = _DIGITS - start
    memmove(decimal.digits, &decimal.digits[start], decimal.count)


cdef void _keep(_Decimal* decimal, Int count) noexcept nogil:
    """Cut to `count` digits, and then drop the zeros at the end."""
    while count > 1 and decimal.digits[count - 1] == c'0':
        count -= 1
    decimal.exponent += decimal.count - count
    decimal.count = count


cdef bint _round(FloatParts parts, Int precision, _Decimal* decimal) noexcept nogil:
    """Round as LLVM does: cut off what is surely too much, then round half up. True if exact."""
    cdef _Big big
    while parts.significand & 1 == 0:
        parts.significand >>= 1
        parts.exponent += 1
    _load(&big, &parts.significand, sizeof(Wide))
    _scale(&big, 2 if parts.exponent > 0 else 5, llabs(parts.exponent))
    cdef Int bits = 32 * big.count
    while not big.words[big.count - 1] >> ((bits - 1) & 31):
        bits -= 1
    decimal.exponent = min(parts.exponent, 0)
    _to_decimal(&big, decimal)
    cdef Int kept = decimal.count - max(bits - (precision * 196 + 58) // 59, 0) * 59 // 196
    _keep(decimal, decimal.count)
    cdef bint exact = decimal.count <= precision
    _keep(decimal, min(kept, decimal.count))
    if decimal.count <= precision:
        return exact
    if decimal.digits[precision] >= c'5':
        while precision and decimal.digits[precision - 1] == c'9':
            precision -= 1
        if precision == 0:
            decimal.digits[0] = c'0'
            decimal.exponent += 1
            precision = 1
        decimal.digits[precision - 1] += 1
    _keep(decimal, precision)
    return False


cdef bint _reads_as(FloatFormat* form, Wide bits, bint negative, _Decimal* decimal) noexcept nogil:
    cdef char[96] text
    snprintf(text, sizeof(text), "%.*se%lld", <int>decimal.count, decimal.digits, decimal.exponent)
    cdef double size = strtod(text, NULL)
    return encode_float(form, -size if negative else size) == bits


cdef void _put_zeros(Ctx* c, Int count) noexcept nogil:
    memset(reserve_output(c, count), c'0', count)


cdef void _put_scientific(Ctx* c, _Decimal* decimal, bint padded) noexcept nogil:
    cdef Int exponent = decimal.exponent + decimal.count - 1
    put_char(c, decimal.digits[0])
    put_char(c, c'.')
    put_bytes(c, &decimal.digits[1], decimal.count - 1)
    _put_zeros(c, 7 - decimal.count if padded else decimal.count == 1)
    put_char(c, c'e' if padded else c'E')
    put_char(c, c'-' if exponent < 0 else c'+')
    _put_zeros(c, padded and llabs(exponent) < 10)
    put_int(c, llabs(exponent))


cdef bint _put_decimal(Ctx* c, FloatFormat* form, Wide bits, FloatParts parts) noexcept nogil:
    """Six digits if they are enough, otherwise all. False if only hexadecimal will do."""
    cdef _Decimal decimal
    cdef Int precision = 2 + (form.fraction + 1) * 59 // 196
    if parts.negative:
        put_char(c, c'-')
    if parts.significand == 0:
        put(c, "0.000000e+00")
        return True
    cdef bint exact = _round(parts, 6, &decimal)
    if (exact or form.width <= 64) and _reads_as(form, bits, parts.negative, &decimal):
        _put_scientific(c, &decimal, True)
        return True
    _round(parts, precision, &decimal)
    if form.width > 64 and not _reads_as(form, bits, parts.negative, &decimal):
        return False  # decimals are read through a double
    cdef Int whole = decimal.exponent + decimal.count
    if decimal.exponent > 3 or whole > precision or whole < -2:
        _put_scientific(c, &decimal, False)
    elif decimal.exponent >= 0:
        return False
    else:
        put_bytes(c, decimal.digits, max(whole, 0))
        put(c, <const char*>"." if whole > 0 else <const char*>"0.")
        _put_zeros(c, max(-whole, 0))
        put_bytes(c, &decimal.digits[max(whole, 0)], decimal.count - max(whole, 0))
    return True


cdef bint _put_float(Ctx* c, Attr* type, const char* data) noexcept nogil:
    cdef FloatFormat* form = float_format(type)
    cdef Wide bits = 0
    cdef Int start = c.out.size
    cdef const char* digits = "0123456789ABCDEF"
    memcpy(&bits, data, scalar_bytes(c, type))
    cdef FloatParts parts = split_float(form, bits)
    if not parts.is_nan and not parts.is_infinite and _put_decimal(c, form, bits, parts):
        return True
    c.out.size = start
    put(c, "0x")
    for shift in reversed(range(0, 128, 4)):
        if bits >> shift or shift == 0:
            put_char(c, digits[<int>(bits >> shift) & 15])
    return False


cdef void _put_wide(Ctx* c, Attr* type, const char* data, Int size) noexcept nogil:
    cdef _Big big
    cdef _Decimal decimal
    cdef char[512] magnitude
    cdef Int top = type.value - 1
    memcpy(magnitude, data, size)
    if type.flags != UNSIGNED and data[top >> 3] >> (top & 7) & 1:
        put_char(c, c'-')
        negate_bytes(<uint8_t*>magnitude, size)
        clear_padding(type, magnitude)
    _load(&big, magnitude, size)
    _to_decimal(&big, &decimal)
    put_bytes(c, decimal.digits, decimal.count)
    _put_zeros(c, decimal.count == 0)


cdef bint put_scalar(Ctx* c, Attr* type, const char* data) noexcept nogil:
    """Print a number from its bytes. False if it is a float that came out in hexadecimal."""
    if type.kind == T_FLOAT:
        return _put_float(c, type, data)
    cdef Int size = scalar_bytes(c, type)
    cdef Int word = 0
    memcpy(&word, data, min(size, 8))
    if size > 8:
        _put_wide(c, type, data, size)
    elif type == c.bool_type:
        put(c, <const char*>"true" if word else <const char*>"false")
    elif type.flags == UNSIGNED:
        put_unsigned(c, word)
    else:
        put_int(c, wrap_integer(type, word))
    return True


cdef bint put_number(Ctx* c, Attr* number) noexcept nogil:
    return put_scalar(c, number.type, number.data if number.size else <const char*>&number.value)
