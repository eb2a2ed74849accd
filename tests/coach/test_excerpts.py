"""Positions with no mine total, parts of boards, and flags that are trusted."""

from contextlib import suppress
from dataclasses import asdict, replace
from itertools import product
from random import Random

import pytest
from hypothesis import given

from minewise import analyse, hint
from minewise.coach.reviewing.commentary import commentary
from minewise.coach.reviewing.verdicts import review, with_endgames
from minewise.coach.study import Study
from minewise.coach.telling.explanation import Explanation
from minewise.errors import BoardError, ImpossiblePositionError
from minewise.presentation.labels import cell_name
from minewise.rules.excerpt import Excerpt, Side, sides_named
from minewise.rules.replay import Replay
from minewise.rules.size import LEVELS
from tests.helpers.boards import case, game, neighbours, position, positions, real_positions


def study(drawing, sides="", mines=None, *, trusts=False):
    return Study(Excerpt(tuple(drawing.split()), mines, sides_named(sides), trusts), cell_name)


def cut(seen, rng):
    """A random window of a position, and its top left cell."""
    rows, cols = rng.randint(2, 9), rng.randint(2, 12)
    top, left = rng.randint(0, seen.rows - rows), rng.randint(0, seen.cols - cols)
    goes_on = {"top": top, "left": left, "bottom": seen.rows - top - rows, "right": seen.cols - left - cols}
    cells = tuple(line[left : left + cols] for line in seen.lines()[top : top + rows])
    return Excerpt(cells, None, frozenset(Side(side) for side, more in goes_on.items() if more)), top, left


def test_what_is_certain_of_an_excerpt_of_a_real_game_is_certain_of_its_whole_board():
    rng, proved = Random(1), 0
    for _, seen in real_positions(LEVELS["expert"], 6):
        whole = analyse(seen)
        for _ in range(8):
            excerpt, top, left = cut(seen, rng)
            found = Study(excerpt, cell_name)
            for cells, chance in ((found.safe, 0), (found.mines, 1)):
                assert {whole.chance((row + top, col + left)) for row, col in cells} <= {chance}
            if found.safe:
                proved += 1
                told = found.told_hint.hint
                assert told.cell in found.safe and told.cell in told.steps[-1].safe
                assert all(excerpt.cells[row][col].isdigit() for row, col in told.clues)
                assert not told.uses_mine_count
    assert proved > 200


def test_a_proof_from_trusted_flags_reaches_a_safe_cell_in_every_way_of_telling():
    rng, gained = Random(2), 0
    for dealt, seen in real_positions(LEVELS["intermediate"], 8):
        grid = seen.grid
        flags = grid.set_of(cell for cell in grid.cells(dealt.mines) if rng.random() < 0.4)
        plain = Excerpt.of(dealt.position(seen.opened, flags))
        found = Study(replace(plain, trusts_flags=True), cell_name)
        assert not any(map(dealt.is_mine, found.safe))
        assert set(found.mines) >= set(grid.cells(flags))
        gained += len(found.safe) > len(Study(plain, cell_name).safe)
        if explanation := found.told_hint.walkthrough.explanation:
            for steps in (explanation.steps, Explanation(explanation.proof, cell_name, in_full=True).steps):
                assert found.told_hint.hint.cell in steps[-1].safe
                assert all(seen.number(clue) is not None for step in steps for clue in step.clues)
    assert gained > 20


@given(positions(3, 3))
def test_with_no_total_each_layout_weighs_what_one_mine_in_five_gives_it(seen):
    cells = list(product(range(seen.rows), range(seen.cols)))
    covered = [cell for cell in cells if seen.number(cell) is None]
    weights = dict.fromkeys([None, *covered], 0.0)
    for choice in product((0, 1), repeat=len(covered)):
        mines = {cell for cell, is_mine in zip(covered, choice, strict=True) if is_mine}
        counts = [(seen.number(cell), mines & {*neighbours(cell, seen.rows, seen.cols)}) for cell in cells]
        if all(number in (None, len(around)) for number, around in counts):
            for key in [None, *mines]:
                weights[key] += 0.25 ** len(mines)
    chances = Study(Excerpt(tuple(seen.lines())), cell_name).chances
    assert [chances[row][col] for row, col in covered] == pytest.approx(
        [weights[c] / weights[None] for c in covered]
    )


def test_a_side_that_continues_takes_a_proof_away():
    assert study("HHH 111").safe == [(0, 0), (0, 2)]
    assert study("HHH 111", "left").safe == [(0, 0)]
    assert study("HHH 111", "left right").safe == []


def test_the_total_proves_nothing_of_part_of_a_board():
    assert study("1HHH HHHH", mines=1).safe
    assert study("1HHH HHHH", "right", mines=1).safe == []


def test_a_tangled_excerpt_gets_estimates():
    found = Study(replace(Excerpt.of(case("lattice-too-hard")), mines=None), cell_name)
    assert found.frontier and found.told_hint.hint


def test_a_trusted_flag_settles_a_toss_and_a_wrong_one_is_blamed():
    assert study("FH 11").safe == []
    assert study("FH 11", trusts=True).told_hint.hint.text.startswith(
        "B1 is safe. The 1 at A2 has its mine at A1"
    )
    with pytest.raises(ImpossiblePositionError, match="touches 2 flags"):
        study("FF 11", trusts=True)


def test_the_command_says_how_it_read_a_position_and_what_it_assumed(run):
    out = " ".join(run("analyse", "--trust-flags", typed=". 1 # ?\n. 1 ? ?").out.split())
    assert out.startswith(
        "Read ? as covered, # as a flag and . as 0. 2x4. The edges are taken for walls. With no mine total"
    )
    assert "The flags are taken for mines." in out and "exact" not in out


