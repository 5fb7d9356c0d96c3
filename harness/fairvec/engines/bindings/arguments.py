"""Compile what a binding sends: expressions, text with expressions in it, and calls of the user's functions."""

import ast
import json
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from operator import getitem, itemgetter
from typing import Any

from fairvec.engines.bindings.settings import Settings
from fairvec_reference import Mistake
from fairvec_reference.decimals import exact_text
from fairvec_reference.inputs import MAX_JSON_INTEGER
from fairvec_reference.steps.functions import FUNCTIONS
from fairvec_reference.steps.program import Expression, parse_expression
from fairvec_reference.steps.values import Value, decimal_text, from_json

Values = dict[str, Value]
"""The inputs and params of a request, by name."""
Compiled = Callable[[Values], Any]
FromResult = Callable[[Values, Any], Any]

_SLOT = re.compile(r"(\{\{|\}\}|\{[^{}]+\})")
_EXACT = (int, Fraction)
_BUILT_IN = FUNCTIONS.keys() - {"draw", "take", "digest"}


class NotCarried(Exception):
    """An input that the binding's types or its transport cannot carry; the argument says why."""


def as_text(value: Value) -> str:
    """Write a value for a URL, a command or a form."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, bool) or value is None:
        return "" if value is None else json.dumps(value)
    return value.hex() if isinstance(value, bytes) else decimal_text(value)


def as_json(value: Value, long_integers: bool = False) -> Any:
    """Write a value as JSON, in which a number is a double."""
    if isinstance(value, str) or (type(value) is int and abs(value) <= MAX_JSON_INTEGER):
        return value
    if isinstance(value, tuple):
        return [as_json(item, long_integers) for item in value]
    if isinstance(value, dict):
        return {as_text(key): as_json(item, long_integers) for key, item in value.items()}
    if isinstance(value, Fraction) and Fraction(repr(float(value))) == value:
        return float(value)
    if isinstance(value, Fraction) or (isinstance(value, int) and abs(value) > MAX_JSON_INTEGER and not long_integers):
        raise NotCarried("a number that a double cannot hold")
    return {"$bytes": value.hex()} if isinstance(value, bytes) else value


def _is_table(node: ast.AST) -> bool:
    return isinstance(node, ast.Dict) and all(isinstance(key, ast.Constant) for key in node.keys)


def _remembering(expression: Compiled, name: str) -> Compiled:
    """Work out an expression of one name only when that changes: rounds in a row mostly share their bet."""
    last: tuple[object, Value] = (object(), None)

    def value(values: Values) -> Value:
        nonlocal last
        if values[name] is not last[0]:
            last = values[name], expression(values)
        return last[1]

    return value


class Arguments:
    """Compiles over some names, and keeps those that were read."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self.reads: set[str] = set()

    def _compiled(self, place: Settings, source: str | ast.expr | None, *more: str) -> Expression:
        try:
            expression = Expression(str(place.value) if source is None else source, [*self.names, *more])
        except Mistake as mistake:
            hint = f"The names are {', '.join([*self.names, *more])}; text needs quotes of its own, as in \"'dice'\""
            raise place.error(mistake.reason.rstrip(".?"), hint) from None
        self.reads |= expression.reads
        return expression

    def expression(self, place: Settings, source: str | ast.expr | None = None) -> Compiled:
        """Compile an expression: the one given, or the one that stands at the place."""
        expression = self._compiled(place, source)
        match expression.tree:  # the usual ones need no interpreter
            case ast.Name(name):
                return itemgetter(name)
            case ast.Call(ast.Name("text"), [ast.Name("nonce")]):
                return lambda values: str(values["nonce"])
            case ast.Call(ast.Name("text"), [ast.Name(name)]):

                def written(values: Values) -> Value:
                    return exact_text(values[name], 0) if type(values[name]) in _EXACT else expression(values)

                return _remembering(written, name)
        return _remembering(expression, *expression.reads) if len(expression.reads) == 1 else expression

    def from_result(self, place: Settings) -> FromResult:
        """Compile an expression that may read `result`. A plain path into it, as most are, is just followed."""
        expression, keys = self._compiled(place, None, "result"), list[object]()
        node = expression.tree
        while isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
            keys, node = [node.slice.value, *keys], node.value
        is_path = isinstance(node, ast.Name) and node.id == "result"

        def field(values: Values, result: Any) -> Any:
            try:
                if is_path:
                    return result[keys[0]] if len(keys) == 1 else reduce(getitem, keys, result)
            except (LookupError, TypeError):
                pass  # the expression says what is wrong
            return expression(values | {"result": from_json(result)})

        return field

    def tree(self, place: Settings) -> Compiled:
        """Compile mappings and lists of expressions."""
        if not isinstance(place.value, dict | list):
            return self.expression(place)
        parts = {key: self.tree(inner) for key, inner in place.each()}
        if isinstance(place.value, list):
            return lambda values: tuple(part(values) for part in parts.values())
        return lambda values: {key: part(values) for key, part in parts.items()}

    def template(self, place: Settings) -> list[str | Compiled]:
        """Split text into its fixed parts and its `{expressions}`."""
        return [
            part if at % 2 == 0 else part[0] if part in ("{{", "}}") else self.expression(place, part[1:-1])
            for at, part in enumerate(_SLOT.split(str(place.value)))
        ]


