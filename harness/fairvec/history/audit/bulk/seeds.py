"""The seeds and labels of many rows, once for each distinct set of cells, and what the checks across rows need."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from fairvec.bulk.columns import chained, groups, merged
from fairvec.bulk.native import Array, Mask, compiled
from fairvec.bulk.scanning import NUMBER, TEXT
from fairvec.bulk.sequences import chosen
from fairvec.bulk.strings import Strings, joined
from fairvec.history.audit.across.nonces import BETWEEN, HIDDEN, LINE_BITS, PAGE_NONCES, ManyUses, Pages, Use
from fairvec.history.audit.bulk.frames import Cells, alike, as_cell
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.history.audit.judging.verdict import Trace
from fairvec.records.columns.cells import SHEET_ERRORS, is_null
from fairvec.records.columns.names import LABELS, SEED_COLUMNS, text_params
from fairvec_reference import InvalidInput

REMEMBERED = 100_000
UNSURE, REVEALED, COMMITTED, BLANK_COMMITMENT, BLANK_CLIENT = (1 << bit for bit in range(5))
"""The bits of a state, which holds all of an entry on which a verdict can rest."""
_SHORTEST = {"server_seed": 32, "commitment": 32, "client_seed": 10}
"""A shorter cell may be a word for nothing, or one in a row of totals or a second header."""
_PLAIN = np.array([ord("!") <= code <= ord("~") and chr(code) not in "#+" for code in range(256)])
_LOWER_HEX = np.array([chr(code) in "0123456789abcdef" for code in range(256)])
_LOWERED = np.frombuffer(bytes(range(256)).lower(), np.uint8)
_WORDS = (PAGE_NONCES + LINE_BITS) // 64

Memory = dict[tuple[Any, ...], tuple[Any, ...]]


def _are_plain(name: str, cells: Cells) -> Mask:
    """Tell which cells the reader would surely take just as they are."""
    raw, fits = cells.raw, cells.raw.made_of(_LOWER_HEX if name == "commitment" else _PLAIN)
    is_text = (cells.stored == TEXT) | ((cells.stored == NUMBER) & (name in LABELS))
    is_long = raw.lengths >= _SHORTEST.get(name, 0)
    if name == "client_seed" and len(short := np.flatnonzero(~is_long)):
        each = groups(len(short), raw.take(short))
        is_long[short] = ~np.array([*map(is_null, cells.take(short[each.first]).tolist())]).take(each.of)
    return np.asarray(fits & is_text & is_long)


def _read(judge: RowJudge, cells: dict[str, str], names: Sequence[str]) -> tuple[Any, ...]:
    """Give an entry's state, and its text under each name."""
    try:
        given, commitment, contradictions = judge.reader.seeds(cells)
        found = cells | given | {"commitment": commitment or "", "player": cells.get("player", "").strip()}
        texts = [found.get(name, "").encode() for name in names]
    except (InvalidInput, UnicodeEncodeError):
        return UNSURE, *repeat(b"", len(names))
    server = given["server_seed"]
    if contradictions or not SHEET_ERRORS.isdisjoint(cells.values()) or (len(server) < 16 and not commitment):
        return UNSURE, *texts
    state = REVEALED * bool(server) + COMMITTED * bool(commitment) + BLANK_COMMITMENT * (commitment == "")
    return state + BLANK_CLIENT * is_null(given.get("client_seed", "-")), *texts


