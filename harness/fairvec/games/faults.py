"""Fault models for any scheme: the stream's, and those of its kind of game.

Each kind's `faults` has `GROUPS`, its own faults under their titles, and `faulty_engine`, a subclass of `FaultyGame`.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from importlib import import_module
from os import PathLike
from typing import cast

from fairvec.core.data import page_path
from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, SchemeLike
from fairvec.core.text import suggestion
from fairvec.core.vectors.loading import load_suite
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.ordinary import is_slow
from fairvec.faults import diagnosis
from fairvec.faults.catalogue import NO_VECTOR, STREAM_FAULTS, STREAM_GROUPS
from fairvec.faults.cause import Cause, Observation
from fairvec.faults.faulty import MODELLED_OPS, FaultyEngine
from fairvec.faults.model import Fault
from fairvec.faults.scoring import Score, score_suite
from fairvec.games import part
from fairvec.games.odds import chance_of
from fairvec.games.situations import Situation, situations
from fairvec_reference.inputs import Json

SLOW_CHANCE = Fraction(1, 1000)
KINDS = ("steps", "chinchiro", "survival")


class FaultyGame(FaultyEngine):
    """A faulty engine with what the other parts of its game know."""

    def situations(self) -> Sequence[Situation]:
        return situations(self.scheme.engine)

    def chance(self, given: Json, outcome: Json) -> Fraction:
        if is_slow(self.scheme.engine):  # a sample would take seconds, and so long a round seldom comes again
            return SLOW_CHANCE if any(isinstance(value, list) for value in outcome.values()) else Fraction(1, 2)
        return chance_of(self.scheme.engine, given.get("params", {}), outcome)


def faulty_engine(scheme: Scheme, ids: Iterable[str] = ()) -> FaultyEngine:
    """Give a fresh engine of a scheme, with the models of every fault, or of those with some ids."""
    game, chosen = part(scheme.engine, "faults"), set(ids)
    faults = (*STREAM_FAULTS, *(fault for group in game.GROUPS.values() for fault in group))
    return cast(FaultyEngine, game.faulty_engine(scheme, [one for one in faults if not chosen or one.id in chosen]))


def fault_groups() -> dict[str, tuple[Fault, ...]]:
    """Give every fault of every kind of game, under its title. Two kinds may share an id for one mistake."""
    games = [import_module(f"{__package__}.{kind}.faults") for kind in KINDS]
    return STREAM_GROUPS | {title: group for game in games for title, group in game.GROUPS.items()}


def all_faults() -> dict[str, Fault]:
    """Give every fault that has a model, by its id."""
    return {fault.id: fault for group in fault_groups().values() for fault in group}


def fault_named(name: str) -> Fault:
    """Find a modelled fault by its id, or say why there is none."""
    faults, name = all_faults(), name.strip().lower()
    if name in NO_VECTOR:
        raise FairvecError(f"no vector can show {name}", hint=NO_VECTOR[name])
    if name not in faults:
        hint = suggestion(name, faults) or f"{page_path('docs/fault-list.md')} lists them"
        raise FairvecError(f"{name} is not a fault's id", hint=hint)
    return faults[name]


def faults_caught(scheme: Scheme, vector: Vector) -> list[str]:
    """List the faults of which one vector catches some form; none if the reference fails the vector too."""
    faulty = faulty_engine(scheme)
    if vector.op not in MODELLED_OPS or faulty.fails(vector):
        return []
    return list(dict.fromkeys(model.fault.id for model in faulty.caught(vector, faulty.models)))


def diagnose(scheme: Scheme, observations: Iterable[Observation]) -> list[Cause]:
    """Give the causes of an engine's failures. The observations come in the order in which the requests were sent."""
    from fairvec.games.steps.reading import as_read

    seen = list(observations)
    return [] if all(one.agrees for one in seen) else diagnosis.diagnose(faulty_engine(as_read(scheme, seen)), seen)


def score(
    paths: Sequence[str | PathLike[str]] = (),
    schemes: Sequence[SchemeLike] = (),
    faults: Sequence[str] = (),
    *,
    complete: bool = False,
    workers: int = 1,
) -> Score:
    """Score the vectors under the paths, or the schemes' own, or all that are bundled, against every fault or some."""
    ids = [fault_named(name).id for name in faults]
    return score_suite(load_suite(paths, schemes), faulty_engine, ids, complete=complete, workers=workers)
