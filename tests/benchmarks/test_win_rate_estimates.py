"""The three estimates of a win rate, and comparing with another version or other weights."""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from statistics import fmean, pstdev

import pytest

import minewise
from benchmarks import weights
from benchmarks.reprieves import reprieve
from benchmarks.scoring import play_board
from benchmarks.versions import cpu_of_version, guess_of_version
from benchmarks.win_rates import guess
from minewise.bot.play import play
from minewise.guessing.unknowns import Unknowns
from minewise.rules.layout import Layout
from minewise.rules.size import Size
from minewise.solver.analysis import analyse
from tests.helpers.boards import fitting_layouts, position


@pytest.mark.parametrize("cell", [(0, 1), (1, 3), (0, 5)], ids=["shared", "frontier", "interior"])
def test_a_reprieve_deals_each_layout_that_spares_the_cell_equally_often(cell):
    seen = position("1H1HHH HHHHHH", 3)
    grid, analysis = seen.grid, analyse(seen)
    layouts = [Layout(grid, grid.set_of(mines)) for mines in fitting_layouts(seen)]
    mined = [layout for layout in layouts if layout.is_mine(cell)]
    draws = 3000
    dealt = Counter(reprieve(analysis, mined[n % len(mined)], grid.index(cell), str(n)) for n in range(draws))
    assert dealt.keys() == set(layouts) - set(mined)
    expected = draws / len(dealt)
    assert all(abs(count - expected) < 4 * expected**0.5 for count in dealt.values())


def test_a_reprieve_moves_no_more_mines_than_it_must():
    seen = position("1HHHHHHH HHHHHHHH HHHHHHHH", 8)
    mines = seen.grid.set_of([(1, 1), *((row, col) for row in (0, 2) for col in (3, 5, 7)), (1, 6)])
    spared = reprieve(analyse(seen), Layout(seen.grid, mines), seen.grid.index((1, 1)), "seed")
    assert (spared.mines ^ mines).bit_count() == 2


def test_over_every_board_the_three_scores_agree_and_each_varies_less():
    def first_undecided(analysis):
        return analysis.position.grid.cell(min(Unknowns(analysis).chances))

    grid = Size(3, 5, 4).grid
    boards = [Layout(grid, grid.set_of(mines)) for mines in combinations(grid.cells(grid.all)[1:], 4)]
    scores = [play_board(board, (0, 0), [first_undecided], str(n))[0][0] for n, board in enumerate(boards)]
    plain, controlled, reprieved = zip(*scores, strict=True)
    assert fmean(controlled) == pytest.approx(fmean(plain))
    assert fmean(reprieved) == pytest.approx(fmean(plain), abs=0.01)
    assert pstdev(plain) > pstdev(controlled) > pstdev(reprieved)


def test_the_plain_score_and_the_guesses_are_those_of_the_real_game():
    grid = Size(3, 4, 3).grid
    for mines in list(combinations(grid.cells(grid.all)[1:], 3))[::4]:
        board = Layout(grid, grid.set_of(mines))
        [score, again], effort = play_board(board, (0, 0), [guess, guess], "seed")
        assert (score.plain, len(effort.guess_seconds)) == play(board, (0, 0))[:2]
        assert again == score


def test_another_version_guesses_for_itself_and_leaves_this_one_in_place(tmp_path):
    Path(tmp_path, "minewise").mkdir()
    Path(tmp_path, "minewise", "__init__.py").write_text(
        "parse_position = str.split\ndef best_move(lines): return 0, lines[1].index('H')\n"
    )
    assert guess_of_version(str(tmp_path), analyse(position("01HH", 1))) == (0, 2)
    assert __import__("minewise") is minewise


@pytest.mark.skipif(sys.platform == "win32", reason="it does not count the time of child processes")
def test_the_cost_of_another_version_is_that_of_its_own_command(tmp_path):
    Path(tmp_path, "minewise").mkdir()
    Path(tmp_path, "minewise", "__init__.py").touch()
    Path(tmp_path, "minewise", "__main__.py").write_text(
        "import sys, time\nwhile time.process_time() < float(sys.argv[-1]): pass\n"
    )
    assert cpu_of_version(str(tmp_path), "0.2") > 0.15


def test_a_weight_left_as_it_is_gains_nothing_and_a_reckless_one_loses(monkeypatch, capsys):
    arguments = ["log_safety", "doubt", "--times", "1", "-9", "--games", "6", "--jobs", "1"]
    monkeypatch.setattr(sys, "argv", ["weights", *arguments])
    monkeypatch.setattr(weights, "ProcessPoolExecutor", ThreadPoolExecutor)
    weights.main()
    safety, doubt = (line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines()[-2:])
    assert safety[:3] == ["`log_safety`", "1.23", "+0.00 ± 0.00"]
    assert doubt[:3] == ["`doubt`", "-0.084", "+0.00 ± 0.00"]
    assert float(safety[3].split()[0]) < 0
