"""Go through a history's files, and again if the whole shows that its rows should be read in another way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from copy import copy
from dataclasses import replace
from itertools import chain, repeat
from typing import NamedTuple

from fairvec.bulk import available, is_compiled
from fairvec.core.errors import INSTALL_BULK, FairvecError
from fairvec.history.audit import preparing, priming, running
from fairvec.history.audit.across.repeats import Repeats
from fairvec.history.audit.adapting import adapted
from fairvec.history.audit.advice.advising import TRIED_ROWS, Advice, Adviser, need_other_choice
from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.judging.verdict import RowVerdict
from fairvec.history.audit.judging.workers import Workers
from fairvec.history.audit.ledger import AuditLedger
from fairvec.history.audit.one_hash import DerivedHashes
from fairvec.history.audit.options import AuditOptions
from fairvec.records.columns.doubts import OF_THE_BET
from fairvec.records.columns.layout import candidates, deciding_params
from fairvec.records.columns.names import ColumnNames, text_params
from fairvec.records.columns.numbers import Numbers
from fairvec.records.reading.blocks import FIRST_BLOCK_ROWS, Block, Contents
from fairvec.records.reading.opening import HistoryFile, Part, Places

Progress = Callable[[int, float | None], object]
"""Is told the rows so far, and their share of the history."""
_EXPLAINED = ("match", "assumed", "ambiguous")
_LARGE = f"This history is large. The bulk extra audits it many times faster: {INSTALL_BULK}"
_COMPILING = "The first audit of a large history compiles code, which takes some seconds. Later ones reuse it."


class Means(NamedTuple):
    """How an audit is run, which changes nothing in its result."""

    bulk: bool | None
    jobs: int
    processes: bool
    every_row: bool
    on_progress: Progress | None
    on_advice: Callable[[str], object] | None


class Passes:
    """One audit under way."""

    def __init__(self, options: AuditOptions, files: Sequence[HistoryFile], means: Means, stack: ExitStack) -> None:
        self._places = places = Places([one.name for one in files])
        self._options, self._files, self._means, self._stack = options, files, means, stack
        self._part = Part(options.sheet, options.records)
        self.setup = preparing.first_setup(options)
        self._salts = text_params(*(one.engine for one in options.schemes))
        self.hashes: DerivedHashes | None = None
        self._numbers: dict[int, Numbers] = {}
        """Of each file that has been opened."""
        self.repeats = Repeats(places, "bet_id" in options.columns)
        self._first = self.setup
        """What was known when the first row was judged."""
        self._later: list[preparing.Row] = []
        """Rows in a currency that the first ones lack."""
        self.advice: Advice | None = None
        self.empty: set[tuple[str, str]] = set()
        """Each scheme, with each header's name, whose cells are all empty in its first rows."""

    def read_seeds(self, file: HistoryFile) -> None:
        """Take the table of seeds."""
        chosen = preparing.chosen_columns(self._options.seeds_columns, self._options.schemes)
        names = ColumnNames(chosen)
        with file.opened(names, Part(self._options.seeds_sheet, any_list=True)) as contents:
            self.setup.seeds.add(contents.header or ())  # a list of seeds has no header
            self.setup.seeds.read(chain(contents.blocks, contents.others()), chosen, self._salts)

    def _judges(self, number: int, contents: Contents, ahead: Sequence[Block]) -> Judges:
        """Learn from a file's first rows, and refuse now what would spoil the rest."""
        options, entries = self._options, preparing.first_entries(ahead)
        preparing.check_readable(entries, contents)
        rows = preparing.whole_rows(entries)
        if number not in self._numbers:
            self.setup.seeds.read(contents.others(), {}, self._salts, strict=False)
            self.setup = adapted(self.setup, rows) if number == 0 else self.setup
            self.setup.seeds.add(_previous_seeds(self.setup, rows))
        adviser = Adviser(options, self.setup, rows, contents.separator)
        try:
            if contents.header and len(self._files) == 1:
                preparing.check_chosen(self.setup.names.chosen, [contents.header])
            numbers = priming.find_numbers(self.setup, rows, contents.separator, options.decimal_mark)
            self._numbers[number] = numbers
            self.setup = priming.primed(self.setup, numbers, rows, self._later)
            overlooked = self.setup.overlooked.union(adviser.overlooked(Judges(self.setup, numbers)))
            self.setup = self.setup._replace(overlooked=overlooked)
            judges = Judges(self.setup, numbers)
            preparing.check_headers(judges, rows, contents)
        except FairvecError as fault:
            raise adviser.explained(fault) from None
        preparing.check_amounts(judges, rows)
        if number == 0:
            self.advice, self._first = adviser.review(judges), self.setup
        self.empty |= adviser.empty_columns(judges)
        return judges

    def _file(self, number: int, ledger: AuditLedger) -> None:
        file, means = self._files[number], self._means
        with file.opened(self.setup.names, self._part) as contents:
            blocks = self.hashes.added(contents.blocks, number) if self.hashes else contents.blocks
            blocks = self.repeats.without(blocks) if self.repeats.dropped else blocks
            running.look_ahead(ahead := list[Block](), blocks, FIRST_BLOCK_ROWS // 10)
            judges = self._judges(number, contents._replace(header=None) if self.hashes else contents, ahead)
            processes, total = means.jobs if means.processes else 1, sum(one.size for one in self._files)
            if means.bulk is None and running.is_large(judges, ahead, blocks, file.size / total, processes):
                self._means = means = means._replace(bulk=available())
                if means.on_advice and not (means.bulk and is_compiled()):
                    means.on_advice(_COMPILING if means.bulk else _LARGE)
            blocks = chain((ahead.pop(0) for _ in range(len(ahead))), blocks)
            each = running.untallied(blocks)
            if means.bulk and not (self.setup.fills or self.setup.sharing):
                from fairvec.history.audit.bulk.tallying import tallied

                each = tallied(blocks, judges, ledger, means.jobs, means.every_row)
            with closing(each), closing(Workers(judges, processes)) as workers:
                for block, tally, rest in each:
                    ledger.add(judges, block, tally, workers.judge_all(rest))
                    if means.on_progress:
                        done = sum(one.size for one in self._files[:number]) + file.bytes_read
                        means.on_progress(ledger.rows, done / total)
            ledger.note(judges)

    def _pass(self) -> AuditLedger:
        from tempfile import TemporaryFile

        spool = self._stack.enter_context(TemporaryFile()) if self._means.every_row else None  # noqa: SIM115
        ledger = AuditLedger(self.setup, self._places, spool)
        for number in range(len(self._files)):
            self._file(number, ledger)
        return ledger

    def _blocks(self) -> Iterator[tuple[Judges, Block]]:
        for number, file in enumerate(self._files):
            with file.opened(self.setup.names, self._part) as contents:
                yield from zip(repeat(Judges(self.setup, self._numbers[number])), contents.blocks)

    def _all_previous_seeds(self) -> Iterator[str]:
        for _, block in self._blocks():
            yield from _previous_seeds(self.setup, preparing.whole_rows(block.parse().entries()))

    def _joined_repeats(self, ledger: AuditLedger) -> bool:
        """Look at the rows that share a nonce, and tell whether any record one bet or share a round."""
        if ledger.across.nonces.repeated:
            self.repeats.find(ledger.across.nonces, self._blocks(), ledger.rows, self.setup.has_credits)
            self.setup = self.setup._replace(fills=self.repeats.fills, sharing=self.repeats.shared.lines)
        return bool(self.repeats.dropped or self.repeats.shared.lines)

    def _met_a_currency(self, ledger: AuditLedger) -> bool:
        """Tell whether wrong payouts are in a currency that the first rows lack, and that has fewer places."""
        if not any(currency for currency, _ in ledger.errors):
            return False
        sample, numbers = [*chain(*ledger.evidence.rows.values())], self._numbers[len(self._files) - 1]
        if priming.primed(self.setup, numbers, sample).places < self.setup.places:
            self._later = sample
        return bool(self._later)

    def _under(self, options: AuditOptions) -> AuditLedger:
        """Make a pass with more params and columns, and learn nothing from it."""
        trial, stated = copy(self), {**self.setup.stated, **options.params}
        trial.setup = self.setup._replace(stated=stated, given={}).choosing(options.columns)
        return trial._pass()

    def _reread(self, ledger: AuditLedger) -> AuditLedger:
        """Take back mismatches in how bets were settled, if other options or a missing choice account for them."""
        wrong, sample = ledger.mismatches(), ledger.evidence.rows
        if sample[True] and all(_may_be_misread(row, ledger, self.setup) for row in wrong):
            adviser = Adviser(self._options, self.setup, [*sample[True][: TRIED_ROWS // 2], *sample[False]], "")
            for reason, options in adviser.readings(wrong, {currency for currency, _ in ledger.errors}):
                with suppress(FairvecError):
                    other = self._under(options)
                    explained = other.count(*_EXPLAINED)
                    if not other.count("mismatch") and explained >= ledger.count("mismatch", *_EXPLAINED):
                        ledger.take_back(reason, other)
                        self.advice = Advice(options, other.count("match"), other.rows, True, other.count("assumed"))
                        return ledger
        if not need_other_choice(wrong, ledger.schemes):
            return ledger
        self.setup, advice = self.setup._replace(lacks_choice=True), self.advice
        ledger, self.advice = self._pass(), advice
        return ledger

    def _learned(self, ledger: AuditLedger) -> bool:
        """Take what a pass has shown of the whole history, and tell whether that changes the verdict on some row."""
        given = dict(self.setup.given)
        for scheme, columns in ledger.gives:
            given[scheme] = columns.union(given.get(scheme, ()))
        self.setup = setup = self.setup._replace(given=given)
        has_new_column = any(
            (setup.expected(scheme) - self._first.expected(scheme) - columns) & _columns(ledger, scheme)
            for scheme, columns in ledger.gives
        )
        if not any(reason == "not-revealed" for _, reason, _ in ledger.statuses):
            return has_new_column
        reveals = any(candidates(header, ["previous_seed"], setup.names.chosen) for header in ledger.headers)
        return (
            ledger.across.reveal({*ledger.unsettled, *(self._all_previous_seeds() if reveals else ())})
            or has_new_column
        )

    def run(self) -> AuditLedger:
        """Make the passes, and give the last."""
        options = self._options
        known = {name for one in options.schemes for name in one.engine.inputs.known}
        preparing.check_params({name: one for name, one in options.params.items() if name in known}, options.schemes)
        if len(options.schemes) == 1 and "chain" in options.schemes[0].definition and options.server_seed is not None:
            hashes = DerivedHashes(self.setup, self._files, self._part)
            if hashes.fit(options.max_links):
                self.hashes, self.setup = hashes, hashes.setup
        ledger = self._pass()
        for has_news in (self._learned, self._joined_repeats, self._met_a_currency):
            ledger = self._pass() if has_news(ledger) else ledger
        preparing.check_params(options.params, ledger.schemes.values() or options.schemes)
        preparing.check_chosen(self.setup.names.chosen, ledger.headers)
        ledger = self._reread(ledger)
        if (early := ledger.count("cashed-early")) and not self.advice:
            accepted = replace(options, columns={**options.columns, "target": self.setup.names.chosen["target"]})
            self.advice = Advice(accepted, ledger.count("match") + early, ledger.rows, False, ledger.count("assumed"))
        return ledger


def _may_be_misread(row: RowVerdict, ledger: AuditLedger, setup: AuditSetup) -> bool:
    """Tell whether a row is wrong only in how its bet was settled, or in what rests on a param that no column gives."""
    engine = ledger.schemes[row.scheme].engine
    absent = engine.inputs.known.keys() - setup.expected(row.scheme) - setup.stated.keys()
    others = {*(row.expected or ())} - OF_THE_BET
    return row.reason not in ("option", "commitment") and all(
        absent & deciding_params(engine, [name], required=False) for name in others
    )


def _columns(ledger: AuditLedger, scheme: str) -> set[str]:
    engine = ledger.schemes[scheme].engine
    return {*engine.fields, *engine.inputs.known, *engine.inputs.names, "commitment"}


def _previous_seeds(setup: AuditSetup, rows: Sequence[preparing.Row]) -> set[str]:
    headers = {header for _, header, _ in rows}
    places = {one: candidates(one, ["previous_seed"], setup.names.chosen).get("previous_seed", ()) for one in headers}
    return {row[at] for _, header, row in rows for at in places[header] if isinstance(at, int)}
