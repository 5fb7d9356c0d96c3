"""Turn a syntax tree into functions of a round. What has no case here is not in the language."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from fairvec_reference.errors import DIVISION_BY_ZERO, Mistake
from fairvec_reference.steps import operators
from fairvec_reference.steps.arguments import bind, builtin_signature, near
from fairvec_reference.steps.assumptions import ASSUMPTIONS
from fairvec_reference.steps.functions import FUNCTIONS
from fairvec_reference.steps.syntax import TOO_DEEP
from fairvec_reference.steps.values import NUMBERS, Run, Value, exact, items_of, shown, wanted

MAX_DEPTH = 100
MAX_KEY = 2**53
DRAWS, DIGESTS, ASSUMES = "draw()", "digest()", "assume()"
"""What a step may read besides names: the stream's values, its digests, and a choice that no source gives."""

Code = Callable[[Run], Value]
Watch = Callable[[ast.expr, Code], Code]
"""Given each expression and its code, gives the code to run in its place."""
Store = Callable[[Run, Value], None]

_EFFECTS = {"draw": DRAWS, "take": DRAWS, "digest": DIGESTS}
_BREAK = (None,)
_numbers = count()
_INSTEAD = {
    ast.While: "there is no `while`; use `for` over a range, with `break`",
    ast.Import: "there is no `import`",
    ast.ImportFrom: "there is no `import`",
    ast.AugAssign: "nothing changes in place; write `x = x + 1`",
    ast.Subscript: "nothing changes in place; build a new list, or use swap(items, i, j)",
    ast.JoinedStr: 'there are no f-strings; write `"a" + text(1)`',
    ast.Lambda: "a lambda can only be a `key`",
    ast.Set: "there are no sets; use a list",
}


class Function(NamedTuple):
    """A compiled `def`. Nothing recurs, so each of its variables has one place in the round."""

    params: tuple[str, ...]
    call: Callable[[Run, Sequence[Value]], Value]
    reads: frozenset[str]
    depth: int


def not_in_language(node: ast.stmt | ast.expr) -> Mistake:
    """Refuse a node, with what to write in its place."""
    written = ast.unparse(node).partition("\n")[0]
    return Mistake(_INSTEAD.get(type(node), f"`{written:.60}` is not in the language"), getattr(node, "lineno", 0))


def located(code: Code, line: int) -> Code:
    """Give a line to the mistakes of some code that have none yet."""

    def run_at(run: Run) -> Value:
        try:
            return code(run)
        except Mistake as mistake:
            mistake.line = mistake.line or line
            raise
        except ZeroDivisionError:
            raise Mistake(DIVISION_BY_ZERO, line) from None
        except OverflowError:
            raise Mistake("a number is too large for a double", line) from None

    return run_at


def _once(code: Code) -> Code:
    kept: list[Value] = []

    def remembered(run: Run) -> Value:
        if not kept:
            kept.append(code(run))
        return kept[0]

    return remembered


