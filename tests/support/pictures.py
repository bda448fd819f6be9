"""Pictures' files, as a moderator would upload them."""

import io

from PIL import Image


def picture(image=None, kind="PNG", **options):
    (image or Image.new("RGB", (40, 40), "red")).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))
