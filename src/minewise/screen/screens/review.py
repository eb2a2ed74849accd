"""Stepping through a finished game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from minewise.coach.reading import Reading
from minewise.coach.review import MISTAKES, Judgement
from minewise.coach.verdicts import commentary
from minewise.presentation.labels import cell_name
from minewise.rules.replay import Replay
from minewise.screen.screens.base import key
from minewise.screen.screens.frame import READING_KEYS, Frame
from minewise.screen.screens.game import captions
from minewise.screen.screens.proofs import paragraphs
from minewise.screen.widgets.messages import Paragraph
from minewise.screen.widgets.picture import Picture


class ReviewScreen(Frame):
    """It shows the board before each move. Its result is how many moves to keep for another try, if any."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,a,h", "step(-1)", "Back", shown_as="Left"),
        key("right,d,l,space", "step(1)", "On", shown_as="Right"),
        key("tab,down,s,j", "mistake(1)", "Mistake", shown_as="Tab"),
        key("shift+tab,up,w,k", "mistake(-1)"),
        key("home", "step(-1_000_000)"),
        key("end", "step(1_000_000)"),
        *READING_KEYS,
        key("enter,r", "retry", "Try again", shown_as="Enter"),
        key("x", "app.drill_mistakes", "Drill"),
        key("question_mark,f1", "app.help"),
        key("escape,v", "dismiss", "Close", shown_as="Esc"),
        key("q", "app.quit"),
    ]

    def __init__(self, replay: Replay, judgements: Sequence[Judgement], called_for: str) -> None:
        super().__init__(replay.layout.grid)
        self._replay = replay
        self._called_for = called_for
        self._judgements = judgements
        self._mistakes = [place for place, judged in enumerate(judgements) if judged.verdict in MISTAKES]
        self._reading: Reading | None = None
        self._picture = Picture([" "])
        # A lost game opens on its last move, which is what the player came to see.
        self.place = len(judgements) - 1 if replay.end.exploded else min(self._mistakes, default=0)

    def on_mount(self) -> None:
        self._go_to(self.place)

    def action_step(self, moves: int) -> None:
        self._go_to(min(max(self.place + moves, 0), len(self._judgements) - 1))

    def action_mistake(self, direction: int) -> None:
        mistakes = self._mistakes[::direction]
        if mistakes:
            self._go_to(
                next((place for place in mistakes if (place - self.place) * direction > 0), mistakes[0])
            )
        else:
            self.messages.show(Paragraph("This game had no mistake."))

    def action_retry(self) -> None:
        self.dismiss(self.place)

    @property
    def reading(self) -> Reading | None:
        return self._reading

    def _go_to(self, place: int) -> None:
        self.place, judged = place, self._judgements[place]
        move, self._reading = judged.move, commentary(judged, cell_name)
        self._picture = Picture.of_position(self._replay.position_before(place))._replace(cursor=move.cell)
        title = f"Move {place + 1} of {len(self._judgements)}, {move.action} {cell_name(move.cell)}"
        title += f": {judged.verdict.replace('-', ' ')}" if judged.verdict else ""
        self.header.show("Review", title, captions.clock(move.seconds))
        self.show_reading()

    @property
    def _aside(self) -> str:
        """What the board called for is told where a review opens: at its ends, and at its first mistake."""
        return self._called_for if self.place in (0, *self._mistakes[:1], len(self._judgements) - 1) else ""

    def show_reading(self) -> None:
        if reading := self.reading:
            page = reading.page
            self.board.show(self._picture._replace(sketch=page.sketch), follow=page.focus)
            said = [
                *paragraphs(reading, "Press . to see why."),
                Paragraph(self._aside * (reading.step is None)),
            ]
            self.messages.show(*said, steady=reading.step is not None)
            self.share_height()
            self.show_keys({"mistake(1)", "dismiss"})
