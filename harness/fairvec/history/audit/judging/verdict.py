"""What an audit says of one row."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from fairvec_reference.inputs import Json

RowStatus = Literal["match", "mismatch", "not-compared", "unreadable"]
FrozenParams = tuple[tuple[str, Any], ...]
"""Params in the order of their names, with tuples for lists."""

REASONS = {
    "commitment": "the server seed is not the one that was committed to",
    "option": "a cell contradicts an option",
    "outcome": "the outcome differs",
    "multiplier": "the multiplier differs",
    "payout": "the payout differs",
    "restated": "a second column, such as a profit, does not mean here what it does in other rows",
    "bet-state": "the bet is marked as open, cancelled, free, a debit or the like, and did not pay by the usual rule",
    "rounded": "a number is rounded to fewer places than the scheme's, as its column is in all the first rows",
    "ambiguous": "the multiplier is the target, the payout over the stake, or an instant crash in another spelling",
    "cashed-early": "the bet was cashed out below a target that the game reached, and nothing shows who chose that",
    "capped": "the win is cut to one round amount, and no row pays more, as under a cap",
    "reread": "the bet differs as the columns were read, and no row differs if they are read in another way",
    "choice-missing": "no column gives a choice such as the direction, and the bet is right under the other",
    "value-missing": "a cell is left empty without which a wrong result or payout would not show",
    "not-revealed": "the server seed is not revealed",
    "no-claim": "no result is claimed",
    "part-claimed": "a value is left empty, or cannot be checked",
    "assumed": "a value differs only by a rule that no source states",
    "malformed": "the line is not a whole row",
    "bad-cell": "a cell cannot be read",
    "retyped-seed": "a spreadsheet or an export has padded a seed, or turned it into a number or a date",
    "unknown-scheme": "the scheme is not known",
}


class RowVerdict(NamedTuple):
    """The status of a row and, unless it matches, one of REASONS. An unreadable row carries none of its values."""

    line: int
    status: RowStatus
    reason: str = ""
    message: str = ""
    scheme: str = ""
    input: Json | None = None
    """The row as the op `round` takes it. An output has no `server_seed` if a bet under it may not be settled."""
    claimed: Json | None = None
    """Its results, and its commitment."""
    expected: Json | None = None
    """The reference's value for each claim that differs."""
    bet_id: str = ""
    file: str = ""

    def to_json(self) -> Json:
        """Give the fields that are set."""
        return {name: value for name, value in zip(self._fields, self, strict=True) if value}


class Drawn(NamedTuple):
    """What the statistics count of a round that was played and is no mismatch."""

    scheme: str
    params: FrozenParams
    """As `Counting.frozen` gives them, without the stake."""
    window: int
    """How early its nonce is: `counting.window_of`."""
    result: int
    """The place of its class among those of `games.odds.feature`."""
    pays: Fraction | None


class Trace(NamedTuple):
    """What the checks across rows need of a readable row."""

    line: int
    scheme: str
    commitment: str
    """The hash of the server seed if that is revealed, or else the row's claim, in lower case."""
    server_seed: str
    """Empty if it is not revealed. A seed that the scheme decodes from hex is in lower case, as is the next."""
    client_seed: str
    nonce: int | None
    next_commitment: str | None = None
    player: str | None = None
    game_id: str | None = None
    drawn: Drawn | None = None


class JudgedRow(NamedTuple):
    """A row's verdict, and all else that it adds to the audit."""

    verdict: RowVerdict
    compared: tuple[str, ...] = ()
    gives: frozenset[str] = frozenset()
    """The columns that it has, which the scheme's other rows must then have too."""
    trace: Trace | None = None
    unsettled_seed: str = ""
    """Its server seed, if the bet may still be open."""
    gives_key_away: bool = False
    overpaid: tuple[str, Decimal] | None = None
    """Its currency, and by how much its payout is too high; too low is negative."""
