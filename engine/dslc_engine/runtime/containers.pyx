"""The lists, maps and sets of the rule language. `shape` is explained in `ir.tables`."""

from libc.string cimport memcpy
from dslc_engine.ir.memory cimport grow_list, list_of_one, list_view, new_list, pop, push
from dslc_engine.ir.model cimport Ctx, Int, List, Table
from dslc_engine.ir.tables cimport compare_words, new_table, table_find, table_put
from dslc_engine.native cimport fault
from dslc_engine.runtime.arithmetic cimport int_multiply, int_subtract


cdef Int wrap_index(Ctx* c, Int index, Int count) noexcept nogil:
    """A negative index counts from the end."""
    if not -count <= index < count:
        fault(c, "the index %lld is out of range for a list of %lld", index, count)
    return index + count if index < 0 else index


cdef void list_set(Ctx* c, List* items, Int index, Int item) noexcept nogil:
    index = wrap_index(c, index, items.count)
    touch(c, items.attempt)
    if items.capacity < items.count:
        grow_list(c, &c.scratch, items, 0)
    items.items[index] = item


cdef void list_push(Ctx* c, List* items, Int item) noexcept nogil:
    touch(c, items.attempt)
    push(c, items, item)


cdef void list_extend(Ctx* c, List* items, List* more) noexcept nogil:
    touch(c, items.attempt)
    cdef Int count = more.count
    if count and items.count + count > items.capacity:
        grow_list(c, &c.scratch, items, items.count + count)
    cdef Int* end = items.items + items.count
    for i in range(count):
        end[i] = more.items[i]
    items.count += count


cdef Int list_pop(Ctx* c, List* items) noexcept nogil:
    if items.count == 0:
        fault(c, "an empty list has nothing to pop")
    return pop(items)


cdef List* list_copy(Ctx* c, List* items) noexcept nogil:
    return list_slice(c, items, 0, items.count)


cdef List* list_slice(Ctx* c, List* items, Int start, Int end) noexcept nogil:
    """As in Python, the bounds may be negative and are cut to fit."""
    start = max(start + items.count, 0) if start < 0 else min(start, items.count)
    end = max(end + items.count, 0) if end < 0 else min(end, items.count)
    cdef List* part = new_list(c, max(end - start, 0))
    part.count = part.capacity
    if part.count:
        memcpy(part.items, items.items + start, part.count * sizeof(Int))
    return part


cdef List* list_concat(Ctx* c, List* first, List* second) noexcept nogil:
    cdef List* both = new_list(c, first.count + second.count)
    list_extend(c, both, first)
    list_extend(c, both, second)
    return both


cdef List* list_repeat(Ctx* c, List* items, Int times) noexcept nogil:
    cdef List* repeated = new_list(c, int_multiply(c, items.count, max(times, 0)))
    while repeated.count < repeated.capacity:
        list_extend(c, repeated, items)
    return repeated


cdef List* list_range(Ctx* c, Int start, Int end) noexcept nogil:
    cdef List* numbers = new_list(c, max(int_subtract(c, end, start), 0))
    for i in range(start, end):
        push(c, numbers, i)
    return numbers


