"""The `text` game, on a lettered board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minewise.errors import MoveError
from minewise.presentation.labels import cell_name
from minewise.presentation.wording import deal_name, ending
from minewise.records.model import FrontEnd
from minewise.rules.game import Status
from minewise.rules.view import WRONG_FLAG, cells_showing, view
from minewise.session.session import Session
from minewise.text.between_moves import ask_for_move, give_hint, pass_on_notices
from minewise.text.console import HELP, LEAVE, say, tell
from minewise.text.controls import Controls, Letters, Wasd
from minewise.text.drawing import LEGEND, LOSS_LEGEND, lettered_board

if TYPE_CHECKING:
    from minewise.coach.marks import Sketch

_WORDS = """\
  hint     get a hint; ask again for more
  export   print the position, for `minewise analyse`
  Enter    show the board     ?  show this help     q  leave"""


def play_lettered(session: Session) -> None:
    _LetteredGame(session).play()


class _LetteredGame:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._game = session.game
        self._quiet = session.record.seat.quiet
        self._controls: Controls = Wasd() if session.record.seat.front_end is FrontEnd.WASD else Letters()

    def play(self) -> None:
        session = self._session
        self._explain()
        say(f"\n{self._game.size}, {deal_name(session)} deal.")
        self._show_unless_quiet()
        try:
            while not self._game.is_over:
                pass_on_notices(session)
                if (line := ask_for_move(session, "> ")) in LEAVE:
                    break
                self._answer(line)
        except EOFError:
            pass
        finally:  # Ctrl-C leaves the game saved too.
            session.pause()
            pass_on_notices(session)
            if session.is_under_way and session.is_saved:
                say(f"The game is saved. Carry on with: minewise resume {session.record.id}")
        if self._game.is_over:
            self._show_ending()

    def _answer(self, line: str) -> None:
        if not line:
            self._show()
        elif line in HELP:
            self._explain()
        elif line == "export":
            say(str(self._game.position).rstrip())
        elif line in ("hint", "why"):
            give_hint(self._session, cell_name, None if self._quiet else self._drawn, in_full=line == "why")
        else:
            before = len(self._game.moves), self._controls.cursor
            try:
                said = self._controls.play(self._session, line)
            except MoveError as error:
                tell(str(error))
                return
            if before != (len(self._game.moves), self._controls.cursor):
                self._show_unless_quiet()
            say("\n".join(said))

    def _explain(self) -> None:
        say(f"{self._controls.instructions}\n{_WORDS}\n{LEGEND}")

    def _show(self) -> None:
        say(f"{self._drawn()}\nMines left: {self._game.mines_left}")

    def _drawn(self, sketch: Sketch | None = None) -> str:
        return "\n" + lettered_board(
            self._game.grid, view(self._game), cursor=self._controls.cursor, sketch=sketch
        )

    def _show_unless_quiet(self) -> None:
        if not self._quiet and not self._game.is_over:
            self._show()

    def _show_ending(self) -> None:
        session, game = self._session, self._game
        won = game.status is Status.WON
        if not self._quiet:
            say("\n" + lettered_board(game.grid, view(game), tint="yellow" if won else "red"))
            if not won:
                say(LOSS_LEGEND)
        elif wrong := cells_showing(game, WRONG_FLAG):
            tell(f"Wrong flags: {', '.join(map(cell_name, wrong))}")
        say(ending(session))
        tell(session.verdict(cell_name))
        say(f"Share code: {session.code}")
