"""What a restore changes in the backup, on each kind of database."""

import hashlib
import hmac

import pytest

from barpoint.club.moderation import acts
from barpoint.store import players
from tests.support.audit import find_faults
from tests.support.clients import PASSWORD, Client, give_up, ok, refused, start, step
from tests.support.club import RunningClub
from tests.support.moderation import Moderator
from tests.support.restoring import restored, saved
from tests.support.tournaments import started

NEW_PASSWORD = "another battery staple"


@pytest.fixture
def club(database_url):
    running = RunningClub(database_url)
    yield running
    try:
        with running.database.snapshot() as connection:
            assert find_faults(connection) == []
    finally:
        running.stop()


def played_on(table, white, orange, steps=6):
    table = white.table(table)
    for _ in range(steps):
        table = step(table, white, orange)
    return table


def by_the_recipe(dice):
    """As docs/rules.md has it."""
    for n in range(len(dice["rolls"])):
        period = next((each for each in dice["earlier"] if n < each["rolls"]), dice)
        secret = bytes.fromhex(period["secret"])
        assert hashlib.sha256(secret).hexdigest() == period["commitment"]
        digest = hmac.digest(secret, f"{dice['seeds']['white']}:{dice['seeds']['orange']}:{n}".encode(), "sha256")
        yield [byte % 6 + 1 for byte in digest if byte < 252][:2]


def log_in(club, name, password=PASSWORD):
    return club.stranger.post("/api/logins", {"name": name, "password": password})


def as_host(club, act, member, **how):
    with club.database.transaction() as connection:
        act(connection, acts.of_host(""), players.by_id(connection, member.id), **how)


def change_password(member, old=PASSWORD, new=NEW_PASSWORD):
    ok(member.post("/api/me/password", {"old_password": old, "password": new}))


def test_every_roll_is_verified_across_two_restores_and_none_follows_from_a_published_secret(club, tmp_path):
    ann, bob = club.guest(), club.guest()
    over = give_up(start(ann, bob), ann, bob)
    proof = ann.read(over, "dice")
    table = played_on(start(ann, bob), ann, bob)
    shown, published, counts = [], [], []
    for _ in range(2):
        file = saved(club, tmp_path / "backup.db")
        shown.append(table["commitment"])
        counts.append((table["seq"], len(ann.read(table, "dice")["rolls"])))
        published.append(ann.read(give_up(played_on(table, ann, bob), ann, bob), "dice")["secret"])
        assert restored(club, file).new_secrets == 1
        assert ann.table(table)["seq"] == table["seq"]
        table = played_on(table, ann, bob)
        assert table["commitment"] not in shown
    running = ann.read(table, "dice")
    assert [each["secret"] for each in (running, *running["earlier"])] == [None] * 3
    assert ann.read(table, "visit")["before"]["restored_at"] == table["restored_at"]

    dice = ann.read(give_up(table, ann, bob), "dice")
    assert list(by_the_recipe(dice)) == dice["rolls"]
    assert counts[0][1] < counts[1][1] < len(dice["rolls"])
    assert [(each["seq"], each["rolls"]) for each in dice["earlier"]] == counts
    assert [(each["commitment"], each["secret"]) for each in dice["earlier"]] == [*zip(shown, published, strict=True)]
    assert (dice["commitment"], dice["earlier"][-1]["restored_at"]) == (table["commitment"], table["restored_at"])
    assert (ann.read(over, "dice"), proof["earlier"], over["restored_at"]) == (proof, [], None)


def test_waiting_tables_and_free_boards_get_new_secrets_too(club, tmp_path):
    ann = club.guest()
    waiting, board = ann.open(), ann.do(ann.open(kind="free"), "link", linked=True)

    def throws():
        return [ann.do(board, "throw", die=0)["free"]["faces"] for _ in range(8)]

    file = saved(club, tmp_path / "backup.db")
    thrown = throws()
    assert restored(club, file).new_secrets == 2
    assert ann.table(waiting)["commitment"] != waiting["commitment"]
    assert throws() != thrown


def test_logins_keys_and_links_end_but_a_guest_stays_logged_in(club, tmp_path):
    guest, member, moderator = club.guest(), club.account(), Moderator(club)
    keys = [Client(club.url, ok(each.post("/api/me/keys", {"name": "bot"}))["token"]) for each in (guest, member)]
    ok(moderator.on(member, "link"))
    restored(club, saved(club, tmp_path / "backup.db"))
    assert [each.get("/api/me").status_code for each in (guest, member, moderator, *keys)] == [200, 401, 401, 401, 401]
    assert club.sql("SELECT * FROM links") == []
    assert ok(log_in(club, member.name))["player"]["id"] == member.id


