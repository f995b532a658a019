"""Integer and float attributes, and the bit layout of every float type."""

from libc.math cimport INFINITY, NAN, fabs, frexp, isinf, isnan, ldexp, rint, signbit
from libc.string cimport memcmp, memcpy, memset
from dslc_engine.ir.attrs cimport attr_key, element_count, intern_key, make_blob, make_leaf
from dslc_engine.ir.memory cimport allocate
from dslc_engine.ir.model cimport (
    ALL_FINITE, A_DENSE, A_FLOAT, A_INTEGER, Attr, AttrKind, Bits, Ctx, FloatFormat, FloatParts,
    IEEE, Int, MAX_LITERAL_WIDTH, NAN_IS_ALL_ONES, NAN_IS_NEGATIVE_ZERO, POWERS_OF_TWO, SIGNLESS,
    SPLAT, T_COMPLEX, T_FLOAT, T_INDEX, T_INTEGER, UNSIGNED,
)
from dslc_engine.native cimport Wide, fault


cdef FloatFormat[18] _FORMATS
_FORMATS[:] = [
    FloatFormat("f32", 32, 8, 23, 127, IEEE),
    FloatFormat("f64", 64, 11, 52, 1023, IEEE),
    FloatFormat("f16", 16, 5, 10, 15, IEEE),
    FloatFormat("bf16", 16, 8, 7, 127, IEEE),
    FloatFormat("tf32", 19, 8, 10, 127, IEEE),
    FloatFormat("f80", 80, 15, 63, 16383, IEEE),
    FloatFormat("f128", 128, 15, 112, 16383, IEEE),
    FloatFormat("f8E5M2", 8, 5, 2, 15, IEEE),
    FloatFormat("f8E4M3", 8, 4, 3, 7, IEEE),
    FloatFormat("f8E3M4", 8, 3, 4, 3, IEEE),
    FloatFormat("f8E4M3FN", 8, 4, 3, 7, NAN_IS_ALL_ONES),
    FloatFormat("f8E5M2FNUZ", 8, 5, 2, 16, NAN_IS_NEGATIVE_ZERO),
    FloatFormat("f8E4M3FNUZ", 8, 4, 3, 8, NAN_IS_NEGATIVE_ZERO),
    FloatFormat("f8E4M3B11FNUZ", 8, 4, 3, 11, NAN_IS_NEGATIVE_ZERO),
    FloatFormat("f8E8M0FNU", 8, 8, 0, 127, POWERS_OF_TWO),
    FloatFormat("f6E2M3FN", 6, 2, 3, 1, ALL_FINITE),
    FloatFormat("f6E3M2FN", 6, 3, 2, 3, ALL_FINITE),
    FloatFormat("f4E2M1FN", 4, 2, 1, 1, ALL_FINITE),
]


cdef FloatFormat* float_format(Attr* type) noexcept nogil:
    return &_FORMATS[type.value]


