import ast
import re

import pytest

from barpoint.languages import choice, extract, po
from barpoint.languages.__main__ import main
from barpoint.languages.language import ENGLISH, PLAIN_ENGLISH
from barpoint.messages import tr, trn
from tests.support.pseudo import languages_in, template

GERMAN = """
msgid "Point {point} is blocked."
msgstr "Punkt {point} ist besetzt."

msgid "Line {line}: {fault}"
msgstr "Zeile {line}: {fault}"

msgid "At most {most:,}."
msgstr "Höchstens {most:,}."

msgid "{count} token"
msgid_plural "{count} tokens"
msgstr[0] "ein Chip"
msgstr[1] "{count} Chips"

#, fuzzy
msgid "Undo"
msgstr "Vielleicht"

msgid "Roll"
msgstr ""
"""

PERSIAN = """
msgid "{name} has {many} on {point}"
msgstr "{name} {many} در {point}"

msgid "{high}-{low}: 8/5* bar/22"
msgstr "تاس {high}-{low}: 8/5* bar/22"

msgid "A .mat file."
msgstr "فایل .mat."
"""


def german(tmp_path, text):
    (tmp_path / "de.po").write_text(text, encoding="utf-8")
    return po.load("de", tmp_path / "de.po")


def test_a_phrase_is_translated_with_its_plural_its_numbers_and_the_phrases_in_it(tmp_path):
    say = german(tmp_path, GERMAN).say
    blocked = tr("Point {point} is blocked.", point=19)
    assert say(tr("Line {line}: {fault}", line=3, fault=blocked)) == "Zeile 3: Punkt 19 ist besetzt."
    assert say(tr("At most {most:,}.", most=12_000)) == "Höchstens 12.000."
    assert [say(trn("{count} token", "{count} tokens", n)) for n in (0, 1, 2)] == ["0 Chips", "ein Chip", "2 Chips"]


def test_english_groups_a_large_number_as_the_other_languages_do():
    said = [PLAIN_ENGLISH.say(trn("{count} token", "{count} tokens", n)) for n in (9999, 10_000)]
    assert said == ["9999 tokens", "10,000 tokens"]


def test_what_is_missing_doubtful_or_a_players_own_text_stays_as_it_is(tmp_path):
    say = german(tmp_path, GERMAN).say
    for text in (tr("Undo"), tr("Roll"), trn("{count} pip", "{count} pips", 1), "Point {point} is blocked."):
        assert say(text) == text


@pytest.mark.parametrize("slip", ["Punkt {punkt}", "Punkt", "Punkt {point", "{point.real}", "{point:s}", "{point} {}"])
def test_a_translation_with_the_wrong_parameters_is_reported_and_left_out(tmp_path, caplog, slip):
    say = german(tmp_path, GERMAN.replace("Punkt {point} ist besetzt.", slip)).say
    assert say(tr("Point {point} is blocked.", point=19)) == "Point 19 is blocked."
    assert say(trn("{count} token", "{count} tokens", 2)) == "2 Chips"
    assert "de.po, line 2" in caplog.text


def test_a_broken_file_is_reported_and_gives_english(tmp_path, caplog):
    assert german(tmp_path, "this is no catalogue") is ENGLISH
    assert "de.po cannot be read" in caplog.text


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("de", "de"),
        ("DE-at,en;q=0.5", "de"),
        ("en-GB,de;q=0.9", "en"),
        ("de;q=0.2, pt-br ; q=0.7", "pt-BR"),
        ("fr, de;q=0", None),
        ("*", None),
        ("../de, de;q=much,,;", None),
    ],
)
def test_the_readers_first_wish_that_can_be_met_is_chosen(header, tag):
    assert choice.best_tag(header, ["de", "pt-BR"]) == tag


def test_every_message_in_the_python_is_a_literal_and_is_extracted():
    missed = [
        f"{path.name}:{node.lineno}"
        for path in extract.SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("tr", "trn")
        if not isinstance(node.args[0], ast.Constant) or node.args[0].value not in template()
    ]
    assert missed == []


def test_one_catalogue_holds_python_templates_and_scripts():
    kinds = {path.rpartition(".")[2] for message in template() for path, _ in message.locations}
    assert kinds == {"py", "html", "js"}
    assert template().get("Play", "a way to move")
    assert template()["{count} pip"].id == ("{count} pip", "{count} pips")
    # With a space at either end, it is a part of some sentence.
    assert [message.id for message in template() if re.search(r"^\s|\s$", str(message.id))] == []


def test_the_command_begins_a_language_and_keeps_its_translations(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(extract, "template", template)
    (tmp_path / "de.po").write_text('msgid "Undo"\nmsgstr "Zurück"\n\nmsgid "Zzz"\nmsgstr "Weg"\n', encoding="utf-8")
    with languages_in(tmp_path):
        main(["fa"])
        with pytest.raises(SystemExit):
            main(["klingon"])
    printed = capsys.readouterr()
    assert f"fa.po: {len(template())} to translate" in printed.out
    assert "klingon is not the tag of a language" in printed.err
    assert po.load("de", tmp_path / "de.po").messages == {"Undo": ["Zurück"]}
    assert po.load("fa", tmp_path / "fa.po").direction == "rtl"


def test_persian_has_its_own_digits_but_for_points_and_keeps_names_and_notation_in_order(tmp_path):
    (tmp_path / "fa.po").write_text(PERSIAN, encoding="utf-8")
    say = po.load("fa", tmp_path / "fa.po").say
    said = say(tr("{name} has {many} on {point}", name="Ann 2", many=12_500, point=19))
    assert said == "\u2068Ann 2\u2069 ۱۲٬۵۰۰ در 19"
    assert say(tr("{high}-{low}: 8/5* bar/22", high=6, low=5)) == "تاس \u20666-5\u2069: \u20668/5* bar/22\u2069"
    assert say(tr("A .mat file.")) == "فایل \u2066.mat\u2069."
    assert say(tr("{field}: it is missing.", field="wager")).startswith("wager: ")


def test_a_right_to_left_name_is_set_apart_in_english_unless_a_program_asks():
    persian, latin = (tr("{name} challenges you.", name=name) for name in ("علی", "Ann"))
    assert ENGLISH.say(persian) == "\u2068علی\u2069 challenges you."
    assert (ENGLISH.say(latin), PLAIN_ENGLISH.say(persian)) == (latin, persian)