def test_bans_deletions_demotions_and_newer_passwords_are_carried_over(club, tmp_path):
    cheat, careful, leaver, bystander = (club.account(name) for name in ("Cheat", "Careful", "Leaver", "Bystander"))
    demoted, moderator, guest = Moderator(club), Moderator(club), club.guest()
    table = start(leaver, guest, wager=3)
    leaver.do(table, "chat", text="my address is")
    started(moderator, [leaver, bystander, careful], turn_days=7)
    file = saved(club, tmp_path / "backup.db")
    give_up(table, guest, leaver)
    ok(leaver.post("/api/me/deletion", {"password": PASSWORD}))
    ok(moderator.on(cheat, "ban"))
    as_host(club, acts.set_moderator, demoted, moderator=False)
    change_password(careful)

    restored(club, file, file)
    refused(log_in(club, "Cheat"), 403, "banned")
    refused(log_in(club, "Leaver"), 401, "bad_login")
    refused(log_in(club, "Careful"), 401, "bad_login")
    ok(log_in(club, "Careful", NEW_PASSWORD))
    ok(log_in(club, "Bystander"))
    assert [ok(log_in(club, each.name))["player"]["moderator"] for each in (demoted, moderator)] == [False, True]
    table = guest.table(table)
    assert (table["seats"]["white"]["name"], table["result"]["winner"]) == ("Deleted player", "orange")
    assert guest.read(table, "chat")["messages"] == []


def test_a_guest_who_has_since_registered_logs_in_with_that_name_and_password(club, tmp_path):
    holder, first, second = club.guest("Taken"), club.guest(), club.guest()
    file = saved(club, tmp_path / "backup.db")
    ok(holder.request("PATCH", "/api/me", {"name": "Moved on"}))
    for guest, name in ((second, "Taken"), (first, "Robot")):
        ok(guest.post("/api/accounts", {"name": name, "password": PASSWORD, "bot": name == "Robot"}))
    assert restored(club, file).other_names == [("Taken", second.name)]
    robot = ok(log_in(club, "Robot"))["player"]
    assert (robot["id"], robot["bot"]) == (first.id, True)
    assert ok(log_in(club, second.name))["player"]["id"] == second.id
    assert holder.me()["name"] == "Taken"


def test_nothing_passes_to_another_person_who_had_the_same_id(club, tmp_path):
    club.guest()
    early = saved(club, tmp_path / "early.db")
    ann = club.guest("Ann")
    late = saved(club, tmp_path / "late.db")
    restored(club, early)
    stranger = club.account()
    assert stranger.id == ann.id
    as_host(club, acts.set_banned, stranger, banned=True)
    assert not any(restored(club, late).carried)
    assert (ann.me()["name"], ann.me()["guest"]) == ("Ann", True)


def test_a_backup_that_is_newer_than_the_club_it_replaces_has_the_last_word(club, database_url, tmp_path):
    ann, bob = club.account("Ann"), club.account("Bob")
    as_host(club, acts.set_banned, bob, banned=True)
    standby = RunningClub(f"sqlite:///{saved(club, tmp_path / 'standby.db')}")
    try:
        change_password(ann)
        as_host(club, acts.set_moderator, ann, moderator=True)
        as_host(club, acts.set_banned, bob, banned=False)
        file = saved(club, tmp_path / "backup.db")
        ok(standby.stranger.get("/healthz"))  # it has served later, and still knows less
        assert not any(restored(standby, file).carried)
        assert ok(log_in(standby, "Ann", NEW_PASSWORD))["player"]["moderator"]
        ok(log_in(standby, "Bob"))
    finally:
        standby.stop()


def test_a_shared_link_that_has_ended_since_stays_ended_and_the_others_go_on(club, tmp_path):
    author, moderator = club.guest(), Moderator(club)
    position = {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"}
    kept, ended, deleted, removed = shared = [ok(author.post("/api/shared", position)) for _ in range(4)]
    backup = saved(club, tmp_path / "night.db")
    ok(author.request("DELETE", f"/api/collections/{ended['id']}/link"))
    ok(author.request("DELETE", f"/api/collections/{deleted['id']}"))
    ok(moderator.act(f"shared/{removed['link']}/take-down"))
    restored(club, backup)
    assert [each for each in shared if club.stranger.get(f"/api/shared/{each['link']}").is_success] == [kept]
    ok(author.request("PUT", f"/api/collections/{ended['id']}/link"))
    refused(author.request("PUT", f"/api/collections/{removed['id']}/link"), 403, "taken_down")