cdef Attr* float_type_named(Ctx* c, const char* name, Int size) noexcept nogil:
    """The float type of that name, or NULL."""
    cdef Int same
    for i in range(<Int>(sizeof(_FORMATS) // sizeof(FloatFormat))):
        known = _FORMATS[i].name
        same = 0
        while same < size and known[same] and known[same] == name[same]:
            same += 1
        if same == size and known[size] == 0:
            if c.float_types[i] == NULL:
                c.float_types[i] = make_leaf(c, T_FLOAT, i, NULL)
            return c.float_types[i]
    return NULL


cdef Int scalar_width(Attr* type) noexcept nogil:
    """The bits of an integer, index or float type; -1 for any other."""
    if type.kind == T_INTEGER:
        return type.value
    if type.kind == T_FLOAT:
        return _FORMATS[type.value].width
    return 64 if type.kind == T_INDEX else -1


cdef inline Wide _ones(Int count) noexcept nogil:
    return ((<Wide>1) << count) - 1


cdef FloatParts split_float(FloatFormat* form, Wide bits) noexcept nogil:
    """Take a float apart: a finite one is `significand * 2 ** exponent`."""
    cdef FloatParts parts
    cdef Int stored = form.fraction + (form.width == 80)  # f80 stores its leading one
    cdef Int biased = <Int>((bits >> stored) & _ones(form.exponent))
    cdef Wide fraction = bits & _ones(form.fraction)
    cdef bint top = biased == (1 << form.exponent) - 1
    parts.negative = form.special != POWERS_OF_TWO and (bits >> (form.width - 1)) & 1
    parts.is_infinite = form.special == IEEE and top and fraction == 0
    if form.special == IEEE:
        parts.is_nan = top and fraction != 0
    elif form.special == NAN_IS_NEGATIVE_ZERO:
        parts.is_nan = parts.negative and biased == 0 and fraction == 0
    else:
        parts.is_nan = form.special != ALL_FINITE and top and fraction == _ones(form.fraction)
    cdef bint normal = biased != 0 or form.special == POWERS_OF_TWO
    parts.significand = fraction | (<Wide>normal) << form.fraction
    parts.exponent = (biased if normal else 1) - form.bias - form.fraction
    return parts


cdef double decode_float(FloatFormat* form, Wide bits) noexcept nogil:
    """The nearest double; exact for all but f80 and f128."""
    cdef FloatParts parts = split_float(form, bits)
    cdef double size = ldexp(<double>parts.significand, parts.exponent)
    if parts.is_nan:
        size = NAN
    elif parts.is_infinite:
        size = INFINITY
    return -size if parts.negative else size


cdef Wide _not_finite(FloatFormat* form, Wide sign, bint nan) noexcept nogil:
    """Infinity or NaN, or what stands for them in a format that lacks them."""
    cdef Int stored = form.fraction + (form.width == 80)
    if form.special == NAN_IS_NEGATIVE_ZERO:
        return (<Wide>1) << (form.width - 1)
    if form.special != IEEE:
        return sign | _ones(form.exponent + form.fraction)
    cdef Wide infinity = _ones(form.exponent + stored - form.fraction) << form.fraction
    return sign | infinity | (<Wide>nan) << (form.fraction - 1)


cdef Wide encode_float(FloatFormat* form, double number) noexcept nogil:
    """The bits of the nearest value of the format, ties to even."""
    cdef Wide sign = 0
    cdef int power
    if signbit(number) and form.special != POWERS_OF_TWO:
        sign = (<Wide>1) << (form.width - 1)
    if isnan(number) or isinf(number):
        return _not_finite(form, sign, isnan(number))
    frexp(number, &power)
    cdef Int lowest = 0 if form.special == POWERS_OF_TWO else 1
    cdef Int biased = max(power - 1 + form.bias, lowest)
    cdef Wide significand = <Wide>rint(ldexp(fabs(number), form.bias + form.fraction - biased))
    if significand == 0:
        return 0 if form.special == NAN_IS_NEGATIVE_ZERO else sign
    if significand >> (form.fraction + 1):
        significand >>= 1
        biased += 1
    if significand >> form.fraction == 0:
        biased = 0
    if biased >= (1 << form.exponent) - (form.special == IEEE):
        return _not_finite(form, sign, False)
    cdef Int stored = form.fraction + (form.width == 80)
    return sign | (<Wide>biased) << stored | (significand & _ones(stored))


cdef Int wrap_integer(Attr* type, Int number) noexcept nogil:
    """Cut a number to an integer type. Unsigned types and i1 read as not negative."""
    if type.kind != T_INTEGER or type.value >= 64:
        return number
    if type.value == 0:
        return 0
    cdef Int unused = 64 - type.value
    if type.flags == UNSIGNED or (type.value == 1 and type.flags == SIGNLESS):
        return <Int>((<Bits>number << unused) >> unused)
    return <Int>(<Bits>number << unused) >> unused


cdef Int scalar_bytes(Ctx* c, Attr* type) noexcept nogil:
    """The bytes that a constant of an integer, index or float type takes."""
    cdef Int width = scalar_width(type)
    if width < 0:
        fault(c, "expected an integer, index or float type, found %s", c.show(c, type))
    if width > MAX_LITERAL_WIDTH:
        fault(c, "constants have at most %d bits", <int>MAX_LITERAL_WIDTH)
    return max(1, (width + 7) >> 3)


cdef Attr* load_scalar(Ctx* c, Attr* type, const char* data) noexcept nogil:
    """The attribute for little-endian bytes."""
    cdef Int size = scalar_bytes(c, type)
    cdef Int low = 0
    memcpy(&low, data, min(size, 8))
    cdef AttrKind kind = A_FLOAT if type.kind == T_FLOAT else A_INTEGER
    return make_blob(c, kind, wrap_integer(type, low), type, data, size if size > 8 else 0)


cdef void store_scalar(Ctx* c, Attr* scalar, char* data) noexcept nogil:
    cdef Int size = scalar_bytes(c, scalar.type)
    memcpy(data, scalar.data if size > 8 else <const char*>&scalar.value, size)
    clear_padding(scalar.type, data)


cdef void clear_padding(Attr* type, char* data) noexcept nogil:
    """Zero the bits of the last byte that the type does not use."""
    cdef Int width = scalar_width(type)
    if width & 7 or width == 0:
        data[width >> 3] &= (1 << (width & 7)) - 1


cdef Attr* make_integer(Ctx* c, Attr* type, Int number) noexcept nogil:
    """An integer attribute; the number wraps around to fit."""
    if type.kind != T_INTEGER and type.kind != T_INDEX:
        fault(c, "expected an integer or index type, found %s", c.show(c, type))
    cdef Int size = scalar_bytes(c, type)
    if size <= 8:
        return make_leaf(c, A_INTEGER, wrap_integer(type, number), type)
    cdef char* data = <char*>allocate(c, &c.scratch, size)
    memset(data, 255 if number < 0 else 0, size)
    memcpy(data, &number, 8)
    clear_padding(type, data)
    return load_scalar(c, type, data)


cdef Attr* make_float(Ctx* c, Attr* type, double number) noexcept nogil:
    if type.kind != T_FLOAT:
        fault(c, "expected a float type, found %s", c.show(c, type))
    cdef Wide bits = encode_float(float_format(type), number)
    return load_scalar(c, type, <const char*>&bits)


cdef double float_of(Attr* scalar) noexcept nogil:
    cdef Wide bits = <Bits>scalar.value
    memcpy(&bits, scalar.data, scalar.size)
    return decode_float(float_format(scalar.type), bits)


cdef Int element_bytes(Ctx* c, Attr* element) noexcept nogil:
    """The bytes of one element of a dense constant."""
    if element.kind == T_COMPLEX:
        return 2 * scalar_bytes(c, element.type)
    return scalar_bytes(c, element)


cdef Attr* make_dense(Ctx* c, Attr* type, char* data, Int size, bint in_heap) noexcept nogil:
    """A dense constant of all its elements, or of one that stands for all."""
    cdef Int step = element_bytes(c, type.type)
    cdef Attr key = attr_key(A_DENSE, 0, type)
    key.data = data
    key.size = size if element_count(type) else 0
    if key.size and memcmp(data, data + step, size - step) == 0:
        key.flags = SPLAT
        key.size = step
    return intern_key(c, &key, in_heap and not key.flags)
