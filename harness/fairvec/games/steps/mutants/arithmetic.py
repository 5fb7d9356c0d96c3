"""Mutations of how a program works out its numbers: roundings, doubles and payouts."""

import ast
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, permutations, product

from fairvec.core.text import plural
from fairvec.games.steps.mutants.editing import RUNNING, made, rebuilt, replaced
from fairvec.games.steps.mutants.places import ROUNDINGS, Mutation, Mutations, Site, arguments, called, names_in, quoted

MODES = {"floor": "down", "half_up": "to the nearest", "half_even": "to the nearest, ties to even", "ceil": "up"}
PLACES = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 18)
AS_PRINTED = "approximately(shortest(A), 1e-14)"
"""A number that an engine gives as its double prints, however it was worked out."""
NUDGED = "[assume(x, double(x) * (1 - 1e-14), double(x) * (1 + 1e-14)) for x in [A]][0]"
MOST_FACTORS = 4
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div)
Factor = tuple[type[ast.operator], ast.expr]


def to_places(places: ast.expr | int) -> str:
    """Word a number of decimal places."""
    count = getattr(places, "value", places)
    if isinstance(count, int):
        return f"to {plural(count, 'place')}" if count else "to a whole number"
    return f"to {ast.unparse(places)} places" if isinstance(places, ast.expr) else ""


def _rounding(node: ast.AST) -> tuple[str, ast.expr, ast.expr] | None:
    """Give the mode, the number and the places of a rounding."""
    match node:
        case ast.Call(ast.Name(mode), [number, *places]) if mode in ROUNDINGS:
            return mode, number, places[0] if places else made("0")
        case ast.BinOp(left, ast.FloorDiv(), right):
            return "floor", made("A / B", left, right), made("0")
    return None


def _unrounded(node: ast.expr) -> ast.expr:
    """Leave out the outermost roundings of an expression."""
    return rebuilt(node, lambda part: found[1] if (found := _rounding(part)) else None)


def roundings(site: Site) -> Mutations:
    """Round in another direction, to other places or not at all."""
    if called(site.node) == "significant" and isinstance(site.node, ast.Call):
        yield Mutation("result-unrounded", site.node.args[0], f"does not round {quoted(site.node.args[0])}")
        yield Mutation("rounding-places", made("half_up(A, B)", *site.node.args))
    if not (found := _rounding(site.node)) or not site.step.name:
        return
    mode, number, places = found
    scheme = f"where the scheme rounds {MODES.get(mode, 'down or to the nearest')}"
    for other in [one for one in MODES if one != mode] if mode != "rounded" else ["ceil"]:
        does = f"rounds {quoted(number)} {MODES[other]}, {scheme}"
        yield Mutation("rounding-mode", made(f"{other}(A, B)", number, places), does)
    stated = [getattr(one, "value", None) for one in arguments(site.node)[1:]] or [0]
    for template in ("floor(A) + 1", "floor(A) + 1 if A else 0") if (mode, stated) == ("ceil", [0]) else ():
        does = f"rounds {quoted(number)} down and adds 1, which is 1 too many where it is whole"
        yield Mutation("rounding-mode", made(template, number), does, 1)
    for count in (count for count in PLACES if count not in stated):
        for other in dict.fromkeys([mode.replace("rounded", "floor"), "floor", "half_up"]):
            does = f"rounds {quoted(number)} {MODES[other]} {to_places(count)}, not {to_places(places)}"
            is_usual = other == mode.replace("rounded", "floor") and (count == 2 or count + 1 in stated[:1])
            yield Mutation("rounding-places", made(f"{other}(A, B)", number, count), does, not is_usual)
    if mode != "rounded":
        does = f"does not round {quoted(number)}, which the scheme rounds {MODES[mode]} {to_places(places)}"
        if site.step.name not in site.engine.fields or not isinstance(site.step.tree, ast.Assign):
            yield Mutation("result-unrounded", number, does)
        else:
            value = site.step.tree.value
            whole = made(AS_PRINTED, replaced(value, {site.node: number}))
            yield Mutation("result-unrounded", site.node, does, also={value: whole})


