"""Bundled schemes that an engine may have implemented in place of the one that it was asked for."""

from functools import cache

from fairvec.core.schemes.catalogue import Scheme, bundled_ids, load_scheme
from fairvec.faults.faulty import FaultyEngine
from fairvec.faults.model import Fault, Model, form, instead
from fairvec_reference.ops import LAYERS

RARITY = 2.5


@cache
def _bundled() -> list[Scheme]:
    return [load_scheme(name) for name in bundled_ids()]


def other_schemes(faulty: FaultyEngine) -> list[Model]:
    """Give, as a fault named `scheme:ID`, each other bundled scheme that shares a field of the outcome."""
    engine, models = faulty.engine, []
    for other in _bundled():
        if other.id != engine.id and other.engine.fields.keys() & engine.fields.keys():
            cause = f"Your engine gives the answers of the scheme {other.id}."
            fix = (
                f"If that is the game that you run, name it with --scheme; `fairvec schemes show {other.id}` gives it."
            )
            patches = (instead(getattr(engine, op), getattr(other.engine, op)) for op in LAYERS)
            fault = Fault(f"scheme:{other.id}", cause, fix, other.spec.removeprefix("docs/spec/"), "rounds")
            models.append(Model(fault, form("", *patches, rarity=RARITY)))
    return models
