"""Checking an uploaded picture, and drawing a logo's files from its pixels alone."""

import io
import warnings
from contextlib import suppress

from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageOps, ImageStat

from barpoint.club.look.colours import contrast
from barpoint.club.look.logo_files import HEADER, HEADER_HEIGHT, ICONS, PREVIEW, TAB_ICON, Logo
from barpoint.errors import Invalid, TooLarge
from barpoint.messages import tr

# A JPEG may have more, because it is reduced while it is decoded.
_MOST_JPEG_MEGAPIXELS = 70
_MOST_MEGAPIXELS = 25
_FORMATS = "PNG", "JPEG", "WEBP", "GIF", "AVIF"
_WORKING_SIZE = 1200, 1200
_PREVIEW_SIZE = 1200, 630
_TAB_SIZE = 64, 64
_HEADER_WIDTH = 96
_PIXEL_DENSITY = 3
_WHITE, _BLACK = "#ffffff", "#141816"
_LEAST_CONTRAST = 2


def logo_from(upload: bytes) -> Logo:
    """Make a logo's files from a picture's file, or refuse it. This is slow, and needs much memory."""
    picture = _pixels(upload)
    if not (drawn := picture.getchannel("A").getbbox()):
        raise Invalid("bad_file", tr("This picture is empty: all of it is transparent."), field="file")
    picture = picture.crop(drawn)
    ground, needs_ground = _ground_for(picture)
    badge = _on_rounded_plate(picture, ground) if needs_ground else picture
    header = _fitted(badge, (_HEADER_WIDTH * _PIXEL_DENSITY, HEADER_HEIGHT * _PIXEL_DENSITY))
    files = {
        HEADER: _encoded(header, "WEBP", quality=90),
        TAB_ICON: _encoded(_centred(badge, _TAB_SIZE, "#0000", 1), "PNG"),
        PREVIEW: _encoded(_centred(picture, _PREVIEW_SIZE, ground, 0.8).convert("RGB"), "JPEG", quality=90),
    }
    for size, name in ICONS.items():  # opaque and with a margin, since a phone cuts off an icon's corners
        files[name] = _encoded(_centred(picture, (size, size), ground, 0.8).convert("RGB"), "PNG")
    return Logo(files, max(1, round(header.width / _PIXEL_DENSITY)))


def _pixels(upload: bytes) -> Image.Image:
    """Return a file's first frame, upright, reduced, in sRGB with transparency, and with no metadata."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that are refused below
            picture: Image.Image = Image.open(io.BytesIO(upload), formats=_FORMATS)
        most = _MOST_JPEG_MEGAPIXELS if picture.format in ("JPEG", "MPO") else _MOST_MEGAPIXELS
        if picture.width * picture.height > most * 10**6:
            raise Image.DecompressionBombError
        picture.draft(None, _WORKING_SIZE)
        _turn_upright(picture)
        picture = _in_srgb(picture)
    except Image.DecompressionBombError:
        detail = tr(
            "This picture has too many pixels. A JPEG may have {jpeg} million, and any other {other} million.",
            jpeg=_MOST_JPEG_MEGAPIXELS,
            other=_MOST_MEGAPIXELS,
        )
        raise TooLarge("too_large", detail, field="file") from None
    except (OSError, ValueError, SyntaxError, RuntimeError):  # what Pillow's decoders raise
        raise _unreadable(upload) from None
    if max(picture.size) > max(_WORKING_SIZE):
        picture = _fitted(picture, _WORKING_SIZE)
    return Image.frombytes("RGBA", picture.size, picture.tobytes())


def _turn_upright(picture: Image.Image) -> None:
    exif = picture.getexif()
    for tag in set(exif) - {ExifTags.Base.Orientation}:  # Pillow would write them again, and fail on an odd one
        del exif[tag]
    ImageOps.exif_transpose(picture, in_place=True)


def _in_srgb(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # converting would clip it to white
        picture = picture.point(lambda grey: grey / 257)
    if (profile := picture.info.get("icc_profile")) and picture.mode in ("RGB", "RGBA", "CMYK"):
        with suppress(ImageCms.PyCMSError):  # browsers too ignore a damaged profile
            mode, srgb = "RGBA" if picture.mode == "RGBA" else "RGB", ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert("RGBA")


def _unreadable(upload: bytes) -> Invalid:
    if b"<svg" in upload[:4096]:
        detail = tr("An SVG file can hold scripts, so it is not accepted. Export the logo as a PNG.")
    else:
        detail = tr("This is not a PNG, JPEG, WebP, GIF or AVIF picture, or it is damaged.")
    return Invalid("bad_file", detail, field="file")


def _ground_for(picture: Image.Image) -> tuple[str, bool]:
    """Return the colour to put behind a logo, and whether the logo would vanish in one theme without it.

    An opaque picture is continued in the colour of its corner.
    """
    alpha = picture.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return _mean_colour(picture.crop((0, 0, 1, 1))), False
    mean = _mean_colour(picture)
    if contrast(mean, _WHITE) < _LEAST_CONTRAST:
        return _BLACK, True
    return _WHITE, contrast(mean, _BLACK) < _LEAST_CONTRAST


def _mean_colour(picture: Image.Image) -> str:
    return "#" + bytes(map(round, ImageStat.Stat(picture, picture.getchannel("A")).mean[:3])).hex()


def _on_rounded_plate(picture: Image.Image, ground: str) -> Image.Image:
    margin = max(1, min(picture.size) // 8)
    plate = Image.new("RGBA", (picture.width + 2 * margin, picture.height + 2 * margin))
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, plate.width - 1, plate.height - 1), 2 * margin, ground)
    plate.alpha_composite(picture, (margin, margin))
    return plate


def _fitted(picture: Image.Image, room: tuple[float, float]) -> Image.Image:
    """Scale a picture to fill `room` one way. Pillow's own helpers leave a very thin one no pixels."""
    scale = min(room[0] / picture.width, room[1] / picture.height)
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    return picture.resize(size, Image.Resampling.LANCZOS)


def _centred(picture: Image.Image, size: tuple[int, int], ground: str, share: float) -> Image.Image:
    canvas, fitted = Image.new("RGBA", size, ground), _fitted(picture, (size[0] * share, size[1] * share))
    canvas.alpha_composite(fitted, ((canvas.width - fitted.width) // 2, (canvas.height - fitted.height) // 2))
    return canvas


def _encoded(picture: Image.Image, kind: str, **options: int) -> bytes:
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
