"""A club's accent colour as a style sheet."""

from barpoint.club.look.colours import Shades, shades_of

_DEFAULT_THEME_COLOUR = "#1f4d3c"


def accent_rule(accent: str) -> str:
    """Return the rule that replaces the accent colours of css/tokens.css, or nothing if `accent` is empty."""
    if not accent:
        return ""
    tokens = zip(Shades._fields, *shades_of(accent), strict=True)
    values = (f"--{name.replace('_', '-')}: var(--light, {light}) var(--dark, {dark});" for name, light, dark in tokens)
    return f":root {{ {' '.join(values)} }}"


def theme_colour(accent: str) -> str:
    """Return the colour of the browser's own bars."""
    return shades_of(accent)[0].accent if accent else _DEFAULT_THEME_COLOUR
