"""Read recorded rounds before their scheme is known, and see them as any one scheme would."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from copy import copy
from functools import cached_property, lru_cache
from hashlib import sha256
from heapq import nsmallest

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.audit.preparing import Row, check_chosen, chosen_columns
from fairvec.records.columns.cells import holds_no_seed, is_null, split_list
from fairvec.records.columns.layout import Origin, candidates, cell_of, find_layout
from fairvec.records.columns.names import GENERAL_COLUMNS, ColumnNames, hint_of, result_columns, usual_places
from fairvec.records.columns.numbers import COMMA, POINT, Numbers
from fairvec.records.judge import RecordedRound
from fairvec.records.reading.blocks import Broken, Header
from fairvec.records.reading.opening import HistoryFile, Part, Source
from fairvec.records.rows import RowReader
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import SORTED
from fairvec_reference.inputs import Json

MAX_READ, MAX_ROUNDS = 50_000, 400
_LONGEST_LABEL = 12
BET_FIELDS = ("hits", "win", "multiplier", "payout")
_MOMENT = re.compile(r"[0-9]:[0-5][0-9]\b|\b(19|20)[0-9]{2}[-/.][01]?[0-9][-/.]|[-/. ](19|20)[0-9]{2}$|^[0-9]{10,}$")
"""A date, a time of day, or a number as long as a timestamp."""


@lru_cache(20_000)
def is_number(cell: str) -> bool:
    """Tell whether a cell is a number, with either decimal mark."""
    for mark in (POINT, COMMA):
        with suppress(InvalidInput):
            return bool(Numbers(mark).decimal("", cell))
    return False


class Recorded:
    """A sample of a history's rows that does not depend on their order. `stated` holds the options, as text."""

    def __init__(
        self,
        rows: Iterable[Row],
        schemes: Sequence[Scheme],
        chosen: Mapping[str, str],
        stated: Mapping[str, str],
        most: int = MAX_ROUNDS,
    ) -> None:
        self.engines, self.chosen, self.stated = [one.engine for one in schemes], dict(chosen), dict(stated)
        self.known_params = {name for engine in self.engines for name in engine.inputs.known}
        self.declared: Json | None = None
        """If an engine was asked for the rounds: the params whose values are all known, as a scheme has them."""
        self.unnamed = ""
        """The spare column that is taken for the result, whatever a scheme calls that."""
        self._chained = next((one for one in self.engines if "chain" in one.definition), None)
        self._origins: dict[tuple[Header, str], list[Origin]] = {}
        revealed = [row for row in rows if "server_seed" in stated or not holds_no_seed(self._cell(row, "server_seed"))]
        self.seeds = {self._cell(row, "server_seed") for row in revealed}
        self.rows = nsmallest(most, revealed, key=lambda row: sha256(ascii(sorted(row[2])).encode()).digest())
        decimals = ("roll", "multiplier", "target", "stake", "payout", "result", "outcome")
        marks = Numbers.of(self._decimals(decimals) or self._decimals(self.spare), "").marks
        self.is_ambiguous = len(marks) > 1
        """Whether a comma may be either mark. It is taken for that of thousands: only a unit is at stake."""
        self.numbers = Numbers(marks[0], "write each number with a decimal point and no thousands mark")

    def _decimals(self, names: Iterable[str]) -> list[str]:
        columns = (some for some in map(self.cells, names) if 5 * sum(map(is_number, some)) >= 4 * len(some))
        return [cell for some in columns for cell in some if is_number(cell) and not cell.isdigit()]

    def _cell(self, row: Row, name: str) -> str:
        _, header, cells = row
        if (header, name) not in self._origins:
            like = self._chained if name != "nonce" and not self._cell(row, "nonce") else None
            self._origins[header, name] = candidates(header, [name], self.chosen, like).get(name, [])
        with suppress(InvalidInput):
            for origin in self._origins[header, name]:
                return cell_of(origin, cells, Numbers()) or self.stated.get(name, "")
        return self.stated.get(name, "")

    def cells(self, name: str) -> list[str]:
        """Give the cells of a column, sorted or not, that are not empty. An option of that name fills the gaps."""
        cells = (self._cell(row, name) or self._cell(row, name + SORTED) for row in self.rows)
        return [cell.strip() for cell in cells if not is_null(cell)]

    def holds_names(self, name: str) -> bool:
        """Tell whether a column repeats a few names. Lists of words would have more ways to join them than words."""
        cells = self.cells(name)
        different, words = {*cells}, {word for cell in {*cells} for word in cell.split()}
        is_text = all(re.match(r"(?!\[).*[^\W\d_]{3}", cell) for cell in different)
        return is_text and len(different) <= min(len(words), len(cells) * 3 / 4)

    def holds_lists(self, name: str) -> bool:
        """Tell whether a column's cells are lists."""
        cells = (cell for cell in self.cells(name) if not is_number(cell)) if not self.holds_names(name) else ()
        return any(cell.startswith("[") or len(split_list(cell, 1, True)) > 1 for cell in cells)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """Which of the client seed and the nonce the rounds have."""
        return tuple(name for name in ("client_seed", "nonce") if name in self.stated or self.cells(name))

    @cached_property
    def results(self) -> list[str]:
        """The columns that are some scheme's fields: those that belong together first, and a bet's last."""
        present = {name for name in {one for engine in self.engines for one in engine.fields} if self.cells(name)}
        together = sorted((present.intersection(engine.fields) for engine in self.engines), key=len, reverse=True)
        named = dict.fromkeys(name for some in together for name in sorted(some, key=lambda one: (one != "path", one)))
        return sorted(named, key=lambda name: name in BET_FIELDS)

    @cached_property
    def spare(self) -> list[str]:
        """Names for the columns that no scheme knows."""
        header = self.rows[0][1] if self.rows else ()
        params = {name: one for engine in self.engines for name, one in engine.inputs.known.items()}
        known = [name for name, one in params.items() if one.listed or not self.holds_lists(name)]
        known += [name for engine in self.engines for name in result_columns(engine)]
        used = {at for places in usual_places(header, [*GENERAL_COLUMNS, *known], chain=True).values() for at in places}
        left = (name for at, name in enumerate(header) if at not in used and name not in self.chosen.values())
        names = (re.sub(r"[^a-z0-9]+", "_", name.rpartition(".")[2].lower()).strip("_") for name in left)
        return [name.removesuffix(SORTED) for name in names if name[:1].isalpha() and self.chosen.get(name) != ""]

    def _may_be_drawn(self, name: str) -> bool:
        """Tell whether a column of an unknown name varies, and holds no dates, ids or prose."""
        cells = self.cells(name)
        items = (item for cell in cells if not is_number(cell) for item in split_list(cell, 1, True))
        is_prose = not self.holds_names(name) and any(type(one) is str and len(one) > _LONGEST_LABEL for one in items)
        return len(set(cells)) > (len(cells) > 1) and not is_prose and not all(map(_MOMENT.search, cells))

    def possible_results(self) -> list[str]:
        """List the columns that may be what is drawn, the likeliest first. An unknown name comes after the known."""
        lists = {name for engine in self.engines for name, field in engine.fields.items() if field.depth}
        fields = [name for name in self.results if name not in BET_FIELDS]
        counts = [name for name in fields if name in lists and not self.holds_lists(name)]  # such as `mines`
        spare = [name for name in reversed(self.spare) if self.cells(name)]
        # A prize may be named in a column whose name suggests money. A ticket tells more than the prize that it wins.
        named = [name for name in spare if hint_of(name) in ((None, "payout") if self.holds_names(name) else (None,))]
        unknown = sorted(filter(self._may_be_drawn, named), key=self.holds_names)
        likely = [
            *(name for name in fields if name not in counts),
            *(name for name in spare if hint_of(name) == "result" or (name in unknown and self.holds_lists(name))),
            *(name for name in counts if name not in self.known_params),
            *(name for name in self.results if name == "multiplier"),
            *unknown,
        ]
        return [*dict.fromkeys(likely or [*(name for name in spare if not hint_of(name)), *counts])]

    def taking(self, name: str) -> "Recorded":
        """Give the same rows, with a column taken for the result."""
        taken = copy(self)
        taken.unnamed = name if name in self.spare else ""
        return taken

    def unnamed_in(self, header: Header) -> str:
        """Give a header's own name for the column that is taken for the result, if it has one."""
        places = usual_places(header, [self.unnamed]).get(self.unnamed) if self.unnamed else []
        return header[places[0]] if places else ""

    def read(self, engine: Engine, result: str) -> Iterator[RecordedRound]:
        """Read the rows as rounds of a scheme whose result is that field. Raises FairvecError."""
        taken = (*engine.inputs.names, *engine.inputs.known)
        stated, readers = {name: text for name, text in self.stated.items() if name in taken}, dict[Header, RowReader]()
        for line, header, cells in self.rows:
            try:
                if header not in readers:
                    own = self.unnamed_in(header)
                    names = ColumnNames(self.chosen | ({result: own} if own else {}), [engine])
                    layout = find_layout(header, engine, names, stated)
                    readers[header] = RowReader(engine, layout, self.numbers, stated)
                yield readers[header].read(cells).recorded
            except InvalidInput as fault:
                raise FairvecError(str(fault), line=line) from None

    def claimed(self, engine: Engine) -> int:
        """Count the fields of a scheme that the rows show."""
        return len(engine.fields.keys() & {*self.results})


def read_history(
    source: Source, schemes: Sequence[Scheme], part: Part, columns: Mapping[str, str], stated: Mapping[str, str]
) -> Recorded:
    """Read the rows with a revealed seed, from a file in any format that `audit` takes."""
    chosen, rows = chosen_columns(columns, schemes), list[Row]()
    names = ColumnNames(chosen, (one.engine for one in schemes))
    with ExitStack() as stack, HistoryFile(source, stack).opened(names, part) as contents:
        for line, header, row in (entry for block in contents.blocks for entry in block.parse().entries()):
            if isinstance(row, Broken):
                raise FairvecError(f"the line {row.message}", line=line)
            rows.append((line, header, row))
            if len(rows) == MAX_READ:
                break
        check_chosen(chosen, {header for _, header, _ in rows})
        recorded = Recorded(rows, schemes, chosen, stated)
        if not recorded.rows:
            hint = "Name its column with --column server_seed=HEADER, or give it with --server-seed"
            raise FairvecError("it holds no round with a revealed server seed", hint=hint)
    return recorded