class UserCall:
    """A `call`, as source that is both Python and JavaScript. The kit works out each part that needs no user's code."""

    def __init__(self, place: Settings, arguments: Arguments) -> None:
        self._place, self._arguments = place, arguments
        self._parts: list[Compiled] = []
        self.names: list[str] = []
        """The user's names that it starts from."""
        try:
            self.source = self._source(parse_expression(str(place.value)), is_users=True)
        except Mistake as mistake:
            raise place.error(mistake.reason) from None
        if "await" not in self.source:
            raise place.error("this calls nothing", "Write it as roll(server_seed, client_seed, nonce)")

    def _is_users(self, node: ast.AST) -> bool:
        """Tell a call of the user's code, or one of its constants, whose name starts with a capital."""
        if isinstance(node, ast.Name):
            return node.id[0].isupper() and node.id not in self._arguments.names
        return isinstance(node, ast.Call) and not (isinstance(node.func, ast.Name) and node.func.id in _BUILT_IN)

    def _source(self, node: ast.expr, *, is_users: bool = False) -> str:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isascii():
            return json.dumps(node.value)
        if not is_users and not _is_table(node) and not any(map(self._is_users, ast.walk(node))):
            self._parts.append(self._arguments.expression(self._place, node))
            return f"given[{len(self._parts) - 1}]"
        match node:
            case ast.Name(name):
                self.names.append(name)
                return f"find({json.dumps(name)})"
            case ast.Call(function, positional, keywords):
                called = self._source(function, is_users=True)
                named = ", ".join(f"{json.dumps(one.arg)}: {self._source(one.value)}" for one in keywords)
                return f"(await call({called}, [{', '.join(map(self._source, positional))}], {{{named}}}))"
            case ast.Subscript(holder, key) if not isinstance(key, ast.Slice):
                return f"get({self._source(holder, is_users=True)}, {self._source(key)})"
            case ast.List(items):
                return f"[{', '.join(map(self._source, items))}]"
            case ast.Dict(keys, items) if _is_table(node):
                names = [json.dumps(str(key.value)) for key in keys if isinstance(key, ast.Constant)]
                return f"{{{', '.join(f'{key}: {self._source(one)}' for key, one in zip(names, items, strict=True))}}}"
        hint = "Compute with a result under `outcome`"
        raise self._place.error(
            f"`{ast.unparse(node)}` is not a call, a list or table of calls, or a part of one", hint
        )

    def given(self, values: Values, *, long_integers: bool = False) -> list[Any]:
        """Work out the kit's parts."""
        return [one if type(one := part(values)) is str else as_json(one, long_integers) for part in self._parts]
