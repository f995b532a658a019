"""Calls from rules into Python. What they mean is up to the function given to `set_caller`."""

from dslc_engine.ir.attrs cimport make_string
from dslc_engine.ir.helper cimport leave_to_owner
from dslc_engine.ir.memory cimport new_list, push
from dslc_engine.ir.model cimport Attr, Ctx, Int, List
from dslc_engine.native cimport fault


cdef object _caller = None


def set_caller(caller):
    """`caller(target, words)` gives None, an int that is a word, the bytes of a string,
    or a list of such. The text of what it raises becomes an error at the rule's line.
    """
    global _caller
    _caller = caller


cdef bytes _flattened(object value):
    """A kind and a number, and behind them a string's bytes or a list's items."""
    if isinstance(value, list):
        return _pair(2, len(value)) + b"".join([_flattened(each) for each in value])
    if isinstance(value, bytes):
        return _pair(1, len(value)) + value + bytes(-len(value) & 7)
    return _pair(0, value or 0)


cdef bytes _pair(Int kind, Int number):
    cdef Int[2] words = [kind, number]
    return (<const char*>words)[:16]


cdef bytes _answer = b""  # outlives the call, since an error may jump out while it is read


cdef const Int* _call(Attr* target, List* arguments) noexcept with gil:
    global _answer
    words = [arguments.items[i] for i in range(arguments.count)]
    try:
        _answer = _flattened(_caller(target.data.decode(), words))
    except BaseException as failure:
        _answer = _pair(-1, 0) + str(failure).encode(errors="replace")
    return <const Int*><const char*>_answer


cdef Int _read(Ctx* c, const Int** at) noexcept nogil:
    cdef Int kind = at[0][0]
    cdef Int number = at[0][1]
    at[0] += 2
    if kind < 0:
        fault(c, "%s", <const char*>at[0])
    if kind == 0:
        return number
    cdef const char* text = <const char*>at[0]
    if kind == 1:
        at[0] += (number + 7) // 8
        return <Int>make_string(c, text, number)
    cdef List* items = new_list(c, number)
    for _ in range(number):
        push(c, items, _read(c, at))
    return <Int>items


cdef Int call_python(Ctx* c, Attr* target, List* arguments) noexcept nogil:
    leave_to_owner(c)
    cdef const Int* answer = _call(target, arguments)
    return _read(c, &answer)
