"""Match the names in a header to the columns that the kit knows."""

import json
import keyword
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from fairvec.records.reading.blocks import Header
from fairvec_reference import Engine
from fairvec_reference.compare import SORTED

SEED_COLUMNS = ("server_seed", "commitment", "client_seed", "next_commitment")
LABELS = ("player", "bet_id", "game_id", "currency")
"""Columns that decide no row's result. Of two that could be one of these, its own name is taken, or the first."""
GENERAL_COLUMNS = (*SEED_COLUMNS, "nonce", "scheme", "previous_seed", "seed_id", "cashed_at", *LABELS)

_ALIASES = {
    "server_seed": "unhashed server seed, server seed unhashed, revealed server seed, server seed seed",
    "client_seed": "client seed seed",
    "commitment": "server seed hash, server seed hashed, hashed server seed, server hash, seed hash",
    "next_commitment": "next server seed hash, next server seed hashed, next seed hash",
    "previous_seed": "previous server seed, prev server seed, prev seed, old server seed, last server seed",
    "seed_id": "server seed id, seed pair id, seeds id, pair id",
    "player": "player id, user, user id, username, user name, account, account id",
    "bet_id": "id, bet number, transaction id",
    "game_id": "game number, game no, game, round id, round number, round",
    "stake": "bet amount, wager",
    "target": "target multiplier, multiplier target, auto cashout, auto cashout at, auto cashout multiplier",
}
_CHAIN_ALIASES = {
    "server_seed": "hash, game hash",
    "commitment": "previous hash",
    "client_seed": "salt",
    "multiplier": "crash point, crash, bust",
    "target": "cashout at",
    "cashed_at": "cashed out at, cashout at, stopped at, cashed multiplier, cashed out multiplier, cashout multiplier, "
    "cashout point, cashout crash point, payout multiplier",
}
HINTS = {
    "result": "result, outcome, game result, bet result, winner",
    "stake": "amount, bet, bet size, wagered, stake amount, amount bet",
    "scheme": "game, game name, game type",
}
"""Names that suggest what a column holds, but mean different things in different exports."""

_CURRENCY = "usdt?|eur|btc|eth"
_WHOSE = "total|gross|final|actual|player|user|winners?|bet|game|round"
_UNITS = "cents|coins|tokens|credits|chips|gems|points|sat(oshi)?s?|wei|lamports|gbp|brl|inr|usdc|ton|sol|ltc|trx|doge"
_OF_MONEY = f"({_WHOSE}|amount|amt|sum|value|in|{_UNITS}|{_CURRENCY})*"
_MONEY = {
    "payout": "payouts?|paid(out)?|pay|win(nings)?|won|prize|reward|return(ed)?|credit(ed)?|cash(ed)?out",
    "profit": "(net)?(profit|gain|winloss)(loss)?|net(win(nings)?|result|payout)?|pn?l|ggr",
}
"""The names that suggest these are too many to list."""
_MONEY_NAME = re.compile(
    f"{_OF_MONEY}({'|'.join(f'(?P<{hint}>{words})' for hint, words in _MONEY.items())}){_OF_MONEY}"
)
_WRAPPERS = frozenset(("input", "params", "expect", "claim", "outcome", "output", "result"))
_NOT_A_LETTER = re.compile(r"[\W_]+")
_TYPE = re.compile(r"\.\$(number(Int|Long|Double|Decimal)|oid)$")
"""The key in which MongoDB's Extended JSON wraps a value. It may differ from row to row, and is no part of a name."""
_NESTING = re.compile(r"(?<=\S)\.(?=\S)")


@lru_cache(4096)
def folded(name: str) -> str:
    """Drop the case, spacing and punctuation of a name."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", _TYPE.sub("", name))).casefold()


@lru_cache(4096)
def _tails(name: str) -> list[tuple[str, int]]:
    """List a nested name's endings, the longest first, each with the depth at which it starts."""
    parts = [folded(part) for part in _NESTING.split(_TYPE.sub("", name))]
    return [("".join(parts[at:]), sum(part not in _WRAPPERS for part in parts[:at])) for at in range(len(parts))]


def _spelled(aliases: Mapping[str, str], columns: Iterable[str]) -> dict[str, str]:
    return {folded(one): name for name in columns if name in aliases for one in aliases[name].split(",")}


_HINTED = _spelled(HINTS, HINTS)


@lru_cache(4096)
def hint_of(name: str) -> str | None:
    """Tell whether a header's name suggests a payout, a profit, or one of HINTS."""
    tails = [tail for tail, _ in _tails(name) if len(tail) < 64 and tail not in ("win", "won")]
    money = (next(filter(found.group, _MONEY)) if found else None for found in map(_MONEY_NAME.fullmatch, tails))
    hinted = (_HINTED.get(tail, hint) for tail, hint in zip(tails, money, strict=True))
    return next(filter(None, hinted), None)


def currencies_in(name: str) -> set[str]:
    """Find the currencies that a header's name states."""
    return set(re.findall(f"{_CURRENCY}|[$€£]", unicodedata.normalize("NFKC", name).casefold()))


def result_columns(engine: Engine) -> list[str]:
    """List the columns that can claim a result of a scheme."""
    return [*engine.fields, *(name + SORTED for name, field in engine.fields.items() if field.depth == 1)]


def text_params(*engines: Engine) -> list[str]:
    """List the params that are free text, such as a salt, which may be as secret as a seed."""
    return [name for engine in engines for name, param in engine.inputs.known.items() if param.kind == "text"]


