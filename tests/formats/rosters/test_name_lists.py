import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.formats.errors import OverLimit
from barpoint.formats.name_lists import MAX_CHARACTERS, MAX_LINES, read_names
from barpoint.name_keys import name_key, tidy

THREE = ["Ann Lee", "Bob Ray", "Cy Young"]
REAL_NAMES = [
    *("50 Cent", "J. R. Smith", "Anne-Marie", "Ann 2", "علی\u200cرضا", "2Pac", "O'Neil", "Gary Player", "Joe Friday"),
    *("Backgammon Bob", "April May", "Dave (Leeds)", "Dave (2)", "Sammy Davis, Jr.", 'Cy "Ace" Young', "Ann & Bob"),
    *(
        "José Ortega y Gasset",
        "Jan van der Berg",
        "ジョン・スミス",
        "さとう",
        "A. Smith",
        "Agent 007",
        "bob_99",
        "Will",
    ),
    *("María de los Ángeles Ruiz", "Cuma Yılmaz", "Παρασκευή", "Nick", "Jan 2", "Player 1", "mary jane watson", "Di"),
]


@pytest.mark.parametrize(
    "line",
    [
        *("{n}. {name}", "{n}) {name}", "{n}- {name}", "{n}-{name}", "{n} - {name}", "{n}.{name}", "{n} {name}"),
        *("({n}) {name}", "#{n} {name}", "{n}: {name}", "{n}.- {name}", "{n}\ufe0f\u20e3 {name}", "{n}º {name}"),
        *("- {name}", "* {name}", "● {name}", "・{name}", "\uf0b7\t{name}", "- [x] {name}", "> {n}. {name}"),
        *(
            "✅ {name}",
            "{name} 👍🏽",
            "{n}. @\u2068{name}\u2069",
            "{n}. \u2060*{name}*",
            "\u200f{name}\u200e",
            "@{name}",
        ),
        *("{name} (paid)", "{name} - will be late", "{name} ✅ paid", "{name} +1", "{name} 15{n}0", "{name} (15{n}0)"),
        *("{name} <a{n}@ex.org>", "{name} +44 7700 90012{n}", "{name}, 15{n}0", "{name} - Club {n}", "{name},"),
        *("{name}\ta{n}@ex.org", "{n}\t{name}\tLeeds", "{n};{name};1500,5", '"{name}","a@ex.org"', "| {n} | {name} |"),
        *("{first}\t{last}", "{n}\t{first}\t{last}\t1500", "{last}, {first}", "{n}. {last}, {first}", "{n}.\t{name}"),
        *('"{last}, {first}",1500', "{first},{last},a@ex.org", "M00{n}\t{name}", "{name}\tyes", "{name}: paid"),
        *("[02/01/2027, 19:0{n}] {name}: I'm in", "[19:0{n}, 2/1/2027] Di: {name}", "{name}, [02.01.2027 19:02]\n+1"),
    ],
)
@pytest.mark.parametrize("title", ["", "Thursday 7pm:\n", "🎲 *Spring Open* 🎲\n\n"])
def test_markers_remarks_and_further_columns_are_dropped(title, line):
    lines = [
        line.format(n=n, name=name, first=name.split()[0], last=name.split()[1]) for n, name in enumerate(THREE, 1)
    ]
    assert read_names(title + "\r\n".join(lines)).names == THREE


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee, Bob Ray and Cy Young.",
        "Ann Lee, Bob Ray, and Cy Young",
        "Spieler: Ann Lee, Bob Ray und Cy Young",
        "Tonight at 19:30: Ann Lee, Bob Ray & Cy Young",
        "Ann Lee، Bob Ray و Cy Young",
        "Ann Lee, Bob Ray,\nCy Young",
        "Ann Lee\tBob Ray\tCy Young",
        "Ann Lee / Bob Ray / Cy Young",
        "@Ann Lee @Bob Ray @Cy Young",
        "1. Ann Lee 2. Bob Ray 3. Cy Young",
        "Lee, Ann; Ray, Bob; Young, Cy",
        'To: "Lee, Ann" <a@ex.org>, Bob Ray <b@ex.org>, Cy Young <c@ex.org>',
        "a. Ann Lee\nb. Bob Ray\nc. Cy Young",
        "① Ann Lee\n② Bob Ray\n③ Cy Young",
        "۱- Ann Lee\n۲- Bob Ray\n３．Cy Young",
        "Ann Lee\n2. Bob Ray\n3. Cy Young\n4.\n5.",
        "Ann Lee\n1. Bob Ray\n2. Cy Young",
        "The Red Lion\n1. Ann Lee\n2. Bob Ray\nCy Young",
        "Name\nAnn Lee\nBob Ray\nCy Young\nTotal: 3",
        "No. Name\n1 Ann Lee\n2 Bob Ray\n3 Cy Young",
        "Backgammon Tuesday\nVenue: The Crown\nAnn Lee\nBob Ray\nWaiting list\nCy Young\n3 players",
        "Red Lion\n\n1. Ann Lee\n2. Bob Ray\n3. Cy Young",
        "Red Lion 19:30\nAnn Lee\nBob Ray 7pm\nCy Young 20:15",
        "Pub Backgammon\nWho's coming Thursday\nConfirmed\n» Ann Lee\n» Bob Ray\nMaybe\n› Cy Young",
        "木曜例会\nAnn Lee\nBob Ray\nCy Young",
        "Hi all,\n\nHere is who we have so far\nAnn Lee\nBob Ray\nCy Young\n\nThanks,\nDi\nSent from my phone",
        "1. Ann Lee\n2. ~Di~\n3. Bob Ray\n4. Cy Young\nCan't come:\nEd",
        "Club\tSurname\tName\nLeeds\tLee\tAnn\nYork\tRay\tBob\nYork\tYoung\tCy",
        "Name;Vorname\nLee;Ann\nRay;Bob\nYoung;Cy",
        "First name,Last name\nAnn,Lee\nBob,Ray\nCy,Young",
        "| # | Player |\n|---|---|\n| 1 | Ann Lee |\n| 2 | Bob Ray |\n| 3 | Cy Young |",
        "1\tAnn Lee\n2\tBob Ray\nCy Young",
    ],
)
def test_a_list_gives_its_players(text):
    assert read_names(text).names == THREE


