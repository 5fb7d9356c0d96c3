"""Far-fetched mutations, made only to fit a failure: they go by the values that its round has."""

import ast
from collections.abc import Iterator, Mapping
from fractions import Fraction

from fairvec.faults.conditions import NUMBERS
from fairvec.games.steps.mutants.arithmetic import MODES, NUDGED, to_places
from fairvec.games.steps.mutants.editing import made, replaced
from fairvec.games.steps.mutants.logic import constant_of
from fairvec.games.steps.mutants.places import ROUNDINGS, Mutation, Mutations, Site, arguments, called, names_in, quoted
from fairvec_reference.steps.values import Value

RARITY = 2
PLACES = (0, 1, 2, 3, 4, 6, 8)
SINGLE = "[x * 536870913 - (x * 536870913 - x) for x in [double(A)]][0]"
"""Veltkamp's splitting by 2^29 + 1, which rounds a double to 24 bits."""
_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod)
_OTHER_CALLS = {
    "min": ("max(A)", "A[0]", "A[-1]"),
    "max": ("min(A)", "A[0]", "A[-1]"),
    "sum": ("prod(A)", "len(A)", "len(A) - sum(A)", "min(sum(A), 1)", "max(A)"),
    "prod": ("sum(A)", "A[-1]"),
    "all": ("any(A)", "A[0]", "A[-1]"),
    "any": ("all(A)", "A[0]", "A[-1]"),
    "sha256": ("sha512(A)", "utf8(A)"),
    "sha512": ("sha256(A)", "utf8(A)"),
    "hex": ("upper(hex(A))",),
}
_OTHER_PAIRS = {
    "min": ("max(A, B)",),
    "max": ("min(A, B)", "B if B >= A else 0", "B if B > A else 0"),
    "comb": ("A ** B",),
    "hmac_sha256": ("hmac_sha512(A, B)",),
}
MOST_KEYS = 16
Scope = Mapping[str, Value]
"""The code and the value of each thing that an expression could name."""


def twins(site: Site) -> list[ast.AST]:
    """Find the other expressions of a step that read the same."""
    nodes = (node for node in ast.walk(site.step.tree) if type(node) is type(site.node) and node is not site.node)
    return [node for node in nodes if ast.dump(node) == ast.dump(site.node)]


def unshown(site: Site) -> float:
    """Give the added rarity of a limit or an order in a step that no one sees: it is likelier put on a result."""
    return 0 if site.step.name in site.engine.fields else 1 / 8


def _formulas(site: Site) -> Iterator[ast.expr]:
    """Yield an operation or a call with another operator, function, order or bracketing."""
    match site.node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in _OPERATORS if not isinstance(op, other))
            yield ast.BinOp(right, op, left)
            if isinstance(op, ast.Mod):  # it stops at the end, and does not wrap
                yield made("min(A, B - 1)", left, right)
            if isinstance(right, ast.BinOp):
                yield ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)
            if isinstance(left, ast.BinOp):
                yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
        case ast.Call(ast.Name(name), [only]):
            yield from (made(template, only) for template in _OTHER_CALLS.get(name, ()))
        case ast.Call(ast.Name(name) as function, [one, other], []):
            yield ast.Call(function, [other, one], [])
            for total in (node for node in ast.walk(one) if called(node) == "sum"):  # each item by itself
                each = ast.Call(function, [replaced(one, {total: made("each")}), other], [])
                yield made("sum([A for each in B])", each, arguments(total)[0])
            yield from (made(template, one, other) for template in _OTHER_PAIRS.get(name, ()))
        case ast.Subscript(table, key):
            rows = next((one for one in site.holders(table) if isinstance(one, dict)), {})
            yield from (
                made("A[B]", table, other) for other in list(rows)[:MOST_KEYS] if not isinstance(key, ast.Constant)
            )


def _edges(site: Site, counts: list[str]) -> Mutations:
    """Take the house's edge in another way from a product that holds the return factor."""
    for node in ast.walk(site.node) if isinstance(site.node, ast.BinOp) else ():
        number = node.value if isinstance(node, ast.Constant) and isinstance(node.value, int | Fraction) else 0
        for whole in (1, 100):
            if Fraction(4, 5) < (share := Fraction(number, whole)) < 1:
                fair = replaced(site.node, {node: made("A", whole)})
                for template, does in (
                    ("B - (1 - C)", "subtracts the house edge, where the scheme multiplies"),
                    ("1 + (B - 1) * C", "takes the house edge from the profit only"),
                    ("B / (2 - C)", "divides by 1 plus the house edge, where the scheme multiplies"),
                    *((f"B * C ** ({count})", f"takes the house edge `{count}` times") for count in counts),
                ):
                    yield site.mutation("formula-wrong", template, fair, share, does=f"{does} in {quoted(site.node)}")


