"""Mutations of what a program decides and lists: comparisons, clauses, constants, ranges, labels and draws."""

import ast
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations

from fairvec.games.steps.mutants.editing import made, replaced
from fairvec.games.steps.mutants.places import Mutation, Mutations, Site, arguments, called, names_in, quoted
from fairvec_reference.steps.values import Value, shown

_BOUNDARY: dict[type, type[ast.cmpop]] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_OPPOSITE: dict[type, type[ast.cmpop]] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn}
_OPPOSITE |= {other: one for one, other in _OPPOSITE.items()}
_ONE_SIDED: dict[type, list[type[ast.cmpop]]] = {ast.Eq: [ast.LtE, ast.GtE], ast.NotEq: [ast.Lt, ast.Gt]}
_DROPPED = {"sorted": "items-unsorted"} | dict.fromkeys(("reversed", "abs", "hex", "unhex"), "clause-dropped")
_MISTAKEN = {"max": ("sum", "min"), "min": ("max",), "sum": ("max",), "any": ("all",), "all": ("any",)}
_RANKS = "23456789TJQKA"
MOST_LABELS = 12


def unit_of(number: int | Fraction) -> int | Fraction:
    """Give a small change to a number that is still large enough to show: 1, 0.1 or 0.01."""
    return next((unit for unit in (1, Fraction(1, 10)) if number % unit == 0), Fraction(1, 100))


def is_order(node: ast.AST) -> bool:
    """Tell whether an expression asks which of two values is the greater."""
    return isinstance(node, ast.Compare) and any(type(op) in _BOUNDARY for op in node.ops)


def _compared(node: ast.Compare, at: int, op: type[ast.cmpop]) -> ast.Compare:
    return ast.Compare(
        node.left, [op() if place == at else one for place, one in enumerate(node.ops)], node.comparators
    )


def comparisons(site: Site) -> Mutations:
    """Move a boundary, in one comparison or in all of a step, or compare otherwise."""
    node = site.node
    if not isinstance(node, ast.Compare):
        return
    for at, op in enumerate(map(type, node.ops)):
        if op in _BOUNDARY:
            about = "target wins" if op in (ast.Lt, ast.Gt) and site.step.name and "target" in names_in(node) else ""
            moved = Mutation("comparison-boundary", _compared(node, at, _BOUNDARY[op]), about=about)
            yield moved
            if len(node.ops) == 1 and not site.is_counted(node):
                does = f"decides {quoted(node)} either way when the two are equal, as with doubles"
                yield site.mutation("double-for-exact", "assume(A, B)", moved.new, does=does, rarity=4, about="-")
        if site.step.name:
            yield Mutation(
                "comparison-wrong",
                _compared(node, at, _OPPOSITE[op]),
                rarity=isinstance(site.parent, ast.IfExp) and node is site.parent.test,
            )
        for other in _ONE_SIDED.get(op, ()):
            yield Mutation("comparison-wrong", _compared(node, at, other), rarity=1)


def searches(site: Site) -> Mutations:
    """Decide a tie the other way in a sort, or in a search through a list."""
    tie = partial(site.mutation, "comparison-boundary", rarity=0.5)
    match site.node:
        case ast.Call(ast.Name("sorted") as sort, [items], [_, *_] as keywords):
            does = f"puts items that tie in the opposite order, as it sorts {quoted(items)}"
            yield tie("B", ast.Call(sort, [made("reversed(A)", items)], keywords), does=does)
        case ast.Call(ast.Name("bisect"), [items, sought]) if "draw" not in names_in(site.node):
            does = f"counts the items of {quoted(items)} below {quoted(sought)}, and not those equal to it"
            yield tie("len([item_ for item_ in B if item_ < C])", items, sought, does=does)
        case ast.Call(ast.Name("first"), [found]) | ast.Subscript(found, ast.Constant(0)):
            match found:
                case ast.ListComp(item, [ast.comprehension(target, items, [ast.Compare(_, [op]) as test])]):
                    every = ast.ListComp(item, [ast.comprehension(target, items, [], 0)])
                    if type(op) in _BOUNDARY and names_in(found).isdisjoint(("draw", "take")):
                        moved = _compared(test, 0, _BOUNDARY[type(op)])
                        does = f"has {quoted(moved)} for {quoted(test)}, and takes the last item if none fits"
                        yield tie("first(B, C[-1])", replaced(found, {test: moved}), every, does=does)


