"""Games from replay files as records, and records as replay files' games."""

from datetime import datetime

from minewise.dealing.deals import Deal
from minewise.dealing.guesses import Guesses, Rule
from minewise.formats.replays.recording import Mode, RecordedGame
from minewise.rules.replay import Replay
from minewise.store.records import FULL_SCREEN, Mark, Origin, Record, timestamp

_RULED_MODES = {
    (Mode.NO_GUESS, Guesses.STRICT): Mode.STRICT_NO_GUESS,
    (Mode.CLASSIC, Guesses.STRICT): Mode.STRICT,
    (Mode.CLASSIC, Guesses.FAIR): Mode.FAIR,
}
"""For exports. `mode_of` never gives these for a game of ours, in which no number or total changed."""


def record_of(played: RecordedGame, modified: float) -> Record:
    """If the file does not say when the game was played, it is dated by when the file was `modified`."""
    game = played.replay.end
    record = Record(game, FULL_SCREEN, Deal.IMPORTED, marks={Mark.IMPORTED}, seconds=played.seconds)
    if played.mode in (Mode.KNOWN_BOARD, Mode.CHEAT):
        record.marks.add(Mark.KNOWN)
    start = played.started.timestamp() if played.started else max(modified, 1.0)
    record.started, record.touched = timestamp(start), start + played.seconds
    record.abandoned, record.clicks = not game.is_over, list(played.replay.clicks or ())
    record.origin = Origin(int(played.mode), played.player)
    for (plain, guesses), mode in _RULED_MODES.items():
        if played.keeps_numbers and played.mode is mode:
            record.origin, record.rule = Origin(int(plain), played.player), Rule(guesses, record.code)
    return record


def played_of(record: Record) -> RecordedGame:
    try:
        started = datetime.fromisoformat(record.started)
    except ValueError:
        started = None
    mode, player = mode_of(record), record.origin.player if record.origin else ""
    if (mode, record.rule.guesses) in _RULED_MODES:
        mode = _RULED_MODES[mode, record.rule.guesses]
    elif record.marks and not record.origin:  # The mode is all that can tell other programs not to rank it.
        mode = Mode.KNOWN_BOARD if record.marks.isdisjoint([Mark.HINTED, Mark.CHANCES]) else Mode.CHEAT
    played = RecordedGame(Replay.of(record.game, record.clicks), record.seconds, mode, player, started)
    return played._replace(keeps_numbers=record.rule.guesses is not Guesses.LUCK)


def mode_of(record: Record) -> Mode:
    if record.origin and record.origin.mode in list(Mode):
        return Mode(record.origin.mode)
    return Mode.NO_GUESS if record.deal.is_no_guess else Mode.CLASSIC
