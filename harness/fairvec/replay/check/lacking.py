"""Find the fields that an engine never returns, and the values that it never accepts (docs/verdicts.md#lacks)."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import cycle, islice
from random import Random
from typing import Any

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.bets import domain_of
from fairvec.core.vectors.fresh import random_seeds
from fairvec.core.vectors.model import INVALID_INPUT, Vector
from fairvec.engines.base import Request
from fairvec.engines.limits import defaults, measure, outside
from fairvec.replay.check.subject import OUTCOME_OPS, Subject
from fairvec.replay.check.verdicts import Judged, Verdict
from fairvec_reference.compare import base_name, differences
from fairvec_reference.inputs import Json, Param
from fairvec_reference.ops import answer

REFUSALS = ("refused", "internal", "partly-supported")
OTHER_SEEDS = 12
"""A value counts as never accepted only if it is refused with this many other seeds too."""
_HOSTS, _FEW = 40, 12


def fields_never_returned(
    scheme: Scheme, judged: Sequence[Judged], returned: Collection[str], subject: Subject
) -> tuple[str, ...]:
    """Name the fields of a round that were due and never had a value."""
    fields, lacked = scheme.engine.fields, set[str]()
    for vector, _, reply in judged:
        if reply and "output" in reply and vector.op in OUTCOME_OPS and not isinstance(vector.expect, str):
            found = differences(fields, vector.expect, reply["output"])
            lacked.update(base_name(one.field, fields) for one in found if one.actual is None)
    return tuple(name for name in fields if name in lacked - {*returned, *subject.ignore_fields})


def _dealt(scheme: Scheme, one: Judged) -> int:
    """Give the length at which an engine cut lists that are right as far as they go; 0 if that is not all."""
    if one.verdict.reason != "wrong-output" or not one.reply or isinstance(one.vector.expect, str):
        return 0
    fields, output = scheme.engine.output_fields(one.vector.op), one.reply["output"]
    expected = {name: value for name, value in one.vector.expect.items() if name not in one.verdict.left_out}
    lengths = set()
    for name, right, got, _ in differences(fields, expected, output):
        if not (isinstance(right, list) and isinstance(got, list)) or differences(
            fields, {name: right[: len(got)]}, output
        ):
            return 0
        lengths.add(len(got) if len(got) < len(right) else 0)
    return lengths.pop() if len(lengths) == 1 else 0


def _places(number: Fraction) -> int:
    return next(places for places in range(61) if (number * 10**places).denominator == 1)


def _bounds(param: Param, accepted: list[Any], is_ever_sent: bool) -> Iterator[Json]:
    """Yield each limit that leaves in all the accepted values of a param."""
    if not is_ever_sent and not param.required:
        yield {"absent": True}
    values = list(dict.fromkeys(len(value) if isinstance(value, list) else value for value in accepted))
    numbers = {number: value for value in values if (number := measure(value)) is not None}
    if numbers and (param.listed or param.kind in ("integer", "decimal")):
        yield from ({"max": numbers[max(numbers)]}, {"min": numbers[min(numbers)]})
        if param.kind == "decimal" and not param.listed:
            yield {"places": max(map(_places, numbers))}
    # Many values of a wide range are only those that the vectors happen to have.
    if values and not param.listed and (domain_of(param) or (param.kind == "integer" and len(values) <= _FEW)):
        yield {"only": [one for one in param.choices if one in values] or sorted(values)}


def _params(scheme: Scheme, vector: Vector) -> Json:
    return {**defaults(scheme.engine, vector.op, vector.input), **vector.input.get("params", {})}


def _candidates(scheme: Scheme, accepted: Sequence[Vector]) -> Iterator[tuple[str, Json]]:
    sent, values = [one.input.get("params", {}) for one in accepted], [_params(scheme, one) for one in accepted]
    for name, param in scheme.engine.inputs.known.items():
        seen = [params[name] for params in values if name in params]
        yield from ((name, bound) for bound in _bounds(param, seen, any(name in params for params in sent)))


def _afresh(scheme: Scheme, vectors: Sequence[Vector], subject: Subject) -> Iterator[Json]:
    """Give the params of some vectors other seeds."""
    random, fixed = Random(scheme.id), subject.implementation.fixed(scheme)
    for vector in (vectors[at * len(vectors) // OTHER_SEEDS] for at in range(OTHER_SEEDS)):
        params = {"params": vector.input["params"]} if "params" in vector.input else {}
        yield random_seeds(random, scheme.engine) | fixed | params


def _moved(scheme: Scheme, name: str, doubted: Sequence[Vector], rounds: Sequence[Vector]) -> Iterator[Json]:
    """Put each doubted value of a param into an accepted round, and change nothing else."""
    random, holders = Random(scheme.id), {repr(_params(scheme, one)[name]): one for one in doubted}
    for holder in islice(cycle(holders.values()), max(len(holders), OTHER_SEEDS)):
        value, rest = {name: _params(scheme, holder)[name]}, holder.input.get("params", {}).keys() - {name}
        hosts = (one.input for one in random.sample(rounds, min(len(rounds), _HOSTS)) if one.op == "round")
        # An engine may not look at a param unless the rest of the bet is there.
        moved = (one | {"params": own | value} for one in hosts if rest <= (own := one.get("params", {})).keys())
        yield from islice((one for one in moved if "output" in answer(scheme.engine, "round", one)), 1)


def _played(scheme: Scheme, inputs: Sequence[Json], cuts: Collection[int], subject: Subject) -> list[Vector]:
    """Give the rounds that an engine answers, with no list that ends early at a length where it `cuts` them."""
    played, replies = [], list(subject.implementation.ask([Request(scheme.id, "round", one) for one in inputs]))
    for given, reply in zip(inputs, replies, strict=True):
        if "output" in reply and (right := answer(scheme.engine, "round", given).get("output")):
            lists = ((one, right.get(name)) for name, one in reply["output"].items() if isinstance(one, list))
            if not any(len(one) in cuts and isinstance(whole, list) and len(one) < len(whole) for one, whole in lists):
                played.append(Vector("", scheme.id, "round", given, right, ""))
    return played


def _refuses_most(scheme: Scheme, rounds: Sequence[Vector], subject: Subject) -> bool:
    """Tell whether an engine refuses nearly any round, even with the params that it accepted."""
    replies = subject.implementation.ask([Request(scheme.id, "round", one) for one in _afresh(scheme, rounds, subject)])
    return sum("output" not in one and one["error"] != "unsupported" for one in replies) >= OTHER_SEEDS - 1


def values_never_accepted(
    scheme: Scheme, judged: list[Judged], subject: Subject
) -> tuple[list[Judged], dict[str, Json]]:
    """Find the fewest limits that hold every answered vector and none of some refused ones; those do not fail."""
    valid = {at: one for at, one in enumerate(judged) if one.vector.expect != INVALID_INPUT}
    cut = {at: length for at, one in valid.items() if (length := _dealt(scheme, one))}
    cut = cut if len(set(cut.values())) == 1 else {}
    refused = {at for at, one in valid.items() if one.verdict.reason in REFUSALS}
    accepted = [
        one.vector
        for at, one in valid.items()
        if at not in cut
        and one.vector.op not in ("commit", "digest")
        and (
            one.verdict.status == "passed"
            or (one.reply and not one.failed)
            or one.verdict.reason in ("wrong-output", "missing-field", "fields-left-out")
        )
    ]
    if not accepted or not (refused or cut):
        return judged, {}

    def beyond(name: str, bound: Json) -> set[int]:
        is_count = "max" in bound and scheme.engine.inputs.known[name].kind == "integer"
        vectors = {at: judged[at].vector for at in (refused | cut.keys() if is_count else refused)}
        return {at for at, one in vectors.items() if outside({name: bound}, scheme.engine, one.op, one.input)}

    def candidates() -> list[tuple[str, Json, set[int]]]:
        return [(name, bound, beyond(name, bound)) for name, bound in _candidates(scheme, accepted)]

    options, limits, explained, judged = candidates(), dict[str, Json](), set[int](), list(judged)
    rounds = [one for one in accepted if one.op == "round"] or list(accepted)
    while options:
        name, bound, places = best = max(options, key=lambda option: len(option[2] - explained))
        options.remove(best)
        if not (new := sorted(places - explained)):
            break
        doubted = [judged[at].vector for at in new]
        trials = [*_afresh(scheme, doubted, subject), *_moved(scheme, name, doubted, rounds)]
        if played := _played(scheme, trials, {*cut.values()}, subject):
            accepted += played
            options = candidates()
        elif refused.isdisjoint(new) or not _refuses_most(scheme, rounds, subject):
            limits[name] = limits.get(name, {}) | bound
            for at in new:
                message = f"{name}: {judged[at].verdict.message}"
                judged[at] = Judged(judged[at].vector, Verdict("not-compared", "never-accepted", message))
            explained |= places
    return judged, limits
