"""What is shown of the chosen game, beside the table or below it."""

from rich.text import Text

from minewise.presentation.wording import why_unranked
from minewise.rules.game import Game
from minewise.screen.looks.look import Look
from minewise.screen.looks.tiles import CELL_WIDTH, tiles_as_text
from minewise.screen.widgets.panels import GAP, Panel, Row, figure
from minewise.screen.widgets.picture import Picture
from minewise.store.records import Entry
from minewise.words import printable

LINES_BESIDE_THE_BOARD = 10


def summary(entry: Entry) -> str:
    reason = why_unranked(entry.marks)
    parts = (
        f"Game {entry.id}",
        entry.player,
        entry.deal.in_words + entry.guesses.suffix,
        reason and f"unranked: {reason}",
    )
    return printable(" · ".join(filter(None, parts)))


def panels(look: Look, entry: Entry, game: Game | None, width: int, height: int) -> list[Panel]:
    """`game` is None unless it is over: any other board could be studied with its clock stopped."""
    rows = _board(look, game, width, height - LINES_BESIDE_THE_BOARD) if game else []
    why_not = "The board is too large to show here." if game else "Its board stays hidden until it is over."
    figures = []
    if entry.three_bv:
        figures.append(figure(look, "3BV cleared", f"{entry.solved_three_bv} of {entry.three_bv}"))
    if kinds := entry.click_kinds:
        figures.append(figure(look, "Clicks", ", ".join(f"{count} {kind}" for kind, count in kinds.items())))
    if reason := why_unranked(entry.marks):
        figures.append(Row(Text(f"Unranked: {printable(reason)}.", look.faint)))
    board = rows or [Row(Text(why_not, look.faint))]
    return [Panel(summary(entry._replace(marks=[])), [*board, GAP, *figures])]


def _board(look: Look, game: Game, width: int, height: int) -> list[Row]:
    """With the largest tiles that fit, or else a character to a cell."""
    grid, picture = game.grid, Picture.of(game)
    if grid.cols > width or grid.rows > height + LINES_BESIDE_THE_BOARD // 2:
        return []
    widths = {scale: grid.cols * CELL_WIDTH * scale - 1 for scale in (3, 2, 1)}
    scale = next((scale for scale in widths if widths[scale] <= width and grid.rows * scale <= height), 1)
    lines = tiles_as_text(look, (picture.faces(row, range(grid.cols)) for row in range(grid.rows)), scale)
    if widths[scale] > width:
        lines = [Text().join(line.divide(range(1, len(line)))[1::CELL_WIDTH]) for line in lines]
    for line in lines:
        line.align("center", width)
    return list(map(Row, lines))