@pytest.mark.parametrize("name", REAL_NAMES)
@pytest.mark.parametrize(
    "shape",
    ["{}\nEd\nFlo", "Ed\n{}\nFlo", "1. Ed\n2. Flo\n3. {}", "1. Ed\n2. Flo\n{}", "• {}\n• Ed", "{}\t1500\nEd\t1600"],
)
def test_a_real_name_is_kept_whole(shape, name):
    read = read_names(shape.format(name))
    assert name in read.names
    assert not read.dropped


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Player", ["Player"]),
        ("Ann\nPlayer\nBob", ["Ann", "Player", "Bob"]),
        ("1. Player\n2. Bob", ["Player", "Bob"]),
        ("Player\t1500\nBob\t1600", ["Player", "Bob"]),
        ("A. Smith\nB. Jones\nC. Lee", ["A. Smith", "B. Jones", "C. Lee"]),
        ("1. FC Nord\nBo", ["1. FC Nord", "Bo"]),
        ("@Ann @Bob", ["Ann", "Bob"]),
        ("No.\tName\tEmail", []),
        ("Ann Lee, Leeds\nBob Ray, York", ["Ann Lee", "Bob Ray"]),
        ("García López, José\nRuiz Vega, Ana", ["José García López", "Ana Ruiz Vega"]),
        ("Ann Lee, Bob, Cy\nDi Fox, Ed, Flo", ["Ann Lee", "Bob", "Cy", "Di Fox", "Ed", "Flo"]),
        ("Table 1: Ann, Bob\nTable 2: Cy, Di", ["Ann", "Bob", "Cy", "Di"]),
        ("Ann Lee    1650    Leeds\nBob Ray    1500    York", ["Ann Lee", "Bob Ray"]),
        ("Johnny\tCash\nBo\tGuest", ["Johnny Cash", "Bo Guest"]),
        ("1st Ann\n2nd Sum\nStarts at 7pm\n£5 entry", ["Ann", "Sum"]),
        ("Ann, Bob", ["Ann", "Bob"]),
        ("Ann, Bob,\nCy, Di", ["Ann", "Bob", "Cy", "Di"]),
        ("Lee, Ann,\nRay, Bob,", ["Ann Lee", "Bob Ray"]),
        ("Ann\nBob, Cy\nDi", ["Ann", "Bob", "Cy", "Di"]),
        ("山田太郎、佐藤花子と鈴木一郎", ["山田太郎", "佐藤花子", "鈴木一郎"]),
        ("姓\t名\n山田\t太郎", ["山田太郎"]),
        ("علی \u200fرضایی\nرضا", ["علی رضایی", "رضا"]),
        (" \n\u200b\n", []),
    ],
)
def test_doubtful_lists(text, names):
    assert read_names(text).names == names


def test_what_is_dropped_has_its_line_and_reason():
    read = read_names("Players:\n\n1. Yılmaz\n2. YILMAZ\n3.")
    assert read.names == ["Yılmaz"]
    assert [(each.line, each.text, each.reason) for each in read.dropped] == [
        (1, "Players:", "This looks like a title or a heading."),
        (4, "2. YILMAZ", "YILMAZ is in the list already."),
        (5, "3.", "There is no name here."),
    ]


def test_the_size_is_limited():
    assert len(read_names("\n".join(f"Ann {n}" for n in range(999))).names) == 999
    for text in "Ann\n" * (MAX_LINES + 1), "A" * (MAX_CHARACTERS + 1):
        with pytest.raises(OverLimit, match="at most 2,000 lines"):
            read_names(text)


@pytest.mark.parametrize("separator", [", ", " - "])
def test_the_names_on_one_line_are_limited(separator):
    with pytest.raises(OverLimit, match="at most 4,000 names"):
        read_names(separator.join(["Ann"] * 4_001))


@given(
    st.lists(st.sampled_from([*'\n\n\t ,;:."()@~1-|✅\u200c\0', "Ann", "Name", " and ", "2. "]) | st.text(max_size=2))
)
def test_any_text_gives_distinct_tidy_names(pieces):
    names = read_names("".join(pieces)).names
    assert all(name and name == tidy(name) for name in names)
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.parametrize(
    ("pasted", "dropped"),
    [
        ("Ann Lee, Bob\nCy Young, Di", [(1, "Bob"), (2, "Di")]),
        ("Ann Lee, 1500\nCy Young, paid", []),
        ("Lee, Ann\nYoung, Cy", []),
    ],
)
def test_what_could_be_a_second_name_is_never_left_out_silently(pasted, dropped):
    listed = read_names(pasted)
    assert (listed.names, [(each.line, each.text) for each in listed.dropped]) == (["Ann Lee", "Cy Young"], dropped)
