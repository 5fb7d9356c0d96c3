"""Find how far the answers leave a model's number open, as they do a bound that few rounds come near."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

from fairvec.faults.cause import Exchange
from fairvec.faults.evidence import Evidence
from fairvec.faults.faulty import SETTLING
from fairvec.faults.model import Chosen, Models
from fairvec_reference.steps.values import shown

FAR = 1000
"""A number that still fits at so many times its size is taken to have no limit on that side."""
MOST_PLACES = 18


def _reach(
    evidence: Evidence, found: Models, others: Models, chosen: Chosen, unit: Fraction, cases: Sequence[Exchange]
) -> int | None:
    """Count the units by which the number can move, or give None if there is no end to that."""

    def spoilt(units: int) -> Iterator[Exchange]:
        moved = (*others, chosen.model(chosen.number + units * unit))
        return (case for case in cases if evidence.depth(moved, case) < evidence.depth(found, case))

    if any(spoilt(1)):
        return 0
    inwards = (chosen.right - chosen.number) / unit
    low, high = 1, int(inwards if inwards > 0 else FAR * (abs(chosen.number / unit) + abs(inwards)))
    if not (cases := [*spoilt(high)]):
        return None
    while high - low > 1:  # only an answer that is spoilt further out can be spoilt nearer
        middle = (low + high) // 2
        low, high, cases = (low, middle, some) if (some := [*spoilt(middle)]) else (middle, high, cases)
    return low


def open_range(evidence: Evidence, found: Models, others: Models, chosen: Chosen) -> str:
    """Say which numbers would do as well as one, if any would. `found` is `others` and the model with that number."""
    both = (Fraction(chosen.number), Fraction(chosen.right))
    places = next(at for at in count() if at == MOST_PLACES or all((one * 10**at).denominator == 1 for one in both))
    cases = [case for some in evidence.ops.values() for case in some if case.op in SETTLING]
    cases.sort(key=lambda case: case.agrees)
    ends = []
    for unit in (Fraction(side, 10**places) for side in (-1, 1)):
        units = _reach(evidence, found, others, chosen, unit, cases)
        ends.append(None if units is None else shown(chosen.number + units * unit))
    low, high = ends
    if low == high:
        return ""
    span = f"up to {high}" if low is None else f"from {low} up" if high is None else f"from {low} to {high}"
    return f"In the place of {shown(chosen.right)}, any number {span} gives these answers."
