"""Run the steps on all rounds at once."""

import ast
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import cast

from fairvec.games.steps.exact.arithmetic import OPERATIONS
from fairvec.games.steps.exact.diagrams import Failed, Node, TooHard, TryAgain, Variable, below, identity
from fairvec.games.steps.exact.formulas import Formula, Shapes, itself
from fairvec.games.steps.exact.hashes import Hashes, Secret, hashed
from fairvec.games.steps.exact.lists import Entry, RandomList, is_plain, listed
from fairvec_reference import Engine
from fairvec_reference.games.steps import Steps
from fairvec_reference.steps.compiler import DIGESTS, DRAWS, Function
from fairvec_reference.steps.operators import BINARY, COMPARISONS, table_key
from fairvec_reference.steps.program import INPUTS, Program
from fairvec_reference.steps.values import Run, Value, exact

CHANCE = frozenset({DRAWS, DIGESTS, *INPUTS})
"""A step that rests on none of these is the same in every round."""
Scope = dict[str, Value]
_STATE, _RESULT = "@state", "@result"
_MOST_CASES = 256
_RUNNING, _BROKEN, _RETURNED = range(3)


class AllRounds(Hashes):
    """Works out a step only when it is asked for. `run` holds the params and the steps that rest on no chance."""

    def __init__(
        self, engine: Engine, program: Program, run: Run, shapes: Shapes, widest: dict[Hashable, int], by_place: bool
    ) -> None:
        """A `take` is held as the place of each item, or with `by_place` as the item in each place."""
        super().__init__(run, shapes, widest)
        self.engine, self.program, self.by_place = engine, program, by_place
        self._steps: Scope = {}

    def step(self, name: str) -> Value:
        """Give the value of a step, a param or an input."""
        if name in self.run:
            return Secret(self.run[name]) if name in INPUTS else self.run[name]
        if name not in self._steps:
            step, outer = self.program.named.get(name), self.place
            if not step or not isinstance(step.tree, ast.Assign) or not step.needs <= self.run.keys():
                return self.attempt(lambda run: run[name], [])
            self.place = name, getattr(step.tree, "lineno", 0)
            self._steps[name] = TooHard  # if it proves so, it is not tried again
            try:
                self._steps[name] = self.value(step.tree.value, {})
            except TryAgain:
                del self._steps[name]
                raise
            self.place = outer
        if self._steps[name] is TooHard:
            raise TooHard
        return self._steps[name]

    def value(self, node: ast.expr, scope: Scope) -> Value:
        """Work out an expression."""
        self.spend(4)
        value = partial(self.value, scope=scope)
        match node:
            case ast.Constant(constant):
                return exact(Fraction(constant)) if isinstance(constant, Fraction) else constant
            case ast.Name(name):
                return scope[name] if name in scope else self.step(name)
            case ast.BinOp(left, op, right):
                return self.apply(BINARY[type(op)][0], value(left), value(right))
            case ast.UnaryOp(op, operand):
                return self.apply("not" if isinstance(op, ast.Not) else "negate", value(operand))
            case ast.Compare(left, ops, rights):
                holds, sides = True, [value(left), *map(value, rights)]
                for at, test in enumerate(ops):
                    holds = self.both(holds, self.apply(COMPARISONS[type(test)][0], sides[at], sides[at + 1]))
                return holds
            case ast.BoolOp(op, [first, *rest]):
                found = value(first)
                ways = (lambda: found, lambda: value(ast.BoolOp(op, rest) if rest[1:] else rest[0]))
                return self._branch(self.truth(found), *(ways if isinstance(op, ast.Or) else ways[::-1]))
            case ast.IfExp(test, body, orelse):
                return self._branch(self.truth(value(test)), lambda: value(body), lambda: value(orelse))
            case ast.Subscript(items, ast.Slice(lower, upper, step)):
                return self.apply("slice", value(items), *(end and value(end) for end in (lower, upper, step)))
            case ast.Subscript(items, at):
                return self.apply("item", value(items), value(at))
            case ast.List(items):
                return listed((True, value(item)) for item in items)
            case ast.Dict(keys, values):
                pairs: list[ast.expr] = [ast.List([key, one]) for key, one in zip(keys, values, strict=True) if key]
                return self.apply(_table, value(ast.List(pairs)))
            case ast.ListComp(item, clauses):
                return self._gathered(item, clauses, scope)
            case ast.DictComp(key, item, clauses):
                return self.apply(_table, self._gathered(ast.List([key, item]), clauses, scope))
            case ast.Call(ast.Name(name)):
                return self._call(name, node, scope)
        raise TooHard

    def _branch(self, holds: Value, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        if type(holds) is bool:
            return then() if holds else otherwise()
        return self.choose(holds, then(), otherwise())

    def _assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope[target.id] = value
        for at, part in enumerate(target.elts if isinstance(target, ast.List) else ()):
            self._assign(part, self.apply("item", value, at), scope)

    def _repeated(self, item: ast.expr) -> Callable[[Scope], Value]:
        """Work out an item that is the same in each turn of a loop. If it makes one draw, later turns copy it."""
        model = None

        def turn(scope: Scope) -> Value:
            nonlocal model
            if model:
                return self.drawn_again(model)
            origins, steps = len(self.origins), len(self._steps)
            found = self.value(item, scope)
            if (len(self.origins), len(self._steps)) == (origins + 1, steps) and self.is_own_draw(found, origins):
                model = found
            return found

        return turn

    def _gathered(self, item: ast.expr, clauses: list[ast.comprehension], scope: Scope) -> Value:
        sources: list[RandomList] = []
        each = self._repeated(item) if _ignores(item, *(one.target for one in clauses)) else partial(self.value, item)

        def entries(clauses: list[ast.comprehension], scope: Scope, outer: Value) -> Iterator[Entry]:
            clause, *rest = clauses
            sources.append(self.items(self.value(clause.iter, scope)))
            for there, one in sources[-1].entries:
                self._assign(clause.target, one, inner := dict(scope))
                for test in clause.ifs:
                    there = there is not False and self.both(self.truth(self.value(test, inner)), there)
                if (there := self.both(outer, there)) is not False:
                    yield from entries(rest, inner, there) if rest else [(there, each(inner))]

        found = list(entries(clauses, scope, True))
        if len(sources) == 1 and sources[0].taken and len(found) == len(sources[0].entries) and not clauses[0].ifs:
            return replace(sources[0], entries=found)
        return listed(found, ordered=all(source.ordered for source in sources))

    def _call(self, name: str, call: ast.Call, scope: Scope) -> Value:
        defined = self.program.named.get(name)
        if defined and isinstance(defined.code, Function) and isinstance(defined.tree, ast.FunctionDef):
            function, given = defined.code, [self.value(one, scope) for one in call.args]
            varying = [type(one) for one in given if not is_plain(one)]
            if not defined.rests_on & CHANCE and varying in ([], [Node]):
                return self.apply(lambda run, *values: function.call(run, values), *given)
            own = {_STATE: _RUNNING, _RESULT: None, **dict(zip(function.params, given, strict=True))}
            return self._block(defined.tree.body, own)[_RESULT]
        if name == "given":
            tested = ast.unparse(call.args[0])
            step = self.program.named.get(tested)
            return step.needs <= self.run.keys() if step else tested in self.run
        read = {"assume": 1, "approximately": 1, "rounded": 2}.get(name)
        given = [self.value(one, scope) for one in call.args[:read]]
        if name in ("assume", "approximately"):
            return given[0]
        if name in ("draw", "take", "digest"):
            return self._drawn(name, *given)
        if call.keywords:
            return self._keyed(name, given[0] if len(given) == 1 else listed((True, one) for one in given), call, scope)
        return self.apply("floor" if name == "rounded" else name, *given)

    def _keyed(self, name: str, items: Value, call: ast.Call, scope: Scope) -> Value:
        """Call `min`, `max` or `sorted` with a `key`, or in `reverse`."""
        options = {one.arg: one.value for one in call.keywords}
        keys, reverse = items, "reverse" in options and self.value(options["reverse"], scope)
        if isinstance(key := options.get("key"), ast.Lambda):
            each = ast.comprehension(ast.Name(key.args.args[0].arg), ast.Name(_RESULT), [], 0)
            keys = self._gathered(key.body, [each], scope | {_RESULT: items})
        elif name == "sorted" and type(items) is RandomList and not items.ordered and is_plain(reverse):
            return self.apply("reversed", self.apply(name, items)) if reverse else self.apply(name, items)

        def by_keys(run: Run, items: Value, keys: Value, reverse: Value) -> Value:
            following = iter(keys)  # each item's key is asked for once, in order
            more = {"reverse": reverse} if name == "sorted" else {}
            return OPERATIONS[name](run, items, key=lambda item: next(following), **more)

        return self.apply(by_keys, items, keys, reverse)

    def _drawn(self, name: str, *given: Value) -> Value:
        if Failed in map(type, given) or {DRAWS, DIGESTS} <= self.program.reads:
            raise TooHard
        if not all(map(is_plain, given)):
            return self._in_each_case(name, given)
        source = self.run.source
        before = len(source.sizes)
        sample = self.attempt(OPERATIONS[name], given)  # the reference checks the arguments
        if type(sample) is Failed:
            return Failed(TooHard())  # only if a round can come to it
        if name == "digest":
            return hashed(sample)
        words = self._words_of(given[2 if name == "take" else 1 :], len(source.sizes) - before)
        if name == "draw":
            return self.uniform(source.sizes[-1], words)
        values = [item for _, item in self.items(given[1]).entries]
        origin = self.origin(len(values), words, shuffled=True)
        if not self.by_place:
            return self.window(origin, range(len(sample)), values)
        places = (Formula(Variable(origin, at, len(values)), itself) for at in range(len(sample)))
        return listed((True, self.apply("item", tuple(values), place)) for place in places)

    def _in_each_case(self, name: str, given: Sequence[Value]) -> Value:
        """Draw from what earlier draws chose: each value that the arguments can have gets a draw of its own."""
        parts = [self.node(self.spelled_out(one), _MOST_CASES) for one in given]
        cases = self.combine(lambda run, *values: values, parts)
        leaves = [node.value for node in below(cases) if not node.children]
        if name == "digest" or len(leaves) > _MOST_CASES or Failed in map(type, leaves):
            raise TooHard
        found = self._drawn(name, *leaves[0])
        for one in leaves[1:]:
            is_case = self.apply(lambda run, values, one=one: identity(values) == identity(one), cases)
            found = self.choose(is_case, self._drawn(name, *one), found)
        return found

    def _words_of(self, cursor: Sequence[Value], draws: int) -> frozenset[Hashable]:
        """Name the words that draws from a cursor read, since two that read the same are not independent."""
        mapping = self.engine.mapping
        if not _has_cursors(self.engine):
            return frozenset()
        if not cursor or cursor[0] is None or not self.engine.hashing.has_cursor:
            raise TooHard
        each = mapping.words_per_digest if mapping.continuous else 1
        return frozenset(("word", cursor[0] * each + at) for at in range(draws))

    def _block(self, statements: list[ast.stmt], scope: Scope) -> Scope:
        for statement in statements:
            scope = self._if(self.apply("==", scope[_STATE], _RUNNING), partial(self._run, statement), scope)
        return scope

    def _if(
        self, holds: Value, then: Callable[[Scope], Scope], scope: Scope, otherwise: Sequence[ast.stmt] = ()
    ) -> Scope:
        """Run both branches, and let each name take its value from the one that holds."""
        if type(holds) is bool:
            return then(scope) if holds else self._block([*otherwise], scope)
        one, other = then(dict(scope)), self._block([*otherwise], dict(scope))
        return {name: self.choose(holds, one.get(name, value), value) for name, value in (one | other).items()}

    def _run(self, statement: ast.stmt, scope: Scope) -> Scope:
        match statement:
            case ast.Assign([target], value):
                self._assign(target, self.value(value, scope), scope)
            case ast.Return(value):
                scope |= {_STATE: _RETURNED, _RESULT: value and self.value(value, scope)}
            case ast.Break():
                scope[_STATE] = _BROKEN
            case ast.If(test, body, orelse):
                return self._if(self.truth(self.value(test, scope)), partial(self._block, body), scope, orelse)
            case ast.For(target, source, body):
                items = self.items(self.value(source, scope))
                if not items.ordered:
                    self.spelled_out(items)
                for there, item in items.entries:
                    turn = [ast.Assign([target], ast.Name("@item")), *body]
                    scope = self._if(there, partial(self._block, turn), scope | {"@item": item})
                    scope.pop("@item", None)
                state = scope[_STATE]
                scope[_STATE] = self.choose(self.apply("==", state, _BROKEN), _RUNNING, state)
        return scope


@lru_cache(8)
def _has_cursors(engine: Engine) -> bool:
    most = {"draw": 1, "take": 2}
    return any(len(call.args) > most[name] for name in most for call in cast(Steps, engine.steps).calls(name))


def _ignores(item: ast.expr, *targets: ast.expr) -> bool:
    read, *assigned = ({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} for tree in (item, *targets))
    return all(map(read.isdisjoint, assigned))


def _table(run: Run, pairs: Value) -> Value:
    return run.made({table_key(key): value for key, value in pairs})
