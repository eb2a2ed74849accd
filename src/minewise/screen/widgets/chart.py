"""A chart by date or by game, in braille dots: two across and four down to a character."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby, pairwise
from math import ceil, floor, log10
from statistics import median
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from minewise.screen.looks.look import BRAILLE, Colours, Glyphs, Look

_DOT_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_MARGIN = 5
"""For the labels of the values."""
_DAY = 86_400
_NEIGHBOURS = 3, 150
"""The fewest and the most points, on either side, that the line takes in."""
_LEAST_PERCENT_SPREAD = 10
"""Above and below a rate, so that chance does not look like a trend."""
_FEW = 20
"""So few points are drawn larger, and over the line."""
_OUTLIER_SPREADS = 5


class Series(NamedTuple):
    points: Sequence[tuple[float, float]]
    """Unix times with their values, oldest first."""
    middle: Callable[[Sequence[float]], float] | None = median
    """What the line makes of neighbouring values. With None, values that have no dots are joined."""
    has_dots: bool = True
    is_percent: bool = False
    best: Callable[[Sequence[float]], float] | None = None
    """What picks the value that is marked."""


class _Scale(NamedTuple):
    """Round values stand at the middles of the lowest line, and of every so many lines above it."""

    base: float
    step: float
    lines_to_a_step: int

    def line_of(self, value: float) -> float:
        return (value - self.base) / self.step * self.lines_to_a_step


def chart(look: Look, series: Series, span: tuple[float, float] | int, width: int, height: int) -> list[Text]:
    """Its lines, of which the last has the dates. The points lie within the span, and none at its end.

    If the span is a count of games, the points are their numbers. A value far above all others is a ▲.
    """
    lines, values = height - 1, [value for _, value in series.points]
    (start, end), columns = (0.5, span + 0.5) if isinstance(span, int) else span, max(width - _MARGIN, 1)
    dots_to_a_second = 2 * columns / (end - start)
    xs = [int((at - start) * dots_to_a_second) for at, _ in series.points]
    heights = _line(series, xs) if series.middle or not series.has_dots else {}
    shown = values if series.has_dots else list(heights.values())
    low, high = min(shown), _highest_shown(shown) if series.has_dots else max(shown)
    if series.is_percent:
        low, high = max(low - _LEAST_PERCENT_SPREAD, 0), min(high + _LEAST_PERCENT_SPREAD, 100)
    scale = _scale(low, high, lines)
    places = len(f"{scale.step:f}".rstrip("0").partition(".")[2])
    labels = {
        line: f"{scale.base + line // scale.lines_to_a_step * scale.step:.{places}f}{'%' * series.is_percent}"
        for line in range(0, lines, scale.lines_to_a_step)
        if not series.is_percent or line <= scale.line_of(100)
    }

    def cells_of(dots: set[tuple[int, int]]) -> dict[tuple[int, int], int]:
        cells: dict[tuple[int, int], int] = {}
        for x, y in dots:
            cells[x // 2, y // 4] = cells.get((x // 2, y // 4), 0) | _DOT_BITS[3 - y % 4][x % 2]
        return cells

    dots_to_one = 4 * scale.lines_to_a_step / scale.step
    bottom = scale.base - 2 / dots_to_one

    def y_of(value: float) -> int:
        return min(int((value - bottom) * dots_to_one), 4 * lines - 1)

    pairs = list(zip(xs, values, strict=True)) if series.has_dots else []
    top = bottom + 4 * lines / dots_to_one
    dots = cells_of({(x, int((value - bottom) * dots_to_one)) for x, value in pairs if value < top})
    beyond = {x // 2 for x, value in pairs if value >= top}
    course = cells_of(set(_joined({x: y_of(value) for x, value in heights.items()})))
    best = values.index(series.best(values)) if series.best else None
    marked = None if best is None else (xs[best] // 2, y_of(values[best]) // 4)
    # Without colour, or without braille, only its shape can tell the line from the dots.
    is_plain = look.glyphs is Glyphs.ASCII or look.colours is Colours.NONE
    grid = look.style(look.mix(look.palette.border, 0.55))
    is_crowded = len(dots) > lines * columns / 6
    dot_style = look.style(look.mix(look.palette.faint, 0.65)) if is_crowded else look.faint

    def cell(col: int, line: int) -> tuple[str, Style]:
        if (col, line) == marked:
            return "●", look.style(look.palette.gold)
        if len(values) <= _FEW and (col, line) in dots:
            return "•", look.style(look.palette.ink)
        if bits := course.get((col, line)):
            return "━" if is_plain else BRAILLE[bits], look.accent
        if line == lines - 1 and col in beyond:
            return "▲", dot_style
        if bits := dots.get((col, line)):
            return BRAILLE[bits], dot_style
        return "─" if line in labels and look.can_mix and not is_plain else " ", grid

    drawn = []
    for line in reversed(range(lines)):
        text = Text.assemble((f"{labels.get(line, ''):>{_MARGIN - 1}} ", look.faint))
        for style, run in groupby((cell(col, line) for col in range(columns)), key=lambda each: each[1]):
            text.append("".join(glyph for glyph, _ in run), style)
        text.truncate(width)
        drawn.append(text)
    ticks = _games(span) if isinstance(span, int) else _dates(start, end, columns)
    return [*drawn, Text.assemble(" " * _MARGIN, (_axis(ticks, start, end, columns), look.faint))]


def span_of(series: Series) -> tuple[float, float]:
    """From its first point to its last, with a little air."""
    first, last = series.points[0][0], series.points[-1][0]
    margin = (last - first) / 100 or _DAY / 2
    return first - margin, last + margin


def _highest_shown(values: Sequence[float]) -> float:
    """One game that was left running over lunch must not flatten all the others."""
    ranked = sorted(values)
    low, high = ranked[len(ranked) // 10], ranked[-1 - len(ranked) // 10]
    fence = high + _OUTLIER_SPREADS * (high - low) / 2
    return next(value for value in reversed(ranked) if value <= fence)


def _scale(low: float, high: float, lines: int) -> _Scale:
    """The finest that holds both."""
    reach = high - low or abs(high) / 2 or 1
    found = []
    for power in range(max(floor(log10(reach)) - 2, -2), max(floor(log10(reach)), -2) + 3):
        for step in (round(digit * 10.0**power, 12) for digit in (1, 2, 3, 4, 5)):
            for apart in (2, 3) if lines < 10 else (2, 3, 4):
                scale = _Scale(floor(low / step + 0.5 / apart) * step, step, min(apart, max(lines - 1, 1)))
                if scale.line_of(max(high, low + reach)) < lines - 0.5:
                    found.append(scale)
    return min(found, key=lambda scale: scale.step / scale.lines_to_a_step)


def _line(series: Series, xs: Sequence[int]) -> dict[int, float]:
    """Its value at each x that has points."""
    values, found, first = [value for _, value in series.points], {}, 0
    side = min(max(len(values) // 7, _NEIGHBOURS[0]), _NEIGHBOURS[1])
    for x, run in groupby(xs):
        after = first + len(list(run))
        found[x] = (
            series.middle(values[max(first - side, 0) : after + side]) if series.middle else values[after - 1]
        )
        first = after
    return found


def _joined(heights: dict[int, int]) -> Iterator[tuple[int, int]]:
    yield from heights.items()
    for (left, before), (right, after) in pairwise(heights.items()):
        steps = max(right - left, abs(after - before))
        for step in range(1, steps):
            yield left + round((right - left) * step / steps), before + round((after - before) * step / steps)


def _axis(ticks: Iterable[tuple[float, str]], start: float, end: float, columns: int) -> str:
    """Each label begins at its place, if it has room there."""
    line = ""
    for at, label in ticks:
        col = floor((at - start) / (end - start) * columns)
        if len(line) + bool(line) <= col <= columns - len(label):
            line = line.ljust(col) + label
    return line


def _games(count: int) -> list[tuple[float, str]]:
    return [(number, str(number) if number > 1 else "game 1") for number in range(1, count + 1)]


def _dates(start: float, end: float, columns: int) -> Iterator[tuple[float, str]]:
    """Evenly spaced days, or over a longer span, months."""
    first, days = date.fromtimestamp(start), (end - start) / _DAY
    days_apart = ceil(days / columns * 9)
    if days < 75:
        for day in (first + timedelta(step) for step in range(0, ceil(days) + 1, days_apart)):
            yield max(datetime.combine(day, time()).timestamp(), start), f"{day.day} {day:%b}"
        return
    months = next((it for it in (1, 2, 3, 6) if 45 * it >= days_apart), 12 * ceil(days_apart / 500))
    for step in range(0, 12 * (date.fromtimestamp(end).year - first.year + 1), months):
        month = datetime(first.year + step // 12, step % 12 + 1, 1)
        yield month.timestamp(), f"{month:%b}" if month.month > 1 else str(month.year)
