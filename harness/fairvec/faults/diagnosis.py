"""Group an engine's failures by cause, and name the fault or the step behind each group."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fairvec.core.schemes.catalogue import Scheme, salt_of
from fairvec.core.text import plural
from fairvec.core.words import spread
from fairvec.faults.cause import Cause, Exchange, Observation
from fairvec.faults.evidence import Evidence
from fairvec.faults.faulty import MODELLED_OPS, SETTLING, FaultyEngine, Located
from fairvec.faults.findings import Findings
from fairvec.faults.model import Model
from fairvec.faults.ranges import open_range
from fairvec.faults.ranking import SAMPLE, Ranking, named
from fairvec.faults.search import FEWEST_TIED, Search
from fairvec.faults.shapes import LENGTH, MISSING, RULE, SHAPES, is_cut_short, mend
from fairvec.faults.significance import MAJORITY, is_fragment
from fairvec.faults.traits import describe, kept_apart, noun

SEARCH_ORDER = ("digest", "commit", "map", "settle", "round", "verify")
"""From the op with the fewest layers, where a fault is most often alone. Other ops are slow, and only confirm."""
MOST_DOUBTFUL = 4
MOST_SENTENCES, FEWEST_DEALS = 3, 3
FINEST = ("die-divisor-max", "die-divisor-span", "die-ceil")
"""These move a boundary by one word. A coarser slip would fail on far more draws."""
UNEXPLAINED_FIX = "Follow one of them by hand: `fairvec verify --explain` shows the value of each step of a round."


class _Group(NamedTuple):
    """A cause, and every failure in which it plays a part."""

    cause: Cause
    cases: list[Exchange]
    is_listed: bool = True
    """Whether it is a mistake that was not made up to fit."""


def _searched(evidence: Evidence) -> list[Findings]:
    ops = sorted(evidence.ops, key=lambda op: (*SEARCH_ORDER, op).index(op))
    findings = [Findings(evidence, op) for op in ops if not all(case.agrees for case in evidence.ops[op])]
    for one in findings:
        one.adopt(model for other in findings for model in other.found)
        # A verifier is judged only if most of its rounds are explained.
        rounds = [len(other.ranking.open) / len(evidence.ops["round"]) for other in findings if other.op == "round"]
        if one.op != "verify" or sum(rounds) < 1 / 2:
            Search(one).run()
        one.prune()
    for one in findings:  # a fault that one op shows too seldom to name, another may have shown
        if one.adopt(model for other in findings for model in other.found):
            one.prune()
    return findings


def _drop_fragments(evidence: Evidence, each: Findings, others: Iterable[Findings]) -> None:
    """Drop each mutant that fits all that one op shows, and is a fragment of what another does."""
    left = [case for one in others if one is not each for case in one.failures if case in one.ranking.open]
    for model in [one for one in each.found if left and one.form.step and (one.form.rarity or one.form.node)]:
        # If it gives a failure that is left in another op, then it was refuted there.
        is_refuted = any(evidence.depth((model,), case) > evidence.depth((), case) for case in spread(left, SAMPLE))
        if is_refuted or (model.form.rarity and is_fragment(evidence, each.found, [model], each.failures + left)):
            each.keep(each.without(model))


def _prefer_one_step(evidence: Evidence, each: Findings, findings: Sequence[Findings]) -> None:
    """Drop the far-fetched, seldom seen or inexact mutants that leave other causes, if one step does for all."""
    groups: dict[tuple[Model, ...], list[Exchange]] = {}
    for case, blamed in each.blame().items():
        groups.setdefault(tuple(blamed), []).append(case)
    hits = Counter(model for models, cases in groups.items() for model in models for _ in cases)
    mutants = (model for model in each.found if model.form.node or model.form.cell)
    refuted = [model for model in each.found if each.exceptions([model])]
    weak = [model for model in mutants if model.form.rarity or hits[model] < MAJORITY or model in refuted]
    groups = {models: cases for models, cases in groups.items() if set(models) <= set(weak)}
    found, steps = each.found, {model.form.step for model in weak}
    is_partial = any(evidence.wrong_field(found, case) for cases in groups.values() for case in cases)
    if weak and (len(groups) > 1 or len(steps) > 1 or is_partial or refuted):
        each.keep(each.without(*weak))
        where = _locate(evidence, findings, [case for some in groups.values() for case in spread(some, 2 * MAJORITY)])
        is_one = len(steps) == len({tuple(named(models)) for models in groups}) == 1
        if not where.is_whole or (is_one and where.step in steps):
            each.keep(found)
        elif where.step:
            evidence.located |= {case: where for cases in groups.values() for case in cases}


def _either(names: Iterable[str]) -> str:
    return " or ".join(f"`{name}`" if name else "the stream" for name in names)


def _fix(faulty: FaultyEngine, fix: str, step: str) -> str:
    source = faulty.source(step) if step else ""
    return f"{fix} The scheme has `{source}`." if source else fix


def _only_changes_the_salt(faulty: FaultyEngine, model: Model, cases: Sequence[Exchange]) -> bool:
    """Tell whether some failures all have a chain's salt, and a model would leave another salt alone."""
    salt = salt_of(faulty.scheme.engine).get("client_seed")
    if not salt or any(case.input.get("client_seed") != salt for case in cases):
        return False
    op, other = cases[0].op, cases[0].input | {"client_seed": salt[:2]}
    right = faulty.reply(op, other)
    with faulty.fitted(model):
        return faulty.reply(op, other) == right


