"""The rounds of a run with the reference's answers, worked out ahead on every core."""

import time
from collections.abc import Collection, Iterator
from itertools import count, islice, takewhile

from fairvec.core.forks import Forks, can_fork
from fairvec.core.parallel import cores
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.fresh import RoundPlayer, fresh_rounds
from fairvec.core.vectors.model import Vector
from fairvec.replay.check.fresh import Answered, answered, as_vectors
from fairvec_reference.inputs import Json

PART = 500
"""How many rounds come from one random source. A seed thus gives the same rounds on any number of cores."""
BARE_ROUNDS = 32
SHARE_OF_TIME = 0.9
"""Of a limit on time, what is spent making rounds. In the rest, the engine plays the last of them."""
FEWEST_FOR_FORKS, MOST_FORKS = 4000, 4


class Supply:
    """Make it before any engine is started, and close it."""

    def __init__(self, scheme: Scheme, seed: int, rounds: int | None, fixed: Json) -> None:
        self._scheme, self._seed, self._rounds, self._fixed = scheme, seed, rounds, fixed
        self._player = RoundPlayer(scheme.engine)
        is_long = rounds is None or rounds >= FEWEST_FOR_FORKS
        self._forks = Forks(self._part, min(cores(), MOST_FORKS)) if is_long and can_fork() else None

    def _inputs(self, number: int, absent: Collection[str]) -> Iterator[Json]:
        """Leave out the params that the engine is declared not to have and, at first, all that it may not have."""
        engine = self._scheme.engine
        optional = [name for name, param in engine.inputs.known.items() if not param.required]
        rounds = fresh_rounds(engine, self._seed + (number << 64), odd_amounts=self._scheme.strict, player=self._player)
        for at, given in enumerate(rounds, number * PART):
            if left_out := optional if at < BARE_ROUNDS else absent:
                kept = {name: value for name, value in given.get("params", {}).items() if name not in left_out}
                yield given | self._fixed | {"params": kept}
            else:
                yield given | self._fixed if self._fixed else given

    def _part(self, number: int, absent: Collection[str], deadline: float) -> list[Answered]:
        inputs = takewhile(lambda _: time.monotonic() < deadline, self._inputs(number, absent))
        size = PART if self._rounds is None else min(self._rounds - number * PART, PART)
        return list(islice(answered(self._player, inputs), size))

    def _numbers(self, first: int) -> Iterator[int]:
        return takewhile(lambda number: self._rounds is None or number * PART < self._rounds, count(first))

    def begin(self, first: int, absent: Collection[str], deadline: float) -> None:
        """Keep the other processes at work on the parts from one on."""
        if self._forks:
            if self._forks.queued[:1] != [(first, absent, deadline)]:
                self._forks.forget()
            for number in islice(self._numbers(first), len(self._forks.queued), 2 * MOST_FORKS):
                self._forks.begin(number, absent, deadline)

    def _parts(self, first: int, absent: Collection[str], deadline: float) -> Iterator[list[Answered]]:
        for number in self._numbers(first):
            self.begin(number, absent, deadline)
            yield (self._forks and self._forks.take()) or self._part(number, absent, deadline)

    def vectors(self, played: int, absent: Collection[str], deadline: float) -> Iterator[Vector]:
        """Yield the rounds after so many, a whole number of parts, until the count or the time is up."""
        started = time.monotonic()
        parts = self._parts(-(-played // PART), absent, started + (deadline - started) * SHARE_OF_TIME)
        rounds = (one for part in takewhile(bool, parts) for one in part)
        for at, vector in enumerate(as_vectors(self._scheme, rounds, first=played), played):
            if at >= BARE_ROUNDS and time.monotonic() > deadline:
                return
            yield vector

    def close(self) -> None:
        """End the processes."""
        if self._forks:
            self._forks.close()
