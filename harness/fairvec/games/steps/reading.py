"""Narrow what a scheme assumes to the readings that an engine has shown.

An engine reads each `assume` in one way. A model that was free to choose anew in every round could give a failure
by one reading and spare the passes by another.
"""

import ast
from collections.abc import Sequence
from itertools import islice

from fairvec.core.schemes.catalogue import Scheme
from fairvec.faults.cause import Observation
from fairvec.faults.faulty import SETTLING
from fairvec.games.steps.mutants.editing import replaced
from fairvec.games.steps.mutants.places import arguments, called
from fairvec_reference import Engine, InvalidScheme, Mistake
from fairvec_reference.compare import differences
from fairvec_reference.ops import answer

CLEAR = 4
"""A reading is ruled out by so many passes. Fewer may be wrong answers that it happens not to allow."""


def _misses(engine: Engine, seen: Sequence[Observation]) -> int:
    """Count the passes that an engine rules out, as far as CLEAR."""

    def is_missed(one: Observation) -> bool:
        right, given = answer(engine, one.op, one.input).get("output"), one.reply.get("output")
        if not (one.agrees and right and given):
            return False
        shared = {name: value for name, value in given.items() if name in right}
        return bool(differences(engine.fields, shared, right)) and not engine.allows(one.op, one.input, shared)

    return len([*islice(filter(is_missed, seen), CLEAR)])


def _shown(scheme: Scheme, choice: ast.AST, seen: Sequence[Observation]) -> Scheme | None:
    """Give the scheme with the one reading of an `assume` that is not ruled out, if there is just one."""
    assert scheme.engine.steps
    left = []
    for reading in arguments(choice):
        trees = (replaced(step.tree, {choice: reading}) for step in scheme.engine.steps.program.steps)
        try:
            engine = Engine(scheme.definition | {"steps": "\n".join(map(ast.unparse, trees))})
            left += [engine] * (_misses(engine, seen) < CLEAR)
        except (InvalidScheme, Mistake):  # a reading need not hold up in every round
            return None
    return scheme._replace(engine=left[0], definition=left[0].definition) if len(left) == 1 else None


def as_read(scheme: Scheme, observations: Sequence[Observation]) -> Scheme:
    """Replace each `assume` by the reading that the passes show, if they do."""
    seen, at = [one for one in observations if one.op in SETTLING], 0
    while scheme.engine.steps and sum(one.agrees for one in seen) >= CLEAR:
        nodes = (node for step in scheme.engine.steps.program.steps for node in ast.walk(step.tree))
        choices = [node for node in nodes if called(node) == "assume" and arguments(node)[1:]]
        if not choices[at:]:
            break
        narrowed = _shown(scheme, choices[at], seen)
        scheme, at = narrowed or scheme, at + (not narrowed)
    return scheme
