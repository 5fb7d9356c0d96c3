"""Describe a plot as plain data, and lay it out."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor, log10
from pathlib import Path
from typing import Literal, NamedTuple, cast

from fairvec.core.errors import FairvecError
from fairvec.core.files.writing import replacing
from fairvec.pricing.plots import marks
from fairvec.pricing.plots.marks import Caption, Stroke

FORMATS = {"svg": marks.svg, "png": marks.png}
_WIDTH, _HEIGHT, _LEFT, _TOP, _BOTTOM = 400, 320, 64, 48, 256
_LETTER = 6.5
_MARKED_POINTS, _DASHES = 30, 61
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")  # Okabe and Ito's, for colour blindness
_GREY, _PALE = "#555555", "#e3e3e3"


class Series(NamedTuple):
    """Points to draw. Where `x` is text, the points are named categories. A dashed series is a level."""

    label: str
    x: Sequence[float] | Sequence[str]
    y: Sequence[float]
    kind: Literal["line", "dashed", "dots", "bars"] = "line"


class Panel(NamedTuple):
    """One pair of axes. A legend is drawn if there are several series."""

    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_y: bool = False
    y_range: tuple[float, float] | None = None


def _ticks(low: float, high: float, finest: float = 0) -> list[float]:
    """Give about five round numbers that enclose a range."""
    rough = max((high - low) or abs(high) or 1, abs(high) * 1e-7) / 6
    unit = 10.0 ** floor(log10(rough))
    step = max(next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough), finest)
    first = floor(low / step)
    return [step * at for at in range(first, max(ceil(high / step), first + 1) + 1)]


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (value - low) / (high - low) * (end - start)


def _panel(panel: Panel, left: float, right: float) -> Iterator[Stroke | Caption]:
    named = any(isinstance(x, str) for x in panel.series[0].x)
    xs = [range(len(one.x)) if named else cast(Sequence[float], one.x) for one in panel.series]
    ys = [[log10(y) for y in one.y] if panel.log_y else one.y for one in panel.series]
    heights = [*(y for some in ys for y in some), *(0 for one in panel.series if one.kind == "bars")]
    levels = _ticks(*(panel.y_range or (min(heights), max(heights))), finest=panel.log_y)
    first, last = min(map(min, xs)), max(map(max, xs))
    across, up = _scale(first - 0.6, last + 0.6, left, right), _scale(levels[0], levels[-1], _BOTTOM, _TOP)
    yield from (Caption(left, 18, panel.title, size=13), Caption(left, _TOP - 10, panel.y_label))
    yield Caption((left + right) / 2, _BOTTOM + 34, panel.x_label, "m")
    for level in levels:
        yield Stroke([(left, up(level)), (right, up(level))], _PALE)
        yield Caption(left - 6, up(level) + 4, f"{10**level if panel.log_y else level:,.7g}", "r")
    if named:
        names = [str(name) for name in panel.series[0].x]
        every = ceil((max(map(len, names)) + 1) * _LETTER / (across(1) - across(0)))
        yield from (Caption(across(at), _BOTTOM + 16, names[at], "m") for at in range(0, len(names), every))
    else:
        ticks = (tick for tick in _ticks(first, last, finest=1) if first <= tick <= last)
        yield from (Caption(across(tick), _BOTTOM + 16, f"{tick:,.0f}", "m") for tick in ticks)
    key = left - _LEFT / 2
    for at, one in enumerate(panel.series):
        colour = _GREY if one.kind == "dashed" else _COLOURS[at % len(_COLOURS)]
        points = [(across(x), up(y)) for x, y in zip(xs[at], ys[at], strict=True)]
        if one.kind == "bars":
            yield from (Stroke([(x, up(0)), (x, y)], colour, 0.7 * (across(1) - across(0))) for x, y in points)
        elif one.kind == "dashed":
            dash, y = _scale(0, _DASHES, left, right), points[0][1]
            yield from (Stroke([(dash(start), y), (dash(start + 1), y)], colour) for start in range(0, _DASHES, 2))
        else:
            if one.kind == "line":
                yield Stroke(points, colour, 1.5)
            if one.kind == "dots" or len(points) <= _MARKED_POINTS:
                yield from (Stroke([point], colour, 5) for point in points)
        if len(panel.series) > 1:
            yield from (Stroke([(key, _HEIGHT - 14)], colour, 8), Caption(key + 8, _HEIGHT - 10, one.label))
            key += 24 + _LETTER * len(one.label)


def draw(panels: Sequence[Panel], image_format: str) -> bytes:
    """Draw panels side by side, as `svg` or `png`."""
    each = _WIDTH if len(panels) > 1 else 700
    laid = [mark for at, one in enumerate(panels) for mark in _panel(one, at * each + _LEFT, (at + 1) * each - 20)]
    return FORMATS[image_format](laid, each * len(panels), _HEIGHT)


def plot_format(path: Path) -> str:
    """Tell the format from a file's name."""
    if (suffix := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise FairvecError("--plot takes a name that ends in .svg or .png", path)
    return suffix


def save(panels: Sequence[Panel], path: Path) -> None:
    """Write a plot, whole or not at all."""
    image = draw(panels, plot_format(path))
    with replacing(path) as file:
        file.write(image)
