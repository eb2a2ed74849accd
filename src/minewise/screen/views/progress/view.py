"""One player's progress on one board and deal, over one span of time."""

from contextlib import suppress
from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult

from minewise.errors import MinewiseError
from minewise.presentation.figures import category_name, not_judged, tip_for
from minewise.presentation.wording import TERMS
from minewise.progress.judging import catch_up_on_verdicts
from minewise.progress.overview import overview, span_name
from minewise.progress.players import Owner, owner_of
from minewise.screen.jobs import Job
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.shell import View
from minewise.screen.views.choosing import Chip, chips, choose, choose_span, stepper
from minewise.screen.views.progress.page import Dashboard
from minewise.screen.views.text_views import CHOOSING
from minewise.screen.widgets.lines import StatusLine
from minewise.screen.widgets.panels import GAP, Bands, Panel, Row
from minewise.store.records import Category
from minewise.store.selection import Filter
from minewise.store.store import Store
from minewise.training.practice import answers_in
from minewise.training.rating import ratings
from minewise.words import counted, printable

_LINES_AROUND_THE_PAGE = 3
_ROUNDS_OF_JUDGING = 10
"""Between one reading of the figures and the next."""


class _Figures(NamedTuple):
    """All that the store has to say."""

    owner: Owner = Owner("", has_rivals=False)
    page: Dashboard | None = None
    unjudged: int = 0
    fault: str = ""


def _read(store: Store, category: Category | None, span: Filter | None) -> _Figures:
    try:
        owner = owner_of(store)
        games = owner.games._replace(since=span.since, until=span.until) if span else owner.games
        if not (found := overview(store, games, category, has_span=span is not None)):
            return _Figures(owner)
        return _Figures(owner, Dashboard(found, ratings(answers_in(store))), len(store.unjudged()))
    except MinewiseError as error:
        return _Figures(fault=f"The games cannot be read: {error}.")