def _numbers(site: Site, value: Value, scope: Scope) -> Mutations:
    node = site.node
    numbers = [code for code, other in scope.items() if type(other) in NUMBERS and code != ast.unparse(node)]
    if isinstance(node, ast.Name | ast.Constant) or called(node) == "len":
        yield from (site.mutation("formula-wrong", code) for code in numbers)
    if constant_of(site) is not None:
        yield from (site.mutation("formula-wrong", f"A {sign} {code}") for sign in "+-" for code in numbers)
    if isinstance(node, ast.Constant):
        return
    for template in ("A + 1", "A - 1", "1 - A", "1 / A", "A + 0.01", "A - 0.01"):
        yield site.mutation("formula-wrong", template)
    for places in PLACES if value != int(value) else ():
        for mode in ("floor", "half_up", "ceil"):
            does = f"rounds {quoted(node)} {MODES[mode]} {to_places(places)}, which the scheme does not"
            yield site.mutation("rounding-added", f"{mode}(A, B)", places, does=does)
        does = f"rounds {quoted(node)} down {to_places(places)} in doubles, which the scheme does not"
        yield site.mutation("rounding-added", "floor(double(A) * B) / B", 10**places, does=does, rarity=0.5)
    for count in (code for code in numbers if type(scope[code]) is int and called(node) in ROUNDINGS):
        whole = arguments(node)[0]
        does = f"rounds {quoted(whole)} before it multiplies by `{count}`, where the scheme rounds after"
        part = replaced(node, {whole: made(f"A / ({count} or 1)", whole)})
        yield site.mutation("rounding-added", f"B * ({count} or 1)", part, does=does)
    yield site.mutation("single-precision", SINGLE, does=f"holds {quoted(node)} in single precision")
    yield from _edges(site, [code for code in numbers if type(scope[code]) is int])
    if site.is_whole and type(value) is not int:
        does = "works in single precision, whose error changes how the value is rounded"
        nudged = f"approximately({NUDGED}, 1e-14)".replace("1e-14", "3e-7")
        yield site.mutation("single-precision", nudged, does=does, rarity=RARITY + 0.5, digits=7)
    if site.is_whole:
        yield from (site.mutation("formula-wrong", f"A {sign} {code}") for sign in "+-*/" for code in numbers)
        for code in (code for code, other in scope.items() if type(other) is bool):
            yield site.mutation("formula-wrong", f"A if {code} else 0", does=f"gives 0 unless `{code}` holds")


def _stuck(site: Site) -> Mutations:
    """Work an expression out for the first or the last item of a loop, and keep that for every item."""
    loops = [
        one for one in ast.walk(site.step.tree) if isinstance(one, ast.ListComp) and site.node in ast.walk(one.elt)
    ]
    clauses = [one for loop in loops for one in loop.generators if names_in(one.target) & names_in(site.node)]
    for end, at in (("first", 0), ("last", -1)) if len(clauses) == 1 else ():
        new = made("A[B]", ast.ListComp(site.node, [ast.comprehension(clauses[0].target, clauses[0].iter, [], 0)]), at)
        does = f"keeps {quoted(site.node)} of the {end} item of {quoted(clauses[0].iter)} for every item"
        yield from [Mutation("formula-wrong", new, does)] * names_in(new).isdisjoint(("draw", "take"))


def _mutations(site: Site, value: Value, scope: Scope) -> Mutations:
    yield from (Mutation("formula-wrong", new) for new in _formulas(site))
    yield from _stuck(site)
    if type(value) in NUMBERS:
        yield from _numbers(site, value, scope)
    elif type(value) is bool:
        yield from (site.mutation("formula-wrong", template) for template in ("not A", "True", "False"))
    elif type(value) is tuple:
        for template in ("A[1:]", "A[:-1]", "A[:1]", "A[-1:]"):
            yield site.mutation("range-end-wrong", template)
        for template in ("sorted(A)", "reversed(A)", "sorted(A, key=text)"):
            yield site.mutation("items-sorted", template, rarity=unshown(site))
        for sign in "+-" if all(type(item) is int for item in value) else ():
            does = f"counts {quoted(site.node)} one {'higher' if sign == '+' else 'lower'}"
            yield site.mutation("items-numbered-wrong", f"[item {sign} 1 for item in A]", does=does)
    if isinstance(site.node, ast.Name) and type(value) in (tuple, dict, str, bool):
        alike = (code for code, other in scope.items() if type(other) is type(value) and code != site.node.id)
        yield from (site.mutation("formula-wrong", code) for code in alike)


def rewrites(site: Site, value: Value, scope: Scope) -> Mutations:
    """Change an expression in each way that suits its value: by itself, and wherever the step has it."""
    same = [] if isinstance(site.node, ast.Constant) or "draw" in names_in(site.node) else twins(site)
    # A change to a step's value is likelier made in that step than in one that works with it.
    is_operand = isinstance(site.parent, ast.BinOp | ast.Call | ast.Compare)
    rarity = RARITY + (is_operand and isinstance(site.node, ast.Name) and site.node.id in site.program.named) / 4
    for mutation in _mutations(site, value, scope):
        mutation = mutation._replace(rarity=mutation.rarity + rarity)
        yield mutation
        if same:
            does = f"{site.worded(mutation)}, and likewise wherever the step has {quoted(site.node)}"
            yield mutation._replace(also={twin: replaced(mutation.new, {site.node: twin}) for twin in same}, does=does)
    if site.is_whole and len(combs := [node for node in ast.walk(site.node) if called(node) == "comb"]) > 1:
        powers = {node: made("A ** B", *arguments(node)) for node in combs}
        does = "takes every draw to have the chance of the first, with a power in the place of `comb`"
        yield Mutation("formula-wrong", site.node, does, RARITY, also=powers)
