"""Check rounds that have no nonce, which many bets may share: one game to a hash, and all hashes on one chain."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import plural
from fairvec.history.audit.across.finding import AuditFinding, Sightings
from fairvec.history.audit.across.sharing import RARELY
from fairvec.history.audit.judging.verdict import Trace
from fairvec.history.audit.statistics.counting import EARLY
from fairvec.history.chain import earlier, walk
from fairvec.records.columns.numbers import quoted
from fairvec.records.reading.opening import LINES_OF_A_FILE, Places
from fairvec_reference.inputs import Json

LONGEST_PLAYED = 10_000
"""A longer gap is not hashed again to test its games."""
_NUMBER = re.compile("[0-9]{1,30}")
MAX_PIECES = 5
"""With this many pieces that lead nowhere, no more gaps are searched."""


def _key(game_hash: str) -> bytes:
    with suppress(ValueError):
        return bytes.fromhex(game_hash)
    return game_hash.encode()


class SharedRounds:
    """The games of one scheme. In a chain, a game's commitment is the hash of the game before it."""

    def __init__(self, scheme: Scheme, places: Places) -> None:
        self.scheme, self._places = scheme, places
        self.is_chain = "chain" in scheme.definition
        self._lines: dict[bytes, int] = {}
        self._ids: dict[bytes, str] = {}
        self._loose: dict[bytes, tuple[int, str]] = {}
        """The line and the hash of each game whose commitment is no game so far, by that commitment."""
        self.salts: dict[str, None] = {}
        self._found: dict[str, Sightings] = defaultdict(Sightings)
        self._bridges: list[tuple[int, int]] = []
        self._gaps: list[tuple[str, int]] = []
        """The hash of each game that follows a gap, and how many games that lacks."""
        self.anchored = False
        """After `findings`, whether every game leads to the terminating hash."""

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, trace: Trace) -> bool:
        """Record a row, and tell whether its game is new."""
        game = _key(trace.server_seed) + (b"" if self.is_chain else trace.client_seed.encode())
        line = self._lines.setdefault(game, trace.line)
        if (game_id := (trace.game_id or "").strip()) and self._ids.setdefault(game, game_id) != game_id:
            both = f"game {quoted(game_id)} has the hash of game {quoted(self._ids[game])}"
            self._found["shared"].add(trace.line, f"{both}, on {self._places.text(line)}")
        if not self.is_chain:
            return line == trace.line
        if trace.client_seed not in self.salts:
            if first := list(self.salts)[:1]:
                self._found["salt"].add(trace.line, f"the salt is {trace.client_seed!r:.80}, and was {first[0]!r:.80}")
            self.salts[trace.client_seed] = None
        if line != trace.line:
            return False
        if later := self._loose.pop(game, None):
            self._link(game, _key(later[1]))
        if (before := bytes.fromhex(trace.commitment)) in self._lines:
            self._link(before, game)
        else:
            self._loose[before] = line, trace.server_seed
        return True

    def _link(self, before: bytes, game: bytes) -> None:
        """Note which way the lines, and the ids, run from a game to the next in the chain."""
        last, line = self._lines[before], self._lines[game]
        if last // LINES_OF_A_FILE == line // LINES_OF_A_FILE:
            message = f"in the chain, this game comes after the one on line {last % LINES_OF_A_FILE}"
            self._found["rising" if last < line else "falling"].add(line, message)
        if _NUMBER.fullmatch(other := self._ids.get(before, "")) and _NUMBER.fullmatch(own := self._ids.get(game, "")):
            message = f"in the chain, game {own} comes after game {other}"
            self._found["ids up" if int(other) < int(own) else "ids down"].add(line, message)

    def missing(self) -> Iterator[Json]:
        """After `findings`, yield the first games of each gap. The last may be why the player came back."""
        link, gaps = self.scheme.engine.hashing, [gap for gap in self._gaps if gap[1] <= LONGEST_PLAYED]
        for game, count in Random(0).sample(gaps, len(gaps)):
            for digest in reversed(deque(islice(earlier(link, game), count), EARLY)):
                yield {"server_seed": digest.hex(), "client_seed": next(iter(self.salts))}

    def _starts(self, end: str | None, max_gap: int, max_links: int) -> Iterator[tuple[int, str, int]]:
        """Bridge each gap, and yield the line and hash of each game that leads nowhere, and how far it was followed."""
        rising = self._found["rising"].times >= self._found["falling"].times
        newest_first = sorted(self._loose.values(), reverse=rising)
        link, lost = self.scheme.engine.hashing, 0
        if end:
            self._lines.setdefault(_key(end), 0)
        for at, (line, game) in enumerate(newest_first, 1):
            reach = max(max_gap + 1, max_links if end and not lost else 0)
            if end and _key(game) == _key(end):
                continue
            is_oldest = at == len(newest_first) and not end and not lost
            if is_oldest or not (found := walk(link, game, self._lines, reach)):
                yield line, game, 0 if is_oldest else reach
                if (lost := lost + 1) == MAX_PIECES:
                    break
            elif before := self._lines[found[1]]:
                message = f"{plural(found[0] - 1, 'game')} between this one and {self._places.text(before)}"
                self._found["gap"].add(line, message, found[0] - 1)
                self._bridges.append((min(before, line), max(before, line)))
                self._gaps.append((game, found[0] - 1))
                self._link(found[1], _key(game))
        if end and not self._lines[_key(end)]:
            del self._lines[_key(end)]

    def _proof_of_a_break(self, line: int, game: str, reach: int) -> str:
        """Say what shows that a game which leads nowhere is not on the chain, and not merely far from the others."""
        own = self._ids.get(_key(game), "")
        if own.isdecimal():
            before = [int(one) for one in self._ids.values() if one.isdecimal() and 0 < int(own) - int(one) <= reach]
            if before:
                return f"the hash of game {own} does not lead to that of game {max(before)}"
        in_order = not (self._found["rising"].times and self._found["falling"].times)
        for low, high in self._bridges if in_order else ():
            if low < line < high and high - low < LINES_OF_A_FILE // 2:
                return f"this hash is not in the chain from {self._places.text(low)} to {self._places.text(high)}"
        return ""

    def _check_chain(self, end: str | None, max_gap: int, max_links: int) -> None:
        starts = list(self._starts(end, max_gap, max_links))
        self.anchored = bool(end and not starts)
        proofs = [(line, proof) for line, game, reach in starts if (proof := self._proof_of_a_break(line, game, reach))]
        for line, proof in proofs:
            self._found["broken"].add(line, proof)
        for line, _, reach in () if proofs else starts if end and max_links else starts[:-1]:
            goal = "another game or the terminating hash" if end else "another game"
            self._found["open"].add(line, f"this hash does not lead to {goal} within {plural(reach, 'link')}")

    def findings(self, end: str | None, max_gap: int, max_links: int, failed: bool) -> list[AuditFinding]:
        """Follow the chain to `end`, if there is one. A search that gives up proves nothing.

        An audit that has `failed` is spared the long walk: a wrong row's hash may be that of no game.
        """
        if self.is_chain:
            is_wrong = failed or self._found["shared"].times or self._found["salt"].times
            self._check_chain(end, max_gap, 0 if is_wrong else max(max_links, 1))
        found, name = self._found, self.scheme.id
        against = min(found["rising"], found["falling"], key=lambda links: links.times)
        few, most = sorted((found["ids up"], found["ids down"]), key=lambda links: links.times)
        moved = few if RARELY * few.times <= most.times else Sightings()  # else the ids do not count the games
        swapped = "Games that are played out of turn let an operator choose which bets meet which result."
        further = "Search further with --max-links, or name an earlier hash that you trust with --terminating-hash."
        further = further if end else "Search further with --max-gap."
        no_id = "If that column numbers bets and not games, leave it out with --column game_id="
        return [
            *found["broken"].finding("chain-broken", "failure", f"Breaks in the chain of {name}"),
            *found["shared"].finding("hash-reused", "failure", f"Games of {name} with another game's hash", no_id),
            *found["salt"].finding("salt-changed", "failure", f"Other salts in the chain of {name}, which has one"),
            *found["open"].finding(
                "chain-open", "incomplete", f"Games not shown to be on the chain of {name}", further
            ),
            *moved.finding("chain-shuffled", "incomplete", f"Games of {name} that are numbered out of turn", swapped),
            *found["gap"].finding("chain-gap", "note", f"Games of the chain of {name} that are not in the file"),
            *against.finding("chain-order", "note", f"Games of {name} that are out of the chain's order"),
        ]
