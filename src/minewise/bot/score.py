"""Adding up the bot's games."""

from dataclasses import dataclass, field
from math import sqrt

from minewise.bot.play import Result

_Z_95 = 1.96


@dataclass
class Score:
    games: int = 0
    wins: int = 0
    guesses: int = 0
    cpu_seconds: float = 0.0

    def add(self, result: Result, cpu_seconds: float) -> None:
        self.games += 1
        self.wins += result.won
        self.guesses += result.guesses
        self.cpu_seconds += cpu_seconds

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate, which stays honest at 0% and 100%."""
        padded = self.games + _Z_95**2
        centre = (self.wins + _Z_95**2 / 2) / padded
        margin = (
            _Z_95 * sqrt(self.wins * (self.games - self.wins) / (self.games or 1) + _Z_95**2 / 4) / padded
        )
        return max(centre - margin, 0.0), min(centre + margin, 1.0)


@dataclass
class Comparison:
    """Two players on the same boards."""

    ours: Score = field(default_factory=Score)
    theirs: Score = field(default_factory=Score)
    only_theirs: int = 0
    """The boards that they won and we lost."""

    def add(self, ours: Result, theirs: Result, cpu_seconds: float) -> None:
        self.ours.add(ours, cpu_seconds)
        self.theirs.add(theirs, 0.0)
        self.only_theirs += theirs.won and not ours.won

    @property
    def only_ours(self) -> int:
        return self.only_theirs + self.ours.wins - self.theirs.wins

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of their win rate less ours, board by board.

        It is Agresti and Min's, which adds half a board to each of the four outcomes, so that two players who
        have not yet differed are not called the same for certain.
        """
        games, lead = self.ours.games + 2, self.only_theirs - self.only_ours
        margin = _Z_95 * sqrt(self.only_theirs + self.only_ours + 1 - lead**2 / games) / games
        return max(lead / games - margin, -1.0), min(lead / games + margin, 1.0)
