"""Use several cores, and wait on several things at once."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

Value = TypeVar("Value")
Item = TypeVar("Item")

WAKE_SECONDS = 0.2
"""On Windows, Ctrl-C does not interrupt a wait on a lock."""


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def side_by_side(jobs: Sequence[Callable[[], Value]]) -> list[Value]:
    """Run each job on a thread. The first error, or an interrupt, is raised at once; an executor would wait for all."""
    values: dict[int, Value] = {}
    endings: SimpleQueue[BaseException | None] = SimpleQueue()

    def run(number: int) -> None:
        try:
            values[number] = jobs[number]()
            endings.put(None)
        except BaseException as error:
            endings.put(error)

    for number in range(len(jobs)):
        Thread(target=run, args=(number,), daemon=True).start()
    running = len(jobs)
    while running:
        try:
            error = endings.get(timeout=WAKE_SECONDS)
        except Empty:
            continue
        running -= 1
        if error:
            raise error
    return [values[number] for number in range(len(jobs))]


def in_order(work: Callable[[Item], Value], items: Iterable[Item], threads: int) -> Iterator[Value]:
    """Map over threads, reading only a few items ahead, where an executor's `map` would read them all."""
    from concurrent.futures import Future, ThreadPoolExecutor

    pool, flying = ThreadPoolExecutor(threads), deque[Future[Value]]()
    try:
        for item in items:
            flying.append(pool.submit(work, item))
            if len(flying) >= 4 * threads:
                yield flying.popleft().result()
        while flying:
            yield flying.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def leave_signals_to_the_parent() -> None:
    """Start a worker process: it ignores Ctrl-C, and ends at once when it is told to."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def in_processes(work: Callable[[Item], Value], items: Sequence[Item], workers: int) -> list[Value]:
    """Map over processes, if there is work for several."""
    if workers == 1 or len(items) <= 1:
        return list(map(work, items))
    from multiprocessing import Pool

    with Pool(min(workers, len(items)), leave_signals_to_the_parent) as pool:
        return pool.map(work, items, chunksize=1)
