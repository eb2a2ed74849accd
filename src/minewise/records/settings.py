"""What the full-screen game remembers: the last size, deal and theme."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from minewise.dealing.deals import Deal, deal_named
from minewise.errors import printable
from minewise.records.home import set_aside
from minewise.rules.size import DEFAULT_SIZE, Size

SETTINGS_NAME = "settings.json"
_LONGEST = 100_000


class Settings(NamedTuple):
    size: Size = DEFAULT_SIZE
    deal: Deal = Deal.NO_GUESS
    theme: str = "dark"


class SettingsFile:
    """The settings in `folder`. If not `writable`, the file is never changed, even when it is damaged."""

    def __init__(self, folder: Path, notices: list[str], *, writable: bool) -> None:
        self._path = folder / SETTINGS_NAME
        self._writable = writable
        self._stored: dict[str, object] = {}  # With any keys of a newer release, which are kept.
        self.current = Settings()
        try:
            self._load()
        except OSError:
            pass  # There are none yet, or the folder is unusable, which the store reports.
        except (ValueError, TypeError, RecursionError):
            if writable:
                with suppress(OSError):
                    aside = set_aside(self._path)
                    notices.append(printable(f"The settings were damaged, and are set aside as {aside}"))

    def _load(self) -> None:
        with self._path.open("rb") as file:
            stored = json.loads(file.read(_LONGEST))
        values = _as_json(Settings()) | stored
        size = Size(values["rows"], values["cols"], values["mines"])
        # Release 1.0.0 keeps a grade that it does not know, and may have changed the deal under it.
        deal = deal_named(values["deal"], values["logic"] if values["deal"] == Deal.NO_GUESS else None)
        self.current, self._stored = Settings(size, deal, str(values["theme"])), stored

    def remember_board(self, size: Size, deal: Deal) -> None:
        if deal is not Deal.FIXED:
            self._change(self.current._replace(size=size, deal=deal))

    def remember_theme(self, theme: str) -> None:
        self._change(self.current._replace(theme=theme))

    def _change(self, settings: Settings) -> None:
        changed, self.current = settings != self.current, settings
        if not (changed and self._writable):
            return
        draft = self._path.with_suffix(f".{os.getpid()}.tmp")
        with suppress(OSError):
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                draft.write_text(json.dumps(self._stored | _as_json(settings), indent=2) + "\n", "utf-8")
                draft.replace(self._path)  # In one step, so that a crash leaves the old or the new.
            finally:
                draft.unlink(missing_ok=True)


def _as_json(settings: Settings) -> dict[str, object]:
    size = settings.size
    return {
        "rows": size.rows,
        "cols": size.cols,
        "mines": size.mines,
        "deal": Deal.NO_GUESS if settings.deal.grade else settings.deal,
        "logic": settings.deal.grade,
        "theme": settings.theme,
    }
