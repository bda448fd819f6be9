import pytest

from barpoint.formats.record import notes_of
from tests.formats.matches import OPENING_ROW, mat
from tests.support.match_files import read_match

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
WINDOWS = {
    "cp1251": "Иван Петров",
    "cp1252": "Jürgen Müller",
    "cp1253": "Γιώργος Παπαδόπουλος",
    "cp1254": "Barış Yılmaz",
    "cp1250": "Łukasz Wałęsa",
    "cp1256": "مريم كاظمي",
    "cp932": "山田太郎・佐藤花子",
}


@pytest.mark.parametrize(("encoding", "name"), [*((encoding, "Zoë") for encoding in UNICODE), *WINDOWS.items()])
def test_a_name_survives_its_encoding(encoding, name):
    assert read_match(mat(OPENING_ROW).replace("Ann", name).encode(encoding)).players.white == name


@pytest.mark.parametrize(
    ("language", "encoding", "name"),
    [
        ("ru-RU", "cp1251", "Иван"),
        ("uk_UA.UTF-8", "cp1251", "Ян"),
        ("ja", "cp932", "望月"),
        ("fa", "cp1256", "علي"),
        ("tr", "cp1254", "Doğan"),
        ("es", "cp1252", "Peña"),
        ("ru", "cp1252", "Jürgen Müller"),
        ("ja", "utf-8", "Иван"),
    ],
)
def test_the_reader_s_language_settles_a_short_name(language, encoding, name):
    assert read_match(mat(OPENING_ROW).replace("Ann", name).encode(encoding), language).players.white == name


def declaring(charset, name, encoding):
    return read_match(f"(;FF[4]GM[6]CA[{charset}]MI[length:1]PW[{name}]PB[Bob])".encode(encoding))


@pytest.mark.parametrize(
    ("charset", "name", "encoding"),
    [
        ("KOI8-R", "Ян", "koi8-r"),
        (" ISO-8859-5 ", "Ян", "iso8859-5"),
        ("ISO-8859-9", "Doğan", "iso8859-9"),
        ("Shift_JIS", "髙橋代表", "cp932"),
        ("ISO-8859-1", "Zoë", "utf-8-sig"),
        ("ISO-8859-1", "Zoë", "utf-16"),
        ("no-such-set", "Zoë", "utf-8"),
        ("rot13", "Zoë", "utf-8"),
    ],
)
def test_an_sgf_is_in_the_character_set_that_it_declares_unless_it_is_marked_as_unicode(charset, name, encoding):
    match = declaring(charset, name, encoding)
    assert (match.players.white, match.notes) == (name, ())


def test_a_name_that_does_not_fit_the_declaration_is_noted():
    assert "declares, “UTF-8”" in notes_of(declaring("UTF-8", "Zoë", "cp1252"))[0]
