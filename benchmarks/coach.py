"""Hints, puzzles, reviews and the rule for guesses on Expert."""

from collections.abc import Iterator
from statistics import fmean

from benchmarks.measure import alone, amount, ms, percentile, timed
from benchmarks.positions import forget_counts, played_games
from minewise import analyse, best_move, new_game
from minewise.coach.hints import hint
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.verdicts import review
from minewise.dealing.deals import randomness
from minewise.rules.game import Game
from minewise.rules.grid import Cell
from minewise.rules.position import Position
from minewise.rules.replay import Replay
from minewise.rules.size import LEVELS
from minewise.training.puzzles import fresh_puzzle
from minewise.training.rating import usual_rating

EXPERT = LEVELS["expert"]


def rows() -> Iterator[list[str]]:
    games = list(played_games(EXPERT, amount(40, 8)))
    times = [_hint_time(*asked) for game in games for asked in _after_each_move(game)]
    work = f"hint after every move, 99th percentile of {len(times)}"
    yield alone(work, ms(percentile(times, 99)), ms(max(times)), "50 ms")
    rng, pattern = randomness(1), Pattern.ONE_TWO
    aims = [usual_rating(pattern) + rng.uniform(-400, 400) for _ in range(amount(100))]
    times = [timed(fresh_puzzle, [pattern], rng, aim) for aim in aims]
    yield alone(f"a puzzle of `{pattern}`", ms(fmean(times)), ms(max(times)), "0.3 s")
    times = [_review_time(game) for game in games if game.status == "won"]
    yield alone(f"review of a whole game, mean of {len(times)}", ms(fmean(times)), ms(max(times)), "1 s")
    moves, guesses = _strict_times(amount(40, 2))
    yield alone(f"a move under `strict`, mean of {len(moves)}", ms(fmean(moves)), ms(max(moves)), "10 ms")
    work = f"a guess under `strict`, 99th percentile of {len(guesses)}"
    yield alone(work, ms(percentile(guesses, 99)), ms(max(guesses)), "100 ms")


def _strict_times(games: int) -> tuple[list[float], list[float]]:
    """Of the bot's moves, and of its guesses among them. `fair` judges fewer moves."""
    moves, guesses = [], []
    for seed in range(games):
        game = new_game(16, 30, 99, deal="safe", guesses="strict", seed=seed)
        while not game.is_over:
            safe = analyse(game.position).safe
            for cell in safe or [best_move(game.position)]:
                if not (game.is_over or game.is_open(cell)):
                    forget_counts()
                    moves.append(timed(game.reveal, cell))
            guesses += [] if safe else moves[-1:]
    return moves, guesses


def _after_each_move(game: Game) -> Iterator[tuple[Position, Cell]]:
    replay = Replay.of(game)
    for step, move in enumerate(game.moves[:-1], 1):
        yield replay.position_before(step), move.cell


def _hint_time(position: Position, near: Cell) -> float:
    forget_counts()
    return timed(hint, position, near)


def _review_time(game: Game) -> float:
    forget_counts()
    return timed(lambda: list(review(Replay.of(game))))
