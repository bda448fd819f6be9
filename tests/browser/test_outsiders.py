"""What a profile and shared insights lead to, for someone who is not their owner."""

from playwright.sync_api import expect

from tests.support.clients import give_up, ok, start
from tests.support.reviews import finished
from tests.web.library.test_library import add, call_me, mat


def test_a_private_game_is_on_a_profile_with_a_link_only_for_its_players(visit, pair):
    private, public = (give_up(start(*pair, public=listed), *pair)["id"] for listed in (False, True))
    for reader, linked in ((None, [public]), (pair[0], [public, private])):
        page = visit(reader).go(f"/players/{pair[1].id}")
        expect(page["#games .won"]).to_have_count(2)
        assert [link.get_attribute("href") for link in page["#games a.won"].all()] == [
            f"/t/{each}/replay" for each in linked
        ]


def test_a_shared_mistake_from_an_upload_opens_as_a_position(working_engine, visit, pair):
    owner = pair[0]
    call_me(owner, "Zoë")
    finished(owner, {"id": add(owner, mat())["added"][0]})
    ok(owner.request("PUT", "/api/me/insights", {"shared": True}))
    page = visit().go(f"/insights?player={owner.id}")
    page["#totals button >> nth=0"].click()
    page[".positions a"].click()
    page.page.wait_for_url("**/position?id=*")