def test_json_has_the_excerpts_own_cells_whatever_lies_past_its_sides(run):
    done = run("analyse", "--json", "--continues", "top,left", "--mines", 99, typed="?????\n11211")
    [found] = done.json
    assert (found["file"], found["cells"], found["mines"]) == ("-", ["HHHHH", "11211"], None)
    assert (found["exact"], found["win_chances"], found["chances"][0]) == (False, None, [0, 1, 0, 1, 0])
    assert (found["hint"]["cell"], found["hint"]["clues"]) == ([0, 0], [[1, 1], [1, 2]])
    assert "the mine total is not used" in done.err


def cells_in(value):
    """Every cell anywhere in a hint's fields, with the name of its field."""
    for name, field in value.items():
        for item in field if isinstance(field, list) else [field]:
            if isinstance(item, dict):
                yield from cells_in(item)
            elif isinstance(item, tuple):
                yield name, item


@pytest.mark.parametrize("side", Side)
def test_every_cell_of_a_hint_is_the_excerpts_own_whichever_side_goes_on(side):
    # No number is at an edge, so what lies beyond changes no proof.
    named = set()
    for drawing in ["HHHHHHH H33H4HH HHH13HH H3222HH HHHHHHH HHHHHHH", "HHHHHH HH8HHH HHHHHH HH3FHH HHHHHH"]:
        found = study(drawing, side).told_hint.hint
        assert found == study(drawing).told_hint.hint
        named |= {name for name, _ in cells_in(asdict(found))}
    assert named == {"cell", "clues", "wrong_flags", "safe", "mines", "supposed", "cells"}


def test_an_unseen_cell_to_the_left_is_named_by_its_neighbour(run):
    out = " ".join(run("analyse", "--continues", "all", typed="??212?\n2?3112\n12?101").out.split())
    assert "left-of-A2" in out and "@" not in out


def test_the_size_limit_is_on_what_was_pasted():
    assert study(" ".join(["1" + "H" * 254] + ["H" * 255] * 254), "all").chances[0][1] == pytest.approx(1 / 8)
    with pytest.raises(BoardError, match="not 256"):
        study("H" * 256, "all")


def test_an_impossible_position_is_drawn_with_its_fault_marked(run):
    done = run("analyse", "--continues", "left", typed="???\n151\n000")
    assert (done.status, done.out.splitlines()[-2]) == (2, "2  1!5 1")
    assert done.err == "minewise: standard input: the 5 at B2 cannot be met: it touches 3 covered cells\n"


def test_the_command_shows_the_symbols_that_settle_two_readings(run):
    assert run("analyse", typed="..1__").err.endswith(
        "--symbols 'covered=_,zero=.' or --symbols 'covered=.,zero=_'\n"
    )
    assert run("analyse", "--json", "--symbols", "covered=.,zero=_", typed="..1__").json[0]["cells"] == [
        "HH100"
    ]


def test_the_example_in_the_help_works(run):
    command, *rows = run("analyse", "--help").out.split("$ minewise ")[1].splitlines()
    assert "Safe: C3" in run(*command.split(), typed="\n".join(rows)).out


def test_an_endgame_has_its_chances_of_winning_wherever_it_is_told(run):
    [found] = run("analyse", "--json", typed="4x3x3\n1HHH\nHHHH\nHHHH").json
    assert [round(84 * chance) for chance in found["win_chances"][2]] == [53, 52, 49, 48]
    assert found["win_chances"][0][0] is None
    assert "63% from C2 A3; 62% from" in run("analyse", typed="4x3x3\n1HHH\nHHHH\nHHHH").out
    assert "wins 63%; (0, 2), though as safe, wins 61%." in hint(position("1HHH HHHH HHHH", 3)).text
    lost = game(".*.. .... ..**")
    lost.reveal((0, 0))
    lost.reveal((2, 3))
    replay = Replay.of(lost)
    judged = with_endgames(replay, list(review(replay, no_guess=True)))[1]
    assert commentary(judged, cell_name).page.text.endswith("wins 63%; your D3, though as safe, wins 57%.")


def test_a_hint_that_takes_the_edges_for_walls_says_so_unless_something_states_where_they_are(run):
    def told(text, *options):
        done = run("analyse", *options, typed=text)
        return "say where with --continues" in " ".join((done.out + done.err).split())

    text = "# # #\n1 1 1\n0 0 0"
    assert told(text) and told(text, "--quiet") and told(text, "--json")
    assert told(text, "--cell", "a1") and told(text, "--cell", "b1", "--quiet")
    assert told("# # # #\n1 1 1 #\n0 0 1 #", "--cell", "d3")  # The safe cell that it offers instead.
    assert not (told(f"3x3\n{text}") or told(text, "--mines", 1) or told(text, "--continues", "bottom"))


def test_with_no_stated_size_the_hint_is_safe_even_if_the_board_goes_on():
    rng, preferred = Random(3), 0
    for _, seen in [*real_positions(LEVELS["intermediate"], 6)] * 8:
        excerpt, _, _ = cut(seen, rng)
        going_on = Study(replace(excerpt, continues=frozenset(Side)), cell_name).safe
        with suppress(ImpossiblePositionError):
            walled = Study(Excerpt(excerpt.cells), cell_name)
            unsure = Study(Excerpt(excerpt.cells, is_sized=False), cell_name)
            assert unsure.needs_walls() == bool(walled.safe and not going_on)
            if going_on:
                assert unsure.told_hint.hint.cell in going_on
                preferred += walled.told_hint.hint.cell not in going_on
    assert preferred
