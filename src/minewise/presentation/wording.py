"""What the front ends say of a move and of a game."""

from collections.abc import Callable, Collection

from minewise.dealing.deals import Deal
from minewise.dealing.guesses import FORGIVEN
from minewise.presentation.labels import cell_name
from minewise.presentation.spoken import mines_left, what_is, what_opened
from minewise.rules.game import Game, LivePosition, Status
from minewise.rules.metrics import Metrics
from minewise.rules.moves import Effect, Outcome
from minewise.rules.view import EXPLODED, cells_showing
from minewise.session.session import Session
from minewise.store.records import Mark
from minewise.words import counted

RULES = (
    "Open every cell that is not a mine. A number tells how many of the eight cells around it are mines. "
    "Flag the mines to keep track. Once a number has that many flags around it, a chord on it opens "
    "its other neighbours."
)
TERMS = {
    "3BV": "the fewest clicks that clear the board without flags",
    "3BV/s": "the 3BV cleared each second",
    "IOE": "the 3BV cleared per click",
}
DELETING = (
    "This cannot be undone. A game's review goes with it, and so do its puzzles and your answers to them."
)
_UNRANKING: dict[str, str] = {
    Mark.PIPED: "it was not played at a terminal",
    Mark.HINTED: "you took a hint",
    Mark.CHANCES: "you looked at the odds",
    Mark.RETRIED: "it is a second try",
    Mark.RESUMED: "you resumed it with its board on view",
    Mark.KNOWN: "its board could be known beforehand",
    Mark.RECOVERED: "it comes from a damaged store",
}


def duration(seconds: float) -> str:
    """'21.4 s', or '3:07.5' from a minute on."""
    minutes, rest = divmod(round(seconds, 1), 60)
    return f"{minutes:.0f}:{rest:04.1f}" if minutes else f"{rest:.1f} s"


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def exact_duration(seconds: float) -> str:
    """'72.15 s', as players compare their times."""
    return f"{seconds:.2f} s"


def deal_name(session: Session) -> str:
    record = session.record
    words = record.deal.in_words
    return f"daily {words}".removesuffix(f" {Deal.NO_GUESS}") if record.daily else words


def why_unranked(marks: Collection[str]) -> str:
    """One reason is enough. Empty if nothing that the player did unranks the game."""
    reasons = (reason for mark, reason in _UNRANKING.items() if mark in marks)
    return next(reasons, ", ".join(sorted({*marks} - {Mark.IMPORTED})))


def ending(session: Session, timed: Callable[[float], str] = duration) -> str:
    """How a finished game came out, and in what time."""
    time = timed(session.clock.seconds)
    if session.game.status is Status.LOST:
        return f"You hit a mine after {time}."
    return f"You win in {time}.{' A new best time!' if session.is_best_time else ''}"


def describe(game: Game, outcome: Outcome) -> str:
    """One line on what a move did, or why it did nothing."""
    cell, position = outcome.move.cell, LivePosition(game)
    name, what = cell_name(cell), what_is(position, cell)
    match outcome.effect:
        case Effect.OPENED if game.has_just_forgiven:
            return f"{FORGIVEN} {what_opened(game, [game.grid.cell(index) for index in outcome.opened])}"
        case Effect.OPENED if game.is_over and len(outcome.opened) > 1:
            return f"{len(outcome.opened)} cells opened"
        case Effect.OPENED:
            return what_opened(game, [game.grid.cell(index) for index in outcome.opened])
        case Effect.EXPLODED:
            return f"{cell_name(cells_showing(game, EXPLODED)[0])} is a mine"
        case Effect.FLAGGED | Effect.UNFLAGGED:
            return f"{name} {outcome.effect.name.lower()}, {mines_left(game.mines_left)}"
        case Effect.ALREADY_OPEN:
            return f"{name} is already open"
        case Effect.PROTECTED:
            return f"{name} is flagged: take the flag off to reveal it"
        case Effect.NOT_A_NUMBER:
            return f"{what}: only a number can be chorded"
        case Effect.FLAGS_DIFFER:
            flags = counted(sum(map(position.is_flagged, game.grid.neighbours(cell))), "flag")
            return f"{what} with {flags} around it: a chord needs {position.number(cell)}"
        case Effect.NOTHING_TO_OPEN:
            return f"{what}, with nothing left to open around it"
        case Effect.GAME_OVER:
            return "The game is over"


def figures_of(metrics: Metrics) -> list[tuple[str, str]]:
    """Of an ended game, by name. Those that it lacks are left out."""
    rows = [("Fewest reveals, 3BV", str(metrics.three_bv))]
    if metrics.speed:
        rows.append(("Speed, 3BV/s", f"{metrics.speed:.2f}"))
    if metrics.clicks:
        rows += [("Clicks", str(metrics.clicks)), ("Efficiency, IOE", f"{metrics.efficiency:.2f}")]
    return rows
