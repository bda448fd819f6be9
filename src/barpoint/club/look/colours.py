"""The shades of a club's accent colour that keep their contrast in the light theme and in the dark one."""

from collections.abc import Callable
from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from typing import NamedTuple

HEX_COLOUR = "[0-9a-fA-F]{6}"

_TEXT_CONTRAST = 4.5  # WCAG's ratio for text, which is above the 3 that it asks of a focus ring
_WASH_SATURATION = 0.35
_STEP = 0.005


class Shades(NamedTuple):
    """One theme's colours, named as in css/tokens.css."""

    accent: str
    on_accent: str
    wash: str


class _Theme(NamedTuple):
    hardest_ground: str
    """Of the theme's backgrounds, the one on which a colour stands out least."""
    on_accent: str
    wash_lightness: float
    wash_limit: str
    """The wash may come no closer to the text's lightness than this does."""
    towards_text: int
    """1 if its text is lighter than its backgrounds, and -1 if darker."""


_LIGHT = _Theme("#ded7c8", "#ffffff", 0.9, "#dfeee4", -1)
_DARK = _Theme("#38423d", "#141816", 0.18, "#22392e", 1)


@lru_cache(maxsize=16)
def shades_of(colour: str) -> tuple[Shades, Shades]:
    """Return a colour's shades for the light theme and for the dark one. They keep its hue.

    A colour is changed only as far as its contrast needs:

    >>> [shades.accent for shades in shades_of("#1a237e")]
    ['#1a237e', '#9fa6eb']
    """
    return _shades(colour, _LIGHT), _shades(colour, _DARK)


def contrast(one: str, other: str) -> float:
    """Return WCAG's contrast ratio of two colours, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _shades(colour: str, theme: _Theme) -> Shades:
    hue, lightness, saturation = rgb_to_hls(*_channels(colour))

    def is_readable(shade: str) -> bool:
        return contrast(shade, theme.hardest_ground) >= _TEXT_CONTRAST

    def is_faint(shade: str) -> bool:
        return (_luminance(theme.wash_limit) - _luminance(shade)) * theme.towards_text >= 0

    accent = _first_shade(hue, lightness, saturation, theme.towards_text, is_readable)
    wash = _first_shade(hue, theme.wash_lightness, min(saturation, _WASH_SATURATION), -theme.towards_text, is_faint)
    return Shades(accent, theme.on_accent, wash)


def _first_shade(hue: float, lightness: float, saturation: float, direction: int, fits: Callable[[str], bool]) -> str:
    """Make a colour lighter or darker until it fits. It must fit once it is white or black."""
    while True:
        shade = "#" + bytes(round(255 * channel) for channel in hls_to_rgb(hue, lightness, saturation)).hex()
        if fits(shade):
            return shade
        lightness = min(1, max(0, lightness + direction * _STEP))


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
