"""Check each player's changes of server seed: the one announced is used next, and a replaced one never again.

Announcements link a player's commitments into a path, whatever the order of the rows. Only the latest may announce a
commitment that is never used. A return to a replaced seed shows only in rows that are in the order of play.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from operator import and_, le

from fairvec.history.audit.across.finding import AuditFinding, Sightings
from fairvec.history.audit.judging.verdict import Trace
from fairvec.records.columns.cells import holds_no_value
from fairvec.records.reading.opening import Places

IN_ORDER = 0.9
"""The rows count as in the order of play if this share of the players have nonces that run one way."""


@dataclass(slots=True)
class _Turn:
    """The rows of one player under one commitment."""

    first_line: int
    last_line: int
    first_nonce: int
    last_nonce: int
    client_seed: str
    announces: str = ""
    games: tuple[str, ...] = ()


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


@dataclass(slots=True)
class _Player:
    turns: dict[str, _Turn] = field(default_factory=dict)
    last: Trace | None = None
    nonces: dict[tuple[str, str], int] = field(default_factory=dict)
    """The latest nonce of each seed pair whose turn has gone on to another client seed."""
    newest: tuple[str, str] = ("", "")
    sorted_by: tuple[bool, ...] = (True, True)
    """The commitment and the server seed of the newest turn, and whether each has only ever risen."""
    pair_steps: set[int] = field(default_factory=set)
    row_steps: set[int] = field(default_factory=set)
    """Whether nonces have risen or fallen within a pair, and from any row to the next."""
    games: dict[str, bool] = field(default_factory=dict)
    """For each scheme, whether the rows have come back to it. If to none, they may be sorted by game."""
    returns: dict[str, tuple[int, bool]] = field(default_factory=dict)
    """For a commitment that the rows come back to: the line, and whether that row's scheme had used it before."""

    def add(self, trace: Trace) -> _Turn:
        nonce, client, last = trace.nonce or 0, trace.client_seed, self.last or trace
        if not (turn := self.turns.get(trace.commitment)):
            turn, seeds = _Turn(trace.line, trace.line, nonce, nonce, client), (trace.commitment, trace.server_seed)
            self.sorted_by = tuple(map(and_, self.sorted_by, map(le, self.newest, seeds)))
            self.turns[trace.commitment], self.newest = turn, seeds
        elif trace.commitment != last.commitment:
            self.returns.setdefault(trace.commitment, (trace.line, trace.scheme in turn.games))
        if client != turn.client_seed:
            self.nonces[trace.commitment, turn.client_seed] = turn.last_nonce
            turn.last_nonce = self.nonces.get((trace.commitment, client), nonce)
        self.pair_steps.add(_sign(nonce - turn.last_nonce))
        self.row_steps.add(_sign(nonce - (last.nonce or 0)))
        if trace.scheme != last.scheme or not self.games:
            self.games[trace.scheme] = trace.scheme in self.games
        self.last, turn.last_line, turn.last_nonce, turn.client_seed = trace, trace.line, nonce, client
        turn.games += (trace.scheme,) * (trace.scheme not in turn.games)
        return turn


def _oldest_first(turns: Mapping[str, _Turn]) -> list[tuple[str, _Turn]]:
    """Order the turns by time: the links show which way the file runs, or else the nonces do."""
    links = sum(
        _sign(turns[one.announces].first_line - one.first_line) for one in turns.values() if one.announces in turns
    )
    nonces = sum(_sign(one.last_nonce - one.first_nonce) for one in turns.values())
    return sorted(turns.items(), key=lambda item: item[1].first_line, reverse=(links or nonces) < 0)


