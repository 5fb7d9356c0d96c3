"""Values for a text param that is a bet: the words of the steps, and what a round drew."""

import string
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from fairvec.core.schemes.texts import text_bets, words_in
from fairvec_reference import Engine
from fairvec_reference.inputs import Param
from fairvec_reference.steps.values import Value

LONGEST_WORD = 16


@lru_cache(256)
def params_of(engine: Engine) -> dict[str, Param]:
    """Give the params to choose values of. A text that is a bet gets the words of the steps as its `choices`."""
    known = dict(engine.inputs.known)
    for name in text_bets(engine):
        usual = known[name].default
        words = (*words_in(engine), *(usual if isinstance(usual, list) else [usual]), string.digits)
        known[name] = known[name]._replace(choices=tuple(str(one) for one in words if one))
    return known


def fresh_word(random: Random, param: Param) -> str:
    """Choose a word of the steps, or spell a new one with its letters; now and then in the other case."""
    word = str(random.choice(param.choices))
    if not param.low <= len(word) <= param.high or random.random() < 0.2:
        letters = word if len(word) > 1 else [one for one in map(str, param.choices) if len(one) == 1]
        word = "".join(random.choices(letters, k=random.randint(param.low, min(param.high, param.low + LONGEST_WORD))))
    return word.swapcase() if random.random() < 0.1 else word


def spelled(random: Random, param: Param, drawn: Iterable[list[Value]]) -> str | list[str] | None:
    """Spell what a round drew as a text bet: all or some of its items or letters, and now and then one wrong."""
    separators = ["", *(one for one in map(str, param.choices) if len(one) == 1 and not one.isalnum())]
    for values in drawn:
        items = [str(one) for one in values if type(one) in (str, int)]
        is_word = len(values) == 1 and type(values[0]) is str and not param.listed
        items = [*items[0]] if is_word and random.random() < 0.8 else items
        items = items[: random.choice((None, *[random.randint(1, len(items) or 1)] * 2))]
        if len(set(items)) > 1 and random.random() < 0.5:
            at = random.choice((-1, -1, random.randrange(len(items))))
            items[at] = random.choice([one for one in items if one != items[at]])
        texts = items if param.listed else [random.choice((*(one.join(items) for one in separators * 3), *items[-1:]))]
        texts = [one.zfill(param.low) if one.isdigit() else one for one in texts]
        if items and all(param.low <= len(one) <= param.high for one in texts):
            texts = [one.swapcase() for one in texts] if random.random() < 0.15 else texts
            return texts if param.listed else texts[0]
    return None
