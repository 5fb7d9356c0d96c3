"""What many rows add to an audit at once. The bulk path gives one for each block, in place of judging its rows singly.

It must hold just what those rows would have added one by one. `AuditLedger.add` takes it, with the rest of the block.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from fairvec.history.audit.across.nonces import ManyUses
from fairvec.history.audit.judging.verdict import Drawn, FrozenParams, JudgedRow, RowVerdict, Trace


class BlockTally(NamedTuple):
    """Rows that are not judged singly. An empty one is `BlockTally()`."""

    counted: Sequence[tuple[JudgedRow, int]] = ()
    """So many rows each have this status, reason, scheme, `compared` and `gives`. They yield no example and no call
    of `on_row`. Rows that are unreadable or give the key away must be left to the judge."""
    overpaid: Sequence[tuple[str, Decimal, int]] = ()
    """A currency, the sum of some rows' errors of one sign, and the number of those rows."""
    uses: ManyUses | None = None
    """The nonces of every row that has one."""
    traces: Sequence[Trace] = ()
    """In the order of their lines. With no nonce: the first row of each server seed, salt and game id, with `drawn`.
    With a column `player` or `next_commitment`: the first and last row of each run, in which one player's rows follow
    each other with the same scheme, seeds and announcement, and nonces that all rise or all fall. Else none."""
    bets: Sequence[tuple[int, str, FrozenParams]] = ()
    """The line, scheme and params of the first bets with a nonce, in any order."""
    drawn: Mapping[Drawn, int] = {}
    """Of the rows with a nonce. Those whose params are known not to be among the first `counting.MAX_BETS` are
    counted under `Counting.unpriced`, and also in `unpriced`."""
    unpriced: Sequence[tuple[str, int, int]] = ()
    """A scheme, a number of rounds with a bet, and the sum of their pays, each floored to 1 / `counting.PAY_UNIT`."""
    unsettled: Iterable[str] = ()
    """The server seeds of the rows that may not be settled."""
    matches: Callable[[bool], Iterable[RowVerdict]] = lambda early: ()
    """Lists, lazily and by line, the matching rows whose nonce is at most `counting.EARLY`, or the others. Only their
    line, scheme and input are read, and only of a few thousand in one audit."""