cdef void reverse_in_place(List* items) noexcept nogil:
    cdef Int* words = items.items
    for i in range(items.count // 2):
        words[i], words[items.count - 1 - i] = words[items.count - 1 - i], words[i]


cdef List* list_reversed(Ctx* c, List* items) noexcept nogil:
    items = list_copy(c, items)
    reverse_in_place(items)
    return items


cdef List* list_zip(Ctx* c, List* firsts, List* seconds) noexcept nogil:
    check_same_length(c, firsts, seconds)
    cdef List* pairs = new_list(c, firsts.count)
    for i in range(firsts.count):
        pair = new_list(c, 2)
        push(c, pair, firsts.items[i])
        push(c, pair, seconds.items[i])
        push(c, pairs, <Int>pair)
    return pairs


cdef void check_same_length(Ctx* c, List* a, List* b) noexcept nogil:
    if a.count != b.count:
        fault(c, "zip needs lists of one length, not %lld and %lld", a.count, b.count)


cdef List* list_enumerate(Ctx* c, List* items) noexcept nogil:
    return list_zip(c, list_range(c, 0, items.count), items)


cdef List* list_flatten(Ctx* c, List* lists) noexcept nogil:
    cdef List* flat = new_list(c, lists.count)
    for i in range(lists.count):
        list_extend(c, flat, <List*>lists.items[i])
    return flat


cdef List* list_find(Ctx* c, const char* shape, List* items, Int item) noexcept nogil:
    """The first index of an item, boxed, or NULL."""
    for i in range(items.count):
        if items.items[i] == item or (
            shape[0] != c'w' and compare_words(shape, items.items[i], item) == 0
        ):
            return list_of_one(c, i)
    return NULL


cdef bint list_contains(Ctx* c, const char* shape, List* items, Int item) noexcept nogil:
    return list_find(c, shape, items, item) != NULL


cdef List* list_sorted_by(Ctx* c, List* items, List* keys) noexcept nogil:
    """A stable merge sort by the keys at the same places."""
    check_same_length(c, items, keys)
    cdef Int count = items.count
    cdef Int* order = list_range(c, 0, count).items
    cdef Int* merged = new_list(c, count).items
    cdef Int width = 1
    cdef Int start, left, right, middle, end
    while width < count:
        start = 0
        while start < count:
            left = start
            right = middle = min(start + width, count)
            end = min(middle + width, count)
            for i in range(start, end):
                if right == end or (
                    left < middle and keys.items[order[left]] <= keys.items[order[right]]
                ):
                    merged[i] = order[left]
                    left += 1
                else:
                    merged[i] = order[right]
                    right += 1
            start = end
        order, merged = merged, order
        width *= 2
    for i in range(count):
        order[i] = items.items[order[i]]
    return list_view(c, order, count)


cdef List* list_first(Ctx* c, List* items) noexcept nogil:
    """The first item, boxed, or NULL."""
    return list_of_one(c, items.items[0]) if items.count else NULL


cdef Table* new_map(Ctx* c, const char* shape) noexcept nogil:
    return new_table(c, &c.scratch, shape)


cdef Table* list_to_set(Ctx* c, const char* shape, List* items) noexcept nogil:
    cdef Table* table = new_map(c, shape)
    for i in range(items.count):
        set_add(c, table, items.items[i])
    return table


cdef List* list_unique(Ctx* c, const char* shape, List* items) noexcept nogil:
    return map_keys(c, list_to_set(c, shape, items))


cdef Table* lists_to_map(Ctx* c, const char* shape, List* keys, List* values) noexcept nogil:
    check_same_length(c, keys, values)
    cdef Table* table = new_map(c, shape)
    for i in range(keys.count):
        map_set(c, table, keys.items[i], values.items[i])
    return table


cdef void map_set(Ctx* c, Table* table, Int key, Int value) noexcept nogil:
    touch(c, table.attempt)
    table_put(c, &c.scratch, table, key, value)


cdef void set_add(Ctx* c, Table* table, Int key) noexcept nogil:
    map_set(c, table, key, 0)


cdef bint map_contains(Ctx* c, Table* table, Int key) noexcept nogil:
    return table_find(table, key) != NULL


cdef List* map_find(Ctx* c, Table* table, Int key) noexcept nogil:
    """The value of a key, boxed, or NULL."""
    cdef Int* found = table_find(table, key)
    return list_of_one(c, found[0]) if found != NULL else NULL


cdef Int map_item(Ctx* c, Table* table, Int key) noexcept nogil:
    cdef Int* found = table_find(table, key)
    if found == NULL:
        fault(c, "the map does not hold this key")
    return found[0]


cdef List* map_keys(Ctx* c, Table* table) noexcept nogil:
    return list_view(c, table.keys, table.count)


cdef List* map_values(Ctx* c, Table* table) noexcept nogil:
    return list_copy(c, list_view(c, table.values, table.count))
