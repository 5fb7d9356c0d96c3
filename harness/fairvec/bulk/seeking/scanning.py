"""Pick out the attempts whose watched words are in some ranges. This is the plain way; `sieve` is the fast one."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from fairvec import bulk
from fairvec.bulk.seeking.space import NONCES_A_SEED, Ranges, Sought, merged, within
from fairvec_reference.hashing import Hashing

PLAIN_STEP = 1 << 12
TABLE_BITS = 14
"""A word's first bits are looked up in a table, which clears nearly every word however many ranges there are."""
_PASSING_A_STEP = 256
_WORTH_AN_IMPORT = 300_000
_MARK = 18_446_744_073_709_551_557
"""A nonce whose digits show where a message holds the nonce."""

_has_bulk = cache(bulk.available)


class Scanner(NamedTuple):
    """Gives the attempts to judge, in rising order. `step` attempts take it a moment, and start at its multiples."""

    scan: Callable[[range], Iterable[int]]
    step: int = PLAIN_STEP
    threaded: bool = False


def is_fast(sought: Sought) -> bool:
    """Tell whether the extra can scan for it."""
    return sought.words is not None and sought.engine.mapping.word_bits <= 64 and _has_bulk()


def _keyed(hashing: Hashing, key: bytes) -> Callable[[bytes], bytes]:
    """Give the stream's hash for one key, with the key's two blocks hashed only once (RFC 2104)."""
    if not hashing.keyed or not 0 < len(key) <= hashing.block_size:
        return partial(hashing.mac, key)
    block = key.ljust(hashing.block_size, b"\0")
    inner, outer = (hashlib.new(hashing.hmac_hash, bytes(byte ^ pad for byte in block)).copy for pad in (0x36, 0x5C))

    def mac(message: bytes) -> bytes:
        first, second = inner(), outer()
        first.update(message)
        second.update(first.digest())
        return second.digest()

    return mac


def _digests(sought: Sought, attempts: range) -> Iterator[bytes]:
    engine, space, cursor = sought.engine, sought.space, sought.cursor
    hashing, seeds = engine.hashing, space.seeds(engine, attempts.start)._replace(cursor=cursor)
    key, mark = hashing.key(seeds._replace(nonce=_MARK)), b"%d" % _MARK
    if space.nonces(engine) == 1 or mark in key:
        return (next(hashing.stream(space.seeds(engine, attempt), cursor)) for attempt in attempts)
    message = hashing.message(hashing.frame(seeds._replace(nonce=_MARK)), cursor).split(mark)
    nonces = range(seeds.nonce, seeds.nonce + len(attempts))
    return map(_keyed(hashing, key), [(b"%d" % nonce).join(message) for nonce in nonces])


def _plain(sought: Sought, words: Mapping[int, Ranges]) -> Scanner:
    shift = max(0, (sought.span - 1).bit_length() - TABLE_BITS)
    pairs = [pair for ranges in words.values() for pair in ranges]
    marked = {top for start, stop in pairs for top in range(start >> shift, (stop - 1 >> shift) + 1)}

    def scan(attempts: range) -> list[int]:
        rows, found = list(map(sought.watched, _digests(sought, attempts))), set()
        for at, ranges in words.items():
            near = [row for row, cut in enumerate(rows) if cut[at] >> shift in marked]
            found |= {attempts[row] for row in near if within(ranges, rows[row][at])}
        return sorted(found)

    return Scanner(scan)


def scanner_for(sharing: Sequence[Sought], attempts: int) -> Scanner:
    """Give the fastest scanner for all that share one scan of up to so many attempts."""
    first, gathered = sharing[0], dict[int, list[tuple[int, int]]]()
    for sought in sharing:
        for at, ranges in (sought.words or {}).items():
            gathered.setdefault(at, []).extend(ranges)
    words = {at: merged(ranges, first.span) for at, ranges in gathered.items()}
    if first.words is None:
        return Scanner(iter)
    if attempts < _WORTH_AN_IMPORT or not is_fast(first):
        return _plain(first, words)
    from fairvec.bulk.seeking.sieve import ROWS_AT_ONCE, sieve

    # Where many words pass, a hit is near and a long step would only fill memory.
    step, longest = PLAIN_STEP, NONCES_A_SEED if first.space.nonces(first.engine) > 1 else ROWS_AT_ONCE
    while step < longest and step * first._replace(words=words).passing < _PASSING_A_STEP:
        step *= 2
    return Scanner(sieve(first, words), step, threaded=True)
