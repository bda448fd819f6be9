"""Whatever leaves the server is in the caller's language."""

import subprocess
import sys

import pytest

from barpoint.club.names import shown_name
from barpoint.languages import choice, po
from tests.support.clients import Client, ok, start
from tests.support.club import RunningClub
from tests.support.pseudo import TAG, languages_in, latin_in, pseudo, pseudo_language

ASKING = {"Accept-Language": f"{TAG}-UA,{TAG};q=0.9,en;q=0.8"}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with pseudo_language(folder):
        running = RunningClub(f"sqlite:///{folder / 'club.db'}")
        yield running
        running.stop()


def foreign(client):
    other = Client(client.url, client.token)
    other.headers |= ASKING
    return other


def test_a_refusal_keeps_its_code_and_changes_its_language(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    requests = [
        lambda me: me.send(table, "move", steps=[[13, 8]]),
        lambda me: me.send(table, "take"),
        lambda me: me.send(table, "chat", text=""),
        lambda me: me.post("/api/tables", {"wager": 10**8}),
        lambda me: me.post("/api/tables", {"rated": True}),
        lambda me: me.post("/api/tables", {"wager": -1}),
        lambda me: me.post("/api/tables", {"challenge": "x" * 20_000}),
        lambda me: me.post("/api/accounts", {"name": "Ярина", "password": "1"}),
        lambda me: me.post("/api/logins", {"name": "Ярина", "password": "12345678"}),
        lambda me: me.get("/api/position?id=1"),
        lambda me: me.get("/api/tables/nowhere"),
        lambda me: me.get("/api/nothing"),
    ]
    for request in requests:
        english, translated = request(pair[0]).json(), request(foreign(pair[0])).json()
        assert english["code"] == translated["code"]
        assert latin_in(english["detail"])
        assert set(latin_in(translated["detail"])) <= {translated.get("field")}, english


def test_why_a_file_is_refused_is_translated(pair):
    english, translated = (
        ok(me.post("/api/library", content=b"1234"))["refused"][0] for me in (pair[0], foreign(pair[0]))
    )
    assert latin_in(english["detail"])
    assert not latin_in(translated["detail"])


def test_a_phrase_within_a_reply_is_translated(club, pair):
    table = club.arrange(start(*pair, wager=1), white={1: 2}, orange={1: 2}, dice=(2, 1))
    english, translated = (me.read(table, "stakes")["give_up"] for me in (pair[0], foreign(pair[0])))
    assert any(choice["refusal"] for choice in english)
    assert [each["refusal"] for each in translated] == [each["refusal"] and pseudo(each["refusal"]) for each in english]


def test_each_socket_is_refused_in_its_own_language(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    with foreign(pair[0]).live(table) as first, pair[0].live(table) as second:
        for socket in (first, second):
            socket.send(type="move", seq=table["seq"], steps=[[13, 8]])
        assert second.next("error")["detail"] == "You must play the 6."
        assert first.next("error")["detail"] == pseudo("You must play the 6.")


def test_a_page_says_its_language_and_loads_only_that(club):
    english, translated = club.stranger.get("/t/nowhere").text, foreign(club.stranger).get("/t/nowhere").text
    assert '<html lang="en" dir="ltr">' in english
    assert "/messages/" not in english
    assert f'<html lang="{TAG}" dir="ltr">' in translated
    assert pseudo(club.stranger.get("/api/tables/nowhere").json()["detail"]) in translated
    script = translated.split('<script defer src="')[1].split('"')[0]
    assert "immutable" in club.stranger.get(script).headers["cache-control"]
    assert club.stranger.get(script.replace(f"/{TAG}.js", "/fr.js")).status_code == 404


def test_a_page_loads_only_the_messages_of_its_own_modules(club):
    def script_for(path):
        html = foreign(club.stranger).get(path).text
        return club.stranger.get(html.split('<script defer src="')[1].split('"')[0]).text

    leaderboard, tournaments = script_for("/leaderboard"), script_for("/tournaments")
    prizes = "Give the prizes as whole percentages"
    assert prizes in tournaments
    assert prizes not in leaderboard
    assert "Follow the browser" in leaderboard
    assert "There is nothing at this address." not in leaderboard
    assert club.stranger.get(f"/static/any/messages/{TAG}.js?for=nothing.js").status_code == 404


@pytest.mark.parametrize(
    ("cookie", "asked", "tag"),
    [(None, None, "en"), (None, TAG, TAG), (TAG, "en", TAG), (TAG, None, TAG), ("en", TAG, "en"), ("../x", TAG, TAG)],
)
def test_the_menus_choice_overrides_the_browsers_and_replies_say_which(club, cookie, asked, tag):
    headers = {"Cookie": cookie and f"barpoint-language={cookie}", "Accept-Language": asked}
    for path in ("/api/nothing", "/nothing"):
        reply = club.stranger.get(path, headers={name: value for name, value in headers.items() if value})
        english = "There is nothing at this address."
        assert (english if tag == "en" else pseudo(english)) in reply.text
        assert (reply.headers["content-language"], reply.headers["cache-control"]) == (tag, "no-store")
        assert "Accept-Language, Cookie" in reply.headers["vary"]
        assert ("set-cookie" in reply.headers) == (cookie == tag and path == "/nothing")


def test_a_list_of_choices_and_the_clubs_own_names_are_translated(club, pair):
    english, translated = (me.post("/api/tables", {"kind": "x"}).json() for me in (pair[0], foreign(pair[0])))
    assert english["detail"] == "kind: it must be 'game', 'match' or 'free'."
    assert f"'match' {pseudo('or')} 'free'" in translated["detail"]
    say = po.load(TAG, choice.files()[TAG]).say
    assert [say(shown_name(name, bot=False)) for name in ("Deleted player", "Computer (level 3)")] == [
        pseudo("Deleted player"),
        pseudo("Computer (level 3)"),
    ]


def test_a_translation_and_a_name_are_text(club, tmp_path):
    member = club.account("<i>Anna</i>")
    (tmp_path / "fa.po").write_text('msgid "You are logged in as {name}."\nmsgstr "<b>{name}</b> <img src=x>"\n')
    with languages_in(tmp_path):
        html = member.get("/account", headers={"Accept-Language": "fa"}).text
    assert '<html lang="fa" dir="rtl">' in html
    assert "<bdi>&lt;i&gt;Anna&lt;/i&gt;</bdi></a></b> &lt;img src=x&gt;" in html
    assert ok(member.get("/api/me"))["name"] == "<i>Anna</i>"


def test_an_english_server_never_loads_babel():
    code = "import sys, barpoint.web.server, barpoint.web.templating; print('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
