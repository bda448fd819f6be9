"""A moderator chooses which games the club offers."""

import pytest

from barpoint.rules.variants import VARIANTS
from tests.support import seasons
from tests.support.clients import give_up, ok, refused, start
from tests.support.moderation import Moderator
from tests.support.official import member_account
from tests.support.tournaments import create, path


@pytest.fixture(scope="module")
def moderator(club):
    return Moderator(club)


@pytest.fixture
def offer(moderator):
    def choose(*games):
        return moderator.act("games", "PUT", games=games)

    yield choose
    ok(choose(*VARIANTS))


def test_every_game_is_offered_until_a_moderator_chooses(club, moderator, offer):
    assert ok(club.stranger.get("/api/club"))["games"] == list(VARIANTS)
    refused(club.account().request("PUT", "/api/moderation/games", {"games": ["standard"]}), 403, "not_moderator")
    refused(offer("tavla"), 422, "bad_option")
    refused(offer("standard", "chess"), 422, "malformed")
    for _ in range(2):
        ok(offer("tavla", "standard"))
    assert ok(club.stranger.get("/api/club"))["games"] == ["standard", "tavla"]
    assert [act["detail"] for act in moderator.see("log")["acts"] if act["kind"] == "games"] == ["standard, tavla"]
    home = club.stranger.get("/").text
    assert ("Tavla" in home, "Plakoto" in home) == (True, False)


def test_nothing_new_starts_in_a_game_that_is_not_offered_and_what_has_begun_goes_on(club, moderator, offer):
    ann, bob = member_account(club), member_account(club)
    running, cup = start(ann, bob, variant="fevga"), create(moderator, variant="fevga")
    ok(offer("standard", "tavla"))
    event = {"name": "Cup", "format": "swiss"}
    casual = {"opponent": bob.id, "won": True, "length": 3}
    for route, body in {"tables": {}, "pairings": {}, "tournaments": event, "me/casual-matches": casual}.items():
        refused(ann.post(f"/api/{route}", {**body, "variant": "fevga"}), 422, "not_offered")
        ok(ann.post(f"/api/{route}", {**body, "variant": "tavla"}))
    refused(seasons.league(moderator, [ann, bob], terms={"venue": "board", "variant": "fevga"}), 422, "not_offered")
    refused(moderator.request("PATCH", path(cup), {"variant": "plakoto"}), 422, "not_offered")
    assert ok(moderator.request("PATCH", path(cup), {"length": 3, "variant": "fevga"}))["terms"]["length"] == 3
    assert give_up(running, ann, bob)["status"] == "finished"
    refused(ann.post(f"/api/tables/{running['id']}/rematch", {}), 422, "not_offered")
    ok(ann.post(f"/api/tables/{give_up(start(ann, bob), ann, bob)['id']}/rematch", {}))
