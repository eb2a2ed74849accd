"""Cells by letter and number, as in `C4`: columns A to Z, then AA; rows from 1."""

from string import ascii_uppercase

from minewise.rules.grid import Cell


def column_name(col: int) -> str:
    first, last = divmod(col, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def cell_name(cell: Cell) -> str:
    if cell[1] < 0:  # Where a board goes on to the left, no letter comes before A.
        return f"left-of-A{cell[0] + 1}"
    return f"{column_name(cell[1])}{cell[0] + 1}"


def column_labels(cols: range, board_cols: int) -> list[str]:
    """Lines with one character per column. Names of two letters are stacked."""
    height = len(column_name(board_cols - 1))
    names = [column_name(col).rjust(height) for col in cols]
    return ["".join(name[line] for name in names) for line in range(height)]
