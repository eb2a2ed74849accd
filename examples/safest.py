"""An agent in Python: every safe cell, or else the least risky one.

cd examples && minewise bot --agent safest:choose
"""

import minewise


def choose(position: minewise.Position) -> list[tuple[int, int]]:
    analysis = minewise.analyse(position)
    covered = [
        (row, col) for row, line in enumerate(position.cells) for col, shown in enumerate(line) if shown < 0
    ]
    return analysis.safe or [min(covered, key=analysis.chance)]
