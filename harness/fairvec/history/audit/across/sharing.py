"""Check the rounds that several bets share, as in a pot (docs/exports.md#several-bets-on-one-round)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairvec.history.audit.across.finding import AuditFinding, Sightings
from fairvec.history.audit.judging.verdict import Trace
from fairvec.records.columns.numbers import quoted
from fairvec.records.reading.opening import Places

RARELY = 4
"""A column names rounds if it has so many ids for each row that breaks that rule; else it names tables or the like."""


class Bet(NamedTuple):
    """What a row says of whose bet it is, and on which round. A label that it lacks is empty."""

    line: int
    scheme: str
    round_id: str
    player: str
    bet_id: str


def _all_differ(labels: Sequence[str]) -> bool:
    return len({*labels} - {""}) == len(labels)


class SharedNonces:
    """The bets that may stand on the nonce of an earlier one."""

    def __init__(self, places: Places) -> None:
        self._places, self._named, self._unnamed = places, Sightings(), Sightings()
        self._players_meet = False
        self.lines: set[int] = set()

    def add(self, bets: Sequence[Bet], is_usual: bool) -> None:
        """Take the bets on one nonce for a round, if an id says so, or if several players on a nonce `is_usual`."""
        lines, schemes, round_ids, players, bet_ids = zip(*sorted(bets), strict=True)
        if len({*schemes}) > 1 or len({*round_ids}) > 1:
            return
        if (round_ids[0] and _all_differ(bet_ids)) or ((round_ids[0] or is_usual) and _all_differ(players)):
            self._players_meet |= bool(round_ids[0]) and len({*players}) > 1
            self.lines.update(lines[1:])
            for line in lines[1:]:
                seen = self._named if round_ids[0] else self._unnamed
                seen.add(line, f"another bet on the round of {self._places.text(lines[0])}")

    def findings(self) -> Iterator[AuditFinding]:
        """Note them if players are seen to meet in named rounds, and else leave them open."""
        title = "Bets that have the nonce of another, and may be on a round that is shared"
        advice = "If players share rounds, name the columns with --column game_id=HEADER and --column player=HEADER."
        for seen in [self._unnamed] if self._players_meet else [self._unnamed, self._named]:
            yield from seen.finding("round-shared-unclear", "incomplete", title, advice)
        if self._players_meet:
            yield from self._named.finding("round-shared", "note", "Further bets on a round that players share")


class RoundIds:
    """The seeds of each game id, which should be one set."""

    def __init__(self, places: Places) -> None:
        self._places, self._split = places, Sightings()
        self._firsts: dict[tuple[str, str], tuple[int, object]] = {}

    def add(self, trace: Trace) -> None:
        """Record a row, if it has a game id and its server seed."""
        if (game_id := (trace.game_id or "").strip()) and trace.server_seed:
            seeds = hash((trace.server_seed, trace.client_seed, trace.nonce))
            line, first = self._firsts.setdefault((trace.scheme, game_id), (trace.line, seeds))
            if first != seeds:
                self._split.add(trace.line, f"game {quoted(game_id)} has others on {self._places.text(line)}")

    @property
    def _are_of_rounds(self) -> bool:
        return len(self._firsts) > RARELY * self._split.times

    def cover(self, scheme: str) -> bool:
        """Tell whether a column names the rounds of a scheme."""
        return self._are_of_rounds and any(name == scheme for name, _ in self._firsts)

    def findings(self) -> Iterator[AuditFinding]:
        """Report the rows that leave their round."""
        title = "Bets with other seeds than the rest of their round"
        advice = "All bets on a round should have one result. If that column names no rounds, add --column game_id="
        if self._are_of_rounds:
            yield from self._split.finding("round-split", "incomplete", title, advice)
