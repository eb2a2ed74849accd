"""An analysis as text: a map of the chances, what is certain, and a hint."""

import shutil
from collections.abc import Sequence
from itertools import groupby

import click

from minewise.coach.highlights import Highlight, Role, Sketch
from minewise.coach.phrases import listed
from minewise.coach.study import NEEDS_WALLS, Study, assumptions
from minewise.coach.walkthrough import Walkthrough
from minewise.presentation.labels import cell_name, column_name
from minewise.presentation.risk import risk_of, whole_percent
from minewise.presentation.spoken import row_in_words, size_in_words
from minewise.rules.excerpt import Excerpt, Side
from minewise.rules.grid import Cell
from minewise.rules.position import COVERED, FLAG
from minewise.text.console import is_quiet, say, tell
from minewise.text.drawing import lettered_board
from minewise.text.proofs import show_proof, tell_about
from minewise.words import counted, percent

_CELL_WIDTH = 4
_RISK_COLOURS = {1: "cyan", 2: "white", 3: "yellow", 4: "magenta"}


def show_study(study: Study) -> None:
    excerpt = study.excerpt
    tell(f"{_size(excerpt)}. {_how_sure(study)}")
    _draw_odds(study)
    tell(f"Safe: {_names(study.safe)}")
    tell(f"Mines: {_names(study.mines)}")
    found, walkthrough = study.told_hint
    if walkthrough.explanation:
        tell(f"Hint: {walkthrough.claim}.{walls_warning(study)}")
        say()
        show_proof(walkthrough.explanation, lambda sketch: _board(excerpt, study.inside(sketch)))
    else:
        tell(f"Hint: {found.text}" if found else walkthrough.page.text)
    if wins := _wins(study, " "):
        say()
        tell(f"The chance of winning, by perfect play from each cell: {'; '.join(wins)}.")


def speak_study(study: Study) -> None:
    """The same in words: the hint, and then the cells from the safest up."""
    excerpt, walkthrough = study.excerpt, study.told_hint.walkthrough
    say(f"{walkthrough.claim}.{walls_warning(study)}" if walkthrough.explanation else walkthrough.page.text)
    if walkthrough.explanation:
        show_proof(walkthrough.explanation, None)
    say(f"{_size(excerpt)}. {_how_sure(study)}")
    _speak_odds(study)
    for wins in _wins(study, ", "):
        say(f"Perfect play wins {wins}.")


def show_odds(study: Study, *, says_how: bool = False) -> None:
    """Without the hint."""
    (_speak_odds if is_quiet() else _draw_odds)(study)
    if says_how or not study.analysis.exact:
        tell(f"{_size(study.excerpt)}. " * says_how + _how_sure(study))


def show_about(study: Study, walkthrough: Walkthrough) -> None:
    tell_about(
        walkthrough, None if is_quiet() else lambda sketch: _board(study.excerpt, study.inside(sketch))
    )


def speak_rows(excerpt: Excerpt) -> None:
    position = Excerpt(excerpt.cells).position
    for row in range(position.rows):
        say(f"Row {row + 1}. {row_in_words(position, row)}")


def _draw_odds(study: Study) -> None:
    for block in _blocks(study):
        say("\n" + block)
    say("\nS is safe, * is a mine, a digit alone is open, and F marks your flag.")


def _speak_odds(study: Study) -> None:
    say(f"Safe: {_names(study.safe, ', ')}.")
    places = [(chance, cell_name(cell)) for cell, chance in study.frontier.items()]
    if study.has_interior:
        places.append((study.analysis.interior_chance, "each cell that touches no number"))
    places.sort(key=lambda place: round(100 * place[0]))
    for figure, alike in groupby(places, key=lambda place: percent(place[0])):
        say(f"{figure.capitalize()}: {', '.join(name for _, name in alike)}.")
    say(f"Mines: {_names(study.mines, ', ')}.")


def walls_warning(study: Study, asked: Cell | None = None) -> str:
    return f" {NEEDS_WALLS} If the board goes on, say where with --continues." * study.needs_walls(asked)


