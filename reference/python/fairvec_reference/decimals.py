"""Round and print exact numbers (docs/spec/stream.md#money)."""

from fractions import Fraction
from math import log

ROUNDINGS = ("floor", "ceiling", "half-up", "half-even")


def quotient(above: int, below: int, rounding: str) -> int:
    """Divide by a positive number, and round to a whole one."""
    whole, rest = divmod(above, below)
    if rounding == "floor":
        return whole
    if rounding == "ceiling":
        return whole + (rest > 0)
    if rounding == "half-even" and 2 * rest == below:
        return whole + whole % 2
    return whole + (2 * rest >= below)


def units(value: Fraction, places: int, rounding: str) -> int:
    """Count the units of 10^-places in a value, rounded to a whole number."""
    return quotient(value.numerator * 10**places, value.denominator, rounding)


def rounded(value: Fraction, places: int, rounding: str) -> Fraction:
    """Round a value to so many decimal places."""
    return Fraction(units(value, places, rounding), 10**places)


def units_text(count: int, places: int) -> str:
    """Write a count of units of 10^-places as a decimal."""
    if places == 0:
        return str(count)
    digits = str(abs(count)).zfill(places + 1)
    return f"{'-' if count < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def terminates(value: Fraction | int) -> bool:
    """Tell whether a value can be written in full as a decimal."""
    below = value.denominator
    return below == 1 or pow(10, below.bit_length(), below) == 0


def exact_text(value: Fraction | int, places: int = 2) -> str:
    """Write a terminating decimal in full, with at least so many places."""
    above, below = value.as_integer_ratio()
    if 10**places % below:
        twos = (below & -below).bit_length() - 1
        places = max(places, twos, round(log(below >> twos, 5)))
    return units_text(above * 10**places // below, places)
