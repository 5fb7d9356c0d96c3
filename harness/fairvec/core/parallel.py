"""Use several cores, and wait on several things at once."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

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


def in_turn(pool: "Executor", work: Callable[[Item], Value], items: Iterable[Item], ahead: int) -> Iterator[Value]:
    """Map over a pool, reading only so many items ahead, where its own `map` would read them all."""
    flying: deque[Future[Value]] = deque()
    for item in items:
        flying.append(pool.submit(work, item))
        if len(flying) > ahead:
            yield flying.popleft().result()
    while flying:
        yield flying.popleft().result()


def in_order(
    work: Callable[[Item], Value], items: Iterable[Item], threads: int, ahead: int = 4
) -> Generator[Value, None, None]:
    """Map over threads, with so many items in hand for each."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield from in_turn(pool, work, items, ahead * threads)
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
