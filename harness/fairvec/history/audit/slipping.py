"""Find where a list of crash points slips against its chain, as when a game is missing or a row stands twice."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import NamedTuple

RUN, REACH = 5, 1000
"""So many results in a row show their place, within so many games. Luck does so about once in 100 million."""


class Slip(NamedTuple):
    """From one place on, each row is `shift` games older than its place says."""

    place: int
    shift: int


def aligned(shown: Mapping[int, Decimal], drawn: Callable[[int], Decimal]) -> tuple[int, list[Slip]]:
    """Give how many results fit the chain, and with which slips. A place counts games back from the newest."""
    games, starts, slips = list[Decimal](), dict[tuple[Decimal | None, ...], int](), list[Slip]()
    shift = fitting = after = 0
    for place in sorted(shown):
        while len(games) < place + shift + REACH + RUN:
            games.append(drawn(len(games)))
            starts[tuple(games[-RUN:])] = len(games) - RUN
        if games[place + shift] != shown[place]:
            start = starts.get(tuple(shown.get(place + at) for at in range(RUN)))
            if start is None or abs(start - place - shift) > REACH:
                continue
            shift, earliest = start - place, slips[-1].place + 1 if slips else 0
            while after > earliest and after + shift > 0 and games[after - 1 + shift] == shown.get(after - 1):
                after -= 1  # it fitted the old shift too
            slips.append(Slip(after, shift))
        fitting, after = fitting + 1, place + 1
    return fitting, slips
