"""Fit the steps that follow from the result, such as a bet's: their constants, roundings, comparisons and tables."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import accumulate, groupby, islice
from math import prod
from operator import itemgetter
from typing import TypeVar, cast

from fairvec.faults.solving import PLAIN_DIGITS, Number, digits, number_in, plainer, root_of
from fairvec.games.steps.mutants import arithmetic, logic
from fairvec.games.steps.mutants.editing import made, replaced
from fairvec.games.steps.mutants.places import Mutation, Site, called, sites
from fairvec.history.identify.drafts import Draft, Rounds
from fairvec.records.judge import RecordedRound
from fairvec_reference import InvalidInput, Mistake
from fairvec_reference.maths.chances import total
from fairvec_reference.steps.compiler import MAX_KEY
from fairvec_reference.steps.program import Expression, parse_expression
from fairvec_reference.steps.syntax import MAX_SOURCE, identifier, parse
from fairvec_reference.steps.values import Value, shown

MOST_CHANGES = 4
_SCORED = 7
"""A change is scored on so many wrong rounds, and as many others."""
_Answer = TypeVar("_Answer")


def _mutated(site: Site, mutation: Mutation) -> ast.stmt:
    return replaced(site.step.tree, {site.node: mutation.new, **mutation.also})


def with_change(
    draft: Draft, site: Site, change: Mutation | ast.AST, question: Callable[[], _Answer]
) -> _Answer | None:
    """Ask something of a draft with one node changed; None if it is then no program."""
    program, mutation = draft.program, change if isinstance(change, Mutation) else Mutation("", change)
    at = next(at for at, step in enumerate(program.steps) if step is site.step)
    with suppress(Mistake), draft.running(program.replaced(at, _mutated(site, mutation))):
        return question()
    return None


def _computed(draft: Draft, one: RecordedRound, field: str) -> Fraction | None:
    with suppress(InvalidInput, Mistake):
        return number_in(draft.engine.round(one.input).get(field))
    return None


def score(draft: Draft, rounds: Rounds, field: str) -> tuple[int, Fraction]:
    """Give how many rounds a draft gives, and less the sum of its relative errors in a field."""
    wrong = [one for one in rounds if not draft.gives([one])]
    pairs = [(_computed(draft, one, field), number_in(one.claim.get(field))) for one in wrong]
    errors = [abs(computed / claimed - 1) if computed and claimed else Fraction(1) for computed, claimed in pairs]
    return len(rounds) - len(pairs), -total(min(error, Fraction(1)) for error in errors)


def _constants(draft: Draft, site: Site, wrong: Rounds, field: str) -> Iterator[ast.expr]:
    """Solve for the plain numbers with which a constant gives a round that is now wrong."""
    start = logic.constant_of(site) or 0

    def response(one: RecordedRound, number: Number) -> Fraction | None:
        return with_change(draft, site, made("A", number), partial(_computed, draft, one, field))

    claims = [(one, claimed) for one in wrong if (claimed := number_in(one.claim.get(field))) and start]
    for one, claimed in islice(claims, 2):
        if (root := root_of(start, partial(response, one), claimed)) and root > 0:
            most, plain = max(PLAIN_DIGITS, digits(claimed) - 8), dict.fromkeys(map(Fraction, plainer(root)))
            yield from (made("A", near) for near in plain if digits(near) <= most and 50 * abs(near - root) < root)


def _changes(draft: Draft, site: Site, wrong: Rounds, field: str) -> Iterator[Mutation]:
    node, others = site.node, list(_constants(draft, site, wrong, field))
    if isinstance(node, ast.Call) and called(node) == "assume":
        others += node.args
    if site.is_whole and "win" in site.program.named:  # the prize may show on a loss, or not
        others.append(node.body if isinstance(node, ast.IfExp) else made("A if win else 0", node))
    yield from (Mutation("", one) for one in others)
    for operator in (logic.comparisons, arithmetic.roundings, arithmetic.other_values, arithmetic.doubles):
        yield from (one for one in operator(site) if called(one.new) != "assume")


def refitted(draft: Draft, rounds: Rounds, field: str, fixed: frozenset[str]) -> Draft | None:
    """Change one thing at a time, each time for the best, until the draft gives a field. `fixed` steps stay."""
    for _ in range(MOST_CHANGES):
        if not (wrong := [one for one in rounds if not draft.gives([one])][:_SCORED]):
            return draft
        rate = partial(score, draft, [*wrong, *[one for one in rounds if one not in wrong][:_SCORED]], field)
        free = {identifier(field), *draft.program.named[identifier(field)].rests_on} - fixed
        best, trees = rate(), {}
        for site in (one for one in sites(draft.engine, draft.program) if one.step.name in free):
            for change in _changes(draft, site, wrong, field):
                if (rated := with_change(draft, site, change, rate)) and rated > best:
                    best, trees = rated, {site.step.name: _mutated(site, change)}
        if not trees:
            return None
        draft = draft.rewritten(trees)
    return draft if draft.gives(rounds) else None


def table_key(draft: Draft, field: str) -> str:
    """If a decimal field is looked up in a table, write the list of what it is looked up by."""
    program, keys = draft.program, list[ast.expr]()
    node = getattr(program.named[identifier(field)].tree, "value", None)
    while isinstance(node, ast.Subscript):
        keys, node = [node.slice, *keys], node.value
    is_table = isinstance(node, ast.Name) and node.id in program.constants
    key = ast.unparse(ast.List(keys))
    return key if is_table and keys and "draw(" not in key and draft.engine.fields[field].kind == "decimal" else ""


def keys_of(draft: Draft, key: str, rounds: Rounds) -> list[str]:
    """Write the value of a key in each round, or nothing where the round lacks a param for it."""
    expression = Expression(key, {*draft.program.params, *draft.program.named})
    runs = [draft.engine.trace(one.input) for one in rounds]
    return [shown(expression(run), MAX_SOURCE) if expression.reads <= run.keys() else "" for run in runs]


def _is_key(value: Value) -> bool:
    return type(value) is str or (isinstance(value, int | Fraction) and abs(prod(value.as_integer_ratio())) <= MAX_KEY)


def _nested(cells: Sequence[tuple[Value, ...]], indent: str = "") -> str:
    """Write some sorted rows of keys and a value as tables within tables."""
    if len(cells[0]) == 1:
        return shown(cells[0][0], MAX_SOURCE)
    groups = ((key, [row[1:] for row in rows]) for key, rows in groupby(cells, itemgetter(0)))
    lines = (f"{indent}  {shown(key, MAX_SOURCE)}: {_nested(rows, indent + '  ')},\n" for key, rows in groups)
    return f"{{\n{''.join(lines)}{indent}}}"


def tabled(draft: Draft, rounds: Rounds, field: str, key: str, repeats: int) -> Draft | None:
    """Give a field from a table of what the rounds show, if at least `repeats` of them repeat a key, and all agree."""
    name, kind, cells = identifier(field), draft.engine.fields[field].kind, dict[tuple[Value, ...], Value]()
    blank = draft.rewritten({name: parse(f"{name} = None")[0]})
    read = partial(Expression, names={*blank.program.params, *blank.program.named})
    keys, traced = read(key), ((blank.engine.trace(one.input), one.claim.get(field)) for one in rounds)
    runs = [(run, value) for run, value in traced if value is not None and keys.reads <= run.keys()]
    parts = [ast.unparse(one) for one in cast(ast.List, parse_expression(key)).elts]
    columns = zip(parts, zip(*(keys(run) for run, _ in runs), strict=True), strict=False)
    parts = [part if all(map(_is_key, values)) else f"text({part} or '')" for part, values in columns]
    keys = read(f"[{', '.join(parts)}]")
    for run, value in runs:
        cells.setdefault(keys(run), number_in(value) if kind == "decimal" else value)
    if not cells or len(rounds) - len(cells) < repeats:
        return None
    table, unseen = f"{name.upper()}_SEEN", {"text": '""', "boolean": "False"}.get(kind, "0")
    # Looked up and not searched, since the search for vectors plays each round once for every cell that may be wrong.
    paths = list(accumulate((f"[{part}]" for part in parts), initial=table))
    is_seen = " and ".join(f"{part} in {path}" for part, path in zip(parts, paths, strict=False))
    rows = sorted(
        ((*one, value) for one, value in cells.items()), key=lambda row: [(type(at) is str, at) for at in row]
    )
    step = parse(f"{name} = {paths[-1]} if {is_seen} else assume({unseen})")[0]
    filled = draft.rewritten({name: step}, [f"{table} = {_nested(rows)}"]).cut_to(draft.engine.fields)
    return filled if filled.gives(rounds) else None
