"""`minewise practice`."""

from contextlib import suppress
from itertools import islice

import click

from minewise.cli.options import Whole, json_option, one_of, quiet_option, refuse, typed_option
from minewise.cli.output import print_json
from minewise.cli.wiring import check_over, has_screen, open_settings, open_store, stored_game
from minewise.coach.proving.patterns import Pattern
from minewise.dealing.deals import randomness
from minewise.presentation.labels import cell_name
from minewise.progress.judging import Reviewer
from minewise.progress.players import owner_of
from minewise.session.session import give_away
from minewise.solver.analysis import analyse
from minewise.store.records import RoundMode
from minewise.store.store import Store
from minewise.text.console import prepare_input, say, speaking, tell, warn
from minewise.training.mistakes import from_game, mistakes_in
from minewise.training.practice import (
    ROUND,
    Puzzles,
    Round,
    answers_in,
    fresh,
    from_mistakes,
    hard_points,
    made,
    mixed,
)
from minewise.training.puzzles import DRILLED, daily_puzzle
from minewise.training.rating import rating_after
from minewise.training.sprint import Sprint, cut_outs
from minewise.training.today import daily_answer, daily_date, puzzle_line


@click.command(short_help="Solve puzzles: at your rating, on a pattern, or from your mistakes.")
@click.option(
    "--pattern",
    type=one_of(*Pattern),
    metavar="P",
    help=f"Puzzles on that pattern: {', '.join(Pattern)}.",
)
@click.option(
    "--technique",
    type=one_of(*DRILLED),
    metavar="T",
    help=f"Puzzles on any pattern of that technique: {', '.join(DRILLED)}.",
)
@click.option("--mistakes", is_flag=True, help="The positions before your own mistakes, turned or mirrored.")
@click.option(
    "--game", "game_id", type=Whole(1), metavar="ID", help="The mistakes of that one game, due or not."
)
@click.option("--daily", is_flag=True, help="Today's (UTC) puzzle, which is the same for everyone.")
@click.option("--sprint", is_flag=True, help="Three minutes of small patterns, against the clock.")
@click.option("--guessing", is_flag=True, help="Is it a guess? Open a safe cell, or else make a fair guess.")
@click.option(
    "--count", type=Whole(1, 10_000), default=ROUND, metavar="N", help=f"Puzzles. Default: {ROUND}."
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzles, at any rating.")
@typed_option
@quiet_option
@json_option
def practice(
    pattern: str | None,
    technique: str | None,
    mistakes: bool,
    game_id: int | None,
    daily: bool,
    sprint: bool,
    guessing: bool,
    count: int,
    seed: int | None,
    typed: bool,
    quiet: bool,
    as_json: bool,
) -> int:
    """Find a safe cell in positions from real play. A lucky cell does not count.

    By default, it mixes your mistakes that are due with puzzles that suit your rating. --json prints the
    puzzles instead.
    """
    kinds = {"--daily": daily, "--game": game_id, "--mistakes": mistakes, "--pattern": pattern}
    kinds |= {"--technique": technique, "--sprint": sprint, "--guessing": guessing}
    if given := [option for option, value in kinds.items() if value]:
        refuse(given[0], dict.fromkeys(given[1:], True))
    rng = randomness(seed)
    with open_store() as store, speaking(quiet):
        puzzles: Puzzles
        if sprint and not as_json:
            return _play(Sprint(store, cell_name, rng, count if quiet else None), store, typed=typed or quiet)
        if sprint or guessing:
            puzzles = cut_outs(store, rng) if sprint else hard_points(rng)
        elif pattern or technique:
            patterns = [each for each in Pattern if each == pattern or each.technique == technique]
            puzzles = fresh(patterns, rng, follows_rating=seed is None)
        elif game_id:
            check_over(record := stored_game(store, game_id))
            give_away(record, store)
            puzzles = from_game(Reviewer(record, store), rng)
        elif daily and not as_json and (answer := daily_answer(answers_in(store))):
            say(f"You have done today's puzzle. To tell a friend:\n{puzzle_line(answer)}")
            return 0
        elif daily:
            puzzles = [daily_puzzle(daily_date())]
        else:
            puzzles = (
                from_mistakes(store, rng) if mistakes else mixed(store, rng, follows_rating=seed is None)
            )
        if as_json:
            if not _print(islice(puzzles, count), store):
                warn(_nothing_to_drill(store, game_id))
            return 0
        drills = Round(puzzles, store, cell_name, count, RoundMode.GUESSING if guessing else None)
        if not drills.size:
            tell(_nothing_to_drill(store, game_id))
            return 0
        if (mistakes or not given) and (whose := owner_of(store).note):
            tell(whose)
        return _play(drills, store, typed=typed or quiet)


def _play(drills: Round, store: Store, *, typed: bool) -> int:
    if has_screen() and not typed:
        from minewise.screen.run import run_screen
        from minewise.screen.views.round import round_view

        status = run_screen(store, open_settings(), tab="Puzzles", first=lambda: round_view(drills))
        tell(drills.closing())
        return status

    from minewise.text.tutoring import Tutor

    prepare_input()
    with suppress(EOFError):
        Tutor().drill(drills)
    return 0


def _print(puzzles: Puzzles, store: Store) -> bool:
    """Returns whether there was any."""
    puzzle, rating = None, rating_after(answers_in(store))
    for puzzle in (made(each, rating) for each in puzzles):
        position = puzzle.start().position
        fields = {
            "technique": puzzle.technique,
            "pattern": puzzle.pattern or puzzle.technique,
            "rating": puzzle.rating,
            "cells": position.lines(),
            "mines": position.mines,
            "safe": analyse(position).safe,
            "answers": [{"action": action, "cell": cell} for cell, action in puzzle.answers().items()],
            "focus": puzzle.focus,
            "game": puzzle.game_id,
        }
        print_json(fields)
    return puzzle is not None


def _nothing_to_drill(store: Store, game_id: int | None) -> str:
    if game_id:
        why = f"Game {game_id} has no mistake to drill."
    elif mistakes_in(store):
        why = "None of your mistakes is due today."
    else:
        why = "No stored game has a mistake to drill."
    return f"{why} For puzzles at your rating: minewise practice"
