"""Every page in another language."""

import re
from pprint import pformat

import pytest
from playwright.sync_api import expect

from barpoint.languages import choice
from barpoint.languages.language import key_of
from tests.browser.faults import layout_faults, text_faults
from tests.browser.tour import each_stop, each_stop_together
from tests.support.browser import NARROW_PHONE, language
from tests.support.clients import start
from tests.support.pseudo import FORMS, TAG, latin_in, pseudo, pseudo_language, template

ALL_WORDS = """() => {
  const texts = [...document.querySelectorAll(":not(script, noscript)")].flatMap((element) => [
    ...[...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE && node.data),
    ...["aria-label", "title", "placeholder", "alt", "label"].map((name) => element.getAttribute(name)),
  ]);
  return texts.filter(Boolean);
}"""
# Names, chat, notation, keys, formats, hashes, browsers and a command are the same in every language.
NOT_WORDS = re.compile(
    r"Barpoint|W{32,}|M{32}|(long)+|\bbar/|/off\b|^[A-Z]$|XGID(=\S+)?|GNU ID|\.(mat|sgf)|[0-9a-f]{32,}|^[wo]$"
    r"|barpoint serve.*|\+Z$|Safari|Chrome|Firefox|^[\w+/]{14}:[\w+/]{12}$"
)


@pytest.fixture
def foreigner(tmp_path):
    with pseudo_language(tmp_path):
        yield {"locale": TAG}


def english_on(page, allowed=frozenset()):
    return {text for text in page.page.evaluate(ALL_WORDS) if set(latin_in(NOT_WORDS.sub("", text))) - allowed}


def latin_words_of(catalogue):
    """Terms such as PR, and the words of whatever is not translated yet."""
    texts = [
        form
        for message in template()
        for english in [message.id if message.pluralizable else (message.id,)]
        for form in catalogue.messages.get(key_of(english[0], message.context), english)
    ]
    return set(latin_in(re.sub(r"\{\w+}|</?\w>", " ", " ".join(texts))))


@pytest.mark.timeout(600)
def test_on_a_phone_in_persian_every_page_fits_clips_no_text_and_draws_only_on_the_catalogue(visit, tour):
    persian, faults = language("fa"), {}
    allowed = latin_words_of(persian)
    assert english_on(visit().go("/account"), allowed)
    for player, stops in tour:
        page = visit(player, NARROW_PHONE, locale="fa")
        for stop in each_stop(page, stops, persian.wording):
            if found := [*english_on(page, allowed), *layout_faults(page, NARROW_PHONE), *text_faults(page)]:
                faults[stop] = found
    assert not faults, pformat(faults)


@pytest.mark.timeout(600)
def test_on_a_phone_no_other_language_clips_text(visit, tour):
    """German and Persian are looked at more closely, by tests of their own."""
    tags, faults = sorted(set(choice.files()) - {"de", "fa"}), {}
    assert "tr" in tags
    for player, stops in tour:
        pages = {visit(player, NARROW_PHONE, locale=tag): language(tag).wording for tag in tags}
        for stop in each_stop_together(pages, stops):
            faults |= {
                (tag, stop): found for tag, page in zip(tags, pages, strict=True) if (found := text_faults(page))
            }
    assert not faults, pformat(faults)


def test_a_guest_is_shown_and_can_be_challenged_by_a_translated_name(club, visit):
    me, rival = club.guest(), club.guest()
    mine, theirs = (player.name.replace("Guest", "Misafir") for player in (me, rival))
    turkish = language("tr").wording
    page = visit(me, locale="tr").go("/")
    page.reads("#whoami", mine)
    page.press(turkish("Custom game"))
    expect(page["[autocomplete=nickname]"]).to_have_value(mine)
    page["#challenge"].fill(theirs)
    page["#open-table"].click()
    table = me.table(page.table_id())
    assert table["terms"]["invited"]["id"] == rival.id
    assert table["seats"]["white"]["name"] == me.name
    page.reads("#plate-bottom", mine)
    assert mine in page["[property='og:title']"].get_attribute("content")


def test_in_persian_the_roll_buttons_stand_in_the_order_of_their_dice(club, visit):
    me = club.guest()
    page = visit(me, NARROW_PHONE, locale="fa").sit(me.open(kind="free"))
    assert page.centre(".pieces .die.white")[0] < page.centre(".pieces .die.orange")[0]
    assert page.centre("#roll-first")[0] < page.centre("#roll-second")[0]


def test_a_turn_its_refusals_and_the_result_are_translated(club, visit, pair, foreigner):
    table = club.arrange(start(*pair, wager=2), dice=(6, 5))
    page = visit(pair[0], **foreigner).sit(table)
    found = set()

    def reads(selector, english):
        page.reads(selector, pseudo(english))
        found.update(english_on(page))

    page.reads("#plate-bottom", pseudo("167 pips") + FORMS[2])
    page.drag(13, 12)
    reads("#note", "Point 12 is blocked.")
    page.drag(24, 18)
    page.press(pseudo("OK"))
    reads("#note", "Left to play: 5.")
    page["#chat-text"].press("Enter")
    expect(page["#chat-form .problem"]).to_be_visible()
    page.drag(18, 13)
    page.press(pseudo("OK"))
    reads("#announcements", "You played 24/18 18/13.")
    table = pair[1].do(club.changed(table), "double")
    page.sees(table).type("s")
    reads("#announcements", "The cube is at 2, in the middle.")
    for name in ("More", "Keyboard"):
        page.press(pseudo(name))
    reads("dialog", "Reset the turn")
    page.press(pseudo("Close"))
    page.press(pseudo("Pass"))
    reads("#card", "You passed.")
    page.reads("#card", pseudo("1 points") + FORMS[0])
    expect(page["#card h2 bdi"]).to_have_text(pseudo(pair[1].name))
    assert found == set()
