"""The draws of many rounds, each at its own place in its stream (docs/spec/stream.md#draws)."""

from typing import NamedTuple

import numpy as np

from fairvec.bulk.batch import MAX_WORD_BITS, Batch, word_at
from fairvec.bulk.native import Array, Mask, compiled, frozen, shifted_product
from fairvec.bulk.sha import as_bytes
from fairvec.bulk.strings import Strings
from fairvec_reference.drawing import MAX_DRAWS

_SCALE, _BINARY64, _MODULO, _REJECT = range(4)
_MAPPINGS = {"scale": _SCALE, "scale-binary64": _BINARY64, "scale-max": _BINARY64, "modulo": _MODULO}
MAPPINGS = _MAPPINGS | {"modulo-reject": _REJECT, "modulo-reject-max": _REJECT}
_REMOVE, _FORWARD, _BACKWARD = range(3)
SHUFFLES = {"remove": _REMOVE, "swap-forward": _FORWARD, "swap-backward": _BACKWARD}
_ONE = np.uint64(1)


class Declined(Exception):
    """These rounds are left to the reference: it may refuse them, or they take a turn that is not known here."""

    def __init__(self, rounds: Array) -> None:
        self.rounds = rounds


class _DrawRules(NamedTuple):
    """A mapping. `top` is the greatest value of any draw, and `stated` the greatest word that is not assumed."""

    mapping: int
    bits: int
    words: int
    continuous: bool
    divisor: float
    top: np.uint64
    stated: np.uint64


@compiled
def _value(rules: _DrawRules, word: np.uint64, most: np.uint64) -> np.uint64:
    if rules.mapping == _SCALE:
        return np.uint64(shifted_product(word, most, np.uint64(rules.bits)))
    if rules.mapping != _BINARY64:
        return word % (most + _ONE) if word > most else word
    scaled = word / rules.divisor * (np.float64(most + _ONE) or 2.0**64)
    return min(np.uint64(scaled), most) if scaled < 2.0**64 else most


@compiled
def _first_values(rules: _DrawRules, states: Array, most: np.uint64, values: Array) -> None:
    for row in range(len(values)):
        values[row] = _value(rules, word_at(states, row, 0, rules.bits), most)


@compiled
def _read(rules: _DrawRules, held: Array, used: Array, asked: Array, values: Array, odd: Mask) -> int:
    """Read on in the digests held. A line of `asked` is a round and the span of `values` that it has yet to draw.

    Each value starts as the greatest that it can be. The lines that need another digest are moved to the front.
    """
    waiting = 0
    for line in range(len(asked)):
        row, at, stop = asked[line, 0], asked[line, 1], asked[line, 2]
        place, is_odd = used[row], odd[row]
        while at < stop and place < rules.words:
            word, most = word_at(held, row, place * rules.bits, rules.bits), values[at]
            value, place = _value(rules, word, most), place + 1
            is_odd |= word > rules.stated
            if rules.mapping == _REJECT and word - value > rules.top - most:
                is_odd |= place == rules.words and not rules.continuous
            else:
                values[at], at, place = value, at + 1, place if rules.continuous else rules.words
        used[row], odd[row] = place, is_odd
        asked[waiting, 0], asked[waiting, 1], asked[waiting, 2] = row, at, stop
        waiting += at < stop and not is_odd
    return waiting


@compiled
def _shuffle(method: int, items: Array, counts: Array, values: Array, taken: Array) -> None:
    pool, at, done = np.empty(items.max(), np.int64), 0, 0
    for row in range(len(items)):
        size, count = items[row], counts[row]
        if method == _REMOVE:  # undo the removals, last first: each moves up the later positions at or above it
            own = taken[done : done + count]
            for turn in range(count - 1, -1, -1):
                removed = own[turn] = values[done + turn]
                for later in range(np.uint64(turn + 1), np.uint64(count)):
                    own[later] += own[later] >= removed
        else:
            for place in range(size):
                pool[place] = place
            for turn in range(count if method == _FORWARD else size - 1):
                here, there = (turn, turn + values[at]) if method == _FORWARD else (size - 1 - turn, values[at])
                pool[here], pool[there], at = pool[there], pool[here], at + 1
            for turn in range(count):
                taken[done + turn] = pool[turn]
        done += count


@compiled
def _ask(
    rounds: Array, greatest: Array, counts: Array, step: np.uint64, asked: Array, values: Array, drawn: Array
) -> int:
    """Prepare for `_read`, with one line for all that a round asks."""
    at, line = 0, -1
    for row in range(len(counts)):
        if not row or rounds[row] != rounds[row - 1]:
            line += 1
            asked[line, 0], asked[line, 1] = rounds[row], at
        for turn in range(counts[row]):
            values[at + turn] = greatest[row] - step * np.uint64(turn)
        at = asked[line, 2] = at + counts[row]
        drawn[rounds[row]] += counts[row]
    return line + 1


