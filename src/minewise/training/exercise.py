"""One board with one thing to do on it. A move is judged before it is made, so luck counts for nothing."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from minewise.coach.asking import about
from minewise.coach.highlights import Highlight, Phrase, Role, Sketch
from minewise.coach.hints import next_hint
from minewise.coach.phrases import Namer, claim_of
from minewise.coach.proving.proofs import Proof, easiest_proof
from minewise.coach.reviewing.commentary import commentary
from minewise.coach.reviewing.verdicts import JudgedMove, Verdict, judge_move
from minewise.coach.telling.explanation import Explanation
from minewise.coach.walkthrough import Page, Walkthrough, naming
from minewise.rules.edge import unfinished_numbers
from minewise.rules.game import Game
from minewise.rules.grid import Cell, set_of
from minewise.rules.moves import Action, Effect, Move, Outcome
from minewise.session.clock import Clock
from minewise.solver.analysis import Analysis, analyse, chance_of_any
from minewise.solver.techniques import Technique
from minewise.words import percent

_EASIEST_FIRST = list(Technique)


class Goal(StrEnum):
    WATCH = "watch"
    SAFE = "safe"
    """Open one provably safe cell."""
    FLAG = "flag"
    """Flag every provable mine."""
    CLEAR = "clear"
    CHORD = "chord"
    """Clear the board by chords alone."""
    GUESS = "guess"


class Label(NamedTuple):
    name: str
    subject: str = ""
    place: str = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, self))


class Scene(NamedTuple):
    """A page, with the board as it then stands."""

    page: Page
    game: Game
    odds: Mapping[Cell, float] = MappingProxyType({})
    """Those that are shown."""


class Exercise:
    """As in a lesson: a wrong move is explained and not made, and the player tries again."""

    def __init__(
        self,
        label: Label,
        game: Game,
        goal: Goal,
        task: Page,
        name: Namer,
        taught: Technique = Technique.GUESS,
    ) -> None:
        """A move that only a technique beyond `taught` proves was a guess to the player, and is not made."""
        self.label = label
        self.game = game
        self.goal = goal
        self.clock = Clock()
        self.is_done = goal is Goal.WATCH
        self.is_right = self.is_hinted = self.shows_odds = False
        self.new_move: Action | None = None
        """One that the player makes here for the first time, so that a front end tells its key."""
        self.knows_chords = True
        self.wrong_cell: Cell | None = None
        """Where the move was made that is being explained as wrong."""
        self.focus: Collection[Cell] | None = None
        """If given, the rest of the board is dimmed."""
        self.on_done: Callable[[Exercise], None] = lambda _: None
        self._name = name
        self._taught = taught
        self.task = self.walkthrough = Walkthrough([task], None)
        """`walkthrough` is what is being said now."""
        self.clock.start()

    @property
    def scene(self) -> Scene:
        """A proof hides the odds."""
        odds = odds_in(self.game) if self.shows_odds and self.walkthrough.step is None else {}
        return Scene(self.walkthrough.page, self.game, odds)

    def play(self, action: Action, cell: Cell) -> Outcome | None:
        """The outcome, or None if the move was not made. `walkthrough` then says why."""
        if self.is_done:
            return None
        self.wrong_cell = None
        if action is Action.CHORD and not self.knows_chords:
            self._say(f"{self._name(cell)} is open already. Choose one of the covered cells.")
            return None
        tried = self.game.copy().make(Move(action, cell))
        if tried.effect.counts and tried.effect is not Effect.UNFLAGGED and not self._allows(tried):
            return None
        outcome = self.game.make(tried.move)
        if outcome.effect.counts:
            self.task = self.walkthrough = Walkthrough([Page(self.task.page.words)], None)
            if self.game.is_over or self._has_flagged_all():
                self._end(
                    "Right: that is all of them." if self.goal is Goal.FLAG else "Cleared, with no guess."
                )
        return outcome

    def hint(self) -> None:
        self.wrong_cell = None
        position, analysis = self.game.position, analyse(self.game.position)
        unflagged = analysis.proved_mines & ~position.flags
        flags = {at: self.game.flags_around(at).bit_count() for at in unfinished_numbers(position)}
        ready = [at for at in flags if flags[at] == position.number(at)]
        if self.goal is Goal.CHORD and ready:
            lit = Highlight(Role.NUMBER)
            number = Phrase(f"The {position.number(ready[0])} at {self._name(ready[0])}", lit)
            page = Page([number, Phrase(" has all its flags. Chord on it.")], {ready[0]: lit}, ready[:1])
            self.walkthrough = Walkthrough([page], None)
        elif self.goal in (Goal.FLAG, Goal.CHORD) and unflagged:
            self._say("This cell is a mine.", easiest_proof(analysis, unflagged))
            self.walkthrough.turn(1)
        else:
            self.walkthrough = next_hint(analysis, None, self._name).walkthrough

    def ask(self, cell: Cell) -> None:
        self.wrong_cell = None
        self.walkthrough = about(analyse(self.game.position), cell, self._name).walkthrough

    def _allows(self, tried: Outcome) -> bool:
        """Whether to make the move. If not, or if it ends the exercise, `walkthrough` is set."""
        analysis, cell = analyse(self.game.position), tried.move.cell
        if tried.effect is Effect.FLAGGED:
            return self._allows_flag(analysis, cell)
        if self.goal is Goal.GUESS:
            self._judge_guess(analysis, tried)
            return False
        chance = chance_of_any(analysis, set_of(tried.targets))
        if chance == 1 and tried.move.action is Action.REVEAL:
            self._refuse(f"Taken back: {self._name(cell)} is a mine.", cell, self._proof(analysis, cell))
        elif chance:
            guess = f"{self._named(tried.move)} was a guess, with {a_risk(chance)}"
            proof = easiest_proof(analysis, analysis.proved_safe, cell)
            self._refuse(f"Taken back: {guess}. Another cell is sure to be safe.", cell, proof)
        elif tried.move.action is Action.REVEAL and self._is_beyond_the_lesson(analysis, cell):
            self._say_not_yet(cell, "safe")
        elif self.goal is Goal.CHORD and tried.move.action is Action.REVEAL:
            self._say(
                "That cell is safe, but open it by a chord: flag a number's mines, then play the number."
            )
        elif self.goal is Goal.FLAG:
            self._say("That is safe, but this board is about flags. Flag the mines first.")
        elif self.goal is Goal.SAFE:
            taught = [safe for safe in analysis.safe if not self._is_beyond_the_lesson(analysis, safe)]
            proof = easiest_proof(analysis, set_of(tried.targets), cell)
            self._end_by_proof("Right.", proof, dict.fromkeys(taught, Highlight(Role.SAFE)))
        else:
            return True
        return False

    def _named(self, move: Move) -> str:
        name = self._name(move.cell)
        return name if move.action is Action.REVEAL else f"the chord on {name}"

    def _allows_flag(self, analysis: Analysis, cell: Cell) -> bool:
        chance = analysis.chance(cell) or 0.0
        if chance == 0:
            self._refuse(f"No flag there: {self._name(cell)} is safe.", cell, self._proof(analysis, cell))
        elif chance < 1:
            self._refuse(
                f"No flag there: {self._name(cell)} need not be a mine. Its risk is {percent(chance)}.", cell
            )
        elif self._is_beyond_the_lesson(analysis, cell):
            self._say_not_yet(cell, "a mine")
        else:
            return True
        return False

    def _is_beyond_the_lesson(self, analysis: Analysis, cell: Cell) -> bool:
        needed = self._proof(analysis, cell).technique
        return _EASIEST_FIRST.index(needed) > _EASIEST_FIRST.index(self._taught)

    def _say_not_yet(self, cell: Cell, what: str) -> None:
        self._say(
            f"Not yet: {self._name(cell)} is {what}, but it takes a later lesson to see why. "
            "Find a cell that this lesson proves."
        )

    def _has_flagged_all(self) -> bool:
        position = self.game.position
        return self.goal is Goal.FLAG and analyse(position).proved_mines == position.flags

    def _judge_guess(self, analysis: Analysis, tried: Outcome) -> None:
        judged, self.shows_odds = judge_move(tried.move, tried.targets, analysis), True
        if judged.verdict is Verdict.FORCED_GUESS:
            risk = a_risk(judged.chance or 0)
            self._end(f"Right: {self._named(tried.move)}, with {risk}, is a fair guess, mine or no mine.")
        else:
            self._refuse_guess(judged)

    def _refuse_guess(self, judged: JudgedMove, lead: str = "Taken back: ") -> None:
        self.walkthrough, self.wrong_cell = commentary(judged, self._name, lead), judged.move.cell

    def _proof(self, analysis: Analysis, cell: Cell) -> Proof:
        return easiest_proof(analysis, self.game.grid.only(cell), cell)

    def _say(self, words: str, proof: Proof | None = None, sketch: Sketch | None = None) -> None:
        """With a `proof` to turn to."""
        page = naming(words, sketch or {}, self._name)
        explanation = Explanation(proof, self._name) if proof else None
        self.walkthrough = Walkthrough(
            [page], None, explanation, claim_of(proof, self._name) if proof else ""
        )

    def _refuse(self, words: str, cell: Cell, proof: Proof | None = None) -> None:
        self.wrong_cell = cell
        self._say(words, proof)

    def _end(self, words: str) -> None:
        self._say(words)
        self._finish(is_right=True)

    def _end_by_proof(self, words: str, proof: Proof, sketch: Sketch, *, is_right: bool = True) -> None:
        """The board stays as it was, so that the proof can be read on it."""
        self._say(f"{words} {claim_of(proof, self._name)}.", proof, sketch)
        self._finish(is_right=is_right)

    def _finish(self, *, is_right: bool) -> None:
        self.clock.stop()
        self.is_done, self.is_right = True, is_right
        self.on_done(self)


class Demonstration(Exercise):
    """Pages to read, on a board that may be played on from one to the next."""

    def __init__(self, label: Label, scenes: Sequence[Scene], name: Namer) -> None:
        super().__init__(label, scenes[0].game, Goal.WATCH, scenes[0].page, name)
        self.scenes = scenes
        self.task = self.walkthrough = Walkthrough([scene.page for scene in scenes], None)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.walkthrough.place]


def odds_in(game: Game) -> dict[Cell, float]:
    """Of a mine, in each covered cell that has no flag."""
    position, analysis = game.position, analyse(game.position)
    return {cell: analysis.chance(cell) or 0.0 for cell in game.grid.cells(position.covered ^ position.flags)}


def a_risk(chance: float) -> str:
    return f"a risk of {percent(chance)}"
