"""Moving data between devices. Between threads, a message is a reference to the sender's memory.

Sending never blocks, and messages from one device arrive in order, so no result depends on timing.
"""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy
from dslc_engine.executor.model cimport Machine, Mailbox, Message, Run, Tensor
from dslc_engine.executor.opcodes cimport (
    ALL_GATHER, ALL_TO_ALL, BROADCAST, GATHER, RECEIVE, SCATTER, SEND,
)
from dslc_engine.executor.storage cimport release_storage
from dslc_engine.executor.system cimport atomic_add
from dslc_engine.executor.tensors cimport count_of
from dslc_engine.ir.model cimport Int
from dslc_engine.native cimport fault, reject
from dslc_engine.threads cimport (
    pthread_cond_broadcast, pthread_cond_destroy, pthread_cond_init, pthread_cond_wait,
    pthread_mutex_destroy, pthread_mutex_init, pthread_mutex_lock, pthread_mutex_unlock,
)


cdef bint open_run(Run* run, const Int* code, Int device_count) noexcept nogil:
    run.code = code
    run.stopped = run.stuck = 0
    run.device_count = run.active = device_count
    run.mailboxes = <Mailbox*>calloc(device_count, sizeof(Mailbox))
    pthread_mutex_init(&run.lock, NULL)
    pthread_cond_init(&run.changed, NULL)
    return run.mailboxes != NULL


cdef void _discard(Message* message) noexcept nogil:
    release_storage(message.storage)
    free(message)


cdef void close_run(Run* run) noexcept nogil:
    for device in range(run.device_count):
        while run.mailboxes[device].first != NULL:
            message = run.mailboxes[device].first
            run.mailboxes[device].first = message.next
            _discard(message)
    free(run.mailboxes)
    pthread_cond_destroy(&run.changed)
    pthread_mutex_destroy(&run.lock)


cdef void _rest(Run* run) noexcept nogil:
    """One device less is at work. If it was the last, whoever waits would wait for ever."""
    run.active -= 1
    if run.active == 0:
        run.stuck = True
        pthread_cond_broadcast(&run.changed)


cdef void leave_run(Run* run, bint failed) noexcept nogil:
    pthread_mutex_lock(&run.lock)
    if failed:
        atomic_add(&run.stopped, 1)
        pthread_cond_broadcast(&run.changed)
    _rest(run)
    pthread_mutex_unlock(&run.lock)


cdef void _post(
    Machine* m, Int device, bint direct, Tensor* tensor, Int start, Int size
) noexcept nogil:
    cdef Mailbox* box = &m.run.mailboxes[device]
    cdef Message* message = <Message*>malloc(sizeof(Message))
    if message == NULL:
        fault(m, "ran out of memory")
    message[0] = Message(NULL, m.device, direct, tensor.storage, tensor.data + start, size)
    if tensor.storage != NULL:
        atomic_add(&tensor.storage.references, 1)
    pthread_mutex_lock(&m.run.lock)
    if box.first == NULL:
        box.first = message
    else:
        box.last.next = message
    box.last = message
    if box.waiting:
        box.waiting = False
        m.run.active += 1
        pthread_cond_broadcast(&m.run.changed)
    pthread_mutex_unlock(&m.run.lock)


cdef Message* _find(Mailbox* box, Int device, bint direct) noexcept nogil:
    cdef Message* before = NULL
    cdef Message* message = box.first
    while message != NULL and not (message.source == device and message.direct == direct):
        before, message = message, message.next
    if message == NULL:
        return NULL
    if before == NULL:
        box.first = message.next
    else:
        before.next = message.next
    if box.last == message:
        box.last = before
    return message


cdef void _collect(Machine* m, Int device, bint direct, char* target, Int size) noexcept nogil:
    cdef Run* run = m.run
    cdef Mailbox* box = &run.mailboxes[m.device]
    pthread_mutex_lock(&run.lock)
    cdef Message* message = _find(box, device, direct)
    while message == NULL and not run.stopped and not run.stuck:
        box.waiting = True
        _rest(run)
        while box.waiting and not run.stopped and not run.stuck:
            pthread_cond_wait(&run.changed, &run.lock)
        message = _find(box, device, direct)
    cdef bint stuck = run.stuck and not run.stopped
    pthread_mutex_unlock(&run.lock)
    if message == NULL and stuck:
        fault(m, "waits for data that device %lld never sends", device)
    if message == NULL:
        reject(m, -1, "stopped")
    cdef Int sent = message.size
    if sent == size:
        memcpy(target, message.data, size)
    _discard(message)
    if sent != size:
        fault(m, "expects %lld bytes from device %lld, which sends %lld", size, device, sent)


cdef bint _flows(Int pattern, Int root, Int sender, Int receiver) noexcept nogil:
    if pattern == BROADCAST or pattern == SCATTER or pattern == RECEIVE:
        return sender == root
    return receiver == root if pattern == GATHER or pattern == SEND else True


cdef void exchange(Machine* m, const Int* words) noexcept nogil:
    cdef const Exchange* op = <const Exchange*>words
    cdef const Int* offsets = <const Int*>(op + 1)
    cdef Tensor* source = m.frame.tensors[op.source]
    cdef Tensor* target = m.frame.tensors[op.target]
    cdef Int root = m.frame.scalars[op.peer]
    cdef Int own = m.frame.scalars[op.position]
    cdef Int first = m.frame.scalars[op.first]
    cdef bint splits = op.pattern == ALL_TO_ALL or op.pattern == SCATTER
    cdef bint joins = op.pattern == ALL_TO_ALL or op.pattern == ALL_GATHER or op.pattern == GATHER
    cdef Int sent = count_of(source) * source.width // (op.size if splits else 1)
    cdef Int taken = count_of(target) * target.width // (op.size if joins else 1)
    if m.transport != NULL and not m.transport(m, words):
        reject(m, -1, "stopped")
    for i in range(op.size if m.transport == NULL and op.pattern != RECEIVE else 0):
        if _flows(op.pattern, root, own, i):
            _post(m, first + offsets[i], op.direct, source, i * sent * splits, sent)
    for i in range(op.size if op.pattern != SEND else 0):
        if not _flows(op.pattern, root, i, own):
            continue
        if m.transport == NULL:
            _collect(m, first + offsets[i], op.direct, target.data + i * taken * joins, taken)
        if m.received != NULL and i != own:
            m.received[m.trap.position] += taken
