"""What either front end says of a screenshot. It loads neither Pillow nor NumPy until one is drawn."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from minewise.coach.phrases import listed
from minewise.coach.study import Study
from minewise.files import Limit, reading
from minewise.presentation.labels import cell_name
from minewise.presentation.risk import whole_percent
from minewise.rules.excerpt import Excerpt
from minewise.rules.grid import Cell
from minewise.rules.position import FLAG
from minewise.words import counted, percent

if TYPE_CHECKING:
    from minewise.pictures.reading import Reading

_MOST_NAMED = 12
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")


class Answer(NamedTuple):
    """To the question "is this a guess?"."""

    title: str
    text: str

    def __str__(self) -> str:
        return f"{self.title}. {self.text}"


def opening(name: str | None) -> AbstractContextManager[bytes]:
    """A file that may be a picture, or with None, the picture on the clipboard."""
    if name is None:
        from minewise.pictures.clipboard import copied_picture

        if isinstance(copied := copied_picture(), bytes):
            return nullcontext(copied)
        name = copied
    return reading(name, Limit.PICTURE)


def answer(study: Study, picture: Reading) -> Answer:
    """Of the move that lost, if the picture tells which that was."""
    found = _answer(study, picture.exploded)
    if picture.is_lost and not picture.exploded:
        return Answer("The game is lost", f"The picture does not tell which mine went off. {found.text}")
    return found


def _answer(study: Study, exploded: Cell | None) -> Answer:
    hint = study.told_hint.hint

    def risk(cell: Cell) -> str:
        return "about " * (not study.analysis.exact) + percent(study.chances[cell[0]][cell[1]] or 0)

    chance = study.chances[exploded[0]][exploded[1]] if exploded else None
    lost, best = cell_name(exploded) if exploded else "", cell_name(hint.cell) if hint else ""
    unless = f" {study.lacking} might have settled it." if study.lacking else ""
    if chance == 1:
        return Answer("It was not a guess", f"{lost} had to be a mine.")
    if chance == 0:
        return Answer("Something is misread", f"{lost} went off, but on the board as read it is safe.")
    if hint is None:
        return Answer("It is cleared", "Nothing is left to reveal.")
    if exploded and chance and study.safe:
        return Answer("It was a needless guess", f"{lost} had a risk of {risk(exploded)}. {best} was safe.")
    if exploded and chance:
        better = (
            "the best there was"
            if hint.cell == exploded
            else f"and the best was {best}, at {risk(hint.cell)}"
        )
        return Answer("It was a guess", f"{lost} had a risk of {risk(exploded)}, {better}.{unless}")
    if more := len(study.safe[1:]):
        others = f"and so {'are' if more > 1 else 'is'} {counted(more, 'more cell')}"
        return Answer("It is not a guess", f"{best} is safe, {others}.")
    if study.safe:
        return Answer("It is not a guess", f"{best} is safe.")
    unless = unless.replace("have settled", "settle")
    return Answer("It is a guess", f"The best is {best}, with a risk of {risk(hint.cell)}.{unless}")


def remarks(picture: Reading, excerpt: Excerpt) -> list[str]:
    """What the player should check, or should know was done."""
    said = []
    if doubts := [cell_name(cell) for cell in sorted(excerpt.doubtful)]:
        if doubts[_MOST_NAMED + 1 :]:
            doubts[_MOST_NAMED:] = [f"{len(doubts) - _MOST_NAMED} more"]
        said.append(f"In doubt: {listed(doubts)}. No answer rests on {'them' if doubts[1:] else 'it'}.")
    if picture.is_lost:
        said.append("The mines on show are covered again.")
    return said


def picture_suffix(name: str) -> str:
    """Empty if the name is not a picture's."""
    return next((suffix for suffix in _SUFFIXES if name.rstrip("'\" \n").lower().endswith(suffix)), "")


def drawn_answer(study: Study, picture: Reading, name: str) -> bytes:
    """The contents of a picture file of that name."""
    from minewise.pictures.drawing import BEST, DOUBT, MINE, RISK, SAFE, draw_answer

    excerpt, hint = study.excerpt, study.told_hint.hint
    labels = {cell: (RISK, f"{whole_percent(chance)}%") for cell, chance in study.frontier.items()}
    if hint and (chance := study.chances[hint.cell[0]][hint.cell[1]]):
        labels[hint.cell] = BEST, f"{whole_percent(chance)}%"
    labels |= {cell: (MINE, "mine") for cell in study.mines if excerpt.cells[cell[0]][cell[1]] != FLAG}
    labels |= dict.fromkeys(study.safe, (SAFE, ""))
    rings = dict.fromkeys(excerpt.doubtful, DOUBT) | ({hint.cell: BEST} if hint else {})
    key = f"{cell_name(hint.cell)} has a blue ring. " if hint else ""
    key += "Green is safe, red is a mine, and a percentage is the risk."
    key += " An orange ring may have been misread." * bool(excerpt.doubtful)
    return draw_answer(picture, labels, rings, f"{answer(study, picture)} {key}", picture_suffix(name))