def _named(evidence: Evidence, findings: Sequence[Findings]) -> Iterator[_Group]:
    faults: dict[tuple[str, str], dict[Model, list[Exchange]]] = {}
    for case, blamed in (pair for one in findings for pair in one.blame().items()):
        for model in blamed:
            faults.setdefault((model.fault.id, model.form.step), {}).setdefault(model, []).append(case)
    for (name, step), models in faults.items():
        cases, fault = list({case: None for some in models.values() for case in some}), next(iter(models)).fault
        largest = sorted(models, key=lambda model: -len(models[model]))
        sentences = list(dict.fromkeys(one.sentence for one in largest))[
            : MOST_SENTENCES if largest[0].form.node or largest[0].form.solved else 1
        ]
        ties = [tie for each in findings for model in models for tie in each.ties.get(model, ())]
        numbers = [one.form.chosen for one in (*models, *ties) if one.form.chosen and one.form.step == step]
        if numbers and len(models) == 1:
            each = next(one for one in findings if largest[0] in one.found)
            sentences += filter(None, [open_range(evidence, each.found, each.without(*models), numbers[0])])
        # Any slip near a boundary moves a draw to the same neighbour, and other bets on it add nothing to that.
        is_slip = (fault.trigger, fault.rule) == ("edges", "stream.md#mapping") and name not in FINEST
        is_loose = is_slip or largest[0].form.chosen
        if is_loose and (deals := len({repr(case.input | {"params": None}) for case in cases})) < FEWEST_DEALS:
            sentences.append(
                f"That rests on the draws of {plural(deals, noun(cases))}: another slip could look the same."
            )
        if elsewhere := [tie for tie in ties if step and tie.form.step not in ("", step)]:
            sentences.append(f"The answers cannot tell that from this: {elsewhere[0].sentence}")
            # A value that is only seen through other steps is wrong, whether as it is made or as it is taken.
            step *= len(cases) >= FEWEST_TIED and all(evidence.faulty.feeds(step, tie.form.step) for tie in elsewhere)
        others = sorted(set(MODELLED_OPS).intersection(evidence.ops) - {case.op for case in cases})
        if ops := [op for op in others if Ranking(evidence, (), list(evidence.ops[op])).breaks(tuple(models))]:
            sentences.append(f"It does not show in {' or '.join(ops)}, so look at the code that only the others use.")
        if escaped := [case for each in findings for case in each.exceptions(models) if case.agrees]:
            sentences.append(
                f"Yet it is right on {plural(len(escaped), noun(escaped))} that this would change: {escaped[0].id}."
            )
        alternatives = tuple(dict.fromkeys(tie.fault.id for tie in ties if tie.fault.id != name))
        fix, rule = _fix(evidence.faulty, fault.fix, step), f"docs/spec/{fault.rule}"
        if fault.trigger == "seeds" and _only_changes_the_salt(evidence.faulty, largest[0], cases):
            sentences.append("But it shows only on the chain's salt, of which your copy may just be mistyped.")
            fix = f"Compare your salt with the scheme's, {cases[0].input['client_seed']}."
        cause = Cause(
            evidence.faulty.scheme.id, (name,), " ".join(sentences), fix, rule, (), 0, alternatives, step=step
        )
        yield _Group(cause, cases, not largest[0].form.rarity)


