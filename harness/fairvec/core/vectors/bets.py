"""Valid params for any scheme: chosen afresh, or changed with an eye on what a round drew."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from fairvec.core.vectors.text_bets import fresh_word, params_of, spelled
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.decimals import units as units_in
from fairvec_reference.decimals import units_text
from fairvec_reference.inputs import Json, Param
from fairvec_reference.steps.values import Value

EVEN_SPAN = 1000
"""A range up to this is used whole. Of a wider one, players use the low end."""
LONGEST_LIST = 60
USUAL_PLACES = 8
AMOUNTS = tuple(map(Fraction, ("1", "2", "5", "10", "20", "100", "0.1", "0.25", "0.5", "1.5", "2.5", "0.01")))


class Units(NamedTuple):
    """The range of a number, counted in its last place."""

    low: int
    high: int
    places: int | None = None
    """None for an integer."""

    @classmethod
    def of(cls, param: Param, digits: int) -> "Units":
        """Give a param's range, cut to so many digits before the point where it has no end."""
        if param.kind == "integer":
            low = max(param.low, min(-(10**digits), param.high)) if param.low < -(2**52) else param.low
            return cls(low, min(param.high, max(low, 0) + 10**digits) if param.high > 2**52 else param.high)
        places = USUAL_PLACES if param.places is None else param.places
        low = units_in(param.least, places, "ceiling")
        if param.most is None:
            return cls(low, max(units_in(param.least, places, "floor"), 0) + 10 ** (digits + places), places)
        return cls(low, units_in(param.most, places, "floor"), places)

    def count(self, number: Value) -> int:
        """Count the whole units in a number, or in a param as it is sent."""
        above, below = (Decimal(number) if type(number) is str else number).as_integer_ratio()
        return int(above * 10 ** (self.places or 0) // below)

    def sent(self, count: int) -> int | str:
        """Write the nearest count in range as a param."""
        count = min(max(count, self.low), self.high)
        if not self.places:
            return count if self.places is None else str(count)
        return units_text(count, self.places).rstrip("0").rstrip(".")


def _number(random: Random, param: Param, odd: bool) -> int | str:
    units = Units.of(param, 15)
    one, finest = units.count(1), units.places or 0
    grain = 10 ** max(finest - random.choice((0, 2, 2, 2, random.randint(0, finest))), 0)
    if units.high - units.low <= EVEN_SPAN * one:
        count = random.randint(units.low, units.high)
    elif not odd and units.low <= (count := units.count(random.choice(AMOUNTS))) > 0 and random.random() < 0.4:
        grain = 1
    else:
        count = max(units.low, min(0, units.high)) + random.randint(1, one * 10 ** random.randint(0, 15 if odd else 2))
    return units.sent(-(-count // grain) * grain)


def domain_of(param: Param) -> Sequence[Any]:
    """List the values of a param, or of its items, if they are few."""
    if param.kind == "integer" and param.high - param.low <= EVEN_SPAN:
        return range(param.low, param.high + 1)
    return (False, True) if param.kind == "boolean" else () if param.kind == "text" else param.choices


def _item(random: Random, param: Param, odd: bool = False) -> Any:
    if domain := domain_of(param):
        return random.choice(domain)
    if param.kind != "text":
        return _number(random, param, odd)
    if param.choices and random.random() < 0.9:  # what the steps look into may yet be a hash
        return fresh_word(random, param)
    # Digits alone also suit a seed that is read as a number.
    length = min(max(random.choice((64, 64, 64, 6)), param.low), param.high)
    return "".join(random.choices("0123456789abcdef" if length > 6 else "123456789", k=length))


def fresh_value(random: Random, param: Param, odd: bool = False) -> Any:
    """Choose a value of one param, as it is sent: such as players choose or, if `odd`, of any size."""
    if not param.listed:
        return _item(random, param, odd)
    fewest, most, distinct = param.listed
    count = random.randint(fewest, random.randint(fewest, min(most, fewest + LONGEST_LIST)))
    if distinct and (domain := domain_of(param)):
        return random.sample(domain, min(count, len(domain)))
    return [_item(random, param, odd) for _ in range(count)]


def fresh_params(
    random: Random, engine: Engine, names: Collection[str], kept: Json, *, odd: bool = False, tries: int = 2000
) -> Json:
    """Add ordinary or odd values of the named params to those kept, valid together; or raise InvalidInput."""
    params = [param for name, param in params_of(engine).items() if name in names and name not in kept]
    for tries_left in reversed(range(tries if params else 1)):
        chosen = kept | {param.name: fresh_value(random, param, odd) for param in params}
        try:
            engine.params({"params": chosen})
            break
        except InvalidInput:
            if not tries_left:
                raise
    return chosen


def nudged(random: Random, count: int, low: int, high: int) -> int:
    """Move a number by a step of any size, to an end, or beside a round number, where arithmetic comes out even."""
    way, side, bits = random.random(), random.choice((-1, 1)), (high - low).bit_length()
    if way < 0.5:
        count += side * random.randint(1, 2 ** random.randint(0, bits) if way < 0.35 else 1)
    elif way < 0.6:
        count = low if side < 0 else high
    elif way < 0.85:
        even = random.randint(1, 10 ** random.randint(0, 2)) * 5 ** random.choice((0, random.randint(0, bits // 3)))
        even = (even << random.randint(0, max(bits - even.bit_length(), 0))) + random.choice((0, 0, -1, -1, 1))
        count = even if side < 0 else high - even + random.randint(0, 1)
    else:
        count = random.randint(low, high)
    return min(max(count, low), high)


def leaves(value: Value) -> Iterator[Value]:
    """Yield the items of a list and of the lists in it, or else the value itself."""
    if type(value) in (tuple, list):
        for item in value:
            yield from leaves(item) if type(item) in (tuple, list) else (item,)
    else:
        yield value


def _aimed_list(random: Random, param: Param, drawn: tuple[Value, ...], count: int) -> list[Any]:
    """Choose items that are among those drawn, or that are not: anywhere in the list, or each at its own place."""
    domain, hits = domain_of(param), random.choice((0, count, random.randint(0, count)))

    def pool(among: Value, hit: bool) -> list[Any]:
        held = {leaf for leaf in leaves(among) if type(leaf) is not dict}
        return [item for item in domain if (item in held) == hit]

    if param.listed and param.listed.distinct:
        inside, outside = pool(drawn, True), pool(drawn, False)
        items = random.sample(inside, min(hits, len(inside))) + random.sample(outside, min(count - hits, len(outside)))
        return random.sample(items, len(items))
    return [random.choice(pool(one, at < hits) or domain) for at, one in enumerate(drawn[:count])]


def _varied_list(random: Random, param: Param, items: list[Any], seen: Sequence[Value]) -> list[Any]:
    assert param.listed
    way, lists = random.random(), [one for one in seen if type(one) is tuple]
    if way < 0.5 and lists and domain_of(param):
        count = random.randint(param.listed.fewest, min(param.listed.most, param.listed.fewest + LONGEST_LIST))
        return _aimed_list(random, param, random.choice(lists), random.choice((count, len(items))))
    if items and way < 0.25 and param.kind in ("integer", "decimal") and not domain_of(param):
        at, units = random.randrange(len(items)), Units.of(param, 6)
        return [
            *items[:at],
            units.sent(nudged(random, units.count(items[at]), units.low, units.high)),
            *items[at + 1 :],
        ]
    at, other = random.randint(0, len(items)), random.choice([_item(random, param), *seen[:1]])
    other = other if other in domain_of(param) else _item(random, param)
    return [*items[:at], *[other] * (random.random() < 0.7), *items[at + (random.random() < 0.5) :]]


def varied(random: Random, engine: Engine, params: Json, values: Iterable[Value], digits: int = 6) -> Json:
    """Change one param, often to suit one of a round's values: the target that equals the roll, the picks that hit.

    The result need not be valid.
    """
    if not engine.inputs.known:
        return params
    known = list(params_of(engine).values())
    (param,), way, seen = (
        random.choices(known, [4 if one.listed else 1 for one in known]),
        random.random(),
        list(values),
    )
    name = param.name
    random.shuffle(seen)
    if name in params and way < 0.05 and not param.required:
        return {other: value for other, value in params.items() if other != name}
    drawn = ([*leaves(one)] for one in seen[:8])
    if param.kind == "text" and param.choices and way >= 0.2 and (word := spelled(random, param, drawn)):
        return params | {name: word}
    if name not in params or way < 0.2 or not (param.listed or param.kind in ("integer", "decimal")):
        return params | {name: fresh_value(random, param)}
    if param.listed:
        return params | {name: _varied_list(random, param, params[name], seen)}
    units = Units.of(param, digits)
    numbers = (leaf for one in seen[:8] for leaf in leaves(one) if type(leaf) in (int, Fraction, float))
    for count in map(units.count, islice(numbers, 8 if way < 0.55 else 0)):
        if units.low <= count <= units.high:
            return params | {name: units.sent(count + random.choice((0, 0, -1, 1)))}
    return params | {name: units.sent(nudged(random, units.count(params[name]), units.low, units.high))}