@compiled
def _hold(rounds: Array, fresh: Array, held: Array, cursor: Array, used: Array) -> None:
    for at, row in enumerate(rounds):
        cursor[row], used[row] = cursor[row] + 1, 0
        for word in range(8):
            held[row, word] = fresh[at, word]


class Stream:
    """Where each round of a batch is in its stream. The draws of one call are made in its order, round by round."""

    def __init__(self, batch: Batch) -> None:
        self.batch, engine = batch, batch.engine
        mapping = engine.mapping
        top = min(mapping.largest, 1 << MAX_WORD_BITS) - 1
        stated = min(mapping.assumed_from, 1 << MAX_WORD_BITS) - 1
        layout = (MAPPINGS[mapping.method], mapping.word_bits, mapping.words_per_digest, mapping.continuous)
        self._rules = _DrawRules(*layout, float(mapping.divisor), np.uint64(top), np.uint64(max(stated, 0)))
        self._held = np.empty((len(batch), 8), f"u{engine.hashing.digest_size // 8}")
        self._used = np.full(len(batch), mapping.words_per_digest)
        self._cursor, self.drawn = np.full(len(batch), engine.hashing.first_cursor), np.zeros(len(batch), np.int64)
        self.is_wide = mapping.word_bits > MAX_WORD_BITS
        self._ended = np.zeros(len(batch), np.bool_)

    def jump(self, rounds: Array, cursor: Array) -> None:
        """Go on from the start of the digest at a cursor."""
        self._cursor[rounds], self._used[rounds], self._ended[rounds] = cursor, self._rules.words, False

    def _refill(self, rounds: Array) -> None:
        if not self.batch.engine.hashing.has_cursor:
            if self._ended[rounds].any():
                raise Declined(rounds[self._ended[rounds]])
            self._ended[rounds] = True
        batch, cursor = self.batch, self._cursor.take(rounds)
        fresh = batch.pairs.states(batch.pair.take(rounds), batch.nonce.take(rounds), cursor, 1)[0]
        _hold(rounds, fresh, self._held, self._cursor, self._used)

    def draw(self, rounds: Array, greatest: Array, counts: Array, step: int = 0) -> Array:
        """Draw `counts[i]` values for round `rounds[i]`: the first up to `greatest[i]`, each next to `step` less."""
        values = np.empty(counts.sum(), np.uint64)
        if greatest.max() > (top := np.uint64(min(self.batch.engine.game.largest - 1, int(self._rules.top)))):
            raise Declined(rounds[greatest > top])
        asked = np.empty((len(rounds), 3), np.int64)
        lines = _ask(
            frozen(rounds), frozen(greatest, np.uint64), frozen(counts), np.uint64(step), asked, values, self.drawn
        )
        asked, odd = asked[:lines], self.drawn > MAX_DRAWS
        while not odd.any() and len(asked := asked[: _read(self._rules, self._held, self._used, asked, values, odd)]):
            self._refill(asked[:, 0].copy())
        if odd.any():
            raise Declined(np.flatnonzero(odd))
        return values

    def draw_wide(self, rounds: Array, size: object) -> list[int]:
        """Draw one value for each round, from words that fit no machine integer and that the reference maps."""
        mapping = self.batch.engine.mapping
        self.drawn[rounds] += 1
        if type(size) is not int or not 0 < size <= self.batch.engine.game.largest or self.drawn.max() > MAX_DRAWS:
            raise Declined(rounds)
        if len(empty := rounds[self._used[rounds] == self._rules.words]):
            self._refill(empty)
        digests = Strings.of_rows(as_bytes(self._held[rounds])).tolist()
        words = [mapping.words(digest)[at] for digest, at in zip(digests, self._used[rounds].tolist(), strict=True)]
        if mapping.rejects and (rejected := np.array([not mapping.accepts(word, size) for word in words])).any():
            raise Declined(rounds[rejected])
        self._used[rounds] = self._used[rounds] + 1 if mapping.continuous else self._rules.words
        return [mapping.value(word, size) for word in words]

    def at(self, rounds: Array, first: int, count: int, size: int) -> Array:
        """Give `[draw, row]` for some draws of a stream that takes the first word of each digest, and rejects none."""
        states = self.batch.take(rounds).states(self.batch.engine.hashing.first_cursor + first, count)
        values = np.empty(count * len(rounds), np.int64)
        _first_values(self._rules, states.reshape(-1, 8), np.uint64(size - 1), values)
        return values.reshape(count, -1)

    def take(self, rounds: Array, items: Array, counts: Array) -> Array:
        """Take `counts[i]` of the positions below `items[i]` for round `rounds[i]`."""
        method, greatest = SHUFFLES[self.batch.engine.shuffle.method], np.maximum(items - 1, 0)
        values = self.draw(rounds, greatest.view(np.uint64), greatest if method == _BACKWARD else counts, 1)
        taken = np.empty(counts.sum(), np.int64)
        _shuffle(method, frozen(items), frozen(counts), frozen(values.view(np.int64)), taken)
        return taken
