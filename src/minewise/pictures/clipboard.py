"""The picture on the system's clipboard."""

from contextlib import suppress
from io import BytesIO
from queue import Empty, SimpleQueue
from threading import Thread

from PIL import Image, ImageGrab

from minewise.errors import PictureError
from minewise.pictures.decoding import check_size

_PATIENCE = 5


def copied_picture() -> bytes | str:
    """A picture's contents, or the name of a file that was copied."""
    found: SimpleQueue[bytes | str | PictureError] = SimpleQueue()
    Thread(target=lambda: found.put(_grab()), daemon=True).start()  # Pillow would wait for ever.
    try:
        result = found.get(timeout=_PATIENCE)
    except Empty:
        result = PictureError("the clipboard does not answer: save the picture, and give its file")
    if isinstance(result, PictureError):
        raise result
    return result


def _grab() -> bytes | str | PictureError:
    try:
        with suppress(OSError, SyntaxError, Image.DecompressionBombError):
            if isinstance(copied := ImageGrab.grabclipboard(), Image.Image):
                check_size(copied)
                copied.save(file := BytesIO(), "PNG", compress_level=1)
                return file.getvalue()
            if copied:
                return copied[0]
    except NotImplementedError:
        return PictureError("the clipboard needs a desktop with xclip or wl-clipboard: or give the file")
    except PictureError as error:
        return error
    return PictureError(
        "the clipboard has no picture that can be reached: copy a screenshot, or give its file"
    )
