"""Makes a player's photo fit to publish: small, upright, and with nothing hidden in it."""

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


def shrunk(photo: Photo) -> bytes:
    source = BytesIO(photo.source) if isinstance(photo.source, bytes) else photo.source
    try:
        with Image.open(source, formats=_FORMATS) as image:
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(f"{photo.name} is too large. Send it as a JPEG.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(f"I cannot open {photo.name}. Send it as a JPEG or PNG.") from None
    # A new image has none of the old one's metadata.
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    while len(packed := _packed(clean)) > MOST_BYTES:
        clean.thumbnail((int(clean.width * 0.8), int(clean.height * 0.8)))
    return packed


def _packed(image: Image.Image) -> bytes:
    packed = BytesIO()
    image.save(packed, "JPEG", quality=_QUALITY, optimize=True)
    return packed.getvalue()
