"""Every game in a table, to sort and filter, and to review, resume or delete."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from minewise.dealing.deals import Deal
from minewise.dealing.guesses import Guesses
from minewise.errors import MinewiseError
from minewise.formats.code import read_code
from minewise.presentation.tables import GAME_HEADINGS
from minewise.presentation.wording import DELETING, TERMS, exact_duration
from minewise.progress.judging import Reviewer
from minewise.progress.overview import span_name, usual_category
from minewise.progress.players import owner_of
from minewise.rules.game import Status
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.shell import View
from minewise.screen.views.choosing import Chip, chips, choose, choose_span, stepper
from minewise.screen.views.games import detail
from minewise.screen.views.games.table import column_widths, game_rows, order_at
from minewise.screen.views.text_views import CHOOSING
from minewise.screen.widgets.lines import StatusLine
from minewise.screen.widgets.panels import GAP, Panel, Panels, Row
from minewise.session.session import Session, give_away
from minewise.session.setup import Setup
from minewise.store.records import FULL_SCREEN, STATUSES, Entry, Record
from minewise.store.selection import EVERY_GAME, Filter, Order, Sort
from minewise.store.store import Store
from minewise.words import counted, printable

T = TypeVar("T")

_NEWEST, _FASTEST = Sort(has_wins_first=True), Sort(Order.TIME, has_wins_first=True)
_LINES_AROUND_ROWS = 7
"""The tabs, the choices, two borders, the headings, the remark and the footer."""
_SIDE_WIDTHS = {148: 67, 120: 40}
"""By the least width of the window."""
_WHEEL_ROWS = 3
_FILTERS = {
    "size": ("Board", "All boards"),
    "status": ("Result", "any result"),
    "deal": ("Deal", "any deal"),
    "guesses": ("Guesses", "any guesses"),
    "has_flags": ("Flags", "flags or not"),
    "players": ("Player", "anyone"),
    "is_ranked": ("Ranked", "ranked or not"),
    "since": ("When", "all time"),
}
"""By the parts of a `Filter`: the name of each, and its words when it lets every game through."""


class GamesView(View):
    KEYS: ClassVar[KeyTable] = {
        "The chosen game": [
            Key("enter space", "choose", "Review it, or resume it"),
            Key("v", "review", "Review it", "review"),
            Key("r", "retry", "Try its board again", "retry"),
            Key("delete backspace", "delete", "Delete it, or all of its player's"),
            *CHOOSING,
        ],
        "Which games": [
            Key("right d l", "board(1)", "Next board", "right"),
            Key("left a h", "board(-1)", "Previous board", "left"),
            Key("f", "filter", "Filter the games"),
            Key("o", "order", "Sort the games"),
            Key("e", "best", "Best times"),
            Key("i", "import", "Import replays"),
            Key("tab", "app.tab('Progress')"),
        ],
    }
    NOTES: ClassVar[dict[str, dict[str, str]]] = {"The figures": TERMS}

    def __init__(self) -> None:
        super().__init__()
        self._choices, self._table, self._side, self._foot = StatusLine(), Panels(), Panels(), StatusLine()
        self._widths: dict[Order, int] = {}
        self._games, self._sort = EVERY_GAME, _NEWEST
        self._ids: Sequence[int] = ()
        self._place = self._top = 0
        self._window: list[Entry] = []
        self._has_players = self._has_rules = False

    def compose(self) -> ComposeResult:
        yield from (self._choices, Horizontal(self._table, self._side), self._foot)

    def on_mount(self) -> None:
        self.redraw()

    def arrive(self) -> None:
        """The chosen game stays chosen, unless it was the first: then any newer one takes its place."""
        chosen, self.remark = self._entry if self._place else None, ""
        self._ids = self._read(lambda store: store.ids(self._games, self._sort)) or ()
        self._has_players = any(self._read(Store.players) or ())
        self._has_rules = bool(self._read(Store.has_rules))
        if chosen and chosen.id in self._ids:
            self._place = self._ids.index(chosen.id)

    def _read(self, query: Callable[[Store], T]) -> T | None:
        try:
            return query(self.shell.store)
        except MinewiseError as error:
            self.remark = f"The games cannot be read: {error}."
            return None
        finally:
            self.remark = " ".join(self.shell.store.take_notices()) or self.remark

    @property
    def _entry(self) -> Entry | None:
        game_id = self._ids[self._place] if self._place < len(self._ids) else None
        return next((entry for entry in self._window if entry.id == game_id), None)

    # What is shown.

    def redraw(self) -> None:
        look, (width, height) = self.look, self.app.size
        self._move_window(rows := max(height - _LINES_AROUND_ROWS, 1))
        entry = self._entry
        side = next((side for least, side in _SIDE_WIDTHS.items() if width >= least), 0) * bool(entry)
        self._side.display, self._side.styles.width = bool(side), side
        unused = [Order.PLAYER] * (not self._has_players) + [Order.GUESSES] * (not self._has_rules)
        self._widths = column_widths(width - side - 4, self._sort.order, unused)
        self._table.show([self._listing(rows) if entry else self._nothing()])
        if entry and side:
            record = self._record() if entry.status in (Status.WON, Status.LOST) else None
            self._side.show(detail.panels(look, entry, record.game if record else None, side - 4, height - 4))
        has_choices = entry or self._games != EVERY_GAME
        self._choices.show(self._filters(width) if has_choices else Text(), Text(), Text())
        terms = f"3BV: {TERMS['3BV']}. IOE: 3BV per click."
        words = detail.summary(entry) if entry and self._place else terms if entry else ""
        foot = Text(self.remark, look.warning) if self.remark else Text(terms if side else words, look.faint)
        foot.truncate(max(width - 2, 1), overflow="ellipsis")
        self._foot.show(Text.assemble(" ", foot), Text(), Text())
        self.shell.update_bars()

    def _move_window(self, rows: int) -> None:
        while True:
            self._place = max(min(self._place, len(self._ids) - 1), 0)
            self._top = max(min(self._top, self._place, len(self._ids) - rows), self._place - rows + 1, 0)
            ids = self._ids[self._top : self._top + rows]
            self._window = self._read(lambda store: store.entries(ids)) or []  # noqa: B023
            if len(self._window) == len(ids):
                return
            # Some were damaged, or were deleted in another terminal, unless the store itself is at fault.
            gone = set(ids) - {entry.id for entry in self._window}
            is_readable = self._read(Store.players) is not None
            self._ids = [game_id for game_id in self._ids if is_readable and game_id not in gone]

    def _listing(self, lines: int) -> Panel:
        rows = game_rows(self.look, self._window, self._sort, self._widths)
        chosen = self._place - self._top + 1
        rows[chosen] = rows[chosen]._replace(is_chosen=True)
        rows += [Row(Text())] * (lines - len(self._window))
        place = Text(f"{self._place + 1:,} of {len(self._ids):,}", self.look.faint)
        return Panel("Best times" if self._shows_best_times else "Games", rows, foot=place)

    def _nothing(self) -> Panel:
        if self._games != EVERY_GAME:
            offers = self.offer(("clear", "Show every game"), ("filter", "Filter"))
            return Panel("No game matches", [Row(offers)])
        words = "Every game that you play is listed here, with its figures, to review or to resume."
        offers = self.offer(("app.tab('Play')", "Play one"), ("import", "Import replays from elsewhere"))
        return Panel("No games yet", [Row(Text(words)), GAP, Row(offers)])

    def _options(self, part: str) -> dict[Any, str]:
        options: dict[Any, str] = {None: _FILTERS[part][1]}
        if part == "size":
            return options | {each.size: each.size.title for each in self._read(Store.categories) or ()}
        if part == "players":
            names = {(name,): printable(name) for name in self._read(Store.players) or () if name}
            return options | {("",): "played here"} | names
        named: dict[str, dict[Any, str]] = {
            "status": {each: str(each) for each in STATUSES},
            "deal": {each: each.in_words for each in Deal},
            "guesses": {each: "by luck" if each is Guesses.LUCK else f"{each} guesses" for each in Guesses},
            "has_flags": {False: "no flags", True: "with flags"},
            "is_ranked": {True: "ranked", False: "unranked"},
        }
        return options | named[part]

    def _words(self, part: str) -> str:
        games = self._games
        if part == "since":
            return span_name(games)
        if part == "size" and games.size:
            return games.size.title
        if part == "players" and games.players:
            return printable(games.players[-1]) or "played here"
        value = getattr(games, part)
        return _FILTERS[part][1] if value is None else self._options(part)[value]

    def _filters(self, width: int) -> Text:
        """Those that are not in use give way, from the last, until the line fits."""
        some = [
            Chip(self._words(part), f"pick({part!r})", getattr(self._games, part) is not None)
            for part in ("status", "since", "players", "guesses", "has_flags", "deal", "is_ranked")
            if {"players": self._has_players, "guesses": self._has_rules}.get(part, True)
            or getattr(self._games, part)
        ]
        while True:
            line = Text.assemble(stepper(self.look, self._words("size")), " ", chips(self.look, *some))
            if line.cell_len < width or not (idle := [chip for chip in some if not chip.is_set]):
                return line
            some.remove(idle[-1])

    def footer(self) -> list[Offer]:
        if not (entry := self._entry):
            return [("import", "Import")]
        first = "choose", "Review" if entry.status in (Status.WON, Status.LOST) else "Resume"
        choices = [("filter", "Filter"), ("order", "Sort"), ("best", "Best"), ("import", "Import")]
        return [first, *choices, ("delete", "Delete"), ("retry", "Same board")]

    def key_for(self, action: str) -> str:
        return super().key_for("app.back" if action == "clear" else action)

    # Choosing games.

    def _show(self, games: Filter, sort: Sort | None = None) -> None:
        self._games, self._sort, self._place = games, sort or self._sort, 0
        self.arrive()
        self.redraw()

    def back(self) -> bool:
        if is_narrowed := (self._games, self._sort) != (EVERY_GAME, _NEWEST):
            self.action_clear()
        return is_narrowed

    def action_clear(self) -> None:
        self._show(EVERY_GAME, _NEWEST)

    def action_step(self, rows: int) -> None:
        self._place += rows
        self.say("")

    def action_board(self, step: int) -> None:
        sizes = list(self._options("size"))
        place = sizes.index(self._games.size) if self._games.size in sizes else 0
        self._show(self._games._replace(size=sizes[(place + step) % len(sizes)]))

    def action_filter(self) -> None:
        rows = {part: f"{name:9}{self._words(part)}" for part, (name, _) in _FILTERS.items()}
        rows["all"] = "Show every game"
        choose(self.app, "Filter", rows, None, self.action_pick)

    def action_pick(self, part: str) -> None:
        def take(value: Any) -> None:
            self._show(self._games._replace(**{part: value}))

        if part == "all":
            self.action_clear()
        elif part == "since":
            choose_span(self.app, self._games, self._show)
        else:
            choose(self.app, _FILTERS[part][0], self._options(part), getattr(self._games, part), take)

    def action_order(self) -> None:
        orders = {order: heading.lstrip(">") for order, heading in GAME_HEADINGS.items()}
        note = "Choose the same again to reverse the order."
        choose(self.app, "Sort by", orders, self._sort.order, self._sort_by, note)

    def _sort_by(self, order: Order) -> None:
        self._show(self._games, _NEWEST._replace(order=order, is_reversed=self._sort[:2] == (order, False)))

    @property
    def _shows_best_times(self) -> bool:
        games = self._games
        return bool(games.size and games.is_ranked) and games.status == Status.WON and self._sort == _FASTEST

    def action_best(self) -> None:
        """Of the chosen board, and of the player whose record this is, unless another was chosen."""
        if self._shows_best_times:
            self.action_clear()
            return
        players = self._games.players or self._read(lambda store: owner_of(store).games.players)
        games = self._games._replace(status=Status.WON, is_ranked=True, players=players)
        if played := self._read(lambda store: store.categories(games)):
            entry = self._entry
            alike = {it: latest for it, latest in played.items() if entry and it.size == entry.size}
            size, _, guesses = (
                entry.category if entry and entry.category in played else usual_category(alike or played)
            )
            games = games._replace(size=size, guesses=guesses if self._has_rules else None)
            self._show(games, _FASTEST)
        else:
            self.say("There are no best times yet. A win without help sets one.")

    def take_mouse(self, event: events.MouseEvent) -> bool:
        """A click on a heading sorts by it. One on a row chooses it, and another opens it."""
        inside = self._table.region.shrink((1, 2, 1, 2))
        if not (self._entry and inside.contains_point(event.screen_offset)):
            return False
        if isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            rows = _WHEEL_ROWS if isinstance(event, events.MouseScrollDown) else -_WHEEL_ROWS
            self._top += rows
            self.action_step(rows)
        elif isinstance(event, events.MouseDown):
            x, y = event.screen_offset - inside.offset
            if y == 0:
                self._sort_by(order_at(self._widths, x))
            elif self._top + y - 1 == self._place:
                self.action_choose()
            elif y <= len(self._window):
                self.action_step(self._top + y - 1 - self._place)
        return not isinstance(event, events.MouseMove)

    # The chosen game.

    def _record(self) -> Record | None:
        entry = self._entry
        return self._read(lambda store: store.load_if_sound(entry.id)) if entry else None

    def action_choose(self) -> None:
        if not (record := self._record()):
            self.redraw()
        elif record.game.is_over:
            self.action_review()
        else:
            self.shell.resume(record)

    def action_review(self) -> None:
        """An unfinished game is resumed, whatever was asked: all else would give its mines away."""
        from minewise.screen.views.review.view import ReviewView

        if (record := self._record()) and (record.game.is_over or record.abandoned):
            give_away(record, self.shell.store)
            self.shell.open(ReviewView(Reviewer(record, self.shell.store)))
        else:
            self.action_choose()

    def action_retry(self) -> None:
        if (record := self._record()) and (record.game.is_over or record.abandoned):
            give_away(record, self.shell.store)
            self.shell.play(Session.start(Setup.fixed(read_code(record.code)), FULL_SCREEN, self.shell.store))
        else:
            self.action_choose()

    def action_delete(self) -> None:
        if not (entry := self._entry):
            return
        options = {
            (): "Keep it",
            (entry.id,): f"Delete it: {entry.size.title}, {entry.status}, {exact_duration(entry.seconds)}",
        }
        if name := entry.player:
            ids = tuple(self._read(lambda store: store.ids(Filter(players=(name,)))) or ())
            options.setdefault(ids, f"Delete all {len(ids):,} games of {printable(name)}")
        choose(self.app, "Delete this game?", options, (), self._delete, DELETING)

    def _delete(self, ids: Sequence[int]) -> None:
        if not ids:
            return
        self.shell.let_go_of(ids)
        try:
            told = f"Deleted {counted(self.shell.store.delete(set(ids)), 'game')}."
        except MinewiseError as error:
            told = f"Nothing was deleted: {error}."
        self.arrive()
        self.say(told)

    def action_import(self) -> None:
        from minewise.screen.views.games.importing import ImportDialog

        def closed(_: None) -> None:
            if dialog.summary:
                self.action_clear()
                self.say(dialog.summary)

        self.app.push_screen(dialog := ImportDialog(self.shell.store), closed)
