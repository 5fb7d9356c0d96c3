"""Work out a column from the other cells of its row, by an expression of the steps language."""

import ast
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from fairvec.records.columns.cells import NO_AMOUNT, is_null, split_list
from fairvec.records.columns.names import named_places
from fairvec.records.columns.numbers import Numbers, quoted
from fairvec.records.reading.blocks import Header, Number, Typed
from fairvec_reference import InvalidInput
from fairvec_reference.errors import Mistake
from fairvec_reference.steps.program import Expression, parse_expression
from fairvec_reference.steps.values import Value, decimal_text, from_json

_REMEMBERED = 20_000


def _path(node: ast.expr) -> str | None:
    """Write `a.b` or `a["b"]` as the name of a nested key, and `row["A b"]` or `row[2]` as what is in the brackets."""
    match node:
        case ast.Name(name):
            return name
        case ast.Subscript(ast.Name("row"), ast.Constant(str() | int() as key)):
            return str(key)
        case ast.Attribute(inner, key) | ast.Subscript(inner, ast.Constant(str(key))):
            return (outer := _path(inner)) and f"{outer}.{key}"
    return None


class _Cells(ast.NodeTransformer):
    """Puts a plain name in the place of each mention of a column."""

    def __init__(self, header: Header, tree: ast.expr) -> None:
        self._header = header
        loops = (node.target for node in ast.walk(tree) if isinstance(node, ast.comprehension))
        self._local = {node.id for loop in loops for node in ast.walk(loop) if isinstance(node, ast.Name)}
        self._local |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        self.places: dict[str, int] = {}

    def visit(self, node: ast.AST) -> ast.AST:
        path = _path(node) if isinstance(node, ast.expr) else None
        if path and path.partition(".")[0] not in self._local and (found := named_places(self._header, path)):
            self.places[f"cell{found[0]}"] = found[0]
            return ast.copy_location(ast.Name(f"cell{found[0]}", ast.Load()), node)
        function = node.func if isinstance(node, ast.Call) else None
        node = self.generic_visit(node)
        if isinstance(node, ast.Call) and function:
            node.func = function
        return node


def _as_text(numbers: Numbers, cell: str) -> Value:
    return None if is_null(cell) else str(cell)


def _meant(number: Decimal) -> Decimal:
    """Take 2.9799999999999999822, which is how SQLite prints a double, for 2.98."""
    if (digits := len(number.as_tuple().digits)) <= 16:
        return number
    short = Decimal(f"{float(number):.12g}")
    return short if Context(digits).create_decimal(float(short)) == number else number


def _as_value(numbers: Numbers, cell: str) -> Value:
    with suppress(InvalidInput):
        return from_json(_meant(Decimal(numbers.decimal("", cell))))
    if cell.strip().lower() in ("true", "false"):
        return cell.strip().lower() == "true"
    with suppress(ValueError, RecursionError):
        if cell.lstrip().startswith(("[", "{")):  # pandas writes a list with Python's quotes
            return from_json(json.loads(cell if '"' in cell else cell.replace("'", '"'), parse_float=Decimal))
    return None if cell.strip() in NO_AMOUNT else _as_text(numbers, cell)


def _as_list(numbers: Numbers, cell: str) -> Value:
    value = _as_value(numbers, cell)
    if is_null(cell) or isinstance(value, tuple | dict):
        return value
    return tuple(_as_value(Numbers(), item) for item in split_list(cell, 1, of_numbers=True))


_READINGS: dict[str, Sequence[Callable[[Numbers, str], Value]]] = {
    "text": (_as_text, _as_value, _as_list),
    "list": (_as_list, _as_value, _as_text),
    "value": (_as_value, _as_text, _as_list),
}


def _written(value: Value) -> str:
    if isinstance(value, tuple):
        items = (json.dumps(one) if isinstance(one, str | None) else _written(one) for one in value)
        return Typed(f"[{', '.join(items)}]")
    if isinstance(value, bool):
        return Typed(json.dumps(value))
    if isinstance(value, int | float | Fraction):
        return Number(decimal_text(value))
    if isinstance(value, str | None):
        return value or ""
    raise Mistake("a column must be a number, text, a boolean or a list")


class DerivedColumn:
    """A column that an expression makes of others. Building it raises Mistake if the header lacks one of them.

    A cell has no type of its own, so it is read as what is `wanted` and, if the expression fails, in the other ways.
    """

    def __init__(self, name: str, text: str, header: Header, wanted: str) -> None:
        self._name, self._readings, self._is_flat = name, _READINGS[wanted.removesuffix("s")], wanted == "list"
        cells = _Cells(header, tree := parse_expression(text))
        tree = cells.visit(tree)  # type: ignore[assignment]
        self._names, self._expression = list(cells.places), Expression(tree, cells.places)
        self.reads = tuple(cells.places.values())
        """The places of the cells that `cell` takes."""
        self.cell = lru_cache(_REMEMBERED, typed=True)(self._cell)

    def _cell(self, numbers: Numbers, *cells: str) -> str:
        """Work out one cell. It is empty if a cell that it needs is."""
        faults = []
        for reading in self._readings:
            try:
                values = {name: reading(numbers, cell) for name, cell in zip(self._names, cells, strict=True)}
                value = self._expression(values)
                if self._is_flat and isinstance(value, tuple) and tuple in map(type, value):
                    raise Mistake("this list holds lists")
                return _written(value)
            except (Mistake, InvalidInput) as fault:
                faults.append(fault)
        if any(map(is_null, cells)):
            return ""
        raise InvalidInput(self._name, f"cannot be worked out from {', '.join(map(quoted, cells))}: {faults[0]}")
