"""Run the steps of many rounds at once (docs/spec/steps.md).

Each value is a column. A branch runs on the rows that take it, and the body of a comprehension on a row for each item.
Wherever the reference would refuse a round or find a mistake, `Declined` names the round, and nothing is given.
"""

import ast
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from fairvec.bulk import integers, sequences
from fairvec.bulk.batch import MAX_WORD_BITS, Batch
from fairvec.bulk.columns import (
    MAX_ITEMS,
    Column,
    Lists,
    as_lists,
    chained,
    column_of,
    constant,
    groups,
    is_constant,
    merged,
    packed_lists,
    ratio,
    small_codes,
)
from fairvec.bulk.draws import Declined, Stream
from fairvec.bulk.integers import NoShortcut
from fairvec.bulk.native import Array, Mask
from fairvec.bulk.numbers import doubles, lone, wholes
from fairvec.bulk.operations import apply
from fairvec.bulk.sequences import truth
from fairvec.bulk.sha import as_bytes
from fairvec.bulk.strings import Strings, TooLarge, starts_of
from fairvec_reference.inputs import MAX_JSON_INTEGER
from fairvec_reference.steps.assumptions import ASSUMPTIONS, DOUBLES_SLACK, Choices
from fairvec_reference.steps.compiler import ASSUMES, DIGESTS, DRAWS, Function
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.values import MAX_WORK, from_json

MAX_OPERATIONS = 300_000
_MODES = ("floor", "half_up", "half_even")
_EFFECTS = {"draw": DRAWS, "take": DRAWS, "digest": DIGESTS}
_BEFORE_CURSOR = {"digest": 0, "draw": 1, "take": 2}
_REMEMBERED = 4096
_UNSET = object()


class Scope:
    """Some rows, the round of each, and the values that they can name: their own, or those of an outer scope."""

    def __init__(self, rounds: Array, own: dict[str, Column], outer: "Scope | None" = None, rows: Any = None) -> None:
        self.rounds, self.own, self.outer, self.rows = rounds, own, outer, rows
        self._taken: dict[str, Column] = {}

    def __len__(self) -> int:
        return len(self.rounds)

    def find(self, name: str) -> Column | None:
        """Give a value, unless it is absent or has not been assigned."""
        if name in self.own or not self.outer:
            return None if (found := self.own.get(name)) is _UNSET else found
        if name not in self._taken:
            self._taken[name] = None if (found := self.outer.find(name)) is None else found.take(self.rows)
        return self._taken[name]

    def inner(self, rows: Array) -> "Scope":
        """Give a scope inside this one, whose rows stand for some of these."""
        return Scope(self.rounds.take(rows), {}, self, rows)

    def narrowed(self, keep: Mask) -> "Scope":
        """Keep some rows of an inner scope."""
        if len(rows := np.flatnonzero(keep)) == len(self):
            return self
        own = {name: one if one is _UNSET else one.take(rows) for name, one in self.own.items() if len(rows)}
        return Scope(self.rounds.take(rows), own, self.outer, self.rows.take(rows))


def _joined(scopes: Sequence[Scope | None]) -> Scope | None:
    """Put narrowed scopes together again."""
    found = [scope for scope in scopes if scope]
    if len(found) < 2:
        return found[0] if found else None
    columns = {name: [scope.own[name] for scope in found] for name in found[0].own}
    own = {name: _UNSET if any(one is _UNSET for one in each) else chained(each) for name, each in columns.items()}
    rounds, rows = (np.concatenate(each) for each in zip(*((one.rounds, one.rows) for one in found), strict=True))
    return Scope(rounds, own, found[0].outer, rows)


class _Exits(NamedTuple):
    """The rows that have left a function, with what they return, and those that have left its innermost loop."""

    returned: list[tuple[Array, Column]]
    broken: list[Scope]


@lru_cache(_REMEMBERED)
def _names(node: ast.AST) -> frozenset[str]:
    return frozenset(one.id for one in ast.walk(node) if isinstance(one, ast.Name))


