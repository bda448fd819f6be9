"""The catalogues that come with Barpoint. One may lack a message, which then stays English."""

import gettext
import io
import re
from functools import cache

import pytest
from babel.messages.mofile import write_mo
from babel.messages.plurals import get_plural

from barpoint.languages import choice, po
from barpoint.languages.language import key_of

each_language = pytest.mark.parametrize("tag", choice.files())
catalogue_of = cache(lambda tag: po.read(choice.files()[tag]))


def translated(tag):
    return [message for message in catalogue_of(tag) if message.id and po.is_translated(message)]


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def test_eight_languages_come_with_barpoint():
    assert {"ar", "de", "el", "es", "fa", "ja", "ru", "tr"} <= choice.files().keys()


@each_language
def test_it_compiles_and_gettext_reads_what_barpoint_reads(tag):
    assert [(message.id, errors) for message, errors in catalogue_of(tag).check()] == []
    compiled = io.BytesIO()
    write_mo(compiled, catalogue_of(tag))
    theirs, ours = gettext.GNUTranslations(io.BytesIO(compiled.getvalue())), po.load(tag, choice.files()[tag])
    assert ours.messages.keys() == {key_of(forms(each.id)[0], each.context) for each in translated(tag)}
    for count in (0, 1, 2, 11):
        message = "{count} token", "{count} tokens", count
        assert ours.wording_for(*message) == theirs.ngettext(*message) != message[count != 1]


@each_language
def test_its_parameters_and_markup_are_those_of_the_english(tag):
    def markup(text):
        return sorted(re.findall(r"</?\w+>", text))

    assert [each.id for each in translated(tag) if not po.parameters_match(each)] == []
    assert [
        form for each in translated(tag) for form in forms(each.string) if markup(form) != markup(forms(each.id)[-1])
    ] == []


@each_language
def test_its_plurals_have_the_forms_of_the_language(tag):
    needed = catalogue_of(tag).num_plurals
    assert needed >= get_plural(catalogue_of(tag).locale).num_plurals
    assert [
        each.id for each in translated(tag) if len(forms(each.string)) != (needed if each.pluralizable else 1)
    ] == []


@each_language
def test_a_sentence_that_names_a_button_calls_it_what_the_button_says(tag):
    language = po.load(tag, choice.files()[tag])
    buttons = "ROLL|OK|Undo|Hint|Setup for play|Play now|Roll out|No cube"
    naming = [
        (button, message.string)
        for message in translated(tag)
        if not message.pluralizable
        for button in re.findall(rf"(?<=[ “])({buttons})\b", message.id)
    ]
    assert len(naming) > 8
    assert [(button, said) for button, said in naming if language.wording(button) not in said] == []