def _locate(evidence: Evidence, findings: Sequence[Findings], cases: Sequence[Exchange]) -> Located:
    """Look for one more fault behind those of some failures that are wrong in a field, on top of the faults found."""
    found = {each.op: each.found for each in findings if each.op in SETTLING}
    cases = [case for case in cases if case.op in found and case.is_answered]
    if not cases:
        return Located()
    if len(known := {evidence.located.get(case) for case in cases}) == 1 and (where := known.pop()):
        return where
    base = found[cases[0].op]
    alike = [case for case in cases if found[case.op] == base]
    base = base if evidence.wrong_field(base, cases[0]) else ()
    fields = {case: field for case in alike if (field := evidence.wrong_field(base, case))}
    others = (case for op in SETTLING for case in evidence.ops.get(op, ()) if case.is_answered)
    passes = [case for case in others if evidence.wrong_field(base, case) is None]
    with evidence.faulty.fitted(*base):
        where = evidence.faulty.locate(fields, passes)
    # A field that only a made-up model has mended clears no step before it.
    is_left_over = all(evidence.wrong_field((), case) != field for case, field in fields.items())
    return (
        Located()
        if is_left_over and not where.says and any(one.form.rarity and one.form.step for one in base)
        else where
    )


def _described(
    evidence: Evidence, findings: Sequence[Findings], cases: list[Exchange], field: str, where: Located
) -> Cause:
    """Say what can be said of failures of one kind that no model gives."""
    faulty, scheme, step = evidence.faulty, evidence.faulty.scheme, where.step
    place = f" The fault is in {_either(where.suspects)}." * bool(where.suspects and not step)
    place += f" {where.says}" * bool(where.says)
    is_short = all(field in case.reply.get("output", ()) and is_cut_short(case, field) for case in cases)
    # Where other fields go wrong with it, the list is not just written shorter: the round took another course.
    if len(cases) > 1 and is_short and all(len(case.differences(case.right["output"])) == 1 for case in cases):
        summary = f"{SHAPES[LENGTH].cause.removesuffix('.')}: {field}.{place}"
        return Cause(scheme.id, (LENGTH,), summary, SHAPES[LENGTH].fix, scheme.spec, (), 0, step=step)
    summary = describe(cases, _passes(evidence, cases), field) + place
    doubtful = (one.added for each in findings for one in each.doubtful if set(one.hits) >= set(cases))
    names = list(dict.fromkeys(" + ".join(model.fault.id for model in added) for added in doubtful))
    if 0 < len(names) <= MOST_DOUBTFUL:
        summary += f" {' or '.join(names)} would give the same, but so might luck: more rounds would tell."
    return Cause(scheme.id, (), summary, _fix(faulty, UNEXPLAINED_FIX, step), scheme.spec, (), 0, step=step)


def _passes(evidence: Evidence, failures: Sequence[Exchange]) -> list[Exchange]:
    ops = {case.op for case in failures}
    return [case for op, cases in evidence.ops.items() for case in cases if op in ops and case.agrees]


def _unexplained(evidence: Evidence, findings: Sequence[Findings]) -> Iterator[_Group]:
    kinds: dict[tuple[str, bool, str | None], list[Exchange]] = {}
    for each in findings:
        for case, blamed in each.blame().items():
            error, is_valid, field = kind = evidence.kind(each.found, case)
            # A field that is right as it stands shows only that the engine does not carry a fault on.
            is_open = field is not None and not (field and case.has(field, case.right["output"]))
            if (is_open and not evidence.is_led_astray(tuple(blamed), case)) or not blamed:
                kind = kind if is_open else evidence.kind((), case)
                kinds.setdefault(kind if case.op in SETTLING else (error, is_valid, ""), []).append(case)
    groups = [
        (kind[2], cases) for kind, alike in kinds.items() for cases in kept_apart(alike, _passes(evidence, alike))
    ]
    # One fault may show first in several fields.
    shared = _locate(evidence, findings, [case for field, cases in groups if field for case in cases])
    is_shared = shared.says or sum(bool(field) for field, _ in groups) < 2
    if shared.step:
        merged = [(field, cases) for field, cases in groups if field]
        groups = [
            (merged[0][0], [case for _, cases in merged for case in cases]),
            *(one for one in groups if not one[0]),
        ]
    for field, cases in groups:
        where = Located() if not field else shared if is_shared else _locate(evidence, findings, cases)
        if where.says and not (is_shared or where.is_exact):  # a part of the failures may point past their one cause
            where = Located("", tuple(dict.fromkeys((*where.suspects, *shared.suspects))))
        yield _Group(_described(evidence, findings, cases, field or "", where), cases, is_listed=False)


