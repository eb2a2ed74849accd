"""The chances of winning an endgame, in words."""

from collections.abc import Mapping
from math import isclose

from minewise.coach.phrases import Namer
from minewise.guessing.endgame import is_endgame
from minewise.guessing.guess import win_chances
from minewise.rules.grid import Cell, indices
from minewise.solver.analysis import Analysis
from minewise.words import percent


def beside_the_safest(analysis: Analysis, best: Cell, name: Namer) -> str:
    """What the best guess wins, and what the safest of the others would. Nothing if that is not known."""
    if not is_endgame(analysis):
        return ""
    grid = analysis.position.grid
    others = sorted({*analysis.frontier, *indices(analysis.interior)} - {grid.index(best)})
    other = grid.cell(min(others, key=analysis.chance_at))
    return compared(analysis, win_chances(analysis, best, [other]), best, other, name)


def compared(
    analysis: Analysis, wins: Mapping[Cell, float], best: Cell, other: Cell, name: Namer, whose: str = ""
) -> str:
    """'With perfect play B2 wins 46%; your A1, though safer, wins 44%.'"""
    if best not in wins:
        return ""
    if other not in wins:
        return f"With perfect play {name(best)} wins {percent(wins[best])}."
    if wins[other] == wins[best]:
        if whose:
            return (
                f"With perfect play {whose}{name(other)} wins {percent(wins[other])}, and no cell wins more."
            )
        return f"With perfect play {name(best)} wins {percent(wins[best])}, and so does {name(other)}."
    figures = [percent(wins[cell]) for cell in (best, other)]
    if figures[0] == figures[1]:
        figures = [f"{wins[cell]:.2%}" for cell in (best, other)]
    risk, its_risk = analysis.chance(best) or 0, analysis.chance(other) or 0
    though = ", though as safe," if isclose(risk, its_risk) else ", though safer," if its_risk < risk else ""
    return (
        f"With perfect play {name(best)} wins {figures[0]}; {whose}{name(other)}{though} wins {figures[1]}."
    )
