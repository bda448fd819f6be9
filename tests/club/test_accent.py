"""Whatever colour a club chooses, its pages stay readable."""

import re
from colorsys import rgb_to_hls

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from barpoint.club.look.colours import contrast, shades_of
from barpoint.web.accent import accent_rule, theme_colour
from barpoint.web.assets import content_of

GROUNDS = "paper", "panel", "soft", "softer", "wash", "warn-wash"
TEXTS = "ink", "muted", "accent", "good", "gold", "bad", "warn"


def themes(sheet):
    """The light theme's colours and the dark one's, by name. A later rule replaces an earlier one."""
    found = re.findall(r"--([\w-]+): var\(--light, (#\w+)\) var\(--dark, (#\w+)\)", sheet)
    return [{name: colours[theme] for name, *colours in found} for theme in (0, 1)]


@pytest.mark.parametrize(("colour", "ratio"), [("#000000", 21), ("#767676", 4.54), ("#0000ff", 8.59), ("#ff0000", 4)])
def test_contrast_is_wcags(colour, ratio):
    assert contrast(colour, "#ffffff") == contrast("#ffffff", colour) == pytest.approx(ratio, abs=0.005)


@settings(max_examples=300, deadline=None)
@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\x00\x00\x00")
@example(b"\xff\xff\x00")
@example(b"\x00\x00\xff")
def test_text_buttons_and_focus_rings_keep_their_contrast_in_both_themes(channels):
    colour = f"#{channels.hex()}"
    for theme in themes(content_of("css/tokens.css").decode() + accent_rule(colour)):
        assert theme["accent"] in [shades.accent for shades in shades_of(colour)]
        assert min(contrast(theme["accent"], theme[ground]) for ground in GROUNDS) >= 4.5
        assert contrast(theme["on-accent"], theme["accent"]) >= 4.5
        assert min(contrast(theme[text], theme["wash"]) for text in TEXTS) >= 4.5
    assert contrast(theme_colour(colour), "#ffffff") >= 4.5


@pytest.mark.parametrize("colour", ["#ffd700", "#c8102e", "#003399", "#7b2d8e"])
def test_a_shade_keeps_the_hue_and_changes_no_more_than_it_must(colour):
    for shades, theme in zip(shades_of(colour), themes(content_of("css/tokens.css").decode()), strict=True):
        hue, chosen = (rgb_to_hls(*(x / 255 for x in bytes.fromhex(each[1:])))[0] for each in (shades.accent, colour))
        assert hue == pytest.approx(chosen, abs=0.01)
        assert shades.accent == colour or contrast(shades.accent, theme["softer"]) < 4.8
