"""Makes a player's photo fit to publish: small, upright, and with nothing hidden in it."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageOps

from judge.errors import Refusal
from judge.mail_types import Photo

LONGEST_SIDE = 1400
MOST_BYTES = 300_000
MOST_PIXELS = 13_000_000
"""As decoded. A JPEG is decoded at an eighth of its width if need be, so any camera's will do."""
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_QUALITY = 80
_LONGEST_SIDE_OF_A_MAP = 2000
_NARROWEST_MAP = 4
_ORIENTATION = 0x0112


def shrunk(photo: Photo) -> bytes:
    return _cleaned(photo, LONGEST_SIDE, MOST_BYTES)[0]


@lru_cache(maxsize=2)
def for_a_map(name: str, content: bytes) -> tuple[bytes, int, int]:
    """With its width and height as a viewer shows the original."""
    packed, (width, height) = _cleaned(Photo(name, content), _LONGEST_SIDE_OF_A_MAP, 2 * MOST_BYTES)
    if not width / _NARROWEST_MAP <= height <= width * _NARROWEST_MAP:
        raise Refusal(f"{name} is over {_NARROWEST_MAP} times as long as it is wide. Crop it.")
    return packed, width, height


def _cleaned(photo: Photo, longest: int, most_bytes: int) -> tuple[bytes, tuple[int, int]]:
    source = BytesIO(photo.source) if isinstance(photo.source, bytes) else photo.source
    try:
        with Image.open(source, formats=_FORMATS) as image:
            is_on_its_side = image.format == "JPEG" and image.getexif().get(_ORIENTATION, 1) > 4
            size = (image.height, image.width) if is_on_its_side else image.size
            image.draft("RGB", (longest, longest))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((longest, longest))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(f"{photo.name} is too large. Send it as a JPEG.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(f"I cannot open {photo.name}. Send it as a JPEG or PNG.") from None
    # A new image has none of the old one's metadata.
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    while len(packed := _packed(clean)) > most_bytes:
        clean.thumbnail((int(clean.width * 0.8), int(clean.height * 0.8)))
    return packed, size


def _packed(image: Image.Image) -> bytes:
    packed = BytesIO()
    image.save(packed, "JPEG", quality=_QUALITY, optimize=True)
    return packed.getvalue()
