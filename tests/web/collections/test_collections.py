"""Collections: filling, sharing, drilling and moderating them."""

import pytest

from barpoint.club.runtime import limits
from tests.support.clients import give_up, ok, refused, start
from tests.support.moderation import Moderator
from tests.web.collections.test_position_notes import write
from tests.web.drills.test_drills import (
    BEST,
    BOARD,
    OPENING_11,
    OPENING_31,
    OPENING_CUBE,
    add,
    answer,
    names,
    queue,
    with_mistakes,
)

NO_DECISION = f"{BOARD}:1:-1:1:00:0:0:0:0:10"
WORDS = {"title": "<i>Golden</i>", "question": "Which point?", "explanation": "The five-point, always."}


def put(player, collection, xgid, **more):
    return player.request("PUT", f"/api/collections/{collection}/positions", {"id": xgid, **more})


def take_out(player, collection, xgid):
    return player.request("DELETE", f"/api/collections/{collection}/positions", params={"position": xgid})


def collect(player, *xgids, name="Mine"):
    collection = ok(player.post("/api/collections", {"name": name}))["id"]
    for xgid in xgids:
        ok(put(player, collection, xgid))
    return collection


def share(player, collection):
    return player.request("PUT", f"/api/collections/{collection}/link")


def held(player, collection):
    positions = ok(player.get(f"/api/collections/{collection}"))["positions"]
    return [(each["position"]["xgid"], each["title"]) for each in positions]


def test_a_collection_keeps_its_order_and_words_for_its_owner_alone(club):
    player, other = club.guest(), club.guest()
    refused(player.post("/api/collections", {"name": " "}), 422, "bad_text")
    collection = collect(player, OPENING_31, OPENING_11, OPENING_CUBE)
    ok(put(player, collection, OPENING_CUBE, title="Cube", place=0))
    ok(put(player, collection, OPENING_CUBE))
    ok(take_out(player, collection, OPENING_31))
    refused(put(player, collection, OPENING_11, question="x" * 301), 422, "bad_text")
    path = f"/api/collections/{collection}"
    ok(player.request("PATCH", path, {"name": "Openings"}))
    for reply in (
        other.get(path),
        other.request("PATCH", path, {"name": "Stolen"}),
        other.request("DELETE", path),
        other.request("DELETE", f"{path}/link"),
        other.get(f"/api/drills?collection={collection}"),
        other.get(f"/api/shared/{collection}"),
        put(other, collection, OPENING_31),
        take_out(other, collection, OPENING_11),
        share(other, collection),
    ):
        refused(reply, 404, "not_found")
    assert held(player, collection) == [(OPENING_CUBE, "Cube"), (OPENING_11, "")]
    (listed,) = ok(player.get("/api/collections"))["collections"]
    assert (listed["name"], listed["size"], listed["link"]) == ("Openings", 2, None)
    assert ok(player.get("/api/notes/position", params={"id": OPENING_11}))["collections"] == [collection]


def test_a_link_gives_no_note_and_no_answer_unasked_and_ends_for_good(club):
    player, friend, stranger = club.guest(), club.guest(), club.stranger
    ok(write(player, OPENING_31, "My secret"))
    shared = ok(player.post("/api/shared", {"id": OPENING_31, **WORDS}))
    link = f"/shared/{shared['link']}"
    page, unasked, asked = (stranger.get(path).text for path in (link, f"/api{link}", f"/api{link}?answers=true"))
    assert 'og:title" content="&lt;i&gt;Golden&lt;/i&gt;"' in page
    assert 'og:description" content="Which point?' in page
    assert ["five-point" in text for text in (page, unasked, asked)] == [False, False, True]
    assert not [text for text in (page, unasked, asked) if "My secret" in text or "8/5" in text or shared["id"] in text]
    refused(put(player, shared["id"], OPENING_11), 409, "not_now")

    copy = ok(friend.post(f"/api{link}/copy"))
    (copied,) = ok(friend.get(f"/api/collections/{copy['id']}"))["positions"]
    assert (copy["link"], copied["explanation"], copied["note"]) == (None, WORDS["explanation"], "")
    assert ok(share(player, shared["id"]))["link"] == shared["link"]
    ok(player.request("DELETE", f"/api/collections/{shared['id']}/link"))
    assert ok(share(player, shared["id"]))["link"] != shared["link"]
    assert [stranger.get(path).status_code for path in (link, f"/api{link}")] == [404, 404]


def test_moderators_get_the_reported_words_and_can_silence_take_down_and_ban(club):
    author, reader, moderator = club.account(), club.guest(), Moderator(club)
    collection, private, another = collect(author, OPENING_11), collect(author), collect(author)
    ok(put(author, collection, OPENING_31, question="Rude"))
    link, other_link = (ok(share(author, each))["link"] for each in (collection, another))
    refused(reader.post("/api/reports", {"player": moderator.id, "link": link}), 404, "not_found")
    ok(reader.post("/api/reports", {"player": author.id, "link": link, "position": OPENING_31}))
    ok(put(author, collection, OPENING_31, question="Polite"))
    (report,) = [each for each in moderator.see("reports")["reports"] if each["link"] == link]
    assert report["quoted"] == "Mine\nRude"

    ok(moderator.on(author, "silence", minutes=5))
    for reply in (
        put(author, collection, OPENING_31, question="Rude"),
        author.request("PATCH", f"/api/collections/{collection}", {"name": "Rude"}),
        author.post("/api/shared", {"id": OPENING_31}),
        share(author, private),
    ):
        refused(reply, 403, "silenced")
    ok(put(author, private, OPENING_31, question="To myself"))
    ok(write(author, OPENING_31, "To myself"))

    refused(reader.post(f"/api/moderation/shared/{link}/take-down", {"reason": "Mine"}), 403, "not_moderator")
    ok(moderator.act(f"shared/{link}/take-down"))
    refused(reader.get(f"/api/shared/{link}"), 404, "not_found")
    refused(share(author, collection), 403, "taken_down")
    assert (len(held(author, collection)), moderator.log_of(author)) == (2, ["silence", "link_taken_down"])
    ok(reader.get(f"/api/shared/{other_link}"))
    ok(moderator.on(author, "ban"))
    refused(reader.get(f"/api/shared/{other_link}"), 404, "not_found")


