"""Rewrite a scheme so that its odds count its mapping's bias: each draw takes a whole word, which the steps map."""

import ast
from fractions import Fraction
from functools import lru_cache

from fairvec.pricing.bias import mapping_bias
from fairvec_reference import Engine
from fairvec_reference.inputs import Params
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


def draw_sizes(engine: Engine, params: Params) -> set[int]:
    """Give the sizes that a bet draws from, as far as one round shows. A step that reads the stake may draw."""
    staked = dict.fromkeys({"stake"} & engine.inputs.known.keys(), 1)
    return set(engine.game.sizes({**staked, **params})) - {1}


@lru_cache(4096)
def is_biased(engine: Engine, size: int, share: Fraction) -> bool:
    """Tell whether some value of a draw is likelier than it should be by a share, or more."""
    may_be = engine.mapping.rejects or 4 * size >= share * engine.mapping.span
    return may_be and next(mapping_bias(engine.mapping, [size])).most * size - 1 >= share


@lru_cache(64)
def as_mapped(engine: Engine) -> Engine | None:
    """Give such a scheme, if it rejects no word, and all that it draws is by `draw` with a size that draws nothing."""
    steps = engine.steps
    if not steps or engine.mapping.rejects or steps.calls("take"):
        return None
    if any(call.keywords or "draw(" in ast.unparse(call.args[0]) for call in steps.calls("draw")):
        return None
    source = "\n".join(ast.unparse(_Mapped(engine).visit(one)) for one in parse(engine.definition["steps"]))
    return Engine(engine.definition | {"steps": source, "stream": engine.definition["stream"] | {"mapping": "modulo"}})
