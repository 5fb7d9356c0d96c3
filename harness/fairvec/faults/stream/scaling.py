"""Faults in scaling a word to a value. They are named after the die, and apply to any scaled draw."""

from collections.abc import Callable
from functools import partial

from fairvec.faults.foreign import signed, significant
from fairvec.faults.model import Fault, Form, Forms, Need, before, constant, faults_of, form, instead, throw, wrap
from fairvec.faults.needs import DRAWS, MODULO, NARROWS, SCALES, wider_than
from fairvec_reference import Engine

fault = faults_of("stream.md#mapping", DRAWS)
Value = Callable[[int, int], int]
EXACT = Need(lambda engine: engine.mapping.method == "scale", "the scheme does not scale exactly")
BINARY64 = Need(lambda engine: engine.mapping.in_doubles, "the scheme does not scale in binary64")
BY_SPAN = Need(
    lambda engine: "scale-max" not in repr(engine.definition["stream"]),
    "the scheme divides by the highest word, or allows that",
)
BY_HIGHEST = Need(lambda engine: engine.mapping.method == "scale-max", "the scheme does not divide by the highest word")


def _mapped(engine: Engine, name: str, value: Value) -> Form:
    return form(name, instead(engine.mapping.value, value))


def _clamped_or_not(engine: Engine, name: str, value: Value) -> Forms:
    yield _mapped(engine, name, value)
    yield _mapped(engine, f"{name}, clamped".lstrip(", "), lambda word, size: max(0, min(value(word, size), size - 1)))


def _in_floats(engine: Engine, word_bits: int, product_bits: int) -> Value:
    return lambda word, size: significant(significant(word, word_bits) * size, product_bits) >> engine.mapping.word_bits


def _first_bits(*widths: int) -> Fault:
    def forms(engine: Engine) -> Forms:
        for width in widths:
            if (spare := engine.mapping.word_bits - width) > 0:
                cut = partial(lambda lost, word: word >> lost << lost, spare)
                yield form(f"{width} bits" if len(widths) > 1 else "", before(engine.mapping.value, cut))

    cause = f"Your engine uses only the first {' or '.join(map(str, widths))} bits of a word."
    needs = DRAWS, SCALES, wider_than(widths[0])
    return Fault(f"word-{widths[0]}-bits", cause, "Scale the whole word.", "stream.md#words", "edges", needs, forms)


word_8_bits = _first_bits(8)
word_16_bits = _first_bits(16)
word_24_bits = _first_bits(24)
word_32_bits = _first_bits(32)
word_48_bits = _first_bits(48)
word_52_bits = _first_bits(52, 53)


@fault("Use floor(word × size / 2^bits).", "rounds", SCALES, NARROWS)
def die_modulo(engine: Engine) -> Forms:
    """Your engine takes the word modulo the size of the draw, where the scheme scales it."""
    yield _mapped(engine, "", lambda word, size: word % size)
    if engine.mapping.word_bits > 53:
        yield _mapped(engine, "after a double", lambda word, size: significant(word, 53) % size)


@fault("Take the size from the scheme file: a roll from 0.00 to 100.00 has 10,001 values.", "edges", NARROWS)
def size_off_by_one(engine: Engine) -> Forms:
    """Your engine draws from one value too many or too few."""

    def resized(change: int, right: Value, word: int, size: int) -> int:
        return right(word, max(size + change, 1))

    steps = engine.mapping.value, engine.mapping.accepts
    for name, change in (("one too few", -1), ("one too many", 1)):
        yield form(name, *(wrap(step, partial(resized, change)) for step in steps))