class Compiler:
    """Compiles the statements of one program in order, and notes what each of them reads."""

    def __init__(self, names: Sequence[str], watch: Watch | None = None) -> None:
        self.names = set(names)
        self.functions: dict[str, Function] = {}
        self.constants: set[str] = {ASSUMES}
        """The names whose values are the same in every round."""
        self.reads: set[str] = set()
        """The names that the code read since this was last cleared; `x?` stands for `given(x)`."""
        self._watch = watch
        self._locals: dict[str, str] = {}
        self._size = self._depth = self._deepest = 0
        self._in_loop = False

    def expression(self, node: ast.expr) -> Code:
        """Compile an expression. One that is the same in every round is worked out only once."""
        self._size += 1
        if isinstance(node, ast.Constant | ast.Name):
            code = self._leaf(node)
        else:
            outer, self.reads, size = self.reads, set(), self._size
            with self._deeper(node):
                code = self._branch(node)
            if not self._watch and self.reads <= self.constants:
                code, self._size = _once(code), size
            self.reads |= outer
        return self._watch(node, code) if self._watch else code

    @contextmanager
    def _deeper(self, node: ast.AST, levels: int = 1) -> Iterator[None]:
        self._depth += levels
        self._deepest = max(self._deepest, self._depth)
        try:
            if self._depth > MAX_DEPTH:
                raise Mistake(f"{TOO_DEEP}: the limit is {MAX_DEPTH} levels")
            yield
        except Mistake as mistake:
            mistake.line = mistake.line or getattr(node, "lineno", 0)
            raise
        self._depth -= levels

    @contextmanager
    def _scope(self) -> Iterator[None]:
        outer = self._locals
        self._locals = dict(outer)
        yield
        self.reads = {one for one in self.reads if "@" not in one or one in outer.values()}
        self._locals = outer

    def _declare(self, name: str) -> str:
        self._locals[name] = f"{name}@{next(_numbers)}"
        return self._locals[name]

    def _leaf(self, node: ast.Constant | ast.Name) -> Code:
        if isinstance(node, ast.Name):
            place = self._locals.get(node.id, node.id)
            if node.id not in self._locals and node.id not in self.names:
                hint = near(node.id, [*self.names, *self._locals, "True", "False", "None"])
                raise Mistake(f"`{node.id}` is no input, param or earlier step{hint}", getattr(node, "lineno", 0))
            self.reads.add(place)
            return itemgetter(place)
        value: Value = node.value
        if isinstance(value, Fraction):
            value = exact(Fraction(value))
        elif not isinstance(value, int | str | None):
            raise not_in_language(node)
        return lambda run: value

    def _branch(self, node: ast.expr) -> Code:
        match node:
            case ast.BinOp(left, op, right) if type(op) in operators.BINARY:
                return self._applied(operators.BINARY[type(op)][1], [left, right])
            case ast.UnaryOp(ast.Not(), operand):
                return self._applied(lambda run, value: not value, [operand])
            case ast.UnaryOp(ast.USub(), operand):
                return self._applied(lambda run, value: run.number(-wanted(value, *NUMBERS)), [operand])
            case ast.Compare(left, ops, rights) if all(type(op) in operators.COMPARISONS for op in ops):
                return self._compared([operators.COMPARISONS[type(op)][1] for op in ops], [left, *rights])
            case ast.BoolOp(op, operands):
                return self._short_circuit(isinstance(op, ast.Or), operands)
            case ast.IfExp(test, body, orelse):
                holds, then, otherwise = map(self.expression, (test, body, orelse))
                return lambda run: then(run) if holds(run) else otherwise(run)
            case ast.Subscript(items, ast.Slice(lower, upper, step)):
                ends = [end or ast.Constant(None) for end in (lower, upper, step)]
                return self._applied(operators.sliced, [items, *ends])
            case ast.Subscript(items, at):
                holder, key, item_at = self.expression(items), self.expression(at), operators.item_at
                return lambda run: item_at(holder(run), key(run))
            case ast.List(items):
                return self._applied(lambda run, *values: run.made(values), items)
            case ast.Dict(keys, values) if all(keys):
                pairs = [part for pair in zip(keys, values, strict=True) for part in pair if part]
                return self._applied(lambda run, *flat: _table(run, [*zip(flat[::2], flat[1::2], strict=True)]), pairs)
            case ast.ListComp(item, clauses):
                gather = self._gathered(item, clauses)
                return lambda run: run.made(tuple(gather(run)))
            case ast.DictComp(name, value, clauses):
                gather = self._gathered(ast.List([name, value]), clauses)
                return lambda run: _table(run, gather(run))
            case ast.Call(ast.Name(called)):
                return self._call(called, node)
            case ast.Call():
                raise Mistake("there are no methods; call a function by its name alone, as in floor(x)")
        raise not_in_language(node)

    def _applied(self, function: Callable[..., Value], operands: Sequence[ast.expr]) -> Code:
        codes = [self.expression(operand) for operand in operands]
        if len(codes) == 1:
            only = codes[0]
            return lambda run: function(run, only(run))
        if len(codes) == 2:
            left, right = codes
            return lambda run: function(run, left(run), right(run))
        if len(codes) == 3:
            one, two, three = codes
            return lambda run: function(run, one(run), two(run), three(run))
        return lambda run: function(run, *[code(run) for code in codes])

    def _compared(self, tests: list[operators.Operator], operands: list[ast.expr]) -> Code:
        if len(tests) == 1:
            return self._applied(tests[0], operands)
        start, *rest = map(self.expression, operands)
        links = list(zip(tests, rest, strict=True))

        def chained(run: Run) -> bool:
            left = start(run)
            for test, code in links:  # noqa: SIM110 (a generator is slower)
                if not test(run, left, left := code(run)):
                    return False
            return True

        return chained

    def _short_circuit(self, stops_at: bool, operands: list[ast.expr]) -> Code:
        *leading, last = map(self.expression, operands)
        if not leading:
            return last

        def decided(run: Run) -> Value:
            for code in leading:
                if bool(value := code(run)) is stops_at:
                    return value
            return last(run)

        return decided

    def _target(self, node: ast.expr, *, declare: bool) -> Store:
        self._size += 1
        if isinstance(node, ast.Name):
            place = self._declare(node.id) if declare else self._locals[node.id]

            def store(run: Run, value: Value) -> None:
                run[place] = value

            return store
        if not isinstance(node, ast.List):
            raise not_in_language(node)
        with self._deeper(node):
            stores = [self._target(part, declare=declare) for part in node.elts]

        def unpack(run: Run, value: Value) -> None:
            items = items_of(run, value)
            if len(items) != len(stores):
                raise Mistake(f"{shown(value)} does not unpack into {len(stores)} names")
            for at, item in enumerate(items):
                stores[at](run, item)

        return unpack

    def _gathered(self, item: ast.expr, clauses: list[ast.comprehension]) -> Callable[[Run], list[Value]]:
        with self._scope():
            fill = self._clause(item, clauses)

        def gather(run: Run) -> list[Value]:
            found: list[Value] = []
            fill(run, found)
            return found

        return gather

    def _clause(self, item: ast.expr, clauses: list[ast.comprehension]) -> Callable[[Run, list[Value]], None]:
        clause, *rest = clauses
        if clause.is_async:
            raise Mistake("there is no `async`")
        source, size = self.expression(clause.iter), self._size
        store = self._target(clause.target, declare=True)
        passes = self._short_circuit(False, clause.ifs) if clause.ifs else None
        with self._deeper(item):
            inner = self._clause(item, rest) if rest else None
        value = (lambda run: None) if rest else self.expression(item)
        work = 2 + self._size - size

        def fill(run: Run, found: list[Value]) -> None:
            items = items_of(run, source(run))
            run.spend(work * len(items))
            for one in items:
                store(run, one)
                if passes and not passes(run):
                    continue
                if inner:
                    inner(run, found)
                else:
                    found.append(value(run))

        return fill

    def _call(self, name: str, node: ast.Call) -> Code:
        if defined := self.functions.get(name):
            bind(name, node, defined.params, len(defined.params))
            self.reads |= defined.reads | {name}
            with self._deeper(node, defined.depth):
                call = defined.call
            return self._applied(lambda run, *values: call(run, values), node.args)
        if name == "given":
            return self._given(node)
        if name in ASSUMPTIONS:
            params = {"rounded": ("x", "places"), "approximately": ("x", "share")}.get(name, ("x",))
            bind(name, node, params, len(params), more=name != "approximately")
            self.reads.add(ASSUMES)
            return ASSUMPTIONS[name]([self.expression(argument) for argument in node.args])
        if name not in FUNCTIONS:
            known = [*FUNCTIONS, *self.functions, *ASSUMPTIONS, "given"]
            raise Mistake(f"`{name}` is neither built in nor a function defined above{near(name, known)}")
        function = FUNCTIONS[name]
        bind(name, node, *builtin_signature(function))
        if name in _EFFECTS:
            self.reads.add(_EFFECTS[name])
        self._size += 3
        if not node.keywords:
            return self._applied(function, node.args)
        values = self._applied(lambda run, *given: given, node.args)
        options = {
            one.arg or "": (self._key if one.arg == "key" else self.expression)(one.value) for one in node.keywords
        }
        return lambda run: function(run, *values(run), **{option: code(run) for option, code in options.items()})

    def _given(self, node: ast.Call) -> Code:
        match node:
            case ast.Call(args=[ast.Name(name)], keywords=[]) if name in self.names and name not in self._locals:
                self.reads |= {name, f"{name}?"}
                return lambda run: name in run
        raise Mistake("`given` takes the name of a param or of an earlier step")

    def _key(self, node: ast.expr) -> Code:
        if not isinstance(node, ast.Lambda) or len(names := _plain_params(node.args)) != 1:
            raise Mistake("a `key` is a lambda of one item, or the name of a function")
        with self._scope():
            place, size = self._declare(names[0]), self._size
            body = self.expression(node.body)
        work = 3 + self._size - size

        def key(run: Run, item: Value) -> Value:
            run.spend(work)
            run[place] = item
            return body(run)

        return lambda run: lambda item: key(run, item)

    def function(self, node: ast.FunctionDef) -> Function:
        """Compile a `def`. As in Python, a name that it assigns anywhere is its own throughout."""
        params = _plain_params(node.args)
        if node.decorator_list:
            raise Mistake("there are no decorators")
        self._deepest, size = 0, self._size
        with self._scope():
            places = [self._declare(name) for name in params]
            others = [self._declare(name) for name in sorted(_assigned(node) - set(params))]
            body = self._block(node.body)
        work = 8 + self._size - size

        def call(run: Run, values: Sequence[Value]) -> Value:
            run.spend(work)
            for place in others:
                run.pop(place, None)
            run.update(zip(places, values, strict=True))
            ended = body(run)
            return ended[0] if ended else None

        return Function(params, call, frozenset(self.reads), self._deepest)

    def _block(self, nodes: list[ast.stmt]) -> Code:
        """Compile statements to code that gives None, _BREAK, or a tuple of the value that was returned."""
        codes = []
        for node in nodes:
            self._size += 3
            with self._deeper(node):
                codes.append(located(self._statement(node), getattr(node, "lineno", 0)))
        if len(codes) == 1:
            return codes[0]

        def block(run: Run) -> Value:
            for code in codes:
                if ended := code(run):
                    return ended
            return None

        return block

    def _statement(self, node: ast.stmt) -> Code:
        match node:
            case ast.Assign([target], value):
                code, store = self.expression(value), self._target(target, declare=False)
                return lambda run: store(run, code(run))
            case ast.Return(returned):
                code = self.expression(returned or ast.Constant(None))
                return lambda run: (code(run),)
            case ast.If(test, body, orelse):
                holds, then, otherwise = self.expression(test), self._block(body), self._block(orelse)
                return lambda run: then(run) if holds(run) else otherwise(run)
            case ast.For(orelse=[]):
                return self._loop(node)
            case ast.Break() if self._in_loop:
                return lambda run: _BREAK
            case ast.Expr(ast.Constant(str())):
                return lambda run: None
            case ast.Expr(ast.Call(ast.Name("require"))):
                raise Mistake("`require` stands only at the top level")
            case ast.Expr(ast.Call(ast.Subscript())):
                raise Mistake("there are no methods, and nothing changes in place; write `items = items + [x]`")
        raise not_in_language(node)

    def _loop(self, node: ast.For) -> Code:
        source, size, in_loop = self.expression(node.iter), self._size, self._in_loop
        self._in_loop = True
        store, body = self._target(node.target, declare=False), self._block(node.body)
        self._in_loop, work = in_loop, 3 + self._size - size

        def loop(run: Run) -> Value:
            for item in items_of(run, source(run)):
                run.spend(work)
                store(run, item)
                if ended := body(run):
                    return None if ended is _BREAK else ended
            return None

        return loop


def _table(run: Run, pairs: Sequence[Sequence[Value]]) -> Value:
    run.spend(4 * len(pairs))
    for key, _ in pairs:  # longer numbers could be chosen to share one hash, which makes a table slow
        if type(key) in (int, Fraction) and abs(key.numerator) * key.denominator > MAX_KEY:
            raise Mistake(f"the key {shown(key)} passes the limit of 2^53")
    table = {operators.table_key(key): value for key, value in pairs}
    if len(table) < len(pairs):
        raise Mistake("the table has a key twice")
    return run.made(table)


def _plain_params(arguments: ast.arguments) -> tuple[str, ...]:
    names = tuple(one.arg for one in arguments.args)
    if arguments.defaults or arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
        raise Mistake("a function takes plain names, with no defaults")
    if len(set(names)) < len(names):
        raise Mistake("a function takes each name once")
    return names


def _assigned(function: ast.FunctionDef) -> set[str]:
    statements = list(ast.walk(function))
    targets = [one.target for one in statements if isinstance(one, ast.For)]
    targets += [target for one in statements if isinstance(one, ast.Assign) for target in one.targets]
    return {part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)}
