"""Learn from the first rows of a file how it writes its numbers, and what its second columns hold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Context, Decimal
from functools import cache

from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.preparing import Row
from fairvec.records.columns.doubts import PAYOUT_DIGITS
from fairvec.records.columns.layout import places_of
from fairvec.records.columns.numbers import Numbers
from fairvec.records.columns.restating import DECIMAL, meaning_of
from fairvec.records.rows import ReadRow
from fairvec_reference import InvalidInput
from fairvec_reference.compare import Field, base_name
from fairvec_reference.inputs import Json

PRIMING_ROWS = 200
FEWEST_ROUNDED, FINEST_SHOWN = 4, 6
"""So many rows must show that a column is rounded for display. One of more places than these is not."""
FEWEST_DIGITS, MOST_DIGITS = 6, 12

_Play = Callable[[int], Json]
"""Gives the outcome of the row at a place, or raises InvalidInput."""


def find_numbers(setup: AuditSetup, rows: Sequence[Row], separator: str, mark: str | None) -> Numbers:
    """Tell the decimal mark from the first rows."""
    if mark:
        return Numbers(mark)
    judges, cells, places = Judges(setup, Numbers()), list[str](), dict[RowJudge, list[int]]()
    for _, header, row in rows:
        if isinstance(judge := judges.judge_of(header, row), RowJudge):
            cells += (row[at] for at in places.get(judge) or places.setdefault(judge, _decimal_places(judge)))
    return Numbers.of(cells, separator)


def _decimal_places(judge: RowJudge) -> list[int]:
    engine, layout = judge.engine, judge.reader.layout
    params = (engine.inputs.known[name] for name in layout.params)
    names = [param.name for param in params if param.kind == "decimal" and not param.listed]
    names += [name for name in layout.results if engine.fields[base_name(name, engine.fields)] == ("decimal", 0)]
    return [at for name in names for at in places_of(layout.origins[name])]


def _places(number: object) -> int:
    return len(str(number).partition(".")[2].rstrip("0"))


def _needs_other_stake(read: ReadRow, due: Decimal, places: int) -> bool:
    """Tell whether a bet was paid more than any rounding gives, as it would be for a stake that is shown the same."""
    unit, stake = Decimal(10) ** -places, Decimal(read.bet.params["stake"])
    units, times = (Decimal(read.recorded.claim["payout"]) - due) / unit, due / (stake or unit)
    return 1 < units < 1 + times or (units == 1 and times == int(times))


def _rounded_for_display(judge: RowJudge, reads: Sequence[ReadRow], play: _Play) -> Iterator[tuple[str, int]]:
    """Yield each column that has fewer places than its values, with those that it has."""
    numbers = [name for name in judge.fields if judge.engine.fields.get(name) == DECIMAL and name.isidentifier()]
    shown = {name: max(_places(one.recorded.claim[name]) for one in reads) for name in numbers}
    if "payout" in shown:
        shown["payout"] = max(shown["payout"], *(_places(one.bet.params.get("stake")) for one in reads))
    shown, signs = {name: places for name, places in shown.items() if places <= FINEST_SHOWN}, Counter[str]()
    for at, read in enumerate(reads if shown else ()):
        with suppress(InvalidInput):
            outcome = play(at)
            for name in (name for name in shown if outcome.get(name) and read.recorded.claim[name]):
                if name != "payout":
                    signs[name] += _places(outcome[name]) > shown[name]
                elif Decimal(outcome[name]) and "stake" in read.bet.params:
                    signs[name] += _needs_other_stake(read, Decimal(outcome[name]), shown[name])
    rounded = (name for name, count in signs.items() if count >= FEWEST_ROUNDED)
    return (("stake" if name == "payout" else name, shown[name]) for name in rounded)


def _digits_shown(reads: Sequence[ReadRow], play: _Play) -> Iterator[tuple[str, int]]:
    """Yield how many significant digits the payouts are cut to, if they are, as by a spreadsheet or a FLOAT column."""
    paid = [(at, Decimal(one)) for at, read in enumerate(reads) if (one := read.recorded.claim.get("payout"))]
    digits, cut = max((len(one.normalize().as_tuple().digits) for _, one in paid), default=0), 0
    for at, claimed in paid if FEWEST_DIGITS <= digits <= MOST_DIGITS else ():
        with suppress(InvalidInput):
            due = Decimal(play(at).get("payout") or 0)
            cut += _places(claimed) + 1 < _places(due) and Context(digits).plus(due) == claimed
    yield from [(PAYOUT_DIGITS, digits)] * (cut >= FEWEST_ROUNDED)


def _shown(judge: RowJudge, reads: Sequence[ReadRow]) -> dict[str, int]:
    """Tell how a file cuts its figures short. Each round is played once at most, and only if it is needed."""

    @cache
    def play(at: int) -> Json:
        return judge.engine.round(reads[at].recorded.input)

    return dict([*_rounded_for_display(judge, reads, play), *_digits_shown(reads, play)])


def primed(setup: AuditSetup, numbers: Numbers, rows: Sequence[Row], later: Sequence[Row] = ()) -> AuditSetup:
    """Note the columns that the first rows give, which usually spares a second pass, and what second columns hold.

    Some `later` rows may have a currency that the first do not.
    """
    judges, given, seconds, fields = Judges(setup, numbers), dict(setup.given), defaultdict(list), dict[str, Field]()
    places, revealed = dict[str | None, int](), defaultdict[RowJudge, list[ReadRow]](list)
    for _, header, row in (*rows[:PRIMING_ROWS], *later):
        if isinstance(judge := judges.judge_of(header, row), RowJudge):
            with suppress(InvalidInput):
                read = judge.reader.read(row)
                given[judge.engine.id] = judge.gives(read).union(given.get(judge.engine.id, ()))
                revealed[judge] += [read] * bool(read.recorded.input["server_seed"])
                for amount in filter(None, (read.bet.params.get("stake"), read.recorded.claim.get("payout"))):
                    currency = read.cells.get("currency")
                    places[currency] = max(_places(amount), places.get(currency, 0))
                for at in judge.reader.layout.seconds:
                    seconds[header[at]].append((row[at], judge.reader.values(read)))
                    fields |= judge.engine.fields
    meanings = {name: one for name, cells in seconds.items() if (one := meaning_of(name, cells, fields, numbers))}
    fewest = min(places.values(), default=setup.places)
    shown = {judge.engine.id: _shown(judge, some) for judge, some in revealed.items() if some}
    return setup._replace(given=given, meanings={**meanings, **setup.meanings}, places=fewest, shown=shown)
