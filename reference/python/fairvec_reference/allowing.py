"""Tell an answer that a scheme file leaves open from one that it rules out (docs/spec/steps.md#assumptions)."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial

from fairvec_reference.compare import as_number, base_name, differences
from fairvec_reference.engine import Engine
from fairvec_reference.errors import InvalidInput, Mistake
from fairvec_reference.games.steps import Steps
from fairvec_reference.hashing import Hashing
from fairvec_reference.inputs import Json
from fairvec_reference.mapping import Mapping
from fairvec_reference.shuffle import Shuffle
from fairvec_reference.steps.assumptions import UNKNOWN, Near
from fairvec_reference.steps.compiler import ASSUMES

MAX_READINGS = 2000


class _Assumed(Exception):
    """The stream has come to a case that no source gives."""


class _Wary(Mapping):
    """A mapping that stops at the first case that the stream only assumes."""

    def __init__(self, stream: Json, digest_size: int) -> None:
        super().__init__(stream, digest_size)
        self._exhausted: bool = stream.get("assumed", {}).get("exhausted", False)

    def accepts(self, word: int, size: int) -> bool:
        if word >= self.assumed_from:
            raise _Assumed
        return super().accepts(word, size)

    def value(self, word: int, size: int) -> int:
        if word >= self.assumed_from:
            raise _Assumed
        return super().value(word, size)

    def exhausted(self, digest: bytes, size: int) -> int | None:
        if self._exhausted:
            raise _Assumed
        return super().exhausted(digest, size)


def stream_assumes(engine: Engine, op: str, given: Json) -> bool:
    """Tell whether a request brings the stream to a case that the scheme file only assumes."""
    if not engine.mapping.assumes or op not in ("map", "round"):
        return False
    wary = copy(engine)
    wary.mapping = _Wary(engine.definition["stream"], engine.hashing.digest_size)
    try:
        with suppress(InvalidInput):
            getattr(wary, op)(given)
    except _Assumed:
        return True
    return False


def with_stream(engine: Engine, stream: Json) -> Engine:
    """Give the same game on another stream. A mistake in its steps is raised as it is."""
    other = copy(engine)
    vars(other).pop("blame", None)
    other.definition = engine.definition | {"stream": stream}
    other.hashing = Hashing(engine.definition["commitment"], stream, engine.inputs.templated)
    other.mapping = Mapping(stream, other.hashing.digest_size)
    other.shuffle = Shuffle(stream.get("shuffle", "remove"))
    return other


def _another_stream_allows(engine: Engine, op: str, given: Json, output: Json) -> bool:
    stream = engine.definition.get("stream", {})
    for changes in stream.get("assumed", {}).get("others", ()) if op in ("map", "round") else ():
        other = with_stream(engine, stream | changes | {"assumed": stream["assumed"] | {"others": ()}})
        with suppress(InvalidInput, Mistake):
            if other.mapping.words_per_digest and (
                not differences(engine.output_fields(op), output, getattr(other, op)(given))
                or allows(other, op, given, output)
            ):
                return True
    return False


def readings(engine: Engine, op: str, given: Json, fields: Collection[str]) -> Iterator[Json]:
    """Yield some fields of a round or a settlement under each reading of what the steps assume, the scheme's first.

    Past the limit, one last reading leaves them all UNKNOWN: a search that gave up rules nothing out.
    """
    steps = engine.steps
    if not steps or op not in ("settle", "round"):
        return
    with suppress(InvalidInput, Mistake):
        params = engine.inputs.params(given.get("params", {}))
        seeds = engine.inputs.seeds(given) if op == "round" else None
        source = partial(engine.source, seeds) if seeds else partial(steps.given, engine.unwritten(given.get("values")))
        for made, reading in enumerate(steps.readings(source, seeds, params, fields)):
            if made == MAX_READINGS:
                yield dict.fromkeys(fields, UNKNOWN)
                return
            if reading is not None:
                yield reading


def linked(steps: Steps, fields: Iterable[str]) -> list[set[str]]:
    """Group the fields that share an assumption, since each of those is read one way throughout a round."""
    groups: list[tuple[set[str], frozenset[str]]] = []
    for field in fields:
        assuming = steps.assuming(field)
        joined = [group for group in groups if group[1] & assuming or group[1] == assuming]
        groups = [group for group in groups if group not in joined]
        groups.append(({field}.union(*(one[0] for one in joined)), assuming.union(*(one[1] for one in joined))))
    return [group for group, _ in sorted(groups, key=lambda one: len(one[1]))]


def _fits(engine: Engine, reading: Json, name: str, claimed: object) -> bool:
    field = base_name(name, engine.fields)
    stated = reading.get(field, UNKNOWN)
    if isinstance(stated, Near):
        number = as_number(claimed, from_text=True)
        low, high = sorted(stated.value * (1 + side * stated.share) for side in (-1, 1))
        return number is not None and number.is_finite() and low <= number <= high
    return stated is UNKNOWN or not differences(engine.fields, {name: claimed}, {field: stated})


def allows(engine: Engine, op: str, given: Json, output: Json | None) -> bool:
    """Tell whether some reading of the scheme's assumptions gives the output; None is any refusal."""
    if op == "commit":
        return bool(engine.definition["commitment"].get("assumed"))
    if stream_assumes(engine, op, given) or (output and _another_stream_allows(engine, op, given, output)):
        return True
    if not engine.steps or not any(ASSUMES in step.reads for step in engine.steps.program.steps):
        return False
    fields = engine.fields
    if output is None:
        found = (reading for group in linked(engine.steps, fields) for reading in readings(engine, op, given, group))
        return any(value is UNKNOWN for reading in found for value in reading.values())
    claims = [(base_name(name, fields), name, value) for name, value in output.items()]
    groups = linked(engine.steps, {field for field, _, _ in claims if field in fields})
    return bool(groups) and all(
        any(
            all(_fits(engine, reading, name, value) for field, name, value in claims if field in group)
            for reading in readings(engine, op, given, group)
        )
        for group in groups
    )
