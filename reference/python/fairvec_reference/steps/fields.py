"""The fields of an outcome: their declared types, and a step's value written as one."""

from typing import Any, cast

from fairvec_reference.compare import Field, Kind
from fairvec_reference.inputs import MAX_JSON_INTEGER
from fairvec_reference.steps.values import Run, Value, decimal_text, wanted, whole

DECIMAL_PLACES = 2
"""The fewest places with which a decimal field is written."""


def declared_field(written: Any) -> Field:
    """Read a type such as `[integer]`."""
    depth = 0
    while isinstance(written, list):
        written, depth = written[0], depth + 1
    return Field(cast(Kind, written), depth)


def field_json(run: Run, field: Field, value: Value) -> Any:
    """Write a step's value as a field of that type."""
    if value is None:
        return None
    if field.depth:
        items = wanted(value, tuple)
        run.spend(3 * len(items))
        if field == ("integer", 1) and set(map(type, items)) == {int} and max(map(abs, items)) <= MAX_JSON_INTEGER:
            return list(items)
        inner = Field(field.kind, field.depth - 1)
        return [field_json(run, inner, item) for item in items]
    if field.kind == "integer":
        return whole(value, -MAX_JSON_INTEGER, MAX_JSON_INTEGER)
    if field.kind != "decimal":
        return wanted(value, str if field.kind == "text" else bool)
    text = decimal_text(value, DECIMAL_PLACES)
    run.spend(20 + 2 * len(text))
    return text