@lru_cache(_REMEMBERED)
def _draws_once(node: ast.expr) -> bool:
    """Tell whether one call alone draws, and it has no cursor."""
    calls = [(ast.unparse(one.func), len(one.args)) for one in ast.walk(node) if isinstance(one, ast.Call)]
    return [count - _BEFORE_CURSOR[name] for name, count in calls if _EFFECTS.get(name) == DRAWS] == [0]


def _assigned(function: ast.FunctionDef) -> set[str]:
    statements = list(ast.walk(function))
    targets = [one.target for one in statements if isinstance(one, ast.For)]
    targets += [target for one in statements if isinstance(one, ast.Assign) for target in one.targets]
    return {name for target in targets for name in _names(target)}


@lru_cache(_REMEMBERED)
def _first_clause(node: ast.ListComp | ast.DictComp) -> tuple[ast.comprehension, ast.expr, bool]:
    """Give a comprehension's first clause, what to work out for each of its items, and whether that is a list."""
    item = node.elt if isinstance(node, ast.ListComp) else ast.List([node.key, node.value])
    clause, *rest = node.generators
    body = ast.ListComp(item, rest) if rest else ast.List([item]) if clause.ifs else item
    if clause.ifs:
        body = ast.IfExp(ast.BoolOp(ast.And(), clause.ifs), body, ast.List([]))
    return clause, body, body is not item


