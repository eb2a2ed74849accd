"""Opening and saving the files that are named in the editor."""

from pathlib import Path

from minewise.errors import FormatError
from minewise.formats.text import MAX_BYTES
from minewise.rules.excerpt import Excerpt
from minewise.store.files import refuse_to_overwrite_a_store
from minewise.store.named_files import path_typed


def contents(name: str) -> bytes:
    """Or just too many of them. Only a plain file is opened, since a pipe or a terminal would never end."""
    try:
        if not (path := path_typed(name)).is_file():
            raise FormatError(f"{name} is neither a size nor a file")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FormatError(f"{name}: {error.strerror}") from None


class Saver:
    """It replaces a file only if it wrote that one itself, or is asked twice in a row."""

    def __init__(self) -> None:
        self.name = "position.mine"
        self._may_replace: Path | None = None

    def save(self, excerpt: Excerpt, name: str) -> None:
        refuse_to_overwrite_a_store(path := path_typed(name))
        try:
            if path.exists() and not path.is_file():
                raise FormatError(f"{name} is not an ordinary file")
            if path.exists() and path != self._may_replace:
                self._may_replace = path
                raise FormatError(f"{name} exists: press Enter again to replace it")
            path.write_text(str(excerpt), encoding="ascii")
        except OSError as error:
            raise FormatError(f"{name}: {error.strerror}") from None
        self.name, self._may_replace = name, path
