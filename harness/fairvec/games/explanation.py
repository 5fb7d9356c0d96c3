"""Explain a round by watching a fresh engine compute it.

Each kind of game has `watch(log, engine, given)`, which has the log told what its rules do.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from fairvec.core.figures import size_text
from fairvec.core.text import plural
from fairvec.games import part
from fairvec.games.watching import Log, Working
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.decimals import units_text
from fairvec_reference.hashing import Hashing
from fairvec_reference.inputs import Json, Seeds
from fairvec_reference.maths.writing import exact
from fairvec_reference.money import Money


def _bytes_step(name: str, raw: bytes, template: tuple[str, ...], note: str = "") -> Working:
    """Show bytes as the text that they are, or in hex where a template decodes a seed."""
    size = plural(len(raw), "byte")
    if any(part.endswith(":unhex}") for part in template):
        return Working(name, raw.hex(), ", ".join(filter(None, (f"{size}, shown in hex", note))))
    return Working(name, raw.decode(), ", ".join(filter(None, (f"{size} of text", note))))


def _watch_hashing(log: Log, hashing: Hashing) -> None:
    made_by = "hmac-" * hashing.keyed + hashing.hmac_hash

    @log.after(hashing, "committed")
    def committed(raw: bytes, seeds: Seeds) -> Iterator[Working]:
        yield _bytes_step("committed", raw, hashing.commitment_template)

    @log.after(hashing, "commitment")
    def commitment(digest: str, *given: object) -> Iterator[Working]:
        yield Working("commitment", digest, "hmac-" * hashing.commitment_keyed + hashing.commitment_hash)

    @log.after(hashing, "key")
    def key(raw: bytes, seeds: Seeds) -> Iterator[Working]:
        hashed = f"over the block of {hashing.block_size}, so HMAC uses its hash" * (len(raw) > hashing.block_size)
        if hashing.keyed and (step := _bytes_step("key", raw, hashing.key_template, hashed)) not in log.steps:
            yield step

    @log.after(hashing, "message")
    def message(raw: bytes, frame: object, cursor: int) -> Iterator[Working]:
        yield _bytes_step("message", raw, hashing.message_template, f"cursor {cursor}" if hashing.has_cursor else "")

    @log.after(hashing, "mac")
    def mac(digest: bytes, key: bytes, message: bytes) -> Iterator[Working]:
        yield Working("digest", digest.hex(), "the message itself" if hashing.skips_empty_key and not key else made_by)


def _watch_mapping(log: Log, engine: Engine) -> None:
    mapping, lowest = engine.mapping, engine.game.lowest
    bits = mapping.word_bits

    def value_step(value: int, note: str) -> Working:
        return Working(
            "value", str(value) if engine.wide else value + lowest, note + (f" + {lowest}" if lowest else "")
        )

    @log.after(mapping, "accepts")
    def accepts(accepted: bool, word: int, size: int) -> Iterator[Working]:
        if not accepted:
            yield Working("rejected", f"{word:0{bits // 4}x}", f"{word} is not below the limit, {mapping.limit(size)}")

    @log.after(mapping, "value")
    def value(drawn: int, word: int, size: int) -> Iterator[Working]:
        yield Working("word", f"{word:0{bits // 4}x}", str(word))
        divisor = f"2^{bits}" if mapping.divisor == mapping.span else f"(2^{bits} − 1)"
        in_doubles = f"floor(word / {divisor} × {size_text(size)} in binary64, at most {size - 1})"
        exactly = f"floor(word × {size_text(size)} / 2^{bits})"
        scaled = in_doubles if mapping.in_doubles else exactly
        yield value_step(drawn, scaled if "scale" in mapping.method else f"word mod {size_text(size)}")

    @log.after(mapping, "exhausted")
    def exhausted(drawn: int | None, digest: bytes, size: int) -> Iterator[Working]:
        yield Working("exhausted", mapping.when_exhausted, "every word of this digest is rejected")
        if drawn is not None:
            yield value_step(drawn, "the scheme's fallback")


def _watch_money(log: Log, money: Money) -> None:
    @log.after(money, "gross")
    def gross(amount: Fraction, stake: Fraction, multiplier: Fraction) -> Iterator[Working]:
        yield Working("gross", exact(amount), f"stake {exact(stake)} × {exact(multiplier)}")

    @log.after(money, "capped")
    def capped(amount: Fraction, gross: Fraction, stake: Fraction, cap: Fraction) -> Iterator[Working]:
        yield Working(
            "capped", exact(amount), f"the profit is {'held to' if amount < gross else 'within'} {exact(cap)}"
        )

    @log.after(money, "units")
    def units(whole: int, amount: Fraction, places: int) -> Iterator[Working]:
        yield Working("payout", units_text(whole, places), f"{money.rounding} to {places} places")


def explain_round(definition: Json, given: Json) -> list[Working]:
    """List every step from the seeds to the payout."""
    engine, log = Engine(definition), Log()
    _watch_hashing(log, engine.hashing)
    _watch_mapping(log, engine)
    part(engine, "explanation").watch(log, engine, given)
    if engine.money:
        _watch_money(log, engine.money)
    with suppress(InvalidInput):  # its salt may not be given
        engine.commit(given)
    engine.round(given)
    return log.steps
