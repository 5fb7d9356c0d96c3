"""Steps that hash the seeds themselves. Each bit of a hash is taken as uniform, as each draw is."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from fairvec.games.steps.exact.arithmetic import OPERATIONS
from fairvec.games.steps.exact.diagrams import Failed, Operation, TooHard
from fairvec.games.steps.exact.formulas import Formula, Shapes
from fairvec.games.steps.exact.lists import ListArithmetic, RandomList, is_plain
from fairvec_reference.steps.values import Run, Value

_HASHES = ("sha256", "sha512", "hmac_sha256", "hmac_sha512")
_RESPELLING = ("+", "text", "utf8", "hex", "unhex", "lossy_text", "to_bytes", "lower", "upper")
"""These keep two seeds apart, so a hash of their result is still another in each round."""


@dataclass(frozen=True)
class Secret:
    """A value made from the seeds. Two are the same in every round if they are in one round, the `sample`."""

    sample: Value
    bits: range = range(0)
    """If it is a hash or a piece of one, as bytes or as hex: the bits of `whole` that it holds."""
    whole: bytes = b""


def hashed(digest: bytes) -> Secret:
    """Give a whole hash."""
    return Secret(digest, range(8 * len(digest)), digest)


class Hashes(ListArithmetic):
    """Turns the bits that are read of a hash into draws."""

    def __init__(self, run: Run, shapes: Shapes, widest: dict[Hashable, int]) -> None:
        """`widest` also holds the most bits read from each place, so that a second try can make them one draw."""
        super().__init__(run, shapes, widest)
        self._read: dict[Hashable, Formula] = {}

    def _number(self, whole: bytes, bits: range) -> Formula:
        place = whole, bits.start
        count = self._widest[place] = max(len(bits), self._widest.get(place, 0))
        if (place, count) not in self._read:
            words = frozenset((whole, bit) for bit in range(bits.start, bits.start + count))
            self._read[place, count] = self.uniform(2**count, words)
        read = self._read[place, count]
        return cast(Formula, self.calculate(">>", read, count - len(bits))) if count > len(bits) else read

    def items(self, value: Value) -> RandomList:
        if type(value) is not Secret:
            return super().items(value)
        return RandomList([(True, self.calculate("item", value, at)) for at in range(self.calculate("len", value))])

    def node(self, value: Value, *most: int) -> Value:
        if type(value) is Secret:
            raise TooHard
        return super().node(value, *most)

    def calculate(self, name: str | Operation, *operands: Value) -> Value:
        if Secret not in map(type, operands):
            return super().calculate(name, *operands)
        if name == "enumerate":
            return self.apply(name, self.items(operands[0]), *operands[1:])
        if name not in OPERATIONS or not all(is_plain(one) or type(one) is Secret for one in operands):
            raise TooHard
        sample = self.attempt(OPERATIONS[name], [one.sample if type(one) is Secret else one for one in operands])
        if type(sample) is Failed:
            raise TooHard
        piece, *rest = operands
        if type(piece) is Secret and piece.bits and all(map(is_plain, rest)):
            found = self._of_piece(name, piece, rest, sample)
            if found is not None:
                return found
        if any(0 < len(one.bits) < 64 for one in operands if type(one) is Secret) or name not in _HASHES + _RESPELLING:
            raise TooHard
        return hashed(sample) if name in _HASHES else Secret(sample)

    def _of_piece(self, name: Value, piece: Secret, rest: Sequence[Value], sample: Value) -> Value:
        in_hex = type(piece.sample) is str
        starts = piece.bits[:: 4 if in_hex else 8]
        match name, *rest:
            case ("len",):
                return sample
            case ("hex" | "unhex",):
                return replace(piece, sample=sample)
            case "bits", start, count:
                return self._number(piece.whole, piece.bits[start : start + count]) if count else 0
            case "integer", 16:
                return self._number(piece.whole, piece.bits)
            case "slice", start, stop, None if sample:
                first = starts[start:stop][0]
                return Secret(sample, range(first, first + len(sample) * starts.step), piece.whole)
            case "item", at:
                bits = range(starts[at], starts[at] + starts.step)
                return Secret(sample, bits, piece.whole) if in_hex else self._number(piece.whole, bits)
        return None
