"""The Play tab: it shows the session, and passes on what the player does."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text

from minewise.dealing.guesses import FORGIVEN
from minewise.formats.code import read_code
from minewise.presentation.wording import describe
from minewise.rules.game import Status
from minewise.rules.grid import Cell
from minewise.rules.mouse import ClickKind
from minewise.rules.moves import Action, Effect, Outcome
from minewise.rules.position import Position
from minewise.screen.jobs import Job
from minewise.screen.keys import COACHING, MOVES, PLAYING, KeyTable, Offer
from minewise.screen.views.board_view import BOARD_NOTES, BoardView
from minewise.screen.views.play import captions
from minewise.screen.views.play.background import Coaching, read_record
from minewise.screen.widgets.board import Pointed
from minewise.screen.widgets.panels import GAP, Panel, Row
from minewise.screen.widgets.picture import Picture
from minewise.session.session import START_ANYWHERE, Session
from minewise.session.setup import Setup

if TYPE_CHECKING:
    from minewise.coach.reviewing.advice import Topic
    from minewise.coach.walkthrough import Walkthrough
    from minewise.progress.overview import Recent

_POLL_SECONDS = 0.25
_REMINDER_SECONDS = 0.5
_WHILE_PLAYING = {"reveal", "flag", "flag_mode", "hint", "odds", "pause"}
_ONCE_OVER = {"review", "retry", "copy"}


class PlayView(BoardView):
    KEYS: ClassVar[KeyTable] = PLAYING
    NOTES: ClassVar[dict[str, dict[str, str]]] = captions.NOTES | {"On the board": BOARD_NOTES}

    def __init__(self, session: Session) -> None:
        super().__init__(session.game.grid)
        self.flag_mode = False
        self._is_away = self._is_ticking = False
        self._reading, self._dealing = Job(self, patience=0), Job(self)
        self._recent: Recent | None = None
        self._begin(session)

    def _begin(self, session: Session) -> None:
        game = session.game
        self.session, self.grid, self.remark = session, game.grid, ""
        self.cursor = game.moves[-1].cell if game.moves else game.grid.centre
        self.is_paused = session.is_under_way and not session.clock.is_running
        self.coaching = Coaching(self, session, self.redraw, self.show_page)
        self._picture = Picture.of(game, session.record.question_marks)
        self._left: Session | None = None
        """The game that this one replaced, for as long as this one is untouched."""
        self._led_by: Walkthrough | None = None
        self._has_mistakes_due = False

    def take(self, session: Session) -> None:
        self._dealing.cancel()
        self.coaching.stop()
        if session.record.category != self.session.record.category:
            self._recent = None
        self._begin(session)
        self._show_game()
        self._read_record(with_due=False)

    def on_mount(self) -> None:
        self._show_game()
        self.set_timer(_REMINDER_SECONDS, lambda: self._read_record(with_due=not self.session.game.first))

    def _read_record(self, *, with_due: bool) -> None:
        """Once a game. Only a player who has just come, and is still to begin, is told what is due."""
        session, path = self.session, self.session.store.path

        def take(found: tuple[Recent | None, bool]) -> None:
            self._recent, is_due = found
            self._has_mistakes_due = is_due and not (self._is_away or session.game.first)
            self.redraw()

        if path and not (session.is_first_game or session.store.is_failing):
            self._reading.start(
                partial(read_record, path.parent, session.record.category, with_due=with_due), take
            )

    def _show_game(self) -> None:
        if self.session.game.is_over:  # A code's first cell can clear its whole board.
            self.coaching.board_changed()
        self.show([self.cursor])

    # What is shown.

    @property
    def position(self) -> Position:
        return self.session.game.position

    @property
    def _is_hidden(self) -> bool:
        return self.is_paused or (self._is_away and self.session.is_under_way)

    @property
    def walkthrough(self) -> Walkthrough | None:
        return None if self._is_hidden else self.coaching.ending or self.session.hint

    def curtain(self) -> str | None:
        return "Paused" if self._is_hidden else None

    def picture(self) -> Picture:
        game, picture, walkthrough = self.session.game, self._picture, self.walkthrough
        if not game.is_over:
            if odds := self.coaching.odds:
                picture = picture._replace(chances=odds.chances, usual_chance=odds.usual)
            return self.with_sketch(picture._replace(cursor=self.cursor))
        if walkthrough and walkthrough.step is not None and walkthrough.explanation:
            return self.with_sketch(Picture(walkthrough.explanation.proof.position.lines()))
        if walkthrough and game.exploded:
            fatal = game.grid.cells(game.exploded | game.wrong_flags)
            sketch = {cell: lit for cell, lit in walkthrough.page.sketch.items() if cell not in fatal}
            picture = picture._replace(sketch=sketch)
        # The cursor would hide the fatal mine, until it is moved to look around.
        return picture._replace(cursor=None if self.cursor == game.moves[-1].cell else self.cursor)

    def status_parts(self) -> tuple[Text, Text, Text]:
        return captions.status(self.session, self.look, is_in_flag_mode=self.flag_mode)

    def redraw(self) -> None:
        self.remark = " ".join(self.session.take_notices()) or self.remark
        super().redraw()

    @property
    def topic(self) -> Topic | None:
        is_shown = self.arrangement.is_beside and not self._has_mistakes_due
        return self._recent.weakness.topic if is_shown and self._recent and self._recent.weakness else None

    def contents(self) -> list[Panel]:
        if not (self._recent and self.arrangement.is_beside) or self.session.hint or self._is_hidden:
            return self._about_the_game()
        drill = self._links([("app.practise", "Drill it")] if self.topic else [])
        return [*self._about_the_game(), *captions.record(self._recent, self.look, drill)]

    def _about_the_game(self) -> list[Panel]:
        session, figures = self.session, captions.figures(self.session, self.look, self._recent)
        if self._is_hidden:
            offers = [("pause", "Carry on"), ("new_game", "New game")] if self.is_paused else []
            words = Row(Text("The clock has stopped. A click carries on."))
            return [Panel("Paused", [words, *self._links(offers)])]
        if self._dealing.is_busy:
            words = Row(Text("Looking for a no-guess board…"))
            return [Panel("Dealing", [words, *self._links([("app.back", "Cancel")])])]
        if session.game.is_over:
            return [self._ending(), figures]
        if self.coaching.is_busy:
            return [Panel("Coach", [Row(Text("Thinking…"))]), figures]
        if session.hint:
            from minewise.screen.views.proofs import page_panel

            offers = [("hint", "Tell me more")] if session.hint.has_more else []
            return [page_panel(self, session.hint, "Hint", *offers, is_beside=self.arrangement.is_beside)]
        if odds := self.coaching.odds:
            rows = [Row(self.coaching.odds_of(self.cursor)), GAP, *self.legend(odds.usual)]
            return [Panel("Odds", rows), figures]
        if session.game.first is None or self._left:
            return [self._welcome(), *([figures] if self._recent and self.arrangement.is_beside else [])]
        return [figures]

    def _links(self, offers: Collection[Offer]) -> list[Row]:
        return [GAP, *(Row(self.offer(offer), is_spare=True) for offer in offers)] if offers else []

    def _welcome(self) -> Panel:
        session, rows = self.session, [Row(Text(captions.promise(self.session)))]
        if self.coaching.wants_odds:
            rows = [Row(Text(f"{START_ANYWHERE} The odds will show from then on."))]
        if self._left and self._left.record.abandoned:
            rows += [GAP, Row(self.offer(("undo", "Back to the game that you left")))]
        elif session.is_first_game and not self.shell.settings["lessons"]:
            rows += [GAP, Row(self.offer(("app.toggle_tab('Learn')", "New to this? Take the course")))]
        elif self._has_mistakes_due:
            rows += [GAP, Row(self.offer(("app.practise", "Some puzzles are due today")))]
        return Panel("Ready", rows)

    def _ending(self) -> Panel:
        ending, palette = self.coaching.ending, self.look.palette
        is_won, title = self.session.game.status is Status.WON, captions.headline(self.session)
        colour, best = palette.gold if is_won else palette.mine, captions.best_time(self.session, self.look)
        if ending is None:
            return Panel(title, [*best, Row(Text("Thinking…"))], colour)
        from minewise.screen.views.proofs import page_panel

        offers = [("review", "Review"), ("fresh", "Play again")] if is_won else [("undo", "Take it back")]
        if ending.has_more and not is_won:
            offers.insert(0, ("turn(1)", "See why"))
        panel = page_panel(self, ending, title, *offers, is_beside=self.arrangement.is_beside)
        if self.session.record.daily and ending.step is None:
            from minewise.training.today import board_line

            line = Row(Text(board_line(self.session.record), self.look.faint), is_spare=True)
            panel = panel._replace(rows=[*panel.rows, GAP, line])
        return panel._replace(rows=[*best, *panel.rows], colour=colour) if ending.step is None else panel

    def footer(self) -> list[Offer]:
        walkthrough, game = self.walkthrough, self.session.game
        if self.is_paused:
            return [("pause", "Carry on"), ("new_game", "New")]
        if walkthrough and walkthrough.step is not None:
            return [*self.proof_offers(), ("app.back", "Close"), *([] if game.is_over else MOVES)]
        again = [("fresh", "Again"), ("new_game", "New"), ("retry", "Same board"), ("copy", "Code")]
        if game.status is Status.LOST:
            why = [("turn(1)", "Why")] if walkthrough and walkthrough.has_more else []
            return [*why, ("undo", "Take back"), ("review", "Review"), *again]
        if game.is_over:
            return [("review", "Review"), *again]
        last = ("app.back", "Close hint") if walkthrough else ("pause", "Pause")
        return [*MOVES, *COACHING, ("new_game", "New"), last]

    def show_page(self) -> None:
        """Once a hint names its cell, the cursor goes there, and is then the player's again."""
        hint = self.session.hint
        if hint and hint.cell and hint.names_its_cell and hint is not self._led_by:
            self.cursor, self._led_by = hint.cell, hint
        super().show_page()

    # The clock.

    def enter(self) -> None:
        super().enter()
        self._is_away = False
        if not self.is_paused:
            self.session.unpause()
        if not self._is_ticking:
            self._tick()
        self.redraw()

    def leave(self) -> None:
        self._is_away, self._has_mistakes_due, self.remark = True, False, ""
        self._dealing.cancel()
        self.session.pause()
        self.redraw()

    def look_away(self) -> None:
        self._dealing.cancel()
        self.session.pause()
        self.is_paused = self.session.is_under_way
        self.redraw()

    def _tick(self) -> None:
        """Wake as the clock turns each second, and otherwise often enough to see it start."""
        self._is_ticking = not self._is_away
        if self._is_away:
            return
        if self.session.store.is_failing:
            self.session.store.retry()
            self.redraw()
        self.status.show(*self.status_parts())
        clock = self.session.clock
        self.set_timer(1.01 - clock.seconds % 1 if clock.is_running else _POLL_SECONDS, self._tick)

    def action_pause(self) -> None:
        if self.is_paused:
            self.is_paused, self.remark = False, ""
            self.enter()
        elif self.session.is_under_way:
            self.look_away()
        else:
            self.say("There is nothing to pause: the clock starts at the first reveal.")

    # Moves.

    def why_not(self, action: str) -> str:
        is_over = self.session.game.is_over
        if is_over and action in _WHILE_PLAYING and not (action == "hint" and self.pattern):
            return f"This game is over. {self.key_for('fresh')} deals a new one."
        if not is_over and action in _ONCE_OVER:
            return f"{self.key_for(action)} works once the game is over."
        return ""

    @property
    def _is_held_up(self) -> bool:
        return self.is_paused or self._dealing.is_busy

    def move_to(self, cell: Cell) -> None:
        if not self._is_held_up:
            super().move_to(cell)

    def action_reveal(self, kind: ClickKind | None = None) -> None:
        if self.is_paused:
            self.action_pause()
        elif self._dealing.is_busy:
            return
        elif self.session.needs_deal(self.cursor):
            session, first = self.session, self.cursor
            self._dealing.start(
                lambda: session.deal(first), lambda it: self._report(session.begin(first, it))
            )
            self.redraw()
        elif self.session.game.is_open(self.cursor):
            self._chord(kind)
        else:
            self._report(self.session.play(Action.REVEAL, self.cursor, kind))

    def _chord(self, kind: ClickKind | None) -> None:
        flagged = self.shell.settings["flag_by_number"] and self.session.flag_around(self.cursor)
        self._report(flagged or self.session.play(Action.CHORD, self.cursor, kind))

    def action_flag(self) -> None:
        if not self._is_held_up:
            self._report(
                self.session.flag(self.cursor, with_question_marks=self.shell.settings["question_marks"])
            )

    def action_flag_mode(self) -> None:
        self.flag_mode = not self.flag_mode
        self.say(f"A left click now {'flags' if self.flag_mode else 'reveals'}.")

    def pointed(self, pointed: Pointed) -> None:
        game, (cell, click, is_press) = self.session.game, pointed
        if self.is_paused and is_press:
            self.board.mouse.forget()  # The click that ends a pause makes no move.
            self.action_pause()
        elif self._is_held_up or game.is_over:
            self.board.mouse.forget()
        elif cell is None or (click is ClickKind.RIGHT and not is_press):
            if click and click is not ClickKind.DOUBLE:
                self.session.waste(click, cell)
                self.redraw()
        else:
            self.cursor = cell
            if click is ClickKind.DOUBLE:
                self._chord(click)
            elif click is ClickKind.LEFT and (game.is_open(cell) or not self.flag_mode):
                self.action_reveal(click)
            elif click:
                self.action_flag()
            else:
                self.redraw()

    def _report(self, outcome: Outcome) -> None:
        game = self.session.game
        if outcome.effect.counts:
            self._picture = Picture.of(game, self.session.record.question_marks)
            self.remark, self._left, self._has_mistakes_due = FORGIVEN * game.has_just_forgiven, None, False
            self.coaching.board_changed()
        elif outcome.effect is not Effect.NOTHING_TO_OPEN:
            self.remark = f"{describe(game, outcome)}."
        self.redraw()

    # The coach.

    def action_hint(self) -> None:
        if self.walkthrough and (self.walkthrough.explanation or self.panels.has_more):
            self.action_turn(1)
        elif not self._is_held_up:
            self.remark = ""
            self.coaching.find_hint()

    @property
    def is_at_the_proof(self) -> bool:
        ending = self.coaching.ending
        return super().is_at_the_proof or (ending is not None and ending.step is not None)

    def ask(self, cell: Cell) -> None:
        """After the end, about the board before the last move."""
        from minewise.screen.views.asking import AskingView

        if self.session.game.is_over:
            replay = self.session.reviewer.replay
            self.shell.open(AskingView(replay.position_before(len(replay) - 1), cell))
        elif not self._is_held_up:
            self.remark = ""
            self.coaching.find_hint(about=cell)

    def action_odds(self) -> None:
        if not self._is_held_up:
            self.remark = ""
            self.coaching.toggle_odds()

    def back(self) -> bool:
        ending, self.remark = self.coaching.ending, ""
        if self._dealing.is_busy:
            self._dealing.cancel()
            self.remark = "The deal was cancelled."
        elif ending and ending.step is not None:
            ending.turn(-ending.place)
        elif self._is_hidden or not self.coaching.put_away():
            return False
        self.redraw()
        return True

    def action_analyse(self) -> None:
        from minewise.rules.excerpt import Excerpt

        is_unranked = self.session.ask_for_analysis()
        remark = "This is a copy. Your game waits, and can no longer set a best time." if is_unranked else ""
        self.shell.analyse(Excerpt.of(self.position), remark)

    # Other games.

    def _start(self, setup: Setup | None) -> None:
        if setup is None:
            return
        replaced, left = self.session, self._left or self.session
        replaced.abandon()
        self.shell.settings.remember_board(setup.size, setup.deal, setup.guesses)
        self.shell.play(Session.start(setup, replaced.record.interface, replaced.store))
        self._left = left if left.game.first else None
        self.redraw()

    def action_fresh(self) -> None:
        self._start(self.session.another(Setup.last(self.shell.settings)))

    def action_retry(self) -> None:
        self._start(Setup.fixed(read_code(self.session.code)))

    def action_new_game(self) -> None:
        from minewise.screen.views.dialogs import NewGameDialog

        self.app.push_screen(NewGameDialog(Setup.last(self.shell.settings)), self._start)

    def action_undo(self) -> None:
        session, left = self.session, self._left
        if session.game.status is Status.LOST:
            self.shell.play(session.take_back(), "Taken back. This try sets no best time.")
        elif left:
            session.abandon()
            self.shell.settings.remember_board(*left.record.category)
            if not left.game.is_over:
                left = Session.resume(left.record, session.record.interface, session.store)
                left.unpause()
            self.shell.play(left)
        else:
            self.say(f"{self.key_for('undo')} takes back a loss, or a fresh board that you have not touched.")

    def action_review(self) -> None:
        from minewise.screen.views.review.view import ReviewView

        self.shell.open(ReviewView(self.session.reviewer), "Games")

    def action_copy(self) -> None:
        from minewise.screen.views.text_views import CodeView

        self.shell.open(CodeView(self.session.code))
