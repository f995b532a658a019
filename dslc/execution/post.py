"""The messages of one run between MPI ranks, which behave as those between threads do.

A send never blocks. A rank that waits in vain finds that out, and every message of a run is taken
before the run ends. Each message is a small notice, and all notices from one rank arrive in order.
"""

from __future__ import annotations

import os
import time
from collections import Counter, defaultdict, deque
from typing import Any

_NOTICE, _PAYLOAD = 0, 1  # tags
_PATIENCE = 0.05  # seconds of waiting before each look for a deadlock
_NAP = 0.0005  # between two looks for a message, once the wait is long


class Post:
    def __init__(self, world: Any) -> None:
        self.world = world
        self.has_failure = False  # on some rank
        self._inbox: dict[tuple[int, bool], deque[tuple[bytes, bytearray]]] = defaultdict(deque)
        self._sending: deque[Any] = deque()
        self._sent: Counter[int] = Counter()
        self._received: Counter[int] = Counter()
        self._ended: set[int] = set()
        self._awaited: tuple[int, bool] | None = None
        self._waits = 0
        self._is_stuck = False

    def _tell(self, rank: int, *notice: object) -> None:
        while self._sending and self._sending[0].Test():
            self._sending.popleft()
        self._sending.append(self.world.isend((self.world.rank, *notice), rank, _NOTICE))

    def send(self, rank: int, direct: bool, piece: bytes, data: memoryview) -> None:
        """`piece` is the type of the data, and `direct` keeps `send` apart from the collectives."""
        self._sent[rank] += 1
        self._tell(rank, "data", direct, piece, len(data))
        self._sending.append(self.world.Isend(data, rank, _PAYLOAD))

    def receive(self, rank: int, direct: bool) -> tuple[bytes, bytearray] | None:
        """None if the message will never come."""
        waiting = self._inbox[rank, direct]
        self._awaited, self._waits = (rank, direct), self._waits + 1
        start = last_probe = time.monotonic()
        while not (waiting or self.has_failure or rank in self._ended or self._is_stuck):
            if self._take_notice():
                continue
            self._idle(start)
            if time.monotonic() - last_probe > _PATIENCE:
                self._probe(self.world.rank, self._waits, self.world.size)
                last_probe = time.monotonic()
        self._awaited = None
        return waiting.popleft() if waiting else None

    def poll(self) -> bool:
        """Take what has arrived, and say whether the run has failed."""
        while self._take_notice():
            pass
        return self.has_failure

    def close(self, failed: bool) -> None:
        """Tell all ranks that this one is done, and take their messages until they are."""
        for rank in range(self.world.size):
            self._tell(rank, "end", failed)
        self._awaited, start = None, time.monotonic()
        while len(self._ended) < self.world.size:
            if not self._take_notice():
                self._idle(start)
        for request in self._sending:
            request.Wait()

    @staticmethod
    def _idle(since: float) -> None:
        if time.monotonic() - since > _PATIENCE:
            time.sleep(_NAP)
        else:
            os.sched_yield()

    def _take_notice(self) -> bool:
        message = self.world.improbe(tag=_NOTICE)
        if message is None:
            return False
        match message.recv():
            case rank, "data", direct, piece, size:
                self.world.Recv(data := bytearray(size), rank, _PAYLOAD)
                self._received[rank] += 1
                self._inbox[rank, direct].append((piece, data))
            case rank, "end", failed:
                self._ended.add(rank)
                self.has_failure |= failed
            case rank, "probe", received, first, wait, hops if received == self._sent[rank]:
                self._pass_on(first, wait, hops)
        return True

    def _probe(self, first: int, wait: int, hops: int) -> None:
        """Chandy, Misra and Haas's search for a deadlock: a probe goes from each rank to the one
        that it waits for, as long as no data is on its way back."""
        assert self._awaited is not None
        rank = self._awaited[0]
        self._tell(rank, "probe", self._received[rank], first, wait, hops)

    def _pass_on(self, first: int, wait: int, hops: int) -> None:
        if self._awaited is None or self._inbox[self._awaited]:
            return
        if first == self.world.rank:
            self._is_stuck |= wait == self._waits
        elif hops > 1:
            self._probe(first, wait, hops - 1)
