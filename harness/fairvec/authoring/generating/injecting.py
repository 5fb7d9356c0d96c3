"""Build the digests that the op `map` is given, word by word, beside the values that the spec says they yield."""

from itertools import cycle

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.building import build, refused
from fairvec.core.vectors.fresh import with_params
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.ordinary import any_values, sizes_of
from fairvec_reference.inputs import Json


def _value(word: int, size: int, span: int, method: str) -> int:
    if method == "scale-binary64":
        # True division of integers rounds once, to nearest, as the binary64 product does.
        return min(int(int(float(word)) * int(float(size)) / span), size - 1)
    if method == "scale-max":
        return min(int(word / (span - 1) * size), size - 1)
    return word * size // span if method == "scale" else word % size


class Injection:
    """Digests in the making. `size` is that of the draw which the next word feeds."""

    def __init__(self, scheme: Scheme, params: Json) -> None:
        engine = scheme.engine
        self.scheme, self.params, self.mapping = scheme, params, engine.mapping
        self._sizes = cycle(sizes_of(engine, params))
        self.size = next(self._sizes)
        self._digests: list[str] = []
        self._words: list[int] = []
        self._values: list[int] = []
        self._refused = False

    @property
    def limit(self) -> int:
        """The first word that the next draw rejects."""
        span = self.mapping.span - (self.mapping.method == "modulo-reject-max")
        return span - span % self.size if self.mapping.rejects else span

    def put(self, *words: int) -> "Injection":
        """Add words to the stream."""
        mapping = self.mapping
        for word in words:
            accepted = word < self.limit
            self._words.append(word)
            if accepted:
                self._yield(_value(word, self.size, mapping.span, mapping.method))
            if len(self._words) == mapping.words_per_digest or (accepted and not mapping.continuous):
                self._close(exhausted=not accepted and not mapping.continuous)
        return self

    def put_any(self, count: int = 1) -> "Injection":
        """Add arbitrary words that are accepted."""
        for _ in range(count):
            self.put(self._arbitrary(self.limit))
        return self

    def _arbitrary(self, below: int) -> int:
        return any_values(f"word {len(self._digests)} {len(self._words)}", [below])[0]

    def _yield(self, value: int) -> None:
        self._values.append(value + self.scheme.engine.game.lowest)
        self.size = next(self._sizes)

    def _close(self, *, exhausted: bool) -> None:
        mapping, number = self.mapping, 0
        for word in self._words:
            number = number * mapping.span + word
        unused_bits = (mapping.words_per_digest - len(self._words)) * mapping.word_bits + mapping.leftover_bits
        rest = self._arbitrary(2**unused_bits)
        self._digests.append((number * 2**unused_bits + rest).to_bytes(self.scheme.engine.hashing.digest_size).hex())
        self._words = []
        if exhausted and mapping.when_exhausted == "refuse":
            self._refused = True
        elif exhausted and mapping.when_exhausted != "next-digest":
            self._yield(self.size - 1 if mapping.when_exhausted == "highest" else rest % self.size)

    def vector(self, case: str, why: str) -> Vector:
        """Fill the last digest with arbitrary words, and make the vector."""
        while self._words:
            self.put_any()
        given = with_params({"digests": self._digests}, self.params)
        if self.scheme.engine.steps:  # whose draws may depend on those before, so Node is the second opinion
            return build(self.scheme, case, "map", given, why)
        if self._refused:
            return refused(self.scheme, case, "map", given, why)
        values = [str(value) if self.scheme.engine.wide else value for value in self._values]
        return build(self.scheme, case, "map", given, why, stated={"values": values})
