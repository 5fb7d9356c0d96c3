"""Rewrite a scheme so that its odds count its mapping's bias: each draw takes a whole word, which the steps map."""

import ast

from fairvec_reference import Engine
from fairvec_reference.steps.program import parse_expression
from fairvec_reference.steps.syntax import parse

_IN_DOUBLES = "min(floor(double({word}) / {divisor} * ({size})), ({size}) - 1)"
_FORMS = {"modulo": "{word} % ({size})", "scale": "{word} * ({size}) // {divisor}"}


class _Mapped(ast.NodeTransformer):
    def __init__(self, engine: Engine) -> None:
        self._mapping = engine.mapping

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if ast.unparse(node.func) != "draw":
            return node
        size, *cursor = map(ast.unparse, node.args)
        word, form = f"draw({', '.join([str(self._mapping.span), *cursor])})", _FORMS.get(self._mapping.method)
        return parse_expression((form or _IN_DOUBLES).format(word=word, size=size, divisor=self._mapping.divisor))


def as_mapped(engine: Engine) -> Engine | None:
    """Give such a scheme, if it rejects no word, and all that it draws is by `draw` with a size that draws nothing."""
    steps = engine.steps
    if not steps or engine.mapping.rejects or steps.calls("take"):
        return None
    if any(call.keywords or "draw(" in ast.unparse(call.args[0]) for call in steps.calls("draw")):
        return None
    source = "\n".join(ast.unparse(_Mapped(engine).visit(one)) for one in parse(engine.definition["steps"]))
    return Engine(engine.definition | {"steps": source, "stream": engine.definition["stream"] | {"mapping": "modulo"}})
