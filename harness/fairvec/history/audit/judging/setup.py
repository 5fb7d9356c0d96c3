"""What the options and the rows so far say of a whole history."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from fairvec.core.schemes.catalogue import Scheme
from fairvec.records.columns.names import ColumnNames
from fairvec.records.columns.restating import Meaning
from fairvec.records.seeds import SeedTable

_SHARED = frozenset(("commitment", "stake", "payout"))
"""If the rows of one game give these, those of the others must too."""


class AuditSetup(NamedTuple):
    """What holds for a whole history."""

    schemes: Sequence[Scheme]
    names: ColumnNames
    stated: Mapping[str, str]
    """The seeds, commitment and params that options give."""
    seeds: SeedTable
    given: Mapping[str, frozenset[str]]
    """For each scheme, the columns that some row is known to give."""
    meanings: Mapping[str, Meaning] = {}
    """What second columns hold, by their names in the header."""
    overlooked: frozenset[tuple[str, str]] = frozenset()
    """Each scheme, with each name in the header whose cells fit a result that is read from no column."""
    asked: tuple[str, Meaning] | None = None
    """Where a cash-out stands for the target: the column of the target that was asked for, and how the two agree."""
    places: int = 8
    """The decimal places that the first amounts need, in the currency that needs fewest."""
    shown: Mapping[str, Mapping[str, int]] = {}
    """For each scheme, the columns of this file that are rounded for display, with their places."""
    has_credits: bool = False
    """Whether the first rows show a ledger, in which a bet may be paid by another row."""
    lacks_choice: bool = False
    """Whether the rows show that bets differ in a choice, such as the direction, that no column gives."""
    sharing: Collection[int] = ()
    """The lines of bets on a round that an earlier row has too, as when players meet in a pot."""
    fills: Mapping[int, Mapping[str, str]] = {}
    """By line, the cells that a row takes from another row of its bet."""

    def expected(self, scheme: str) -> frozenset[str]:
        """Name the columns that each row of a scheme must give."""
        return self.given.get(scheme, frozenset()).union(*(one & _SHARED for one in self.given.values()))

    def choosing(self, chosen: Mapping[str, str], misnamed: Collection[str] = ()) -> "AuditSetup":
        """Give the setup with more columns chosen, or found to be misnamed."""
        every = {**self.names.chosen, **chosen, **dict.fromkeys(misnamed, "")}
        misnamed = self.names.misnamed.difference(chosen).union(misnamed)
        return self._replace(names=ColumnNames(every, (one.engine for one in self.schemes), misnamed))
