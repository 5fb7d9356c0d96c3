"""Tell whether a file's first rows are read amiss, and write the command that reads them."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, salt_of
from fairvec.history.audit.advice.search import ColumnSearch, FoundColumns
from fairvec.history.audit.caps import CAP, seen_caps
from fairvec.history.audit.judging.judges import Judges, bundled_named_by, judge_for_engine
from fairvec.history.audit.judging.rows import RowJudge, fits_other_choice
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.judging.verdict import JudgedRow, RowVerdict
from fairvec.history.audit.options import WITHHELD, AuditOptions
from fairvec.history.audit.preparing import Row
from fairvec.history.audit.priming import find_numbers
from fairvec.records.columns.cells import is_null
from fairvec.records.columns.doubts import OF_THE_BET, draws_multiplier
from fairvec.records.columns.layout import as_operand, candidates, cell_of
from fairvec.records.columns.names import LABELS, hint_of, mention, named_places, scheme_columns
from fairvec.records.columns.numbers import Numbers
from fairvec.records.columns.restating import MOST
from fairvec.records.reading.blocks import Header
from fairvec_reference import InvalidInput

TRIED_ROWS = 16
MAX_GAMES, MAX_COLUMNS = 12, 300
_ACCUSED = ("mismatch", "unreadable")
_Found = tuple[Scheme, FoundColumns, bool]
"""A scheme, the columns that it reads, and whether those change what was compared."""


class Advice(NamedTuple):
    """Options that read a history better, and how many of the rows that were tried match under them."""

    options: AuditOptions
    matched: int
    tried: int
    is_repair: bool
    assumed: int

    @property
    def fitting(self) -> int:
        """The rows that match, or differ only by what is assumed."""
        return self.matched + self.assumed

    def text(self) -> str:
        """Write the advice, which ends in the command."""
        tried = f"{self.matched} of {self.tried} rows that were tried match"
        tried += f", and {self.assumed} more differ only by a rule that no source states" * bool(self.assumed)
        return f"With these options {tried}. Check that they fit, then run: {self.options.command()}"


def _operator(scheme: Scheme) -> str:
    return str(scheme.definition.get("about", {}).get("operator", scheme.id))


def _spread(rows: Sequence[Row]) -> list[Row]:
    """Take some rows that follow each other, for a chain, and some from all over, since the first may be unrevealed."""
    half = TRIED_ROWS // 2
    return [*rows[:half], *rows[half :: max(1, len(rows) // half - 1)][:half]]


def need_other_choice(wrong: Sequence[RowVerdict], schemes: Mapping[str, Scheme]) -> bool:
    """Tell whether most mismatching rows are right under another choice than a default, such as `under` for `over`.

    Some must be wins: any win that was not paid would be a loss under the other choice.
    """
    fitting = [
        row.claimed
        for row in wrong
        if row.input and row.claimed and row.expected and row.expected.keys() <= OF_THE_BET
        if fits_other_choice(judge_for_engine(schemes[row.scheme].engine), row.input, row.claimed, row.expected)
    ]
    has_win = any(one.get("win") or Decimal(one.get("payout") or 0) > 0 for one in fitting)
    return has_win and len(fitting) >= MOST * len(wrong)


class Adviser:
    """The advice on one file."""

    def __init__(self, options: AuditOptions, setup: AuditSetup, rows: Sequence[Row], separator: str) -> None:
        self._options, self._setup, self._rows, self._separator = options, setup, rows, separator

    def _by_label(self, judges: Judges) -> dict[str, list[Row]]:
        games = defaultdict(list)
        for row in self._rows:
            games[judges.label_of(*row[1:])].append(row)
        return dict(sorted(games.items(), key=lambda game: -len(game[1]))[:MAX_GAMES])

    def _game_column(self, header: Header) -> dict[str, str]:
        """Choose the column that names the games, if one is needed and none is known."""
        if len(self._setup.schemes) == 1 or candidates(header, ["scheme"], self._setup.names.chosen):
            return {}
        rows = [row for _, own, row in self._rows if own == header]
        few = [at for at in range(len(header)) if 1 < len({row[at] for row in rows}) <= len(self._setup.schemes)]
        hinted = [at for at, name in enumerate(header) if hint_of(name) == "scheme"]
        return {"scheme": header[(hinted or few)[0]]} if hinted or few else {}

    def _search(self, schemes: Sequence[Scheme], rows: Sequence[Row]) -> list[_Found]:
        """List those of some schemes that explain the most of one game's rows."""
        header = Counter(own for _, own, _ in rows).most_common(1)[0][0]
        cells = [row for *_, row in _spread([row for row in rows if row[1] == header])]
        searches = ((one, ColumnSearch(self._setup, one, header, cells, self._separator)) for one in schemes)
        found = [(scheme, one, search.repairs(one.chosen)) for scheme, search in searches if (one := search.run())]
        most = max((one[1].explained for one in found), default=0)
        return [one for one in found if one[1].explained == most and (most or len(schemes) == 1)]

    def _decimals(self, scheme: Scheme, chosen: Mapping[str, str], rows: Sequence[Row]) -> dict[str, str]:
        """Give the currency's places, if the stakes are written with more than the scheme takes by default."""
        header, money = rows[0][1], scheme.engine.money
        found = candidates(header, ["stake", "decimals"], self._setup.names.of(scheme.id) | dict(chosen), scheme.engine)
        if not money or "decimals" not in scheme.engine.inputs.known.keys() - {*found, *self._setup.stated}:
            return {}
        try:
            cells = [
                cell_of(at, row, Numbers())
                for at in found.get("stake", ())[:1]
                for _, own, row in rows
                if own == header
            ]
            parts = [
                Numbers.of(cells, self._separator).decimal("", cell).partition(".")[2] for cell in cells[:200] if cell
            ]
        except InvalidInput:
            return {}
        places = max((len(part.rstrip("0")) for part in parts), default=0)
        return {"decimals": str(places if places > 8 else max(places, 8))} if places > money.default_places else {}

    def _advise(self, *, is_new: bool = False) -> Advice | None:
        setup, header = self._setup, self._rows[0][1]
        if len(header) > MAX_COLUMNS:
            return None
        columns = self._game_column(header)
        judges = Judges(setup.choosing(columns), Numbers())
        games, fitting = self._by_label(judges), dict[str, list[_Found]]()
        for label, rows in games.items():
            known = judges.scheme_named(header, label)
            fitting[label] = self._search([known] if known else [*setup.schemes, *bundled_named_by(label)], rows)
        # Operators copy each other's games, and one export is of one operator.
        operators = Counter(name for some in fitting.values() for name in {_operator(one[0]) for one in some})
        found = {
            label: max(some, key=lambda one: (one[0] in setup.schemes, operators[_operator(one[0])]))
            for label, some in fitting.items()
            if some
        }
        params, labels = dict(self._options.params), {label: best[0].id for label, best in found.items()}
        for label, best in found.items():
            params |= self._decimals(best[0], best[1].chosen, games[label])
        schemes = list({one.id: one for one in (*setup.schemes, *(best[0] for best in found.values()))}.values())
        origin = judges.scheme_origin(header)
        if isinstance(origin, int) and any(not judges.scheme_named(header, label) for label in found):
            columns["scheme"] = f"{json.dumps(labels, ensure_ascii=False)}[{mention(header, origin)}]"
        for scheme, (_, chosen), _ in found.values():
            for name, text in chosen.items():
                others = (one for one in found.values() if name in scheme_columns(one[0].engine))
                is_shared = all(one[1].chosen.get(name) == text for one in others)
                columns[
                    name if is_shared and f"{scheme.id}:{name}" not in setup.names.chosen else f"{scheme.id}:{name}"
                ] = text
        if not found or (not columns and params == self._options.params and not is_new):
            return None
        is_repair = any(best[2] for best in found.values()) or params != self._options.params
        options = replace(self._options, schemes=schemes, params=params)
        return self._tried(
            options, setup._replace(schemes=schemes, stated={**setup.stated, **params}, given={}), columns, is_repair
        )

    def _tried(
        self, options: AuditOptions, setup: AuditSetup, columns: Mapping[str, str], is_repair: bool
    ) -> Advice | None:
        """Count the rows that some options settle. Those that leave all open, right or wrong, are no advice."""
        setup = setup.choosing(columns)
        judged = self._judged(Judges(setup, find_numbers(setup, self._rows, self._separator, options.decimal_mark)))
        rows = [one for game in judged for one in game if one.verdict.reason != "not-revealed"]
        if any(one.unsettled_seed == options.server_seed for one in rows):
            options = replace(options, server_seed=WITHHELD)
        options = replace(options, columns={**options.columns, **columns})
        counts = Counter(one.verdict.reason or one.verdict.status for one in rows)
        if rows and all(one.verdict.status != "mismatch" for one in rows) and not counts["match"] + counts["assumed"]:
            return None
        return Advice(options, counts["match"], len(rows), is_repair, counts["assumed"])

    def _judged(self, judges: Judges) -> list[list[JudgedRow]]:
        return [[judges.judge(*row) for row in _spread(rows)] for rows in self._by_label(judges).values()]

    def _with_published_salt(self) -> Advice | None:
        """Try the salt in a crash scheme's file. It is never taken unasked: an operator has one for each chain."""
        setup, salt = self._setup, salt_of(self._setup.schemes[0].engine) if len(self._setup.schemes) == 1 else {}
        if not salt or "client_seed" in setup.stated:
            return None
        salted = setup._replace(stated={**setup.stated, **salt})
        adviser = Adviser(replace(self._options, **salt), salted, self._rows, self._separator)
        advice = adviser._advise(is_new=True)
        if not advice or not advice.matched or advice.fitting < MOST * advice.tried:
            return None
        # A few small wins fit any salt, so only the crash points can vouch for one.
        engine = setup.schemes[0].engine
        chosen = setup.choosing(advice.options.columns).names.of(engine.id)
        return advice if candidates(self._rows[0][1], ["multiplier"], chosen, engine) else None

    def _capped(self, wrong: Sequence[RowVerdict], currencies: Collection[str]) -> Iterator[AuditOptions]:
        """Yield the options that state a cap. If one currency's bets alone are wrong, it may hold for that one."""
        options, chosen = self._options, self._setup.names.chosen
        found = candidates(header := self._rows[0][1], ["stake", "currency"], chosen)
        texts = {name: as_operand(header, name, origins[0], chosen) for name, origins in found.items()}
        for cap in seen_caps(wrong, options.params.get("stake") or texts.get("stake", "stake")):
            if " " not in cap:
                yield replace(options, params={**options.params, CAP: cap})
            own = [
                f"{cap} if upper({texts['currency']}) == {json.dumps(one)} else 10 ** 18"
                for one in currencies
                if one and "currency" in texts
            ]
            for text in [cap] * (" " in cap) + own * (len(own) == 1):
                yield replace(options, columns={**options.columns, CAP: text})

    def readings(self, wrong: Sequence[RowVerdict], currencies: Collection[str]) -> Iterator[tuple[str, AuditOptions]]:
        """Yield the options under which some mismatching rows may be right, each with the reason that they then get."""
        options = self._options
        if CAP not in {*self._setup.names.chosen, *options.params}:
            yield from (("capped", one) for one in self._capped(wrong, currencies))
        if (advice := self._advise()) and advice.is_repair and advice.fitting == advice.tried:
            # A wrong result is not put right by another column that holds the right one.
            moved = {name.rpartition(":")[2] for name, _ in advice.options.columns.items() - options.columns.items()}
            if not any(moved.intersection(row.expected or ()) - {"payout"} for row in wrong):
                yield "reread", advice.options

    def explained(self, fault: FairvecError) -> FairvecError:
        """Give a refusal of the file's columns, with the command that works if there is one."""
        if self._rows and (advice := self._advise() or self._with_published_salt()):
            fault.hint = advice.text()
        return fault

    def review(self, judges: Judges) -> Advice | None:
        """Give advice if the first rows call for it. Raise FairvecError if they are only written in another way."""
        games = [[one.verdict for one in game if one.verdict.reason != "not-revealed"] for game in self._judged(judges)]
        rows = [one for game in games for one in game]
        matched = sum(one.status == "match" or one.reason == "assumed" for one in rows)
        accused = next((one for one in rows if one.status in _ACCUSED), None)
        has_more = (
            one.unchecked or self._may_hold_commitment(at[0], one.origins) for at, one in judges.layouts.items()
        )
        advice = self._advise() if matched < len(rows) or not all(games) or any(has_more) else None
        if advice and advice.is_repair and accused and advice.fitting >= max(MOST * advice.tried, matched + 1):
            message = f"some values seem to be written in another way: {accused.message.rstrip('.')}"
            raise FairvecError(message, line=accused.line, hint=advice.text())
        return None if advice and advice.is_repair and not advice.fitting else advice

    def _may_hold_commitment(self, header: Header, origins: Mapping[str, object]) -> bool:
        row = next((row for _, own, row in self._rows if own == header), ())
        unused = (cell for at, cell in enumerate(row) if at not in origins.values())
        return "commitment" not in origins and any(len(cell) in (64, 128) for cell in unused)

    def overlooked(self, judges: Judges) -> Iterator[tuple[str, str]]:
        """Where only a bet's win or pay is read, yield the scheme with each other column that fits what was drawn."""
        games = defaultdict(list)
        for row in self._rows:
            if isinstance(judge := judges.judge_of(*row[1:]), RowJudge):
                games[judge].append(row)
        for judge, rows in sorted(games.items(), key=lambda game: -len(game[1]))[:MAX_GAMES]:
            engine, layout, header = judge.engine, judge.reader.layout, rows[0][1]
            drawn = [one for one in engine.fields if one not in OF_THE_BET] + ["multiplier"] * draws_multiplier(engine)
            spare = {*range(len(header))} - {at for name, at in layout.origins.items() if name not in LABELS}
            spare -= {at for name in self._setup.names.left_out(engine.id) for at in named_places(header, name)}
            if spare and layout.results and len(header) <= MAX_COLUMNS and {*judge.fields.values()}.isdisjoint(drawn):
                cells = [row for *_, row in _spread(rows)]
                search = ColumnSearch(judges.setup, judges.schemes[engine.id], header, cells, self._separator)
                yield from ((engine.id, header[at]) for at in search.holding(drawn, judge.reader) if at in spare)

    def empty_columns(self, judges: Judges) -> set[tuple[str, str]]:
        """Name, for each scheme, the columns that it cannot check and that its first rows leave empty."""
        filled: dict[tuple[str, str], bool] = defaultdict(bool)
        for _, header, row in self._rows if any(one.unchecked for one in judges.layouts.values()) else ():
            if isinstance(judge := judges.judge_of(header, row), RowJudge):
                for at in judge.reader.layout.unchecked:
                    filled[judge.engine.id, header[at]] |= not is_null(row[at])
        return {key for key, is_filled in filled.items() if not is_filled}
