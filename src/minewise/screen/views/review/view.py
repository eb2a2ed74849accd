"""The review of a game."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region

from minewise.coach.highlights import Highlight, Role
from minewise.coach.reviewing.advice import Habit
from minewise.coach.reviewing.fewest_clicks import fewest_clicks
from minewise.coach.walkthrough import Walkthrough
from minewise.dealing.deals import randomness
from minewise.presentation.labels import cell_name
from minewise.presentation.reviews import NO_ADVICE, Review
from minewise.presentation.wording import TERMS
from minewise.progress.judging import Reviewer
from minewise.rules.grid import Cell
from minewise.rules.moves import Move
from minewise.screen.jobs import Job
from minewise.screen.keys import ANALYSE, CELL_SIZE, PROOF, Key, KeyTable, Offer
from minewise.screen.views.arrangement import arrange
from minewise.screen.views.asking import AskingView
from minewise.screen.views.board_view import BOARD_NOTES, place
from minewise.screen.views.proofs import page_panel
from minewise.screen.views.review import panels
from minewise.screen.views.review.stepping import STEPPING, FewestView, SteppingView
from minewise.screen.views.text_views import PageView
from minewise.screen.widgets.board import Pointed
from minewise.screen.widgets.panels import GAP, Panel, Row, figure
from minewise.screen.widgets.picture import Picture
from minewise.screen.widgets.timeline import Timeline
from minewise.session.session import Session
from minewise.store.records import FULL_SCREEN

_MOMENTS_SHOWN = 6
_USUAL_HEIGHT = 24
_MOST_CELLS_UNASKED = 1000
"""On a larger board the search for the fewest clicks would slow the keys for long, so it waits for `c`."""


class ReviewView(SteppingView):
    KEYS: ClassVar[KeyTable] = {
        "What mattered": [
            Key("tab", "moment(1)", "Next moment", "next"),
            Key("shift+tab", "moment(-1)", "Previous moment", "previous"),
            Key("down s j", "moment(1)", name="down"),
            Key("up w k", "moment(-1)", name="up"),
            *PROOF,
            Key("i", "summary", "Time, clicks and figures", "hint"),
        ],
        "Going through it": STEPPING,
        "Doing better": [
            Key("x", "drill", "Drill what cost you most", "practice"),
            Key("e", "example", "Next example of that"),
            Key("enter", "retry", "Try again from here"),
            Key("r", "retry", name="retry"),
            Key("c", "fewest", "Show the fewest clicks"),
            ANALYSE,
            CELL_SIZE,
            Key("v", "close", name="review"),
        ],
    }
    NOTES: ClassVar[dict[str, dict[str, str]]] = {
        "Moments": {
            "✹": "The move that lost.",
            "!": "A mistake.",
            "?": "A fair guess.",
            "~": "A long pause.",
            "+": "Wasted clicks.",
        },
        "Where the time went": {
            "clicking": "Your usual time for a move.",
            "thinking": "Working out a move nearby.",
            "moving on": "Finding where to go on.",
            "hunting": "Going back for cells left behind.",
            "guessing": "Choosing a risky move.",
        },
        "The figures": TERMS,
        "On the board": BOARD_NOTES,
    }

    def __init__(self, reviewer: Reviewer) -> None:
        super().__init__(reviewer.replay, len(reviewer.replay) - 1)
        self._reviewer = reviewer
        self.reviewed: Review | None = None
        self.path: list[Move] | None = None
        self._wants_path = self._wants_drill = False
        self._told: Walkthrough | None = None
        self._timeline = Timeline(reviewer.record.seconds)
        self._judging, self._searching, self._is_closed = Job(self), Job(self, patience=0), Event()

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._timeline

    def on_mount(self) -> None:
        self.call_next(self._judging.start, lambda: Review(self._reviewer), self._take)

    def on_unmount(self) -> None:
        self._is_closed.set()

    def _take(self, reviewed: Review) -> None:
        self.reviewed = reviewed
        self.action_go(reviewed.first_step)
        if self.replay.layout.size.area <= _MOST_CELLS_UNASKED:
            self._search()
        if self._wants_drill and self.shell.view is self:
            self.action_drill()

    def _search(self) -> None:
        if not self._searching.is_busy:
            search = partial(fewest_clicks, self.replay.layout, self._is_closed.is_set)
            self._searching.start(search, self._take_path)

    def _take_path(self, path: list[Move]) -> None:
        self.path = path
        self.redraw()
        if self._wants_path and self.shell.view is self:
            self.action_fewest()

    def go_to(self, step: int) -> None:
        if reviewed := self.reviewed:
            self._told = reviewed.reason.walkthrough if self._is_the_reason(step) else reviewed.at(step)
            self._told.turn(-self._told.place)
        super().go_to(step)

    def _is_the_reason(self, step: int) -> bool:
        reviewed = self.reviewed
        return reviewed is not None and step == reviewed.reason.step and step not in reviewed.examples

    # What is shown.

    @property
    def walkthrough(self) -> Walkthrough | None:
        return self._told

    @property
    def _is_in_a_proof(self) -> bool:
        return self._told is not None and self._told.step is not None

    @property
    def is_at_the_proof(self) -> bool:
        return self._is_in_a_proof

    def ask(self, cell: Cell) -> None:
        self.shell.open(AskingView(self.position, cell))

    def pointed(self, pointed: Pointed) -> None:
        if pointed.cell and pointed.click:
            self.ask(pointed.cell)

    @property
    def lines_kept(self) -> int:
        """For the timeline, unless a proof or an example needs all the lines below the board."""
        (width, height), size = self.room, self.shell.settings["cell_size"]
        found = arrange(self.grid, width, height - 1, size, 0, self.largest_scale)
        if found.is_beside:  # All that the board can spare, so that the panels start at the top.
            return max(height - max(found.board.height + 2, _USUAL_HEIGHT), 1)
        is_an_example = self.reviewed is not None and self.step in self.reviewed.examples
        return int(bool(found.panels) and not (self._is_in_a_proof or is_an_example))

    def picture(self) -> Picture:
        picture = self.with_sketch(super().picture())
        if self.step == len(self.replay) - 1 and self.replay.end.exploded and not self._is_in_a_proof:
            fatal = dict.fromkeys(self.grid.cells(self.replay.end.exploded), Highlight(Role.MINE))
            picture = picture._replace(sketch={**(picture.sketch or {}), **fatal})
        return picture._replace(cursor=None) if self.cursor in (picture.sketch or ()) else picture

    def status_parts(self) -> tuple[Text, Text, Text]:
        record, look = self._reviewer.record, self.look
        who, number = record.origin.player if record.origin else "", f"game {record.id}" if record.id else ""
        title = " · ".join(filter(None, [record.game.size.title, who, number]))
        result = Text(self.reviewed.result if self.reviewed else "", look.strong)
        now = f"{self.playback.seconds:.2f} s · " if self.playback.clock.is_running else ""
        where = f"{now}move {self.step + 1} of {len(self.replay)}"
        return result, Text(title, look.faint), Text(where, look.faint)

    def contents(self) -> list[Panel]:
        if not (reviewed := self.reviewed):
            return [Panel("Review", [Row(Text("Going through the moves…"))])]
        shown = [self._on_the_move(reviewed)]
        if self.arrangement.is_beside:
            if reviewed.advice and self.step not in reviewed.examples and not self._is_in_a_proof:
                shown.append(self._advice(reviewed)._replace(is_spare=True))
            shown += self._summary(reviewed, _MOMENTS_SHOWN)
        return shown

    def _on_the_move(self, reviewed: Review) -> Panel:
        if self._told is None or self._is_the_reason(self.step):
            return self._reason(reviewed)
        offers = [("turn(1)", "See why")] if self._told.has_more else []
        panel = page_panel(self, self._told, self._move_title, *offers, is_beside=self.arrangement.is_beside)
        if self.step not in reviewed.examples or self._is_in_a_proof:
            return panel
        advice, place = self._advice(reviewed), reviewed.examples.index(self.step) + 1
        [label] = (moment.label for moment in reviewed.moments if moment.step == self.step)
        lead = f"Example {place} of {len(reviewed.examples)}, {label}: "
        example = Text.assemble((lead, self.look.faint), panel.rows[0].text)
        return advice._replace(rows=[advice.rows[0], GAP, Row(example), *advice.rows[1:], *panel.rows[2:]])

    def _reason(self, reviewed: Review) -> Panel:
        told = reviewed.reason.walkthrough
        offers = [("turn(1)", "See why")] if told.has_more and told is self._told else []
        panel = page_panel(self, told, reviewed.title, *offers, is_beside=self.arrangement.is_beside)
        note = reviewed.caveat or NO_ADVICE * (not reviewed.advice)
        if note and told.step is None:
            panel = panel._replace(rows=[*panel.rows, GAP, Row(Text(note, self.look.faint))])
        return panel._replace(colour=self.look.palette.mine if self.replay.end.exploded else None)

    def _advice(self, reviewed: Review) -> Panel:
        assert reviewed.advice
        offers = [("drill", "See the fewest clicks" if reviewed.advice.kind is Habit.CLICKS else "Drill it")]
        if set(reviewed.examples) - {self.step}:
            offers.append(("example", "Next example"))
        links = [Row(self.offer(offer), is_spare=True) for offer in offers]
        return Panel("Work on this", [Row(Text(reviewed.advice.text)), GAP, *links], self.look.palette.lit)

    @property
    def _move_title(self) -> str:
        action, cell, seconds = self.replay.outcomes[self.step].move
        return f"{action.capitalize()} {cell_name(cell)}, at {seconds:.2f} s"

    def _summary(self, reviewed: Review, most_moments: int) -> list[Panel]:
        look = self.look
        fewest = str(len(self.path)) if self.path else "…" if self._searching.is_busy else ""
        found = [
            panels.moments(look, reviewed, self.step, most_moments),
            panels.time_spent(look, reviewed),
            Panel("Figures", [figure(look, *row) for row in reviewed.figures], is_spare=True),
            panels.clicks_spent(look, reviewed, fewest, self.key_for("fewest")),
        ]
        return [panel for panel in found if panel.rows]

    def redraw(self) -> None:
        super().redraw()
        (width, height), kept, board = self.room, self.lines_kept, self.arrangement.board
        if not self.arrangement.is_beside:
            board = Region(1, 0, width - 2, height - kept)
        place(self._timeline, Region(board.x + 1, board.bottom, max(board.width - 2, 0), min(kept, 1)))
        if self.reviewed:
            signs = [(it.seconds, panels.sign_of(self.look, it.kind)) for it in self.reviewed.moments]
            self._timeline.show(self.playback.seconds, signs)

    def footer(self) -> list[Offer]:
        if self._is_in_a_proof:
            return [*self.proof_offers(), ("moment(1)", "Next moment"), ("app.back", "Close")]
        why = [("turn(1)", "Why")] if self._told and self._told.has_more else []
        drill = [("drill", "Drill")] if self.reviewed and self.reviewed.advice else []
        more = [("example", "Example")] if self.reviewed and set(self.reviewed.examples) - {self.step} else []
        going = [*super().footer(), ("moment(1)", "Moment"), ("why", "Ask"), ("summary", "Figures")]
        return [*why, *drill, *more, *going, ("retry", "Try from here"), ("fewest", "Fewest clicks")]

    # What can be done.

    def back(self) -> bool:
        if is_open := self._is_in_a_proof:
            self.go_to(self.step)
        return is_open

    def action_moment(self, direction: int) -> None:
        if not (reviewed := self.reviewed):
            return
        steps = sorted({reviewed.reason.step, *(moment.step for moment in reviewed.moments)})[::direction]
        self.action_go(next((step for step in steps if (step - self.step) * direction > 0), steps[0]))

    def action_example(self) -> None:
        if steps := self.reviewed.examples if self.reviewed else []:
            self.action_go(steps[(steps.index(self.step) + 1) % len(steps) if self.step in steps else 0])

    def on_timeline_sought(self, event: Timeline.Sought) -> None:
        times = self.playback.times
        self.action_go(min(range(len(times)), key=lambda at: abs(times[at] - event.seconds)))

    def action_summary(self) -> None:
        if self._is_in_a_proof:
            self.action_turn(1)
        elif reviewed := self.reviewed:
            self.shell.open(_SummaryView(self, lambda: self._summary(reviewed, 2 * _MOMENTS_SHOWN)))

    def action_retry(self) -> None:
        session = Session.retry(self._reviewer, self.step, FULL_SCREEN, self.shell.store)
        self.shell.play(session, "Your move. This try sets no best time.")

    def action_drill(self) -> None:
        from minewise.screen.views.round import start_drilling, start_round
        from minewise.training.mistakes import from_game

        if not (reviewed := self.reviewed):
            self._wants_drill = True
        elif not reviewed.advice:
            self.say("This game has nothing to drill.")
        elif reviewed.advice.kind is Habit.CLICKS:
            self.action_fewest()
        elif reviewed.drills_its_advice:
            start_round(
                self.shell, from_game(self._reviewer, randomness(None)), "Its mistake makes no puzzle."
            )
        else:
            start_drilling(self.shell, reviewed.advice.kind)

    def action_fewest(self) -> None:
        if self.path is None:
            self._wants_path = True
            self.say("Searching for the fewest clicks…")
            self._search()
        else:
            self.shell.open(FewestView(self.replay.layout, self.path, self._reviewer.record.metrics.clicks))


class _SummaryView(PageView):
    """The review's panels, where they do not fit beside its board. Their links lead back to it."""

    KEYS: ClassVar[KeyTable] = {**PageView.KEYS, "": [Key("i", "close", name="hint"), Key("c", "fewest")]}

    def __init__(self, review: ReviewView, summary: Callable[[], list[Panel]]) -> None:
        super().__init__(in_columns=True)
        self._review, self._summary = review, summary

    def contents(self) -> list[Panel]:
        return [panel._replace(is_spare=False) for panel in self._summary()]

    def on_mount(self) -> None:
        self.set_interval(0.5, self.redraw)  # The fewest clicks may come later.

    def action_go(self, step: int) -> None:
        self.action_close()
        self._review.action_go(step)

    def action_fewest(self) -> None:
        self.action_close()
        self._review.action_fewest()
