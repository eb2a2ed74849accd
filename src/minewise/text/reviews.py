"""A review as typed output: the reason, the moments on cut-outs of the board, and then the tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from minewise.coach.highlights import Sketch
from minewise.coach.phrases import Namer
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.advice import Habit
from minewise.coach.reviewing.commentary import label
from minewise.coach.walkthrough import Walkthrough
from minewise.presentation.figures import practice_option
from minewise.presentation.labels import cell_name
from minewise.presentation.reviews import NO_ADVICE, Kind, Moment, Review
from minewise.presentation.spoken import look, size_in_words
from minewise.presentation.wording import exact_duration
from minewise.rules.grid import coordinates
from minewise.rules.moves import Move
from minewise.store.records import FrontEnd, Record
from minewise.text.console import is_quiet, say, tell
from minewise.text.drawing import classic_board, lettered_board
from minewise.text.proofs import show_proof, show_words
from minewise.words import counted

_RISKS_SHOWN = 5


def names_in(record: Record) -> Namer:
    """A classic game's cells are called as they were typed."""
    return coordinates if record.interface.front_end is FrontEnd.CLASSIC and not is_quiet() else cell_name


def show_review(reviewed: Review, title: str, path: Sequence[Move] | None = None) -> None:
    """`title` is what to call the game, and `path` has the fewest clicks, if they were asked for."""
    first, then = _show_reason, _show_advice
    if reviewed.first_step in reviewed.examples:
        first, then = then, first
    if is_quiet():  # The answer comes at once, since nobody can skip ahead to it.
        first(reviewed)
        _show_title(reviewed, title)
    else:
        _show_title(reviewed, title)
        first(reviewed)
    then(reviewed)
    _show_moments(reviewed)
    spent = [(cause.label, exact_duration(seconds)) for cause, seconds in reviewed.time.items() if seconds]
    _table("Where the time went", spent)
    _table("Where the clicks went", [(use.value, str(count)) for use, count in reviewed.clicks.items()])
    _table("Figures", reviewed.figures)
    if path is not None:
        _heading(f"The fewest clicks found: {len(path)}")
        tell(_in_runs(path, reviewed.name))


def _show_title(reviewed: Review, title: str) -> None:
    record, size = reviewed.record, reviewed.record.game.size
    player = f", played by {record.origin.player}" if record.origin and record.origin.player else ""
    deal = "" if record.origin else f", {record.deal.in_words} deal{record.rule.guesses.suffix}"
    if is_quiet():
        say(f"{title}{player}. {reviewed.result}. {size_in_words(size)}{deal}.")
    else:
        say(f"{title}{player}: {size}{deal}. {reviewed.result}.")
    if reviewed.caveat:
        tell(reviewed.caveat)


def _show_reason(reviewed: Review) -> None:
    step, told = reviewed.reason
    if not is_quiet():
        _heading(reviewed.title)
    show_words(told.page.words)
    if told.page.focus:
        _show_board(reviewed, told, step, with_proof=True)


def _show_advice(reviewed: Review) -> None:
    advice, game_id = reviewed.advice, reviewed.record.id
    if not reviewed.caveat:
        _heading("Work on this")
        tell(advice.text if advice else NO_ADVICE)
    for moment in (it for it in reviewed.moments if it.step in reviewed.examples):
        say()
        _show_moment(reviewed, moment)
    if reviewed.has_drills and game_id:
        say(f"\nTo drill this game's mistakes: minewise practice --game {game_id}")
    if advice and advice.kind is Habit.CLICKS:
        say("\nTo see the fewest clicks for this board, add --clicks.")
    elif advice and not (reviewed.drills_its_advice and game_id):
        say(f"\nTo drill it: minewise practice {practice_option(advice.kind)}")


def _show_moments(reviewed: Review) -> None:
    """The worst few, and a count of the rest."""
    risks = [moment for moment in reviewed.worst_first() if moment.step not in reviewed.examples]
    rest = set(risks[_RISKS_SHOWN:])
    told = {*reviewed.examples, *(moment.step for moment in rest)}
    shown = [
        moment for moment in reviewed.moments if moment.step not in told and moment.kind is not Kind.FATAL
    ]
    if shown:
        _heading("Moments")
    for moment in shown:
        if moment is not shown[0]:
            say()
        _show_moment(reviewed, moment)
    if rest:
        say()
        kinds = Counter(label(reviewed.judgements[each.step]) for each in risks[_RISKS_SHOWN:]).most_common()
        tell(
            f"Those were the worst of {counted(len(reviewed.worst_first()), 'risky move')}. Not shown: "
            f"{', '.join(f'{kind} ({count})' for kind, count in kinds)}. "
            f"Add {'--json' if is_quiet() else '--screen'} to see them all."
        )


def _show_moment(reviewed: Review, moment: Moment) -> None:
    say(_when(reviewed, moment))
    told = reviewed.at(moment.step)
    show_words(told.page.words)
    # A player who paused, and then read one number rightly, needs no lesson in it.
    is_plain = told.pattern in (None, Pattern.ONE_NUMBER)
    _show_board(reviewed, told, moment.step, with_proof=not (is_plain and moment.kind is Kind.PAUSE))


def _when(reviewed: Review, moment: Moment) -> str:
    move = reviewed.judgements[moment.step].move
    which = f"{moment.step + 1} of {len(reviewed.judgements)}, {move.action} {reviewed.name(move.cell)}"
    at = exact_duration(moment.seconds)
    if is_quiet():
        return f"{moment.label[0].upper()}{moment.label[1:]}. Move {which}, at {at}."
    return f"Move {which}, at {at}: {moment.label}"


def _show_board(reviewed: Review, told: Walkthrough, step: int, *, with_proof: bool) -> None:
    position, cell = reviewed.replay.position_before(step), reviewed.judgements[step].move.cell

    def draw(sketch: Sketch) -> str:
        if reviewed.name is coordinates:
            return classic_board(position.grid, position.digits, sketch, cut_out_at=cell)
        return lettered_board(position.grid, position.digits, cursor=cell, sketch=sketch, is_cut_out=True)

    if told.explanation and with_proof:
        show_proof(told.explanation, None if is_quiet() else draw)
    else:
        say(f"Before the move, {look(position, cell)}" if is_quiet() else draw(told.page.sketch))


def _heading(words: str) -> None:
    say(f"\n{words}." if is_quiet() else f"\n{words}\n{'-' * len(words)}")


def _table(heading: str, rows: Sequence[tuple[str, str]]) -> None:
    if not rows:
        return
    _heading(heading)
    width = max(len(name) + len(value) for name, value in rows) + 2
    for name, value in rows:
        say(f"{name}: {value}." if is_quiet() else name + value.rjust(width - len(name)))


def _in_runs(path: Iterable[Move], name: Namer) -> str:
    """'Reveal A1. Flag B2, C2. Chord B1.'"""
    runs = groupby(path, key=lambda move: move.action)
    return " ".join(
        f"{action.capitalize()} {', '.join(name(move.cell) for move in run)}." for action, run in runs
    )
