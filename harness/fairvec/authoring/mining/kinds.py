"""For each kind of condition: the words that meet it, and the mistake that such a word exposes."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import copy
from functools import cache, lru_cache, partial
from itertools import islice, pairwise
from random import Random

from fairvec.authoring.mining.conditions import OUTCOME, Condition, total
from fairvec.bulk.seeking.space import Ranges, merged, width, within
from fairvec.core import bisecting
from fairvec.core.errors import FairvecError
from fairvec.core.vectors.ordinary import any_values, settings, settle_input, sizes_of
from fairvec.core.words import first_word
from fairvec.faults.faulty import FaultyEngine
from fairvec.faults.model import Model
from fairvec_reference import Engine, Mistake
from fairvec_reference.ops import answer

MAX_BOUNDARIES = 1 << 14
SAMPLED_BOUNDARIES = 1024
_BINARY32 = struct.Struct("f")


@lru_cache(maxsize=8)
def _outcome_by_value(engine: Engine, size: int) -> Callable[[int], object]:
    """Give what a round shows of each value of a wide draw, with the other draws held still."""
    for params in settings(engine, 32) if "settle" in engine.ops and size > MAX_BOUNDARIES else ():
        if size in (sizes := sizes_of(engine, params)):
            break
    else:
        return lambda value: value
    others, at, lowest = any_values("others", sizes), sizes.index(size), engine.game.lowest

    @cache
    def outcome(value: int) -> object:
        values = [one + lowest for one in (*others[:at], value, *others[at + 1 :])]
        try:
            return answer(engine, "settle", settle_input(engine, values, params)).get("output")
        except (FairvecError, Mistake):
            return None

    return outcome


@lru_cache(maxsize=8)
def boundaries(engine: Engine, size: int) -> tuple[list[int], bool]:
    """List the values of a draw that show otherwise than the one before, and tell if that is all or a sample."""
    if size <= MAX_BOUNDARIES:
        return list(range(1, size)), True
    most = SAMPLED_BOUNDARIES if size <= 2**32 else SAMPLED_BOUNDARIES // 8
    found = list(islice(bisecting.changes(_outcome_by_value(engine, size), size), most))
    return found, len(found) < most


def patched(engine: Engine, part: str, **methods: object) -> Engine:
    """Copy an engine, with some methods of one of its parts replaced."""
    engine = copy(engine)
    setattr(engine, part, copy(getattr(engine, part)))
    vars(getattr(engine, part)).update(methods)
    return engine


class Kind(ABC):
    """A kind of condition, for one scheme."""

    run = 1
    """How many words in a row must be of the kind."""
    must_change: str | None = None

    def __init__(self, engine: Engine, argument: str = "") -> None:
        self.engine, self.mapping, self.argument = engine, engine.mapping, argument
        self.words = cache(lambda size: merged(self.find_words(size), self.mapping.span))

    def holds(self, word: int, size: int) -> bool:
        """Tell whether a word is of the kind, in a draw of a size."""
        return within(self.words(size), word)

    def chance(self, size: int) -> float:
        """Give the chance of such a word."""
        return width(self.words(size)) / self.mapping.span

    def is_listed(self, size: int) -> bool:
        """Tell whether a scan may go by `words`. If not, they are a sample, and every round has to be played."""
        return True

    @abstractmethod
    def find_words(self, size: int) -> Ranges:
        """List those words."""

    @abstractmethod
    def mistakes(self) -> list[AbstractContextManager[Engine]]:
        """Give engines that go wrong on those words alone."""

    @abstractmethod
    def why(self, draw: int, word: int) -> str:
        """Say what is rare in a round whose draw meets such a word."""

    def _with(self, step: str, replacement: Callable[[int, int], object]) -> AbstractContextManager[Engine]:
        return nullcontext(patched(self.engine, "mapping", **{step: replacement}))

    def _neighbour(self, step: int) -> AbstractContextManager[Engine]:
        def value(word: int, size: int) -> int:
            moved = self.holds(word, size) and 0 <= word + step < self.mapping.span
            return self.mapping.value(word + step if moved else word, size)

        return self._with("value", value)


class InRange(Kind):
    """`word=A..B`."""

    def find_words(self, size: int) -> Ranges:
        names = {"limit": self.mapping.limit(size), "size": size, "span": self.mapping.span}
        low, _, high = self.argument.partition("..")
        return [(total(low, names), total(high or low, names) + 1)]

    def mistakes(self) -> list[AbstractContextManager[Engine]]:
        if not self.mapping.rejects:
            return [self._neighbour(-1), self._neighbour(1)]
        return [self._with("accepts", lambda word, size: self.mapping.accepts(word, size) != self.holds(word, size))]

    def why(self, draw: int, word: int) -> str:
        return _meets(draw, word, f"is in {self.argument}" if ".." in self.argument else f"is exactly {self.argument}")


class Rejected(InRange):
    """`rejected=N`."""

    def __init__(self, engine: Engine, argument: str) -> None:
        super().__init__(engine, "limit..span-1")
        self.run = int(argument or 1)

    def why(self, draw: int, word: int) -> str:
        several = f"is the first of {self.run} that are rejected in a row"
        return _meets(draw, word, "is rejected" if self.run == 1 else several)


class NearBoundary(Kind):
    """Words beside those at which a scaled value steps up."""

    @abstractmethod
    def beside(self, size: int, value: int) -> tuple[int, int]:
        """Give the range of such words beside the first word of a value."""

    def is_listed(self, size: int) -> bool:
        return boundaries(self.engine, size)[1]

    def find_words(self, size: int) -> Ranges:
        values, is_all = boundaries(self.engine, size)
        random = Random(0)
        return [self.beside(size, one if is_all else random.randrange(1, size)) for one in values]

    def chance(self, size: int) -> float:
        values, is_all = boundaries(self.engine, size)
        return min(1.0, super().chance(size) * (1 if is_all else (size - 1) / len(values)))


class AtEdge(NearBoundary):
    """`first-word` and `last-word`."""

    @property
    def outwards(self) -> int:
        """The way to the neighbouring value."""
        return -1 if self.argument == "first" else 1

    def holds(self, word: int, size: int) -> bool:
        other, value = word + self.outwards, self.mapping.value
        return 0 <= other < self.mapping.span and value(other, size) != value(word, size)

    def beside(self, size: int, value: int) -> tuple[int, int]:
        word = first_word(self.mapping, value, size) - (self.outwards > 0)
        return word, word + 1

    def mistakes(self) -> list[AbstractContextManager[Engine]]:
        return [self._neighbour(self.outwards)]

    def why(self, draw: int, word: int) -> str:
        return _meets(draw, word, f"is the {self.argument} word of its value")


class Narrow(NearBoundary):
    """`bits=N`."""

    def narrow_value(self, word: int, size: int) -> int:
        """Give the value that less precision yields; it never falls as words rise."""
        dropped = max(0, self.mapping.word_bits - int(self.argument))
        return self.mapping.value(word >> dropped << dropped, size)

    def holds(self, word: int, size: int) -> bool:
        return self.narrow_value(word, size) != self.mapping.value(word, size)

    def beside(self, size: int, value: int) -> tuple[int, int]:
        first = first_word(self.mapping, value, size)
        narrow = bisecting.first(lambda word: self.narrow_value(word, size) >= value, 0, self.mapping.span)
        return min(first, narrow), max(first, narrow)

    def mistakes(self) -> list[AbstractContextManager[Engine]]:
        return [self._with("value", self.narrow_value)]

    def why(self, draw: int, word: int) -> str:
        return _meets(draw, word, f"gives another value when cut to its first {self.argument} bits")


class Single(Narrow):
    """`float32`."""

    def narrow_value(self, word: int, size: int) -> int:
        # Some engines round the product to binary32 too. The median is wrong only where both sorts are.
        product = _binary32(word / self.mapping.divisor) * size
        rounded = int(_binary32(product) if size < 2**127 else product)
        return min(sorted((self.mapping.value(word, size), int(product), rounded))[1], size - 1)

    def why(self, draw: int, word: int) -> str:
        return _meets(draw, word, "gives another value in single precision")


class Modelled(Kind):
    """`fault=ID`: a model is asked about the words beside each boundary, and those that it gets wrong are sought."""

    must_change = OUTCOME

    def __init__(self, faulty: FaultyEngine, model: Model) -> None:
        super().__init__(faulty.scheme.engine)
        self._faulty, self._model = faulty, model

    def find_words(self, size: int) -> Ranges:
        mapping, span = self.mapping, self.mapping.span
        with self._faulty.fitted(self._model):
            if "scale" in mapping.method:
                firsts = (first_word(mapping, value, size) for value in (0, *boundaries(self.engine, size)[0], size))
                is_wrong, run = partial(self._is_wrong, size=size), bisecting.run_length
                return [(at - run(is_wrong, at - 1, -1), at + run(is_wrong, at, 1)) for at in firsts]
            limit = mapping.limit(size)
            zones = [(0, span - limit), *pairwise((limit - size, limit - 1, limit, limit + 1, span))]
            wrong = [(start, stop) for start, stop in zones if start < stop and self._is_wrong(stop - 1, size)]
        return wrong or [(limit, span)]  # a model that judges each word rightly goes astray after a rejection

    def _is_wrong(self, word: int, size: int) -> bool:
        right, wrong, shown = self.mapping, self._faulty.engine.mapping, _outcome_by_value(self.engine, size)
        if not 0 <= word < right.span:
            return False
        try:
            if right.rejects:
                return right.accepts(word, size) != wrong.accepts(word, size)
            value, other = right.value(word, size), wrong.value(word, size)
        except Exception:  # a faulty part may throw anything
            return True
        return value != other and shown(value) != shown(other)

    @contextmanager
    def _fitted(self) -> Iterator[Engine]:
        with self._faulty.fitted(self._model):
            yield self._faulty.engine

    def mistakes(self) -> list[AbstractContextManager[Engine]]:
        return [self._fitted()]

    def why(self, draw: int, word: int) -> str:
        return f"Catches {self._model.label}."


def _meets(draw: int, word: int, which: str) -> str:
    return f"Draw {draw} meets the word {word}, which {which}."


def _binary32(number: float) -> float:
    return float(_BINARY32.unpack(_BINARY32.pack(number))[0])


def kind_of(engine: Engine, condition: Condition) -> Kind:
    """Build a condition's kind, refusing one that has no meaning in the scheme's stream."""
    kinds: dict[str, type[Kind]] = {"rejected": Rejected, "word": InRange, "float32": Single, "bits": Narrow}
    kind = kinds.get(condition.kind, AtEdge)(engine, condition.argument or condition.kind.rpartition("-")[0])
    if "scale" not in engine.mapping.method and isinstance(kind, NearBoundary):
        raise FairvecError(f"{condition.kind} is for a stream that scales its words; {engine.id} takes a remainder")
    if not engine.mapping.rejects and "limit" in kind.argument:
        raise FairvecError(f"{engine.id} rejects no word, so `{condition}` has no meaning for it")
    return kind
