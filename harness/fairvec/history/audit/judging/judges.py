"""Hand each row to the judge for its scheme and header."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, bundled_ids, load_scheme
from fairvec.core.text import suggestion
from fairvec.history.audit.caps import CAP, with_cap, with_stake
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.judging.verdict import JudgedRow, RowVerdict
from fairvec.records.columns.layout import Layout, Origin, candidates, cell_of, find_columns, find_layout, listed
from fairvec.records.columns.names import folded
from fairvec.records.columns.numbers import Numbers, quoted
from fairvec.records.columns.restating import Meaning
from fairvec.records.judge import Judge
from fairvec.records.reading.blocks import Broken, Header
from fairvec.records.rows import RowReader
from fairvec_reference import InvalidInput
from fairvec_reference.steps.syntax import identifier

MAX_SUGGESTIONS = 20
_REMEMBERED = 1024

Refusal = tuple[str, str]
"""Why rows have no judge: one of the REASONS, and a message."""


@cache
def _bundled() -> dict[str, str]:
    return {folded(name): name for name in bundled_ids()}


judge_for_engine = lru_cache(256)(Judge)


@cache
def _endings(scheme_id: str) -> set[str]:
    words = scheme_id.split("-")
    return {"".join(words[at:]) for at in range(len(words))}


def named_by(label: str, schemes: Iterable[Scheme]) -> list[Scheme]:
    """List the schemes that an export's own name for a game may mean, as `dice` means `stake-dice`."""
    return [one for one in schemes if folded(label) in _endings(one.id)]


def bundled_named_by(label: str) -> list[Scheme]:
    """List the bundled schemes that it may mean."""
    return [load_scheme(one) for one in _bundled().values() if folded(label) in _endings(one)]


class Judges:
    """The judges of one file, and a record of the headers and layouts that they have met."""

    def __init__(self, setup: AuditSetup, numbers: Numbers) -> None:
        self.setup, self.numbers = setup, numbers
        self.schemes: dict[str, Scheme] = {}
        """Those that have had a judge, by id."""
        self.layouts: dict[tuple[Header, str], Layout] = {}
        self.headers: set[Header] = set()
        self._named = {folded(scheme.id): scheme for scheme in setup.schemes}
        self._suggestions = 0
        self.judge_for = lru_cache(_REMEMBERED)(self._judge_or_refusal)
        self.scheme_origin = lru_cache(_REMEMBERED)(self._scheme_origin)
        self._judge = lru_cache(_REMEMBERED)(self._new_judge)

    def _scheme_origin(self, header: Header) -> Origin | None:
        if len(self.headers) < _REMEMBERED:
            self.headers.add(header)
        with suppress(FairvecError):  # `judge_under` raises it again
            return find_columns(header, ["scheme"], self.setup.names.chosen).get("scheme")
        return None

    def scheme_named(self, header: Header, label: str) -> Scheme | None:
        """Find a scheme by its id or, in an export's own column, by the end of that. A cell is never a path."""
        given, key, origin = self.setup.schemes, folded(label), self.scheme_origin(header)
        if not label.strip():
            return given[0] if len(given) == 1 else None
        near = named_by(label, given)
        holds_ids = not isinstance(origin, int) or folded(header[origin]) == "scheme"
        if key not in self._named and key in _bundled() and (holds_ids or not near):
            return self._named.setdefault(key, load_scheme(_bundled()[key]))
        return self._named.get(key) or (near[0] if len(near) == 1 else None)

    def _new_judge(self, header: Header, scheme_id: str) -> RowJudge:
        scheme, setup = self._named[folded(scheme_id)], self.setup
        scheme = with_cap(scheme) if CAP in {*setup.stated, *setup.names.of(scheme_id)} else scheme
        scheme = with_stake(scheme) if setup.names.of(scheme_id).get("stake") else scheme
        engine, seeds = scheme.engine, setup.seeds
        supplied = {*setup.stated, *seeds.columns - {"server_seed"}}
        layout = find_layout(header, engine, setup.names, supplied, shared=bool(setup.sharing))
        has = {*map(identifier, layout.origins), *setup.stated}
        held: dict[Origin, Meaning | None] = {at: setup.meanings.get(header[at]) for at in sorted(layout.seconds)}
        if setup.asked:
            found = candidates(header, ["target"], {"target": setup.asked[0]}, engine)
            held |= dict.fromkeys(found.get("target", ()), setup.asked[1])
        meanings = {at: one for at, one in held.items() if one and {*one.reads} <= has}
        unchecked = {
            *layout.unchecked,
            *(at for at, name in enumerate(header) if (scheme.id, name) in setup.overlooked),
        }
        layout = layout._replace(unchecked=tuple(sorted(unchecked - meanings.keys())))
        self.schemes[scheme.id] = scheme
        if len(self.layouts) < _REMEMBERED:
            self.layouts[header, scheme.id] = layout
        reader = RowReader(engine, layout, self.numbers, setup.stated, seeds.index(engine) if seeds else {}, meanings)
        return RowJudge(judge_for_engine(engine), reader, header, setup)

    def judge_under(self, header: Header, label: str) -> RowJudge | None:
        """Give the judge of the rows that name a game so, if it is known. Raises FairvecError for the header."""
        is_named = self.scheme_origin(header) is not None or find_columns(header, ["scheme"], self.setup.names.chosen)
        if not is_named and len(self.setup.schemes) != 1:
            hint = "Give one --scheme, or --column scheme=HEADER. `fairvec schemes identify FILE` finds the scheme"
            raise FairvecError(f"no column names each row's scheme, among {listed(header)}", hint=hint)
        scheme = self.scheme_named(header, label)
        return scheme and self._judge(header, scheme.id)

    def _judge_or_refusal(self, header: Header, label: str) -> RowJudge | Refusal:
        try:
            if judge := self.judge_under(header, label):
                return judge
        except FairvecError as error:
            if self.scheme_origin(header) is not None or len(self.setup.schemes) == 1:
                return "malformed", str(error)
        if not label.strip():
            return "unknown-scheme", "the row names no scheme"
        self._suggestions += 1
        known = [*_bundled().values(), *(one.id for one in self.setup.schemes)]
        near = suggestion(label[:80], known) if self._suggestions <= MAX_SUGGESTIONS else ""
        key = folded(label)
        if ending := [one for one in known if key in _endings(one)]:
            near = f"Name yours with --scheme: {', '.join(ending)}."
        return "unknown-scheme", f"the scheme {quoted(label)} is not known. {near or 'Give its file with --scheme.'}"

    def label_of(self, header: Header, row: Sequence[str]) -> str:
        """Give what a row calls its game, or the empty text, which means the user's one scheme."""
        if (origin := self.scheme_origin(header)) is None:
            return ""
        try:
            return cell_of(origin, row, self.numbers)
        except InvalidInput:
            return " ".join(row[at] for at in origin.reads)  # type: ignore[union-attr]

    def judge_of(self, header: Header, row: Sequence[str] | Broken) -> RowJudge | Refusal:
        """Give the judge of one row."""
        if isinstance(row, Broken):
            return "malformed", row.message
        return self.judge_for(header, self.label_of(header, row))

    def judge(self, line: int, header: Header, row: Any) -> JudgedRow:
        """Judge one entry."""
        judge = self.judge_of(header, row)
        return (
            judge.judge(line, row) if isinstance(judge, RowJudge) else JudgedRow(RowVerdict(line, "unreadable", *judge))
        )
