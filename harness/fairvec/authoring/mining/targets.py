"""A condition made concrete for one scheme and its params: where to look, how rare it is, and the test of a round."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice
from math import expm1, log1p
from random import Random
from typing import NamedTuple

from fairvec.authoring.mining.conditions import OUTCOME, Condition
from fairvec.authoring.mining.kinds import Kind, patched
from fairvec.bulk.seeking.space import Sought, Space
from fairvec.core.vectors.ordinary import as_input, is_slow
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import differences
from fairvec_reference.inputs import Json, Seeds

_MAX_TRIALS = 1000
_ENOUGH_HITS = 24
_UNSEEN_SHARE = 1e-4
_LONGEST_STREAM = 10_000
"""A mistaken mapping can reject every word; a right round that needs this many digests is beyond any search."""


class Read(NamedTuple):
    """A word that a draw of a size reads, and where it lies."""

    cursor: int
    position: int
    word: int
    size: int


class Hit(NamedTuple):
    """A round that meets a condition, with the params under which its mistake changes most fields."""

    given: Json
    why: str
    changed: tuple[str, ...]


def _with_stream(engine: Engine, stream: Callable[[Seeds, int], Iterator[bytes]]) -> Engine:
    return patched(engine, "hashing", opened=lambda seeds: partial(stream, seeds))


def words_read(engine: Engine, given: Json, *, rejecting: bool = True) -> list[list[Read]]:
    """List the words that each draw of a round reads; without `rejecting`, as if none were rejected."""
    draws: list[list[Read]] = [[]]
    real, place = engine.mapping, [0, 0]

    def stream(seeds: Seeds, cursor: int) -> Iterator[bytes]:
        for place[0], digest in enumerate(engine.hashing.stream(seeds, cursor), cursor):
            place[1] = 0
            yield digest

    def read(word: int, size: int) -> object:
        draws[-1].append(Read(place[0], place[1], word, size))
        place[1] += 1
        return (real.accepts(word, size) or not rejecting) if real.rejects else real.value(word, size)

    def draw(digests: Iterable[bytes], sizes: Iterable[int]) -> Iterator[int]:
        for value in type(real).draw(watched.mapping, digests, sizes):
            draws.append([])
            yield value

    reading = {"accepts" if real.rejects else "value": read}
    watched = patched(_with_stream(engine, stream), "mapping", draw=draw, **reading)
    with suppress(InvalidInput):  # the words read before a refusal still count
        watched.values(engine.inputs.seeds(given), engine.params(given))[:]
    return [reads for reads in draws if reads]


class Target:
    """A search pays for each digest, so it watches one: the first in which the condition can be met.

    `settings` are the params to choose from; all must give the same draws.
    """

    def __init__(self, condition: Condition, kind: Kind, settings: Sequence[Json], space: Space) -> None:
        self.condition, self.kind, self.engine, self._settings = condition, kind, kind.engine, settings
        self.space = space._replace(texts=self.engine.inputs.texts({"params": settings[0]}))
        first = as_input(self.engine, self.space.seeds(self.engine, 0), settings[0])
        self.draws = [reads[0] for reads in words_read(self.engine, first, rejecting=False)]
        self.places: dict[int, Read] = {}
        for draw, read in enumerate(self.draws):
            if any(read.cursor != other.cursor for other in self.places.values()):
                break
            if condition.draw in (None, draw) and kind.chance(read.size):
                self.places[draw] = read
        chances = [kind.chance(read.size) ** kind.run for read in self.places.values()]
        self.chance = max(chances, default=0.0)
        """That a round has such a word, before asking what it changes."""
        if len(chances) > 1 and self.chance < 1:
            self.chance = -expm1(sum(log1p(-chance) for chance in chances))
        self._is_listed = all(kind.is_listed(read.size) for read in self.places.values())
        self._planted: dict[int, bytes] | None = None

    def hit(self, seeds: Seeds) -> Hit | None:
        """Judge a round by the reference's own steps."""
        engine, kind = self.engine, self.kind
        inputs = [as_input(engine, seeds, params) for params in self._settings]
        draws = words_read(self._streaming(engine), inputs[0])
        for draw in (draw for draw in self.places if draw < len(draws)):
            reads = draws[draw][: kind.run]
            if len(reads) == kind.run and all(kind.holds(read.word, read.size) for read in reads):
                break
        else:
            return None
        right = [self._outcome(engine, given, InvalidInput) for given in inputs]
        changed: list[set[str]] = [set() for _ in inputs]
        for mistake in kind.mistakes():
            with mistake as wrong:
                for names, given, outcome in zip(changed, inputs, right, strict=True):
                    names.update(self._changed(given, outcome, self._outcome(wrong, given, Exception)))
        why, wanted = kind.why(draw, reads[0].word), self.condition.changes or kind.must_change
        hits = [
            Hit(given, why, tuple(name for name in engine.fields if name in names))
            for given, names in zip(inputs, changed, strict=True)
            if not wanted or (names if wanted == OUTCOME else wanted in names)
        ]
        return max(hits, key=lambda hit: len(hit.changed), default=None)

    def _streaming(self, engine: Engine) -> Engine:
        """Give an engine whose stream ends, and is made up while words are being planted."""

        def stream(seeds: Seeds, cursor: int) -> Iterator[bytes]:
            digests = islice(engine.hashing.stream(seeds, cursor), _LONGEST_STREAM)
            return (self._planted.get(at, one) for at, one in enumerate(digests, cursor)) if self._planted else digests

        return _with_stream(engine, stream)

    def _outcome(self, engine: Engine, given: Json, failure: type[Exception]) -> Json:
        with suppress(failure):
            return self._streaming(engine).round(given)
        return {}

    def _changed(self, given: Json, right: Json, wrong: Json) -> list[str]:
        if right == wrong or self._streaming(self.engine).allows("round", given, wrong or None):
            return []
        fields = self.engine.fields
        return [name for name in right | wrong if name not in right or differences(fields, {name: right[name]}, wrong)]

    def share(self, trials: int = _MAX_TRIALS) -> float:
        """Estimate, by planting such words in other rounds, the share of them that meets the whole condition."""
        random, hits, trial = Random(0), 0, 0
        least = 2 if is_slow(self.engine) else max(24, trials // 5)
        trials = max(trials * 8 // max(len(self.draws), 8) // len(self._settings), least)
        while self.places and trial < trials and hits < _ENOUGH_HITS:
            trial += 1
            self._planted = self._plant(random)
            hits += self.hit(self.space._replace(server_seed=None).seeds(self.engine, trial)) is not None
        self._planted = None
        return hits / max(trial, 1)

    def _plant(self, random: Random) -> dict[int, bytes]:
        mapping, size, places = self.kind.mapping, self.engine.hashing.digest_size, list(self.places.values())
        (read,) = random.choices(places, [self.kind.chance(one.size) for one in places])
        digests: dict[int, int] = {}
        for position in islice(count(read.position), self.kind.run):
            later, at = divmod(position, mapping.words_per_digest)
            shift = 8 * size - (at + 1) * mapping.word_bits
            word = random.randrange(*random.choice(self.kind.words(read.size)))
            digest = digests.get(read.cursor + later, random.getrandbits(8 * size))
            digests[read.cursor + later] = digest & ~(mapping.span - 1 << shift) | word << shift
        return {cursor: digest.to_bytes(size) for cursor, digest in digests.items()}

    def sought(self) -> Sought:
        """Describe the search. Its `rounds` are infinite if none can meet the condition."""
        chance = self.chance * (self.share() or (0 if self._is_listed else _UNSEEN_SHARE))
        rounds = min(1 / chance, 1e300) if chance else float("inf")
        words = {read.position: self.kind.words(read.size) for read in self.places.values()}
        cursor = next((read.cursor for read in self.places.values()), 0)

        def meets(seeds: Seeds) -> Json | None:
            return hit.given if (hit := self.hit(seeds)) else None

        return Sought(self.engine, self.space, meets, rounds, words if self._is_listed else None, cursor)