def other_values(site: Site) -> Mutations:
    """Use a value after its rounding for the one before, or the reverse."""
    node, steps = site.node, site.program.named
    if not isinstance(node, ast.Name) or node.id not in site.step.reads or not isinstance(site.step.tree, ast.Assign):
        return
    uses = "multiplies by" if isinstance(getattr(site.parent, "op", None), ast.Mult) else "uses"
    rounded = {node.id}
    for name, step in steps.items():
        if step is site.step:
            break
        rounds = any(called(one) in (*ROUNDINGS, "shortest") or called(one) in steps for one in ast.walk(step.tree))
        if step.reads & rounded and (rounds or node.id not in step.reads) and _carries(step.tree, rounded):
            rounded.add(name)
            if name in site.engine.fields and not _carries(site.step.tree, rounded - {node.id}):
                does = f"{uses} the rounded `{name}`, where the scheme uses `{node.id}`"
                yield Mutation("rounded-value-used", ast.Name(name), does)
    if (before := site.definition(node)) and (whole := _unrounded(before)) is not before:
        does = f"{uses} `{node.id}` as it is before its rounding, where the scheme uses the rounded one"
        if any(isinstance(part, ast.Compare) for part in (before, getattr(before, "body", None))):
            does = f"decides `{node.id}` anew, without the roundings in it"
        yield Mutation("unrounded-value-used", whole, does)
        if isinstance(site.parent, ast.Compare):
            does = (
                f"compares `{node.id}` rounded to the nearest hundredth, where the scheme has it rounded as it is shown"
            )
            yield Mutation("unrounded-value-used", made("half_up(A, 2)", whole), does)


def _carries(node: ast.AST, names: set[str]) -> bool:
    """Tell whether an expression is one of some values, but for roundings, limits and other cases."""
    match node:
        case ast.Name(name):
            return name in names
        case ast.Assign(_, value) | ast.BinOp(value, ast.Mult() | ast.Div(), ast.Constant()):
            return _carries(value, names)
        case ast.IfExp(_, body, orelse):
            return _carries(body, names) or _carries(orelse, names)
    is_kept = called(node) not in ("len", "comb", "range", "sum")
    return is_kept and any(_carries(one, names) for one in arguments(node))


def in_doubles(site: Site, node: ast.expr, *, deep: bool) -> ast.expr:
    """Write an exact expression in doubles; if `deep`, also the steps that it names."""

    def change(part: ast.AST) -> ast.AST | None:
        if isinstance(part, ast.IfExp):
            return ast.IfExp(part.test, rebuilt(part.body, change), rebuilt(part.orelse, change))
        if isinstance(part, ast.BinOp) and isinstance(part.op, _ARITHMETIC):
            return ast.BinOp(rebuilt(part.left, change), part.op, rebuilt(part.right, change))
        if isinstance(part, ast.Call) and called(part) in ("min", "max", "assume") and part.args[1:]:
            return ast.Call(part.func, [rebuilt(one, change) for one in part.args], [])
        inner = site.definition(part) if deep else None
        return rebuilt(inner, change) if isinstance(inner, ast.BinOp | ast.IfExp) else made("double(A)", part)

    return rebuilt(node, change)


def _factors(node: ast.expr) -> list[Factor]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Div):
        return [*_factors(node.left), (type(node.op), node.right)]
    return [(ast.Mult, node)]


def _reordered(factors: list[Factor]) -> Iterator[ast.expr]:
    """Yield a product in doubles with its factors in each other order."""
    for order in list(permutations(factors))[1:] if 2 < len(factors) <= MOST_FACTORS else ():
        if order[0][0] is ast.Mult:
            start = order[0][1] if called(order[0][1]) == "double" else made("double(A)", order[0][1])
            yield _product(order[1:], start)


def _product(factors: Iterable[Factor], start: ast.expr) -> ast.expr:
    return reduce(lambda so_far, one: ast.BinOp(so_far, one[0](), one[1]), factors, start)


def _on_parts(whole: ast.expr, apply: Callable[[ast.expr], ast.expr]) -> Iterator[tuple[str, ast.expr, bool]]:
    """Yield a sum or a product with something done to its parts; which those are; and whether to all of them."""
    match whole:
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            yield f"each part of {quoted(whole)}", ast.BinOp(apply(left), op, apply(right)), True
            yield quoted(left), ast.BinOp(apply(left), op, right), False
            yield quoted(right), ast.BinOp(left, op, apply(right)), False
        case ast.Call(ast.Name("sum"), [items]):
            yield f"each part of {quoted(whole)}", made("sum([A for part_ in B])", apply(made("part_")), items), True
    factors = _factors(whole)
    for size in range(1, len(factors)) if len(factors) <= MOST_FACTORS else ():
        for first, *others in (some for some in combinations(factors, size) if some[0][0] is ast.Mult):
            part, rest = _product(others, first[1]), [one for one in factors if one not in (first, *others)]
            if size > 1 or isinstance(part, ast.Name):
                yield quoted(part), _product(rest, apply(part)), False