def memberships(site: Site) -> Mutations:
    """Let a list of numbers hold one more at either end, as a range with a wrong bound does."""
    match site.node:
        case ast.Compare(item, [ast.In() | ast.NotIn() as op], [items]) if site.step.name:
            parts = [getattr(one, "value", None) for one in ast.walk(site.node)]
            parts += [one for holder in site.holders(items) for one in holder]
            if any(isinstance(one, str) for one in parts) or "draw" in names_in(site.node):
                return
            for end, word in (("min(C) - 1", "below the lowest"), ("max(C) + 1", "above the highest")):
                wider = f"(B in C or len(C) > 0 and B == {end})"
                does = f"takes the number just {word} to be in {quoted(items)}"
                yield site.mutation(
                    "range-end-wrong", "not " * isinstance(op, ast.NotIn) + wider, item, items, does=does
                )


def by_position(site: Site) -> Mutations:
    """Compare two lists place by place, where the scheme looks for each item of one anywhere in the other."""
    match site.node:
        case ast.ListComp(ast.Compare(ast.Name(item), [ast.In()], [among]), [ast.comprehension(ast.Name(own), items)]):
            does = f"compares {quoted(items)} with {quoted(among)} place by place"
            for lists in ("A, B", "sorted(A), B", "sorted(A), sorted(B)") if item == own and site.step.name else ():
                each = made(f"[one_ == other_ for one_, other_ in zip({lists})]", items, among)
                yield Mutation("formula-wrong", each, does, 1)


def _clauses(site: Site) -> Mutations:
    match site.node:
        case ast.BoolOp(op, values):
            for dropped in values:
                rest = [one for one in values if one is not dropped]
                new = ast.BoolOp(op, rest) if rest[1:] else rest[0]
                yield Mutation("clause-dropped", new, f"leaves out the test {quoted(dropped)}")
            yield Mutation("formula-wrong", ast.BoolOp(ast.And() if isinstance(op, ast.Or) else ast.Or(), values))
        case ast.IfExp(test, body, orelse) if called(test) != "given":
            yield Mutation("clause-dropped", body, f"takes {quoted(test)} to be always true")
            yield Mutation("clause-dropped", orelse, f"takes {quoted(test)} to be never true")
            kind = "labels-misordered" if isinstance(getattr(body, "value", None), str) else "formula-wrong"
            yield Mutation(kind, ast.IfExp(test, orelse, body), f"exchanges the two cases of {quoted(test)}")
            if not isinstance(body, ast.Constant) and not isinstance(orelse, ast.Constant):
                does = f"adds {quoted(body)} to {quoted(orelse)}, where the scheme takes it instead"
                yield Mutation("formula-wrong", ast.IfExp(test, ast.BinOp(body, ast.Add(), orelse), orelse), does, 1)
        case ast.UnaryOp(_, operand):
            yield Mutation("clause-dropped", operand)
        case ast.BinOp(left, op, right) if site.step.name not in site.program.constants:
            for kept in [left] * (not isinstance(op, ast.Pow)) + [right] * isinstance(op, ast.Add | ast.Mult):
                yield Mutation("clause-dropped", kept, about="max_profit" * ("max_profit" in names_in(kept)))
        case ast.Call(ast.Name(name), [only], _) if name in _DROPPED:
            yield Mutation(_DROPPED[name], only, f"leaves out `{name}` around {quoted(only)}")
        case ast.Call(ast.Name(name), [only], []) if name in _MISTAKEN:
            for other in _MISTAKEN[name]:
                does = f"takes `{other}` of {quoted(only)}, where the scheme takes `{name}`"
                yield Mutation("formula-wrong", made(f"{other}(A)", only), does, 1)
        case ast.Call(ast.Name("given"), [name]):
            yield site.mutation("param-ignored", "A and B", name, does=f"takes a {quoted(name)} of 0 for none")


