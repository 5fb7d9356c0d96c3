"""Play a request with a mutant, under each reading of the scheme, by running again only the steps that can differ."""

from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any, cast

from fairvec.faults.solving import number_in
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.compare import base_name, differences
from fairvec_reference.decimals import terminates
from fairvec_reference.games.steps import Steps
from fairvec_reference.inputs import Json
from fairvec_reference.steps.assumptions import each_choice, met_unknown
from fairvec_reference.steps.compiler import ASSUMES, DRAWS, Code
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import Run

MOST_READINGS = 200
LEEWAY = Fraction(2, 10**12)
"""The error of doubles that a mutant may have, where a scheme allows some: a mistaken subtraction magnifies it."""
Varying = list[tuple[Step, Code]]


def played(engine: Engine, program: Program, op: str, given: Json, choices: Any = None) -> Run:
    """Run a program on an input of `round` or `settle`."""
    steps, params = cast(Steps, engine.steps), engine.inputs.params(given.get("params", {}))
    seeds = engine.inputs.seeds(given) if op == "round" else None
    source = engine.source(seeds) if seeds else steps.given(engine.unwritten(given.get("values")))
    run = steps.start(source, seeds, params, program)
    run.choices = {} if choices is None else choices
    return program.finish(run)


def played_again(first: Run, program: Program, again: Varying, choices: Any = None) -> Run | None:
    """Run some steps anew on the values of a round; None if they draw, so that all of it must be played."""
    if any(DRAWS in step.reads for step, _ in again):
        return None
    stale = {step.name for step, _ in again}.union(program.constants)
    run = program.start({name: value for name, value in first.items() if name not in stale}, first.source)
    run.choices = {} if choices is None else choices
    return program.finish(run, again)


def written(steps: Steps, run: Run, field: str) -> Any:
    """Write a field. A fraction that has no end, a mistake in a scheme, is written as an engine would: as a double."""
    if type(value := run.get(identifier(field))) is Fraction and not terminates(value):
        run = Run({identifier(field): float(value)}, run.source)
    return Steps.written(steps, run, field)


def gives(steps: Steps, run: Run, name: str, value: Any, leeway: Fraction = LEEWAY) -> bool | None:
    """Tell whether one reading of a round gives a value, or near enough; None if it could give any."""
    field = base_name(name, steps.fields)
    try:
        stated = written(steps, run, field)
    except Mistake:
        return None if met_unknown(run) else False
    number, claimed = number_in(stated), number_in(value)
    if run.slack and steps.fields[field] == ("decimal", 0) and number is not None and claimed is not None:
        return abs(claimed - number) <= abs(number) * max(run.slack, leeway)
    return not differences(steps.fields, {name: value}, {field: stated})


def is_read_as(
    engine: Engine, program: Program, op: str, given: Json, first: Run, field: str, value: Any
) -> bool | None:
    """Tell whether some reading of what a program assumes gives one field a value; None if only an unknown does."""
    name, leeway = identifier(field), LEEWAY if hasattr(program, "edits") else Fraction(0)
    needed = {name, *program.named[name].rests_on}
    again = [(step, code) for step, code in program.varying if ASSUMES in step.rests_on and step.name in needed]
    is_open = False
    for choices in islice(each_choice(), MOST_READINGS):
        with suppress(Mistake, InvalidInput):
            run = played_again(first, program, again, choices) or played(engine, program, op, given, choices)
            if fits := gives(cast(Steps, engine.steps), run, field, value, leeway):
                return True
            is_open |= fits is None
    return None if is_open else False
