"""Write long, honest histories as a casino would export them.

The rounds are played by the bulk path, since the reference would take minutes. The audit's own sample, which the
reference derives, and the tests of the bulk path keep that from going in a circle.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from hashlib import sha512
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from fairvec.bulk import integers, numbers
from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import (
    Column,
    as_lists,
    as_ratio,
    column_of,
    constant,
    groups,
    kind,
    packed_lists,
    ratio,
)
from fairvec.bulk.draws import Declined
from fairvec.bulk.native import Array
from fairvec.bulk.pairs import SeedPairs
from fairvec.bulk.sequences import join
from fairvec.bulk.strings import Strings, TooLarge, joined
from fairvec.games.columns import as_written, play
from fairvec.history.audit.bulk.values import param_field
from fairvec.records.columns.cells import as_value, written
from fairvec_reference import Engine
from fairvec_reference.compare import Field
from fairvec_reference.inputs import Json

_AT_ONCE = 20_000
_TEXT, _INTEGER, _DECIMAL = Field("text"), Field("integer"), Field("decimal")

Table = dict[str, tuple[Field, Column]]


class Casino(NamedTuple):
    """A game, how its players choose all params but the stake, how many play at once, and how long seeds last."""

    engine: Engine
    bet: Callable[[Random], Json]
    places: int = 8
    players: int = 1000
    bets_a_pair: int = 500


class _Players:
    """Players of unequal appetite, whose bets interleave. With no nonce, each row is a game of its own."""

    def __init__(self, casino: Casino, texts: Json) -> None:
        self._engine, self._texts, self._random = casino.engine, texts, np.random.default_rng(1)
        self._lives = self._random.integers(1, 2 * casino.bets_a_pair, casino.players)
        self._lives **= "nonce" in casino.engine.inputs.names
        self._played, self._link = np.zeros(casino.players, np.int64), Random(1).randbytes(32).hex()

    def _pair(self, player: int, number: int) -> tuple[str, ...]:
        seeds = sha512(b"%d %d" % (player, number)).hexdigest()[:76]
        server, client = (self._link, "5a17") if "chain" in self._engine.definition else (seeds[:64], seeds[64:])
        given = {"server_seed": server, "client_seed": client, "nonce": "0", "params": self._texts}
        self._link = self._engine.commit(given)["commitment"]
        return f"player{player}", server, self._link, client

    def rows(self, size: int) -> Table:
        weights = 1 / np.arange(10, 10 + len(self._lives))
        player, played = self._random.choice(len(weights), size, p=weights / weights.sum()), np.empty(size, np.int64)
        order, counts = np.argsort(player, kind="stable"), np.bincount(player, minlength=len(weights))
        played[order] = np.arange(size) + (self._played - counts.cumsum() + counts)[player[order]]
        self._played += counts
        number, nonce = np.divmod(played, self._lives[player])
        each = groups(size, player, number)
        pairs = zip(*map(self._pair, player[each.first].tolist(), number[each.first].tolist()), strict=True)
        names = ("player", "server_seed", "commitment", "client_seed")
        table = {name: (_TEXT, Strings.of(one).take(each.of)) for name, one in zip(names, pairs, strict=True)}
        return table | ({"nonce": (_INTEGER, nonce + 1)} if "nonce" in self._engine.inputs.names else {})


def _played(batch: Batch, params: dict[str, Column], rows: Array) -> Iterator[tuple[Array, Table]]:
    types = batch.engine.fields
    try:
        fields = play(batch.take(rows), {name: one.take(rows) for name, one in params.items()}, types).fields
        yield rows, {name: (types[name], as_written(column)) for name, column in fields.items()}
    except Declined as declined:  # such as moves that the cards do not allow
        if len(rows := np.delete(rows, declined.rounds)):
            yield from _played(batch, params, rows)
    except TooLarge:
        for half in np.array_split(rows, 2):
            yield from _played(batch, params, half)


def tables(casino: Casino, rows: int) -> Iterator[Table]:
    """Yield a history in parts, with another bet and stake in each row."""
    engine, chance, generator, done = casino.engine, Random(2), np.random.default_rng(3), 0
    known = engine.inputs.known
    texts = {name: "5a17" * 16 for name, param in known.items() if param.kind == "text"}
    players, sent = _Players(casino, texts), [casino.bet(chance) | texts for _ in range(min(rows, _AT_ONCE))]
    types = {name: param_field(param) for name, param in known.items()}
    bets = {
        name: column_of([as_value(types[name], one.get(name, param.default)) for one in sent])
        for name, param in known.items()
        if name in sent[0] or param.default is not None
    }
    bets = {name: as_lists(one) if kind(one) is tuple else one for name, one in bets.items()}
    while done < rows:
        table, chosen = (
            players.rows(size := min(max(rows - done, 500), _AT_ONCE)),
            generator.integers(len(sent), size=size),
        )
        params = {name: column.take(chosen) for name, column in bets.items()}
        if "stake" in known:
            units = integers.from_doubles(np.floor(10.0 ** (casino.places + generator.uniform(-2, 3, size))))
            units = integers.plus(units, generator.integers(10 ** (casino.places // 2), size=size))
            params["stake"] = ratio(units, 1, Fraction(1, 10**casino.places))
        for name in params.keys() & {*sent[0], "stake"}:
            table[name] = (
                types[name]._replace(kind="integer")
                if kind(params[name]) is int and known[name].choices
                else types[name],
                params[name],
            )
        named = {name: Strings.of(map(str, params[name].tolist())) for name in engine.inputs.templated}
        pairs = SeedPairs(engine, table["server_seed"][1], table["client_seed"][1], named)
        for kept, fields in _played(Batch(pairs, None, table.get("nonce", (None, None))[1]), params, np.arange(size)):
            if len(wanted := np.arange(min(len(kept), rows - done))):
                own = {name: (field, one.take(kept[wanted])) for name, (field, one) in table.items()}
                fields = {name: (field, one.take(wanted)) for name, (field, one) in fields.items()}
                yield {"bet_id": (_INTEGER, 10**9 + done + wanted)} | own | fields
                done += len(wanted)


def _decimals(column: Column) -> Strings | None:
    """Write decimals to as many places as the longest has, as a database does, if those are 18 at most."""
    if kind(column) is not int or not isinstance((number := as_ratio(column)).below, int):
        return None
    if not (places := next((one for one in range(1, 19) if 10**one % number.unit.denominator == 0), 0)):
        return None
    whole = numbers.round_to("floor", column, 0)
    units = numbers.multiply(numbers.subtract(column, whole), constant(10**places, len(column)))
    part = Strings.of_numbers(numbers.wholes(units) + 10**places).cut(1, np.full(len(column), places))
    return joined([Strings.of_numbers(numbers.wholes(whole)), b".", part], len(column))


def _cells(field: Field, column: Column, quote: bytes = b"") -> Strings:
    """Write a column of CSV, in which a list is JSON between quotes. Only within one does text have a `quote`."""
    size = len(column)
    if field.depth:
        lists, inner = as_lists(column), field._replace(depth=field.depth - 1)
        items = _cells(inner, lists.flat(), b'""') if lists.lengths.any() else Strings.of([""])
        text, edge = join(packed_lists(lists.lengths, joined([items, b","], len(items))), ""), b'"' * (not quote)
        return joined([edge + b"[", text.cut(0, np.maximum(text.lengths - 1, 0)), b"]" + edge], size)
    if text := column if isinstance(column, Strings) else field == _DECIMAL and _decimals(column):
        return joined([quote, text, quote], size) if quote else text
    if isinstance(column, np.ndarray) and field == _INTEGER:
        return Strings.of_numbers(column)
    each = groups(size, column)
    values: list[Any] = [written(field, one) for one in column.take(each.first).tolist()]
    texts = (json.dumps(one).encode().replace(b'"', quote) if one is not None or quote else b"" for one in values)
    return Strings.of(texts).take(each.of)


def write(path: Path, parts: Iterable[Table]) -> Path:
    """Write CSV."""
    with path.open("wb") as file:
        for table in parts:
            file.write(f"{','.join(table)}\n".encode() * (not file.tell()))
            pieces = [piece for one in table.values() for piece in (_cells(*one), b",")]
            file.write(joined([*pieces[:-1], b"\n"], len(pieces[0])).data.data)
    return path
