"""How Progress is laid out: figures, charts and bars, in bands of panels."""

import time
from collections.abc import Callable, Sequence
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
from minewise.screen.widgets.chart import Series, chart
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import Band, Panel, Row, bar, shares
from minewise.store.selection import midnight
from minewise.words import counted

_TILE_WIDTH = 19
_ASIDES = {"3BV/s": "speed", "IOE": "efficiency", "Puzzles": "rating"}
_ROOMY = 130, 36
"""From this size on, all stands on one page."""
_HALF_A_DAY = 43_200


class Dashboard:
    """`ratings` are the player's after each puzzle, with their Unix times."""

    def __init__(self, overview: Overview, ratings: Sequence[tuple[float, int]]) -> None:
        self.categories, self.games, self.now, self._before, self._causes = overview
        games = self.games
        self._tile_panels: dict[Look, Band] = {}
        self.weaknesses = weaknesses(self._causes.costs)
        entries = dated(self.now.entries)
        self._is_by_game = len(entries) < ENOUGH_GAMES
        if self._is_by_game:
            self._before = None
            entries = [(number, entry) for number, (_, entry) in enumerate(entries, 1)]
        middle = None if self._is_by_game else median
        wins = [(at, entry) for at, entry in entries if entry.is_ranked_win]
        start = midnight(games.since) if games.since else 0
        end = midnight(games.until) + 2 * _HALF_A_DAY if games.until else time.time() + 1
        self._earlier_rating = next((rating for at, rating in reversed(ratings) if at < start), None)
        self._ratings = [(at, rating) for at, rating in ratings if start <= at < end]
        self._end = end if games.since else 0
        self._times = Series([(at, win.seconds) for at, win in wins], middle, best=min)
        results = [(at, 100.0 * entry.is_won) for at, entry in entries]
        has_rate = WON.of(self.now) is not None and not self._is_by_game
        self._smaller = {
            "3BV/s": (
                Series([(at, speed) for at, win in wins if (speed := win.speed)], middle),
                TERMS["3BV/s"],
            ),
            "IOE": (Series([(at, ioe) for at, win in wins if (ioe := win.efficiency)], middle), TERMS["IOE"]),
            "Win rate": (
                Series(results if has_rate else [], fmean, has_dots=False, is_percent=True),
                "of the games around each date",
            ),
            "Puzzle rating": (Series(self._ratings, None, has_dots=False), ""),
        }
        self._drawn: dict[object, Panel] = {}

    def bands(self, look: Look, width: int, height: int, place: int) -> list[Band]:
        """`place` is that of the chosen weakness. In a small window, the first three bands are one page."""
        is_roomy = width >= _ROOMY[0] and height >= _ROOMY[1]
        if look not in self._tile_panels:
            self._tile_panels[look] = self._tiles(look)
        tiles, smaller = self._tile_panels[look], list(self._smaller)
        # They close up, if their figures allow, to let the rating in.
        needed = max(len(row.text) + len(row.tail) + 5 for tile in tiles for row in tile.rows)
        tiles = tiles[: max(width // max(needed, _TILE_WIDTH - 3 * bool(self._ratings)), 1)]

        def band(*makers: Callable[[int], Panel]) -> Band:
            return [make(room - 4) for make, room in zip(makers, shares(width, len(makers)), strict=True)]

        def plot(name: str, lines: int) -> Callable[[int], Panel]:
            return lambda room: self._chart(look, name, room, max(lines - 2, 3))

        def work(room: int) -> Panel:
            return self._work(look, room, place)

        costs, lost = self._time, self._losses
        if is_roomy:
            bars = band(work, lambda room: costs(look, room), lambda room: lost(look, room))
            left = height - 1 - 3 - max(len(panel.rows) for panel in bars) - 2
            small = left * 2 // 5
            return [tiles, band(plot("", left - small)), band(*(plot(name, small) for name in smaller)), bars]
        advice, across = band(work), 2 if width >= 70 else 1
        first = height - 1 - 3 - len(advice[0].rows) - 2
        makers: list[Callable[[int], Panel]] = [lambda room: costs(look, room), lambda room: lost(look, room)]
        bars_lines = max(len(make(width // 2).rows) for make in makers) + 2
        left = height - 1 - bars_lines
        makers += [plot(name, max((left + (at < 2)) // 2, 6)) for at, name in enumerate(smaller)]
        rest = [band(*makers[at : at + across]) for at in range(0, len(makers), across)]
        return [tiles, band(plot("", first)), advice, *rest]

    # Figures.

    def _tiles(self, look: Look) -> Band:
        now = self.now
        tiles = [self._measured(look, measure) for measure in (BEST, MEDIAN, WON, SPEED)]
        if WON.of(now) is None:
            tiles[2] = _tile(look, "Wins", str(now.wins))
        if self._ratings:
            rating = self._ratings[-1][1]
            change = rating - (self._earlier_rating or rating)
            tiles.append(_tile(look, "Puzzles", str(rating), change, str(abs(change)), is_better=change > 0))
        tiles.append(self._measured(look, IOE))
        if WON.of(now) is not None:
            tiles.append(_tile(look, "Wins in a row", streaks(now)))
        return tiles

    def _measured(self, look: Look, measure: Measure) -> Panel:
        change = measure.change(self.now, self._before) or 0
        words = f"{100 * abs(change):.0f}" if measure is WON else measure.shown(abs(change))
        is_better = (change < 0) == measure.is_lower_better
        return _tile(look, measure.name, measure.told(self.now), change, words, is_better=is_better)

    # Charts.

    def _chart(self, look: Look, name: str, width: int, height: int) -> Panel:
        """With no name, that of the times."""
        if (key := (look, name, width, height)) not in self._drawn:
            series, about = (
                self._smaller[name]
                if name
                else (
                    self._times,
                    f"in seconds, with {'the running median and ' * (not self._is_by_game)}● the best",
                )
            )
            if name == "Puzzle rating" and self._ratings:
                about = str(self._ratings[-1][1])
            if series.points:
                span = self.now.games if self._is_by_game and name != "Puzzle rating" else self._span(series)
                rows = list(map(Row, chart(look, series, span, width, height)))
            else:
                words = Text(self._why_empty(name), look.faint)
                rows = [Row(words), *[Row(Text())] * (height - 1 - (len(words) > width))]
            title = name or "Winning times"
            self._drawn[key] = Panel(title, rows, aside=about if series.points else "")
        return self._drawn[key]

    def _span(self, series: Series) -> tuple[float, float]:
        """From the first point: the days before it would be blank. A week or less fills the chart."""
        first, last = series.points[0][0], series.points[-1][0]
        margin = (last - first) / 100 or _HALF_A_DAY
        is_long = last - first > 14 * _HALF_A_DAY
        return first - margin, max(last + margin, self._end * is_long)

    def _why_empty(self, name: str) -> str:
        if name == "Puzzle rating":
            return "Solve a puzzle, and it shows here."
        if name == "Win rate":
            return (
                f"Play {ENOUGH_GAMES} games to see this." if self._is_by_game else "There are only wins here."
            )
        return "Each win without help adds a dot."

    # Bars.

    def _time(self, look: Look, width: int) -> Panel:
        rows = _bars(look, time_parts(self._causes.costs), width, look.palette.accent)
        return Panel(
            "Where the time goes",
            rows or [Row(Text("Win a game to see this.", look.faint))],
            aside="seconds a win" if rows else "",
        )

    def _losses(self, look: Look, width: int) -> Panel:
        rows = _bars(look, loss_parts(self._causes.reasons), width, look.palette.accent, has_shares=False)
        aside = counted(self._causes.reasons.total(), "loss", "losses") if rows else ""
        return Panel(
            "Why games are lost", rows or [Row(Text("No loss to explain.", look.faint))], aside=aside
        )

    def _work(self, look: Look, width: int, place: int) -> Panel:
        worst, rows = self.weaknesses, []
        if not worst:
            words = Text(no_advice(self._causes.costs), look.faint)
            return Panel("Work on this", [Row(words), *([Row(Text())] if len(words) > width else [])])
        names, costs = max(len(each.label) for each in worst) + 2, max(len(each.cost) for each in worst)
        room = min(width - names - costs - 2, 24)
        for at, weakness in enumerate(worst):
            colour = look.palette.lit if at else look.palette.mine
            line = Text(f"{weakness.label:{names}}")
            if room > 2:
                line.append_text(bar(look, weakness.weight / worst[0].weight, room, colour)).append("  ")
            line.append(weakness.cost, None if at == place else look.faint)
            line.truncate(width, overflow="ellipsis", pad=True)
            rows.append(Row(link(line, f"drill({at})"), is_chosen=at == place))
        return Panel("Work on this", rows)


def _tile(
    look: Look, name: str, value: str, change: float = 0, words: str = "0", *, is_better: bool = True
) -> Panel:
    colour = look.palette.safe if is_better else look.palette.lit
    tail = Text(f"{'▲' if change > 0 else '▼'} {words}" if float(words) else "", look.style(colour))
    return Panel(
        name,
        [Row(Text(value, look.faint if value == NOTHING else look.strong), tail=tail)],
        aside=_ASIDES.get(name, ""),
    )


def _bars(
    look: Look, parts: Sequence[Part], width: int, colour: str, *, has_shares: bool = True
) -> list[Row]:
    if not parts:
        return []
    tails = [f"{part.amount} {part.percent:3}%" if has_shares else part.amount for part in parts]
    names, figures = max(len(part.name) for part in parts) + 1, max(map(len, tails)) + 1
    room, most = max(width - names - figures, 0), max(part.percent for part in parts)
    rows = []
    for part, tail in zip(parts, tails, strict=True):
        text = Text.assemble(f"{part.name:{names}}", bar(look, part.percent / most, room, colour))
        text.truncate(max(width - figures, 1), overflow="ellipsis")
        rows.append(Row(text, tail=Text(tail.rjust(figures), look.faint)))
    return rows
