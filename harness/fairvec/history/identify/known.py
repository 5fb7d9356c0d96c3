"""A known scheme's game, held against the rounds on its own stream or on others."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.identify.drafts import Draft, Rounds
from fairvec.history.identify.streams import SHUFFLES, Hypothesis, readings
from fairvec_reference import InvalidScheme
from fairvec_reference.inputs import Json

_RECIPE = ("hash", "hmac", "key", "message", "first_cursor", "empty_key")


def recipe_of(stream: Json) -> Json:
    """Give the part of a stream that makes its digests."""
    return {key: value for key, value in stream.items() if key in _RECIPE}


def changes(old: Json, new: Json) -> Json:
    """Give the keys of the commitment and the stream in which two definitions differ; None for one that is dropped."""
    return {
        f"{part}.{key}": new.get(part, {}).get(key)
        for part in ("commitment", "stream")
        for key in {**old.get(part, {}), **new.get(part, {})}
        if key != "assumed" and new.get(part, {}).get("assumed") is not True
        if old.get(part, {}).get(key) != new.get(part, {}).get(key)
    }


class Known(NamedTuple):
    """A known scheme, its draft for one field, and the rounds as that reads them."""

    scheme: Scheme
    field: str
    draft: Draft
    rounds: Rounds

    @property
    def stream(self) -> Json:
        """The draft's stream, if it has one."""
        stream: Json = self.draft.definition.get("stream", {})
        return stream

    def _remade(self, parts: Json, *, single: bool) -> Json:
        """Give its stream with another recipe, and perhaps another reading, without the keys that lose their use."""
        own = {key: value for key, value in self.stream.items() if key not in (*_RECIPE, "assumed")}
        stream = recipe_of(parts) | own | parts | ({"words": own["words"]} if single else {})
        exhausts = "reject" in stream.get("mapping", "") and stream["words"] == "digest-per-draw"
        if not exhausts or stream["word_bits"] != own.get("word_bits"):
            stream.pop("exhausted", None)
        if exhausts and "{cursor}" not in str(parts):
            stream.setdefault("exhausted", "refuse")
        return stream

    def on_first_of(self, streams: Sequence[Json]) -> "Known | None":
        """Give it on the first of some streams on which it gives every round."""
        rounds = sorted(self.rounds, key=lambda one: -len(repr(one.claim)))
        for stream in streams:
            with suppress(InvalidScheme):
                if self.draft.gives(rounds, [self.field], stream):
                    return self._replace(draft=self.draft.changed(stream=stream))
        return None

    def restreamed(self, theirs: list[int], found: Sequence[Hypothesis]) -> "Known | None":
        """Give it on the nearest of the streams that were found, if it draws the same sizes, in the same order."""
        first, sizes = found[0], self.draft.sizes(self.rounds[0])
        is_alike = sizes == theirs and ("sorted(" in first.expression or "sorted(" not in self.draft.steps)
        if not self.stream or not (is_alike or first.is_multiplier):
            return None
        parts = [first.digests.recipe, *(one.stream for one in found if one.expression == first.expression)]
        streams = [self._remade(one, single=len(sizes) == 1) for one in parts]
        return self.on_first_of(sorted(streams, key=lambda one: len(changes({"stream": self.stream}, {"stream": one}))))

    def nearby(self, recipes: Sequence[Json], effort: int) -> Iterator[Json]:
        """Yield the streams that are worth playing it on, for about the work of so many rounds of a simple game."""
        sizes = self.draft.sizes(self.rounds[0])
        effort //= 1 + (len(sizes) or 60) // 6
        yield from (self._remade(recipe, single=False) for recipe in recipes[: effort // 3] if self.stream)
        shuffles = [{"shuffle": name} for name in SHUFFLES] if self.draft.engine.game.shuffles else [{}]
        ways = readings(max(sizes), single=len(sizes) == 1) if sizes else []
        shares = len(shuffles) * sum(way.share for way in ways) * 1.5
        for way, shuffle in product(ways, shuffles):
            for recipe in (recipe_of(self.stream), *recipes[: int(effort * way.share / shares)]):
                yield self._remade(recipe | way._asdict() | shuffle, single=len(sizes) == 1)
