"""Work ahead in copies of this process. A `Pool` would spin while results arrive, and wait for ever on a lost one."""

import os
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from queue import SimpleQueue
from threading import Thread, active_count
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from fairvec.core.parallel import cores, leave_signals_to_the_parent

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Value = TypeVar("Value")
Call = tuple[Any, ...]


def can_fork() -> bool:
    """Tell whether a fork would gain a core, and is safe: threads forbid one."""
    return cores() > 1 and sys.platform == "linux" and active_count() == 1


def _serve(work: Callable[..., object], pipe: "Connection", parents: list["Connection"]) -> None:
    leave_signals_to_the_parent()
    os.nice(5)  # the engine under test goes first, and this fills the gaps
    for end in parents:  # so that this process ends with its parent
        end.close()
    with suppress(Exception):  # the parent then does the work itself, and meets the same error
        while True:
            pipe.send(work(*pipe.recv()))


def _gather(pipe: "Connection", results: SimpleQueue[Value | None]) -> None:
    with suppress(EOFError, OSError):
        while True:
            results.put(pipe.recv())
    results.put(None)


class Forks(Generic[Value]):
    """Processes that run one function, with all that is loaded now, until they are closed."""

    def __init__(self, work: Callable[..., Value], count: int) -> None:
        from multiprocessing import get_context

        context, self._processes, pipes = get_context("fork"), [], []
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            self._processes.append(context.Process(target=_serve, args=(work, theirs, pipes), daemon=True))
            self._processes[-1].start()
            theirs.close()
        workers = [(pipe, SimpleQueue[Value | None]()) for pipe in pipes]
        self._turns, self._coming = cycle(workers), deque[tuple[Call, SimpleQueue[Value | None]]]()
        self._threads = [Thread(target=_gather, args=worker, daemon=True) for worker in workers]
        for thread in self._threads:
            thread.start()

    def begin(self, *arguments: object) -> None:
        """Queue a call."""
        pipe, results = next(self._turns)
        self._coming.append((arguments, results))
        with suppress(OSError):
            pipe.send(arguments)

    @property
    def queued(self) -> list[Call]:
        """The arguments of each call that is not yet taken, oldest first."""
        return [arguments for arguments, _ in self._coming]

    @property
    def is_ready(self) -> bool:
        """Whether `take` need not wait."""
        return not self._coming[0][1].empty()

    def take(self) -> Value | None:
        """Give the result of the oldest call, or None if its process has ended."""
        _, results = self._coming.popleft()
        if (result := results.get()) is None:
            results.put(None)
        return result

    def forget(self) -> None:
        """Drop the calls that were queued so far."""
        while self._coming:
            self.take()

    def close(self) -> None:
        """End the processes, and drop their calls."""
        self._coming.clear()
        for process, thread in zip(self._processes, self._threads, strict=True):
            process.terminate()
            process.join()
            thread.join()
