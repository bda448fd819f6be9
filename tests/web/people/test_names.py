"""One name in several spellings, and the players of release 0.2.0 whose names have become one."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from barpoint.club.people.passwords import hash_password, hash_token
from barpoint.name_keys import name_key, spelling_key
from barpoint.store import players
from barpoint.store.db.migrate import open_database
from tests.fixtures.test_old_clubs import serving
from tests.formats.matches import OPENING_ROW, mat
from tests.support.clients import PASSWORD, Client, ok, refused
from tests.support.moderation import Moderator
from tests.support.tournaments import create
from tests.test_name_keys import SAME

RELEASED = Path(__file__).parents[2] / "fixtures/club-0.2.0.db"
TWINS = ["Yılmaz", "Yilmaz", "Νίκος", "Νικός", "علی", "علي"]


def log_in(club, name):
    return club.stranger.post("/api/logins", {"name": name, "password": PASSWORD})


def challenged(host, name):
    table = host.open(challenge=name)
    host.do(table, "leave")
    return table["terms"]["invited"]["name"]


def rename(player, name):
    return player.request("PATCH", "/api/me", {"name": name})


def released_club(folder, names, guests=()):
    """The release's file with more players, keyed as it keyed them. A guest's token is their place in the list."""
    file, password_hash = shutil.copy(RELEASED, folder / "released.db"), hash_password(PASSWORD)
    add = "INSERT INTO players (name, name_key, password_hash, created_at, rating) VALUES (?, ?, ?, 0, 1500)"
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.executemany(add, [(name, spelling_key(name), password_hash) for name in names])
        for place, name in enumerate(guests):
            login = hash_token(str(place)), connection.execute(add, (name, spelling_key(name), None)).lastrowid
            connection.execute("INSERT INTO logins (token_hash, player, at) VALUES (?, ?, 0)", login)
    return file


@pytest.mark.parametrize(("name", "typed"), [("Işık", "IŞIK"), ("Μάκης", "ΜΑΚΗΣ"), ("کریمی۷۰", "كريمي70")])
def test_another_spelling_logs_in_is_challenged_and_is_taken(club, name, typed):
    member = Client.account(club.url, name)
    assert ok(log_in(club, typed))["player"]["id"] == member.id
    assert challenged(club.guest(), typed) == name
    refused(club.stranger.post("/api/guests", {"name": typed}), 409, "name_taken")


def test_the_upgrade_keys_every_spelling_as_the_code_does(tmp_path):
    names = list({spelling_key(name): name for row in SAME for name in row}.values())
    url = f"sqlite:///{released_club(tmp_path, names)}"
    with closing(open_database(url)) as database, database.snapshot() as connection:
        keys = connection.exec_driver_sql("SELECT name, coalesce(shared_key, name_key) FROM players").all()
        found = [players.by_name(connection, name).name for name in names]
    assert [(name, key) for name, key in keys if key and key != name_key(name)] == []
    assert found == names


def test_players_whose_names_have_become_one_all_keep_working(tmp_path, database_url):
    with serving(released_club(tmp_path, [*TWINS, "Irmak Işık"], guests=["Νικος"]), database_url) as club:
        host, guest = club.guest(), Client(club.url, "0")
        members = {name: Client(club.url, **ok(log_in(club, name))) for name in TWINS}
        assert [member.name for member in members.values()] == TWINS
        assert [challenged(host, name) for name in (*TWINS, "yılmaz", "ΝΊΚΟΣ")] == [*TWINS, "Yılmaz", "Νίκος"]
        assert ok(log_in(club, "IRMAK IŞIK"))["player"]["name"] == "Irmak Işık"
        refused(host.post("/api/tables", {"challenge": "على"}), 404, "no_such_player")  # it could be either

        assert ok(guest.post("/api/accounts", {"name": "Νικος", "password": PASSWORD}))["player"]["name"] == "Νικος"
        assert ok(rename(members["Yılmaz"], "yılmaz"))["name"] == "yılmaz"
        refused(rename(members["Yılmaz"], "Yilmaz"), 409, "name_taken")

        ok(rename(members["Yilmaz"], "Someone Else"))
        ok(members["علي"].post("/api/me/deletion", {"password": PASSWORD}))
        for name in ("Yilmaz", "Yılmaz", "علي", "Νικὸς"):
            refused(club.stranger.post("/api/guests", {"name": name}), 409, "name_taken")
            refused(rename(host, name), 409, "name_taken")
        assert [challenged(host, name) for name in ("YILMAZ", "علي")] == ["yılmaz", "علی"]
        ok(rename(members["Yılmaz"], "Moved On"))
        ok(rename(host, "Yilmaz"))


def test_aliases_searches_and_entrants_fold_as_logins_do(club):
    player = Client.account(club.url, "Δημήτρης۷")
    ok(player.post("/api/library?name=a.mat", content=mat(OPENING_ROW).replace("Ann", "Δημήτρης۷").encode()))
    aliases = ok(player.request("PUT", "/api/me/aliases", {"names": ["ΔΗΜΗΤΡΗΣ7", "Δημήτρης٧"]}))
    (match,) = ok(player.get("/api/library?search=ΜΗΤΡΗΣ7"))["matches"]
    assert (aliases["names"], match["me"]) == (["ΔΗΜΗΤΡΗΣ7"], 0)
    members = ok(Moderator(club).get("/api/moderation/members?name=ΜΗΤΡΗΣ7"))["members"]
    assert [member["id"] for member in members] == [player.id]
    entries = f"/api/tournaments/{create(player, venue='board')['id']}/entries"
    refused(player.post(entries, {"names": ["Δημήτρης", "ΔΗΜΗΤΡΗΣ"]}), 409, "name_taken")
    ok(player.post(entries, {"names": ["José", "Jose"]}))
