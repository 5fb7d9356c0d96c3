"""Run scans on all cores and judge what they pass in order, so that each search ends at its first hit."""

from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Generic, TypeVar

from fairvec.bulk.seeking.scanning import Scanner, is_fast, scanner_for
from fairvec.bulk.seeking.space import Sought, within
from fairvec.core.parallel import in_order
from fairvec_reference.inputs import Json

Key = TypeVar("Key")


def expected_seconds(sought: Iterable[Sought], workers: int) -> float:
    """Guess how long it takes to find all."""
    scans: dict[Hashable, list[Sought]] = {}
    for one in sorted(sought, key=lambda one: -one.rounds):
        scans.setdefault(one.scan, []).append(one)
    seconds = 0.0
    for sharing in scans.values():
        rate = 1e7 * workers if is_fast(sharing[0]) else 1e6 / sharing[0].price if sharing[0].words is None else 4e5
        # A scan lasts until its last hit. For equally rare hits that is the harmonic sum; else it is near enough.
        seconds += sum(one.rounds / rank for rank, one in enumerate(sharing, 1)) / rate
    return seconds


def _scans(scanner: Scanner, first: int, end: int, workers: int) -> Generator[tuple[int, Iterable[int]], None, None]:
    """Yield the end of each step with what it passed, in order, while the workers keep a little ahead."""
    starts = range(first - first % scanner.step, end, scanner.step)
    steps = (range(start, min(start + scanner.step, end)) for start in starts)

    def scan(attempts: range) -> tuple[int, Iterable[int]]:
        return attempts.stop, scanner.scan(attempts)

    # Most searches end in the first step, so it runs alone and no work is thrown away.
    yield from map(scan, islice(steps, 1 if scanner.threaded else None))
    yield from in_order(scan, steps, workers, ahead=2)


class SeedSearch(Generic[Key]):
    """`tried[key]` attempts of each have failed, at any moment: it is all that a later run needs to resume."""

    def __init__(self, sought: dict[Key, Sought], tried: dict[Key, int], workers: int, most: int = 1 << 62) -> None:
        self.pending = dict(sorted(sought.items(), key=lambda pair: pair[1].work))
        self.tried = tried
        self.digests = 0
        self._workers = workers
        self._most = most

    def hits(self, goes_on: Callable[[], bool]) -> Iterator[tuple[Key, Json]]:
        """Yield each key with the input that meets it, the easiest scans first, until done or told to stop."""
        while goes_on():
            left = {key: one for key, one in self.pending.items() if self.tried[key] < self._end(one)}
            if not left:
                return
            easiest = next(iter(left.values())).scan
            yield from self._until_a_hit({key: one for key, one in left.items() if one.scan == easiest}, goes_on)

    def _end(self, sought: Sought) -> int:
        return min(self._most, sought.space.size(sought.engine))

    def _until_a_hit(self, sharing: dict[Key, Sought], goes_on: Callable[[], bool]) -> Iterator[tuple[Key, Json]]:
        first, done = next(iter(sharing.values())), min(self.tried[key] for key in sharing)

        def advance(attempts: int) -> None:
            nonlocal done
            self.digests, done = self.digests + attempts - done, attempts
            self.tried.update({key: max(self.tried[key], done) for key in sharing})

        end = self._end(first)
        with closing(_scans(scanner_for([*sharing.values()], end), done, end, self._workers)) as scans:
            for stop, passed in scans:
                for attempt in (one for one in passed if one >= done):
                    found = list(self._judged(sharing, attempt))
                    for key, given in found:
                        yield key, given
                        del self.pending[key], sharing[key]
                    advance(attempt + 1)
                    if found or not goes_on():
                        return
                advance(stop)
                if not goes_on():
                    return

    def _judged(self, sharing: dict[Key, Sought], attempt: int) -> Iterator[tuple[Key, Json]]:
        first = next(iter(sharing.values()))
        seeds = first.space.seeds(first.engine, attempt)
        words = () if first.words is None else first.watched(next(first.engine.hashing.stream(seeds, first.cursor)))
        for key, one in sharing.items():
            passes = one.words is None or any(within(ranges, words[at]) for at, ranges in one.words.items())
            if passes and attempt >= self.tried[key] and (given := one.meets(seeds)):
                yield key, given
