"""Driving the full-screen game in tests."""

import asyncio
import re
from contextlib import asynccontextmanager, closing
from functools import wraps

from textual import events
from textual.css import stylesheet
from textual.css.parse import parse

from minewise.formats.detect import read_board
from minewise.screen.app import MinewiseApp
from minewise.screen.looks.look import Colours, Glyphs
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.settings import Settings
from minewise.store.files import home
from minewise.store.records import FrontEnd, Interface
from minewise.store.store import Store

_RULES = {}


def _parsed_once(scope, css, read_from, *, variable_tokens, **options):
    """Parsing Textual's styles and ours would take a third of each test's time."""
    colours = tuple(tokens[0].value for name, tokens in variable_tokens.items() if name.startswith("mine-"))
    if (key := (scope, css, read_from, colours, *options.values())) not in _RULES:
        _RULES[key] = list(parse(scope, css, read_from, variable_tokens=variable_tokens, **options))
    return _RULES[key]


stylesheet.parse = _parsed_once


def synchronous(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def mouse_event(kind, x, y, button=1, *, shift=False, meta=False, ctrl=False):
    return kind(None, x, y, 0, 0, button, shift, meta, ctrl, screen_x=x, screen_y=y)


def key_event(key):
    return events.Key(key, key if len(key) == 1 else {"space": " "}.get(key))


def is_busy(view):
    return any(getattr(part, "is_busy", False) is True for part in vars(view).values())


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def game(self):
        return self.app.session.game

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def view(self):
        return self.app.view

    @property
    def words(self):
        """The screen as one line, without its boxes, and with the panels' text after the rest."""
        lines, beside = self.text.splitlines(), []
        if (panels := getattr(self.view, "panels", None)) and len(self.app.screen_stack) == 1:
            for y in panels.region.line_range:
                lines[y], inside = lines[y][: panels.region.x], lines[y][panels.region.x :]
                beside.append(inside)
        return " ".join(re.sub("[╭╮╰╯│─▄]", " ", " ".join(lines + beside)).split())

    async def settle(self):
        """Wait until no work is left on other threads, and the screen is drawn."""
        calm = 0
        while calm < 2 and self.app.is_running:
            await self.pilot.pause(0.002 * is_busy(self.view))
            calm = 0 if is_busy(self.view) or self._has_more_to_draw else calm + 1

    @property
    def _has_more_to_draw(self):
        """Textual's own wait is for an idle processor, which takes long where tests run side by side."""
        screen = self.app.screen
        nodes = [self.app, *screen.walk_children(with_self=True)]
        return screen._callbacks or self.app._batch_count or any(node.message_queue_size for node in nodes)

    async def press(self, keys):
        """Each waits for the work that the last one began, as a person would."""
        for key in keys.split():
            self.app.post_message(key_event(key))
            done = asyncio.Event()
            self.app.call_later(done.set)
            while self.app.is_running and (not done.is_set() or is_busy(self.view)):
                await asyncio.sleep(0.001)
        await self.settle()

    async def type(self, keys):
        """One at a time, as a dialog's fields need them."""
        for key in keys.split():
            await self.burst([key_event(key)])

    def style_of(self, cell):
        x, y = self._place_of(cell)
        return self.app.screen.get_style_at(x + 1, y)

    def _place_of(self, cell):
        board = self.view.board
        view = board.viewport
        x = board.region.x + view.x + 2 * view.scale * (cell[1] - view.cols.start)
        return x, board.region.y + view.y + view.scale * (cell[0] - view.rows.start)

    async def go_to(self, cell):
        down, right = (to - at for to, at in zip(cell, self.view.cursor, strict=True))
        await self.press("s " * down + "w " * -down + "d " * right + "a " * -right)

    async def mouse(self, kind, cell, button=1, **modifiers):
        await self.mouse_at(kind, *self._place_of(cell), button, **modifiers)

    async def mouse_at(self, kind, x, y, button=1, **modifiers):
        await self.burst([mouse_event(kind, x, y, button, **modifiers)])

    async def burst(self, inputs):
        """Events that arrive together, as from one read of the terminal."""
        for event in inputs:
            self.app.post_message(event)
        await self.settle()

    def clicks_on(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if words in line)
        return [mouse_event(kind, line.index(words), y) for kind in (events.MouseDown, events.MouseUp)]

    async def click_on(self, words):
        await self.burst(self.clicks_on(words))
        await self.settle()

    async def click(self, cell, button=1, **modifiers):
        await self.mouse(events.MouseDown, cell, button, **modifiers)
        await self.mouse(events.MouseUp, cell, button, **modifiers)


@asynccontextmanager
async def playing(board, *, size=(80, 24), colours=Colours.ANY, glyphs=Glyphs.RICH, **settings):
    """`board` is a share code or a `Setup`. Cells are small by default, to be read as text."""
    setup = Setup.fixed(read_board(board)) if isinstance(board, str) else board
    with closing(Store(home())) as store:
        session = Session.start(setup, Interface(FrontEnd.PLAY), store)
        (chosen := Settings(home())).change(**{"cell_size": 1} | settings)
        app = MinewiseApp(store, chosen, colours, glyphs, session=session)
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            while not app.screen.query("FooterKey") and app.is_running:
                await player.settle()
            await player.settle()
            yield player
