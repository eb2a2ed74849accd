"""The game's keys. This one table also feeds the footer and the help page."""

from __future__ import annotations

from textual.binding import Binding

from minewise.screen.screens.base import key
from minewise.screen.screens.frame import READING_KEYS

BOARD_KEYS: list[Binding] = [
    key("up,w,k", "move(-1, 0)", shown_as="arrows", help="move; so do wasd, hjkl"),
    key("down,s,j", "move(1, 0)"),
    key("left,a,h", "move(0, -1)"),
    key("right,d,l", "move(0, 1)"),
    key("shift+up,pageup,W,K", "move(-255, 0)", shown_as="Shift", help="with a move: to the edge"),
    key("shift+down,pagedown,S,J", "move(255, 0)"),
    key("shift+left,home,A,H", "move(0, -255)"),
    key("shift+right,end,D,L", "move(0, 255)"),
    key("tab", "jump(1)", shown_as="Tab", help="next covered cell by a number"),
    key("shift+tab", "jump(-1)"),
    key("space,e,enter", "reveal", "Reveal", shown_as="Space", help="reveal or chord; so do e, Enter"),
    key("f", "flag", "Flag", help="flag, or take the flag off"),
]

GAME_KEYS: list[Binding] = [
    *BOARD_KEYS,
    key("m", "flag_mode", help="flag mode: a left click flags"),
    key("i", "hint", "Hint", help="hint; again for more"),
    key("o", "chances", "Odds", help="odds: map of the chances"),
    *READING_KEYS,
    key("p", "pause", "Pause", help="pause"),
    key("escape", "cancel", "Close", shown_as="Esc", help="close a hint, or cancel a deal"),
    key("v", "app.review", "Review", help="review the finished game"),
    key("r", "app.replay", "Replay", help="replay its board"),
    key("c", "copy", "Copy code", help="copy its share code"),
    key("n", "app.new_game", "New", help="new game"),
    key("g", "app.records", "Stats", help="statistics and history"),
    key("b", "app.learn", help="the beginner's course"),
    key("x", "app.practise", help="exercises: a round of drills"),
    key("t", "app.theme", help="next theme"),
    key("question_mark,f1", "app.help", "Help", shown_as="?", help="this page"),
    key("q", "app.quit", "Quit", help="quit; the game is kept"),
]

WHILE_PLAYING = {"reveal", "flag", "flag_mode", "hint", "chances", "pause"}
WHILE_READING = {"reveal", "flag", "cancel", "app.help", "app.quit"}
ONCE_OVER = {"review", "replay", "copy"}
