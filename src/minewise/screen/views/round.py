"""A round of puzzles: starting one, and its end, with how it went and what to do next."""

from typing import ClassVar

from rich.text import Text

from minewise.coach.phrases import in_words
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.advice import Habit, Topic
from minewise.dealing.deals import randomness
from minewise.presentation import clipboard
from minewise.presentation.labels import cell_name
from minewise.presentation.wording import exact_duration
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.shell import SEE_PATTERN, Shell, View
from minewise.screen.views.exercise import Ending, ExerciseView
from minewise.screen.views.scores import change_of, mark_of
from minewise.screen.views.sprint import SprintView
from minewise.screen.widgets.panels import GAP, Panel, Row
from minewise.store.records import RoundMode
from minewise.store.schema import StoreError
from minewise.training.practice import (
    NOT_KEPT,
    ROUND,
    Attempt,
    Puzzles,
    Round,
    fresh,
    hard_points,
    mixed,
)
from minewise.training.sprint import Sprint
from minewise.training.today import daily_answer, puzzle_line


def round_view(chosen: Round) -> View:
    if isinstance(chosen, Sprint):
        return SprintView(chosen)
    return ExerciseView(chosen, lambda: RoundEnd(chosen))


def start_round(
    shell: Shell, puzzles: Puzzles, if_none: str = "", most: int = ROUND, mode: RoundMode | None = None
) -> None:
    try:
        chosen = Round(puzzles, shell.store, cell_name, most, mode)
    except StoreError as error:
        shell.view.say(f"There are no puzzles now: {error}.")
        return
    if chosen.size:
        _open(shell, chosen)
    else:
        shell.view.say(if_none)


def _open(shell: Shell, chosen: Round) -> None:
    if shell.tab == "Puzzles" and shell.view.opened_from:  # Rounds follow each other, and don't pile up.
        shell.replace(round_view(chosen))
    else:
        shell.open(round_view(chosen), "Puzzles")


def start_mixed_round(shell: Shell) -> None:
    start_round(shell, mixed(shell.store, randomness(None)))


def start_drilling(shell: Shell, topic: Topic) -> None:
    """A sprint trains the hand to be both quick and sure."""
    if isinstance(topic, Pattern):
        start_round(shell, fresh([topic], randomness(None)))
    elif topic is Habit.GUESSING:
        start_round(shell, hard_points(randomness(None)), mode=RoundMode.GUESSING)
    else:
        start_sprint(shell)


def start_sprint(shell: Shell) -> None:
    _open(shell, Sprint(shell.store, cell_name, randomness(None)))


def copy_line(view: View, line: str) -> None:
    view.app.copy_to_clipboard(line)  # The terminal may or may not act on this, and never says.
    view.say("Copied." if clipboard.copy(line) else "If it does not paste, hold Shift and select it.")


class RoundEnd(Ending):
    KEYS: ClassVar[KeyTable] = {
        "After a round": [
            Key("enter space e", "close", "Leave the puzzles"),
            Key("p", "drill", "Drill the pattern that cost you most"),
            Key("c", "copy", "Copy the daily puzzle's line"),
            *Ending.READING,
        ]
    }

    def __init__(self, played: Round) -> None:
        super().__init__()
        self._round = played
        self._line = puzzle_line(daily) if (daily := daily_answer(played.answers)) else ""

    @property
    def pattern(self) -> Pattern | None:
        """The one that cost most, or else the only one that there was."""
        met = {result.puzzle.pattern for result in self._round.results}
        return self._round.weakest or (met.pop() if len(met) == 1 else None)

    def contents(self) -> list[Panel]:
        played, look = self._round, self.look
        head = Text(f"{'Time':>10}" + f"{'Rating':>9}" * played.is_rated, look.faint)
        rows = [Row(Text("Pattern", look.faint), Text(" " * 6), head, is_spare=True)]
        rows += [self._row(place, result) for place, result in enumerate(played.results, 1)]
        if played.is_rated:
            rating = Text(str(round(played.rating.points)), look.strong) + self._change(played.change)
            rows += [GAP, Row(Text("Your rating", look.strong), Text(" " * 6), rating)]
        if not played.is_saved:
            rows.append(Row(Text(NOT_KEPT, look.warning)))
        solved = sum(answer.solved for answer in played.answers)
        colour = look.palette.gold if solved == len(played.results) else None
        line = [Panel("To tell a friend", [Row(Text(self._line))])] if self._line else []
        results = Panel(f"{solved} of {len(played.results)} solved", rows, colour)
        return [results, *line, self.what_next(*self.offers())]

    def _row(self, place: int, result: Attempt) -> Row:
        look, (puzzle, answer, change) = self.look, result
        lead = Text.assemble((f"{place:2} ", look.faint), mark_of(look, answer and answer.credit), "  ")
        tail = Text(f"{exact_duration(answer.seconds) if answer else '':>10}", look.faint)
        tail += self._change(change) if answer and answer.is_rated else " " * 9 * self._round.is_rated
        return Row(Text.assemble(f"{puzzle.label:17}", (result.verdict, look.faint)), lead, tail)

    def _change(self, change: int) -> Text:
        text = change_of(self.look, change)
        text.align("right", 9)
        return text

    def offers(self) -> list[Offer]:
        offers = [("copy", "Copy that line")] if self._line else []
        if pattern := self.pattern:
            why = ", which cost you most" if self._round.weakest else ""
            offers += [("drill", f"Drill {in_words(pattern)}{why}"), (SEE_PATTERN, "See how it works")]
        return [*offers, ("app.practise", "A mixed round, at your rating"), ("close", "Done for now")]

    def footer(self) -> list[Offer]:
        drill = [("drill", "Drill")] if self.pattern else []
        return [*drill, ("app.practise", "Mixed round"), ("close", "Done")]

    def why_not(self, action: str) -> str:
        if action == "drill" and not self.pattern:
            return "No pattern cost you anything in this round."
        return "Only a daily puzzle has a line to copy." if action == "copy" and not self._line else ""

    def action_drill(self) -> None:
        if self.pattern:
            start_drilling(self.shell, self.pattern)

    def action_copy(self) -> None:
        copy_line(self, self._line)