def clauses(site: Site) -> Mutations:
    """Drop a condition, a case, a term or a limit."""
    if not site.step.name:
        return
    yield from _clauses(site)
    if site.node in getattr(site.parent, "ifs", ()) or isinstance(site.parent, ast.If):
        holds = not isinstance(site.parent, ast.If)
        yield Mutation("clause-dropped", made("A", holds), f"leaves out the test {quoted(site.node)}")
    about = "max_profit" if "max_profit" in names_in(site.node) else ""
    match site.node:
        case ast.Call(ast.Name("min" | "max" as name), [one, other]):
            for kept, limit in ((one, other), (other, one)):
                if len(ast.unparse(limit)) <= len(ast.unparse(kept)) or "max_profit" in names_in(limit):
                    does = f"does not hold the value to at {'most' if name == 'min' else 'least'} {quoted(limit)}"
                    yield Mutation("limit-dropped", kept, does, about=about)
        case ast.Call(ast.Name("sorted"), [items], []):
            does = f"sorts {quoted(items)} as text, so that 10 comes before 9"
            yield Mutation("items-unsorted", made("sorted(A, key=text)", items), does)


def constant_of(site: Site) -> int | Fraction | None:
    """Give the number that an expression is written as: digits, or a power such as 2 ** 32."""
    match site.parent, site.node:
        case ast.BinOp(ast.Constant(), ast.Pow(), ast.Constant(int())), _:
            return None
        case _, ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))) if 0 <= power <= 512:
            return int(base**power)
        case _, ast.Constant(value) if isinstance(value, int | Fraction) and not isinstance(value, bool):
            return value
    return None


def another_constant(site: Site, number: int | Fraction, rarity: float = 0) -> Mutation:
    """Put another number in the place of one."""
    where = (
        f", in {quoted(site.parent)}" if isinstance(site.parent, ast.expr) and "…" not in quoted(site.parent) else ""
    )
    does = f"has {shown(number)} where the scheme has {ast.unparse(site.node)}{where}"
    return Mutation("constant-wrong", made("A", number), does, rarity, number=number)


def off_by_one(site: Site) -> Mutations:
    """Move a constant, an index or the end of a range by one."""
    node, parent, number = site.node, site.parent, constant_of(site)
    if called(parent) == "range" or isinstance(parent, ast.Slice):
        yield from (site.mutation("range-end-wrong", f"A {sign} 1") for sign in "-+")
    elif isinstance(parent, ast.Subscript) and node is parent.slice and not isinstance(node, ast.Constant):
        holders = site.holders(parent.value)
        if not any(isinstance(key, str) for one in holders if isinstance(one, dict) for key in one):
            yield from (site.mutation("table-index-shifted", f"A {sign} 1") for sign in "-+")
            yield site.mutation("table-index-shifted", "max(A - 1, 0)", rarity=1)
            for other in ("min(A + 1, len(B) - 1)", "(A + 1) % len(B)", "min(A, len(B) - 2)"):
                yield site.mutation("table-index-shifted", other, parent.value, rarity=1)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            does = f"does not wrap {quoted(node.left)} around, and reads a blank past the end of {quoted(parent.value)}"
            blank = made('A if B == C else "?"', parent, node.left, node)
            yield Mutation("range-end-wrong", node, does, 1, also={parent: blank})
        if any(isinstance(one, tuple) and one != one[::-1] for one in holders):
            yield site.mutation("table-reversed", "-1 - A", does=f"reads {quoted(parent.value)} from its far end")
    elif number is not None and called(parent) != "draw":
        rarity = not site.step.name or number > 2**32 or isinstance(parent, ast.UnaryOp)
        yield from (another_constant(site, number + side * unit_of(number), rarity) for side in (-1, 1))
    if called(parent) in ("all", "any", "sum") and isinstance(node, ast.ListComp):
        for end, rest in (("first", "A[1:]"), ("last", "A[:-1]")):
            yield site.mutation("range-end-wrong", rest, does=f"leaves the {end} item out of {quoted(parent)}")
    if called(node) == "range" and isinstance(node, ast.Call) and called(parent) == "take":
        for sign in "+-" if node.args[1:] else "+":
            does = f"numbers the items {'one higher' if sign == '+' else 'one lower'} than {quoted(node)} does"
            yield site.mutation("items-numbered-wrong", f"[item {sign} 1 for item in A]", does=does)


def orders(labels: Value) -> Iterator[tuple[Value, float]]:
    """Yield other orders of some text or list, each with its rarity."""
    yield labels[::-1], 0
    yield labels[-1:] + labels[:-1], len(labels) != len(_RANKS)
    yield labels[1:] + labels[:1], len(labels) != len(_RANKS)
    join = "".join if isinstance(labels, str) else tuple
    if len(labels) <= 4:
        yield from ((join(order), 1) for order in permutations(labels))
    for one, other in combinations(range(len(labels)), 2) if len(labels) <= len(_RANKS) else ():
        yield join([labels[{one: other, other: one}.get(at, at)] for at in range(len(labels))]), 1


