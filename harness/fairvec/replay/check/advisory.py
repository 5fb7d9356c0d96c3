"""Tell a disagreement with the kit's own choices from one with the scheme's source (docs/verdicts.md#advisory)."""

from collections.abc import Iterator

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.schemes.dependence import params_behind
from fairvec.core.vectors.model import INVALID_INPUT, Vector
from fairvec.engines.base import ABANDONED, Request
from fairvec.engines.limits import defaults
from fairvec.replay.check.subject import Subject
from fairvec.replay.check.verdicts import Judged, Verdict, judge, kept
from fairvec_reference.compare import SORTED, base_name, differences
from fairvec_reference.inputs import MAX_JSON_INTEGER, Json
from fairvec_reference.ops import answer

ADVISORY = "advisory"
NO_SOURCE = "no source gives the answer"
DEFAULT = "the default of a param left out"


def opinion_in(vector: Vector) -> str:
    """Name the kit's own choice that a vector tests whatever the answer is, or nothing."""
    nonce = vector.input.get("nonce", "0")
    if vector.expect == INVALID_INPUT:
        return "an invalid input is not refused"
    if not nonce.isdigit() or (nonce[0] == "0" and nonce != "0"):
        return "a nonce is spelled oddly"
    return "a nonce is above 2^53-1" if len(nonce) > 16 or int(nonce) > MAX_JSON_INTEGER else ""


def _with_params(vector: Vector, params: Json) -> Vector:
    return vector._replace(input=vector.input | {"params": vector.input.get("params", {}) | params})


def spelled_out(scheme: Scheme, vector: Vector) -> Vector | None:
    """Give the vector with each default written in, if it leaves any out."""
    implied = defaults(scheme.engine, vector.op, vector.input)
    return _with_params(vector, implied) if implied else None


def _with_other_defaults(scheme: Scheme, vector: Vector) -> Iterator[Vector]:
    engine = scheme.engine
    for name in defaults(engine, vector.op, vector.input):
        for choice in engine.inputs.known[name].choices:
            other = _with_params(vector, {name: choice})
            if output := answer(engine, other.op, other.input).get("output"):
                yield other._replace(expect=output)


def _opinion(scheme: Scheme, one: Judged, subject: Subject) -> str:
    vector, verdict, reply = one
    if (opinion := opinion_in(vector)) or not reply:
        return opinion
    fields, claim = scheme.engine.output_fields(vector.op), None
    if verdict.reason == "wrong-output":
        names = {base_name(name, fields) for name in vector.expect if name not in verdict.left_out}
        if not names <= reply["output"].keys():
            return ""
        if any(
            judge(other, reply, fields, subject).status == "passed" for other in _with_other_defaults(scheme, vector)
        ):
            return DEFAULT
        claim = {name + SORTED * (name in subject.any_order): reply["output"][name] for name in names}
    elif verdict.reason not in ("refused", "internal"):
        return ""
    return NO_SOURCE if scheme.engine.allows(vector.op, vector.input, claim) else ""


def _advisory(one: Judged, opinion: str) -> Judged:
    verdict = Verdict("not-compared", ADVISORY, f"{opinion}: {one.verdict.message}")
    is_evidence = opinion == NO_SOURCE and one.verdict.reason == "wrong-output"  # it rules faults out
    return Judged(one.vector, verdict, one.reply if is_evidence else None) if opinion else one


def _disagrees(one: Judged) -> bool:
    """Count in one that was not sent: an engine may break down on each invalid input, and be given up on."""
    return one.failed or one.verdict.reason == ABANDONED


def _may_be_the_default(scheme: Scheme, one: Judged) -> bool:
    """Tell whether a failure is an error, or is only in fields that a param which was left out can change."""
    engine, (vector, verdict, reply) = scheme.engine, one
    if not reply or "output" not in reply or isinstance(vector.expect, str) or vector.op == "verify":
        return verdict.reason != "timeout"
    found = differences(engine.fields, vector.expect, reply["output"])
    wrong = [base_name(one.field, engine.fields) for one in found if one.field not in verdict.left_out]
    return all(params_behind(engine, [name]) & defaults(engine, vector.op, vector.input).keys() for name in wrong)


def without_opinions(scheme: Scheme, judged: list[Judged], subject: Subject) -> list[Judged]:
    """Make advisory each failure that rests on the kit's choice. One that left a param out is sent again with it."""
    judged = [_advisory(one, _opinion(scheme, one, subject)) if _disagrees(one) else one for one in judged]
    twins = {
        at: twin
        for at, one in enumerate(judged)
        if one.failed and (twin := spelled_out(scheme, one.vector)) and _may_be_the_default(scheme, one)
    }
    # The first form goes again too, or an engine that is only right at times would be excused.
    pairs = [Request(scheme.id, one.op, one.input) for at, twin in twins.items() for one in (twin, judged[at].vector)]
    replies = list(subject.implementation.ask(pairs))
    for (at, twin), reply, again in zip(twins.items(), replies[::2], replies[1::2], strict=True):
        fields = scheme.engine.output_fields(twin.op)
        if "output" in reply and kept(again, fields).get("output") == (judged[at].reply or {}).get("output"):
            other = Judged(twin, judge(twin, reply, fields, subject), kept(reply, fields))
            if other.verdict.status != "failed" or _opinion(scheme, other, subject):
                judged[at] = _advisory(judged[at], DEFAULT)
            elif "error" in again:
                judged[at] = other
    return judged
