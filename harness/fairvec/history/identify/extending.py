"""Give a draft that has the result the other fields that the rounds show, with steps taken from known schemes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.identify.drafts import Draft, Rounds
from fairvec.history.identify.result import settings
from fairvec.history.identify.rounds import BET_FIELDS, NUMBER, Recorded
from fairvec.history.identify.rules import refitted, score, table_key, tabled
from fairvec_reference import InvalidInput, InvalidScheme, Mistake
from fairvec_reference.inputs import Json
from fairvec_reference.steps.syntax import identifier

_REFITTED = 3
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


def _from_a_table(draft: Draft, result: str, field: str, recorded: Recorded) -> Draft | None:
    """Take a field to follow from the game's settings and one other field, if enough rounds repeat those and agree."""
    known = {name for engine in recorded.engines for name in engine.inputs.known}
    params = {name: one for name, one in settings(recorded, result).items() if name in known}
    params |= draft.definition.get("params", {})
    keys = {name: one for name, one in params.items() if one["type"] != "decimal"}
    parts = [f"len({name})" if "list" in one else identifier(name) for name, one in keys.items()]
    kind = "decimal" if all(map(NUMBER.fullmatch, recorded.cells(field))) else "text"
    with suppress(FairvecError, InvalidInput, Mistake):
        steps, outcome = f"{draft.steps}{identifier(field)} = None\n", draft.definition["outcome"] | {field: kind}
        blank = draft.changed(params=params, steps=steps, outcome=outcome)
        rounds = list(recorded.read(blank.engine, result))
        for other in reversed([name for name, one in draft.engine.fields.items() if not one.depth and name != "win"]):
            key = f"[{', '.join([*parts, identifier(other)])}]"
            if filled := tabled(blank, rounds, field, key, max(3, len(rounds) // 10)):
                return filled
    return None


def extended(draft: Draft, result: str, recorded: Recorded, schemes: Sequence[Scheme]) -> tuple[Draft, list[str], bool]:
    """Add each field that can be fitted. Also name the others, and tell whether one of those had a rule to try."""
    if not draft.engine.steps:
        is_paid = draft.gives(recorded.read(draft.engine, result))
        return (draft, [], False) if is_paid else (draft.changed(money=None), ["payout"], False)
    related = {name for one in schemes if result in one.engine.fields for name in one.engine.fields} | {*BET_FIELDS}
    shown = {*recorded.results} & related - {result, *draft.engine.inputs.known}
    left_out, unexplained = [], False
    for field in sorted(shown, key=lambda name: (BET_FIELDS.index(name) + 1 if name in BET_FIELDS else 0, name)):
        options = list(_options(draft, result, field, recorded, schemes))
        fitted = _with_field(draft, field, options)
        if not fitted and field not in ("hits", "win", "payout"):
            fitted = _from_a_table(draft, result, field, recorded)
        if fitted:
            draft = fitted
        else:
            left_out.append(field)
            unexplained |= bool(options) and field != "payout"
    return draft, left_out, unexplained