class ArrayRounds:
    """The rounds of a batch under way. `choices` is the reading of each assumption, as in the reference's `Run`."""

    def __init__(self, program: Program, batch: Batch, given: Mapping[str, Column]) -> None:
        """`given` holds the params, and the value of any step that is not to be run."""
        self.program, self.batch, self.stream = program, batch, Stream(batch)
        fixed = {name: one for name, one in program.constants.items() if name in program.named}
        own: dict[str, Column] = {name: constant(one, len(batch)) for name, one in fixed.items()}
        own |= {
            name: replace(text.take(batch.pair), kind=str)
            for name, text in batch.pairs.texts.items()
            if name in program.reads
        }
        own |= {"nonce": ratio(integers.from_unsigned(batch.nonce))} if "nonce" in program.reads else {}
        self.values = Scope(np.arange(len(batch)), own | dict(given))
        self.choices: Choices | None = None
        self.slack = np.zeros(len(batch))
        """By what share a reading lets each round's decimals be off."""
        self._functions: dict[str, Step] = {}
        self._operations = self._work = 0

    def finish(self, steps: Sequence[Step] | None = None) -> dict[str, Column]:
        """Run the steps that are not absent, or some of them, and give every value by its name."""
        scope = self.values
        for step in [step for step, _ in self.program.varying] if steps is None else steps:
            self._functions = self._functions_of(step)
            try:
                match step.tree if step.needs <= scope.own.keys() else None:
                    case ast.Assign(value=value):
                        scope.own[step.name] = self._value(value, scope)
                    case ast.Expr(ast.Call(args=[condition, _])):
                        self._require(scope, truth(self._value(condition, scope)))
            except NoShortcut:
                raise Declined(scope.rounds) from None
        return scope.own

    def _functions_of(self, step: Step) -> dict[str, Step]:
        named = self.program.named
        return {name: named[name] for name in step.reads & named.keys() if isinstance(named[name].code, Function)}

    def _require(self, scope: Scope, holds: Any) -> None:
        if not np.all(holds):
            raise Declined(scope.rounds[~np.broadcast_to(holds, len(scope))])

    def _value(self, node: ast.expr | None, scope: Scope) -> Column:
        self._operations, self._work = self._operations + 1, self._work + len(scope)
        self._require(scope, self._operations < MAX_OPERATIONS and self._work < MAX_WORK * len(self.batch) // 8)
        operation: object = type(node)
        operands: Sequence[ast.expr | None]
        match node:
            case None | ast.Constant():
                return constant(node and from_json(node.value), len(scope))
            case ast.Name(name):
                self._require(scope, (found := scope.find(name)) is not None)
                return found
            case ast.UnaryOp(ast.Not(), operand):
                return ~truth(self._value(operand, scope))
            case ast.IfExp(test, body, orelse):
                holds = truth(self._value(test, scope))
                return self._either(scope, holds, lambda s: self._value(body, s), lambda s: self._value(orelse, s))
            case ast.BoolOp(op, operands):
                return self._decided(isinstance(op, ast.Or), operands, scope)
            case ast.Compare(left, ops, rights):
                return self._compared(self._value(left, scope), [*zip(ops, rights, strict=True)], scope)
            case ast.ListComp() | ast.DictComp():
                return self._once_each(node, scope, [], lambda some, _: self._gathered(node, some))
            case ast.Call(ast.Name(name)):
                return self._call(name, node, scope)
            case ast.Dict(keys, values):
                operands = [ast.List([ast.List([key, one]) for key, one in zip(keys, values, strict=True) if key])]
            case ast.Subscript(items, ast.Slice(lower, upper, step)):
                operation, operands = ast.Slice, [items, lower, upper, step]
            case ast.Subscript(items, at):
                operands = [items, at]
            case ast.List(items):
                operands = items
            case ast.BinOp(left, op, right):
                operation, operands = type(op), [left, right]
            case ast.UnaryOp(op, operand):
                operation, operands = type(op), [operand]
            case _:
                raise Declined(scope.rounds)
        return apply(operation, [self._value(operand, scope) for operand in operands], scope.rounds)

    def _either(self, scope: Scope, holds: Array, *branches: Callable[[Scope], Column]) -> Column:
        sides = zip((np.flatnonzero(holds), np.flatnonzero(~holds)), branches, strict=True)
        return merged(len(scope), [(rows, branch(scope.inner(rows))) for rows, branch in sides if len(rows)])

    def _decided(self, stops_at: bool, operands: Sequence[Any], scope: Scope) -> Column:
        first, rest = self._value(operands[0], scope), operands[1:]
        if not rest:
            return first
        stops = truth(first) == stops_at
        return self._either(scope, stops, lambda s: first.take(s.rows), lambda s: self._decided(stops_at, rest, s))

    def _compared(self, left: Column, links: list[tuple[ast.cmpop, ast.expr]], scope: Scope) -> Column:
        right, rest = self._value(links[0][1], scope), links[1:]
        holds = truth(apply(type(links[0][0]), [left, right], scope.rounds))
        if rest and len(rows := np.flatnonzero(holds)):
            holds = holds.copy()
            holds[rows] = self._compared(right.take(rows), rest, scope.inner(rows))
        return holds

    def _reads(self, *nodes: ast.AST) -> tuple[set[str], set[str]]:
        """Give the names that some code holds, and all that the functions among them read, as in `Step.reads`."""
        names = {one for node in nodes for one in _names(node)}
        effects = {_EFFECTS.get(name, ASSUMES) for name in names & {*_EFFECTS, *ASSUMPTIONS}}
        return names, effects.union(*(self._functions[name].reads for name in names & self._functions.keys()))

    def _once_each(self, node: ast.expr, scope: Scope, given: list[Column], work: Callable[..., Column]) -> Column:
        """Do some work on one of each set of rows that are alike in all that it reads, if such sets are plainly few."""
        names, reads = self._reads(node)
        top = self.values.inner(scope.rounds)
        keys = [one for one in (*given, *map(scope.find, names), *map(top.find, reads)) if one is not None]
        ways = math.prod(codes[1] if (codes := small_codes(key)) else math.inf for key in keys)
        if reads & {DRAWS, DIGESTS} or (self.choices is not None and ASSUMES in reads) or 4 * ways > len(scope):
            return work(scope, given)
        alike = groups(len(scope), *keys)
        try:
            return work(scope.inner(alike.first), [one.take(alike.first) for one in given]).take(alike.of)
        except Declined as declined:
            failed = np.isin(scope.rounds.take(alike.first), declined.rounds)
            raise Declined(scope.rounds[failed.take(alike.of)]) from None

    def _lists(self, column: Column, scope: Scope) -> Lists:
        with suppress(NoShortcut):
            return as_lists(column)
        return as_lists(apply(ast.For, [column], scope.rounds))

    def _store(self, target: ast.expr, value: Column, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope.own[target.id] = value
        elif isinstance(target, ast.List):
            lists = self._lists(value, scope)
            self._require(scope, lists.lengths == len(target.elts))
            for place, part in enumerate(target.elts):
                self._store(part, lists.items.take(lists.starts + place), scope)

    def _mapped(self, lists: Lists, target: ast.expr, body: ast.expr, scope: Scope) -> Lists:
        """Work out an expression for each item. If it draws in several places, the items must take turns."""
        names, reads = self._reads(body)

        def value(owner: Array, items: Callable[[], Column]) -> Column:
            inner = scope.inner(owner)
            if isinstance(target, ast.List) or _names(target) & names:
                self._store(target, items(), inner)
            return self._value(body, inner)

        if not (total := lists.lengths.sum()):
            return lists
        if total > MAX_ITEMS:
            raise TooLarge
        at_once = (
            DRAWS in reads and _draws_once(body) and not self.stream.is_wide and not names & self._functions.keys()
        )
        match body:
            case ast.Call(ast.Name("draw"), [ast.Constant() as size]) if at_once and isinstance(target, ast.Name):
                greatest = self._greatest(self._value(size, scope), scope)
                drawn = self.stream.draw(scope.rounds, greatest, lists.lengths)
                return packed_lists(lists.lengths, ratio(integers.from_unsigned(drawn)))
        if at_once or DRAWS not in reads:
            return packed_lists(lists.lengths, value(np.arange(len(lists)).repeat(lists.lengths), lists.flat))
        starts, turns = starts_of(lists.lengths), []
        for place in range(lists.lengths.max()):
            rows = np.flatnonzero(lists.lengths > place)
            turns.append(
                (starts.take(rows) + place, value(rows, partial(lists.items.take, lists.starts.take(rows) + place)))
            )
        return Lists(starts, lists.lengths, merged(total, turns))

    def _gathered(self, node: ast.ListComp | ast.DictComp, scope: Scope) -> Column:
        clause, body, nests = _first_clause(node)
        found = self._mapped(self._lists(self._value(clause.iter, scope), scope), clause.target, body, scope)
        found = sequences.flattened(found) if nests else found
        return found if isinstance(node, ast.ListComp) else apply(ast.Dict, [found], scope.rounds)

    def _call(self, name: str, node: ast.Call, scope: Scope) -> Column:
        if name in self._functions:
            given = [self._value(one, scope) for one in node.args]
            return self._once_each(node.func, scope, given, partial(self._invoked, self._functions[name]))
        if name == "given":
            return constant(self.values.find(ast.unparse(node.args[0])) is not None, len(scope))
        if name in ASSUMPTIONS:
            return self._assumed(name, node, scope)
        given = [self._value(one, scope) for one in node.args]
        if name in _EFFECTS:
            return self._drawn(name, given, scope)
        options = {one.arg: one.value for one in node.keywords}
        if not options:
            return apply(name, given, scope.rounds)
        keys = lists = self._lists(given[0] if len(given) == 1 else sequences.listing(*given), scope)
        reverse = truth(self._value(options.get("reverse"), scope)) | (name == "max")
        if isinstance(key := options.get("key"), ast.Lambda):
            keys = self._mapped(lists, ast.Name(key.args.args[0].arg), key.body, scope)
        found = apply(ast.Lambda, [lists, keys, reverse], scope.rounds)
        return found if name == "sorted" else apply(ast.Subscript, [found, constant(0, len(scope))], scope.rounds)

    def _assumed(self, name: str, node: ast.Call, scope: Scope) -> Column:
        """Read an assumption as the scheme does, or as `choices` has it. Only the reference knows any further ones."""
        count = {"assume": len(node.args), "rounded": len(_MODES) * (len(node.args) - 1) + 1, "approximately": 2}.get(
            name, 1
        )
        self._require(scope, self.choices is None or count > 1)
        taken = 0 if self.choices is None else self.choices.setdefault(node, [0, count])[0]
        if name == "assume":
            return self._value(node.args[taken], scope)
        (at, mode), number = divmod(taken, len(_MODES)), self._value(node.args[0], scope)
        if name == "approximately":
            if taken:
                np.maximum.at(self.slack, scope.rounds, doubles(self._value(node.args[1], scope)))
            return number
        if taken < count - 1:
            return apply(_MODES[mode], [number, self._value(node.args[1 + at], scope)], scope.rounds)
        np.maximum.at(self.slack, scope.rounds, float(DOUBLES_SLACK))
        return apply(ASSUMES, [number], scope.rounds)

    def _drawn(self, name: str, given: list[Column], scope: Scope) -> Column:
        rounds, once = scope.rounds, np.ones(len(scope), np.int64)
        if cursors := given[_BEFORE_CURSOR[name] :]:
            cursor, last = wholes(cursors[0]), MAX_JSON_INTEGER if self.batch.engine.hashing.has_cursor else 0
            self._require(scope, (cursor >= 0) & (cursor <= last))
        if name == "digest":
            return Strings.of_rows(as_bytes(self.batch.take(rounds).states(cursor if cursors else 0)[0]))
        if cursors:
            self.stream.jump(rounds, cursor)
        if self.stream.is_wide:
            self._require(scope, name == "draw")
            return column_of(self.stream.draw_wide(rounds, lone(given[0])))
        if name == "draw":
            return ratio(integers.from_unsigned(self.stream.draw(rounds, self._greatest(given[0], scope), once)))
        counts, lists = wholes(given[0]), self._lists(given[1], scope)
        self._require(scope, (counts >= 0) & (counts <= lists.lengths))
        if counts.sum() > MAX_ITEMS:
            raise TooLarge
        places = self.stream.take(rounds, lists.lengths, counts)
        places = places + lists.starts.repeat(counts) if lists.starts.any() else places
        return packed_lists(counts, lists.items.take(places))

    def _greatest(self, size: Column, scope: Scope) -> Array:
        if is_constant(size) and type(size.values[0]) is int and 0 < size.values[0] <= 2**MAX_WORD_BITS:
            return np.full(len(scope), size.values[0] - 1, np.uint64)
        self._require(scope, wholes(size) > 0)
        return (wholes(size) - 1).astype(np.uint64)

    def _invoked(self, step: Step, caller: Scope, given: list[Column]) -> Column:
        assert isinstance(step.tree, ast.FunctionDef) and isinstance(step.code, Function)
        own = dict.fromkeys(_assigned(step.tree), _UNSET) | dict(zip(step.code.params, given, strict=True))
        scope = Scope(caller.rounds, own, self.values.inner(caller.rounds), np.arange(len(caller)))
        known, self._functions, exits = self._functions, self._functions_of(step), _Exits([], [])
        self._block([*step.tree.body, ast.Return(None)], scope, exits)
        self._functions = known
        return merged(len(caller), exits.returned)

    def _block(self, statements: Sequence[ast.stmt], scope: Scope | None, exits: _Exits) -> Scope | None:
        """Run some statements of a function, and give the rows that come to their end."""
        for statement in statements:
            if not scope:
                break
            match statement:
                case ast.Assign([target], value):
                    self._store(target, self._value(value, scope), scope)
                case ast.Return(returned):
                    exits.returned.append((scope.rows, self._value(returned, scope)))
                    return None
                case ast.Break():
                    exits.broken.append(scope)
                    return None
                case ast.If(test, body, orelse):
                    holds = truth(self._value(test, scope))
                    sides = [(body, scope.narrowed(holds)), (orelse, scope.narrowed(~holds))]
                    scope = _joined([self._block(*side, exits) for side in sides])
                case ast.For():
                    scope = self._looped(statement, scope, _Exits(exits.returned, []))
                case _:  # a docstring
                    self._require(scope, isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        return scope

    def _looped(self, loop: ast.For, start: Scope, exits: _Exits) -> Scope | None:
        lists, own = self._lists(self._value(loop.iter, start), start), np.empty(start.rows.max() + 1, np.int64)
        own[start.rows] = np.arange(len(start))
        scope: Scope | None = start
        place = 0
        while scope:
            goes_on = lists.lengths.take(own.take(scope.rows)) > place
            if not goes_on.all():
                exits.broken.append(scope.narrowed(~goes_on))
            if scope := scope.narrowed(goes_on):
                self._store(loop.target, lists.items.take(lists.starts.take(own.take(scope.rows)) + place), scope)
                scope, place = self._block(loop.body, scope, exits), place + 1
        return _joined(exits.broken)
