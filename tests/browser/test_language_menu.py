"""Choosing a language, and playing in Persian."""

from playwright.sync_api import expect

from barpoint.languages import choice
from tests.support.browser import SMALL_PHONES, language
from tests.support.clients import start

WHOLE_NUMBERS = """async (typed) => {
  const { field, valuesOf, wholeNumber } = await import(document.querySelector("[href$='widgets/ui/forms.js']").href);
  return typed.map((value) => {
    const form = document.createElement("form");
    form.append(field("", { name: "wager", inputmode: "numeric", value }));
    try { return wholeNumber(valuesOf(form).wager, "wager") } catch { return null }
  });
}"""


def test_the_menu_overrides_the_browser_is_remembered_and_keeps_what_was_typed(visit):
    page = visit(locale="de-AT").go("/account")
    root, name = page["html"], page["#login-form [name=name]"]
    expect(root).to_have_attribute("lang", "de")
    name.fill("Ann")
    page.press(language("de").wording("Language"))
    page.reads("dialog", ".po")
    names = page["dialog button[lang]"].all_text_contents()
    assert len(names) == 1 + len(choice.files())
    assert {"Deutsch", "English", "Türkçe", "Ελληνικά"} < set(names)
    page.press("فارسی")
    expect(root).to_have_attribute("dir", "rtl")
    expect(name).to_have_value("Ann")
    page.go("/learn").press(language("fa").wording("Language"))
    page.press("English")
    expect(root).to_have_attribute("lang", "en")
    page.press("Language")
    page.reads("dialog", "model-translated")
    page.press("Follow the browser")
    expect(root).to_have_attribute("lang", "de")


def test_a_small_phone_turns_to_persian_at_the_table_and_types_with_its_own_digits(club, visit, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    page, persian = visit(pair[0], SMALL_PHONES[2]).sit(table), language("fa").wording
    homeward = page.spot(6)[0] - page.spot(12)[0]
    for name in ("More", "Language", "فارسی"):
        page.press(name)
    page.reads("#plate-bottom", "۱۶۷")
    assert page.sees(table).spot(6)[0] - page.spot(12)[0] == homeward
    page.drag(13, 12)
    page.reads("#note", persian("Point {point} is blocked.").format(point=12))
    for name in ("More", "Type a play"):
        page.press(persian(name))
    page["#play-text"].fill("۲۴/۱۸ ۱۸/۱۳")
    page.type("Enter")
    page.shows(".checker.moved", [13])
    typed = ["۱۲۰", "۱٬۵۰۰", "１２", " 7 ", "۱٫۵", "1,5", "-1"]
    assert page.page.evaluate(WHOLE_NUMBERS, typed) == [120, 1500, 12, 7, None, None, None]
