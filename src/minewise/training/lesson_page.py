"""A page of a lesson: what it says, what it claims, and how that is drawn."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from minewise.coach.highlights import Highlight, Phrase, Role
from minewise.coach.proving.patterns import Pattern
from minewise.coach.telling.explanation import Group
from minewise.coach.walkthrough import Page
from minewise.errors import FormatError
from minewise.rules.game import Game
from minewise.rules.grid import Cell
from minewise.rules.moves import Action, Move
from minewise.training.exercise import Scene, odds_in
from minewise.words import quoted

_MENTION = re.compile(r"((?:\b[Tt]he \d at )?\b[A-Z]\d\b)")
_KEYS = {"say", "play", "lit", "reduced", "mines", "safe", "groups", "by_total", "suppose", "broken", "odds"}
_KEYS |= {"pattern", "rule"}


class LessonPage(NamedTuple):
    """CONTRIBUTING.md says what each part claims. The tests prove those claims."""

    say: str
    game: Game
    """After the moves of this page, and of those before it."""
    lit: list[Cell]
    reduced: dict[Cell, int]
    mines: list[Cell]
    safe: list[Cell]
    groups: list[Group]
    by_total: bool
    supposed: list[Cell]
    broken: list[Cell]
    odds: list[Cell]
    pattern: Pattern | None
    """The one that this page is the picture of."""
    rule: str
    """That pattern, in a sentence."""

    @property
    def sketch(self) -> dict[Cell, Highlight]:
        mine, safe = (Role.WOULD_BE_MINE, Role.WOULD_BE_SAFE) if self.supposed else (Role.MINE, Role.SAFE)
        roles = {Role.NUMBER: self.lit, mine: self.mines, safe: self.safe, Role.FAULT: self.broken}
        roles[Role.SUPPOSED_MINE] = self.supposed
        sketch = {
            cell: Highlight(Role.GROUP, (at,)) for at, it in enumerate(self.groups) for cell in it.cells
        }
        sketch |= {cell: Highlight(role) for role, cells in roles.items() for cell in cells}
        return sketch | {cell: Highlight(Role.NUMBER, (), left) for cell, left in self.reduced.items()}

    @property
    def scene(self) -> Scene:
        """Each cell that the words name is inked as it is drawn."""
        sketch = self.sketch
        words = [
            Phrase(text, sketch.get(cell_named(text[-2:])) if is_mention % 2 else None)
            for is_mention, text in enumerate(_MENTION.split(self.say))
        ]
        odds = odds_in(self.game) if self.odds else {}
        return Scene(Page(words, sketch, list(sketch)), self.game, {cell: odds[cell] for cell in self.odds})


def cell_named(name: str) -> Cell:
    """A lesson's boards are small, so a letter and a digit will do."""
    if not re.fullmatch("[A-Z][1-9]", name):
        raise FormatError(f"{quoted(name)} is not a cell")
    return int(name[1]) - 1, ord(name[0]) - ord("A")


def read_page(data: Mapping[str, Any], before: Game) -> LessonPage:
    if strays := data.keys() - _KEYS:
        raise FormatError(f"a page cannot have {quoted(min(strays))}")
    game = before.copy()

    def cells(names: str) -> list[Cell]:
        found = list(map(cell_named, names.split()))
        if not all(cell in game.grid for cell in found):
            raise FormatError(f"{quoted(names)} is not all on its board")
        return found

    for action, name in map(str.split, data.get("play", ())):
        if not game.make(Move(Action(action), cells(name)[0])).effect.counts or game.is_over:
            raise FormatError(f"{action} {name} does nothing, or ends the game")
    lit, mines, safe, supposed, broken = (
        cells(data.get(key, "")) for key in ("lit", "mines", "safe", "suppose", "broken")
    )
    return LessonPage(
        *(" ".join(data["say"].split()), game, lit),
        {cells(name)[0]: left for name, left in data.get("reduced", {}).items()},
        *(mines, safe, [_group(group, cells) for group in data.get("groups", ())]),
        *(data.get("by_total", False), supposed, broken),
        list(odds_in(game)) if data.get("odds") == "all" else cells(data.get("odds", "")),
        Pattern(data["pattern"]) if "pattern" in data else None,
        data["rule"] if "pattern" in data else "",
    )


def _group(data: Mapping[str, Any], cells: Callable[[str], list[Cell]]) -> Group:
    members = cells(data["cells"])
    least, most = data.get("least", 0), data.get("most", len(members))
    return Group(members, data.get("exactly", least), data.get("exactly", most))
