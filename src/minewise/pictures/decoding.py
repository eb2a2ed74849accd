"""From a file's bytes to its pixels, as a viewer would show them."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from minewise.errors import PictureError

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
MAX_BYTES = 50_000_000
MAX_PIXELS = 50_000_000

_TOO_LARGE = "the picture is over 50 MB or 50 megapixels: crop it to the board"


def decode(data: bytes) -> Image.Image:
    if len(data) > MAX_BYTES:
        raise PictureError(_TOO_LARGE)
    if data[4:8] == b"ftyp" or data[:2] in (b"II", b"MM"):
        raise PictureError("HEIC, AVIF, TIFF and videos are not read: save it as a PNG or a JPEG")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of what is refused here.
            image = Image.open(BytesIO(data), formats=FORMATS)
            check_size(image)
            ImageOps.exif_transpose(image, in_place=True)
            return _in_colour(image)
    except (PictureError, Image.DecompressionBombError):
        raise PictureError(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):
        raise PictureError("the picture is damaged or cut short: take it again") from None


def check_size(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise PictureError(_TOO_LARGE)


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey.
        image = image.point(lambda value: value / 257)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
