"""What the lookahead is made of: traps, features and their weights."""

from collections import defaultdict
from math import exp, log

import pytest

from minewise.bot.play import first_cell, numbered_layout, turns
from minewise.dealing.deals import Deal
from minewise.guessing.forecast import Forecaster
from minewise.guessing.guess import Grounds, best_guess
from minewise.guessing.lookahead import WEIGHTS, Features, features, rank_guesses
from minewise.guessing.tosses import Trap, find_traps
from minewise.guessing.unknowns import Unknowns
from minewise.rules.size import LEVELS, Size
from minewise.solver.analysis import analyse
from tests.helpers.boards import CASES, fitting_layouts, neighbours, position
from tests.helpers.endgames import stuck_positions


def traps_of(seen):
    """Each trap's witnesses, and whether it is capped, by its cells."""
    cell = seen.grid.cell
    return {
        tuple(map(cell, trap.cells)): (sorted(map(cell, trap.witnesses)), trap.capped)
        for trap in find_traps(Unknowns(analyse(seen)))
    }


def test_a_pair_that_two_more_mines_would_make_a_coin_toss_is_a_trap():
    assert traps_of(position("HHHH 2HHH HHHH", 4))[(0, 0), (0, 1)] == ([(0, 2), (1, 2)], False)


def test_a_square_in_a_corner_is_a_trap_with_one_witness():
    assert traps_of(position("HHHH1 HHHHH HHHHH", 4))[(0, 0), (0, 1), (1, 0), (1, 1)] == ([(2, 2)], False)


def test_a_pair_beside_a_number_that_owes_one_mine_is_capped():
    assert traps_of(position("HHHH 1HHH HHHH", 4))[(0, 0), (0, 1)] == ([(0, 2), (1, 2)], True)


def test_a_pair_that_an_open_number_tells_apart_is_no_trap():
    assert ((0, 0), (0, 1)) not in traps_of(position("HH2H 2HHH HHHH", 4))


@pytest.mark.parametrize(
    ("cells", "capped", "chance"),
    [
        ((0, 1), True, 0.1 + 0.3),
        ((0, 1), False, 2 * 0.1 * 0.9),
        ((0, 1, 2, 3), True, 0.1 * 1.4),
        ((0, 1, 2, 3), False, 0.1 * 0.6),
        ((0, 4), True, 0),
    ],
)
@pytest.mark.parametrize("witness", [0, 0.2, 1])
def test_a_trap_springs_when_its_witnesses_and_half_of_its_cells_are_mines(cells, capped, chance, witness):
    chances = {0: 0.1, 1: 0.3, 2: 0.4, 3: 0.5, 4: 0}
    trap = Trap(cells, witnesses=(8, 9), capped=capped)
    assert trap.chance(chances, default=witness) == pytest.approx(witness**2 * chance)


def by_listing_layouts(seen, guessed):
    """For each number that the cell could show, from the lowest: its likelihood and its features."""
    grid, layouts = seen.grid, fitting_layouts(seen)
    traps, covered = find_traps(Unknowns(analyse(seen))), set(grid.cells(seen.covered))
    around = {cell: set(neighbours(cell, seen.rows, seen.cols)) for cell in covered}
    unknown = {cell for cell in covered if 0 < sum(cell in mines for mines in layouts) < len(layouts)}
    by_number = defaultdict(list)
    for mines in layouts:
        if guessed not in mines:
            by_number[len(around[guessed].intersection(mines))].append(mines)
    survivors = sum(map(len, by_number.values()))
    for _, left in sorted(by_number.items()):
        chances = {cell: sum(cell in mines for mines in left) / len(left) for cell in unknown}
        undecided = {cell for cell in unknown if 0 < chances[cell] < 1}
        frontier = {cell for cell in undecided if around[cell] - (covered - {guessed})}
        safe = {cell for cell in unknown - {guessed} if not chances[cell]}
        leads = sum(
            # Safe cells that touch no number are all taken for leads.
            bool(around[cell] & undecided) or around[cell] <= covered - {guessed}
            for cell in safe
        )
        leads = leads if undecided else max(leads, 4)
        risks = sorted([min(chances[cell], 0.5) for cell in undecided] + [0.5, 0.5])
        by_index = {grid.index(cell): chance for cell, chance in chances.items()}
        found = Features(
            log_safety=log(survivors / len(layouts)),
            any_lead=leads > 0,
            log_leads=log(1 + leads),
            risk_without_lead=sum(risks[:3]) * (leads == 0),
            risk_with_one_lead=sum(risks[:2]) * (leads == 1),
            frontier=len(frontier),
            doubt=sum(chances[cell] * (1 - chances[cell]) for cell in frontier),
            tosses=sum(trap.chance(by_index, 0) for trap in traps),
        )
        yield len(left) / survivors, found


def test_each_feature_is_what_listing_the_layouts_gives():
    met = set()
    for analysis in stuck_positions(Size(3, 5, 4), 12):
        seen, unknowns = analysis.position, Unknowns(analysis)
        for cell in unknowns.chances:
            forecasts = Forecaster(unknowns, [cell]).forecasts(cell)
            for forecast, (_, expected) in zip(
                forecasts, by_listing_layouts(seen, seen.grid.cell(cell)), strict=True
            ):
                found = features(unknowns, find_traps(unknowns), cell, forecast)
                assert found._asdict() == pytest.approx(expected._asdict()), f"{seen} at {cell}"
                met |= {name for name, value in found._asdict().items() if value}
    assert met == set(Features._fields)


@pytest.mark.parametrize("name", Features._fields)
def test_candidates_are_ranked_by_the_average_promise_that_the_weights_give(name):
    weights = Features(*[0] * len(WEIGHTS))._replace(**{name: 1})
    spread = 0
    for seen in (position("HHHH1 2HHHH HHHHH", 4), position("H2HHH HHH2H HHHHH", 4)):
        outcomes = (
            by_listing_layouts(seen, seen.grid.cell(cell))
            for cell in rank_guesses(Unknowns(analyse(seen)), weights)
        )
        scores = [sum(share * exp(getattr(found, name)) for share, found in each) for each in outcomes]
        assert scores == pytest.approx(sorted(scores, reverse=True))
        spread += scores[0] - scores[-1]
    assert spread > 0.01


def test_the_guess_follows_the_weights_that_it_is_given():
    analysis = analyse(position("H2HHH HHH2H HHHHH", 4))
    reckless = WEIGHTS._replace(log_safety=-5)
    usual, other = (best_guess(analysis, without=(Grounds.ENDGAME,), weights=w) for w in (WEIGHTS, reckless))
    assert other.chance > usual.chance


def test_the_bot_makes_the_guesses_that_its_published_figures_rest_on():
    """Each line is a deal, a board's number and its guesses. Other guesses call for new figures in bot.md."""
    size = LEVELS["expert"]
    for line in (CASES / "expert-guesses.txt").read_text().splitlines():
        name, number, *expected = line.split()
        deal = Deal(name)
        played = turns(numbered_layout(size, deal, 1, int(number)), first_cell(size, deal))
        assert ["{},{}".format(*turn.guess.cell) for turn in played if turn.guess] == expected, line
