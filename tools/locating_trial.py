"""How often the step named for a fault that is not known is the right one: hide a mutant, and locate it."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from multiprocessing import Pool
from random import Random

from fairvec.core.schemes.catalogue import bundled_ids, load_scheme
from fairvec.core.vectors.loading import load_suite
from fairvec.faults.cause import Exchange
from fairvec.faults.evidence import Evidence
from fairvec.games.faults import faulty_engine
from fairvec_reference.compare import differences
from fairvec_reference.steps.program import Program

MUTANTS_A_SCHEME, MOST_ROUNDS, FEWEST_FAILURES = 8, 500, 4


def _is_right(program: Program, named: str, truth: str) -> bool:
    """A table or a function, and the step that uses it, stand for each other."""

    def uses(step: str, part: str) -> bool:
        is_part = part in program.constants or isinstance(program.named[part].tree, ast.FunctionDef)
        return is_part and any(getattr(node, "id", "") == part for node in ast.walk(program.named[step].tree))

    return named == truth or uses(named, truth) or uses(truth, named)


def _trials(name: str) -> Iterator[str]:
    scheme = load_scheme(name)
    engine, faulty = scheme.engine, faulty_engine(scheme)
    rounds = [one for one in load_suite(schemes=[name]).vectors if one.op == "round" and not one.may_refuse]
    rounds = [one for one in rounds if isinstance(one.expect, dict)][-MOST_ROUNDS:]
    mutants = [one for one in faulty.models if one.form.node and one.form.step and not one.form.cell]
    for model in Random(name).sample(mutants, len(mutants)):
        with faulty.fitted(model):
            replies = [faulty.reply("round", one.input) for one in rounds]
        if not all("output" in reply for reply in replies):
            continue
        cases = []
        for one, reply in zip(rounds, replies, strict=True):
            is_same = not differences(engine.fields, one.expect, reply["output"])
            agrees = is_same or engine.allows("round", one.input, reply["output"])
            cases.append(Exchange(one.id, "round", one.input, reply, agrees, engine))
        evidence, passes = Evidence(faulty, cases), [case for case in cases if case.agrees]
        fields = {case: field for case in cases if not case.agrees and (field := evidence.wrong_field((), case))}
        if FEWEST_FAILURES <= len(fields) < 4 * len(passes):
            named = faulty.locate(fields, passes).step
            yield (
                "none" if not named else "right" if _is_right(engine.steps.program, named, model.form.step) else "wrong"
            )


def _counted(name: str) -> Counter[str]:
    return Counter(islice(_trials(name), MUTANTS_A_SCHEME))


if __name__ == "__main__":
    engines = {name: load_scheme(name).engine for name in bundled_ids()}
    with Pool() as pool:
        counts = sum(
            pool.map(_counted, [name for name, one in engines.items() if one.steps and one.game.can_pay], 1), Counter()
        )
    print(f"{counts.total()} mutants: {counts['right']} named rightly, {counts['wrong']} wrongly, {counts['none']} not")