def too_early(site: Site) -> Mutations:
    """Cap or round the parts of a sum or a product, where the scheme does so to the whole."""
    if not site.step.name or site.step.name in site.program.constants:
        return
    if found := _rounding(site.node):
        mode, number, places = found
        rounding = f"{mode.replace('rounded', 'floor')}(A, B)"
        for part, new, _ in _on_parts(number, lambda one: made(rounding, one, places)):
            does = f"rounds {part} {to_places(places)} by itself, where the scheme rounds only {quoted(number)}"
            yield Mutation("rounding-added", made(rounding, new, places), does, 2)
    elif called(site.node) == "min" and len(both := arguments(site.node)) == 2:
        for value, cap in (pair for pair in permutations(both) if isinstance(pair[1], ast.Constant | ast.Name)):
            for part, new, is_each in _on_parts(site.definition(value) or value, partial(made, "min(B, A)", cap)):
                does = f"holds {part} to at most {quoted(cap)}, where the scheme so holds {quoted(value)}"
                yield Mutation("formula-wrong", new, does, not is_each)


def too_late(site: Site) -> Mutations:
    """Apply a rounding, a cap or a `def` to a sum, where the scheme applies it to each item."""
    match site.node:
        case ast.Call(ast.Name("sum"), [ast.ListComp(ast.Call() as each, [loop])]) if site.step.name:
            uses = [one for one in ast.walk(each) if isinstance(one, ast.Name) and one.id in names_in(loop.target)]
            if len(uses) == 1 and "draw" not in names_in(site.node):
                total = made("sum(A)", ast.ListComp(uses[0], [loop]))
                does = f"works out {quoted(each)} once, on the total, where the scheme does so for each item"
                yield Mutation("formula-wrong", replaced(each, {uses[0]: total}), does, 1)


def _turns(node: ast.AST) -> ast.expr | None:
    """List the factors of a product that has one for each turn of a game."""
    match node:
        case ast.Call(ast.Name("prod"), [items]):
            return items
        case ast.BinOp(base, ast.Pow(), count) if not isinstance(count, ast.Constant):
            return made("[A for turn_ in range(B)]", base, count)
    return None


def each_turn(site: Site) -> Mutations:
    """Round a running product after each turn, with its other factors first or last; or round each turn's factor."""
    is_inner = isinstance(site.parent, ast.BinOp) and isinstance(site.parent.op, ast.Mult | ast.Div)
    if is_inner or not site.step.name or site.step.name in site.program.constants:
        return
    factors, whole = _factors(site.node), quoted(site.node)
    for at, (op, factor) in enumerate(factors):
        items, others = _turns(site.definition(factor) or factor), factors[:at] + factors[at + 1 :]
        if op is not ast.Mult or not items or "draw" in names_in(items):
            continue
        rest, rarity = _product(others, made("1")), 2 if _turns(factor) else 2.25
        for mode, places in product(RUNNING, (2, 4, 8)):
            how = f"{MODES[mode]} {to_places(places)}"
            does = f"rounds {whole} {how} after each turn"
            yield Mutation("rounding-added", made(f"{mode}_each_(A, B, {places})", rest, items), does, rarity)
            if others:
                last = made(f"A * {mode}_each_(1, B, {places})", rest, items)
                yield Mutation("rounding-added", last, f"{does}, before the other factors", rarity)
            each = made(f"A * prod([{mode}(item_, {places}) for item_ in B])", rest, items)
            yield Mutation("rounding-added", each, f"rounds each turn's factor in {whole} {how}", rarity)


def _nudged(site: Site, node: ast.expr) -> ast.expr:
    """Let a number be a hair off, unless it is a quotient of counts that comes to a whole or a half."""
    match site.definition(node) or node:
        case ast.BinOp(left, ast.Div(), right) if site.is_counted(left, right):
            return made("[A if 2 * exact_ % 1 else exact_ for exact_ in [B]][0]", made(NUDGED, made("exact_")), node)
    return made(NUDGED, node)


def _rounded_in_doubles(site: Site, mode: str, number: ast.expr, places: ast.expr) -> Mutations:
    mode, scale = mode.replace("rounded", "floor"), made("10 ** A", places)
    does = f"works out {quoted(number)} in doubles, and their error changes how it rounds"
    for deep in (True, False):
        double = in_doubles(site, number, deep=deep)
        scaled = [made("A * B", double, scale), *_reordered([*_factors(double), (ast.Mult, scale)])]
        for at, units in enumerate(scaled):
            new = made(f"shortest(double({mode}(A)) / B)" if ast.unparse(places) != "0" else f"{mode}(A)", units, scale)
            yield Mutation("double-for-exact", new, does, at > 0 or not deep)
        yield Mutation("double-for-exact", made(f"{mode}(A, B)", double, places), does, not deep)


