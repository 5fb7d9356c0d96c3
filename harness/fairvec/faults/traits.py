"""Say what failures that no model explains have in common, against the requests that pass."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from fairvec.core.text import plural, show
from fairvec.core.vectors.tags import rejected_words
from fairvec.core.words import spread
from fairvec.faults.cause import Exchange
from fairvec.faults.conditions import Facts, rule_for

MOST_CASES = 400
MOST_GROUPS = 3
A_TRAIT = 9
"""The bits that a trait must save to be no coincidence."""
NUMBER = re.compile(r"[0-9]{1,60}(\.[0-9]{1,60})?")
REJECTED = "a word is rejected"
SEEDS = ("server_seed", "client_seed")
REPLIES = {
    "internal": "Your engine throws",
    "crash": "The adapter crashes",
    "timeout": "The adapter hangs",
    "invalid-input": "Your engine refuses a valid input",
    "unsupported": "The answer is unsupported",
}


def _seed_traits(name: str, seed: str) -> Iterator[str]:
    facts = {
        "is empty": not seed,
        "is not ASCII": not seed.isascii(),
        "has a character above U+FFFF": max(seed, default="") > "\uffff",
        "has a control character": re.search(r"[\x00-\x1f\x7f]", seed),
        "has white space at an end": seed != seed.strip(),
        "has an upper-case letter": seed != seed.lower(),
        "is all digits": seed.isdecimal(),
        "is hex": re.fullmatch(r"([0-9a-fA-F]{2})+", seed),
    }
    yield from (f"{name} {fact}" for fact, holds in facts.items() if holds)
    yield from (f"{name} holds {show(mark)}" for mark in sorted(set(re.findall(r"[ -/:-@\[-`{-~]", seed))))


@lru_cache(4 * MOST_CASES)
def _facts(case: Exchange, rejections: bool = True) -> Facts:
    """Give what can be said of a request and its right answer. To look for `rejections` is to draw the round again."""
    found = [] if "output" in case.right else ["the input is invalid"]
    if rejections and not found and case.op in ("round", "map") and rejected_words(case.engine, case.input):
        found.append(REJECTED)
    params = case.input["params"] if isinstance(case.input.get("params"), dict) else {}
    right = {f"the right {name}": value for name, value in case.right.get("output", {}).items()}
    facts: dict[str, object] = {}
    for name, seed in ((name, case.input[name]) for name in SEEDS if isinstance(case.input.get(name), str)):
        found += _seed_traits(name, seed)
        facts[f"the length of {name}"] = len(seed.encode(errors="replace"))
    found += [
        f"{name} has an item twice"
        for name, one in right.items()
        if type(one) is list and len({*map(str, one)}) < len(one)
    ]
    found += [f"{name} is given" for name in params]
    found += [f"{name} is {'odd' if one % 2 else 'even'}" for name, one in params.items() if type(one) is int]
    for name, value in (
        {name: case.input[name] for name in ("nonce", "cursor") if name in case.input} | params | right
    ).items():
        if not isinstance(value, list | dict):
            facts[name] = Fraction(str(value)) if NUMBER.fullmatch(str(value)) else show(value, 40)
        elif name in params:
            facts |= {name: tuple(map(show, value)), f"the length of {name}": len(value)}
    return dict.fromkeys(found, True) | facts


def _usual(failures: Sequence[Exchange], passes: Sequence[Exchange]) -> list[Facts]:
    """Give the facts of the passes, as far as they can set the failures apart."""
    rejections = any(REJECTED in _facts(case) for case in failures)
    return [_facts(case, rejections) for case in passes]


def noun(cases: Sequence[Exchange]) -> str:
    """Give the word for some exchanges. The rows of a history are rounds, and no one sent a request for them."""
    return "round" if all(case.op == "round" for case in cases) else "request"


def _shared(failures: Sequence[Exchange], passes: Sequence[Exchange], each: str) -> str:
    # Any one failure is set apart by its own numbers, and by luck from most passes.
    facts = [{name: one for name, one in _facts(case).items() if failures[1:] or one is True} for case in failures]
    rule = rule_for([[one] for one in facts], _usual(failures, passes), lambda name: A_TRAIT)
    passed = f"{plural(len(passes), noun(passes))} that passed"
    if not rule.conditions or 2 * rule.passes > len(passes) * bool(failures[1:]):
        return f"Nothing was found that sets them apart from the {passed}."
    return f"In {each}, {' and '.join(map(str, rule.conditions))}; that holds for {rule.passes:,} of {passed}."


def kept_apart(failures: list[Exchange], passes: Sequence[Exchange]) -> list[list[Exchange]]:
    """Split failures if a few traits of the inputs, which no pass has, cover them all and no one trait does."""
    passes = spread([case for case in passes if "output" in case.reply], MOST_CASES)
    if len(passes) < len(failures):
        return [failures]
    usual: dict[str, set[Any]] = {}
    for name, value in (pair for facts in _usual(failures, passes) for pair in facts.items()):
        usual.setdefault(name, set()).add(value if isinstance(value, int | Fraction) else 0)
    having: dict[str, list[Exchange]] = {}
    for case in failures:
        for name, value in _facts(case).items():
            is_new = isinstance(value, int | Fraction) and value > max(usual.get(name, [0]))
            if is_new and name.startswith((*SEEDS, "nonce", "the length", "a word")):
                having.setdefault(name, []).append(case)
    groups: list[list[Exchange]] = []
    left = set(failures)
    while left and len(groups) < MOST_GROUPS:
        groups.append(max(([case for case in some if case in left] for some in having.values()), key=len, default=[]))
        left -= set(groups[-1])
    return [failures] if left or len(groups[-1]) < 2 else groups


def _symptom(failures: Sequence[Exchange], field: str) -> str:
    first = failures[0]
    if "output" not in first.reply:
        return REPLIES.get(first.reply["error"], "There is no usable reply")
    if "output" not in first.right:
        return "Your engine answers an invalid input"
    wrong = Counter(one.field for case in failures for one in case.differences(case.right["output"]))
    if not wrong:
        return "The reference gives the same answer, so look at what was expected,"
    return f"The first wrong field is `{field or wrong.most_common()[0][0]}`,"


def describe(failures: Sequence[Exchange], passes: Sequence[Exchange], field: str) -> str:
    """Describe failures of one kind: what is wrong, in which ops, and what their inputs share."""
    ops = list(dict.fromkeys(case.op for case in failures))
    passing = [case for case in passes if "output" in case.reply or "output" not in failures[0].right]
    some = spread(failures, MOST_CASES)
    symptom = f"{_symptom(some, field)} in {' and '.join(ops)}."
    if not passing:
        return f"{symptom} No such {noun(failures)} passed." if len(failures) > 1 else symptom
    each = "each" if len(some) == len(failures) else f"each of a sample of {len(some)}"
    return f"{symptom} {_shared(some, spread(passing, MOST_CASES), each)}"