@fault("Multiply by the size, and floor.", "edges", SCALES, NARROWS)
def die_rounded(engine: Engine) -> Forms:
    """Your engine has the scaled word rounded to the nearest, as toFixed does, where the scheme floors it."""
    span = engine.mapping.span
    yield from _clamped_or_not(engine, "rounded", lambda word, size: (word * size + span // 2) // span)
    yield _mapped(engine, "scaled by one less, rounded", lambda word, size: (word * (size - 1) + span // 2) // span)
    if engine.game.lowest:
        yield from _clamped_or_not(
            engine, "rounded, with no 1 added", lambda word, size: (word * size - span // 2) // span
        )


@fault("Multiply in twice the width.", "rounds", SCALES, NARROWS)
def die_product_overflow(engine: Engine) -> Forms:
    """Your engine multiplies the word by the size of the draw in the word's own width, which overflows."""
    bits = engine.mapping.word_bits
    yield _mapped(engine, "it wraps", lambda word, size: 0)
    yield _mapped(engine, "it wraps to a negative number", lambda word, size: signed(word * size, bits) >> bits)
    yield _mapped(engine, "it throws", lambda word, size: throw() if word * size >> bits else 0)


@fault("Scale as the scheme says: in integers, or in doubles.", "edges", SCALES, wider_than(24))
def die_float32(engine: Engine) -> Forms:
    """Your engine scales the word in single precision, which rounds it across a boundary."""
    yield from _clamped_or_not(engine, "throughout", _in_floats(engine, 24, 24))
    yield from _clamped_or_not(engine, "the fraction only", _in_floats(engine, 24, 53))


@fault("Multiply in integers, and shift.", "edges", EXACT, NARROWS)
def die_float64(engine: Engine) -> Forms:
    """Your engine scales the word in doubles, which round it up across a boundary."""
    return _clamped_or_not(engine, "", _in_floats(engine, 53, 53))


@fault("Clamp to size - 1, or scale in integers where the scheme does.", "edges", SCALES, wider_than(53), NARROWS)
def die_seven(engine: Engine) -> Forms:
    """Your engine turns the highest words into exactly 1, and so draws a value past the last."""

    def at_the_top(right: Value, word: int, size: int) -> int:
        return size if significant(word, 53) == engine.mapping.span else right(word, size)

    yield form("", wrap(engine.mapping.value, at_the_top))
    if EXACT.holds(engine):
        yield _mapped(engine, "all in doubles", _in_floats(engine, 53, 53))


@fault("Follow the scheme's binary64 steps.", "edges", BINARY64)
def die_exact(engine: Engine) -> Forms:
    """Your engine scales the word exactly, where the scheme rounds it to a double first."""
    divisor = engine.mapping.divisor
    yield _mapped(engine, "", lambda word, size: min(word * size // divisor, size - 1))


@fault("Divide by 2^bits - 1, as the scheme does.", "edges", BY_HIGHEST, NARROWS)
def die_divisor_span(engine: Engine) -> Forms:
    """Your engine divides the word by the number of words, where the scheme divides it by the highest word."""
    yield form("", constant(engine.mapping, "method", "scale"))


@fault("Divide by 2^bits.", "edges", SCALES, BY_SPAN, NARROWS)
def die_divisor_max(engine: Engine) -> Forms:
    """Your engine divides the word by the highest word, not by the number of words."""
    return _clamped_or_not(engine, "", lambda word, size: word * size // (engine.mapping.span - 1))


@fault("Multiply by the size first, then divide by 2^bits.", "edges", SCALES, NARROWS)
def die_bucket_division(engine: Engine) -> Forms:
    """Your engine divides the word by a rounded bucket width."""
    span = engine.mapping.span
    yield from _clamped_or_not(engine, "rounded down", lambda word, size: word // (span // size))
    yield _mapped(engine, "rounded up", lambda word, size: word // -(-span // size))


@fault("Floor, then add 1 if the game counts from 1.", "edges", SCALES, NARROWS)
def die_ceil(engine: Engine) -> Forms:
    """Your engine takes a ceiling for floor + 1, so a word exactly on a boundary falls short."""
    return _clamped_or_not(engine, "", lambda word, size: (word * size - 1) >> engine.mapping.word_bits)


@fault("Use word mod size, after the test against the limit.", "rounds", MODULO, NARROWS)
def value_scaled(engine: Engine) -> Forms:
    """Your engine scales the word to the size of the draw, where the scheme takes a remainder."""
    mapping = engine.mapping
    scaled = instead(mapping.value, lambda word, size: word * size >> mapping.word_bits)
    yield form("", scaled)
    if mapping.rejects:
        yield form("with no rejection", scaled, constant(mapping, "rejects", False))
