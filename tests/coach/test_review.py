import re
from math import ceil
from random import Random
from statistics import median

import pytest

from minewise import Game, analyse, best_move
from minewise.coach.highlights import Highlight, Role
from minewise.coach.reviewing.commentary import commentary, how_it_went, why_lost
from minewise.coach.reviewing.verdicts import review
from minewise.dealing.deals import Deal, deal_layout
from minewise.formats.code import write_code
from minewise.presentation.labels import cell_name
from minewise.rules.moves import Action, Move
from minewise.rules.replay import Replay
from minewise.rules.size import Size
from minewise.text.controls import read_lettered
from tests.helpers.boards import game


def played(drawing, moves):
    """Moves are typed as in `text`."""
    result = game(drawing)
    for line in moves.split():
        cell, is_flag = read_lettered(line, result.grid)
        action = Action.FLAG if is_flag else Action.CHORD if result.position.number(cell) else Action.REVEAL
        assert getattr(result, action)(cell)
    return result, list(review(Replay.of(result), no_guess=True))


def summary(ended, judgements, name):
    replay, last = Replay.of(ended), next(judged for judged in reversed(judgements) if judged.verdict)
    reason = why_lost(replay, last, name) if ended.exploded else how_it_went(replay, judgements)
    return reason.walkthrough.page.text


WALL = ".*... .*.*. ..... ....."  # From A4: a 1-2-1 along the third row.

CASES = {
    "opening": ("*. ..", "a1", "Bad luck: the very first cell was a mine."),
    "blunder": (
        WALL,
        "a4 d2",
        "D2 had to be a mine: the numbers beside it show that. E2 was safe.",
    ),
    "wrong-flag": (
        WALL,
        "a4 a2f a3",
        "The chord on A3 trusted the flag at A2, but A2 had to be safe: the numbers beside it show that.",
    ),
    "needless-guess": (
        WALL,
        "a4 b1",
        "B1 was a guess (20% risk), and you did not need one. A2 had to be safe: the numbers beside it",
    ),
    "forced-guess": ("*. .. ..", "a3 a1", "Not your fault: A1 was a 50/50 that nothing could have settled."),
    "poor-guess": (
        ".*..... *...... ....... ......*",
        "a1 b1",
        "A guess was needed, but B1 had a risk of 67%, and ",
    ),
}


@pytest.mark.parametrize("verdict", CASES)
def test_a_loss_is_put_down_to_its_cause(verdict):
    drawing, moves, words = CASES[verdict]
    lost, judgements = played(drawing, moves)
    assert (lost.status, judgements[-1].verdict) == ("lost", verdict)
    assert summary(lost, judgements, cell_name).startswith(words)


def test_a_move_is_judged_the_same_whether_or_not_it_survived():
    _, unlucky = played(WALL, "a4 b1")
    _, lucky = played("....* .*.*. ..... .....", "a4 b1")
    assert unlucky[-1][:3] == lucky[-1][:3]


def test_flags_have_no_verdict_and_safe_chords_are_proved():
    _, judgements = played(WALL, "a4 b2f a3")
    assert [(judged.verdict, judged.chance) for judged in judgements[1:]] == [(None, None), ("proved", 0)]


def test_a_chord_on_a_coin_toss_is_one_and_names_the_flag_that_misled():
    lost, judgements = played("*. .. ..", "a3 b1f a2")
    assert (judgements[-1].verdict, judgements[-1].chance) == ("forced-guess", 0.5)
    assert summary(lost, judgements, cell_name).endswith("The wrong flag at B1 misled the chord.")


def test_a_chord_is_judged_by_the_chance_that_any_of_its_cells_is_a_mine():
    lost, judgements = played("*..*. ..... ...*. *.*.. ....*", "b2 c2f b2")
    assert (judgements[-1].verdict, judgements[-1].chance) == ("poor-guess", pytest.approx(7 / 8))
    assert "the chord on B2 had a risk of 88%, and B1 only 12%" in summary(lost, judgements, cell_name)


def test_a_chord_on_flags_that_cannot_all_be_right_is_a_blunder():
    lost, judgements = played("*... .... ..*. ....", "b2 a2 a1f b1f b2")
    assert (judgements[-1].verdict, judgements[-1].chance) == ("blunder", 1)
    assert "trusted flags that could not all be right" in summary(lost, judgements, cell_name)


def test_an_input_that_did_nothing_has_no_verdict():
    lost, _ = played(WALL, "a4 b2f d2")
    idle = [Move(Action.REVEAL, (1, 1)), Move(Action.REVEAL, (3, 0)), Move(Action.CHORD, (2, 2))]
    inputs = [idle[2], *lost.moves[:2], *idle, lost.moves[2], *idle]
    judgements = list(review(Replay.on(lost.layout, inputs)))
    assert [judged.verdict for judged in judgements] == [None, "opening", *[None] * 4, "blunder", *[None] * 3]
    assert summary(lost, judgements, cell_name).startswith("D2 had to be a mine")


