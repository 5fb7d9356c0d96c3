"""Find nonces that are used twice or skipped, in any order of rows, with one bit for each nonce."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from heapq import merge
from itertools import pairwise
from typing import NamedTuple

from fairvec.history.audit.across.finding import AuditFinding, Sightings

PAGE_NONCES = 1024
NUMBER_BYTES = 8
LINE_BITS = 64
MAX_REPEATS = 500_000

_LINE = (1 << LINE_BITS) - 1
_FIRST_PAGE = bytes(NUMBER_BYTES)
_FIRST_NONCES = 0b11 << LINE_BITS
_RUNS_LISTED = 5
HIDDEN, BETWEEN = b"\xfe", b"\xff"
"""Two bytes that no UTF-8 text holds."""

Pages = dict[bytes, int]
"""A key is a page's number and then a pair's key. A value has a bit for each nonce, above the page's first line."""


class Use(NamedTuple):
    """A row's seed pair, by its key, and its nonce."""

    line: int
    pair: bytes
    nonce: int

    def place(self) -> tuple[bytes, int]:
        """Give the key of its page, and its bit."""
        page, within = divmod(self.nonce, PAGE_NONCES)
        return page.to_bytes(NUMBER_BYTES) + self.pair, 1 << LINE_BITS + within


class PairNonces(NamedTuple):
    """A seed pair whose nonces do not simply run from the start: its first line, and the runs that it uses."""

    key: bytes
    line: int
    runs: list[range]

    def gaps(self) -> list[range]:
        """List the runs of nonces that it skips."""
        return [range(one.stop, other.start) for one, other in pairwise(self.runs) if one.stop < other.start]


class ManyUses(NamedTuple):
    """The uses of many rows as pages, or None if two of them are alike; and a way to list them by line."""

    pages: Pages | None
    each: Callable[[], Iterable[Use]]


def pair_key(server_seed: str, commitment: str, client_seed: str) -> bytes:
    """Identify a seed pair. The commitment stands for a server seed that is not revealed."""
    return (server_seed.encode() or HIDDEN + commitment.encode()) + BETWEEN + client_seed.encode()


def seeds_of(pair: bytes) -> tuple[str, str]:
    """Give a pair's server seed, which is empty if it is not revealed, and its client seed."""
    server, _, client = pair.partition(BETWEEN)
    return "" if server.startswith(HIDDEN) else server.decode(), client.decode()


def _named(pair: bytes) -> str:
    return f"client seed {seeds_of(pair)[1]!r:.80}"


def _joined(one: int, other: int) -> int:
    return (one | other) & ~_LINE | min(one & _LINE, other & _LINE)


def _is_one_run(bits: int) -> bool:
    return not (bits + (bits & -bits)) & bits


def _runs(pages: Mapping[int, int]) -> Iterator[range]:
    """Yield the runs of nonces that were used, in rising order."""
    for page in sorted(pages):
        bits = pages[page] >> LINE_BITS
        while bits:
            lowest = bits & -bits
            carried = bits + lowest
            past = carried & -carried
            yield range(page * PAGE_NONCES + lowest.bit_length() - 1, page * PAGE_NONCES + past.bit_length() - 1)
            bits &= carried


class Nonces:
    """The nonces of every seed pair so far. Games may share a counter, so a pair is one pair in every scheme."""

    def __init__(self) -> None:
        self._pages: Pages = {}
        self.reused = Sightings()
        self.repeated: dict[tuple[bytes, int], None] = {}
        """Each pair and nonce that several rows have, for the first MAX_REPEATS of those."""

    def __bool__(self) -> bool:
        return bool(self._pages)

    def add(self, uses: list[Use], many: ManyUses | None) -> None:
        """Record a block's rows. The later of two rows that are alike is the one reported."""
        pages, known = (many and many.pages) or {}, self._pages
        shared = pages.keys() & known.keys()
        repeats = any((pages[key] & known[key]) >> LINE_BITS for key in shared)
        if many and (repeats or not pages or any(pages.get(key, 0) & bit for key, bit in map(Use.place, uses))):
            uses = list(merge(uses, many.each()))
        else:
            known.update(pages | {key: _joined(pages[key], known[key]) for key in shared})
        for use in uses:
            self._add_one(use)

    def _add_one(self, use: Use) -> None:
        key, bit = use.place()
        page = self._pages.get(key, use.line)
        if page & bit:
            if self.reused.times < MAX_REPEATS:
                self.repeated[use[1:]] = None
            self.reused.add(
                use.line, f"nonce {use.nonce} is also on an earlier line with this server seed and {_named(use.pair)}"
            )
        self._pages[key] = _joined(page, bit | use.line)

    def server_seeds(self) -> set[bytes]:
        """Give the first half of every pair's key."""
        return {key[NUMBER_BYTES:].partition(BETWEEN)[0] for key in self._pages}

    @cached_property
    def irregular(self) -> list[PairNonces]:
        """Once all rows are in, the pairs that may skip nonces or start late, by line."""
        pairs: dict[bytes, dict[int, int]] = defaultdict(dict)
        for key, page in self._pages.items():
            if not key.startswith(_FIRST_PAGE) or not _is_one_run(page >> LINE_BITS) or not page & _FIRST_NONCES:
                pairs[key[NUMBER_BYTES:]][int.from_bytes(key[:NUMBER_BYTES])] = page
        for pair, pages in pairs.items():
            if _FIRST_PAGE + pair in self._pages:
                pages[0] = self._pages[_FIRST_PAGE + pair]
        found = (
            PairNonces(key, min(one & _LINE for one in pages.values()), [*_runs(pages)]) for key, pages in pairs.items()
        )
        return sorted(found, key=lambda pair: pair.line)

    def _gaps(self) -> Sightings:
        found = Sightings()
        for pair in self.irregular:
            if gaps := pair.gaps():
                listed = [f"{one[0]}" + f" to {one[-1]}" * (one[0] < one[-1]) for one in gaps[:_RUNS_LISTED]]
                skipped = ", ".join(listed) + (" and more" if len(gaps) > _RUNS_LISTED else "")
                message = f"the pair that first appears here ({_named(pair.key)}) skips {skipped}"
                found.add(pair.line, message, sum(one.stop - one.start for one in gaps))
        return found

    def findings(self) -> list[AuditFinding]:
        """Report repeats as a failure, and gaps as a note."""
        repeats = "Rows that repeat a nonce under the same seeds"
        why = "A round can be played only once. If overlapping exports were joined, give each as a file of its own."
        return [
            *self.reused.finding("nonce-reused", "failure", repeats, why),
            *self._gaps().finding("nonce-gap", "note", "Nonces that are skipped, which another game may have used"),
        ]
