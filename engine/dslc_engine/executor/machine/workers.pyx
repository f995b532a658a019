"""The threads that help any device with its tasks.

A device works on its own tasks and never waits for a helper to arrive, so it makes progress also
when the cores are busy, and in a forked process.
"""

from dslc_engine.executor.machine.model cimport Machine, Work
from dslc_engine.executor.machine.system cimport atomic_add, atomic_read, nanoseconds
from dslc_engine.ir.model cimport Int
from dslc_engine.threads cimport (
    pthread_atfork, pthread_cond_broadcast, pthread_cond_init, pthread_cond_t, pthread_cond_wait,
    pthread_mutex_init, pthread_mutex_lock, pthread_mutex_t, pthread_mutex_unlock, sched_yield,
    start_thread,
)


cdef enum:
    SPIN_NANOSECONDS = 300000  # how long an idle helper stays awake
    POLL_NANOSECONDS = 50000000

ctypedef struct Job:
    Job* next
    Work work
    void* data
    Int count
    Int taken
    Int places  # for more helpers
    Int helpers
    Int* stopped

cdef pthread_mutex_t lock
cdef pthread_cond_t posted
cdef Job* jobs
cdef Int postings = 0
cdef Int helper_count
cdef Int demand  # the helpers that the open jobs ask for


cdef void _start() noexcept nogil:
    global jobs, helper_count, demand
    pthread_mutex_init(&lock, NULL)
    pthread_cond_init(&posted, NULL)
    jobs = NULL
    helper_count = demand = 0


_start()
pthread_atfork(NULL, NULL, _start)


cdef bint should_stop(Machine* m) noexcept nogil:
    """Whether another device has failed, or Python has been interrupted."""
    if m.interrupted != NULL and nanoseconds() > m.next_poll:
        m.next_poll = nanoseconds() + POLL_NANOSECONDS
        if not atomic_read(&m.run.stopped) and m.interrupted(m):
            atomic_add(&m.run.stopped, 1)
    return atomic_read(&m.run.stopped) != 0


cdef bint _do_one(Job* job) noexcept nogil:
    cdef Int task = atomic_add(&job.taken, 1) - 1
    if task >= job.count or atomic_read(job.stopped):
        return False
    job.work(job.data, task)
    return True


cdef Job* _next_job() noexcept nogil:
    cdef Job* job
    pthread_mutex_lock(&lock)
    while True:
        job = jobs
        while job != NULL and job.places == 0:
            job = job.next
        if job != NULL:
            job.places -= 1
            atomic_add(&job.helpers, 1)
            pthread_mutex_unlock(&lock)
            return job
        seen = postings
        pthread_mutex_unlock(&lock)
        deadline = nanoseconds() + SPIN_NANOSECONDS
        while atomic_read(&postings) == seen and nanoseconds() < deadline:
            sched_yield()
        pthread_mutex_lock(&lock)
        if postings == seen:
            pthread_cond_wait(&posted, &lock)


cdef void* _help(void* unused) noexcept nogil:
    while True:
        job = _next_job()
        while _do_one(job):
            pass
        atomic_add(&job.helpers, -1)


cdef void _post(Job* job) noexcept nogil:
    global jobs, helper_count, demand
    pthread_mutex_lock(&lock)
    demand += job.places
    while helper_count < demand and start_thread(_help, NULL):
        helper_count += 1
    job.next = jobs
    jobs = job
    atomic_add(&postings, 1)
    pthread_mutex_unlock(&lock)
    pthread_cond_broadcast(&posted)


cdef void _withdraw(Job* job, Int places) noexcept nogil:
    global demand
    cdef Job** link = &jobs
    pthread_mutex_lock(&lock)
    while link[0] != job:
        link = &link[0].next
    link[0] = job.next
    demand -= places
    pthread_mutex_unlock(&lock)
    while atomic_read(&job.helpers):
        sched_yield()


cdef void run_tasks(Machine* m, Work work, void* data, Int count) noexcept nogil:
    """Run `count` tasks on the device's threads. Some are left out if the run is stopped."""
    cdef Int places = min(m.threads, count) - 1
    cdef Job job = Job(NULL, work, data, count, 0, places, 0, &m.run.stopped)
    if count == 1:
        work(data, 0)
        return
    if places > 0:
        _post(&job)
    while _do_one(&job) and not should_stop(m):
        pass
    if places > 0:
        _withdraw(&job, places)