def doubles(site: Site) -> Mutations:
    """Work in doubles where the scheme is exact, or the reverse, or in another order."""
    node, found = site.node, _rounding(site.node)
    if not site.step.name or site.step.name in site.program.constants:
        return
    if found:
        mode, number, places = found
        kind = "doubles-reordered" if site.is_double(number) else "double-for-exact"
        if kind == "double-for-exact":
            yield from _rounded_in_doubles(site, *found)
        if "draw" not in names_in(number) or mode != "rounded":
            rounding = made(f"{mode}(A, B)", _nudged(site, number), places)
            does = f"is a hair off in {quoted(number)}, as arithmetic in doubles is, and so rounds it the other way"
            yield Mutation(kind, made("approximately(A, 1e-14)", rounding), does, 4)
    is_inner = isinstance(site.parent, ast.BinOp) and len(_factors(site.parent)) > len(_factors(node))
    for at, other in enumerate(_reordered(_factors(node))) if site.is_double(node) and not is_inner else ():
        yield Mutation("doubles-reordered", other, rarity=at > 0)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod) and site.engine.wide:
        does = f"turns {quoted(node.left)} into a double, which loses its low bits, before {quoted(node)}"
        yield Mutation("low-bits-lost", made("floor(double(A)) % B", node.left, node.right), does)
    if site.is_whole:
        yield from _whole_in_doubles(site)


def _whole_in_doubles(site: Site) -> Mutations:
    node = site.node

    def exactly(part: ast.AST) -> ast.AST | None:
        if isinstance(part, ast.Call) and called(part) == "double":
            return rebuilt(part.args[0], exactly)
        return made("half_even(A, 60)", part) if isinstance(part, ast.Name) and site.is_double(part) else None

    operations = [one for one in ast.walk(node) if isinstance(one, ast.BinOp) and site.is_double(one)]
    if any(not ast.unparse(one.right).startswith("2 **") for one in operations):  # a power of two rounds nothing
        yield Mutation("exact-for-double", rebuilt(node, exactly), "is exact, where the scheme works in doubles")
    elif not site.field and "draw" not in names_in(node) and any(isinstance(one, ast.Div) for one in ast.walk(node)):
        does = "works in doubles, and their error changes how the value is rounded later"
        yield Mutation("double-for-exact", in_doubles(site, node, deep=True), does, 0.25)
        yield site.mutation("double-for-exact", "approximately(B, 1e-14)", _nudged(site, node), does=does, rarity=4.25)
    if site.field == ("decimal", 0):
        does = f"gives `{site.step.name}` with the error of a double in its last digits"
        yield site.mutation("double-for-exact", AS_PRINTED, does=does, rarity=4)
        does = "multiplies the result by 100 as a double and floors it, which can lose a hundredth"
        is_hundredths = ast.unparse(node).rstrip(")").endswith("/ 100")
        yield site.mutation("refloored", "floor(double(A) * 100) / 100", does=does, rarity=1 - is_hundredths)


def money(site: Site) -> Mutations:
    """Read a decimal param through a double, or pay otherwise."""
    node, params = site.node, site.engine.inputs.known
    if isinstance(node, ast.Name) and node.id in params and (places := params[node.id].places) and site.step.name:
        uses = [one for one in ast.walk(site.step.tree) if isinstance(one, ast.Name) and one.id == node.id]
        if node is uses[0] and not params[node.id].listed and "given" not in names_in(site.step.tree):
            new = made("floor(double(A) * B) / B", ast.Name(node.id), 10**places)
            does = f"multiplies `{node.id}` by {10**places} as a double and floors it, which can lose its last digit"
            yield Mutation("refloored", new, does, about=node.id, also=dict.fromkeys(uses, new))
    if site.field == ("decimal", 0) and site.step.name in ("multiplier", "payout"):
        for most in (10**3, 10**6):
            does = f"holds the value to at most {most}, which the scheme does not"
            yield site.mutation("formula-wrong", "min(A, B)", most, does=does)
    if not (site.is_whole and site.step.name == "payout" and "stake" in site.step.reads):
        return
    for template, does, rarity in (
        ("A - stake", "takes the stake out of the payout", 0),
        ("A - stake if A else 0", "takes the stake out of a payout that is not 0", 1),
        ("max(A - stake, 0)", "pays only the profit", 1),
        ("A + stake if A else 0", "adds the stake to a payout that already holds it", 0),
        ("A + stake", "adds the stake to every payout", 1),
    ):
        yield site.mutation("gross-net-confused", template, does=does, rarity=rarity)
    for digits in (7, 15, 16, 20, 28, 34):
        does, kept = f"keeps no more than about {digits} significant digits", Fraction(10, 10**digits)
        new = made("approximately(A, B)", node, kept)
        yield Mutation("payout-precision-limited", new, does, 5 - digits / 100, digits=digits)
    for bits in (32, 64):
        for scale in (100, 10**4, 10**8):
            wrapped = f"((A * B + 2 ** {bits - 1}) % 2 ** {bits} - 2 ** {bits - 1}) / B"
            does = f"holds {scale} times the payout in {bits} bits, which overflow"
            yield site.mutation("payout-overflow", wrapped, scale, does=does, rarity=2)