def other_choices(engine: Engine) -> list[tuple[str, str]]:
    """List each label that a bet may have in place of a param's default, such as `under` for `over`."""
    params = (one for one in engine.inputs.known.values() if engine.steps and one.default and not one.listed)
    return [(one.name, own) for one in params for own in one.choices if isinstance(own, str) and own != one.default]


def scheme_columns(engine: Engine) -> list[str]:
    """List the params and the results of a scheme."""
    return [*engine.inputs.known, *result_columns(engine)]


@lru_cache(256)
def _spellings(known: tuple[str, ...]) -> dict[str, str]:
    return _spelled(_ALIASES, known) | {folded(column): column for column in known}


def usual_places(header: Header, columns: Iterable[str], chain: bool = False) -> dict[str, list[int]]:
    """Find the places whose names are usual for each column. Of nested names, only the outermost count."""
    columns = list(columns)
    spellings = _spellings(known := (*GENERAL_COLUMNS, *columns))
    if chain:  # words such as `hash` and `salt` give way to a plainer name
        plain = usual_places(header, known)
        spellings = _spelled(_CHAIN_ALIASES, (name for name in known if name not in plain)) | spellings
        has_bets = any(hint_of(name) in ("stake", "payout", "profit") for name in header)
        if not has_bets and not usual_places(header, ["game_id", "stake", "target", "player"]):
            spellings["id"] = "game_id"
    found: dict[str, list[tuple[int, int]]] = {}
    for at, name in enumerate(header):
        column, depth = next(((spellings[tail], depth) for tail, depth in _tails(name) if tail in spellings), ("", 0))
        if column in columns:
            found.setdefault(column, []).append((depth, at))
    return {column: [at for depth, at in places if depth == min(places)[0]] for column, places in found.items()}


def named_places(header: Header, wanted: str) -> list[int]:
    """Find what a user means by a header's name, exactly or else in any spelling, or else by a column's number."""
    wanted = wanted.strip()
    is_name = not re.search(r"""^-|[*/+\[("']""", wanted)
    return (
        [at for at, name in enumerate(header) if name.strip() == wanted]
        or [at for at, name in enumerate(header) if is_name and folded(wanted) and folded(name) == folded(wanted)]
        or [at for at in range(len(header)) if wanted == str(at + 1)]
    )


def named(header: Header, at: int) -> str:
    """Name a column as `--column` takes it."""
    name = _TYPE.sub("", header[at].strip())
    return name if name.isprintable() and named_places(header, name) == [at] and name else str(at + 1)


def mention(header: Header, at: int) -> str:
    """Name a column as an expression does."""
    name = named(header, at)
    parts = (part.removesuffix("[0]") for part in name.split("."))
    if all(part.isidentifier() and not keyword.iskeyword(part) and part != "n" for part in parts):
        return name
    return f"row[{name if name.isdecimal() else json.dumps(name, ensure_ascii=False)}]"


class ColumnNames:
    """The user's own choices of columns, and the names by which readers know a header or a list of bets.

    A choice is `NAME` or `SCHEME:NAME`, with a header's name, a column's number, an expression, or nothing.
    """

    def __init__(self, chosen: Mapping[str, str], engines: Iterable[Engine] = (), misnamed: Iterable[str] = ()) -> None:
        self.chosen, self.misnamed = dict(chosen), frozenset(misnamed)
        """Those that are given no column, as the one of their usual name holds something else that is to be checked."""
        engines = list(engines)
        self._has_chain = any("chain" in engine.definition for engine in engines)
        self._results = {"multiplier", "roll", *(name for engine in engines for name in result_columns(engine))}
        self._columns = {*GENERAL_COLUMNS, *self._results, *(name for one in engines for name in one.inputs.known)}

    def of(self, scheme: str) -> dict[str, str]:
        """Give the choices that hold for a scheme."""
        prefix = f"{scheme}:"
        own = {name.removeprefix(prefix): text for name, text in self.chosen.items() if name.startswith(prefix)}
        return {name: text for name, text in self.chosen.items() if ":" not in name} | own

    def left_out(self, scheme: str) -> set[str]:
        """Name the columns of a scheme that are not to be checked."""
        return {name for name, text in self.of(scheme).items() if not text} - self.misnamed

    def _present(self, header: Header) -> set[str]:
        chosen = {
            name.rpartition(":")[2]
            for name, text in self.chosen.items()
            if not text.strip().isdecimal() and text and named_places(header, text)
        }
        return {*usual_places(header, self._columns, chain=True), *chosen}

    def count(self, row: Sequence[str]) -> int:
        """Count the known columns that a row names."""
        return len(self._present(tuple(row)))

    def rank(self, header: Header) -> int:
        """Give 2 for a result, 2 for a nonce and 1 for a seed."""
        present = self._present(header)
        has_result = bool(present & self._results) or any(hint_of(name) not in (None, "scheme") for name in header)
        return 2 * has_result + 2 * ("nonce" in present) + bool(present & {"server_seed", "commitment"})

    def inherited(self, header: Header, outer: Header) -> dict[str, str]:
        """Name the seeds that rows lack and the object around them has. Rows with a commitment are joined by that."""
        present = self._present(header)
        present |= {"server_seed", "commitment"} if present & {"server_seed", "commitment"} else set()
        found = usual_places(outer, [name for name in SEED_COLUMNS if name not in present], self._has_chain)
        return {name: outer[places[0]] for name, places in found.items() if len(places) == 1}
