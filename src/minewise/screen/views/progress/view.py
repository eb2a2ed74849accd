"""One player's progress on one board, over one span of time."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult

from minewise.dealing.deals import Deal
from minewise.errors import MinewiseError
from minewise.presentation.figures import not_judged
from minewise.presentation.wording import TERMS
from minewise.progress.judging import catch_up_on_verdicts
from minewise.progress.overview import last_days, overview, span_name, usual_board, usual_span
from minewise.progress.players import Owner, owner_of
from minewise.rules.size import Size
from minewise.screen.jobs import Job
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.shell import View
from minewise.screen.views.choosing import Chip, chips, choose, choose_span, stepper
from minewise.screen.views.progress.page import Dashboard
from minewise.screen.views.text_views import CHOOSING
from minewise.screen.widgets.lines import StatusLine
from minewise.screen.widgets.panels import GAP, Bands, Panel, Row
from minewise.store.database import Database
from minewise.store.selection import EVERY_GAME, Filter
from minewise.store.store import Store
from minewise.training.practice import answers_in
from minewise.training.rating import ratings
from minewise.words import counted, printable

_LINES_AROUND_THE_PAGE = 3
_ROUNDS_OF_JUDGING = 10
"""Between one reading of the figures and the next."""
_MOST_GAMES_AT_ONCE = 5000
_HABIT = "No puzzle teaches this. Open every safe cell near you before you move on."


class _Figures(NamedTuple):
    """All that the store has to say."""

    owner: Owner = Owner("", has_rivals=False)
    sizes: Mapping[Size, str] = {}
    games: Filter = EVERY_GAME
    page: Dashboard | None = None
    unjudged: int = 0
    fault: str = ""


def _read(store: Store, wanted: Filter, *, has_span: bool, is_first: bool = False) -> _Figures:
    """The board and the span are chosen here, unless the player has chosen them.

    Of very many games, the first reading leaves the findings to the next, so that the page opens at once.
    """

    def read(db: Database) -> _Figures:
        if not (sizes := db.sizes(owner.games)):
            return _Figures(owner)
        size = wanted.size if wanted.size and wanted.size in sizes else usual_board(sizes)
        games = wanted._replace(size=size, players=owner.games.players)
        games = games if has_span else last_days(games, usual_span(db, games))
        found = overview(db, size, games)
        if has_findings := not is_first or found.now.games <= _MOST_GAMES_AT_ONCE:
            found.now.read_findings(db, games)
        page = Dashboard(found, games, ratings(answers_in(store)), has_findings=has_findings)
        return _Figures(owner, sizes, games, page, len(db.unjudged()))

    try:
        owner = owner_of(store)
        return store.read(read) or _Figures()
    except MinewiseError as error:
        return _Figures(fault=f"The games cannot be read: {error}.")


class ProgressView(View):
    KEYS: ClassVar[KeyTable] = {
        "Progress": [
            Key("right d l", "board(1)", "Next board", "right"),
            Key("left a h", "board(-1)", "Previous board", "left"),
            Key("f", "pick('span')", "Choose the span of time"),
            Key("e", "pick('deal')", "Choose the deal"),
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
        self._wanted, self._has_span = EVERY_GAME, False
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
        store, wanted, has_span = self.shell.store, self._wanted, self._has_span
        self._judging.cancel()
        self._reader.start(lambda: _read(store, wanted, has_span=has_span, is_first=True), self._take)
        self.redraw()

    def _take(self, figures: _Figures, *, is_stuck: bool = False) -> None:
        self._figures = figures
        self._place = min(self._place, max(len(figures.page.weaknesses) - 1, 0) if figures.page else 0)
        self.remark = " ".join(self.shell.store.take_notices()) or self.remark
        self.redraw()
        if figures.page and not figures.page.has_findings:
            self.call_after_refresh(self._complete, figures)
        elif figures.unjudged and not is_stuck:
            self._judging.start(
                lambda: self._judged(figures),
                lambda later: self._take(later, is_stuck=later.unjudged == figures.unjudged),
            )

    def _complete(self, figures: _Figures) -> None:
        store = self.shell.store
        if figures is self._figures and not self._reader.is_busy:
            self._judging.start(lambda: _read(store, figures.games, has_span=True), self._take)

    def _judged(self, figures: _Figures) -> _Figures:
        """On a thread, while the page is on view: more of the games that lack their verdicts."""
        store = self.shell.store
        with suppress(MinewiseError):
            for _ in range(_ROUNDS_OF_JUDGING):
                if self.display and self._judging.is_busy:
                    catch_up_on_verdicts(store)
        return (
            _read(store, figures.games, has_span=True) if self.display and self._judging.is_busy else figures
        )

    @property
    def _page(self) -> Dashboard | None:
        return self._figures.page if self._figures else None

    def redraw(self) -> None:
        look, (width, height), figures = self.look, self.app.size, self._figures
        self._choices.show(*self._header(figures or _Figures(), width))
        self._bands.footnote = f"3BV: {TERMS['3BV']}." if self._page else ""
        if page := self._page:
            self._bands.show_bands(page.bands(look, width, height - _LINES_AROUND_THE_PAGE, self._place))
        elif figures is None or figures.fault:
            self._bands.show_bands([[Panel("Progress", [Row(Text(figures.fault if figures else ""))])]])
        else:
            words = (
                "Win or lose a game, and this page shows your times by date, your speed, "
                "where your time goes, why you lose, and what to work on."
            )
            offers = self.offer(
                ("app.tab('Play')", "Play one"), ("app.tab('Games')", "Import replays, in Games")
            )
            self._bands.show_bands(
                [[Panel("No finished games yet", [GAP, Row(Text(words)), GAP, Row(offers), GAP])]]
            )
        self.shell.update_bars()

    def _header(self, figures: _Figures, width: int) -> tuple[Text, Text, Text]:
        look, games, left, right = self.look, figures.games, Text(), Text()
        if remark := "Reading your games…" if self._reader.is_busy else self.remark:
            return Text.assemble(" ", (remark, look.warning)), Text(), right
        some = []
        if figures.owner.has_rivals or figures.owner.name:
            some.append(Chip(figures.owner.label[:20], "pick('player')", is_set=True))
        if figures.page and games.size:
            left = Text.assemble(stepper(look, games.size.title), " ")
            some += [
                Chip(span_name(games), "pick('span')"),
                Chip(games.deal or "all deals", "pick('deal')", bool(games.deal)),
            ]
            right = Text(f"{counted(figures.page.now.games, 'game')} ", look.faint)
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
        drills = [("drill", "Drill it")] if page.weaknesses and page.weaknesses[self._place].pattern else []
        return [*drills, ("board(1)", "Board"), ("pick('span')", "When"), *players, ("pick('deal')", "Deal")]

    def _show(self, games: Filter) -> None:
        self._wanted, self._place = games, 0
        self.arrive()

    def action_board(self, step: int) -> None:
        if (figures := self._figures) and figures.games.size:
            sizes, size = (
                list(figures.sizes),
                self._wanted.size if self._wanted.size in figures.sizes else figures.games.size,
            )
            self._show(self._wanted._replace(size=sizes[(sizes.index(size or sizes[0]) + step) % len(sizes)]))

    def action_pick(self, part: str) -> None:
        def take(value: Any) -> None:
            self._show(self._wanted._replace(**{part: value}))

        def take_span(games: Filter) -> None:
            self._has_span = True
            self._show(games)

        if not (figures := self._figures):
            return
        if part == "player":
            self._choose_player(figures.owner)
        elif part == "span":
            choose_span(self.app, figures.games, take_span)
        elif part == "deal":
            choose(
                self.app,
                "Deal",
                {None: "all deals"} | {deal: str(deal) for deal in Deal},
                figures.games.deal,
                take,
            )
        elif figures.sizes:
            choose(self.app, "Board", {size: size.title for size in figures.sizes}, figures.games.size, take)

    def _choose_player(self, owner: Owner) -> None:
        def take(name: str) -> None:
            self.shell.change_settings(player=name)
            self._show(self._wanted._replace(size=None))
            if not self.shell.settings.is_saved:
                self.say("That choice cannot be saved, since the settings cannot be written.")

        players = self.shell.store.attempt(Database.players) or {} if owner.name or owner.has_rivals else {}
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
        from minewise.screen.views.puzzles.round import start_pattern_round

        if not (page := self._page) or not page.weaknesses:
            self.say("There is nothing to drill yet.")
            return
        self._place = self._place if place is None else min(place, len(page.weaknesses) - 1)
        pattern = page.weaknesses[self._place].pattern
        if pattern:
            start_pattern_round(self.shell, pattern)
        else:
            self.say(_HABIT)
