"""Claims and commitments for the op `verify` to judge. Each verdict is stated from the spec's table."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

from fairvec.authoring.generating.stream import committing_to
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.building import build
from fairvec.core.vectors.fresh import with_params
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.ordinary import ordinary_input, slug, usual_params, whole_bet
from fairvec_reference.compare import SORTED, Field
from fairvec_reference.decimals import exact_text
from fairvec_reference.inputs import Json
from fairvec_reference.ops import answer

MATCH, MISMATCH, NOT_COMPARED = "match", "mismatch", "not-compared"
MOST_BETS = 100
Claim = tuple[str, Any, str, str]
"""A name, the value claimed, its verdict and the reason."""


def _changed(field: Field, value: Any) -> Any:
    """Give the nearest wrong value; in a list, only the last item is wrong."""
    if isinstance(value, list):
        return [*value[:-1], _changed(field, value[-1])] if value else [[1] if field.depth > 1 else 1]
    if value is None:
        return "none" if field.kind == "text" else 0
    if field.kind == "decimal":
        return exact_text(Fraction(value) + Fraction(1, 10**20))
    if field.kind == "text":
        return value + "x"
    return not value if field.kind == "boolean" else value + 1


def _field_claims(field: Field, value: Any, *, ordered: bool) -> Iterator[Claim]:
    yield "wrong", _changed(field, value), MISMATCH, "One field is wrong by the least amount."
    if value is not None:
        yield "null", None, MISMATCH, "A null is a claim, and a wrong one."
    if isinstance(value, list) and value:
        yield "short", value[:-1], MISMATCH, "The start of a list is not the list."
        yield "long", [*value, value[-1]], MISMATCH, "A list has one item too many."
        if ordered and value != value[::-1]:
            yield "reversed", value[::-1], MISMATCH, "The order of a list counts."
        elif ordered and value != (turned := [*value[1:], value[0]]):
            yield "turned", turned, MISMATCH, "The order of a list counts."
    elif field.kind == "decimal" and isinstance(value, str):
        padded = value + ("000" if "." in value else ".000")
        yield "padded", padded, MATCH, "Decimals are compared by value."
        digits, _, part = value.partition(".")
        yield "exponent", f"{int(digits + part)}E-{len(part)}", MATCH, "Decimals are compared by value."


def _commitment_claims(commitment: str) -> Iterator[Claim]:
    last = "1" if commitment[-1] == "0" else "0"
    yield "upper-case", commitment.upper(), MATCH, "Hex is compared in either case."
    yield "last-digit", commitment[:-1] + last, MISMATCH, "A right outcome does not excuse a wrong commitment."
    yield "prefix", commitment[:32], MISMATCH, "Half of a commitment is no match."
    yield "longer", commitment + "00", MISMATCH, "A commitment with more after it is no match."
    yield "zero-lost", commitment.lstrip("0"), MISMATCH, "A commitment is text, not a number."
    yield "empty", "", MISMATCH, "An empty commitment is a wrong one."
    yield "null", None, NOT_COMPARED, "A null is no commitment."


def vectors(scheme: Scheme) -> Iterator[Vector]:
    """Yield the family."""
    engine = scheme.engine
    given = ordinary_input(engine, "claim", usual_params(engine) | ({"stake": "1"} if engine.money else {}))
    committed = committing_to(engine, given, lambda digits: digits.startswith("0"))
    given = with_params(given | {"server_seed": committed["server_seed"]}, committed.get("params", {}))
    outcome, commitment = answer(engine, "round", given).get("output"), engine.commit(committed)["commitment"]
    if not outcome:
        return

    def judged(case: str, claimed: Json, status: str, of_commitment: str, why: str) -> Vector:
        stated = {"commitment_status": of_commitment, "status": status}
        return build(scheme, f"claim/{case}", "verify", given | claimed, why, stated=stated)

    is_known = not engine.definition["commitment"].get("assumed")
    right, committed_to = ({"commitment": commitment}, MATCH) if is_known else ({}, NOT_COMPARED)
    brief = dict([min(outcome.items(), key=lambda item: len(repr(item[1])))])
    why = "The commitment and every field are right."
    yield judged("all-right", right | {"claim": outcome}, MATCH, committed_to, why)
    yield judged("nothing", {}, NOT_COMPARED, NOT_COMPARED, "Nothing is claimed.")
    yield judged("empty", right | {"claim": {}}, NOT_COMPARED, committed_to, "An empty claim is no claim.")
    if is_known:
        wrong = {"commitment": commitment[::-1]}
        yield judged("only-commitment", right, NOT_COMPARED, MATCH, "A matching commitment alone is no match.")
        yield judged("only-wrong-commitment", wrong, MISMATCH, MISMATCH, "A wrong commitment fails with no claim.")
        for case, claimed, verdict, why in _commitment_claims(commitment):
            status = MISMATCH if verdict == MISMATCH else MATCH
            yield judged(f"commitment-{case}", {"commitment": claimed, "claim": brief}, status, verdict, why)
    for name, value in outcome.items():
        field = engine.fields[name]
        for case, claimed, verdict, why in _field_claims(field, value, ordered=name not in engine.unordered):
            yield judged(
                slug("field", name, case), right | {"claim": brief | {name: claimed}}, verdict, committed_to, why
            )
        for case, items, verdict in (("right", value, MATCH), ("wrong", _changed(field, value), MISMATCH)):
            if field.depth == 1 and value is not None:
                claim = {"claim": {name + SORTED: items[::-1]}}
                yield judged(slug("field", name, "sorted", case), claim, verdict, NOT_COMPARED, "Order is left aside.")
    decimals = {name for name, field in engine.fields.items() if field == ("decimal", 0)}
    if decimals and decimals.isdisjoint(outcome):  # only a bet has one
        kept: list[Json] = [given.get("params", {}), *[{}] * MOST_BETS]
        bets = (with_params(given, whole_bet(Random(at), engine, one)) for at, one in enumerate(kept))
        given = next((one for one in bets if decimals & answer(engine, "round", one).get("output", {}).keys()), given)
        for name, value in answer(engine, "round", given).get("output", {}).items():
            for case, claimed, verdict, why in _field_claims(engine.fields[name], value, ordered=False):
                if verdict == MATCH:
                    yield judged(slug("field", name, case), {"claim": {name: claimed}}, MATCH, NOT_COMPARED, why)