def labels(site: Site) -> Mutations:
    """Reorder an alphabet or a deck, or exchange two of a step's labels."""
    node, parent = site.node, site.parent
    if isinstance(node, ast.ListComp) and len(node.generators) == 2 and site.step.name in site.program.constants:
        yield Mutation("labels-misordered", ast.ListComp(node.elt, node.generators[::-1]))
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str) and site.step.name):
        return
    if called(parent) in ("enumerate", "index") or node in (getattr(parent, "iter", 0), getattr(parent, "value", 0)):
        for order, rarity in orders(node.value):
            if order != node.value and not isinstance(parent, ast.Return | ast.Assign):
                yield Mutation("labels-misordered", made("A", order), rarity=rarity)
        return
    texts = [one for one in ast.walk(site.step.tree) if isinstance(one, ast.Constant) and isinstance(one.value, str)]
    others = {other.value: other for other in texts if other.value != node.value}
    for text, other in list(others.items())[:MOST_LABELS]:
        yield Mutation("labels-misordered", made("A", text), f"takes {quoted(node)} for {quoted(other)}", 1)
        does, also = f"exchanges {quoted(node)} and {quoted(other)}", {other: made("A", node.value)}
        if texts.index(node) < texts.index(other):
            yield Mutation("labels-misordered", made("A", text), does, 1, also=also)
    if isinstance(parent, ast.BinOp):
        yield from (Mutation("constant-wrong", made("A", mark), rarity=1) for mark in (":", "-", "|", "", ":1"))


def turns(site: Site) -> Mutations:
    """Let a move of one sort, such as a skip, leave in place what each move is played against."""
    if called(site.parent) != "zip" or "draw" in names_in(site.node):
        return
    others = {getattr(one, "id", "") for one in arguments(site.parent) if one is not site.node}
    last = "max([0] + [done_ + 1 for done_ in range(turn_) if B[done_] != C])"
    stale = f"[A[{last}] for turn_ in range(min(len(A), len(B)))]"
    for moves in (param for name, param in site.engine.inputs.known.items() if name in others):
        for move in moves.choices[:MOST_LABELS]:
            does = f"does not go on to the next item of {quoted(site.node)} after a {shown(move)}"
            yield site.mutation("formula-wrong", stale, ast.Name(moves.name), move, does=does, rarity=1)


def draws(site: Site) -> Mutations:
    """Count, order or repeat the draws otherwise."""
    node, first_cursor = site.node, site.engine.hashing.first_cursor
    match node:
        case ast.Call(ast.Name("draw"), [size, *_]):
            yield site.mutation("draw-mirrored", "B - 1 - A", size, does=f"counts {quoted(node)} down from the top")
            yield site.mutation("items-numbered-wrong", "A + 1", does=f"counts {quoted(node)} from 1")
            if site.engine.mapping.method == "scale" and site.engine.mapping.span <= site.engine.game.largest:
                whole = made("approximately(draw(A) * B / A, 1e-14)", site.engine.mapping.span, size)
                yield Mutation("result-unrounded", whole, f"does not floor the scaled word in {quoted(node)}", 1)
        case ast.ListComp(item, [ast.comprehension(target, ast.Call(ast.Name("range"), [count]) as turns, [])]):
            for call in ast.walk(item):
                match call:
                    case ast.Call(ast.Name("take"), [some, items]):
                        new = made("take(A, B, C)", some, items, first_cursor)
                        does = "draws every group from the start of the stream"
                        yield Mutation("group-stream-restarts", node, does, also={call: new})
                    case ast.Call(ast.Name("draw"), [ast.Constant(int(pool))]) if 2 < pool <= 1000:
                        taken = made("zip(A, take(B, range(C)))", turns, count, pool)
                        pair = ast.comprehension(made("[A, taken_]", target), taken, [], 0)
                        once = replaced(item, {call: made("taken_")})
                        yield Mutation("items-not-replaced", ast.ListComp(once, [pair]), "never draws an item twice")
    if site.field and site.field.depth and "sorted" not in names_in(node):
        each = "[sorted(group) for group in A]" if site.field.depth > 1 else "sorted(A)"
        yield site.mutation("items-sorted", each, does="sorts the items, where the scheme keeps their order")
        yield site.mutation("items-sorted", "reversed(A)", does="lists the items last first", rarity=1)