def test_a_large_game_is_judged_as_the_whole_board_would_judge_it(monkeypatch):
    rng, size = Random(1), Size(40, 45, 330)
    won = Game.on(deal_layout(size, Deal.OPENING, (20, 20), rng))
    won.reveal((20, 20))
    while not won.is_over:
        edge = won.grid.around(won.opened) & won.position.covered & won.layout.safe
        proved = analyse(won.position).proved_safe if rng.random() < 0.97 else 0
        won.reveal(rng.choice(won.grid.cells(proved or edge or won.layout.safe ^ won.opened)))
    replay, whole_board = Replay.of(won), []
    monkeypatch.setattr(
        "minewise.coach.reviewing.verdicts.analyse", lambda seen: whole_board.append(seen) or analyse(seen)
    )
    chances = [judged.chance for judged in review(replay)][1:]
    assert chances == [analyse(replay.position_before(n)).chance(m.cell) for n, m in enumerate(won.moves)][1:]
    assert 0 < sum(map(bool, chances)) <= len(whole_board) < len(chances) / 20


def test_a_guess_is_fair_within_five_points_of_the_safest_and_poor_beyond():
    verdicts = {}
    for seed in range(40):
        stuck = Game.on(deal_layout(Size(8, 8, 13), Deal.OPENING, (0, 0), Random(seed)))
        stuck.reveal((0, 0))
        while not stuck.is_over and (analysis := analyse(stuck.position)).safe:
            stuck.reveal(analysis.safe[0])
        covered = stuck.grid.cells(analysis.position.covered) if not stuck.is_over else []
        for cell in covered:
            points = 100 * (analysis.chance(cell) - min(map(analysis.chance, covered)))
            if 3 < points < 7 and cell != best_move(stuck.position):
                replay = Replay.on(stuck.layout, [*stuck.moves, Move(Action.REVEAL, cell)])
                verdicts.setdefault(ceil(round(points, 6)), set()).add(list(review(replay))[-1].verdict)
    fair, poor = {"forced-guess"}, {"poor-guess"}
    assert verdicts == {4: fair, 5: fair, 6: poor, 7: poor}


def test_a_coin_toss_is_forced_even_while_other_cells_are_safe():
    after, judgements = played("*.*.*. ..*... ...... ......", "a4 b1")
    assert analyse(Game.on(after.layout, after.moves[:1]).position).safe
    assert judgements[-1].verdict == "forced-guess"
    assert judgements[-1].is_coin_toss


def test_a_fifty_fifty_that_a_safe_cell_would_settle_is_needless():
    _, judgements = played("*.. ..* ...", "a3 a1")
    assert (judgements[-1].verdict, judgements[-1].chance) == ("needless-guess", 0.5)


def test_past_the_budget_a_guess_is_unknown(monkeypatch):
    monkeypatch.setattr("minewise.solver.analysis.BUDGET", 0)
    monkeypatch.setattr("minewise.solver.analysis.count_small_part", lambda part: None)
    assert played(*CASES["poor-guess"][:2])[1][-1].verdict == "unknown"


def test_a_win_counts_its_guesses():
    assert summary(*played("*. .. ..", "a3 b1"), cell_name) == "It took 1 guess, and it was forced."
    assert summary(*played("*.. ... ...", "c3"), cell_name) == "Logic alone: no guesses."


def test_the_commentary_gives_the_proof_that_was_missed():
    comment = commentary(played(WALL, "a4 b1")[1][-1], cell_name)
    assert comment.page.sketch == {(1, 0): Highlight(Role.SAFE)}
    assert [(step.clues, step.safe) for step in comment.explanation.steps] == [
        ([(2, 2)], []),
        ([(2, 1)], [(1, 0)]),
    ]


def test_a_typed_review_shows_the_worst_few_and_the_fatal_move_and_counts_the_rest(run):
    drawn = deal_layout(Size(14, 20, 55), Deal.OPENING, (7, 7), Random(1))
    cells = Random(1).sample(drawn.grid.cells(drawn.safe), 70)
    cells.append(
        drawn.grid.cells(drawn.mines & ~drawn.grid.around(drawn.opened_by(drawn.grid.set_of(cells))))[0]
    )
    run("classic", "--board", write_code(drawn, (7, 7)), typed="".join(f"{r} {c}\n" for r, c in cells))
    moves = run("review", "--json").json[0]["moves"]
    risks = {number: move["chance"] for number, move in enumerate(moves[1:], 2) if move["chance"]}
    out = run("review").out
    shown, fatal = (
        list(map(int, re.findall(r"^Move (\d+) of.*guess", out.partition("Moments")[2], re.MULTILINE))),
        len(moves),
    )
    assert len(shown) == 4 and shown == sorted(shown) and out.index("Why you lost") < out.index("Moments")
    assert out.count(": needless guess, ") >= 4 and "guess far from a safe cell (" in " ".join(out.split())
    assert risks[fatal] < min(map(risks.get, shown)) and sum(map(risks.get, shown)) / 4 > median(
        risks.values()
    )
    total, kinds = re.search(
        r"worst of (\d+) risky moves. Not shown: (.*?)\. ", " ".join(out.split())
    ).groups()
    assert (
        int(total)
        == len(risks)
        == len(re.findall(r"(?m)^Move \d+ of", out)) + 1 + sum(map(int, re.findall(r"\d+", kinds)))
        > 15
    )