def test_a_collection_is_drilled_apart_from_my_own_drills(club):
    player = club.guest()
    collection = collect(player, OPENING_CUBE, NO_DECISION, OPENING_31, OPENING_11)
    assert names(player, collection=collection) == [OPENING_CUBE, OPENING_31, OPENING_11]
    ok(put(player, collection, OPENING_31, **WORDS))
    deck = queue(player, collection=collection)
    assert [(drill["title"], drill["question"]) for drill in deck["drills"][:2]] == [
        ("", ""),
        (WORDS["title"], WORDS["question"]),
    ]
    assert deck["collection_name"] == "Mine"
    assert WORDS["explanation"] not in str(deck)
    assert ok(answer(player, OPENING_31, steps=BEST, deck="collection"))["right"]
    assert ok(answer(player, OPENING_CUBE, choice="double", deck="collection"))["due_in_ms"] == 600_000
    refused(answer(player, NO_DECISION, deck="collection"), 422, "no_decision")
    deck = queue(player, collection=collection)
    assert (deck["new"], deck["later"], queue(player)["later"]) == (1, 2, 0)
    club.sql(f"UPDATE drills SET due_at = 1 WHERE player = {player.id} AND xgid = '{OPENING_31}'")
    assert (names(player, collection=collection), names(player)) == ([OPENING_31, OPENING_11], [])

    assert ok(add(player, OPENING_31))["answers"] == 1
    ok(player.request("DELETE", f"/api/collections/{collection}"))
    assert [drill["xgid"] for drill in ok(player.get("/api/me/data"))["drills"]] == names(player) == [OPENING_31]


@pytest.mark.sqlite_only
def test_a_deck_hides_none_of_my_mistakes(club):
    player, _, play, _ = with_mistakes(club)
    ok(answer(player, play["position"]["xgid"], deck="collection"))
    club.sql(f"UPDATE drills SET due_at = 1 WHERE player = {player.id}")
    assert (queue(player)["due"], queue(player)["new"]) == (1, 1)


@pytest.mark.sqlite_only
def test_all_is_closed_during_staked_play_but_ending_a_link(club):
    player, rival = club.account(), club.account()
    collection = collect(player, OPENING_31)
    link = ok(share(player, collection))["link"]
    paths = "notes", f"notes/position?id={OPENING_31}", "collections", f"collections/{collection}", f"shared/{link}"
    paths += f"drills?collection={collection}", "drills?openings=money", "openings"
    table = start(player, rival, wager=1)
    for reply in (
        *(player.get(f"/api/{path}") for path in paths),
        write(player, OPENING_31, "Now"),
        put(player, collection, OPENING_11),
        player.post(f"/api/shared/{link}/copy"),
    ):
        refused(reply, 409, "playing_for_stakes")
    ok(player.request("DELETE", f"/api/collections/{collection}/link"))
    give_up(table, player, rival)
    assert held(player, collection) == [(OPENING_31, "")]


@pytest.mark.sqlite_only
def test_collections_are_limited(club, monkeypatch):
    player = club.guest()
    full, spare = collect(player, OPENING_31, OPENING_11), collect(player)
    link = ok(share(player, full))["link"]
    monkeypatch.setattr(club.node.limits, "enabled", True)
    for name, most in {"COLLECTION_SIZE": 2, "COLLECTED": 3, "COLLECTIONS": 3}.items():
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=most))
    refused(put(player, full, OPENING_CUBE), 429, "too_many")
    refused(player.post(f"/api/shared/{link}/copy"), 429, "too_many")
    ok(put(player, spare, OPENING_31))
    refused(put(player, spare, OPENING_11), 429, "too_many")
    ok(put(player, full, OPENING_31, title="Still editable"))
    collect(player)
    refused(player.post("/api/collections", {"name": "Fourth"}), 429, "too_many")


def test_they_outlast_a_merge_are_in_my_data_and_go_with_my_account(club):
    player, moderator = club.guest(), Moderator(club)
    ok(write(player, OPENING_31, "Mine"))
    link = ok(player.post("/api/shared", {"id": OPENING_31, **WORDS}))["link"]
    data = ok(player.get("/api/me/data"))
    assert (data["notes"][0]["text"], data["collections"][0]["positions"][0]["question"]) == ("Mine", "Which point?")

    account = club.account()
    ok(write(account, OPENING_31, "Kept"))
    collection = collect(account, OPENING_31)
    ok(moderator.post(f"/api/moderation/members/{moderator.add_member().id}/merge", {"into": account.id}))
    assert ok(account.get(f"/api/collections/{collection}"))["positions"][0]["note"] == "Kept"

    ok(player.post("/api/me/deletion", {}))
    refused(club.stranger.get(f"/api/shared/{link}"), 404, "not_found")
    assert [club.sql(f"SELECT id FROM {name} WHERE player = {player.id}") for name in ("notes", "collections")] == [
        [],
        [],
    ]
