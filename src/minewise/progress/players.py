"""Whose record it is, where the imported replays are of several players."""

from typing import NamedTuple

from minewise.settings import Settings
from minewise.store.selection import Filter
from minewise.store.store import Store
from minewise.words import printable


class Owner(NamedTuple):
    """The player whom the statistics and the drills are about."""

    name: str
    """In the replays. It is empty if none of them is theirs."""
    has_rivals: bool
    """Whether some replays are other people's."""

    @property
    def games(self) -> Filter:
        """Those played here are always theirs, as are replays that name nobody."""
        return Filter(players=("", self.name) if self.has_rivals else None)

    @property
    def label(self) -> str:
        return printable(self.name) or "you"

    @property
    def note(self) -> str:
        """What to say of whose games these are. Nothing, unless some are left out."""
        whose = f"{self.label}'s replays and the games" if self.name else "the games"
        return f"Only {whose} played here count." if self.has_rivals else ""


def owner_of(store: Store) -> Owner:
    """The `player` of the settings, or else the one with the most replays. Raises `StoreError`."""
    names = [name for name in store.players() if name]
    chosen = Settings(store.path.parent, writable=False)["player"] if store.path and names else None
    name = chosen if chosen in ("", *names) else next(iter(names), "")
    return Owner(name, any(other != name for other in names))


def players_called(store: Store, part: str) -> tuple[str, ...]:
    """The names that hold this part, in either letter case."""
    return tuple(name for name in store.players() if name and part.casefold() in name.casefold())
