"""Boards written in made-up notations, with any symbols, separators, frames, labels, headers and remarks."""

import json
from string import ascii_uppercase

COVERED = [*"H?#x.-_U*■□▓~oE", "10", "-1", "⬜", ":blue_square:"]
FLAGS = [*"F*x!M#9@P⚑", "11", "🚩"]
ZEROS = [*"0000._ -·/o"]
MINES = [*"***xX#M9@B", "-1", "💣", ":boom:"]
SAFE = [*"...0-_ oE·", "⬜", ":white_large_square:"]

_REMARKS = [
    "Board 7, from Monday",
    "Can anyone help (please)?",
    "Thanks",
    "# level two",
    "Field #1:",
    "It's 50/50",
]
_CODE = [
    ("board = [", "    [{}],", "]"),
    ("let board = vec![", "    vec![{}],", "];"),
    ("int[][] board = {", "    {{{}}},", "};"),
    ("val board = Array(", "  Array({}),", ")"),
]


def distinct(rng, *choices):
    """A different symbol from each list."""
    symbols = [rng.choice(each) for each in choices]
    return symbols if len({*map(str.upper, symbols)}) == len(choices) else distinct(rng, *choices)


def written(rows, total, rng):
    """`rows` are lists of symbols. Gives the text, and whether it states the total."""
    lines = rng.choice([_drawn, _drawn, _drawn, _coded])(rows, rng)
    height, width = len(rows), len(rows[0])
    totals = [f"{height} {width} {total}", f"Mines: {total}"] if total else []
    header = rng.choice([*[None] * 6, f"{height} {width}", f"{width}x{height}", *totals])
    lines = [*_perhaps(rng, _REMARKS), *filter(None, [header]), *lines, *_perhaps(rng, _REMARKS)]
    before = rng.choice([""] * 8 + ["> ", "// "])
    text = rng.choice(["\n", "\n", "\r\n"]).join(before + line for line in lines)
    return f"```\n{text}\n```" if rng.random() < 0.1 else text, header in totals


def _perhaps(rng, lines):
    return [rng.choice(lines)] if rng.random() < 0.3 else []


def _drawn(rows, rng):
    symbols = {symbol for row in rows for symbol in row}
    has_spaces, is_narrow = " " in symbols, all(len(s) == 1 and s not in "⬜🚩💣" for s in symbols)
    ways = [",", ", ", ";", "\t", "|", " | ", " │ "]
    ways += [" "] * 6 * (is_narrow or not has_spaces)
    ways += [""] * 6 * (is_narrow or not (has_spaces or symbols & {"10", "11", "-1"}))
    between = rng.choice(ways)
    lines = [between.join(row) for row in rows]
    is_barred, is_tight = between.strip() in ("|", "│"), between in ("", " ")
    if (is_tight or is_barred) and rng.random() < (1 if has_spaces else 0.3):
        side, corner, rule = rng.choice(["|+-", "│┼─"])
        lines = [f"{side}{line}{side}" for line in lines]
        edge = corner + rule * (len(lines[0]) - 2) + corner
        return [edge, *(part for line in lines for part in [line, edge][: 1 + is_barred]), *[edge] * is_tight]
    if rng.random() < 0.6 or has_spaces:
        return lines
    start, letters = rng.choice([0, 1]), rng.random() < 0.5
    names = [str(start + row) for row in range(len(rows))][:: rng.choice([1, 1, 1, -1])]
    gap = rng.choice([" ", "  ", ": ", " | "]) if is_tight else between
    lines = [f"{name:>2}{gap}{line}" for name, line in zip(names, lines, strict=True)]
    if is_tight and rng.random() < 0.2:
        lines = [f"{line} {name}" for name, line in zip(names, lines, strict=True)]
    columns = [ascii_uppercase[col] if letters else str((start + col) % 10) for col in range(len(rows[0]))]
    heading = "  " + (" " * len(gap) if is_tight else gap) + between.join(columns)
    return rng.choice(
        [[heading, *lines], [heading, *lines], [*lines, heading], [heading, *lines, heading], lines]
    )


def _coded(rows, rng):
    opening, row, closing = rng.choice(_CODE)
    if all(len(symbol) == 1 for cells in rows for symbol in cells) and rng.random() < 0.5:
        row = rng.choice(['    "{}",', "    '{}',", '    "{}\\n" +'])
        lines = [row.format("".join(cells)) for cells in rows]
    else:
        lines = [row.format(json.dumps(cells, ensure_ascii=False)[1:-1]) for cells in rows]
    return rng.choice([lines, [opening, *lines, closing], [" ".join([opening, *lines, closing])]])
