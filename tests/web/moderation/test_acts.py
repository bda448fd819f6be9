"""What a moderator does to a member, and to the home page."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.audit import find_faults
from tests.support.clients import PASSWORD, ok, refused, start, step
from tests.support.moderation import Moderator
from tests.support.notices import notices_of

ACTS = {
    "ban": {},
    "unban": {},
    "silence": {"minutes": 5},
    "unsilence": {},
    "rename": {"name": "Otherwise"},
    "grant": {"tokens": 5},
    "link": {},
}


def faults(club):
    with club.database.snapshot() as connection:
        return find_faults(connection)


def test_members_are_found_by_any_part_of_the_name(club, moderator):
    def names(**query):
        return [each["name"] for each in moderator.see("members", **query)["members"]]

    zoe, _, gone = club.account("Zoë 100% sure"), club.guest("Zoë_B"), club.guest("Zoë gone")
    ok(gone.post("/api/me/deletion"))
    assert names(name=" ZOË") == ["Zoë_B", "Zoë 100% sure"]
    assert names(name="%") == names(name="zoë", only="accounts") == ["Zoë 100% sure"]
    assert names(name="ë_\0") == ["Zoë_B"]
    ok(moderator.on(zoe, "ban"))
    assert (names(name="zoë", only="banned"), names(name="zoë", only="silenced")) == ([zoe.name], [])
    refused(moderator.get(f"/api/moderation/members/{gone.id}"), 404, "not_found")
    refused(moderator.on(gone, "grant", tokens=1), 404, "not_found")

    crowd = [club.guest(f"Crowd {n}").name for n in range(21)]
    following = moderator.see("members", name="crowd")["next"]
    assert names(name="crowd") + names(name="crowd", before=following) == crowd[::-1]


def test_a_ban_closes_pages_and_is_logged_once(club, moderator):
    troll = club.guest()
    with troll.live() as page:
        page.next("lobby")
        for _ in range(2):
            ok(moderator.on(troll, "ban", reason=" Abuse <b>\n in chat "))
        with pytest.raises(ConnectionClosed):
            page.next("no such frame")
    refused(troll.get("/api/me"), 403, "banned")
    (act,) = moderator.see("log", player=troll.id)["acts"]
    assert (act["by"]["id"], act["player"]["id"], act["reason"]) == (moderator.id, troll.id, "Abuse <b> in chat")
    ok(moderator.on(troll, "unban"))
    assert (troll.me()["id"], moderator.log_of(troll)) == (troll.id, ["ban", "unban"])


def test_a_silenced_player_plays_on_but_has_no_words_until_it_ends(club, moderator, pair):
    loud, table = pair[0], start(*pair)
    for minutes, left in ((1, "1 more minute"), (24 * 60, "24 more hours"), (7 * 24 * 60, "7 more days")):
        ok(moderator.on(loud, "silence", minutes=minutes))
        assert left in refused(loud.send(table, "chat", text="hi"), 403, "silenced")["detail"]
    with loud.live(table) as page:
        page.send(type="chat", text="by the socket")
        assert page.next("error")["code"] == "silenced"
    refused(loud.request("PATCH", "/api/me", {"name": "You all stink"}), 403, "silenced")
    refused(loud.post("/api/accounts", {"name": "You all stink", "password": PASSWORD}), 403, "silenced")
    ok(loud.post("/api/accounts", {"name": loud.name, "password": PASSWORD}))
    loud.do(table, "give_up", kind="normal")

    club.sql(f"UPDATE players SET silenced_until = silenced_until - 7 * 86400000 WHERE id = {loud.id}")
    assert moderator.see(f"members/{loud.id}")["silenced_until"] is None
    loud.do(table, "chat", text="time served")
    ok(moderator.on(loud, "silence", minutes=5))
    ok(moderator.on(loud, "unsilence"))
    loud.do(table, "chat", text="pardoned")
    assert [each["text"] for each in loud.read(table, "chat")["messages"]] == ["time served", "pardoned"]


def test_a_new_name_reaches_open_tables_and_leaves_the_log_with_its_owner(club, moderator):
    rude, other = club.guest("Rude word"), club.guest()
    table = ok(other.join(rude.open()))
    refused(moderator.on(rude, "rename", name=other.name), 409, "name_taken")
    refused(moderator.on(rude, "rename", name="Deleted player"), 422, "bad_name")
    with other.live(table) as page:
        page.next("table")
        ok(moderator.on(rude, "rename", name="Polite"))
        page.next("table", lambda frame: frame["table"]["seats"]["white"]["name"] == "Polite")
    (act,) = ok(rude.get("/api/me/data"))["moderation"]
    assert (act["kind"], act["earlier"], act["detail"]) == ("rename", "Rude word", "Polite")
    ok(rude.post("/api/me/deletion"))
    (act,) = moderator.see("log", player=rude.id)["acts"]
    assert (act["player"]["name"], act["earlier"], act["detail"]) == ("Deleted player", None, None)


def test_a_new_name_reaches_a_table_between_its_moves(club, moderator):
    rude, other = club.guest(), club.guest()
    table = start(rude, other)
    with other.live(table) as page:
        table = step(table, rude, other)
        ok(moderator.on(rude, "rename", name="Courteous"))
        page.next("table", lambda frame: frame["table"]["seats"]["white"]["name"] == "Courteous")
        seq = step(table, rude, other)["seq"]
        moved = page.next("table", lambda frame: frame["table"]["seq"] == seq)
    assert moved["table"]["seats"]["white"]["name"] == "Courteous"


def test_a_grant_goes_through_the_ledger_and_is_checked_against_it(club, moderator):
    winner = club.guest()
    for tokens in (0, -5, 1_000_001, 2.5, "5"):
        refused(moderator.on(winner, "grant", tokens=tokens), 422, "malformed")
    ok(moderator.on(winner, "grant", tokens=250))
    latest = ok(winner.get("/api/me/statement"))["entries"][0]
    assert (latest["reason"], latest["amount"], winner.me()["tokens"], faults(club)) == ("grant", 250, 1250, [])
    (act,) = moderator.see("log", player=winner.id)["acts"]
    club.sql(f"UPDATE acts SET amount = 251 WHERE id = {act['id']}")
    assert faults(club) == [f"act {act['id']}: its grant is not in the ledger"]
    club.sql(f"UPDATE acts SET amount = 250 WHERE id = {act['id']}")


def test_no_act_lacks_a_reason_or_touches_a_moderator(club, moderator):
    colleague, member = Moderator(club), club.account()
    for act, body in ACTS.items():
        for reason in (" \u200b", "x" * 501):
            assert refused(moderator.on(member, act, **body, reason=reason), 422, "bad_text")["field"] == "reason"
        for subject in (moderator, colleague):
            refused(moderator.on(subject, act, **body), 403, "host_needed")
    assert [moderator.log_of(each) for each in (moderator, colleague, member)] == [[], [], []]


def test_an_announcement_is_a_notice_and_stands_on_the_home_page_for_its_days(club, moderator):
    def heard(player):
        return [(each["kind"], each["text"], each["url"]) for each in notices_of(club, player)["notices"]]

    text, shown = "Cup <script>alert(1)</script> {on} Friday", "Cup &lt;script&gt;alert(1)&lt;/script&gt; {on} Friday"
    member, guest, long_gone = club.account(), club.guest(), club.guest()
    club.sql(f"UPDATE logins SET used_at = 1 WHERE player = {long_gone.id}")
    for _ in range(2):
        ok(moderator.act("announcement", "PUT", text=text, days=2))
    assert heard(member) == heard(guest) == [("announcement", "The club has an announcement.", "/")]
    assert heard(long_gone) == []
    assert ok(club.stranger.get("/api/club"))["announcement"] == text
    assert shown in club.stranger.get("/").text
    club.sql("UPDATE club_texts SET expires_at = expires_at - 2 * 86400000")
    assert "Cup " not in club.stranger.get("/").text

    ok(moderator.act("announcement", "PUT", text="Called off"))
    ok(moderator.act("announcement", "PUT", text=""))
    assert (ok(club.stranger.get("/api/club"))["announcement"], len(heard(member))) == ("", 2)
    refused(moderator.act("announcement", "PUT", text="x" * 301), 422, "bad_text")


@pytest.mark.parametrize("more", ["", "x" * 1900], ids=["short", "long"])
def test_the_welcome_text_stays_text(club, moderator, more):
    ok(moderator.act("welcome", "PUT", text=f"<b>Hello</b>\0\r\n\r\n\r\n\u202e{{{{ 7 * 7 }}}}{more}\n"))
    assert ok(club.stranger.get("/api/club"))["welcome"] == f"<b>Hello</b>\n\n{{{{ 7 * 7 }}}}{more}"
    assert club.stranger.get("/").text.count("&lt;b&gt;Hello&lt;/b&gt;\n\n{{ 7 * 7 }}") == 1
    assert moderator.see("log")["acts"][0]["kind"] == "welcome"


def test_a_silenced_director_has_no_words_either(club, moderator):
    director, options = club.account(), {"name": "Cup", "format": "swiss", "venue": "board"}
    path = f"/api/tournaments/{ok(director.post('/api/tournaments', options))['id']}"
    ok(moderator.on(director, "silence", minutes=5))
    refused(director.post("/api/tournaments", options), 403, "silenced")
    refused(director.post(f"{path}/entries", {"name": "Rude"}), 403, "silenced")
    refused(director.post(f"{path}/announcements", {"text": "Rude"}), 403, "silenced")
    ok(director.post(f"{path}/cancel", {}))
