"""The pictures that clubs really have, made into a logo's files."""

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from barpoint.club.look.logo_files import HEADER, ICONS, NAMES, PREVIEW, TAB_ICON
from barpoint.club.look.logos import logo_from
from barpoint.errors import Refusal
from tests.support.pictures import opened, picture

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def colour_at(logo, x, y, name=ICONS[192]):
    image = opened(logo.files[name]).convert("RGBA")
    return pytest.approx(image.getpixel((x * (image.width - 1), y * (image.height - 1)))[:3], abs=12)


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    photo, exif = Image.new("RGB", (300, 200), RED), Image.Exif()
    photo.paste(BLUE, (150, 0, 300, 200))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Secret"
    logo = logo_from(picture(photo, "JPEG", exif=exif, comment="Secret", xmp=b"Secret", icc_profile=SRGB) + b"Secret")
    assert (colour_at(logo, 0.5, 0.3), colour_at(logo, 0.5, 0.7), logo.header_width) == (RED, BLUE, 21)
    assert sorted(logo.files) == sorted(NAMES)
    for content in logo.files.values():
        assert b"Secret" not in content
        assert not {"exif", "icc_profile", "xmp", "comment"} & opened(content).info.keys()
    assert [opened(logo.files[name]).size for name in (PREVIEW, ICONS[512])] == [(1200, 630), (512, 512)]


def test_a_photo_with_a_malformed_tag_is_still_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.XResolution] = 6, 72.0
    number_as_artist = exif.tobytes().replace(b"\x01\x1a\x00\x05", b"\x01\x3b\x00\x05")
    assert logo_from(picture(Image.new("RGB", (300, 200)), "JPEG", exif=number_as_artist)).header_width == 21


def test_a_pngs_texts_are_dropped():
    (texts := PngImagePlugin.PngInfo()).add_text("Author", "Secret")
    assert not any(b"Secret" in content for content in logo_from(picture(pnginfo=texts)).files.values())


FRAMES = {"save_all": True, "append_images": [Image.new("RGB", (40, 40), BLUE)]}


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        pytest.param(Image.new("CMYK", (40, 40), (0, 255, 255, 0)), "JPEG", {}, RED, id="CMYK"),
        pytest.param(Image.new("I;16", (40, 40), 0x8080), "PNG", {}, (128, 128, 128), id="16 bits"),
        pytest.param(None, "PNG", {"icc_profile": b"damaged"}, RED, id="damaged profile"),
        pytest.param(None, "GIF", FRAMES, RED, id="animated GIF"),
        pytest.param(None, "WEBP", FRAMES, RED, id="animated WebP"),
        pytest.param(None, "MPO", FRAMES, RED, id="photo with a second picture"),
        pytest.param(Image.new("RGB", (3000, 1), RED), "PNG", {}, RED, id="a line"),
    ],
)
def test_it_takes(image, kind, options, colour):
    logo = logo_from(picture(image, kind, **options))
    assert colour_at(logo, 0.5, 0.5, HEADER) == colour
    assert not getattr(opened(logo.files[HEADER]), "is_animated", False)


@pytest.mark.parametrize(
    ("ink", "ground", "plate"), [((0, 0, 0), WHITE, True), (WHITE, (20, 24, 22), True), (RED, WHITE, False)]
)
def test_a_transparent_logo_is_trimmed_and_gets_a_plate_only_if_it_would_vanish(ink, ground, plate):
    frame = Image.new("RGBA", (400, 400))
    frame.paste((*ink, 255), (20, 180, 380, 220))
    frame.paste((0, 0, 0, 0), (30, 190, 370, 210))
    logo = logo_from(picture(frame))
    assert (logo.header_width, colour_at(logo, 0, 0)) == (96, ground)
    assert (opened(logo.files[TAB_ICON]).getpixel((32, 32))[3] > 128) == plate


@pytest.mark.parametrize(
    ("upload", "reason"),
    [
        (lambda: b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "can hold scripts"),
        (lambda: b"", "is not a PNG"),
        (lambda: picture(kind="TIFF"), "is not a PNG"),
        (lambda: picture(Image.effect_noise((200, 200), 50))[:9000], "damaged"),
        (lambda: picture(Image.new("RGBA", (9, 9))), "all of it is transparent"),
        (lambda: picture(Image.new("1", (5001, 5000))), "too many pixels"),
    ],
)
def test_it_refuses_with_the_reason(upload, reason):
    with pytest.raises(Refusal, match=reason):
        logo_from(upload())
