"""A puzzle in play. It has one try."""

from collections.abc import Callable

from minewise.coach.highlights import Highlight, Phrase, Role, Sketch
from minewise.coach.hints import where_to_look
from minewise.coach.phrases import Namer, listed
from minewise.coach.proving.proofs import Proof, easiest_proof
from minewise.coach.reviewing.move_patterns import proof_for_player
from minewise.coach.reviewing.verdicts import JudgedMove
from minewise.coach.walkthrough import Page, Walkthrough
from minewise.guessing.guess import best_guess
from minewise.rules.grid import Cell, set_of
from minewise.rules.moves import Action, Effect, Outcome
from minewise.solver.analysis import analyse, chance_of_any
from minewise.training.exercise import Exercise, Goal, Label, a_risk
from minewise.training.puzzles import Puzzle

NO_ODDS = "A puzzle shows no odds: they would give the answer away."
_MOST_NAMED = 4
_SAID_OF = (Action.REVEAL, "is safe", "are safe"), (Action.FLAG, "is a mine", "are mines")


class Drill(Exercise):
    """Find a safe cell, or if there is none, a fair guess. Flags are the player's own notes."""

    def __init__(self, label: Label, puzzle: Puzzle, task: str, name: Namer) -> None:
        super().__init__(label, puzzle.start(), Goal.SAFE, Page([Phrase(task)]), name)
        self.puzzle, self.focus = puzzle, puzzle.focus
        self.on_hint: Callable[[Exercise], None] = lambda _: None
        self._as_given = analyse(self.game.position)
        self._hint: Walkthrough | None = None

    @property
    def is_showing_hint(self) -> bool:
        return self.walkthrough is self._hint

    def hint(self) -> None:
        """First where to look, for half the credit. Asked for again while that is on view, the answer."""
        if self.is_showing_hint:
            self.give_up()
            return
        proof, self.is_hinted = self._easiest(None), True
        page = where_to_look(proof, self._name) if proof else Page([Phrase("No cell is sure to be safe.")])
        self.walkthrough = self._hint = Walkthrough([page], None)
        self._hint.pattern = proof.pattern if proof else None
        self.on_hint(self)

    def give_up(self) -> None:
        self._miss("Given up.", None)

    def ask(self, cell: Cell) -> None:
        if self.is_done:
            super().ask(cell)
        else:
            self._say("That would give the answer away.")

    def _easiest(self, near: Cell | None) -> Proof | None:
        safe = self._as_given.proved_safe
        return easiest_proof(self._as_given, safe, near) if safe else None

    def _solution(self) -> Sketch:
        return dict.fromkeys(self._as_given.safe, Highlight(Role.SAFE))

    def _allows(self, tried: Outcome) -> bool:
        if tried.effect is Effect.FLAGGED:
            return True
        analysis, targets = analyse(self.game.position), set_of(tried.targets)
        if not analysis.proved_safe:
            self._judge_guess(analysis, tried)
        elif chance := chance_of_any(analysis, targets):
            self._hit(tried, chance)
        else:
            self._solve(easiest_proof(analysis, targets, tried.move.cell))
        return False

    def _solve(self, proof: Proof) -> None:
        words = "Right. After a hint, that counts as half solved." if self.is_hinted else "Right."
        self._end_by_proof(words, proof, self._solution())

    def _hit(self, tried: Outcome, chance: float) -> None:
        fault = "is a mine" if tried.move.action is Action.REVEAL else "was sure to hit a mine"
        fault = fault if chance == 1 else f"was a guess, with {a_risk(chance)}"
        self._miss(f"No: {self._named(tried.move)} {fault}.", tried.move.cell)

    def _miss(self, words: str, cell: Cell | None) -> None:
        self.wrong_cell = cell
        if proof := self._easiest(cell):
            self._end_by_proof(words, proof, self._solution(), is_right=False)
        else:
            best = best_guess(self._as_given)
            answer = f"It takes a guess, and the best is {self._name(best.cell)}, with {a_risk(best.chance)}."
            self._say(f"{words} {answer}")
            self.shows_odds = True
            self._finish(is_right=False)

    def _refuse_guess(self, judged: JudgedMove, lead: str = "It did take a guess, but ") -> None:
        super()._refuse_guess(judged, lead)
        self._finish(is_right=False)


class MistakeDrill(Drill):
    """Only what the missed proof decides answers it. So a flag is a move here, and no note."""

    def __init__(self, label: Label, puzzle: Puzzle, missed: Proof, name: Namer) -> None:
        task = "You missed this in a game, turned another way. What do these numbers prove? Open or flag it."
        super().__init__(label, puzzle, task, name)
        self._missed, self._answers = missed, puzzle.answers()

    def _easiest(self, near: Cell | None) -> Proof:
        return self._missed

    def _solution(self) -> Sketch:
        return {
            cell: Highlight(Role.MINE if it is Action.FLAG else Role.SAFE)
            for cell, it in self._answers.items()
        }

    def _allows(self, tried: Outcome) -> bool:
        analysis, cell, grid = self._as_given, tried.move.cell, self.game.grid
        is_flag, targets = tried.effect is Effect.FLAGGED, set_of(tried.targets) or grid.only(cell)
        chance = chance_of_any(analysis, targets)
        if is_flag and chance < 1:
            self._miss(f"No: {self._name(cell)} {'need not be' if chance else 'is not'} a mine.", cell)
        elif chance and not is_flag:
            self._hit(tried, chance)
        elif answered := targets & grid.set_of(self._answers):
            self._solve(proof_for_player(analysis, answered, cell))
        else:
            if is_flag:
                self.game.flag(cell)
            self._look_here()
        return False

    def _look_here(self) -> None:
        page = where_to_look(self._missed, self._name)
        numbers = listed([self._name(cell) for cell in list(page.sketch)[:_MOST_NAMED]] or ["the mines left"])
        self._say(f"True, but look here: what else follows from {numbers}?", sketch=page.sketch)

    def _miss(self, words: str, cell: Cell | None) -> None:
        """What was missed is told in full, but for the cell that the words are about."""
        self.wrong_cell, told = cell, [words]
        for action, one, several in _SAID_OF:
            if names := [self._name(at) for at, it in self._answers.items() if it is action and at != cell]:
                told.append(f"{listed(names[:_MOST_NAMED])} {one if len(names) == 1 else several}.")
        self._say(" ".join(told), self._missed, self._solution())
        self._finish(is_right=False)
