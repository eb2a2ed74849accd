"""What the header and the message lines say of a game."""

from __future__ import annotations

from minewise.dealing.deals import PROMISES, Deal
from minewise.presentation.wording import deal_name, ending
from minewise.rules.game import Status
from minewise.rules.layout import three_bv_per_second
from minewise.screen.widgets.messages import Paragraph, Tone
from minewise.session.session import Session

_CODE_SHOWN = 36


def title(session: Session) -> str:
    words = [session.game.size.title, deal_name(session)]
    return ", ".join([*words, "unranked"] if session.record.marks else words)


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def opening_remark(session: Session) -> str:
    if session.game.first is not None or session.record.deal is Deal.FIXED:
        return ""
    return f"Start anywhere: {PROMISES[session.record.deal]}."


def invitation(session: Session) -> str:
    return "New to Minesweeper? Press b for a short course." if session.is_first_game else ""


def result(session: Session) -> Paragraph:
    game, seconds = session.game, session.clock.seconds
    whole, cleared = game.dealt_layout.three_bv, game.dealt_layout.three_bv_of(game.opened)
    rate = three_bv_per_second(cleared, seconds)
    speed = "" if rate is None else f", at {rate:.2f} 3BV/s"
    if game.status is Status.WON:
        return Paragraph(f"{ending(session)} 3BV {whole}{speed}.", Tone.WON)
    return Paragraph(f"{ending(session)} 3BV {cleared} of {whole}{speed}.", Tone.LOST)


def share_code(session: Session) -> str:
    code = session.code
    return f"Share code: {code if len(code) <= _CODE_SHOWN else code[: _CODE_SHOWN - 3] + '...'}"
