"""The `text` game, on a lettered board."""

from minewise.dealing.guesses import MEANINGS
from minewise.presentation.labels import cell_name
from minewise.presentation.spoken import size_in_words, time_in_words
from minewise.presentation.wording import deal_name, duration, ending
from minewise.rules.game import Status
from minewise.rules.view import WRONG_FLAG, cells_showing, view
from minewise.session.session import START_ANYWHERE, Session
from minewise.store.records import FrontEnd, Mark
from minewise.text.console import LEAVE, ask_for_move, leave, pass_on_notices, say, speaking, tell, transcript
from minewise.text.controls import Letters, Wasd, cell_asked
from minewise.text.drawing import LEGEND, LOSS_LEGEND, lettered_board
from minewise.text.loop import TypedLoop

_WORDS = """\
  look c4  a cell and its neighbours, in words; also row 8, column c and status
  next     the next unfinished number; also previous, and again to repeat
  hint     get a hint; ask again for more, or type why for its whole proof
  odds     each covered cell's risk of a mine
  export   print the position, for `minewise analyse`
  Enter    show the board     ?  show this help     q  leave"""

_SPOKEN_WORDS = """\
These words cost no move.
next, or n, tells the next number that still has covered neighbours. previous, or p, goes back.
look c4 tells a cell and its neighbours. row 8 and column c read a line.
status tells what is left. again repeats the last answer.
hint gives a hint, why its whole proof, and odds each cell's risk of a mine. Those three unrank the game.
export prints the position. help repeats all this. quit leaves."""


def play_lettered(session: Session) -> None:
    with speaking(session.record.interface.quiet):
        _LetteredGame(session).play()


class _LetteredGame(TypedLoop):
    own_words = ("hint", "why", "odds", "export")

    def __init__(self, session: Session) -> None:
        controls = Wasd() if session.record.interface.front_end is FrontEnd.WASD else Letters()
        super().__init__(session.game, session.clock, controls)
        self._session = session
        self._quiet = session.record.interface.quiet
        self._is_resumed = Mark.RESUMED in session.record.marks

    @property
    def is_done(self) -> bool:
        return self.game.is_over

    def play(self) -> None:
        session = self._session
        if not (self._quiet and self._is_resumed):  # By ear, where the game stands should come at once.
            self.explain()
            if session.is_first_game:
                command = "minewise learn --quiet" if self._quiet else "minewise learn"
                say(f"For newcomers there is a short course: {command}")
            say()
        with transcript() as self.last_answer:
            self._begin()
        try:
            while not self.game.is_over:
                pass_on_notices(session)
                if (line := ask_for_move(session, "> ")) in LEAVE:
                    break
                self.take(line)
        except EOFError:
            pass
        finally:  # Ctrl-C leaves the game saved too.
            leave(session, says_so=True)
        if self.game.is_over:
            self._show_ending()

    def _begin(self) -> None:
        game = self.game
        say(f"{size_in_words(game.size) if self._quiet else game.size}, {deal_name(self._session)} deal.")
        if game.referee:
            say(f"{(guesses := self._session.record.rule.guesses).title()} guesses: {MEANINGS[guesses]}.")
        self.show_change()
        if self._session.is_under_way and (self._quiet or self._is_resumed):
            tell(f"{self.guide.status()} The last move was on {cell_name(game.moves[-1].cell)}.")
            if self._quiet:
                say("Type next for an unfinished number, or help.")

    def act(self, line: str) -> None:
        if line == "export":
            say(str(self.game.position).rstrip())
        elif line in ("hint", "why"):
            from minewise.text.proofs import give_hint  # The coach is kept off the way to the first prompt.

            give_hint(self._session, cell_name, None if self._quiet else self.drawn, in_full=line == "why")
        elif line == "odds":
            self._tell_odds()
        elif line.startswith("why"):
            from minewise.text.proofs import tell_about

            answer = self._session.ask_about(cell_asked(line, self.game.grid), cell_name)()
            tell_about(answer, None if self._quiet else self.drawn)
        else:
            self.move(line, self._session.play)

    def _tell_odds(self) -> None:
        from minewise.coach.study import Study
        from minewise.rules.excerpt import Excerpt
        from minewise.text.chances import show_odds

        if self._session.ask_for_chances():
            show_odds(Study(Excerpt.of(self.game.position), cell_name))
        else:
            tell(START_ANYWHERE)

    def explain(self) -> None:
        if self._quiet:
            say(f"{self.controls.spoken_instructions}\n{_SPOKEN_WORDS}")
        else:
            say(f"{self.controls.instructions}\n{_WORDS}\n{LEGEND}")

    def show_change(self) -> None:
        if not self.is_done:  # The ending has a board of its own.
            super().show_change()

    def _show_ending(self) -> None:
        session, game = self._session, self.game
        won = game.status is Status.WON
        if not self._quiet:
            say("\n" + lettered_board(game.grid, view(game), tint="yellow" if won else "red"))
            if not won:
                say(LOSS_LEGEND)
        elif wrong := cells_showing(game, WRONG_FLAG):
            tell(f"Wrong flags: {', '.join(map(cell_name, wrong))}")
        say(ending(session, time_in_words if self._quiet else duration))
        tell(session.verdict(cell_name))
        if session.is_saved and not won:
            say("For the proof and what to practise: minewise review")
        say(f"Share code: {session.code}")
