"""Tell a model that explains some failures from one that fits them by luck, or is a fragment of their real cause."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from statistics import fmean

from fairvec.core.words import spread
from fairvec.faults.cause import Exchange
from fairvec.faults.evidence import WHOLE, Evidence
from fairvec.faults.model import Model, Models
from fairvec.faults.solving import digits, number_in
from fairvec_reference import InvalidInput

LIMIT = 1 / 20
"""A fault is named only if luck would do as well less often than this."""
HASH = 2.0**-64
JUDGEMENT = 1 / 6
ACCEPTED = 1 / 100
"""That an invalid input was not refused is nearly the whole of such a fault."""
SHARED_INPUT, SHARED_SITUATION = 1 / 16, 1 / 400
"""Faults crowd on the same odd inputs, and less on the same rules, so failing in the right place counts for no more."""
RULES = ("rules", "stakes")
MADE_UP = 2
"""The rarity from which a model is one of countless that could be written to fit."""
MAJORITY = 4
"""So many times as many failures as a model leaves, it must give."""
SAMPLE = 32
ANSWERS_WEIGHED = 2


def _answer_chance(evidence: Evidence, models: Models, case: Exchange, first: int) -> float:
    """Give the chance that an unrelated answer is the engine's, from a field on, as far as the models' is."""
    if "output" not in case.right:
        return ACCEPTED
    if "output" not in case.reply:
        return 0.5 if case.reply["error"] == "timeout" else 1.0
    reply, depth = evidence.trial(models, case)
    given = {name: case.reply["output"][name] for name in evidence.fields(case)[first:depth] if name != WHOLE}
    if reply.get("vague"):
        return 1.0
    if case.op == "map":
        sizes = cycle(case.engine.game.sizes(case.engine.params(case.input)))
        return max(math.prod(1 / size for size, _ in zip(sizes, given["values"][:64], strict=False)), HASH)
    if case.op in ("settle", "round"):
        try:
            return max(float(evidence.faulty.chance(case.input, given)), HASH)
        except InvalidInput:
            return 1.0
    return JUDGEMENT if case.op == "verify" else HASH


def _ways(count: int, chosen: int) -> float:
    return math.lgamma(count + 1) - math.lgamma(chosen + 1) - math.lgamma(count - chosen + 1)


def _is_blind(evidence: Evidence, models: Models, hits: Sequence[Exchange]) -> bool:
    """Tell whether models only fail on the same valid inputs as the engine, with no wrong answer to compare."""
    return all(
        "output" in case.right and ("output" not in case.reply or evidence.trial(models, case).reply.get("vague"))
        for case in hits
    )


def _misses(evidence: Evidence, base: Models, models: Models, left: Sequence[Exchange]) -> int:
    """Estimate how many of some failures the models change in the wrong field, to a value that is wrong too."""
    some = spread(left, SAMPLE)
    fields = (evidence.wrong_field(base, case) or WHOLE for case in some)
    changed = sum(evidence.value(base, *one) != evidence.value(models, *one) for one in zip(some, fields, strict=True))
    return changed * len(left) // max(len(some), 1)


def is_lucky(evidence: Evidence, base: Models, added: Models, hits: Sequence[Exchange], rivals: int) -> bool:
    """Tell whether one of so many rival models might well give these failures of one op by luck.

    Two things speak against luck: that the wrong answers are the same, and that the inputs that fail are the
    ones that the model says should. Each failure that the model gets wrong in another way speaks for it.
    """
    models, count, given = base + added, len(hits), set(hits)
    cases = [case for case in evidence.ops[hits[0].op] if "output" in case.right or "output" not in hits[0].right]
    kinds = {evidence.kind(base, case) for case in hits}
    left = [case for case in cases if not case.agrees and case not in given and evidence.kind(base, case) in kinds]
    spared = evidence.spared(base, added, hits[0].op)
    placed = _ways(count + len(left), count) - _ways(max(len(cases), count + len(left)), count)
    if not _is_blind(evidence, models, hits):
        is_of_rules = all(model.fault.trigger in RULES for model in added)
        placed = max(placed, count * math.log(SHARED_SITUATION if is_of_rules else SHARED_INPUT))
    first = 0
    if count == 1 and any(model.form.rarity >= MADE_UP for model in added):
        # Among so many, one will act on just this request, so only the fields that it mends speak for it.
        placed, first = 0, evidence.depth(base, hits[0])
    if "output" in hits[0].right:
        placed += _ways(count + _misses(evidence, base, models, left) + spared, count)
    solved = sum(model.form.solved for model in added)
    rivals = 1 if solved else rivals  # whatever the answer, some number would have been found
    if spared >= count or math.log(rivals) + placed < math.log(LIMIT):
        return spared >= count
    # An engine that gives few answers gives any of them often, and a number that was solved for fits by design.
    usual = Counter(repr(case.reply) for case in left if case.is_answered)
    chances = [
        max(_answer_chance(evidence, models, case, first), usual[repr(case.reply)] / (len(left) + 1))
        for case in spread(hits, ANSWERS_WEIGHED)
    ]
    compared = max(len({repr(case.reply) for case in hits}) - solved, 0) if solved else count
    return math.log(rivals) + placed + compared * fmean(map(math.log, chances)) >= math.log(LIMIT)


def _too_fine(evidence: Evidence, some: Sequence[Model], op: str, field: str) -> int:
    """Count the passes that have a field right in more digits than some models keep."""
    kept = min((model.form.digits for model in some if model.form.digits), default=0)
    values = (case.reply["output"].get(field) for case in evidence.ops[op] if kept and case.agrees and case.is_answered)
    return sum(digits(number_in(value) or 0) > kept + 1 for value in values)


def is_fragment(evidence: Evidence, models: Models, some: Sequence[Model], cases: Sequence[Exchange]) -> bool:
    """Tell whether failures of the same kind remain, so many that some models may be a part of their one cause."""
    base = tuple(model for model in models if model not in some)
    hits = [case for case in cases if evidence.depth(models, case) > evidence.depth(base, case)]
    if not hits or "output" not in hits[0].right:
        return not hits
    if _too_fine(evidence, some, hits[0].op, evidence.wrong_field(base, hits[0]) or WHOLE) >= len(hits):
        return True
    kinds = {evidence.kind(base, case) for case in hits}
    left = [one for one in cases if evidence.kind(models, one) in kinds and not evidence.is_led_astray(models, one)]
    if _is_blind(evidence, models, hits):
        return len(left) * MAJORITY > (len(hits) if "output" not in hits[0].reply else 0)
    if all(model.form.rarity for model in some):
        return len(left) * MAJORITY > len(hits)
    misses = _misses(evidence, base, models, left)
    # A near miss gives a wrong hash never, a wrong rule often, and a wrong boundary only as a patch on another fault.
    if all(model.fault.trigger in RULES or (base and model.fault.trigger == "edges") for model in some):
        return max(misses, len(left) * (len(hits) < MAJORITY)) * MAJORITY > len(hits)
    return misses > len(hits)
