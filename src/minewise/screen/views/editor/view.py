"""The Analyse tab: a position to edit, with its odds and its hint."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text

from minewise.coach.highlights import Highlight, Role
from minewise.coach.phrases import sentence
from minewise.coach.study import NEEDS_WALLS, assumptions
from minewise.coach.walkthrough import Walkthrough
from minewise.errors import AmbiguousError, FormatError, IsLayoutError, MinewiseError
from minewise.files import Limit, Saver, path_dropped, path_typed, reading
from minewise.formats.notation.symbols import Legend, read_legend
from minewise.formats.positions import read_position
from minewise.pictures import is_picture
from minewise.presentation.drafts import blank_excerpt, checked, looks_like_size, with_mines_left, with_total
from minewise.presentation.labels import cell_name
from minewise.presentation.screenshots import drawn_answer, picture_suffix
from minewise.rules.excerpt import Excerpt, Side, sides_named
from minewise.rules.grid import Cell
from minewise.rules.mouse import ClickKind
from minewise.rules.position import COVERED, FLAG, Position
from minewise.screen.jobs import Job
from minewise.screen.keys import CELL_SIZE, MOVING, ODDS, PROOF, Key, KeyTable, Offer
from minewise.screen.views.board_view import BOARD_NOTES, BoardView
from minewise.screen.views.dialogs import Prompt
from minewise.screen.views.editor.live_study import LiveStudy
from minewise.screen.views.editor.screenshot import answer_panel, fetch, reading_panel
from minewise.screen.views.proofs import page_panel
from minewise.screen.widgets.board import Pointed
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import GAP, Panel, Row
from minewise.screen.widgets.picture import Picture
from minewise.words import percent, printable

if TYPE_CHECKING:
    from minewise.pictures.reading import Reading

_HOW = (
    "Is it a guess? Paste a screenshot of any Minesweeper, drop its file here, or paste a position as text. "
    "Or set one up: type a cell's number, or click it to count up."
)
_WAYS_IN = [("fetch", "Paste a picture"), ("new", "New size, or a file")]


class EditorView(BoardView):
    HOLDS_WORK = True
    KEYS: ClassVar[KeyTable] = {
        "Setting cells": [
            *(Key(str(number), f"put('{number}')") for number in range(9)),
            Key("space e enter", "count(1)", "Raise a cell's number", "reveal"),
            Key("number_sign delete", "put('H')", "Cover it"),
            Key("f", "flag", "Flag, or unflag", "flag"),
            Key("backspace u", "undo", "Undo", "undo"),
        ],
        "The position": [
            Key("n", "new", "New, or open a file", "new"),
            Key("ctrl+v", "fetch", "Paste a picture"),
            Key("asterisk", "total", "Set the mine total"),
            Key("greater_than_sign", "sides", "Where the board goes on"),
            Key("exclamation_mark", "trust", "Trust the flags, or not"),
            Key("ctrl+s", "save", "Save the position, or the answer as a picture"),
            Key("q", "quit", "Quit", "quit"),
        ],
        "The answer": [ODDS, *PROOF, CELL_SIZE],
        "Moving": MOVING,
    }
    NOTES: ClassVar[dict[str, dict[str, str]]] = {
        "The analysis board": {
            "0 to 8": "Set the cell under the cursor.",
            "Left": "A click raises a cell's number.",
            "Right": "Lowers a number, or flags.",
            "Middle": "Covers the cell.",
        },
        "On the board": BOARD_NOTES
        | {
            "=": "The best guess.",
            "!": "A number that cannot be met.",
            "?": "It may have been misread.",
            "wins": "How often perfect play wins from there.",
        },
    }

    def __init__(
        self,
        excerpt: Excerpt | None = None,
        remark: str = "",
        mines: int | None = None,
        symbols: Legend | None = None,
        screenshot: Reading | None = None,
    ) -> None:
        """`mines` and `symbols` are for what is pasted or opened later, and does not say otherwise."""
        self.excerpt = self._kept = excerpt or blank_excerpt("9 9", Excerpt(()))
        super().__init__(self.excerpt.grid)
        self.remark, self._mines, self._symbols = remark, mines, symbols
        self.live = LiveStudy(self, self.redraw)
        self._wants_odds: bool | None = None
        """None shows them only where there is no proof."""
        self._screenshot, self._fetching = screenshot, Job(self, 0)
        self._shows_answer = screenshot is not None
        """Whether a screenshot's answer is on view, ahead of its proof."""
        self._earlier: list[tuple[Excerpt, Reading | None]] = []
        self._name_to_save = "position.mine"
        self._is_leaving = False

    def on_mount(self) -> None:
        self.live.follow(self.excerpt, self._exploded)

    def on_unmount(self) -> None:
        self.live.stop()
        self._fetching.cancel()

    @property
    def _exploded(self) -> Cell | None:
        return self._screenshot.exploded if self._screenshot else None

    @property
    def position(self) -> Position:
        return Excerpt(self.excerpt.cells).position

    @property
    def _shows_odds(self) -> bool:
        if self._wants_odds is not None:
            return self._wants_odds
        study = self.live.study
        has_proof = self.walkthrough and self.walkthrough.explanation
        return bool(study and self.excerpt.position.opened and not study.safe and not has_proof)

    @property
    def _usual_chance(self) -> float | None:
        study = self.live.study
        return study.analysis.interior_chance if study and study.has_interior else None

    @property
    def walkthrough(self) -> Walkthrough | None:
        return self.live.walkthrough if self.excerpt.position.opened else None

    @property
    def is_at_the_proof(self) -> bool:
        told = None if self._shows_answer else self.walkthrough
        return bool(told and told.explanation and told.cell and self.excerpt.own(told.cell) == self.cursor)

    def ask(self, cell: Cell) -> None:
        self._shows_answer, self._wants_odds = False, None
        self.live.follow(self.excerpt, cell)
        self.say("")

    def action_turn(self, pages: int) -> None:
        """A screenshot's answer comes before the first step."""
        step = self.walkthrough.step if self.walkthrough else None
        if self._shows_answer and pages > 0 and step is not None:
            self._shows_answer = False
            self.show_page()
        elif self._screenshot and pages < 0 and not step:
            self._start_again()
        else:
            super().action_turn(pages)

    def action_jump(self, direction: int) -> None:
        """From doubt to doubt, while there are any."""
        if doubts := sorted(self.excerpt.doubtful)[::direction]:
            ahead = (cell for cell in doubts if (cell > self.cursor if direction > 0 else cell < self.cursor))
            self.move_to(next(ahead, doubts[0]))
        else:
            super().action_jump(direction)

    def show_page(self) -> None:
        self.remark = ""
        if self.walkthrough and self.walkthrough.step is not None:
            self._wants_odds = None
        focus = map(self.excerpt.own, self.walkthrough.page.focus if self.walkthrough else ())
        self.show([cell for cell in focus if cell in self.grid])

    def picture(self) -> Picture:
        picture, doubts = self._answered(), dict.fromkeys(self.excerpt.doubtful, Highlight(Role.DOUBT))
        return picture._replace(sketch={**(picture.sketch or {}), **doubts}) if doubts else picture

    def _answered(self) -> Picture:
        study, fault, walkthrough = self.live.study, self.live.fault, self.walkthrough
        picture = Picture(self.excerpt.cells, cursor=self.cursor)
        if fault and fault.cell:
            return picture._replace(sketch={fault.cell: Highlight(Role.FAULT)})
        if study and self._shows_odds:
            picture = picture._replace(chances=study.chances, usual_chance=self._usual_chance)
        if not (study and walkthrough):
            return picture
        if self._shows_answer and walkthrough.explanation and not self._shows_odds:
            unflagged = [(row, col) for row, col in study.mines if self.excerpt.cells[row][col] != FLAG]
            mines = dict.fromkeys([self._exploded] if self._exploded else unflagged, Highlight(Role.MINE))
            return picture._replace(sketch=dict.fromkeys(study.safe, Highlight(Role.SAFE)) | mines)
        if walkthrough.step is None and self.live.asked:
            return picture._replace(sketch=study.inside(walkthrough.page.sketch))
        if walkthrough.step is None:
            guess = {walkthrough.cell: Highlight(Role.BETTER)} if walkthrough.cell else {}
            return picture._replace(sketch=study.inside(guess))
        return (
            picture
            if self._shows_odds
            else picture._replace(sketch=study.inside(walkthrough.page.sketch), is_dim=True)
        )

    def status_parts(self) -> tuple[Text, Text, Text]:
        excerpt, look = self.excerpt, self.look
        total = Text("No total" if excerpt.total is None else f"Total {excerpt.total}", look.faint)
        notes = {"part of a board": excerpt.continues, "flags trusted": excerpt.trusts_flags}
        return (
            link(total, "total"),
            Text(" · ".join(filter(notes.get, notes)), look.faint),
            Text(self._figure(), look.strong),
        )

    def _figure(self) -> str:
        """Of the cell under the cursor."""
        study, name = self.live.study, cell_name(self.cursor)
        chance = study.chances[self.cursor[0]][self.cursor[1]] if study else None
        if chance is None:
            return name
        wins = self.live.wins.get(self.cursor)
        risk = {0.0: "safe", 1.0: "a mine"}.get(chance) or f"{percent(chance)} risk"
        return f"{name}: {risk}" + ("" if wins is None else f", wins {percent(wins)}")

    def contents(self) -> list[Panel]:
        live, look = self.live, self.look
        if live.fault:
            return [
                Panel("An impossible position", [Row(Text(sentence(live.fault.cause)))], look.palette.mine)
            ]
        if not self.excerpt.position.opened:
            ways = [Row(self.offer(way, width=6), is_spare=True) for way in _WAYS_IN]
            panels = [Panel("Analyse", [Row(Text(_HOW)), GAP, *ways])]
        elif live.walkthrough is None:
            panels = [Panel("Analyse", [Row(Text("Thinking…"))])]
        elif self._screenshot and self._shows_answer and live.study:
            has_proof = live.walkthrough.step is not None
            panels = [answer_panel(self, live.study, self._screenshot, has_proof=has_proof)]
        elif self._shows_odds and live.walkthrough.step is not None:
            way = Row(self.offer(("odds", "See why")), is_spare=True)
            panels = [Panel("Hint", [Row(Text(f"{live.walkthrough.claim}.")), GAP, way])]
        else:
            title = cell_name(live.asked) if live.asked else "Hint"
            panels = [page_panel(self, live.walkthrough, title, is_beside=self.arrangement.is_beside)]
        if self._screenshot and self._shows_answer:
            panels.append(reading_panel(self, self.excerpt, self._screenshot))
        if live.walkthrough and live.study and live.study.needs_walls(live.asked):
            rows = [Row(Text(NEEDS_WALLS)), Row(self.offer(("sides", "Say where it goes on")))]
            panels.append(Panel("Is this all of it?", rows))
        if self._shows_odds:
            panels.append(Panel("Odds", self.legend(self._usual_chance)))
        notes = assumptions(self.excerpt) if self.excerpt.position.opened or self._shows_odds else []
        if live.study and not live.study.analysis.exact and self.excerpt.total:
            notes.append("The odds are estimates: this position is too tangled to work out exactly.")
        if notes:
            panels.append(Panel("Assumed", [Row(Text(" ".join(notes), look.faint))], is_spare=True))
        return panels

    def footer(self) -> list[Offer]:
        """Edits seldom change it: Textual would take longer over that than it takes to work them out."""
        if self._screenshot:
            doubts = [("jump(1)", "Next doubt")] * bool(self.excerpt.doubtful)
            asking = [("turn(1)", "Why"), ("why", "Why this cell"), ("odds", "Odds")]
            return [_WAYS_IN[0], *doubts, *asking, ("total", "Total"), ("save", "Save")]
        editing = [("put('H')", "Cover"), ("flag", "Flag"), ("undo", "Undo"), ("total", "Total")]
        others = [("save", "Save"), ("why", "Why this cell")]
        return [("turn(1)", "Next step"), ("odds", "Odds"), ("new", "New"), *editing, *others]

    def action_odds(self) -> None:
        self._wants_odds = not self._shows_odds
        self.say("")

    def _change(self, excerpt: Excerpt, remark: str = "") -> None:
        if excerpt != self.excerpt:
            self._earlier.append((self.excerpt, self._screenshot))
        self._show(excerpt, remark)

    def _replace(self, excerpt: Excerpt, remark: str = "", screenshot: Reading | None = None) -> None:
        """With another board altogether."""
        self._fetching.cancel()
        if excerpt != self.excerpt or screenshot is not self._screenshot:
            self._earlier.append((self.excerpt, self._screenshot))
        self._screenshot, self._wants_odds = screenshot, None if screenshot else self._wants_odds
        self.cursor = min(excerpt.doubtful, default=self._exploded or self.cursor)
        self._show(excerpt, remark)

    def _start_again(self) -> None:
        """At the answer about the whole position."""
        self._shows_answer = self._screenshot is not None
        self.live.follow(self.excerpt, self._exploded)
        self.redraw()

    def _show(self, excerpt: Excerpt, remark: str) -> None:
        is_new = excerpt != self.excerpt
        self.excerpt, self.grid, self.remark, self._is_leaving = excerpt, excerpt.grid, remark, False
        self.cursor = self.grid.step(self.cursor, 0, 0)
        if is_new or self._screenshot or self._shows_answer:
            self._start_again()
        self.show([self.cursor])

    @property
    def _symbol(self) -> str:
        return self.excerpt.cells[self.cursor[0]][self.cursor[1]]

    def action_put(self, symbol: str) -> None:
        excerpt, shot = self.excerpt.with_cell(self.cursor, symbol), self._screenshot
        if self.excerpt.doubtful and excerpt.mines is None and shot and shot.counter is not None:
            with suppress(MinewiseError):  # Once no flag is in doubt, the counter gives the total.
                excerpt = excerpt if shot.is_lost else with_mines_left(excerpt, shot.counter)
        self._change(excerpt)

    def action_flag(self) -> None:
        self.action_put(COVERED if self._symbol == FLAG else FLAG)

    def action_count(self, step: int) -> None:
        """Covered, 0, 1 and so on, and round again."""
        symbols = COVERED + "012345678"
        self.action_put(symbols[(max(symbols.find(self._symbol), 0) + step) % len(symbols)])

    def action_undo(self) -> None:
        if self._earlier:
            excerpt, self._screenshot = self._earlier.pop()
            self._show(excerpt, "")
        else:
            self.say("There is nothing to undo.")

    def pointed(self, pointed: Pointed) -> None:
        if pointed.cell is None:
            return
        self.cursor = pointed.cell
        if pointed.click is ClickKind.LEFT:
            self.action_count(1)
        elif pointed.click is ClickKind.RIGHT and self._symbol.isdigit():
            self.action_count(-1)
        elif pointed.click is ClickKind.RIGHT:
            self.action_flag()
        elif pointed.click:
            self.action_put(COVERED)
        else:
            self.redraw()

    def action_trust(self) -> None:
        self._change(replace(self.excerpt, trusts_flags=not self.excerpt.trusts_flags))

    def _ask(self, title: str, question: str, change: Callable[[str], Excerpt], value: str) -> None:
        self.app.push_screen(Prompt(title, question, lambda answer: self._change(change(answer)), value))

    def action_total(self) -> None:
        question = "How many mines has the whole board, flagged or not? Leave it empty if you do not know."
        self._ask(
            "Mine total", question, lambda text: with_total(self.excerpt, text), str(self.excerpt.mines or "")
        )

    def action_sides(self) -> None:
        self._ask(
            "Part of a board",
            "Past which sides does the board go on? Any of top, left, right and bottom, or all.",
            lambda text: checked(replace(self.excerpt, continues=sides_named(text), is_sized=True)),
            " ".join(side for side in Side if side in self.excerpt.continues),
        )

    def action_new(self) -> None:
        def start(text: str) -> None:
            if looks_like_size(text):
                self._replace(blank_excerpt(text, Excerpt(())))
            elif not os.path.isfile(path := path_typed(text)):  # noqa: PTH113 - It never raises.
                raise FormatError(f"{text} is neither a size nor a file")
            else:
                with reading(str(path), Limit.PICTURE) as data:
                    if is_picture(data):
                        self.action_fetch(str(path))
                    else:
                        self._read(data)

        self.app.push_screen(
            Prompt(
                "New position", "Give a level, a size (rows, columns and perhaps mines), or a file.", start
            )
        )

    def action_fetch(self, name: str | None = None) -> None:
        self.say("Reading the picture…")
        self._fetching.start(partial(fetch, name), self._take)

    def _take(self, found: Reading | bytes | MinewiseError) -> None:
        if isinstance(found, MinewiseError):
            self.say(printable(sentence(str(found))))
        elif isinstance(found, bytes):
            self._take_text(found)
        else:
            self._kept = found.excerpt
            self._replace(found.excerpt, "", found)

    def paste(self, text: str) -> None:
        """With only a picture on the clipboard, some terminals paste nothing."""
        if (name := path_dropped(text)) or not text or picture_suffix(text):
            self.action_fetch(name or text.strip() or None)
        else:
            self._take_text(text)

    def _take_text(self, text: str | bytes) -> None:
        try:
            self._read(text)
        except IsLayoutError:
            self.say("That paste shows where all the mines are, so there is nothing to work out.")
        except MinewiseError as error:
            self.say(f"That paste cannot be read: {printable(str(error))}.")

    def _read(self, text: str | bytes, symbols: Legend | None = None) -> None:
        """The sides that continue, and the trust in flags, stay as they are, unless they were a picture's."""
        now = Excerpt(()) if self._screenshot else self.excerpt
        try:
            found = read_position(
                text, None, now.continues, symbols or self._symbols, trusts_flags=now.trusts_flags
            )
        except AmbiguousError as error:
            self.app.call_later(self._choose_reading, text, error.readings)
        else:
            self._kept = checked(replace(found.excerpt, mines=found.excerpt.mines or self._mines))
            self._replace(self._kept, printable(found.words))

    def _choose_reading(self, text: str | bytes, readings: Sequence[tuple[str, str]]) -> None:
        def choose(answer: str) -> None:
            if answer.strip() not in map(str, range(1, len(readings) + 1)):
                raise FormatError(f"type a number from 1 to {len(readings)}")
            self._read(text, read_legend(readings[int(answer) - 1][1]))

        listed = "".join(f"\n{number}: {words}" for number, (words, _) in enumerate(readings, 1))
        self.app.push_screen(
            Prompt("Which reading?", f"It can be read in more than one way. Which is meant?{listed}", choose)
        )

    def action_save(self) -> None:
        saver = Saver()

        def draw(name: str) -> None:
            if not picture_suffix(name):
                save(name)
            elif self._screenshot and self.live.study and self.live.walkthrough:
                saver.save(name, drawn_answer(self.live.study, self._screenshot, name))
                self._kept, self._is_leaving = self.excerpt, False
                self.say(f"Saved as {printable(str(path_typed(name).absolute()))}.")
            else:
                raise FormatError("there is no answer to draw")

        def save(name: str) -> None:
            saver.save(name, str(self.excerpt).encode())
            self._name_to_save = name
            self._kept, self._is_leaving = self.excerpt, False
            lacking = "With no total it has no header, which other programs need."
            if self.excerpt.continues:
                lacking = "The file has no total, and does not say where the board goes on."
            self.say(f"Saved as {printable(name)}. {lacking * (self.excerpt.total is None)}".rstrip())

        if self._screenshot:
            question = "Save the answer, drawn on your picture. A name ending in .mine saves the position."
            self.app.push_screen(Prompt("Save", question, draw, "answer.png"))
        else:
            self.app.push_screen(
                Prompt("Save", "Save the position as a .mine file.", save, self._name_to_save)
            )

    def _holds_back(self) -> bool:
        """Once, if there are changes to lose."""
        if self.excerpt.cells == self._kept.cells or self._is_leaving:
            return False
        self._is_leaving = True
        self.say("Your changes are not saved. Ctrl-S saves them. To leave anyway, press that key again.")
        return True

    def back(self) -> bool:
        if self.live.asked != self._exploded or (self._screenshot and not self._shows_answer):
            self._start_again()
            return True
        return self.opened_from is not None and self._holds_back()

    def action_quit(self) -> None:
        if not self._holds_back():
            self.app.exit()
