"""Boards in notations that nobody listed: each is read as itself or refused, and never as another."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from minewise import new_game, parse_position
from minewise.errors import FormatError, ImpossiblePositionError, MinewiseError
from minewise.formats.detect import read_board
from minewise.formats.notation.symbols import read_legend
from minewise.formats.plain import write_grid
from minewise.formats.positions import read_position
from minewise.rules.size import Size
from minewise.solver.analysis import analyse_excerpt
from tests.helpers import notations
from tests.helpers.boards import CASES, real_positions
from tests.helpers.excerpts import pieces

EXPECTED = {
    CASES / folder / name: expected
    for folder in ("pastes", "misreads")
    for name, expected in json.loads((CASES / folder / "expected.json").read_text()).items()
}
REAL = [
    pair for size in (Size(5, 7, 6), Size(8, 10, 14), Size(12, 9, 20)) for pair in real_positions(size, 4)
]


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name)
def test_a_paste_from_elsewhere_is_read_as_itself(run, path):
    expected = EXPECTED[path]
    if "layout" in expected:
        done = run("generate", "--board", path, "--format", "grid")
    else:
        done = run("analyse", path, "--json", *expected.get("options", []))
    if done.status and expected.get("may_refuse"):
        assert re.search("one board|can be read|could be a row", done.err)
    elif "layout" in expected:
        assert done.out.split() == expected["layout"]
    else:
        assert (done.json[0]["cells"], done.json[0]["mines"]) == (expected["position"], expected.get("mines"))


def test_a_position_in_a_random_notation_is_read_as_itself_or_refused():
    rng, read = Random(1), 0
    for dealt, seen in rng.choices(REAL, k=300):
        mines = seen.grid.cells(dealt.mines & seen.grid.around(seen.opened))
        flags = seen.grid.set_of(rng.sample(mines, rng.choice([0, len(mines) // 2])))
        lines = dealt.position(seen.opened, flags).lines()
        chosen = notations.distinct(rng, notations.COVERED, notations.FLAGS, notations.ZEROS)
        symbols = dict(zip("HF0", chosen, strict=True))
        rows = [[symbols.get(cell, cell) for cell in line] for line in lines]
        text, states_total = notations.written(rows, seen.mines, rng)
        with suppress(FormatError):
            excerpt = read_position(text).excerpt
            assert (list(excerpt.cells), excerpt.mines) == (lines, seen.mines if states_total else None), text
            read += 1
    assert read >= 285


@pytest.mark.parametrize(
    ("blank", "is_told", "fewest_read"),
    [
        ("", False, 0.85),
        ("", True, 0.95),
        ("0", False, 0.7),
        ("0", True, 0.93),
        ("H", False, 0.65),
        ("H", True, 0.82),
    ],
)
def test_a_piece_of_a_played_game_is_read_as_itself_or_refused(blank, is_told, fewest_read):
    """Unless it is told, a flag may pass for a covered cell, which gives the same odds."""
    read, alike = 0, {} if is_told else str.maketrans("F", "H")
    for text, cells, continues, symbols in pieces(300, blank):
        with suppress(FormatError, ImpossiblePositionError):
            excerpt = read_position(text, None, continues, read_legend(symbols) if is_told else None).excerpt
            analyse_excerpt(excerpt)
            assert " ".join(excerpt.cells).translate(alike) == " ".join(cells).translate(alike), text
            assert excerpt.mines is None, text
            read += 1
    assert read >= 300 * fewest_read


def test_a_layout_in_a_random_notation_is_read_as_itself_or_refused():
    rng, read = Random(2), 0
    for dealt, _ in rng.choices(REAL, k=300):
        mine, safe = notations.distinct(rng, notations.MINES, notations.SAFE)
        symbols = {"9": mine} | dict.fromkeys(rng.choice(["0", "012345678"]), safe)
        lines = dealt.grid.lines(dealt.numbers + 9 * dealt.mines)
        text, _ = notations.written(
            [[symbols.get(n, n) for n in line] for line in lines], dealt.size.mines, rng
        )
        with suppress(FormatError):
            assert write_grid(read_board(text).layout) == write_grid(dealt), text
            read += 1
    assert read >= 285


def test_a_layout_is_told_as_it_was_read_and_its_symbols_can_be_given(run):
    convert = "generate", "--board", "-", "--format", "grid"
    assert run(*convert, typed="2 3\nx..\n...").err == "Read x as a mine. Took line 1 for the size.\n"
    assert "--symbols 'mine=x,safe=#'" in run(*convert, typed="x##\n###").err
    assert run(*convert, "--symbols", "mine=x,safe=#", typed="x##\n###").out == "*..\n...\n"
    assert run(*convert, "--symbols", "mine=0,safe=1", typed="011\n111").out == "*..\n...\n"
    assert run(*convert, typed="*z.\n...").err.endswith("say what it means with --symbols\n")
    assert "like mine=M,safe=x" in run(*convert, "--symbols", "covered=x", typed="x.").err
    assert "--board" in run("generate", "--symbols", "mine=x").err


@pytest.mark.parametrize("board", ["b=0302&m=80", "03 02 00 01 01 00"])
def test_a_short_format_may_be_given_in_place_of_a_file(run, board):
    assert run("generate", "--board", board, "--format", "grid").out == ".*.\n...\n"


def test_rows_of_ints_are_a_position():
    game = new_game(6, 9, 8, seed=1)
    game.reveal((3, 4))
    assert parse_position(game.position.cells, mines=8) == game.position


def test_an_array_is_a_position():
    numpy = pytest.importorskip("numpy")
    observation = numpy.array([[0, 1, -1], [0, 1, -1]], numpy.int8)
    assert parse_position(text=observation, mines=numpy.int64(1)).lines() == ["01H", "01H"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        *((rows, "rows of ints") for rows in (None, [1, -1], [[1, 9]], [[1.0, -1]], [[True, -1]], ["1H"])),
        ([[1, -1], [1]], "one length"),
        ([], "1 to 255 rows"),
        ([[-1] * 300], "1 to 255 columns"),
        (iter(lambda: [-1, -1], None), "1 to 255 rows"),
    ],
)
def test_bad_rows_of_ints_are_refused(rows, cause):
    with pytest.raises(MinewiseError, match=cause):
        parse_position(rows, mines=1)
