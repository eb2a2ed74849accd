"""A position from elsewhere, worked out. Cells are the excerpt's own, whatever lies past its sides."""

from dataclasses import replace
from functools import cached_property

from minewise.coach.asking import About, about
from minewise.coach.highlights import Sketch
from minewise.coach.hints import Hint, ToldHint, guess_hint, next_hint, remark, safe_hint
from minewise.coach.phrases import Namer, listed
from minewise.coach.telling.explanation import Step
from minewise.errors import ImpossiblePositionError
from minewise.guessing.endgame import is_endgame
from minewise.guessing.guess import win_chances
from minewise.rules.excerpt import Excerpt, Side
from minewise.rules.grid import Cell, CellSet, indices, set_of
from minewise.solver.analysis import ASSUMED_DENSITY, analyse_excerpt
from minewise.words import percent

NEEDS_WALLS = "This holds only if that is the whole board."


class Study:
    """Raises `ImpossiblePositionError` if no layout fits."""

    def __init__(self, excerpt: Excerpt, name: Namer) -> None:
        self.excerpt = excerpt
        self.name = name
        self.analysis = analyse_excerpt(excerpt)
        self._top, self._left = (-place for place in excerpt.own((0, 0)))
        rows, cols = excerpt.grid.rows, excerpt.grid.cols
        self._rows, self._cols = range(self._top, self._top + rows), range(self._left, self._left + cols)
        grid = excerpt.position.grid
        inside = "0" * self._left + "1" * cols + "0" * (grid.cols - self._cols.stop)
        self._seen = grid.from_lines(
            inside if row in self._rows else "0" * grid.cols for row in range(grid.rows)
        ) & ~grid.set_of(map(self._padded, excerpt.doubtful))

    @cached_property
    def chances(self) -> list[list[float | None]]:
        """None for a cell that is open or in doubt."""
        rows = self.analysis.chances[self._top : self._rows.stop]
        chances = [row[self._left : self._cols.stop] for row in rows]
        for row, col in self.excerpt.doubtful:
            chances[row][col] = None
        return chances

    @property
    def safe(self) -> list[Cell]:
        return self._cells(self.analysis.proved_safe)

    @property
    def mines(self) -> list[Cell]:
        return self._cells(self.analysis.proved_mines)

    @property
    def frontier(self) -> dict[Cell, float]:
        """The chance of each undecided cell that touches a number."""
        cells = self._cells(set_of(self.analysis.frontier))
        return {cell: self.analysis.chance(self._padded(cell)) or 0 for cell in cells}

    @property
    def lacking(self) -> str:
        """What might prove more, if it were known."""
        if self.excerpt.doubtful:
            return "What is in doubt"
        if self.excerpt.continues:
            return "The rest of the board"
        return "The mine total" if self.excerpt.total is None else ""

    @property
    def has_interior(self) -> bool:
        return bool(self.analysis.interior & self._seen)

    @cached_property
    def told_hint(self) -> ToldHint:
        """Its walkthrough draws on the board with the unseen cells: `inside` gives the part to show."""
        analysis = self.analysis
        if safe := self._safe_either_way or analysis.proved_safe & self._seen:
            found, walkthrough = safe_hint(analysis, safe, None, self._named, self._trusted)
        elif self.lacking:
            found, walkthrough = self._safest()
        else:
            found, walkthrough = next_hint(analysis, None, self._named)
        return ToldHint(found and self._moved(found), walkthrough)

    def about(self, cell: Cell) -> About:
        """Its walkthrough is drawn as that of `told_hint` is."""
        if cell in self.excerpt.doubtful:
            text = f"{self.name(cell)} may have been misread, so nothing is said of it."
            return About(cell, None, None, text, [], remark(text))
        best = self._padded(hint.cell) if self.lacking and (hint := self.told_hint.hint) else None
        found = about(self.analysis, self._padded(cell), self._named, self._trusted, best)
        return found._replace(cell=cell, steps=list(map(self._moved_step, found.steps)))

    @property
    def _trusted(self) -> CellSet:
        return self.excerpt.position.flags * self.excerpt.trusts_flags

    def needs_walls(self, asked: Cell | None = None) -> bool:
        """Whether the hint, or the answer about that cell, need not hold should the board go on after all."""
        if asked and (chance := self.chances[asked[0]][asked[1]]) in (0, 1):
            return chance != self._going_on.chances[asked[0]][asked[1]]
        return bool(self.analysis.proved_safe & self._seen and not self._safe_either_way)

    @cached_property
    def _going_on(self) -> "Study":
        if not self.excerpt.may_go_on:
            return self
        return Study(replace(self.excerpt, continues=frozenset(Side)), self.name)

    @cached_property
    def _safe_either_way(self) -> CellSet:
        if not (self.excerpt.may_go_on and self.analysis.proved_safe):
            return self.analysis.proved_safe & self._seen
        return self.excerpt.grid.set_of(self._going_on.safe)

    @property
    def is_endgame(self) -> bool:
        return is_endgame(self.analysis) and not self.excerpt.doubtful

    @cached_property
    def win_chances(self) -> dict[Cell, float]:
        """Empty unless the whole board is an endgame."""
        found = self.told_hint.hint
        return win_chances(self.analysis, found.cell) if found and not self.excerpt.doubtful else {}

    def inside(self, sketch: Sketch) -> Sketch:
        own, grid = self.excerpt.own, self.excerpt.grid
        return {own(cell): mark for cell, mark in sketch.items() if own(cell) in grid}

    def _padded(self, cell: Cell) -> Cell:
        """The reverse of `Excerpt.own`."""
        return cell[0] + self._top, cell[1] + self._left

    def _named(self, cell: Cell) -> str:
        return self.name(self.excerpt.own(cell))

    def _cells(self, cells: CellSet) -> list[Cell]:
        return list(map(self.excerpt.own, self.excerpt.position.grid.cells(cells & self._seen)))

    def _safest(self) -> ToldHint:
        """The best guess would take the mine total."""
        analysis, grid = self.analysis, self.excerpt.position.grid
        undecided = indices(self._seen & analysis.position.covered & ~analysis.proved_mines)
        if not undecided:
            return ToldHint(None, remark("Nothing is left to reveal."))
        interior = set(indices(analysis.interior))
        index = min(
            undecided, key=lambda at: analysis.interior_chance if at in interior else analysis.frontier[at]
        )
        cell = grid.cell(index)
        text = (
            f"These numbers prove no cell safe. {self.lacking} might. "
            f"The safest is {self._named(cell)} ({percent(analysis.chance_at(index))} chance of a mine)."
        )
        return ToldHint(guess_hint(cell, text), remark(text, cell))

    def _own(self, cells: list[Cell]) -> list[Cell]:
        return list(map(self.excerpt.own, cells))

    def _moved(self, found: Hint) -> Hint:
        own, steps = self._own, list(map(self._moved_step, found.steps))
        cell = self.excerpt.own(found.cell)
        return replace(
            found, cell=cell, clues=own(found.clues), wrong_flags=own(found.wrong_flags), steps=steps
        )

    def _moved_step(self, step: Step) -> Step:
        return replace(
            step,
            clues=self._own(step.clues),
            safe=self._own(step.safe),
            mines=self._own(step.mines),
            supposed=self._own(step.supposed),
            groups=[replace(group, cells=self._own(group.cells)) for group in step.groups],
        )


def assumptions(excerpt: Excerpt) -> list[str]:
    """What a study of it takes for granted, in sentences."""
    said = []
    if sides := [str(side) for side in Side if side in excerpt.continues]:
        unused = ", so the mine total is not used" if excerpt.mines is not None else ""
        said.append(f"The board goes on past the {listed(sides)}{unused}.")
    if excerpt.may_go_on:
        said.append("The edges are taken for walls.")
    if excerpt.total is None:
        lead = "The" if sides else "With no mine total, the"
        said.append(f"{lead} odds assume that {ASSUMED_DENSITY:.0%} of cells are mines; the proofs do not.")
    if excerpt.trusts_flags:
        said.append("The flags are taken for mines.")
    return said


def fault_in(excerpt: Excerpt, error: ImpossiblePositionError, name: Namer) -> tuple[Cell | None, str]:
    """The number that cannot be met, if it is not the total, and the cause with the board's own labels."""
    if error.fault is None:
        return None, str(error)
    cell, cause = error.fault
    own = excerpt.own(cell)
    return own, f"the {excerpt.position.number(cell)} at {name(own)} cannot be met: {cause}"
