"""The analysis board: setting its cells, and bringing positions in and out."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from minewise.coach.phrases import sentence
from minewise.errors import AmbiguousError, FormatError, IsLayoutError, MinewiseError
from minewise.files import Limit, Saver, path_dropped, path_typed, reading
from minewise.formats.notation.symbols import Legend, read_legend
from minewise.formats.positions import read_position
from minewise.pictures import is_picture
from minewise.presentation.drafts import blank_excerpt, checked, looks_like_size, with_mines_left, with_total
from minewise.presentation.screenshots import drawn_answer, picture_suffix
from minewise.rules.excerpt import Excerpt, Side, sides_named
from minewise.rules.mouse import ClickKind
from minewise.rules.position import COVERED, FLAG
from minewise.screen.jobs import Job
from minewise.screen.keys import CELL_SIZE, MOVING, ODDS, PROOF, Key, KeyTable, Offer
from minewise.screen.views.board_view import BOARD_NOTES
from minewise.screen.views.dialogs import Prompt
from minewise.screen.views.editor.answer import WAYS_IN, AnswerView
from minewise.screen.views.editor.screenshot import fetch
from minewise.screen.widgets.board import Pointed
from minewise.words import printable

if TYPE_CHECKING:
    from minewise.pictures.reading import Reading


class EditorView(AnswerView):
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
        super().__init__(excerpt or blank_excerpt("9 9", Excerpt(())), screenshot)
        self.remark, self._mines, self._symbols = remark, mines, symbols
        self._kept, self._fetching = self.excerpt, Job(self, 0)
        self._earlier: list[tuple[Excerpt, Reading | None]] = []
        self._name_to_save = "position.mine"
        self._is_leaving = False

    def on_unmount(self) -> None:
        self._fetching.cancel()

    def footer(self) -> list[Offer]:
        """Edits seldom change it: Textual would take longer over that than it takes to work them out."""
        if self._screenshot:
            doubts = [("jump(1)", "Next doubt")] * bool(self.excerpt.doubtful)
            asking = [("turn(1)", "Why"), ("why", "Why this cell"), ("odds", "Odds")]
            return [WAYS_IN[0], *doubts, *asking, ("total", "Total"), ("save", "Save")]
        editing = [("put('H')", "Cover"), ("flag", "Flag"), ("undo", "Undo"), ("total", "Total")]
        others = [("save", "Save"), ("why", "Why this cell")]
        return [("turn(1)", "Next step"), ("odds", "Odds"), ("new", "New"), *editing, *others]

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
