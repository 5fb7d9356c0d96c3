"""The streams that operators are seen to use, the usual ones first, and a quick way to rule most of them out."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import permutations, product, tee
from typing import NamedTuple

from fairvec_reference import InvalidInput, InvalidScheme
from fairvec_reference.hashing import CURSOR, NONCE, Hashing
from fairvec_reference.inputs import Json, Seeds
from fairvec_reference.mapping import Mapping

SURE = Fraction(1, 1000)
"""A fit counts once the chance that some candidate fits by luck is below this."""
SERVER, CLIENT = "{server_seed}", "{client_seed}"
COMMITMENTS = [
    {"hash": name, "input": seed} for name in ("sha256", "sha512") for seed in (SERVER, "{server_seed:unhex}")
]
FOLDED = 10**6
"""Many dice draw from this many values and keep the last digits, which lowers the limit of rejection."""
SHUFFLES = ("remove", "swap-forward", "swap-backward")
IN_DOUBLES = "modulo of a double"
"""No mapping of a scheme file: `Hypothesis.spelled_out` writes it as steps."""
_OF_A_DOUBLE = """def of_a_double(size):  # only 53 bits of the word are kept, as by JavaScript's parseInt
    return floor(double(draw(2 ** {})) % size)"""

# Each choice has a rarity. A search that cannot try everything leaves out the rarest.
_SEPARATORS = {":": 0, "-": 1, ",": 2, "_": 2, "|": 2, "": 2, ".": 3, " ": 4, "--": 4}
_WORD_BITS = {32: 0, 52: 1, 64: 1, 20: 1, 8: 2, 16: 2, 24: 2, 40: 2, 48: 2, 256: 2, 28: 3, 56: 3, 60: 3, 128: 3, 512: 3}
_GAMES = ("dice", "limbo", "crash", "mines", "keno", "plinko", "wheel", "roulette", "coinflip", "hilo", "tower")

Parts = tuple[str, ...]


def _layouts(inputs: Sequence[str]) -> Iterator[tuple[int, Parts, Parts]]:
    """Yield each way to share the inputs between key and message. With no key, the hash is a plain one."""
    parts = (SERVER, *(f"{{{name}}}" for name in inputs))
    for order in permutations(parts):
        for cut in range(len(parts) + 1):
            key, message = order[:cut], order[cut:]
            disorder = sum(list(some) != sorted(some, key=parts.index) for some in (key, message))
            yield 2 * disorder + {(SERVER,): 0, (): 1, (CLIENT,): 1}.get(key, 2 if message else 4), key, message
    yield 2, (SERVER,), parts
    if len(parts) == 3:
        yield 2, (NONCE, SERVER, NONCE), (NONCE, CLIENT, NONCE)


def _endings(key: Parts, message: Parts, rarity: int) -> Iterator[tuple[int, Parts, Parts]]:
    """Add a cursor, and constant parts."""
    yield from ((0, key, message), (0, key, (*message, CURSOR)))
    if rarity < 4:
        yield from ((2, key, (*message, *ending)) for ending in ((CURSOR, "0"), ("0", CURSOR)))
        yield from ((3, key, (*message[:at], CURSOR, *message[at:])) for at in range(len(message)))
        yield from [(2, (*key, CURSOR), message)] * bool(key)
    for game, cursor in product(_GAMES, ((), (CURSOR,))) if not rarity else ():
        yield from ((5, key, (game, *message, *cursor)), (5, key, (*message, game, *cursor)))


@cache
def recipes(inputs: tuple[str, ...]) -> list[Json]:
    """List the parts of a stream that make its digests."""
    found: list[tuple[int, Json]] = []
    seeds = [(0, {}), (1, {SERVER: "{server_seed:unhex}"})]
    seeds += [] if "nonce" in inputs else [(3, {CLIENT: "{client_seed:unhex}"})]
    for (rare_layout, *layout), (separator, rare_separator) in product(_layouts(inputs), _SEPARATORS.items()):
        endings = _endings(layout[0], layout[1], rare_layout + rare_separator)
        for (rare_ending, *both), (rare_seed, forms), name in product(endings, seeds, ("sha256", "sha512")):
            key, message = (separator.join(forms.get(part, part) for part in parts) for parts in both)
            recipe = {"hmac": name, "key": key, "message": message} if key else {"hash": name, "message": message}
            rarity = rare_layout + rare_separator + rare_ending + rare_seed + (name == "sha512")
            found += [(rarity, recipe), *[(rarity + 1, recipe | {"first_cursor": 1})] * (CURSOR in key + message)]
    return list({repr(recipe): recipe for _, recipe in sorted(found, key=lambda one: one[0])}.values())


class Reading(NamedTuple):
    """The part of a stream that turns digests into values."""

    words: str
    word_bits: int
    mapping: str

    @property
    def share(self) -> float:
        """How much of a search it is worth."""
        as_if_rejecting = self.mapping == "modulo" and self.word_bits > 20
        return 1 / (1 + _WORD_BITS.get(self.word_bits, 0) + 2 * as_if_rejecting) ** 2


def readings(size: int, *, single: bool = False, doubles: bool = False) -> list[Reading]:
    """List the ways to draw from so many values. For a `single` draw, the two kinds of `words` are the same."""
    mappings = ("scale", "modulo-reject", "modulo", IN_DOUBLES)[: 3 + doubles]
    ways = product(_WORD_BITS, mappings, ("continuous", "digest-per-draw")[: 2 - single])
    possible = (Reading(words, bits, mapping) for bits, mapping, words in ways if size <= 2**bits)
    return [one for one in possible if one.mapping != IN_DOUBLES or one.word_bits in (56, 60, 64, 256)]


class _InDoubles(Mapping):
    def value(self, word: int, size: int) -> int:
        return int(float(word)) % size


@cache
def _mapping(reading: Reading, digest_size: int) -> Mapping:
    return (_InDoubles if reading.mapping == IN_DOUBLES else Mapping)(reading._asdict(), digest_size)


class Digests:
    """What one recipe gives for the rounds, made when it is first needed."""

    def __init__(self, recipe: Json, seeds: Sequence[Seeds]) -> None:
        self.recipe, self._seeds = recipe, seeds
        self._hashing = Hashing(COMMITMENTS[0], recipe, [name for name, _ in seeds[0].texts])
        self.bits, self.has_cursor = 8 * self._hashing.digest_size, self._hashing.has_cursor
        self._streams: dict[int, Iterator[bytes]] = {}
        self._numbers: dict[int, int] = {}

    def _stream(self, at: int) -> Iterator[bytes]:
        made = self._streams.get(at) or self._hashing.stream(self._seeds[at], self._hashing.first_cursor)
        self._streams[at], again = tee(made)
        return again

    def number(self, at: int) -> int:
        """Give a round's first digest as a number."""
        if at not in self._numbers:
            self._numbers[at] = int.from_bytes(next(self._stream(at)))
        return self._numbers[at]

    def firsts(self, reading: Reading, size: int, rounds: Iterable[int]) -> dict[int, int]:
        """Give the value of the first word of each of some rounds, unless it is rejected."""
        mapping, rest = _mapping(reading, self.bits // 8), self.bits - reading.word_bits
        limit = mapping.limit(size) if mapping.rejects else mapping.span
        return {at: mapping.value(word, size) for at in rounds if (word := self.number(at) >> rest) < limit}

    def values(self, at: int, reading: Reading, sizes: Sequence[int], *, by_place: bool = False) -> list[int]:
        """Draw a round's values; there are too few if the digests run out. `by_place`, a size less 1 is its cursor."""
        placed = (next(self._hashing.stream(self._seeds[at], size - 1)) for size in sizes)
        return list(_mapping(reading, self.bits // 8).draw(placed if by_place else self._stream(at), sizes))


def possible(some: Sequence[Json], seeds: Sequence[Seeds]) -> list[Digests]:
    """Keep the recipes that the seeds allow: one that is no hex cannot be decoded, and a param must be there."""
    barred = set()
    for name in ("server_seed", "client_seed"):
        barred.add(f"{{{name}:unhex}}")
        with suppress(InvalidInput):
            [Hashing(COMMITMENTS[0], {}).unhex(name, one.text(name)) for one in seeds]
            barred.remove(f"{{{name}:unhex}}")
    pool = []
    for recipe in (one for one in some if not any(form in str(one) for form in barred)):
        with suppress(InvalidScheme):
            pool.append(Digests(recipe, seeds))
    return pool


def screened(
    pool: Sequence[Digests], reading: Reading, firsts: Iterable[tuple[int, int, Container[int]]]
) -> list[Digests]:
    """Keep the recipes whose first word may give the first value: by round, its size and what it can be."""
    bits, kept = reading.word_bits, [one for one in pool if one.bits >= reading.word_bits]
    for at, size, values in firsts:
        words = [one.number(at) >> one.bits - bits for one in kept]
        words = [int(float(word)) for word in words] if reading.mapping == IN_DOUBLES else words
        if reading.mapping == "scale":
            kept = [one for one, word in zip(kept, words, strict=True) if word * size >> bits in values]
        else:
            limit = 2**bits - 2**bits % size if reading.mapping == "modulo-reject" else 2**bits + 1
            kept = [one for one, word in zip(kept, words, strict=True) if word % size in values or word >= limit]
        if not kept:
            break
    return kept


class Hypothesis(NamedTuple):
    """A stream, and what gives the result from it: an expression, after any steps that it needs."""

    digests: Digests
    reading: Reading
    expression: str
    shuffle: str = ""
    before: str = ""
    unfixed: tuple[str, ...] = ()
    """What it marks as not fixed by the rounds."""
    gist: str = ""
    """The rule in one line, where the expression does not tell it."""
    unordered: bool = False
    """Whether the rounds list the items in any order."""
    is_multiplier: bool = False
    redraws: bool = False
    """Whether an item that comes again is drawn anew."""
    is_whole: bool = False
    """Whether its steps take a whole word, so that the stream leaves nothing open."""
    table_key: str | None = None
    """If it is a table: the param that chooses among several, or the empty text."""

    def spelled_out(self) -> "Hypothesis":
        """Write as steps a reading that a stream cannot state."""
        if self.reading.mapping != IN_DOUBLES:
            return self
        before, expression = (text.replace("draw(", "of_a_double(") for text in (self.before, self.expression))
        before = f"{_OF_A_DOUBLE.format(self.reading.word_bits)}\n{before}".strip()
        reading = self.reading._replace(mapping="modulo")
        return self._replace(reading=reading, before=before, expression=expression, is_whole=True)

    @property
    def summary(self) -> str:
        """The rule in one line."""
        return self.gist or self.expression

    @property
    def stream(self) -> Json:
        """The stream, as a scheme file has it."""
        return self.digests.recipe | self.reading._asdict() | ({"shuffle": self.shuffle} if self.shuffle else {})

    @property
    def may_run_out(self) -> bool:
        """Whether a draw can reject every word of the round's only digest."""
        words, _, mapping = self.reading
        return words != "continuous" and "reject" in mapping and CURSOR not in str(self.digests.recipe)