class Rotation:
    """The commitments that each player has used and been promised."""

    def __init__(self, seed_table: Mapping[str, Mapping[str, str]], places: Places) -> None:
        self._seed_table, self._places = seed_table, places
        self._players: dict[str | None, _Player] = defaultdict(_Player)
        self._changed: dict[tuple[str, str], int] = {}
        self._announced = False
        self._found: dict[str, Sightings] = defaultdict(Sightings)
        self.tested = False
        """After `findings`, whether any announcement was followed by another commitment."""
        self.unordered = False
        """After `findings`, whether the order of the rows kept a return to a replaced seed from showing."""

    def add(self, trace: Trace) -> None:
        """Record a row, in the order of the lines."""
        turn = self._players[(trace.player or "").strip() or None].add(trace)
        if trace.next_commitment and not holds_no_value(trace.next_commitment):
            announced = trace.next_commitment.strip().lower().removeprefix("0x")
            turn.announces, self._announced = turn.announces or announced, True
            if announced != turn.announces:
                self._changed.setdefault((trace.commitment, announced), trace.line)

    def _next_used(self, commitment: str, turns: Mapping[str, _Turn]) -> str | None:
        """Follow an announcement, through seeds that the seed table shows were replaced before any bet."""
        announced, passed = turns[commitment].announces, {commitment}
        while announced and announced not in turns and announced not in passed:
            passed.add(announced)
            announced = self._seed_table.get(announced, {}).get("next_commitment", "").strip().lower()
        return announced if announced and announced not in passed else None

    def _shows_order(self, player: _Player) -> bool:
        """Tell whether a player's seeds stand in the order of play: files come in any order, and rows may be sorted."""
        return len(self._places.names) == 1 and len(player.pair_steps - {0}) == 1 and not any(player.sorted_by)

    def _check_announcements(self, name: str | None, player: _Player) -> None:
        turns, found = player.turns, self._found
        ordered = _oldest_first(turns)
        follows = {commitment: self._next_used(commitment, turns) for commitment in turns}
        self.tested |= any(turn.announces for _, turn in ordered[:-1])
        ends = [commitment for commitment, _ in ordered if follows[commitment] is None]
        if len(ends) == 1 and len(set(follows.values())) == len(turns) and not self._shows_order(player):
            return  # the announcements make one path
        last = ends[-1:] if player.returns else [ordered[-1][0]]
        for (commitment, turn), (used, later) in pairwise([*ordered, ordered[0]]):
            message = f"{turn.announces:.128} is announced"
            if commitment in last or follows[commitment] == used:
                continue
            if not turn.announces:
                found["unclear"].add(turn.last_line, "nothing is announced, and the server seed changes after this")
            elif not player.returns:
                place = self._places.text(later.first_line)
                found["broken"].add(turn.first_line, f"{message}, but {used} is used next, on {place}")
            elif follows[commitment] is None:
                found["unclear" if name is None else "broken"].add(turn.first_line, f"{message} and never used")

    def _check_returns(self, name: str | None, player: _Player, way: set[int] | None) -> None:
        if player.pair_steps - {0} != way or len(player.row_steps - {0}) < 2:
            self.unordered |= bool(player.returns)
            return
        linked = {self._next_used(one, player.turns): one for one in player.turns}
        for commitment, (line, within_a_game) in player.returns.items():
            message = f"the rows come back to the commitment {commitment[:12]}…, after another"
            if commitment in linked or self._next_used(commitment, player.turns):
                if within_a_game or any(player.games.values()):
                    self._found["retired"].add(line, message)
            elif name is not None and within_a_game:
                self._found["returned"].add(line, message)

    def findings(self) -> list[AuditFinding]:
        """Report each announcement that was not kept, and each return to a seed that was replaced."""
        found = self._found
        for (commitment, announced), line in self._changed.items():
            found["broken"].add(line, f"the announcement under {commitment} changes to {announced:.128}")
        ways = Counter(frozenset(steps) for one in self._players.values() if (steps := one.pair_steps - {0}))
        way = next(
            (set(one) for one, times in ways.items() if len(one) == 1 and times >= IN_ORDER * ways.total()), None
        )
        for name, player in self._players.items():
            if self._announced:
                self._check_announcements(name, player)
            self._check_returns(name, player, way)
        several = "If the file holds several players, name their column with --column player=HEADER."
        several *= None in self._players
        broken, unclear = (
            "Announced commitments that were not the next one used",
            "Changes of seed that are not announced",
        )
        ask = "Ask the operator for the commitments that it announced."
        known = "A replaced seed is revealed, so its later rounds could be known in advance."
        two = "If a player may have two seeds at once, leave the players out with --column player="
        return [
            *found["broken"].finding("next-commitment", "failure", broken, several),
            *found["retired"].finding("seed-retired", "failure", "Returns to a server seed that was replaced", known),
            *found["unclear"].finding("next-commitment-unclear", "incomplete", unclear, f"{ask} {several}".strip()),
            *found["returned"].finding("seed-returned", "incomplete", "Returns to an earlier server seed", two),
        ]
