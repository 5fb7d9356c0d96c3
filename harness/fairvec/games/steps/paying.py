"""Rewrite a scheme's steps so that one of them, PAYS, is what the bet pays (docs/odds.md#what-a-bet-pays)."""

import ast
from collections.abc import Iterable
from copy import deepcopy
from functools import lru_cache

from fairvec.games.steps.exact.rounds import CHANCE
from fairvec_reference.steps.functions import ROUNDINGS
from fairvec_reference.steps.program import Program, parse_expression

PAYS = "what the bet pays"
ASSUMED, ALL = ("rounded",), ("rounded", *ROUNDINGS)
"""The roundings of money that can be left out: those that the file only assumes, or all."""


def stakes(names: Iterable[str]) -> list[str]:
    """Pick the params that are money put down: the stake, and any side bet's."""
    return [name for name in names if name == "stake" or name.endswith("_stake")]


def side_stakes(names: Iterable[str]) -> list[str]:
    """Pick those of the side bets."""
    return [name for name in stakes(names) if name != "stake"]


class _Unrounding(ast.NodeTransformer):
    """Drops each rounding of an amount of money. A function that is given money is copied, and the copy changed."""

    def __init__(self, money: set[str], roundings: tuple[str, ...], statements: list[ast.stmt]) -> None:
        self.money, self.roundings, self.statements = money, roundings, statements

    def _is_money(self, node: ast.AST) -> bool:
        return any(isinstance(part, ast.Name) and part.id in self.money for part in ast.walk(node))

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if self._is_money(node.value):
            self.money |= {part.id for part in ast.walk(node.targets[0]) if isinstance(part, ast.Name)}
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.visit_Assign(ast.Assign([node.target], node.iter))
        return self.generic_visit(node)

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        node.generators = [self.visit(clause) for clause in node.generators]
        node.elt = self.visit(node.elt)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.FloorDiv) and "floor" in self.roundings and self._is_money(node.left):
            node.op = ast.Div()
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = ast.unparse(node.func)
        defined = next((one for one in self.statements if isinstance(one, ast.FunctionDef) and one.name == name), None)
        if not defined:
            return node.args[0] if name in self.roundings and self._is_money(node.args[0]) else node
        given = {param.arg for param, one in zip(defined.args.args, node.args, strict=True) if self._is_money(one)}
        if given and len(self.statements) < 1000:
            copy = _Unrounding(self.money | given, self.roundings, self.statements).visit(deepcopy(defined))
            copy.name = f"{name} {len(self.statements)}"
            self.statements.append(copy)
            node.func = ast.Name(copy.name)
        return node


def _paid(program: Program, pays_out: bool) -> ast.expr:
    named = program.named
    if pays_out:
        return parse_expression("payout / stake" if "stake" in named else "payout")
    if "win" in named and not named["multiplier"].rests_on & CHANCE:  # the prize, which a loss shows too
        return parse_expression(f"{'pays' if 'pays' in named else 'multiplier'} if win else 0")
    match named["multiplier"].tree:
        case ast.Assign(value=ast.Call(ast.Name("shortest"), [ast.Name() as unwritten])):
            return unwritten
    return ast.Name("multiplier")


@lru_cache(64)
def paying(program: Program, pays_out: bool, dropped: tuple[str, ...]) -> Program:
    """Give the steps without some roundings of money, and without the requires that the params have already met."""
    statements: list[ast.stmt] = []
    money = set(stakes(program.params))
    unrounding, won = _Unrounding(money, dropped, statements), program.named.get("win")
    for step in program.steps:
        tree = step.tree
        if dropped and step.name == "multiplier" and not (won and step.name in won.rests_on):
            tree = _Unrounding(set(step.reads), ASSUMED, statements).visit(deepcopy(tree))
        if step.rests_on & money:
            tree = unrounding.visit(deepcopy(tree))
        if step.name or step.rests_on & CHANCE:
            statements.append(tree)
    statements.append(ast.Assign([ast.Name(PAYS)], _paid(program, pays_out)))
    steps = {id(step.tree): step for step in program.steps if step.name in program.constants}
    kept = {at: steps[id(tree)] for at, tree in enumerate(statements) if id(tree) in steps}
    return Program(statements, program.params, kept=kept)
