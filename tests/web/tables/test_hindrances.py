"""A challenge that cannot be accepted is not offered, and its host is told."""

import pytest

from barpoint.club.runtime import limits
from tests.support.clients import give_up, ok, refused, start
from tests.support.notices import notices_of, settled, unread
from tests.web.tables.test_seating import lobby


def hindrance(player, table):
    found = player.read(table, "stakes")["hindrance"]
    return found and found["code"]


def in_lobby(player, table):
    return next(entry["hindrance"] for entry in lobby(player)["mine"] if entry["id"] == table["id"])


def kinds_about(club, player, table):
    settled(club, "'check_challenges'")
    notices = notices_of(club, player)["notices"]
    return [notice["kind"] for notice in notices if notice["table"] == table["id"] and not notice["read"]]


@pytest.fixture
def strict(own_club, monkeypatch):
    monkeypatch.setattr(limits, "RATED_BY_PAIR", limits.RATED_BY_PAIR._replace(most=1))
    return own_club(no_rate_limits=False)


def test_the_daily_limit_stops_rated_challenges_and_rematches_until_it_lifts(strict):
    ann, bob = strict.account(), strict.account()
    rated, unrated = (ann.open(challenge=bob.name, rated=rated, turn_days=3) for rated in (True, False))
    assert (hindrance(bob, rated), kinds_about(strict, bob, rated)) == (None, ["challenge"])
    played = give_up(start(ann, bob, rated=True), ann, bob)

    assert [kinds_about(strict, player, rated) for player in (ann, bob)] == [["unplayable"], []]
    assert [kinds_about(strict, player, unrated) for player in (ann, bob)] == [[], ["challenge"]]
    assert [hindrance(player, table) for player in (ann, bob) for table in (rated, played)] == ["too_many"] * 4
    assert (in_lobby(bob, rated), in_lobby(bob, unrated)) == ("too_many", None)
    refused(ann.post("/api/tables", {"challenge": bob.name, "rated": True}), 429, "too_many")
    refused(bob.post(f"/api/tables/{played['id']}/rematch", {}), 429, "too_many")

    strict.sql("UPDATE tables SET started_at = 1 WHERE started_at IS NOT NULL")
    assert (in_lobby(bob, rated), hindrance(ann, played)) == (None, None)
    ok(bob.join(rated))
    assert kinds_about(strict, ann, rated) == ["paired"]


def test_a_host_whose_tokens_go_into_play_is_told_once_and_can_be_offered_less(club, pair):
    ann, bob = pair
    dear, cheap = (ann.open(challenge=bob.name, wager=wager) for wager in (300, 10))
    for _ in range(2):
        start(ann, club.guest(), wager=10)
    assert [kinds_about(club, ann, table) for table in (dear, cheap)] == [["unplayable"], []]
    texts = [notice["text"] for notice in notices_of(club, ann)["notices"]]
    assert f"Your challenge to {bob.name} cannot be accepted as it stands." in texts
    assert (hindrance(bob, dear), unread(club, bob)) == ("cannot_cover", ["challenge"] * 2)
    assert ann.me().items() >= {"tokens": 680, "held": 320, "owned": 1000}.items()
    ok(bob.join(dear, wager=5))


def test_a_block_shows_wherever_a_game_would_be_offered(club, pair):
    (ann, bob), third = pair, club.guest()
    played, open_table = give_up(start(*pair), *pair), ann.open()

    def seen_by(player):
        blocked = ok(player.get(f"/api/me/against/{ann.id}"))["blocked"]
        return blocked, lobby(player)["kept_apart"], hindrance(player, open_table)

    ok(ann.request("PUT", f"/api/me/ignored/{bob.id}", {"how": "block"}))
    with ann.live() as socket:
        socket.next("lobby", lambda view: any(card["id"] == ann.id for card in view["online"]))
        assert (seen_by(bob), seen_by(third)) == ((True, [ann.id], "blocked"), (False, [], None))
    assert hindrance(bob, played) == "blocked"
