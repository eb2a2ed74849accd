"""How Progress is laid out: figures, charts and bars, in bands of panels."""

from collections.abc import Sequence
from functools import cache
from math import ceil
from statistics import fmean, median

from rich.text import Text

from minewise.presentation.figures import (
    BEST,
    IOE,
    MEDIAN,
    NOTHING,
    SPEED,
    WON,
    Measure,
    Part,
    loss_parts,
    no_advice,
    streaks,
    time_parts,
)
from minewise.presentation.wording import TERMS
from minewise.progress.overview import ENOUGH_GAMES, Overview, dated
from minewise.progress.weaknesses import weaknesses
from minewise.screen.looks.look import Look
from minewise.screen.widgets.chart import Series, chart, span_of
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import Band, Panel, Row, bar, room_in_a_band
from minewise.store.selection import midnight

_TILE_WIDTH = 19
_ROOMY = 130, 36
"""From this size on, all stands on one page."""
_LEAST_WIDTH_FOR_TWO = 70
_SHORTEST_BAR = 5
_LINES_BESIDE_THE_TIMES, _SMALL_CHART_LINES, _BAR_LINES = 11, 7, 7
"""The first is for the tiles, the advice and the borders."""
_TIMES = "Winning times"


class Dashboard:
    """`ratings` are the player's after each puzzle, with their Unix times."""

    def __init__(self, overview: Overview, ratings: Sequence[tuple[float, int]]) -> None:
        self.categories, self.games, self.now, before, self._causes = overview
        self.weaknesses, self._ratings = weaknesses(self._causes.costs), ratings
        self._is_by_game = is_by_game = self.now.games < ENOUGH_GAMES
        self._before = None if is_by_game else before
        middle = None if is_by_game else median
        entries = dated(self.now.entries)
        if is_by_game:
            entries = [(number, entry) for number, (_, entry) in enumerate(entries, 1)]
        wins = [(at, entry) for at, entry in entries if entry.is_ranked_win]
        has_rate = WON.of(self.now) is not None and not is_by_game
        results = [(at, 100.0 * entry.is_won) for at, entry in entries if has_rate]
        times = f"in seconds, with {'' if is_by_game else 'the running median and '}● the best"
        self._charts = {
            _TIMES: (Series([(at, win.seconds) for at, win in wins], middle, best=min), times),
            "3BV/s": (Series([(at, it) for at, win in wins if (it := win.speed)], middle), TERMS["3BV/s"]),
            "IOE": (Series([(at, it) for at, win in wins if (it := win.efficiency)], middle), TERMS["IOE"]),
            "Win rate": (Series(results, fmean, has_dots=False, is_percent=True), "around each date"),
        }
        # With many games these take long, and no key changes them.
        self._chart, self._tiles = cache(self._draw_chart), cache(self._draw_tiles)

    def bands(self, look: Look, width: int, height: int, place: int) -> list[Band]:
        """`place` is that of the chosen weakness. In a small window, the first three bands are one page."""
        is_roomy = width >= _ROOMY[0] and height >= _ROOMY[1]
        across = 3 if is_roomy else 2 if width >= _LEAST_WIDTH_FOR_TWO else 1
        room, whole = room_in_a_band(width, across), room_in_a_band(width, 1)
        small = _SMALL_CHART_LINES if is_roomy else max(height - _BAR_LINES - 3, 3)
        large = max(height - _LINES_BESIDE_THE_TIMES - is_roomy * (small + _BAR_LINES - 3), 3)
        top = [self._tiles(look)[: max(width // _TILE_WIDTH, 1)], [self._chart(look, _TIMES, whole, large)]]
        charts = [self._chart(look, name, room, small) for name in ("3BV/s", "IOE")]
        rate = self._chart(look, "Win rate", room if is_roomy else whole, small)
        causes = [
            _bars(look, "Where the time goes", "seconds a win", time_parts(self._causes.costs), room),
            _bars(look, "Why games are lost", "", loss_parts(self._causes.reasons), room),
        ]
        if is_roomy:
            return [*top, [*charts, rate], [self._work(look, room, place), *causes]]
        pairs = [causes, charts] if across > 1 else [[panel] for panel in causes + charts]
        return [*top, [self._work(look, whole, place)], *pairs, [rate]]

    def _draw_tiles(self, look: Look) -> Band:
        best, middle, won, speed, ioe = (self._measured(look, it) for it in (BEST, MEDIAN, WON, SPEED, IOE))
        if WON.of(self.now) is None:
            return [best, middle, _tile(look, "Wins", str(self.now.wins)), speed, ioe, *self._rating(look)]
        streak = _tile(look, "Wins in a row", streaks(self.now))
        return [best, middle, won, speed, ioe, streak, *self._rating(look)]

    def _measured(self, look: Look, measure: Measure) -> Panel:
        change = measure.change(self.now, self._before) or 0
        words = f"{100 * abs(change):.0f}" if measure is WON else measure.shown(abs(change))
        is_better = (change < 0) == measure.is_lower_better
        return _tile(look, measure.name, measure.told(self.now), change, words, is_better=is_better)

    def _rating(self, look: Look) -> Band:
        if not self._ratings:
            return []
        start, now = midnight(self.games.since) if self.games.since else 0, self._ratings[-1][1]
        change = now - next((rating for at, rating in reversed(self._ratings) if at < start), now)
        return [_tile(look, "Puzzle rating", str(now), change, str(abs(change)), is_better=change > 0)]

    def _draw_chart(self, look: Look, name: str, width: int, height: int) -> Panel:
        series, about = self._charts[name]
        if series.points:
            span = self.now.games if self._is_by_game else span_of(series)
            return Panel(name, list(map(Row, chart(look, series, span, width, height))), aside=about)
        why = "Each win without help adds a dot."
        if series.is_percent and self._is_by_game:
            why = f"Play {ENOUGH_GAMES} games to see this."
        elif series.is_percent:
            why = "There are only wins here."
        return Panel(name, [Row(Text(why, look.faint)), *[Row(Text())] * (height - 1)])

    def _work(self, look: Look, width: int, place: int) -> Panel:
        worst, rows = self.weaknesses, []
        names, costs = max((len(it.label) + 1 for it in worst), default=0), [it.cost for it in worst]
        if any(names + _SHORTEST_BAR + len(cost) > width for cost in costs):
            costs = [cost.rpartition(", ")[2] for cost in costs]  # The losses, which matter more.
        for at, weakness in enumerate(worst):
            label, cost = weakness.label.ljust(names), costs[at].rjust(max(map(len, costs)) + 1)
            room = min(max(width - len(label) - len(cost), 0), 24)
            weight = bar(
                look, weakness.weight / worst[0].weight, room, look.palette.lit if at else look.palette.mine
            )
            text, lead, tail = (
                link(it, f"drill({at})") for it in (weight, Text(label), Text(cost, look.faint))
            )
            rows.append(Row(text, lead, tail, is_chosen=at == place))
        rows = rows or [Row(Text(no_advice(self._causes.costs), look.faint))]
        lines = len(worst) or ceil(rows[0].text.cell_len / max(width, 1))
        return Panel("Work on this", rows + [Row(Text())] * (3 - lines))


def _tile(
    look: Look, name: str, value: str, change: float = 0, words: str = "0", *, is_better: bool = True
) -> Panel:
    colour = look.palette.safe if is_better else look.palette.lit
    tail = Text(f"{'▲' if change > 0 else '▼'} {words}" if float(words) else "", look.style(colour))
    return Panel(name, [Row(Text(value, look.faint if value == NOTHING else look.strong), tail=tail)])


def _bars(look: Look, title: str, unit: str, parts: Sequence[Part], width: int) -> Panel:
    if not parts:
        return Panel(title, [Row(Text("Nothing to show yet.", look.faint))])
    names, amounts = max(len(it.name) for it in parts) + 1, max(len(it.amount) for it in parts) + 1
    room, most, rows = max(width - names - amounts - 5, 0), max(part.percent for part in parts), []
    for name, percent, amount in parts:
        figures = Text(f"{amount:>{amounts}} {percent:3}%", look.faint)
        rows.append(
            Row(bar(look, percent / most, room, look.palette.accent), Text(name.ljust(names)), figures)
        )
    return Panel(title, rows, aside=unit)
