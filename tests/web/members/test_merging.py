"""Merging two records of one person."""

import pytest
from sqlalchemy import Integer, func, select

from barpoint.store.db import schema
from barpoint.store.merging import player_columns
from tests.store.contents import contents
from tests.support import seasons, tournaments
from tests.support.audit import find_faults
from tests.support.clients import PASSWORD, give_up, ok, refused, start
from tests.support.waiting import until

WORDS_FOR_A_PLAYER = (
    "player",
    "opponent",
    "white",
    "orange",
    "invited",
    "director",
    "moderator",
    "member",
    "_by",
    "into",
)
# Who has a page open, which a member with no login never has; and the act that closed a report.
NOT_MOVED = {"presence.player", "reports.closed_by"}


def merge(moderator, gone, kept, **query):
    return moderator.post(f"/api/moderation/members/{gone.id}/merge", {"into": kept.id}, params=query)


def profile(club, player):
    return ok(club.stranger.get(f"/api/players/{player.id}"))


def test_every_column_that_holds_a_player_is_merged():
    columns = [column for table in schema.metadata.tables.values() for column in table.columns]
    holding = {
        str(each) for each in columns if isinstance(each.type, Integer) and each.name.endswith(WORDS_FOR_A_PLAYER)
    }
    assert holding - {str(column) for column in player_columns()} == NOT_MOVED


def test_the_address_of_a_merged_record_leads_to_the_one_that_stays(club, moderator):
    first, second, kept = moderator.add_member(), moderator.add_member(), club.account()
    ok(merge(moderator, first, second))
    ok(merge(moderator, second, kept))
    for gone in (first, second):
        assert club.stranger.get(f"/players/{gone.id}").headers["location"] == f"/players/{kept.id}"
    assert club.stranger.get(f"/players/{kept.id}").status_code == 200


def test_everything_moves_to_the_record_that_stays(club, moderator):
    gone, kept, rival = moderator.add_member(rating=1700, experience=50), club.account(), club.account()
    season = seasons.create(moderator)
    for player in (gone, kept):
        seasons.evening(moderator, [player, rival], rated=True, season=season["id"], name=f'"player":{gone.id},')
    give_up(start(kept, rival, rated=True), rival, kept)
    online = tournaments.create(moderator, fee=10)
    ok(tournaments.enter(moderator, online, players=[gone.id, rival.id]))
    tournaments.ruled_to_the_end(moderator, ok(moderator.post(tournaments.path(online, "/start"), {})))
    for player in (gone, kept):
        ok(rival.request("PUT", f"/api/me/ignored/{player.id}", {"how": "mute"}))
    password_link = ok(moderator.on(gone, "link"))["token"]
    until(lambda: not club.sql("SELECT id FROM outbox"))
    one, other, rivals_rating = profile(club, gone), profile(club, kept), rival.me()["rating"]
    points = {player: total for _, player, total in seasons.table(seasons.read(rival, season))}
    owned = sum(tokens for (tokens,) in club.sql(f"SELECT tokens FROM players WHERE id IN ({gone.id}, {kept.id})"))

    before = contents(club.database)["results"]
    preview = ok(merge(moderator, gone, kept, preview=True))
    assert contents(club.database)["results"] == before
    assert ok(merge(moderator, gone, kept)) == preview

    merged = profile(club, kept)
    assert merged["rating"] == pytest.approx(one["rating"] + other["rating"] - 1500) == preview["merged"]["rating"]
    assert merged["experience"] == one["experience"] + other["experience"] == preview["merged"]["experience"]
    assert len(merged["tournaments"]) == preview["merged"]["events"] == 3
    assert merged["trophies"] == {kind: one["trophies"][kind] + count for kind, count in other["trophies"].items()}
    assert seasons.table(seasons.read(rival, season))[0] == (1, kept.id, points[gone.id] + points[kept.id])
    assert (kept.me()["tokens"], rival.me()["rating"]) == (owned, rivals_rating)
    assert tournaments.read(rival, {"id": merged["tournaments"][-1]["id"]})["name"] == f'"player":{gone.id},'
    assert (kept.name in moderator.roster(), moderator.log_of(kept)[-1]) == (True, "merge")
    refused(club.stranger.post("/api/links/reset", {"token": password_link, "password": PASSWORD}), 404, "link_gone")
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []
        left = [each for each in player_columns() if connection.scalar(select(func.count()).where(each == gone.id))]
    assert left == []


@pytest.mark.sqlite_only
def test_of_two_starting_ratings_the_one_of_the_record_that_stays_counts(moderator):
    gone, kept = moderator.add_member(rating=1700, experience=50), moderator.add_member(rating=1400, experience=9)
    ok(merge(moderator, gone, kept))
    assert [(each["rating"], each["experience"]) for each in moderator.roster(name=kept.name).values()] == [(1400, 9)]
    refused(merge(moderator, gone, kept), 404, "not_found")


@pytest.mark.sqlite_only
def test_what_cannot_be_one_person_is_refused_by_its_cause(club, moderator):
    ann, bo, cy, di = (moderator.add_member() for _ in range(4))
    account = club.account()
    seasons.evening(moderator, [ann, bo], name="Tuesday")
    online = tournaments.create(moderator)
    ok(tournaments.enter(moderator, online, players=[cy.id, club.account().id]))
    ok(moderator.post(tournaments.path(online, "/start"), {}))
    ok(moderator.on(di, "ban"))
    for gone, kept, cause in (
        (ann, ann, "two different"),
        (ann, bo, "both entered in Tuesday"),
        (account, club.account(), "has a login"),
        (cy, account, "A table is waiting"),
        (di, account, "is banned"),
    ):
        assert cause in refused(merge(moderator, gone, kept), 409, "cannot_merge")["detail"]
    refused(merge(moderator, ann, club.guest()), 409, "account_needed")
