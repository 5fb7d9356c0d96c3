"""Give a draft that has the result the other fields that the rounds show, with steps taken from known schemes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.identify.drafts import Draft, Rounds
from fairvec.history.identify.result import settings
from fairvec.history.identify.rounds import BET_FIELDS, Recorded, is_number
from fairvec.history.identify.rules import refitted, score, table_key, tabled
from fairvec.history.identify.streams import SURE
from fairvec.history.identify.tables import RANGED, Ticketed, keys_among, table_of
from fairvec_reference import InvalidInput, InvalidScheme, Mistake
from fairvec_reference.inputs import Json
from fairvec_reference.steps.syntax import identifier, parse
from fairvec_reference.steps.values import shown

_REFITTED, _TABLES_TRIED = 3, 20
_WIDEST = {"integer": {"min": 0, "max": 10**6}, "decimal": {}}


def _widened(param: Json, cells: Sequence[str]) -> Json:
    """Let a param have the values that the rows give it."""
    wide = {key: value for key, value in param.items() if key not in ("min", "max", "places")}
    wide |= _WIDEST.get(param["type"], {})
    if "list" in param:
        return wide | {"list": param["list"] | {"min": 1, "max": 100}}
    words = sorted({cell.strip().lower() for cell in cells} - {"", *map(str, param.get("choices", ()))})
    more = [int(word) if word.isdecimal() else word for word in words]
    return wide | ({"choices": [*param["choices"], *more]} if "choices" in param else {})


def _options(
    draft: Draft, result: str, field: str, recorded: Recorded, schemes: Sequence[Scheme]
) -> Iterator[tuple[Draft, Rounds]]:
    """Yield the draft with each known scheme's steps for a field, where the rows give what those need."""
    seen = set()
    for scheme in (one for one in schemes if one.engine.steps and field in one.engine.fields):
        theirs = scheme.definition.get("params", {})
        wide = {name: _widened(param, recorded.cells(name)) for name, param in theirs.items()}
        for params, requires in ((theirs, True), (wide, False)):
            with suppress(FairvecError, InvalidInput, InvalidScheme, Mistake):
                option = Draft(scheme.definition | {"params": params}).cut_to([field], requires=requires, onto=draft)
                if option.definition["steps"] in seen or option.drawing_calls() > draft.drawing_calls():
                    break
                rounds = list(recorded.read(option.engine, result))
                needs = option.program.named[identifier(field)].needs
                priced = [one for one in rounds if needs <= {*map(identifier, option.engine.params(one.input))}]
                seen.add(option.definition["steps"])
                if any(one.claim.get(field) is not None for one in priced):
                    yield option, rounds
                break


def _with_field(draft: Draft, field: str, options: Sequence[tuple[Draft, Rounds]]) -> Draft | None:
    """Take the first steps that give a field as they are, or with the table that the rounds show, or refitted."""
    for option, rounds in options:
        if option.gives(rounds):
            return option
    for option, rounds in options:
        with suppress(InvalidInput, Mistake):
            if (key := table_key(option, field)) and (filled := tabled(option, rounds, field, key, 0)):
                return filled
    fixed = frozenset(draft.program.named)
    for option, rounds in sorted(options, key=lambda one: score(one[0], one[1][:12], field), reverse=True)[:_REFITTED]:
        with suppress(InvalidInput, Mistake):
            if refit := refitted(option, rounds, field, fixed):
                return refit
    return None


def _by_ranges(blank: Draft, rounds: Rounds, field: str, ticket: str) -> Draft | None:
    """Give a field by ranges of a step that is a number."""
    name, runs = identifier(field), [blank.engine.trace(one.input) for one in rounds]
    results = [one.claim[field] for one in rounds]
    results = results if blank.engine.fields[field].kind == "text" else [*map(Fraction, results)]
    is_number = all(type(run.get(ticket)) in (int, Fraction) for run in runs)
    for key in keys_among([dict(blank.engine.params(one.input)) for one in rounds]) if is_number else ():
        pairs = {Ticketed(run.get(key, ""), run[ticket], result) for run, result in zip(runs, results, strict=True)}
        if (table := table_of([*pairs], segments=False)) and table.luck * _TABLES_TRIED < SURE:
            steps, read = table.steps(name, key, ticket)
            keyed = {key: {"type": "choice", "choices": [*table.ranges]}} if key else {}
            filled = blank.changed(params=blank.definition.get("params", {}) | keyed)
            return filled.rewritten(
                {name: parse(f"{name} = {read}")[0]}, [*[RANGED] * (RANGED not in blank.steps), steps]
            )
    return None


