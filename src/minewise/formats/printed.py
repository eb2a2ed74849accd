"""The boards that the typed games print: drawing the classic one, and finding them in a transcript."""

import re
from collections.abc import Sequence
from itertools import takewhile

from minewise.formats.text import TextLine
from minewise.rules.size import MAX_SIDE

POINTER = ">"
"""Stands before a highlighted cell where there is no colour."""

_NO_MARKS = str.maketrans("[]" + POINTER, "   ")
_CLASSIC_TOP = re.compile(r"\s*0(\s+\d+)*\s*\n[-\s]+\n\s*0\s*\|[^|]*")
_LETTERED_TOP = re.compile(r".*\n\s+A(\s+[A-Z])*\s*\n\s*1\s[^|]*", re.IGNORECASE)
_ROW = re.compile(r"\s*\d{1,3}(\s*\||\s(?!.*[a-z]{2}[ ,][a-z]{2}))|[-+ ]+$")  # Not "13 cells opened".
_TOTAL = re.compile(r"[Mm]ines\b.*\d|\d+ \d+ \d+")
_TALK = re.compile(r">|(?![Mm]ines).*[a-z]{2} [a-z]{2}")
_LEGEND_OF_MARKS = re.compile(r"\(.*(marks a number|is safe|proved mine)")


def write_labelled(rows: Sequence[Sequence[str]], top: int = 0, left: int = 0) -> str:
    """Draw rows of cells that are two characters wide: a space or a pointer, and a symbol.

    A part of a board starts at row `top` and column `left`.
    """
    cols = range(left, left + len(rows[0]))
    label_width, cell_width = len(str(top + len(rows) - 1)), len(str(cols[-1])) + 1
    header = " " * (label_width + 1) + "".join(f"{col:>{cell_width}}" for col in cols)
    gap = " " * (cell_width - 2)
    body = [f"{row:>{label_width}}|{gap}{gap.join(cells)}".rstrip() for row, cells in enumerate(rows, top)]
    return "\n".join([header, "-" * len(header), *body])


def printed_boards(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """Each board's labels and rows, with the lines next to it unless they are the game's talk.

    Those that a hint has drawn on come first, since the others have the mines that are left too.
    """
    lines = [TextLine(0, ""), *(line for line in lines if line.text.strip())]
    plain, drawn_on = list[list[TextLine]](), list[list[TextLine]]()
    for top in range(2, len(lines)):
        heading = "\n".join(line.text for line in lines[top - 2 : top + 1])
        is_classic = _CLASSIC_TOP.fullmatch(heading)
        if is_classic or _LETTERED_TOP.fullmatch(heading):
            rows = [
                lines[top],
                *takewhile(lambda line: _ROW.match(line.text), lines[top + 1 : top + 2 * MAX_SIDE]),
            ]
            after = lines[top + len(rows) : top + len(rows) + 1]
            start = top - 2 if is_classic else top - 1
            board = [
                # Above a later board, a count of mines is that of the one before.
                *(line for line in lines[start - 1 : start] if _TOTAL.fullmatch(line.text) and not plain),
                lines[start],
                *(TextLine(row.number, row.text.translate(_NO_MARKS)) for row in rows),
                *(line for line in after if not _TALK.match(line.text)),
            ]
            is_marked = any(POINTER in text for _, text in rows)
            is_marked = is_marked or any(_LEGEND_OF_MARKS.match(text) for _, text in after)
            (drawn_on if is_marked else plain).append(board)
    return drawn_on + plain
