"""What a scheme file may say, though it is nearly always a slip of the pen."""

import ast
import re
from collections.abc import Iterator

from fairvec_reference import Engine
from fairvec_reference.inputs import Param
from fairvec_reference.steps.syntax import identifier

_CURLY = re.compile("[“”‘’]")
_DOLLAR = re.compile(r"(?<![}\w])\$\{")
"""One that stands between two placeholders may be their separator."""


def _in_templates(engine: Engine) -> Iterator[str]:
    for part in ("commitment", "stream"):
        for key, text in engine.definition.get(part, {}).items():
            if key in ("input", "key", "message") and _CURLY.search(text):
                yield f"The curly quotes in {part}.{key} are hashed with the rest. Use straight ones."
            if key in ("input", "key", "message") and _DOLLAR.search(text):
                yield f"The $ in {part}.{key} is hashed with the rest. A placeholder is written {{nonce}}, with none."


def _in_node(node: ast.AST, choices: dict[str, Param], lines: list[str]) -> Iterator[str]:
    match node:
        case ast.Call(ast.Name("draw"), [ast.Constant(int(size)), ast.Constant(int(cursor)) as second]):
            typed = lines[second.lineno - 1].encode()[second.col_offset : second.end_col_offset]
            if size in (0, 1) or typed == b"000":
                yield f"draw({size}, {cursor}) draws below {size}: its second number is a cursor. A die is draw(6) + 1"
        case ast.BinOp(ast.Constant(int(base)), ast.BitXor(), ast.Constant(int(power))) if base in (2, 10):
            yield f"{base} ^ {power} is {base ^ power}, by exclusive or. A power is {base} ** {power}"
        case ast.Compare(ast.Name(name), [ast.Eq() | ast.NotEq()], [ast.Constant(value)]) if name in choices:
            if value is not None and value not in choices[name].choices:
                yield f"`{name}` is never {value!r}: its choices are {', '.join(map(repr, choices[name].choices))}"


def slips(engine: Engine) -> Iterator[str]:
    """Say what the file does in each such place."""
    yield from _in_templates(engine)
    choices = {identifier(name): one for name, one in engine.inputs.known.items() if one.choices and not one.listed}
    for step in engine.steps.program.steps if engine.steps else ():
        own = {node.arg for node in ast.walk(step.tree) if isinstance(node, ast.arg)}
        outer, lines = {name: choices[name] for name in choices.keys() - own}, engine.definition["steps"].split("\n")
        for text in (one for node in ast.walk(step.tree) for one in _in_node(node, outer, lines)):
            yield f"In `{step.name or 'require'}`, {text}."
