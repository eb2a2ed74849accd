"""What is remembered: the last size, deal and theme, and the lessons that are done."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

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
        self.is_saved = True
        """False if the last change could not be written."""
        try:
            self._load()
        except OSError:
            pass  # There are none yet, or the folder is unusable, which the store reports.
        except (ValueError, TypeError, RecursionError):
            if writable:
                with suppress(OSError):
                    aside = set_aside(self._path)
                    notices.append(printable(f"The settings were damaged, and are set aside as {aside}"))

    def _read(self) -> Any:
        with self._path.open("rb") as file:
            return json.loads(file.read(_LONGEST))

    def _load(self) -> None:
        stored = self._read()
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

    @property
    def keys(self) -> object:
        """The player's own keys, as they wrote them."""
        return self._stored.get("keys", {})

    @property
    def cell_size(self) -> int | None:
        """None lets the cells fill the window."""
        size = self._stored.get("cell_size")
        return size if type(size) is int and 1 <= size <= 20 else None

    def remember_cell_size(self, size: int | None) -> None:
        self._refresh()
        self._stored["cell_size"] = size
        self._write()

    @property
    def lessons_done(self) -> list[str]:
        done = self._stored.get("lessons")
        return [name for name in done if isinstance(name, str)] if isinstance(done, list) else []

    def remember_lesson(self, name: str) -> None:
        self._refresh()
        self._stored["lessons"] = list(dict.fromkeys([*self.lessons_done, name]))
        self._write()

    def _change(self, settings: Settings) -> None:
        if settings != self.current:
            self._refresh()
            self.current = settings
            self._write()

    def _refresh(self) -> None:
        """Another terminal may have finished a lesson meanwhile, which writing must not undo."""
        if self._writable:
            with suppress(OSError, ValueError, TypeError, RecursionError):
                self._stored = dict(self._read())

    def _write(self) -> None:
        if not self._writable:
            return
        draft = self._path.with_suffix(f".{os.getpid()}.tmp")
        self.is_saved = False
        with suppress(OSError):
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                draft.write_text(json.dumps(self._stored | _as_json(self.current), indent=2) + "\n", "utf-8")
                draft.replace(self._path)  # In one step, so that a crash leaves the old or the new.
                self.is_saved = True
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