class Entries:
    """The distinct seeds and labels of some rows. Row i has the entry `of[i]`; `texts` has the columns."""

    def __init__(self, judge: RowJudge, size: int, columns: Mapping[str, Cells], memory: Memory) -> None:
        reader, self._engine = judge.reader, judge.engine
        inputs = {*judge.engine.inputs.names, "commitment"} - {"nonce"}
        self.of, first = alike(size, *columns.values())
        distinct, none = {name: one.take(first) for name, one in columns.items()}, np.zeros(len(first), np.int64)
        stated = {name: Cells.of([reader.stated[name]]).take(none) for name in inputs & reader.stated.keys()}
        own = stated | distinct
        self.texts = {name: one.raw for name, one in own.items()}
        others = (*SEED_COLUMNS, *text_params(judge.engine)) if reader.joined else _SHORTEST
        self.texts |= {name: Strings.of_bytes([b""]).take(none) for name in others if name not in own}
        self.states = np.full(len(first), REVEALED + COMMITTED * ("commitment" in own))

        is_plain = ~self.texts["server_seed"].same(self.texts["commitment"])
        is_plain &= inputs - {"commitment"} <= own.keys() and not (stated.keys() & columns or reader.joined)
        for name, cells in own.items() if is_plain.any() else ():
            is_plain &= _are_plain(name, cells)
        if len(odd := np.flatnonzero(~is_plain)):
            keys = [
                part for one in distinct.values() for part in (one.raw.take(odd).tolist(), one.stored[odd].tolist())
            ]

            def read(key: tuple[Any, ...]) -> tuple[Any, ...]:
                if len(memory) > REMEMBERED:
                    memory.clear()
                cells = dict(zip(columns, map(as_cell, key[::2], key[1::2]), strict=True))
                memory[key] = found = _read(judge, cells, [*self.texts])
                return found

            each = [memory.get(key) or read(key) for key in (zip(*keys, strict=True) if keys else [()])]
            self.states[odd], *texts = zip(*each, strict=True)
            plain = np.flatnonzero(is_plain)
            for (name, raw), cleaned in zip(self.texts.items(), texts, strict=True):
                self.texts[name] = merged(len(first), [(plain, raw.take(plain)), (odd, Strings.of_bytes(cleaned))])
        self.texts = {name: one.packed() for name, one in self.texts.items()}  # so that the block can be freed
        self._traced, self._has_announcements = dict(self.texts), "next_commitment" in own
        for name in {"server_seed", "client_seed"}.intersection(self._engine.hashing.hex_inputs):
            self._traced[name] = replace(self.texts[name], data=_LOWERED.take(self.texts[name].data))

    def __len__(self) -> int:
        return len(self.states)

    def commit(self, entries: Array, commitments: Strings) -> None:
        """Record the true commitments of some entries, which their traces have."""
        others = np.delete(np.arange(len(self)), entries)
        pieces = [(entries, replace(commitments, kind=bytes)), (others, self._traced["commitment"].take(others))]
        self._traced["commitment"] = merged(len(self), pieces)

    def joined(self, *names: str) -> Strings:
        """Give what tells the entries apart by some names. With none, that is each one's `pair_key`."""
        texts, size = self._traced, len(self)
        hidden = joined([HIDDEN, texts["commitment"]], size)
        server = chosen(texts["server_seed"].lengths > 0, texts["server_seed"], replace(hidden, kind=bytes))
        rest = [
            part for name in names or ["client_seed"] for part in (BETWEEN, texts.get(name, self._engine.id.encode()))
        ]
        return joined([server, *rest], size)

    def traces(self, entry: Array, lines: Array, nonce: Array | None, drawn: Array | None = None) -> Iterator[Trace]:
        """Trace some rows."""
        columns = {name: replace(one, kind=str).take(entry).tolist() for name, one in self._traced.items()}
        columns |= {name: one.tolist() for name, one in (("nonce", nonce), ("drawn", drawn)) if one is not None}
        if not self._has_announcements:  # a table of seeds may give some
            columns["next_commitment"] = [one or None for one in columns.get("next_commitment", [""] * len(lines))]
        each = (columns.get(name, repeat(None)) for name in Trace._fields[2:])
        return map(Trace._make, zip(lines.tolist(), repeat(self._engine.id), *each))


class Seen(NamedTuple):
    """Rows with a nonce. Those that are not `counted` are left to the judge, or have no trace."""

    entries: Entries
    lines: Array
    nonce: Array
    counted: Array


