"""Random reveals, flags and chords, to the end of the game."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest

from minewise.dealing.deals import Deal, deal_layout
from minewise.formats.code import write_code
from minewise.presentation.labels import cell_name
from minewise.rules.game import Game
from minewise.rules.moves import Action
from minewise.rules.replay import Replay
from minewise.rules.size import Size
from minewise.store.records import FrontEnd, Interface, Record
from minewise.store.store import Store
from tests.helpers.boards import fitting_layouts, neighbours
from tests.helpers.pilot import playing, synchronous

FLOODS_ITS_FLAG = "9x9:4,4,m8fa11ec764dfeb4f1ee10"


def badly_played(seed):
    """Mostly it flags at random around a number and chords; now and then it is lucky on purpose."""
    rng = Random(seed)
    size = Size(rng.randint(2, 4), rng.randint(3, 5), rng.randint(1, 4))
    grid = size.grid
    game = Game.on(deal_layout(size, Deal.RANDOM, (0, 0), rng))
    while not game.is_over:
        seen, cell = game.position, rng.choice(grid.cells(grid.all))
        if number := seen.number(cell):
            covered = [near for near in neighbours(cell, size.rows, size.cols) if seen.number(near) is None]
            wanted = rng.sample(covered, number)
            for near in covered:
                if seen.is_flagged(near) != (near in wanted):
                    game.flag(near)
            game.chord(cell)
        elif not game.layout or not game.layout.is_mine(cell) or rng.random() < 0.15:
            rng.choice([game.reveal, game.reveal, game.flag])(cell)
    return game


def risk(seen, move):
    around = neighbours(move.cell, seen.rows, seen.cols) if move.action == "chord" else [move.cell]
    stepped_on = {cell for cell in around if not seen.is_flagged(cell)}
    layouts = fitting_layouts(seen)
    return sum(bool(mines & stepped_on) for mines in layouts) / len(layouts)


def misleading_flags(game):
    before, last = Replay.of(game).position_before(len(game.moves) - 1), game.moves[-1]
    around = neighbours(last.cell, game.size.rows, game.size.cols) if last.action == "chord" else []
    return [cell for cell in around if before.is_flagged(cell) and not game.layout.is_mine(cell)]


def test_every_ending_review_and_statistic_is_made_and_every_chance_is_exact(run):
    endings, flooded = Counter(), 0
    for seed in range(130):
        game = badly_played(seed)
        typed = "".join(f"{cell_name(cell)}{'f' * (action == 'flag')}\n" for action, cell, _ in game.moves)
        ending = run("text", "--controls", "letters", "--board", write_code(game.layout), typed=typed).out
        assert ("You win" if game.status == "won" else "You hit a mine") in ending

        replay, [reviewed] = Replay.of(game), run("review", "--json").json
        for step, (move, judged) in enumerate(zip(game.moves, reviewed["moves"], strict=True)):
            chance = None if move.action == "flag" else risk(replay.position_before(step), move)
            assert judged["chance"] == pytest.approx(chance), seed
            if judged["verdict"] != "opening":
                assert (judged["verdict"] == "proved") == (chance == 0), seed
                assert (judged["verdict"] in ("blunder", "wrong-flag")) == (chance == 1), seed

        story = " ".join(run("review").out.split())
        is_excused = "Lost in the search" in story and judged["verdict"] != "forced-guess"
        endings["won" if game.status == "won" else "opening" if is_excused else judged["verdict"]] += 1
        if wrong := misleading_flags(game):
            assert any(cell_name(cell) in story.partition("Move")[0] for cell in wrong), seed
            board = [line.split()[1:] for line in ending.partition("X is the")[0].splitlines()]
            assert {board[row - game.size.rows][col] for row, col in wrong} == {"!"}, seed
            flooded += any(game.position.number(cell) is not None for cell in wrong)

    boards = run("stats", "--json").json
    assert sum((Counter(board["lost_to"]) for board in boards), Counter(won=endings["won"])) == endings
    assert (len(endings), flooded > 2) == (7, True)
    assert run("stats").status == run("history").status == 0


def test_a_chord_whose_flood_opens_its_wrong_flag_names_and_marks_it(run):
    out = run("text", "--controls", "letters", "--board", FLOODS_ITS_FLAG, typed="h2 f\nh3\n").out
    assert [line.split()[8] for line in out.splitlines() if line.startswith("2 ")][-1] == "!"
    for told in (out, run("review").out):
        assert "flag at H2" in " ".join(told.split())


def test_a_game_lost_by_a_chord_is_reviewed_on_the_classic_board(run, home):
    game = next(game for game in map(badly_played, range(99)) if misleading_flags(game))
    with closing(Store(home)) as store:
        store.save(Record(game, Interface(FrontEnd.CLASSIC), Deal.RANDOM))
    assert f"chord on {game.moves[-1].cell}" in run("review").out


@pytest.mark.parametrize("seed", [2, 3, 5, 8])
@synchronous
async def test_a_bad_game_is_played_and_reviewed_on_the_screen(seed):
    game = badly_played(seed)
    async with playing(write_code(game.layout)) as player:
        for action, cell, _ in game.moves:
            await player.click(cell, 3 if action is Action.FLAG else 1)
        assert player.game.position == game.position
        assert player.text.count("✗") >= len(misleading_flags(game))
        await player.press("v")
        await player.press("home" + " right" * len(game.moves))
        assert f"move {len(game.moves)} of {len(game.moves)}" in player.words
