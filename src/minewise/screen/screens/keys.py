"""The game's keys. This one table also feeds the footer and the help page."""

from __future__ import annotations

from textual.binding import Binding

from minewise.screen.screens.base import key
from minewise.screen.screens.frame import READING_KEYS

MOVING_KEYS: list[Binding] = [
    key("up,w,k", "move(-1, 0)", shown_as="arrows", help="move; also wasd, hjkl", name="up"),
    key("down,s,j", "move(1, 0)", name="down"),
    key("left,a,h", "move(0, -1)", name="left"),
    key("right,d,l", "move(0, 1)", name="right"),
    key(
        "shift+up,pageup,W,K", "move(-255, 0)", shown_as="Shift", help="with a move: to the edge", name="top"
    ),
    key("shift+down,pagedown,S,J", "move(255, 0)", name="bottom"),
    key("shift+left,home,A,H", "move(0, -255)", name="leftmost"),
    key("shift+right,end,D,L", "move(0, 255)", name="rightmost"),
    key("tab", "jump(1)", shown_as="Tab", help="next covered cell by a number", name="next"),
    key("shift+tab", "jump(-1)", name="previous"),
]

_CELL_SIZE = key("z", "cell_size", help="size of the cells", name="size")
_THEME = key("t", "app.theme", help="next theme", name="theme")

BOARD_KEYS: list[Binding] = [
    *MOVING_KEYS,
    key(
        "space,e,enter",
        "reveal",
        "Reveal",
        shown_as="Space",
        help="reveal or chord; also e, Enter",
        name="reveal",
    ),
    key("f", "flag", "Flag", help="flag, or take the flag off", name="flag"),
    _CELL_SIZE,
]

GAME_KEYS: list[Binding] = [
    *BOARD_KEYS,
    key("m", "flag_mode", help="flag mode: a left click flags", name="flag-mode"),
    key("i", "hint", "Hint", help="hint; again for more", name="hint"),
    key("o", "chances", "Odds", help="odds: map of the chances", name="chances"),
    key("slash,f3", "app.analyse", shown_as="/", help="analysis board; also F3", name="analyse"),
    *READING_KEYS,
    key("p", "pause", "Pause", help="pause", name="pause"),
    key("escape", "cancel", "Close", shown_as="Esc", help="close a hint, or cancel a deal", name="cancel"),
    key("v", "app.review", "Review", help="review the finished game", name="review"),
    key("r", "app.retry", "Try again", help="try its board again", name="retry"),
    key("c", "copy", "Copy code", help="copy its share code", name="copy"),
    key("n", "app.new_game", "New", help="new game", name="new"),
    key("f2,u", "app.fresh", shown_as="F2", help="fresh board at once; also u", name="fresh"),
    key("g", "app.records", "Stats", help="statistics and history", name="statistics"),
    key("b", "app.learn", help="the beginner's course", name="learn"),
    key("x", "app.practise", help="exercises: a round of drills", name="practice"),
    _THEME,
    key("question_mark,f1", "app.help", "Help", shown_as="?", help="this page", name="help"),
    key("q", "app.quit", "Quit", help="quit; the game is kept", name="quit"),
]

EDITOR_KEYS: list[Binding] = [
    key("space,e,enter", "count(1)", shown_as="Space", help="count a cell up", name="reveal"),
    key("number_sign,delete", "put('H')", "Cover", shown_as="#", help="cover it; also Delete"),
    key("f", "flag", "Flag", help="flag, or take the flag off", name="flag"),
    key("backspace", "undo", "Undo", shown_as="Bksp", help="undo"),
    key("asterisk", "total", "Total", shown_as="*", help="set the mine total"),
    key("greater_than_sign", "sides", shown_as=">", help="where the board goes on"),
    key("exclamation_mark", "trust", shown_as="!", help="trust the flags, or not"),
    key("ctrl+s", "save", "Save", shown_as="Ctrl-S", help="save as a .mine file"),
    key("n", "new", "New", help="new, from a size or a file", name="new"),
    _CELL_SIZE,
    _THEME,
    key("question_mark,f1", "help", "Help", shown_as="?", help="this page", name="help"),
    key("escape", "leave(False)", "Close", shown_as="Esc", help="close", name="cancel"),
    key("q", "leave(True)", help="quit", name="quit"),
]

WHILE_PLAYING = {"reveal", "flag", "flag_mode", "hint", "chances", "pause"}
WHILE_READING = {"reveal", "flag", "cancel", "app.help", "app.quit"}
ONCE_OVER = {"review", "retry", "copy"}