def _together(parts: Sequence[Seen]) -> list[Array]:
    """Give the entry of every row, numbered through all the parts, its line, its nonce and whether it is counted."""
    before = np.cumsum([0, *(len(part.entries) for part in parts)])
    each = ((part.entries.of + count, *part[1:]) for part, count in zip(parts, before, strict=False))
    columns = [np.concatenate(column) for column in zip(*each, strict=True)]
    if np.any(columns[1][1:] < columns[1][:-1]):
        order = np.argsort(columns[1], kind="stable")
        return [column.take(order) for column in columns]
    return columns


def _pages(keys: Strings, lines: Array, entry: Array, nonce: Array) -> Pages | None:
    number, within = np.divmod(nonce, np.uint64(PAGE_NONCES))
    page = groups(len(lines), groups(len(keys), keys).of.take(entry), number.view(np.int64))
    bit = page.of * (_WORDS * 64) + LINE_BITS + within.view(np.int64)
    words = np.zeros(len(page.first) * _WORDS, np.uint64)
    np.add.at(words, bit >> 6, np.uint64(1) << (bit & 63).view(np.uint64))
    if np.bitwise_count(words).sum() < len(lines):  # a bit that is added twice carries
        return None
    words[::_WORDS] = lines[page.first]
    values = np.ascontiguousarray(words.reshape(-1, _WORDS)[:, ::-1], ">u8").view(f"V{8 * _WORDS}").ravel().tolist()
    names = joined([Strings.of_rows(number[page.first].astype(">u8")), keys.take(entry[page.first])], len(values))
    return dict(zip(names.tolist(), map(int.from_bytes, values), strict=True))


def _uses(parts: Sequence[Seen], counted: Array, *columns: Array) -> ManyUses | None:
    entry, lines, nonce = columns if counted.all() else (column[counted] for column in columns)
    keys = chained([part.entries.joined() for part in parts])

    def each() -> Iterator[Use]:
        return map(Use, lines.tolist(), map(keys.tolist().__getitem__, entry.tolist()), nonce.tolist())

    return ManyUses(_pages(keys, lines, entry, nonce), each) if len(lines) else None


@compiled
def _unmark_middles(player: Array, run: Array, era: Array, rows: tuple[Array, Array, Mask], ends: Mask) -> None:
    """`player` and `run` are those of each entry. No run goes on from one `era` of rows to the next."""
    (entry, nonce, counted), last, way = rows, np.full(len(player), -1), np.zeros(len(player), np.int64)
    for row, own in enumerate(entry):
        before, step = last[player[own]], 0
        if before >= 0 and run[entry[before]] == run[own] and era[before] == era[row]:
            step = (int(nonce[row] > nonce[before]) - int(nonce[row] < nonce[before])) * counted[row] * counted[before]
        if step and step == way[player[own]]:
            ends[before] = False
        last[player[own]], way[player[own]] = row, step


def across(parts: Sequence[Seen], others: Sequence[int] | None) -> tuple[ManyUses | None, list[Trace]]:
    """Give `BlockTally.uses` and, if the lines of unknown players are given as `others`, its `traces`."""
    entry, lines, nonce, counted = _together(parts)
    uses, traces, ends = _uses(parts, counted, entry, lines, nonce), list[Trace](), counted.copy()
    if others is None:
        return uses, traces
    players = [part.entries.texts.get("player") or Strings.of_bytes([b""] * len(part.entries)) for part in parts]
    runs = [part.entries.joined("client_seed", "commitment", "next_commitment", "player", "") for part in parts]
    player, run = (groups(len(texts), texts).of for texts in map(chained, (players, runs)))
    era = np.searchsorted(sorted(others), lines) if others else np.zeros_like(lines)
    _unmark_middles(player, run, era, (entry, nonce, counted), ends)
    entry, lines, nonce = (column[ends] for column in (entry, lines, nonce))
    for part in parts:
        own = np.flatnonzero((entry >= 0) & (entry < len(part.entries)))
        traces += part.entries.traces(entry.take(own), lines.take(own), nonce.take(own))
        entry -= len(part.entries)
    return uses, traces