def following(
    draft: Draft, field: str, kind: str, params: Json, read: Callable[[Draft], Rounds], repeating: float = 0.5
) -> Draft | None:
    """Take a field to follow from the settings and one other field: as a count of its items, or by a table.

    A table of single values needs a share of the rounds to be `repeating` another's cell.
    """
    params, name, fields = params | draft.definition.get("params", {}), identifier(field), draft.engine.fields
    keys = {name: one for name, one in params.items() if one["type"] != "decimal"}
    parts = [f"len({name})" if "list" in one else identifier(name) for name, one in keys.items()]
    with suppress(FairvecError, InvalidInput, InvalidScheme, Mistake):
        outcome = draft.definition["outcome"] | {field: kind}
        blank = draft.changed(params=params, steps=f"{draft.steps}{name} = None\n", outcome=outcome)
        every = [one for one in read(blank) if field in one.claim]
        rounds = [one for one in every if one.claim[field] is not None]
        # No prize may have a range of its own, or else an empty cell only lacks its value.
        readings = [every] * (kind == "text" and len(every) > len(rounds)) + [rounds]
        varies = len({repr(one.claim[field]) for one in rounds}) > 2
        for other in (identifier(one) for one in fields if fields[one].depth == 1 and kind == "integer" and varies):
            for item in sorted({*blank.engine.trace(rounds[0].input).get(other, ())})[:2]:
                counted = parse(f"{name} = sum([one == {shown(item, 100)} for one in {other}])")[0]
                if (filled := blank.rewritten({name: counted})).gives(rounds):
                    return filled.cut_to(outcome)
        for other in reversed([identifier(name) for name, one in fields.items() if not one.depth and name != "win"]):
            key, repeats = f"[{', '.join([*parts, other])}]", max(3, int(repeating * len(rounds)))
            ranged = (_by_ranges(blank, some, field, other) for some in readings if rounds)
            if found := tabled(blank, rounds, field, key, repeats) or next(filter(None, ranged), None):
                return found
    return None


def _from_a_table(draft: Draft, result: str, field: str, recorded: Recorded) -> Draft | None:
    params = {name: one for name, one in settings(recorded, result).items() if name in recorded.known_params}
    kind = "decimal" if all(map(is_number, recorded.cells(field))) else "text"
    repeating = 0.5 if field in recorded.spare else 0.1
    return following(draft, field, kind, params, lambda blank: [*recorded.read(blank.engine, result)], repeating)


def extended(draft: Draft, result: str, recorded: Recorded, schemes: Sequence[Scheme]) -> tuple[Draft, list[str], bool]:
    """Add each field that can be fitted. Also name the others, and tell whether one of those had a rule to try."""
    if not draft.engine.steps:
        is_paid = draft.gives(recorded.read(draft.engine, result))
        return (draft, [], False) if is_paid else (draft.changed(money=None), ["payout"], False)
    related = {name for one in schemes if result in one.engine.fields for name in one.engine.fields} | {*BET_FIELDS}
    present = {*recorded.results} & related - {result, *draft.engine.inputs.known}
    left_out, unexplained = [], False
    for field in sorted(present, key=lambda name: (BET_FIELDS.index(name) + 1 if name in BET_FIELDS else 0, name)):
        options = list(_options(draft, result, field, recorded, schemes))
        fitted = _with_field(draft, field, options)
        if not fitted and field not in ("hits", "win", "payout"):
            fitted = _from_a_table(draft, result, field, recorded)
        if fitted:
            draft = fitted
        else:
            left_out.append(field)
            unexplained |= bool(options) and field != "payout"
    for field in recorded.possible_results():  # with only two values, it may well tell how a bet went
        is_new = field in recorded.spare and field not in (result, recorded.unnamed, *draft.engine.inputs.known)
        if is_new and recorded.holds_names(field) and len({*recorded.cells(field)}) > 2:
            draft = _from_a_table(draft, result, field, recorded) or draft
    return draft, left_out, unexplained
