"""What is weak in a valid scheme (docs/spec/stream.md#weak-schemes)."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from fairvec.core.schemes.sampling import plain_settings
from fairvec_reference import Engine
from fairvec_reference.hashing import Template

NOTICEABLE = Fraction(1, 10**6)
"""A value that is likelier than another by less than this share is not worth a line."""


def _run_together(template: Template) -> Iterator[tuple[str, str]]:
    """Pair the placeholders that have nothing, or only digits, between them."""
    for left, right in pairwise(part for part in template if not part.isdigit()):
        if left[0] == right[0] == "{":
            yield left, right


def weaknesses(engine: Engine) -> Iterator[str]:
    """Say what lets two rounds share a result, or makes some results likelier than others."""
    hashing, mapping = engine.hashing, engine.mapping
    for template in (hashing.key_template, hashing.message_template):
        for left, right in _run_together(template):
            yield f"Nothing separates {left} from {right}, so two different rounds can hash the same bytes."
    if "client_seed" not in engine.inputs.names:
        yield "There is no client seed, so the operator alone decides each round."
    if engine.game.draws and mapping.divisor < mapping.span:
        yield (
            f"One word in {mapping.span:,} scales to exactly 1, so an engine with no clamp draws a value past the last."
            " The mapping `scale` has no such word."
        )
    if engine.game.draws and not mapping.rejects:
        settings = [engine.params({"params": params}) for params in plain_settings(engine)]
        sizes = {size for params in settings for size in engine.game.sizes(params)}
        uneven = max((size for size in sizes if mapping.span % size), default=0)
        if uneven and (excess := Fraction(1, mapping.span // uneven)) >= NOTICEABLE:
            yield (
                f"No word is rejected, so in a draw of {uneven:,} some values are likelier by 1 in {1 / excess}."
                " The mapping `modulo-reject` has no such bias."
            )
