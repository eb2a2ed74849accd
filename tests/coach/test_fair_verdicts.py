"""A guess is held against a player only if they could have done better."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from benchmarks.writers import Tape, evf
from minewise import analyse
from minewise.coach.reviewing.commentary import commentary
from minewise.coach.reviewing.pockets import GuessedCell
from minewise.coach.reviewing.verdicts import judge_move, review
from minewise.dealing.scatter import pick
from minewise.presentation.labels import cell_name
from minewise.rules.grid import grid_of
from minewise.rules.layout import Layout
from minewise.rules.moves import Action, Move
from minewise.rules.replay import Replay
from tests.helpers.boards import code, fitting_layouts, layout, neighbours, position
from tests.helpers.tapes import events

SILENT = "..**.. ..**.* ...... .....* ......"


def judged(seen, cell):
    return judge_move(Move(Action.REVEAL, cell), [seen.grid.index(cell)], analyse(seen))


def test_safe_cells_that_can_each_show_only_one_number_do_not_count(run):
    run("text", "--controls", "letters", "--board", code(SILENT), typed="a1\ne1\nf2\n")
    board = layout(SILENT)
    assert analyse(board.position(board.opened_by(board.grid.only((0, 0))))).safe
    assert run("review", "--json").json[0]["moves"][1]["verdict"] == "forced-guess"
    assert "E1 was a" in (told := run("review").out) and "needless" not in told


def regions(seen, undecided):
    """Cells are joined if they touch, or touch the same open cell."""
    found = []
    for cell in sorted(undecided):
        near = {cell, *neighbours(cell, seen.rows, seen.cols)}
        for number in [each for each in near if seen.number(each) is not None]:
            near.update(neighbours(number, seen.rows, seen.cols))
        touched = [region for region in found if region & near]
        found = [region for region in found if region not in touched] + [{cell}.union(*touched)]
    return found


def small_positions(count):
    rng, grid = Random(1), grid_of(3, 7)
    for _ in range(count):
        drawn = Layout(grid, pick(grid.all, rng.randint(5, 8), rng))
        covered = rng.sample(grid.cells(drawn.safe), rng.randint(3, 5))
        yield drawn.position(drawn.safe ^ grid.set_of(covered))


def test_which_safe_cells_tell_agrees_with_every_layout_that_fits():
    seen_kinds = Counter()
    for seen in small_positions(350):
        layouts, analysis, grid = fitting_layouts(seen), analyse(seen), seen.grid

        def varies(cells, layouts=layouts):
            return len({len(mines & cells) for mines in layouts}) > 1

        def around(cell, seen=seen):
            return set(neighbours(cell, seen.rows, seen.cols))

        found = regions(seen, {cell for cell in grid.cells(seen.covered) if varies({cell})})
        for region in found:
            depends_on = set().union(*filter(varies, found)) if varies(region) else region
            telling = [cell for cell in analysis.safe if varies(around(cell) & depends_on)]
            guess = max(region)
            guessed, verdict = GuessedCell(analysis, grid.index(guess)), judged(seen, guess)
            assert grid.cells(guessed.telling(analysis.proved_safe)) == telling
            assert (verdict.verdict == "needless-guess") == (bool(telling) and not verdict.is_coin_toss)
            assert verdict.better in [*(telling or depends_on), None]
            if telling:
                seen_kinds["needless"] += 1
                continue
            # Whatever the safe cells turn out to show, the odds stay as they were.
            by_numbers = {}
            for mines in layouts:
                by_numbers.setdefault(tuple(len(mines & around(c)) for c in analysis.safe), []).append(mines)
            alone = guessed.alone()
            for alike, cell in product(by_numbers.values(), depends_on):
                assert sum(cell in mines for mines in alike) / len(alike) == pytest.approx(alone.chance(cell))
            seen_kinds["pocket" if len(by_numbers) > 1 else "silent" if analysis.safe else "stuck"] += 1
            seen_kinds[verdict.verdict] += bool(analysis.safe)
    assert min(seen_kinds[kind] for kind in ("needless", "pocket", "silent", "poor-guess")) > 2, seen_kinds


@pytest.mark.parametrize(
    ("beyond", "mines"), [("1111", 9), ("2332", 11)], ids=["a safe cell", "a safer guess"]
)
def test_a_guess_in_a_pocket_is_compared_only_with_the_rest_of_it(beyond, mines):
    """Walled in by five mines, the 1 at A1 has its mine in one of three cells."""
    rows = zip(["1HH200", "HHH300", "HHH200", "232100"], beyond, strict=True)
    seen = position(" ".join(f"{left}{number}HHH" for left, number in rows), mines)
    assert min(map(analyse(seen).chance, seen.grid.cells(seen.covered))) < 0.2
    verdicts = [judged(seen, cell) for cell in [(0, 1), (1, 0), (1, 1)]]
    assert [(each.verdict, each.chance) for each in verdicts] == [("forced-guess", pytest.approx(1 / 3))] * 3
    assert "Nothing elsewhere could have helped" in commentary(verdicts[-1], cell_name).page.text


BOARD = ".....*......*... .*.*.*.....*..*. .....*.*........ .....*.....*.... .....*..*.....*."


@pytest.mark.parametrize(("ms", "excuse"), [(110, "reflex"), (240, "reflex"), (260, None)])
def test_nobody_reads_a_board_in_a_quarter_of_a_second(run, tmp_path, ms, excuse):
    # The flag ends the search. A5 is then a forced guess, and its opening shows that B2 is a mine.
    script = f"0,15 L 1000 0,12 R 3000 4,0 L {3000 + ms} 1,1 L"
    (path := tmp_path / "a.evf").write_bytes(evf(Tape(BOARD, events(script))))
    run("import", path)
    fatal = run("review", 1, "--json").json[0]["moves"][-1]
    assert (fatal["verdict"], fatal["excuse"], fatal["pattern"]) == ("blunder", excuse, "1-2-1")
    [stats] = run("stats", "--json").json
    mistakes = 0 if excuse else 1
    assert stats["lost_to"] == {"forced-guess" if excuse else "blunder": 1}
    assert (sum(stats["missed"].values()), stats["patterns"]["1-2-1"]["missed"]) == (mistakes, mistakes)
    for which in (["--mistakes"], ["--game", 1]):
        assert len(run("practice", *which, "--json").json) == mistakes
    assert ("had to be a mine" in run("review", 1).out) == bool(mistakes)


def test_a_quick_move_that_was_a_mistake_before_too_is_no_reflex():
    times = [((4, 0), 0), ((1, 0), 3), ((1, 1), 3.1)]
    replay = Replay.on(layout(BOARD), [Move(Action.REVEAL, cell, seconds) for cell, seconds in times])
    assert list(review(replay, in_real_time=True))[-1].excuse == "slip"


def test_a_typed_game_has_no_reflexes(run):
    run("text", "--controls", "letters", "--board", code(BOARD), typed="a5\nb2\n")
    assert run("review", "--json").json[0]["moves"][-1]["excuse"] is None
