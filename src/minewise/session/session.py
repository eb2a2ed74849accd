"""One game in play."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from minewise.dealing.deals import PROMISES, Deal, check_deal, deal_or_step_down, randomness
from minewise.dealing.guesses import Guesses, Rule
from minewise.errors import DealError
from minewise.formats.code import write_code
from minewise.rules.game import Game, Status
from minewise.rules.grid import Cell
from minewise.rules.layout import Layout
from minewise.rules.mouse import Click, ClickKind
from minewise.rules.moves import Action, Effect, Move, Outcome
from minewise.session.clock import Clock
from minewise.session.setup import Setup
from minewise.store.records import FrontEnd, Interface, Mark, Record
from minewise.store.schema import StoreError
from minewise.store.store import Store

if TYPE_CHECKING:  # The coach is imported when it is first asked, to keep it off the way to the first prompt.
    from minewise.coach.walkthrough import Walkthrough
    from minewise.progress.judging import Reviewer
    from minewise.solver.analysis import Analysis

START_ANYWHERE = "Start anywhere: the first cell is never a mine in this deal."

_PARTING_SECONDS = 0.1


class Dealt(NamedTuple):
    layout: Layout
    deal: Deal


class Session:
    """A game with its clock, its record and its coach. Each move is stored before `play` returns."""

    def __init__(self, record: Record, store: Store, seed: int | None = None) -> None:
        self.record = record
        self.store = store
        self.clock = Clock(record.seconds)
        self.is_best_time = False
        self.is_first_game = False
        """Whether no game had been saved when it began."""
        self._seed = seed
        self._notices: list[str] = []
        self._dealt: Dealt | None = None
        self.hint: Walkthrough | None = None
        """The one that is being read. It lasts through flags, until a cell is opened."""
        if record.rule.guesses is not Guesses.LUCK:
            from minewise.coach.referee import referee_for

            record.game.referee = referee_for(record.rule)

    @classmethod
    def start(cls, setup: Setup, interface: Interface, store: Store) -> Session:
        def layout_for(first: Cell) -> Layout:
            return setup.board.layout if setup.board else session._take_deal(first)

        record = Record(Game(setup.size, layout_for), interface, setup.deal, setup.daily, clicks=[])
        record.rule = Rule.of(setup.guesses, setup.size, setup.deal, setup.seed)
        session = cls(record, store, setup.seed)
        store.begin_game()
        session.is_first_game = bool(store.is_empty())
        tried_today = setup.daily and store.has_daily(setup.daily, setup.size, setup.deal)
        if setup.deal is Deal.FIXED or setup.seed is not None or tried_today:
            record.marks.add(Mark.KNOWN)
        if not interface.at_terminal:
            record.marks.add(Mark.PIPED)
        if not setup.board:
            try:
                check_deal(setup.size, setup.deal)
            except DealError:
                session._step_down(Deal.SAFE, "on so full a board")
        if setup.board and setup.board.first:
            session._make(Move(Action.REVEAL, setup.board.first))  # No click: the code opened it.
        return session

    @classmethod
    def resume(cls, record: Record, interface: Interface, store: Store) -> Session:
        """Carry on with an unfinished game, abandoned or not. Its clock waits for `unpause`."""
        session, record.abandoned = cls(record, store), False
        if record.is_imported or {interface.front_end, record.interface.front_end} != {FrontEnd.PLAY}:
            record.marks.add(Mark.RESUMED)  # Its board stayed on screen while the clock stood still.
        if not interface.at_terminal:
            record.marks.add(Mark.PIPED)
        record.interface = interface
        session._save()
        return session

    @classmethod
    def last_or_new(cls, setup: Setup, interface: Interface, store: Store) -> Session:
        """The front end's unfinished game, or else a new one."""
        with suppress(StoreError):
            if unfinished := store.latest_unfinished(interface.front_end):
                return cls.resume(unfinished, interface, store)
        return cls.start(setup, interface, store)

    @classmethod
    def retry(
        cls, reviewer: Reviewer, moves_kept: int, interface: Interface, store: Store, seconds: float = 0.0
    ) -> Session:
        """A new, unranked game on its last layout and by its rule, with the first moves already made."""
        game = reviewer.replay.game_before(moves_kept)
        record = Record(game, interface, Deal.FIXED, marks={Mark.RETRIED}, rule=reviewer.record.rule)
        record.seconds = max(seconds, game.moves[-1].seconds) if game.moves else 0.0
        session = cls(record, store)
        store.begin_game()
        session.unpause()
        session._save()
        return session

    def take_back(self) -> Session:
        """After a loss: a retry from just before the fatal move, with the clock where it stopped."""
        kept, record = len(self.game.moves) - 1, self.record
        session = self.retry(self.reviewer, kept, record.interface, self.store, record.seconds)
        session.record.question_marks = set(self.record.question_marks)
        return session

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def is_under_way(self) -> bool:
        return self.game.first is not None and self.record.status == Status.PLAYING

    @property
    def any_cell_is_safe(self) -> bool:
        """Whether the next reveal is a first one that is protected, which no position shows."""
        is_protected = self.record.deal not in (Deal.RANDOM, Deal.FIXED) or self.game.referee is not None
        return self.game.first is None and is_protected

    @property
    def is_saved(self) -> bool:
        return self.record.id is not None and not self.store.is_failing

    @property
    def code(self) -> str:
        return self.record.code

    def take_notices(self) -> list[str]:
        """What the player has not been told yet."""
        notices, self._notices = self._notices, []
        return [*self.store.take_notices(), *notices]

    def another(self, last: Setup) -> Setup:
        """A fresh board of the same kind. After a given layout, that is by the `last` rules."""
        was_given = self.record.deal in (Deal.FIXED, Deal.IMPORTED)
        deal, guesses = (last.deal, last.guesses) if was_given else self.record.category[1:]
        return Setup(self.game.size, deal, guesses=guesses)

    def needs_deal(self, cell: Cell) -> bool:
        """Whether revealing the cell has to wait for a no-guess board, which can take seconds."""
        waiting = self.game.first is None and self._dealt is None and self.record.deal.is_no_guess
        return waiting and not self.game.position.is_flagged(cell)

    def deal(self, first: Cell) -> Dealt:
        """Choose a layout. It changes nothing, so it can run on another thread; pass it to `begin`."""
        return Dealt(*deal_or_step_down(self.game.size, self.record.deal, first, randomness(self._seed)))

    def begin(self, first: Cell, dealt: Dealt) -> Outcome:
        self._dealt = dealt
        return self.play(Action.REVEAL, first)

    def _take_deal(self, first: Cell) -> Layout:
        layout, deal = self._dealt or self.deal(first)
        if deal is not self.record.deal:
            self._step_down(deal, "from that cell")
        return layout

    def _step_down(self, deal: Deal, where: str) -> None:
        self._notices.append(
            f"The {self.record.deal.in_words} deal is not possible {where}, "
            f"so this is the {deal.in_words} deal: "
            f"{PROMISES[deal]}{'' if deal.is_no_guess else ', and you may have to guess'}."
        )
        self.record.deal = deal

    def flag(self, cell: Cell, *, with_question_marks: bool) -> Outcome:
        """From nothing to a flag, then to a question mark if those are wanted, and back to nothing."""
        notes = self.record.question_marks
        if with_question_marks and cell in notes and not self.game.is_open(cell):
            notes.remove(cell)
            self.waste(ClickKind.RIGHT, cell)
            return Outcome(Move(Action.FLAG, cell), Effect.UNFLAGGED)
        if with_question_marks and self.game.position.is_flagged(cell):
            notes.add(cell)
        return self.play(Action.FLAG, cell)

    def flag_around(self, cell: Cell) -> Outcome | None:
        """Flag a number's covered neighbours, for a click each, if they must all be mines. Else None."""
        position = self.game.position
        covered = [near for near in self.game.grid.neighbours(cell) if position.number(near) is None]
        if position.number(cell) != len(covered):
            return None
        outcomes = [self.play(Action.FLAG, near) for near in covered if not position.is_flagged(near)]
        return outcomes[-1] if outcomes else None

    def play(self, action: Action, cell: Cell, kind: ClickKind | None = None) -> Outcome:
        """`kind` is how it counts, if not as a key's move would."""
        move = Move(action, cell, self.clock.seconds)
        if not self.game.is_over:
            self._count(Click(kind or ClickKind.of(action), cell, move.seconds))
        outcome = self._make(move)
        if self.is_under_way and not outcome.effect.counts:
            self._save()
        elif self.game.first is None and self.game.mines_left == self.game.size.mines:
            self.record.clicks = []  # Before the first reveal, clicks count only while a flag stands.
        return outcome

    def _make(self, move: Move) -> Outcome:
        game = self.game
        outcome = game.make(move)
        if len(game.moves) - 1 in game.redrawn:
            self.record.code = write_code(game.dealt_layout, game.first)
        if outcome.effect is Effect.FLAGGED:
            self.record.question_marks.discard(move.cell)
        if outcome.targets:
            self.hint = None
        if outcome.effect.counts:
            if game.is_over:
                self.clock.stop(at=outcome.move.seconds)
            self.unpause()
            self._save()
            if game.status is Status.WON:
                fastest = self.store.fastest(self.record.category)
                self.is_best_time = self.is_saved and fastest == self.record.id
        return outcome

    def waste(self, kind: ClickKind, cell: Cell | None) -> None:
        """Count a click that was no move at all, such as one off the board."""
        if self.is_under_way:
            self._count(Click(kind, cell, self.clock.seconds))
            self._save()

    def _count(self, click: Click) -> None:
        if self.record.clicks is not None:
            self.record.clicks.append(click)

    def pause(self) -> None:
        if self.clock.is_running:
            self.clock.stop()
            self._save()

    def unpause(self) -> None:
        if self.is_under_way:
            self.clock.start()

    def mark(self, mark: Mark) -> None:
        if mark not in self.record.marks and not self.game.is_over:
            self.record.marks.add(mark)
            self._save()

    def abandon(self) -> None:
        """Give the game up for another."""
        if self.is_under_way:
            self.clock.stop()
            self.record.abandoned = True
            self._save()

    def close(self) -> None:
        """Leave the game, to be resumed if it is under way. Verdicts that take long are found later."""
        self.pause()
        self.store.retry()
        if self.game.is_over and self.is_saved:
            judging = Thread(target=self.reviewer.all_moves, daemon=True)
            judging.start()
            judging.join(_PARTING_SECONDS)

    def _save(self) -> None:
        self.record.seconds = self.clock.seconds
        if self.game.first is not None:
            self.store.save(self.record)

    def ask_for_hint(self, name: Callable[[Cell], str]) -> Callable[[], Walkthrough]:
        """Mark the game as hinted, and return the search, which can run on another thread."""
        from minewise.coach.hints import next_hint, remark
        from minewise.solver.analysis import analyse

        if self.any_cell_is_safe:
            return lambda: remark(START_ANYWHERE)
        self.mark(Mark.HINTED)
        position, near = self.game.position, self.game.moves[-1].cell if self.game.moves else None
        forgives = self.game.referee is not None
        return lambda: next_hint(analyse(position), near, name, forgives=forgives).walkthrough

    def ask_about(self, cell: Cell, name: Callable[[Cell], str]) -> Callable[[], Walkthrough]:
        """The same, for one cell. An open one costs nothing."""
        from minewise.coach.asking import about
        from minewise.solver.analysis import analyse

        if self.any_cell_is_safe:
            return self.ask_for_hint(name)
        if not self.game.is_open(cell):
            self.mark(Mark.HINTED)
        position = self.game.position
        return lambda: about(analyse(position), cell, name).walkthrough

    def ask_for_chances(self) -> Callable[[], Analysis] | None:
        """Mark the game as helped, and return the count, which can run on another thread.

        None before a first cell that the deal protects, where there is nothing to show.
        """
        from minewise.solver.analysis import analyse

        if self.any_cell_is_safe:
            return None
        self.mark(Mark.CHANCES)
        return partial(analyse, self.game.position)

    def ask_for_analysis(self) -> bool:
        """Mark a game under way as helped, since its position is to be analysed. Returns whether it was."""
        if self.is_under_way:
            self.mark(Mark.CHANCES)
        return self.is_under_way

    @cached_property
    def reviewer(self) -> Reviewer:
        """The verdicts on the game, once it is over."""
        from minewise.progress.judging import Reviewer

        return Reviewer(self.record, self.store)

    def verdict(self, name: Callable[[Cell], str]) -> str:
        """How a finished game went, in a line or two. It can run on another thread."""
        return self.reviewer.reason(name).walkthrough.page.text


def give_away(record: Record, store: Store) -> None:
    """Its mines or its safe cells are about to be shown. If it is ever resumed, it sets no best time."""
    if record.abandoned and (game_id := record.id) and not record.marks:
        record.marks.add(Mark.KNOWN)
        store.add_marks(game_id, record.marks)
