"""Adding up the bot's games."""

from __future__ import annotations

from dataclasses import dataclass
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
