"""Reading a position from a screenshot. Its modules load Pillow and NumPy: import them only for one."""

import re

_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|....ftyp|II\*\0|MM\0\*", re.S
)


def is_picture(data: bytes) -> bool:
    """Whether it starts as one does. HEIC, AVIF and TIFF count, so that they can be refused by name."""
    return bool(_SIGNATURE.match(data))
