"""Make a vector from an input."""

from collections.abc import Iterable
from functools import lru_cache

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.model import INVALID_INPUT, Origin, Vector
from fairvec.core.vectors.tags import REFUSABLE, tags_of
from fairvec_reference import Engine
from fairvec_reference.inputs import Json
from fairvec_reference.ops import answer


def refused(scheme: Scheme, case: str, op: str, given: Json, why: str) -> Vector:
    """Make the vector `<scheme>/<case>`, which expects `invalid-input`."""
    return Vector(f"{scheme.id}/{case}", scheme.id, op, given, INVALID_INPUT, why, tags=tags_of(scheme.engine, given))


def build(
    scheme: Scheme,
    case: str,
    op: str,
    given: Json,
    why: str,
    *,
    stated: Json | None = None,
    may_refuse: bool = False,
    origin: Origin = "constructed",
    tags: Iterable[str] = (),
    source: str = "",
) -> Vector:
    """Make the vector `<scheme>/<case>`, with its true tags and any leave to refuse.

    It expects the `stated` fields as given, and the reference's answer for the rest.
    """
    reply = answer(scheme.engine, op, given)
    if reply.get("error") == "unsupported":
        raise FairvecError(f"{scheme.id} does not answer the op {op}")
    known = tags_of(scheme.engine, given)
    all_tags = tuple(dict.fromkeys((*known, *tags)))
    vector = Vector(f"{scheme.id}/{case}", scheme.id, op, given, INVALID_INPUT, why, origin, all_tags, source=source)
    if "output" not in reply:
        return vector._replace(expect=stated) if stated else vector
    may_refuse = may_refuse or any(tag in known for tag in REFUSABLE)
    return vector._replace(expect=reply["output"] | (stated or {}), may_refuse=may_refuse)


@lru_cache(maxsize=8)
def _invents(engine: Engine) -> bool:
    bare = engine.steps and any(len(call.args) == 1 for call in engine.steps.calls("assume"))
    return bool(bare) or engine.mapping.assumes


def is_usable(engine: Engine, vector: Vector) -> bool:
    """Tell whether a vector expects something, and nothing that the scheme file made up for want of a source."""
    invented = (
        vector.op in ("map", "settle", "round") and _invents(engine) and engine.allows(vector.op, vector.input, None)
    )
    return bool(vector.expect) and not invented
