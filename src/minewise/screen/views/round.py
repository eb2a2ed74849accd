"""A round of puzzles: starting one, and its end, with how it went and what to do next."""

from typing import ClassVar

from rich.text import Text

from minewise.coach.phrases import in_words
from minewise.coach.proving.patterns import Pattern
from minewise.dealing.deals import randomness
from minewise.presentation import clipboard
from minewise.presentation.labels import cell_name
from minewise.presentation.wording import exact_duration
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.shell import SEE_PATTERN, Shell, View
from minewise.screen.views.exercise import Ending, ExerciseView
from minewise.screen.views.scores import change_of, mark_of
from minewise.screen.widgets.panels import GAP, Panel, Row
from minewise.store.schema import StoreError
from minewise.training.practice import (
    NOT_KEPT,
    ROUND,
    Attempt,
    Puzzles,
    Round,
    fresh,
    mixed,
)
from minewise.training.today import puzzle_line


def round_view(chosen: Round) -> View:
    return ExerciseView(chosen, lambda: RoundEnd(chosen))


def start_round(shell: Shell, puzzles: Puzzles, if_none: str = "", most: int = ROUND) -> None:
    try:
        chosen = Round(puzzles, shell.store, cell_name, most)
    except StoreError as error:
        shell.view.say(f"There are no puzzles now: {error}.")
        return
    if not chosen.size:
        shell.view.say(if_none)
    elif shell.tab == "Puzzles" and shell.view.opened_from:  # Rounds follow each other, and don't pile up.
        shell.replace(round_view(chosen))
    else:
        shell.open(round_view(chosen), "Puzzles")


def start_mixed_round(shell: Shell) -> None:
    start_round(shell, mixed(shell.store, randomness(None)))


def start_pattern_round(shell: Shell, pattern: Pattern) -> None:
    start_round(shell, fresh([pattern], randomness(None)))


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
        self._line = next((puzzle_line(answer) for answer in played.answers if answer.daily), "")

    @property
    def pattern(self) -> Pattern | None:
        """The one that cost most, or else the only one that there was."""
        met = {result.puzzle.pattern for result in self._round.results}
        return self._round.weakest or (met.pop() if len(met) == 1 else None)

    def contents(self) -> list[Panel]:
        played, look = self._round, self.look
        head = Text(f"{'Rated':>5}{'Time':>10}{'Rating':>9}", look.faint)
        rows = [Row(Text("Pattern", look.faint), Text(" " * 6), head, is_spare=True)]
        rows += [self._row(place, result) for place, result in enumerate(played.results, 1)]
        rating = Text.assemble((f"{round(played.rating.points)}", look.strong), self._change(played.change))
        rows += [GAP, Row(Text("Your rating", look.strong), Text(" " * 6), rating)]
        if not played.is_saved:
            rows.append(Row(Text(NOT_KEPT, look.warning)))
        solved = sum(answer.solved for answer in played.answers)
        colour = look.palette.gold if solved == len(played.results) else None
        line = [Panel("To tell a friend", [Row(Text(self._line))])] if self._line else []
        return [Panel(f"{solved} of {len(played.results)} solved", rows, colour), *line, self.what_next()]

    def _row(self, place: int, result: Attempt) -> Row:
        look, (puzzle, answer, change) = self.look, result
        lead = Text.assemble((f"{place:2} ", look.faint), mark_of(look, answer and answer.credit), "  ")
        figures = f"{puzzle.rating:5}{exact_duration(answer.seconds) if answer else '':>10}"
        tail = Text.assemble((figures, look.faint), self._change(change) if answer else " " * 9)
        return Row(Text.assemble(f"{puzzle.pattern.label:17}", (result.verdict, look.faint)), lead, tail)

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
        return [
            *([("drill", "Drill")] if self.pattern else []),
            ("app.practise", "Mixed round"),
            ("close", "Done"),
        ]

    def why_not(self, action: str) -> str:
        if action == "drill" and not self.pattern:
            return "No pattern cost you anything in this round."
        return "Only a daily puzzle has a line to copy." if action == "copy" and not self._line else ""

    def action_drill(self) -> None:
        if self.pattern:
            start_pattern_round(self.shell, self.pattern)

    def action_copy(self) -> None:
        copy_line(self, self._line)
