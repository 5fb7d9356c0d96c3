"""Fit the formula of a limbo or crash multiplier: a return factor over a share of the draw, rounded."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from fairvec.history.identify.draws import places_of
from fairvec.history.identify.streams import Digests, Hypothesis, Reading, readings, screened
from fairvec_reference.decimals import exact_text, rounded

_SIZES = {2**52: "2 ** 52", 2**32: "2 ** 32", 2**64: "2 ** 64", 2**48: "2 ** 48", 2**40: "2 ** 40", 2**24: "2 ** 24"}
_SIZES |= {10**power: f"10 ** {power}" for power in (8, 9, 7, 6)}
_USUAL_MODULI = (33, 25, 20, 101, 50, 100)
_LOWEST_CAP = 100
_LEAST_FACTOR, _MOST_FACTOR = 0.85, 1.06
"""The range of a multiplier times its share of the draw."""
_LIFTS = ((False, False), (True, False), (True, True))
_BUST_SHARES = [1 - Fraction(halves, 200) for halves in (2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20)]
_ROUNDINGS = {"floor": ("floor", Fraction(0)), "half_up": ("half-up", Fraction(1, 2))}
_UNROUNDED: dict[str, Callable[[float, float, float], float]] = {
    "double(size) / (x * size) * {}": lambda size, part, factor: size / part * factor,
    "{} * double(size) / (x * size)": lambda size, part, factor: factor * size / part,
    "{} / (x * size / double(size))": lambda size, part, factor: factor / (part / size),
}
"""The orders in which code that does not round may work in doubles."""
_MOST_PLACES = 10


class _Formula(NamedTuple):
    """`factor / x`, where x is `(value + shift) / size` or 1 less that. A `lifted` one is never below 1.

    A `squeezed` one is lifted in another way: the factor applies to 1 less x.
    """

    size: int
    shift: int
    factor: Fraction
    lifted: bool = False
    rounding: str = ""
    places: int = 0
    squeezed: bool = False
    order: str = ""
    """One of _UNROUNDED, if nothing is rounded."""

    def point(self, x: Fraction) -> Fraction:
        if in_doubles := _UNROUNDED.get(self.order):
            return Fraction(repr(in_doubles(float(self.size), float(x * self.size), float(self.factor))))
        point = 1 / (1 - self.factor * (1 - x)) if self.squeezed else self.factor / x + self.lifted * (1 - self.factor)
        return rounded(point, self.places, _ROUNDINGS[self.rounding][0])

    def __str__(self) -> str:
        if self.order:
            return f"shortest({self.order.format(exact_text(self.factor, 0))})"
        if self.squeezed:
            return f"{self.rounding}(1 / (1 - {exact_text(self.factor, 0)} * (1 - x)), {self.places})"
        lift = f" + {exact_text(1 - self.factor, 0)}" * self.lifted
        return f"{self.rounding}({exact_text(self.factor, 0)} / x{lift}, {self.places})"


def _assumed(options: Sequence[object]) -> str:
    texts = list(dict.fromkeys(map(str, options)))
    return texts[0] if len(texts) == 1 else f"assume({', '.join(texts)})"


class _Fitting:
    """The multipliers of the rounds, against one stream."""

    def __init__(self, shown: Sequence[Fraction], digests: Digests, reading: Reading, size: int, rises: bool) -> None:
        self.shown, self.digests, self.reading, self.rises = shown, digests, reading, rises
        self.is_scaled = reading.mapping == "scale"
        self.sizes = list(_SIZES) if self.is_scaled else [size]
        self.places = places_of(shown)
        self.cap = max(shown) if max(shown) % 50 == 0 else None
        self.words = [digests.number(at) for at in range(len(shown))]

    def _xs(self, size: int, shift: int) -> list[Fraction]:
        if self.is_scaled:
            values = [word * size >> self.digests.bits for word in self.words]
        else:
            values = [[*self.digests.values(at, self.reading, [size]), 0][0] for at in range(len(self.shown))]
        shares = (Fraction(value + shift, size) for value in values)
        return [max(1 - share if self.rises else share, Fraction(1, 10**18)) for share in shares]

    def formulas(self) -> Iterator[_Formula]:
        """Yield those that give each multiplier above 1, with the plainest factors that do."""
        unit = Fraction(1, 10**self.places)
        for size, shift in product(self.sizes, (0, 1) if self.rises else (1, 0)):
            above = [(one, x) for one, x in zip(self.shown, self._xs(size, shift), strict=True) if 1 < one != self.cap]
            if self.places > _MOST_PLACES and above:
                factor = rounded(above[0][0] * above[0][1], 4, "half-up")
                orders = (_Formula(size, shift, factor, order=order) for order in _UNROUNDED)
                yield from (order for order in orders if all(order.point(x) == one for one, x in above))
            for (rounding, (_, half)), (lifted, squeezed) in product(_ROUNDINGS.items(), _LIFTS):
                ends = (([one + (end - half) * unit for end in (0, 1)], x) for one, x in above if x < 1)
                spans = [
                    [(end - lifted) / (end * (1 - x) if squeezed else 1 / x - lifted) for end in both]
                    for both, x in ends
                ]
                low, high = max((span[0] for span in spans), default=0), min((span[1] for span in spans), default=0)
                plain = (range(ceil(low * 10**digits), ceil(high * 10**digits)) for digits in (2, 3, 4))
                digits, factors = next(((at, some) for at, some in enumerate(plain, 2) if some), (0, range(0)))
                for factor in (Fraction(one, 10**digits) for one in factors[:3] if not lifted or one != 10**digits):
                    yield from [_Formula(size, shift, factor, lifted, rounding, self.places, squeezed)] * (
                        not squeezed or factor < 1
                    )

    def _busts(self, busts: set[int], spared: set[int]) -> list[str]:
        """List the tests on the digest that hold in some rounds and not in others."""
        bits, moduli = self.digests.bits, (*_USUAL_MODULI, *(range(2, 201) if busts else ()))
        drops = (0, bits - 52, bits - 32, bits - 64)[: 4 if busts else 2] if self.is_scaled else ()
        return [
            f"{f'(word >> {drop})' if drop else 'word'} % {modulus} == 0"
            for modulus, drop in product(dict.fromkeys(moduli), drops)
            if all((self.words[at] >> drop) % modulus == 0 for at in busts)
            if all((self.words[at] >> drop) % modulus for at in spared)
        ]

    def found(self) -> Hypothesis | None:
        """Write the steps, with every formula that fits as another reading."""
        formulas = sorted(
            self.formulas(), key=lambda one: (one.factor.denominator > 100, one.order or one.rounding, one.lifted)
        )
        if not formulas:
            return None
        best = formulas[0]
        formulas = [one for one in formulas if one.factor.denominator <= max(100, best.factor.denominator)]
        points = list(map(best.point, xs := self._xs(best.size, best.shift)))
        low = [at for at, shown in enumerate(self.shown) if shown <= 1 and shown != points[at]]
        busts, before = {at for at in low if points[at] >= 1}, self._head([best, *formulas])
        bust_shows = {self.shown[at] for at in busts} or {Fraction(1)}
        floors = {self.shown[at] for at in low if at not in busts}
        floors = floors - bust_shows or floors
        spared = {at for at, shown in enumerate(self.shown) if shown not in bust_shows}
        shares = [
            one for one in _BUST_SHARES if busts and all((xs[at] > one) == (at in busts) for at in busts | spared)
        ]
        tests = [*(f"x > {exact_text(one, 0)}" for one in shares), *self._busts(busts, spared)]
        if len(bust_shows) > 1 or len(floors) > 1 or (busts and not tests):
            return None
        cap = exact_text(self.cap or max(*self.shown, Fraction(_LOWEST_CAP)), 0)
        is_capped = self.cap is not None and max(points) > self.cap
        unfixed = [*([] if is_capped else [f"a cap, from {cap} up"]), "the last digits of the draw"]
        unfixed += ["the formula"] * (len(set(map(str, formulas))) > 1)
        result = f"min(point, {cap})" if is_capped else f"point if point <= {cap} else assume(point)"
        if floors or not best.lifted:
            below = exact_text(min(floors), 0) if floors else "point" if min(points) < 1 else "assume(1)"
            result = f"{below} if point < 1 else {result}"
            unfixed += ["what a result below 1 shows"] * (min(points) >= 1)
        gist = f"{best}, where x is {'1 less ' * self.rises}the draw's share"
        if busts:
            before.append(f"bust = {_assumed(tests[: len(shares) + 8])}")
            unfixed += ["which rounds bust at once"] * (len(tests) > 1)
            result, gist = f"{exact_text(min(bust_shows), 0)} if bust else {result}", f"{gist}; a bust if {tests[0]}"
        elif tests:  # a formula with no edge of its own may have any modulus
            anywhere = best.lifted or best.factor >= 1
            before.append(f"bust = assume(False, {'True' if anywhere else ' or '.join(tests)})")
            unfixed.append("whether some rounds bust at once")
            result = f"assume(1, 0) if bust else {result}"
        reading = Reading("digest-per-draw", self.digests.bits, "scale") if self.is_scaled else self.reading
        found = Hypothesis(self.digests, reading, result, "", "\n".join(before), tuple(unfixed), gist)
        return found._replace(is_multiplier=True, is_whole=self.is_scaled)

    def _head(self, formulas: Sequence[_Formula]) -> list[str]:
        shift, bits = _assumed([one.shift for one in formulas]), self.digests.bits
        value = "value" if shift == "0" else f"(value + {shift})"
        return [
            *[f"word = draw(2 ** {bits})"] * self.is_scaled,
            f"size = {_assumed([_SIZES[one.size] for one in formulas])}",
            f"value = word * size >> {bits}" if self.is_scaled else "value = draw(size)",
            f"x = max({'1 - ' * self.rises}{value} / size + assume(0, 1e-9, -1e-9), 1e-18)",
            f"point = {_assumed(formulas)}",
        ]


def spreads_as_a_multiplier(rising: Sequence[Fraction | Decimal]) -> bool:
    """Tell whether sorted values spread as those of limbo or crash do: half below 2, and next to none below 1."""
    return rising[len(rising) // 4] >= 1 and rising[len(rising) // 2] < 4


def _follows(shown: Sequence[Fraction], values: Mapping[int, int], size: int, rises: bool) -> bool:
    """Tell whether most multipliers are near what their words give. Some of so many digests fit a few by luck."""
    shares = {at: Fraction(size - value if rises else value, size) for at, value in values.items() if shown[at] > 1}
    return sum(_LEAST_FACTOR <= shown[at] * share <= _MOST_FACTOR for at, share in shares.items()) > 0.85 * len(shares)


def multiplier_fits(shown: Sequence[Fraction], pool: Sequence[Digests]) -> Iterator[Hypothesis | Digests]:
    """Yield what gives the multipliers. Digests alone are yielded if the multipliers follow them only roughly."""
    telling = [at for at, one in enumerate(shown) if 1 < one < max(shown) or 1 < one == min(shown)]
    telling = sorted(telling, key=lambda at: shown[at] >= 3)[:12]  # the formulas differ least in low results
    ways = [(Reading("digest-per-draw", 52, "scale"), 2**52)]
    for size in (one for one in _SIZES if one % 10 == 0):
        usual = (one for one in readings(size, single=True) if one.word_bits in (32, 52, 64))
        ways += [(one, size) for one in usual if one.mapping != "scale"]
    for (reading, size), rises in product(ways if telling else (), (True, False)):
        spans = {at: (floor(size * _LEAST_FACTOR / shown[at]), ceil(size * _MOST_FACTOR / shown[at])) for at in telling}
        firsts = [(at, size, range(size - b, size - a) if rises else range(a, b)) for at, (a, b) in spans.items()]
        for digests in screened(pool, reading, firsts)[:6]:
            if found := _Fitting(shown, digests, reading, size, rises).found():
                yield found
            elif _follows(shown, digests.firsts(reading, size, range(len(shown))), size, rises):
                yield digests