class ProgressView(View):
    KEYS: ClassVar[KeyTable] = {
        "Progress": [
            Key("right d l", "board(1)", "Next board", "right"),
            Key("left a h", "board(-1)", "Previous board", "left"),
            Key("f", "pick('span')", "Choose the span of time"),
            Key("e", "pick('size')", "Choose the board and the deal"),
            Key("p", "pick('player')", "Choose the player"),
            Key("enter space", "drill", "Drill the chosen pattern"),
            Key("full_stop", "page", "More charts"),
            Key("tab", "app.tab('Games')"),
            *CHOOSING,
        ]
    }
    NOTES: ClassVar[dict[str, dict[str, str]]] = {
        "The figures": {
            **TERMS,
            "▲ ▼": "the change since the period before",
            "Times": "only of wins without a hint, the odds or a retry",
        }
    }

    def __init__(self) -> None:
        super().__init__()
        self._choices, self._bands = StatusLine(), Bands()
        self._bands.more_key = "."
        self._reader, self._judging = Job(self, patience=0.5), Job(self, patience=0)
        self._category: Category | None = None
        self._span: Filter | None = None
        """These two are None until the player chooses them."""
        self._figures: _Figures | None = None
        self._place = 0

    def compose(self) -> ComposeResult:
        yield from (self._choices, self._bands)

    def on_mount(self) -> None:
        self.redraw()

    def arrive(self) -> None:
        self.remark = ""
        self._load()

    def _load(self) -> None:
        self._judging.cancel()
        self._reader.start(partial(_read, self.shell.store, self._category, self._span), self._take)
        self.redraw()

    def _take(self, figures: _Figures, *, is_stuck: bool = False) -> None:
        self._figures = figures
        self._place = min(self._place, max(len(figures.page.weaknesses) - 1, 0) if figures.page else 0)
        self.remark = " ".join(self.shell.store.take_notices()) or self.remark
        self.redraw()
        if figures.unjudged and not is_stuck:
            self._judging.start(
                lambda: self._judged(figures),
                lambda later: self._take(later, is_stuck=later.unjudged == figures.unjudged),
            )

    def _judged(self, figures: _Figures) -> _Figures:
        """On a thread, while the page is on view: more of the games that lack their verdicts."""
        store = self.shell.store
        with suppress(MinewiseError):
            for _ in range(_ROUNDS_OF_JUDGING):
                if self.display and self._judging.is_busy:
                    catch_up_on_verdicts(store)
        is_wanted = self.display and self._judging.is_busy
        return _read(store, self._category, self._span) if is_wanted else figures

    @property
    def _page(self) -> Dashboard | None:
        return self._figures.page if self._figures else None

    def redraw(self) -> None:
        look, (width, height), figures = self.look, self.app.size, self._figures
        self._choices.show(*self._header(figures or _Figures(), width))
        if page := self._page:
            self._bands.show_bands(page.bands(look, width, height - _LINES_AROUND_THE_PAGE, self._place))
        elif figures is None or figures.fault:
            self._bands.show_bands([[Panel("Progress", [Row(Text(figures.fault if figures else ""))])]])
        else:
            words = (
                "Win or lose a game, and this page shows your times by date, your speed, "
                "where your time goes, why you lose, and what to work on."
            )
            offers = ("app.tab('Play')", "Play one"), ("app.tab('Games')", "Import replays, in Games")
            rows = [GAP, Row(Text(words)), GAP, Row(self.offer(*offers)), GAP]
            self._bands.show_bands([[Panel("No finished games yet", rows)]])
        self.shell.update_bars()

    def _header(self, figures: _Figures, width: int) -> tuple[Text, Text, Text]:
        look, left, right = self.look, Text(), Text()
        if remark := "Reading your games…" if self._reader.is_busy else self.remark:
            return Text.assemble(" ", (remark, look.warning)), Text(), right
        some = []
        if figures.owner.has_rivals or figures.owner.name:
            some.append(Chip(figures.owner.label[:20], "pick('player')", is_set=True))
        if page := figures.page:
            left = Text.assemble(stepper(look, category_name(page.now.category)), " ")
            some.append(Chip(span_name(page.games), "pick('span')"))
            right = Text(f"{counted(page.now.games, 'game')} ", look.faint)
        left.append_text(chips(look, *some))
        middle = not_judged(figures.unjudged) if figures.unjudged else figures.owner.note
        fits = left.cell_len + len(middle) + right.cell_len + 6 <= width
        if figures.unjudged and not fits:
            right = Text(f"{figures.unjudged:,} to judge ", look.faint)
        return left, Text(f"  {middle}" if fits else "", look.faint), right

    def footer(self) -> list[Offer]:
        players = [("pick('player')", "Player")] if self._figures and self._figures.owner.has_rivals else []
        if not (page := self._page):
            return players
        drills = [("drill", "Drill it")] if page.weaknesses and page.weaknesses[self._place].topic else []
        return [*drills, ("board(1)", "Board"), ("pick('span')", "When"), *players]

    def _show(self, category: Category | None) -> None:
        self._category, self._place = category, 0
        self.arrive()

    def action_board(self, step: int) -> None:
        if page := self._page:
            played = page.categories
            shown = self._category if self._category and self._category in played else page.now.category
            self._show(played[(played.index(shown) + step) % len(played)])

    def action_pick(self, part: str) -> None:
        def take_span(span: Filter) -> None:
            self._span = span
            self._show(page.now.category if page else None)

        page = self._page
        if part == "player" and self._figures:
            self._choose_player(self._figures.owner)
        elif part == "span" and page:
            choose_span(self.app, page.games, take_span)
        elif page:
            names = {category: category_name(category) for category in page.categories}
            choose(self.app, "Board and deal", names, page.now.category, self._show)

    def _choose_player(self, owner: Owner) -> None:
        def take(name: str) -> None:
            self.shell.change_settings(player=name)
            self._show(None)
            if not self.shell.settings.is_saved:
                self.say("That choice cannot be saved, since the settings cannot be written.")

        players = {}
        with suppress(MinewiseError):
            players = self.shell.store.players()
        names = {name: f"{printable(name)[:40]:42}{count:>6,}" for name, count in players.items() if name}
        if not names:
            self.say("There is nobody to choose: no imported replay names a player.")
            return
        note = "Progress and your puzzles go by this player's replays, and the games played here."
        choose(self.app, "Whose record is this?", names | {"": "None of them"}, owner.name, take, note)

    def action_step(self, rows: int) -> None:
        """Through what there is to work on, and from there on through the page."""
        count = len(self._page.weaknesses) if self._page else 0
        if 0 <= self._place + rows < count and abs(rows) == 1 and self._bands.is_at_the_top:
            self._place += rows
        else:
            self._bands.scroll_lines(rows * self.app.size.height if abs(rows) > 1 else rows * 3)
        self.say("")

    def action_page(self) -> None:
        self._bands.turn_page()

    def action_drill(self, place: int | None = None) -> None:
        from minewise.screen.views.round import start_drilling

        if not (page := self._page) or not page.weaknesses:
            self.say("There is nothing to drill yet.")
            return
        self._place = self._place if place is None else min(place, len(page.weaknesses) - 1)
        if topic := page.weaknesses[self._place].topic:
            start_drilling(self.shell, topic)
        else:
            self.say(f"No puzzle teaches this. {tip_for(None)}")