def show_fault(excerpt: Excerpt, cell: Cell) -> None:
    say(_board(excerpt, {cell: Highlight(Role.FAULT)}))


def _board(excerpt: Excerpt, sketch: Sketch) -> str:
    sketch = {**sketch, **dict.fromkeys(excerpt.doubtful, Highlight(Role.DOUBT))}
    return lettered_board(excerpt.grid, Excerpt(excerpt.cells).position.digits, sketch=sketch)


def _size(excerpt: Excerpt) -> str:
    rows, cols = excerpt.grid.rows, excerpt.grid.cols
    if excerpt.total is None:
        return f"{counted(rows, 'row')}, {counted(cols, 'column')}" if is_quiet() else f"{rows}x{cols}"
    return size_in_words(excerpt.position.size) if is_quiet() else str(excerpt.position.size)


def _how_sure(study: Study) -> str:
    excerpt = study.excerpt
    said = assumptions(excerpt)
    if excerpt.total is not None:
        quality = (
            "exact" if study.analysis.exact else "estimates: this position is too tangled to work out exactly"
        )
        said.append(f"The odds of a mine are {quality}.")
    beyond = {
        Side.TOP: "row 0",
        Side.LEFT: "column left-of-A",
        Side.RIGHT: f"column {column_name(excerpt.grid.cols)}",
        Side.BOTTOM: f"row {excerpt.grid.rows + 1}",
    }
    if unseen := [words for side, words in beyond.items() if side in excerpt.continues]:
        said.insert(1, f"Its unseen cells are named as {listed(unseen)}.")
    return " ".join(said)


def _wins(study: Study, between: str) -> list[str]:
    """From the best cells down, as in "46% from B2". Nothing where the game is as good as won."""
    if study.analysis.layouts == 1:
        return []
    ranked = sorted(study.win_chances.items(), key=lambda item: (-round(100 * item[1]), item[0]))
    return [
        f"{figure} from {_names([cell for cell, _ in alike], between)}"
        for figure, alike in groupby(ranked, key=lambda item: percent(item[1]))
    ]


def _names(cells: Sequence[Cell], between: str = " ") -> str:
    return between.join(map(cell_name, cells)) or "none proved"


def _blocks(study: Study) -> list[str]:
    """The map, cut into as few blocks of columns as fit the terminal."""
    grid = study.excerpt.grid
    margin = len(str(grid.rows))
    fitting = max(1, (shutil.get_terminal_size().columns - margin) // _CELL_WIDTH)
    width = -(-grid.cols // -(-grid.cols // fitting))
    rows = [
        list(map(_cell, line, chances))
        for line, chances in zip(study.excerpt.cells, study.chances, strict=True)
    ]
    for row, col in study.excerpt.doubtful:
        symbol = study.excerpt.cells[row][col].replace(COVERED, "#")
        rows[row][col] = click.style(f" {symbol}? ", fg="black", bg="yellow")
    blocks = []
    for start in range(0, grid.cols, width):
        cols = range(start, min(start + width, grid.cols))
        header = " " * margin + "".join(f"{column_name(col):>{_CELL_WIDTH - 1}} " for col in cols)
        body = [f"{number:{margin}}" + "".join(row[start : cols.stop]) for number, row in enumerate(rows, 1)]
        blocks.append("\n".join(line.rstrip() for line in [header, *body]))
    return blocks


def _cell(symbol: str, chance: float | None) -> str:
    if chance is None:
        return click.style(f"  {'.' if symbol == '0' else symbol} ", dim=symbol == "0" or None)
    flag = FLAG if symbol == FLAG else " "
    if chance in (0, 1):
        return click.style(f" {flag}{'*' if chance else 'S'} ", fg="black", bg="red" if chance else "green")
    colour = _RISK_COLOURS[risk_of(chance)]
    return click.style(f"{flag}{whole_percent(chance):2}%", fg=colour)
