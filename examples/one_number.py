"""An agent as a program, which could be in any language: it reads one number at a time, and else guesses.

minewise bot --agent-command "python3 examples/one_number.py"
"""

import json
import sys

for line in sys.stdin:
    cells = json.loads(line)["cells"]
    board = {(row, col): shown for row, text in enumerate(cells) for col, shown in enumerate(text)}
    covered = {cell for cell, shown in board.items() if shown == "H"}
    clues = [
        (int(shown), covered & {(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)})
        for (row, col), shown in board.items()
        if shown != "H"
    ]
    mines = {cell for number, around in clues if len(around) == number for cell in around}
    safe = {cell for number, around in clues if len(around & mines) == number for cell in around - mines}
    print(
        json.dumps(sorted(safe) or max(covered - mines)), flush=True
    )  # Without the flush, it never arrives.
