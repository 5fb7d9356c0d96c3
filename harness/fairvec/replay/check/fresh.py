"""Vectors that are made during a run, with the reference's answers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.fresh import RoundPlayer, fresh_rounds
from fairvec.core.vectors.model import Suite, Vector
from fairvec.core.vectors.tags import may_be_refused
from fairvec.replay.check.subject import Subject
from fairvec_reference.inputs import Json

SALTED_ROUNDS = 1000
WHY = "A fresh round on which an engine disagreed with the reference."
Answered = tuple[Json, Json, bool]
"""An input, its outcome, and whether it may be refused."""


def answered(player: RoundPlayer, inputs: Iterable[Json]) -> Iterator[Answered]:
    """Play each input that has an outcome; a bet may not fit the cards, or every word be rejected."""
    for given in inputs:
        if played := player.play(given):
            yield given, played[1], may_be_refused(player.engine, given)


def as_vectors(scheme: Scheme, rounds: Iterable[Answered], prefix: str = "round ", first: int = 0) -> Iterator[Vector]:
    """Number some rounds."""
    for number, (given, expect, may_refuse) in enumerate(rounds, first):
        yield Vector(f"{prefix}{number}", scheme.id, "round", given, expect, WHY, "mined", (), may_refuse)


def fresh_vectors(scheme: Scheme, inputs: Iterable[Json], prefix: str = "round ") -> Iterator[Vector]:
    """Make a vector of each input that has an outcome."""
    return as_vectors(scheme, answered(RoundPlayer(scheme.engine), inputs), prefix)


def salted(suite: Suite, subjects: Sequence[Subject]) -> Iterator[Vector]:
    """Yield rounds for code that has its salt in it, since few stored vectors have that salt."""
    for scheme in suite.schemes.values():
        if fixed := next(filter(None, (one.implementation.fixed(scheme) for one in subjects)), None):
            inputs = (one | fixed for one in fresh_rounds(scheme.engine, 0, odd_amounts=False))
            yield from fresh_vectors(scheme, islice(inputs, SALTED_ROUNDS), f"{scheme.id}/salted/")
