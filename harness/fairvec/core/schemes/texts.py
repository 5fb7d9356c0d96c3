"""Tell a text param that is a bet, such as a colour or a guess, from one that is a seed."""

import ast
from collections.abc import Collection, Iterator
from functools import lru_cache

from fairvec_reference import Engine
from fairvec_reference.steps.syntax import identifier

_HASHES = ("sha256", "sha512", "hmac_sha256", "hmac_sha512")


def _nodes(node: ast.AST, closed: Collection[str]) -> Iterator[ast.AST]:
    """Walk a tree, but not into the calls of some functions."""
    if not (isinstance(node, ast.Call) and ast.unparse(node.func) in closed):
        yield node
        for part in ast.iter_child_nodes(node):
            yield from _nodes(part, closed)


def _names(node: ast.AST, closed: Collection[str] = ()) -> set[str]:
    return {one.id for one in _nodes(node, closed) if isinstance(one, ast.Name)}


def _is_bet(engine: Engine, name: str) -> bool:
    """Follow a text through the steps: a seed reaches the outcome only through a hash, or as it is."""
    assert engine.steps
    hashing, holding, copies = {*_HASHES}, {identifier(name)}, set()
    for step in engine.steps.program.steps:
        if isinstance(step.tree, ast.FunctionDef) and hashing & _names(step.tree):
            hashing.add(step.name)
        elif step.name and holding & _names(step.tree, hashing):
            holding.add(step.name)
            if isinstance(step.tree, ast.Assign) and isinstance(step.tree.value, ast.Name):
                copies.add(step.name)
    return bool((holding - copies) & set(map(identifier, engine.fields)))


@lru_cache(256)
def text_bets(engine: Engine) -> frozenset[str]:
    """Name the text params that the steps look into."""
    return frozenset(name for name, one in engine.inputs.known.items() if one.kind == "text" and _is_bet(engine, name))


def text_seeds(engine: Engine) -> list[str]:
    """Name the other text params, which change no odds."""
    return [name for name, one in engine.inputs.known.items() if one.kind == "text" and name not in text_bets(engine)]


def words_in(engine: Engine) -> tuple[str, ...]:
    """List the texts that the steps spell out, but for the reasons that they give for a refusal."""
    assert engine.steps
    trees = [one.tree for one in engine.steps.program.steps]
    reasons = [call.args[1:] for call in engine.steps.calls("require")]
    nodes = (node for tree in trees for node in ast.walk(tree) if [node] not in reasons)
    return tuple({one.value: None for one in nodes if isinstance(one, ast.Constant) and type(one.value) is str})
