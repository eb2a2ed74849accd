"""A review in words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from minewise.coach.highlights import Highlight, Role, Sketch
from minewise.coach.hints import compared, remark
from minewise.coach.phrases import Namer, claim_of, in_words, listed, sentence, spelt
from minewise.coach.proving.bounds import Link
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import Proof
from minewise.coach.reviewing.clicks import Waste
from minewise.coach.reviewing.move_patterns import proof_for_player
from minewise.coach.reviewing.places import misleading_flags
from minewise.coach.reviewing.timing import Cause, Pause, cells_apart
from minewise.coach.reviewing.verdicts import FAIR_POINTS, Excuse, JudgedMove, Verdict
from minewise.coach.telling.explanation import Explanation
from minewise.coach.walkthrough import Walkthrough, naming
from minewise.dealing.guesses import FORGIVEN, Guesses
from minewise.rules.game import Game
from minewise.rules.grid import Cell, digit_at
from minewise.rules.moves import Action
from minewise.rules.replay import Replay
from minewise.solver.analysis import analyse
from minewise.words import counted, percent

CAUSES: dict[str, str] = {
    Excuse.SLIP: "a slip",
    Verdict.OPENING: "a mine before any opening",
    Verdict.WRONG_FLAG: "a chord on a wrong flag",
    Verdict.BLUNDER: "a provable mine",
    Verdict.UNKNOWN: "a position too tangled to judge",
    Verdict.FORCED_GUESS: "a fair guess",
    Verdict.NEEDLESS_GUESS: "a needless guess",
    Verdict.POOR_GUESS: "a poor guess",
}
"""What a game can be lost to."""

_GUESSES: dict[Verdict | Excuse, str] = {
    Verdict.FORCED_GUESS: "forced",
    Excuse.REFLEX: "made by reflex",
    Excuse.SLIP: "made by a slip",
    Excuse.FAR: "far from any safe cell",
    Verdict.NEEDLESS_GUESS: "needless",
    Verdict.POOR_GUESS: "poor",
    Verdict.UNKNOWN: "too tangled to judge",
}
_EXCUSES = {
    Excuse.SEARCH: "search for an opening",
    Excuse.FAR: "guess far from a safe cell",
    Excuse.REFLEX: "reflex click",
    Excuse.SLIP: "a slip",
}
_MISSED = {
    Pattern.ONE_NUMBER: "one number",
    Pattern.OVERLAP: "an overlap",
    Pattern.TOTAL: "the mine total",
}


class Reason(NamedTuple):
    """Why a game ended as it did. The walkthrough is drawn on the board before `step`."""

    step: int
    walkthrough: Walkthrough


def why_lost(replay: Replay, fatal: JudgedMove, name: Namer) -> Reason:
    step = next(step for step in reversed(range(len(replay))) if replay.outcomes[step].targets)
    return Reason(step, _about(fatal, cause_of_loss(replay, fatal, name), name, _forgiven(replay.end)))


def how_it_went(replay: Replay, judgements: Sequence[JudgedMove], helped_by: Sequence[str] = ()) -> Reason:
    """For a game that was not lost."""
    taken = _guesses_taken(replay.end, judgements, helped_by)
    return Reason(len(replay) - 1, remark(taken + _forgiven(replay.end)))


def _forgiven(game: Game) -> str:
    return f" {counted(len(game.forgiven), 'guess was', 'guesses were')} forgiven." if game.forgiven else ""


def _guesses_taken(game: Game, judgements: Sequence[JudgedMove], helped_by: Sequence[str]) -> str:
    tally = Counter(judged.excuse or judged.verdict for judged in judgements if judged.is_turning_point)
    after = ", once the opening was found" if tally.pop(Excuse.SEARCH, 0) else ""
    helped = f" You had help from {listed(helped_by)}." if helped_by else ""
    if tally:
        kinds = listed([f"{tally[verdict]} {kind}" for verdict, kind in _GUESSES.items() if tally[verdict]])
        took = f"It took {counted(tally.total(), 'guess', 'guesses')}{after}"
        if len(tally) > 1:
            return f"{took}: {kinds}.{helped}"
        every = {1: "and it was", 2: "both"}.get(tally.total(), "all")
        return f"{took}, {every} {kinds.partition(' ')[2]}.{helped}"
    if not game.is_over:
        return f"No guesses up to where it was left.{helped}"
    return f"No guesses{after}.{helped}" if helped else f"Logic alone{after}: no guesses."


def cause_of_loss(replay: Replay, fatal: JudgedMove, name: Namer) -> str:
    if fatal.verdict is Verdict.OPENING:
        return "Bad luck: the very first cell was a mine."
    if fatal.excuse is Excuse.SEARCH:
        risk = percent(fatal.chance or 0)
        return f"Lost in the search for an opening: {name(fatal.move.cell)} was a mine ({risk} risk)."
    account, flags = _account(fatal, name), [replay.outcomes[it].move.cell for it in misleading_flags(replay)]
    if flags and fatal.verdict is not Verdict.WRONG_FLAG:
        account += f". The wrong {_flags_at(flags, name)}"
        account += " misled the chord" if fatal.move.action is Action.CHORD else " may have misled you"
    if fatal.excuse is Excuse.REFLEX:
        return f"Bad luck: {account}."
    if fatal.verdict is Verdict.POOR_GUESS and not fatal.excuse:
        return f"A guess was needed, but {account}."
    return f"Not your fault: {account}." if fatal.verdict is Verdict.FORCED_GUESS else sentence(account)


def commentary(judged: JudgedMove, name: Namer, lead: str = "") -> Walkthrough:
    """What to say of one move, and then the proof that was missed."""
    return _about(judged, lead + sentence(_account(judged, name)), name)


def _ruling(judged: JudgedMove) -> str:
    """What the rule for guesses made of it."""
    if judged.is_made_a_mine:
        did = "put the mine there" if judged.is_redrawn else "makes any such guess a mine"
        return f" The strict rule {did}."
    if judged.guesses is not Guesses.LUCK and judged.verdict in (Verdict.NEEDLESS_GUESS, Verdict.POOR_GUESS):
        return " Only a forced guess is forgiven."
    return f" {FORGIVEN}" * judged.is_redrawn


def _about(judged: JudgedMove, text: str, name: Namer, tail: str = "") -> Walkthrough:
    text += _ruling(judged) + tail
    if judged.endgame:
        analysis, best, played, wins = judged.endgame
        text = f"{text} {compared(analysis, wins, best, played, name, 'your ')}".rstrip()
    better, sketch = judged.better, _marking(judged.missed)
    if better:
        sketch[better] = Highlight(Role.BETTER if judged.better_chance else Role.SAFE)
    told = _told(text, sketch, [judged.move.cell], judged.missed, name)
    told.cell = judged.better
    return told


def on_pause(pause: Pause, name: Namer) -> Walkthrough:
    """What the time went on, and then the proof of what there was to see."""
    proof, cell, start = pause.proof, name(pause.move.cell), name(pause.start)
    away = f"{cell}, {cells_apart(pause.start, pause.move.cell)} cells from {start}"
    if pause.cause is Cause.HUNTING:
        text = f"You were hunting for a cell left behind: {away}."
    elif proof:
        is_wrong = pause.move.action is Action.FLAG and not proof.last.of_mines
        text = f"{claim_of(proof, name, 'was')}, by {in_words(proof.pattern, proof.shape)}."
        text += " The flag was wrong." if is_wrong else ""
    else:
        text = f"You were deciding whether to flag {cell}."
    return _told(text, _marking(proof), [] if proof else [pause.move.cell], proof, name)


def on_wrong_flag(replay: Replay, step: int, name: Namer) -> Walkthrough:
    """For one that led to the loss."""
    cell, analysis = replay.outcomes[step].move.cell, analyse(replay.position_before(step))
    lead, chance = f"The flag at {name(cell)} was wrong, and led to the loss.", analysis.chance(cell) or 0
    if chance:
        text = f"{lead} It was a guess: the chance of a mine there was {percent(chance)}."
        return _told(text, {}, [cell], None, name)
    proof = proof_for_player(analysis, replay.layout.grid.only(cell), cell)
    return _told(f"{lead} {_had_to_be(proof, name)}.", _marking(proof), [cell], proof, name)


def on_waste(replay: Replay, waste: Waste, name: Namer) -> Walkthrough:
    move, _, targets, _ = replay.outcomes[waste.step]
    if move.action is Action.FLAG:
        return _told(f"No chord used the flag at {name(move.cell)}.", {}, [move.cell], None, name)
    flags, layout = [replay.outcomes[step].move.cell for step in waste.steps[:-1]], replay.layout
    gains = [at for at in targets if layout.number_at[at] == 0 or digit_at(layout.lone, at)] or targets
    enough = layout.grid.cell(gains[0])
    text = (
        f"The {_flags_at(flags, name)} and the chord on {name(move.cell)} "
        f"took {spelt(len(waste.steps))} clicks, and one on {name(enough)} would have done."
    )
    roles = dict.fromkeys(flags, Role.MINE) | {move.cell: Role.NUMBER, enough: Role.SAFE}
    return _told(text, {cell: Highlight(role) for cell, role in roles.items()}, [], None, name)


def _flags_at(cells: Sequence[Cell], name: Namer) -> str:
    return f"{'flag' if len(cells) == 1 else 'flags'} at {listed(list(map(name, cells)))}"


def label(judged: JudgedMove) -> str:
    """The verdict, in a word or two."""
    return _EXCUSES[judged.excuse] if judged.excuse else (judged.verdict or "").replace("-", " ")


def headline(judged: JudgedMove) -> str:
    """What a risky move was, in about 24 characters."""
    match judged.verdict:
        case _ if judged.excuse is Excuse.FAR:
            return "guess, safe far away"
        case _ if judged.excuse:
            return label(judged)
        case _ if judged.is_redrawn and judged.is_made_safe:
            return f"forgiven guess, {percent(judged.chance or 0)}"
        case Verdict.OPENING:
            return "a mine at first click"
        case Verdict.BLUNDER if judged.pattern is Pattern.ONE_NUMBER:
            return "misread a number"
        case Verdict.BLUNDER if judged.missed:
            return f"missed {_briefly(judged.missed)}"
        case Verdict.BLUNDER | Verdict.WRONG_FLAG:
            return "chord on a wrong flag"
        case Verdict.UNKNOWN:
            return "cannot be judged" if judged.chance is None else "too tangled to judge"
    return "a 50/50" if judged.is_coin_toss else f"{label(judged)}, {percent(judged.chance or 0)}"


def pause_headline(pause: Pause) -> str:
    """What follows its length, as in "3.10 s on a 1-2-1"."""
    if pause.cause is Cause.THINKING:
        return f"on {_briefly(pause.proof)}" if pause.proof else "deciding on a flag"
    return "hunting a cell"


def _briefly(proof: Proof) -> str:
    if proof.shape and proof.pattern is Pattern.REDUCED:
        return f"a reduced {proof.shape.name}"
    return _MISSED.get(proof.pattern, f"a {proof.pattern}")


def _told(text: str, sketch: Sketch, focus: Sequence[Cell], proof: Proof | None, name: Namer) -> Walkthrough:
    page = naming(text, sketch, name, focus)
    if proof is None:
        return Walkthrough([page], None)
    return Walkthrough([page], proof.cell, Explanation(proof, name), claim_of(proof, name, "was"))


def _marking(proof: Proof | None) -> dict[Cell, Highlight]:
    return {proof.cell: Highlight(Role.MINE if proof.last.of_mines else Role.SAFE)} if proof else {}


def _had_to_be(proof: Proof, name: Namer) -> str:
    """The plain reason. The proof names the pattern, and draws it."""
    grid, claim = proof.position.grid, claim_of(proof, name, "had to be")
    if proof.pattern is Pattern.TOTAL:
        return f"{claim}: the count of mines left shows that"
    if proof.pattern is Pattern.ONE_NUMBER and isinstance(proof.last, Link):
        clue = proof.last.clue
        return f"{claim}: the {clue.mines or 'blank cell'} at {name(grid.cell(clue.at))} shows that"
    is_beside = proof.shape and proof.index in proof.shape.proved
    return f"{claim}: the numbers {'beside' if is_beside else 'near'} it show that"


def _risks_compared(judged: JudgedMove, move: str, better: str) -> str:
    """By the measure that judged it. Whole numbers could make a fair guess and a poor one look alike."""
    risk, least = judged.chance or 0, judged.better_chance
    apart = round(100 * risk) - round(100 * least)
    its, theirs = (f"{it:.1%}" if apart in (0, FAIR_POINTS) else percent(it) for it in (risk, least))
    text = f"{move} had a risk of {its}, and {better} only {theirs}"
    if judged.verdict is Verdict.POOR_GUESS:
        return f"{text}. A fair guess is within {FAIR_POINTS} points of the safest"
    if 100 * (risk - least) > FAIR_POINTS + 1e-6:
        return f"{text}. Yours was still the best guess, since it could tell more"
    return f"{text}. That is within {FAIR_POINTS} points, so it was a fair guess"


def _account(judged: JudgedMove, name: Namer) -> str:
    played, is_chord = name(judged.move.cell), judged.move.action is Action.CHORD
    by = f", by {in_words(judged.pattern)}" if judged.pattern else ""
    if judged.verdict is Verdict.UNKNOWN and judged.chance is None:
        return f"the file does not say whether a mine was added to the board, so {played} cannot be judged"
    if judged.verdict is None or judged.chance is None:
        if judged.pattern:
            return f"{played} was provably a mine{by}"
        return "flags are not judged" if judged.move.action is Action.FLAG else "it did nothing"
    move, risk = f"the chord on {played}" if is_chord else played, f"{percent(judged.chance)} risk"
    better = name(judged.better) if judged.better else ""
    missed = _had_to_be(judged.missed, name) if judged.missed else ""
    match judged.verdict:
        case _ if judged.excuse is Excuse.SEARCH:
            return f"{move} was part of the search for an opening ({risk})"
        case _ if judged.excuse is Excuse.REFLEX:
            fair = f"{move} was a fair guess until a split second earlier. Nobody could have seen in time"
            if judged.missed:
                return f"{fair} that {claim_of(judged.missed, name, 'was')}"
            return f"{fair} that {better} was safer" if better else f"{fair} the change"
        case _ if judged.excuse is Excuse.SLIP:
            return f"{move} looks like a slip: a quick click ({risk}) right beside {better}, which was safe"
        case _ if judged.excuse is Excuse.FAR:
            return f"{move} was a guess ({risk}), and you did not need one. Some way off, {missed}"
        case Verdict.OPENING:
            return f"{move} opened the game"
        case Verdict.PROVED if is_chord:
            return f"all that {move} opened was provably safe"
        case Verdict.PROVED:
            return f"{move} was provably safe{by}"
        case Verdict.WRONG_FLAG:
            return f"{move} trusted the flag at {better}, but {missed}"
        case Verdict.BLUNDER:
            fault = missed or f"{move} trusted flags that could not all be right"
            return f"{fault}. {better} was safe" if better else fault
        case Verdict.UNKNOWN:
            return f"the position was too tangled to judge {move}"
        case Verdict.FORCED_GUESS if judged.is_coin_toss:
            return f"{move} was a 50/50 that nothing could have settled"
        case Verdict.FORCED_GUESS if better:
            return f"a guess was needed. {sentence(_risks_compared(judged, move, better))[:-1]}"
        case Verdict.FORCED_GUESS if judged.is_unavoidable:
            return f"nothing elsewhere could have helped, and {move} was a fair guess ({risk})"
        case Verdict.FORCED_GUESS:
            return f"nothing was provably safe, and {move} was a fair guess ({risk})"
        case Verdict.NEEDLESS_GUESS:
            return f"{move} was a guess ({risk}), and you did not need one. {missed}"
        case Verdict.POOR_GUESS:
            return _risks_compared(judged, move, better)
