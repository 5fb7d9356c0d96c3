"""Judge rows in other processes once they prove many and slow, as in a file that is wrong throughout."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING

from fairvec.core.parallel import in_turn, leave_signals_to_the_parent
from fairvec.core.schemes.catalogue import load_scheme
from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.judging.verdict import JudgedRow
from fairvec.records.columns.numbers import Numbers
from fairvec.records.reading.blocks import Entry, Parsed

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_PROCESSES = 61
"""On Windows, ProcessPoolExecutor refuses more."""
SLICE_ROWS = 500
ALONE_SECONDS = 0.5
SLOW_ROW_SECONDS = 35e-6
"""Sending a quicker row to another process, and its verdict back, costs about as much as it saves."""

_judges: Judges
"""In a worker, its own judges."""


def _leave_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _start_worker(schemes: Sequence[str], setup: AuditSetup, numbers: Numbers) -> None:
    global _judges
    leave_signals_to_the_parent()
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _judges = Judges(setup._replace(schemes=[load_scheme(one) for one in schemes]), numbers)


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """Hold Ctrl-C back. A worker that starts meanwhile inherits that, and so prints no traceback while it imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _judge_slice(entries: Sequence[Entry]) -> list[JudgedRow]:
    return [_judges.judge(*entry) for entry in entries]


class Workers:
    """Judges and, when that pays, copies of them in up to `jobs` processes."""

    def __init__(self, judges: Judges, jobs: int) -> None:
        self._judges, self._jobs = judges, min(jobs, MAX_PROCESSES)
        self._pool: Executor | None = None
        self._seconds = 0.0

    def close(self) -> None:
        """End the processes."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def judge_all(self, parsed: Parsed) -> Iterator[JudgedRow]:
        """Judge every row of a block, in the file's order."""
        entries = parsed.entries()
        slices = iter(lambda: list(islice(entries, SLICE_ROWS)), [])
        for some in slices:
            started = time.thread_time()
            judged = [self._judges.judge(*entry) for entry in some]
            seconds = time.thread_time() - started
            self._seconds += seconds
            yield from judged
            if self._jobs > 1 and self._seconds > ALONE_SECONDS and seconds > SLICE_ROWS * SLOW_ROW_SECONDS:
                answers = in_turn(self._started(), _judge_slice, map(self._noted, slices), 2 * self._jobs)
                yield from chain.from_iterable(answers)

    def _noted(self, entries: list[Entry]) -> list[Entry]:
        """Let this process's judges record the schemes and the columns of rows that they will not judge."""
        for _, header, row in entries:
            self._judges.judge_of(header, row)
        return entries

    def _started(self) -> "Executor":
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        if self._pool is None:
            setup = self._judges.setup  # an engine does not pickle
            start = ([one.argument for one in setup.schemes], setup._replace(schemes=()), self._judges.numbers)
            self._pool = ProcessPoolExecutor(self._jobs, get_context("spawn"), _start_worker, start)
            with _interrupt_held():
                for _ in range(self._jobs):  # a task starts a worker if none is idle
                    self._pool.submit(int)
        return self._pool
