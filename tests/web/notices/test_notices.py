"""Who is told what, once, and when a notice clears itself."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from barpoint.club.notices import occasions, writing
from barpoint.club.runtime import limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.store import notices, outbox, tables
from barpoint.store.jobs import NoteChange, Notify
from tests.support.audit import find_faults
from tests.support.clients import give_up, ok, refused, start, step
from tests.support.notices import notices_of, settled, unread
from tests.support.waiting import until

DAY = 86_400


def announce(club, player, *keys):
    with club.database.transaction() as connection:
        for key in keys:
            writing.notify(connection, Notify((player.id,), "announcement", str(key), tournament="cup"))


def test_a_live_table_from_challenge_to_result(club, pair):
    host, guest = pair
    with guest.notices() as socket:
        table = host.open(challenge=guest.name)
        notice = socket.next("notice")["notice"]
        assert len(socket.seen) == 1
    assert notices_of(club, guest) == {"notices": [notice], "unread": 1, "next": None}
    assert (notice["kind"], notice["table"], notice["tournament"]) == ("challenge", table["id"], None)
    assert (notice["text"], notice["url"]) == (f"{host.name} challenges you.", f"/t/{table['id']}")
    table = ok(guest.join(table))
    assert (unread(club, host), unread(club, guest)) == (["paired"], [])
    table = host.do(table, "ready", seed="w")
    assert unread(club, host) == []
    table = guest.do(table, "ready", seed="o")
    with club.database.snapshot() as connection:
        before = tables.load(connection, table["id"]).state
    table = step(table, *pair)
    with club.database.snapshot() as connection:
        assert not list(occasions.jobs_after(before, tables.load(connection, table["id"]).state))
    give_up(table, host, guest)
    assert (unread(club, host), unread(club, guest)) == (["finished"], ["finished"])
    assert notices_of(club, guest)["notices"][0]["text"] == f"You won against {host.name}."
    ok(guest.post(f"/api/tables/{table['id']}/rematch", {}))
    assert unread(club, host) == ["finished", "challenge"]


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_challenge_that_is_withdrawn_or_declined_clears(club, pair, leaver):
    pair[leaver].do(pair[0].open(challenge=pair[1].name), "leave")
    assert (unread(club, pair[0]), unread(club, pair[1])) == (["declined"] * leaver, [])
    if leaver:
        assert notices_of(club, pair[0])["notices"][0]["text"] == f"{pair[1].name} has declined your challenge."


def test_a_challenge_that_expires_was_not_declined(club, pair):
    table = pair[0].open(challenge=pair[1].name)
    club.skip(DAY + 60)
    assert club.changed(table)["status"] == "cancelled"
    assert (unread(club, pair[0]), unread(club, pair[1])) == (["expired"], [])
    assert notices_of(club, pair[0])["notices"][0]["text"] == f"Your challenge to {pair[1].name} has expired."


def test_a_slow_challenge_that_is_taken_and_not_confirmed_is_news_again(club, pair):
    host, guest = pair
    table = ok(guest.join(host.do(host.open(challenge=guest.name, turn_days=1), "ready", seed="w")))
    assert (len(notices_of(club, guest)["notices"]), unread(club, guest)) == (1, [])
    club.skip(601)
    table = club.changed(table)
    assert (unread(club, host), unread(club, guest)) == ([], ["missed", "challenge"])
    guest.do(table, "leave")
    assert (len(notices_of(club, guest)["notices"]), unread(club, guest)) == (3, ["missed"])


def test_a_bot_is_named_as_one(club, pair):
    club.sql(f"UPDATE players SET bot = true WHERE id = {pair[0].id}")
    pair[0].open(challenge=pair[1].name)
    assert notices_of(club, pair[1])["notices"][0]["text"] == f"BOT {pair[0].name} challenges you."


def test_play_now_tells_the_one_who_waited(club, pair):
    for player in pair:
        ok(player.post("/api/pairings", {"turn_seconds": 77}))
    assert [unread(club, player) for player in pair] == [["paired"], []]


def test_my_turn_is_a_notice_whenever_someone_else_brings_it(club, pair):
    white, orange = pair
    table = club.arrange(start(*pair, turn_days=2), turn="white", then=[(3, 1), (4, 2)])
    table = white.do(table, "double")
    assert (unread(club, white), unread(club, orange)) == ([], ["your_turn"])
    table = orange.do(table, "take")
    assert (unread(club, white), unread(club, orange)) == (["your_turn"], [])
    table = white.do(table, "give_up", kind="normal")
    assert (unread(club, white), unread(club, orange)) == ([], ["your_turn"])
    table = step(orange.do(table, "deny"), *pair)
    assert (unread(club, white), unread(club, orange)) == ([], ["your_turn"])
    had = len(notices_of(club, orange)["notices"])
    step(table, *pair)
    assert (unread(club, orange), len(notices_of(club, orange)["notices"])) == ([], had)


def test_low_time_warns_once_and_a_timeout_passes_the_turn(club, pair):
    other, mover = pair
    table = step(club.arrange(start(*pair, turn_days=4), dice=(3, 1), then=[(4, 2)]), *pair)
    settled(club)
    assert len(club.sql(f"SELECT id FROM outbox WHERE lane = '{table['id']}'")) == 1
    club.skip(3 * DAY - 60)
    with club.database.snapshot() as connection:
        assert not outbox.peek(connection, "warn_of_time", "any", club_lanes(club, but=table["id"]))
    club.skip(120)
    until(lambda: unread(club, mover) == ["your_turn", "time_low"])
    assert club.run_out(table)["awaiting"]["seat"] == "white"
    assert (unread(club, mover), unread(club, other)) == (["missed"], ["your_turn"])
    assert notices_of(club, mover)["notices"][0]["text"] == f"You missed a deadline against {other.name}."


def test_a_double_left_unanswered_is_a_missed_deadline_at_a_slow_table_only(club, pair):
    for timer, told in (({"turn_seconds": 60}, 0), ({"turn_days": 1}, 1)):
        club.run_out(pair[0].do(club.arrange(start(*pair, wager=1, **timer), turn="white"), "double"))
        assert [unread(club, player).count("missed") for player in pair] == [0, told]


def test_a_denied_offer_brings_no_second_warning_but_the_next_decision_has_its_own(club, pair):
    white, orange = pair
    table = step(club.arrange(start(*pair, turn_days=4, cube=False), dice=(3, 1), then=[(4, 2)] * 3), *pair)

    def warnings():
        settled(club)
        until(lambda: not club.sql(f"SELECT id FROM outbox WHERE lane = '{table['id']}'"))
        return [notice["kind"] for notice in notices_of(club, orange)["notices"]].count("time_low")

    club.skip(3 * DAY + 60)
    assert warnings() == 1
    table = white.do(orange.do(table, "give_up", kind="normal"), "deny")
    assert (warnings(), unread(club, orange)) == (1, ["your_turn"])
    table = step(step(table, *pair), *pair)
    club.skip(3 * DAY + 60)
    assert warnings() == 2


def test_a_turn_that_comes_straight_back_is_news_only_after_a_timeout(club, pair):
    shut_out = {"white": dict.fromkeys(range(1, 7), 2) | {20: 1, 18: 1, 16: 1}, "orange": {25: 1, 1: 14}}
    table = club.arrange(start(*pair, turn_days=1, cube=False), **shut_out, dice=(2, 1))
    had = len(notices_of(club, pair[0])["notices"])
    table = pair[0].do(table, "move", steps=[[20, 18], [16, 15]])
    assert (table["awaiting"]["seat"], len(notices_of(club, pair[0])["notices"])) == ("white", had)
    assert club.run_out(table)["awaiting"]["seat"] == "white"
    assert unread(club, pair[0]) == ["missed", "your_turn"]


def club_lanes(club, but):
    return [lane for (lane,) in club.sql("SELECT lane FROM outbox") if lane != but]


def test_a_job_that_runs_again_or_late_adds_nothing_and_revives_nothing(club, pair):
    table = pair[0].open(challenge=pair[1].name)
    ok(pair[1].join(table))
    before = notices_of(club, pair[1])
    with club.database.transaction() as connection:
        outbox.add(connection, NoteChange(table["id"], table["seq"], ((pair[1].id, "challenge"),)))
    assert notices_of(club, pair[1]) == before
    with club.database.snapshot() as connection:
        assert [fault for fault in find_faults(connection) if " job " in fault] == []


def test_paging_and_marking_touch_only_my_own(club, pair):
    me, other = pair
    announce(club, other, "theirs")
    announce(club, me, *range(25))
    first = notices_of(club, me)
    second = ok(me.get("/api/me/notices", params={"before": first["next"]}))
    ids = [notice["id"] for notice in first["notices"] + second["notices"]]
    assert (ids, len(ids), second["next"], second["unread"]) == (sorted(set(ids), reverse=True), 25, None, 25)
    assert first["notices"][0]["tournament"] == "cup"
    with me.notices("?unread=true") as socket:
        assert len(socket.next("unread")["notices"]) == 25
        assert me.post("/api/me/notices/read", {"upto": ids[3]}).status_code == 204
        ok(me.post("/api/me/notices/read", {"upto": ids[1], "only": True}))
        socket.next("unread", lambda frame: [notice["id"] for notice in frame["notices"]] == [ids[2], ids[0]])
    assert unread(club, other) == ["announcement"]
    for upto in (None, "1", -1, 2**63, True):
        refused(me.post("/api/me/notices/read", {"upto": upto}), 422, "malformed")


def test_old_and_surplus_notices_go_and_unread_ones_last(club, pair, monkeypatch):
    me = pair[0]
    monkeypatch.setattr(notices, "MOST_KEPT", 3)
    announce(club, me, 1, 2, 3)
    third, second, first = (notice["id"] for notice in notices_of(club, me)["notices"])
    ok(me.post("/api/me/notices/read", {"upto": second, "only": True}))
    announce(club, me, 4)
    assert [notice["id"] for notice in notices_of(club, me)["notices"]][1:] == [third, first]
    club.sql(f"UPDATE notices SET at = at - {notices.KEPT_MS} WHERE id = {first}")
    club.sql(f"UPDATE notices SET at = at - {notices.KEPT_MS - 60_000} WHERE id = {third}")
    with club.database.transaction() as connection:
        notices.remove(connection, notices.expired(connection, wall_ms()))
    assert [notice["id"] for notice in notices_of(club, me)["notices"]][1:] == [third]


def test_they_are_part_of_my_data_and_go_with_me(club, pair):
    me, other = pair
    other.open(challenge=me.name)
    me.open(challenge=other.name)
    listed = notices_of(club, me)["notices"]
    assert ok(me.get("/api/me/data"))["notices"] == listed
    with me.notices() as socket:
        ok(me.post("/api/me/deletion", {}))
        with pytest.raises(ConnectionClosed):
            socket.next("never")
    declined, left = notices_of(club, other)["notices"]
    assert declined["text"] == "Deleted player has declined your challenge."
    assert (left["read"], left["text"]) == (True, "Deleted player challenges you.")
    assert not club.sql(f"SELECT id FROM notices WHERE player = {me.id}")


def test_the_socket_needs_a_login_and_has_a_limit_of_its_own(own_club, monkeypatch):
    for name in ("SOCKETS_BY_PLAYER", "NOTICE_SOCKETS_BY_PLAYER"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=1))
    club = own_club(no_rate_limits=False)
    me = club.guest()
    with me.notices(), me.live():
        for caller, status in ((club.stranger, "401"), (me, "429")):
            with pytest.raises(InvalidStatus, match=status), caller.notices():
                pass
