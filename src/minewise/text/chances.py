"""An analysis as text: a map of the chances, what is certain, and a hint."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from itertools import groupby

import click

from minewise.coach.hints import advise
from minewise.coach.phrases import percent
from minewise.presentation.labels import cell_name, column_name
from minewise.presentation.risk import risk_of, whole_percent
from minewise.presentation.spoken import size_in_words
from minewise.rules.grid import Cell
from minewise.rules.position import FLAG
from minewise.solver.analysis import Analysis
from minewise.text.console import say, tell
from minewise.text.drawing import lettered_board
from minewise.text.proofs import show_proof

_CELL_WIDTH = 4
_RISK_COLOURS = {1: "cyan", 2: "white", 3: "yellow", 4: "magenta"}


def show_analysis(analysis: Analysis) -> None:
    position = analysis.position
    quality = "exact" if analysis.exact else "estimates: the position is too tangled to count"
    tell(f"{position.size}. The chances of a mine are {quality}.")
    for block in _blocks(analysis):
        say("\n" + block)
    say("\nS is safe, * is a mine, a digit alone is open, and F marks your flag.")
    tell(f"Safe: {_names(analysis.safe)}")
    tell(f"Mines: {_names(analysis.mines)}")
    found, reading = advise(analysis, None, cell_name)
    if reading.explanation:
        say(f"Hint: {reading.claim}.\n")
        show_proof(
            reading.explanation, lambda sketch: lettered_board(position.grid, position.digits, sketch=sketch)
        )
    else:
        tell(f"Hint: {found.text}" if found else reading.page.text)


def speak_analysis(analysis: Analysis) -> None:
    """The same in words: the hint, and then the cells from the safest up."""
    position = analysis.position
    reading = advise(analysis, None, cell_name).reading
    say(f"{reading.claim}." if reading.explanation else reading.page.text)
    if reading.explanation:
        show_proof(reading.explanation, None)
    quality = "exact" if analysis.exact else "estimates, as the position is too tangled to count"
    say(f"{size_in_words(position.size)}. The chances of a mine are {quality}.")
    say(f"Safe: {_names(analysis.safe, ', ')}.")
    places = [
        (chance, cell_name(position.grid.cell(index))) for index, chance in sorted(analysis.frontier.items())
    ]
    places += [(analysis.interior_chance, "each cell that touches no number")] * bool(analysis.interior)
    places.sort(key=lambda place: round(100 * place[0]))
    for figure, alike in groupby(places, key=lambda place: percent(place[0])):
        say(f"{figure.capitalize()}: {', '.join(name for _, name in alike)}.")
    say(f"Mines: {_names(analysis.mines, ', ')}.")


def _names(cells: Sequence[Cell], between: str = " ") -> str:
    return between.join(map(cell_name, cells)) or "none proved"


def _blocks(analysis: Analysis) -> list[str]:
    """The map, cut into as few blocks of columns as fit the terminal."""
    position = analysis.position
    margin = len(str(position.rows))
    fitting = max(1, (shutil.get_terminal_size().columns - margin) // _CELL_WIDTH)
    width = -(-position.cols // -(-position.cols // fitting))
    rows = [
        list(map(_cell, line, chances))
        for line, chances in zip(position.lines(), analysis.chances, strict=True)
    ]
    blocks = []
    for start in range(0, position.cols, width):
        cols = range(start, min(start + width, position.cols))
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