def _misshapen(scheme: Scheme, failures: Sequence[Exchange]) -> Iterator[_Group]:
    for name, shape in SHAPES.items():
        if cases := [case for case in failures if name in case.shapes]:
            fields = list(dict.fromkeys(field for case in cases for field in case.shapes[name]))
            summary = f"{shape.cause.removesuffix('.')}: {', '.join(fields)}."
            step = (
                fields[0]
                if scheme.engine.steps and len(fields) == 1 and name != MISSING and fields[0] in scheme.engine.fields
                else ""
            )
            yield _Group(Cause(scheme.id, (name,), summary, shape.fix, RULE, (), 0, step=step), cases)


def _follows(cases: list[Exchange], first: list[Exchange], evidence: Evidence) -> bool:
    """Tell whether some failures are among those of a first cause, or are a few more in the same field."""
    kinds = {evidence.kind((), case) for case in first}
    is_rest = len(cases) * MAJORITY < len(first) and all(evidence.kind((), case) in kinds for case in cases)
    return is_rest or set(cases) <= set(first)


def _without_sequels(evidence: Evidence, groups: Sequence[_Group]) -> Iterator[_Group]:
    """Name no second step for an unlisted cause that may be the rest of a first, which most rounds do not show."""
    rounds = sum(len(evidence.ops.get(op, ())) for op in SETTLING)
    for at, group in enumerate(groups):
        rare = (
            one for one in groups[:at] if one.cause.step not in ("", group.cause.step) and 2 * len(one.cases) < rounds
        )
        first = next((one.cause.step for one in rare if _follows(group.cases, one.cases, evidence)), "")
        if first and group.cause.step and not group.is_listed:
            summary = f"{group.cause.summary} That may only follow from the fault in `{first}`."
            yield group._replace(cause=group.cause._replace(step="", summary=summary))
        else:
            yield group


def _joined(one: Cause, other: Cause) -> Cause:
    return one._replace(
        faults=other.faults + one.faults,
        summary=f"{other.summary} {one.summary}",
        fix=f"{other.fix} {one.fix}",
        alternatives=other.alternatives + one.alternatives,
        step=one.step or other.step,
    )


def _shared_out(groups: Iterable[_Group], failures: Sequence[Exchange]) -> list[Cause]:
    """Give a failure with several causes to one that is not known, or else to the rarest.

    A fault that is then left with no failure joins one that took some. Causes in two steps stay two, and share them.
    """
    causes: list[Cause] = []
    taken: set[str] = set()
    for cause, cases, _ in sorted(groups, key=lambda group: (bool(group.cause.faults), len(group.cases))):
        ids = {case.id for case in cases}
        own = ids - taken
        taken |= own
        takers = (at for at, one in enumerate(causes) if one.faults and ids.issuperset(one.explains))
        at = next((at for at in takers if len({causes[at].step, cause.step} - {""}) < 2), None)
        if not own and at is not None:
            causes[at] = _joined(cause, causes[at])._replace(explains=causes[at].explains)
        else:
            causes.append(cause._replace(explains=tuple(case.id for case in failures if case.id in (own or ids))))
    return [cause._replace(failures=len(failures)) for cause in causes]


def diagnose(faulty: FaultyEngine, observations: Iterable[Observation]) -> list[Cause]:
    """Give one cause for each fault, the largest first, and last the groups of failures that no fault fits."""
    cases = [Exchange(*observation, faulty.scheme.engine) for observation in observations]
    failures = [case for case in cases if not case.agrees]
    mend(cases)
    evidence = Evidence(faulty, cases)
    findings = _searched(evidence)
    settling = [one for one in findings if one.op in SETTLING]
    for each in settling:
        _drop_fragments(evidence, each, settling)
        _prefer_one_step(evidence, each, findings)
    groups = [*_misshapen(faulty.scheme, failures), *_named(evidence, findings), *_unexplained(evidence, findings)]
    causes = _shared_out(_without_sequels(evidence, groups), failures)
    return sorted(causes, key=lambda cause: (not cause.faults, -len(cause.explains)))
