"""Downloads, the library, pictures and the study pages, for the games that have no XGID."""

import io
import zipfile
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image

from tests.support.clients import Client, give_up, ok, refused, start, step
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

PINS = "plakoto:24x12,13,6p,5:24x13,20p,19:65"


def tavli_match(ann, bo):
    """Three games, each given up after a few plays."""
    table = start(ann, bo, variant="tavli", length=3)
    while table["status"] == "playing":
        for _ in range(4):
            table = step(table, ann, bo)
        if table["awaiting"]["seat"] == "white":
            table = step(table, ann, bo)
        table = give_up(table, bo, ann)
    return table


@pytest.mark.both_databases
def test_a_match_downloads_as_text_and_another_player_uploads_it(club):
    ann, bo, cy = (Client.guest(club.url, name) for name in ("Ann", "Bo", "Cy"))
    table = tavli_match(ann, bo)
    path = f"/api/tables/{table['id']}/export"
    for ending in ("mat", "sgf"):
        assert "Tavli has no .mat" in refused(ann.get(f"{path}?format={ending}"), 422, "not_in_this_game")["detail"]
    file = ann.get(path)
    assert f"{table['id']}.txt" in file.headers["content-disposition"]
    assert ok(ann.post("/api/library", content=file.content))["duplicates"] == 1

    [upload] = ok(cy.post("/api/library", content=file.content))["added"]
    assert ok(cy.get(f"/api/reviews/{upload}/replay")) == ann.read(table, "replay")
    assert [game["variant"] for game in ann.read(table, "replay")["games"]] == ["tavla", "plakoto", "fevga"]
    assert 'content="Review: Ann against Bo"' in cy.get(f"/reviews/{upload}").text
    review = until(lambda: ok(cy.get(f"/api/reviews/{upload}"))["result"], seconds=120)
    assert (review["engine"], len(review["games"])) == ("own", 3)
    for player, name in ((ann, table["id"]), (cy, upload)):
        [listed] = ok(player.get("/api/library"))["matches"]
        assert (listed["variant"], listed["features"]) == ("tavli", [])
        assert ok(player.get("/api/library/summary"))["waiting"] == 0
        assert player.get(f"/api/library/{name}/export").content == file.content
        refused(player.get(f"/api/library/{name}/export?format=mat"), 422, "not_in_this_game")
        with zipfile.ZipFile(io.BytesIO(player.get("/api/library.zip").content)) as archive:
            assert archive.read(f"barpoint-{name}.txt") == file.content
    assert ok(cy.get("/api/me/data"))["uploads"][0]["match"]["variant"] == "tavli"


def test_a_link_names_and_pictures_its_game(club):
    ann, bo = Client.guest(club.url, "Ayşe"), Client.guest(club.url, "Nikos")
    page = ann.get(f"/t/{ann.open(variant='fevga')['id']}").text
    assert "Ayşe invites you to play Fevga" in page
    assert "position.png?id=fevga%3A24x15%3A24x15" in page
    table = start(ann, bo, variant="tavli", length=3)
    table = give_up(table, *((ann, bo) if table["awaiting"]["seat"] == "white" else (bo, ann)))
    page = ann.get(f"/t/{table['id']}").text
    assert "Tavli · Plakoto" in page
    assert "position.png?id=plakoto%3A24x15%3A24x15" in page


def checkers_in(svg):
    """Each checker's colour and centre, found by its rim."""
    rims = {"#7c7a74": "white", "#784210": "orange"}
    discs = (each.attrib for each in fromstring(svg) if each.get("fill") in rims)
    return [(rims[disc["fill"]], float(disc["cx"]), float(disc["cy"])) for disc in discs]


def test_a_diagram_draws_its_own_game(club):
    def drawn(text):
        return Client(club.url).get("/api/position.svg", params={"id": text}).text

    pinned, pinner = checkers_in(svg := drawn("plakoto:6p:19"))
    assert (pinned[:2], pinner[0]) == (("white", pinner[1]), "orange")
    assert pinned[2] > pinner[2]
    assert ">Plakoto<" in svg
    # Going the same way round, orange's 24 is white's 12.
    assert checkers_in(drawn("fevga:1:24"))[1][1:] == checkers_in(drawn("fevga:12:1"))[0][1:]
    assert ">Standard<" not in drawn("standard:6:6")
    picture = Client(club.url).get("/api/position.png", params={"id": "long_nardy:24x15:24x15"})
    assert Image.open(io.BytesIO(picture.content)).size == (1200, 630)


def test_a_position_has_a_page_a_note_and_a_place_in_a_collection(club):
    ann = Client.account(club.url, "Di")
    page = ann.get("/position", params={"id": PINS}).text
    assert "Copy XGID" not in page
    ok(ann.request("PUT", "/api/notes", {"id": PINS, "text": "Keep the pin"}))
    assert ok(ann.get("/api/notes/position", params={"id": f"{PINS}:turn=orange"}))["text"] == "Keep the pin"
    shared = ok(ann.post("/api/shared", {"id": PINS}))
    [held] = ok(ann.get(f"/api/collections/{shared['id']}"))["positions"]
    assert (held["position"]["position_id"], held["note"]) == (PINS, "Keep the pin")
    assert "position.png?id=plakoto" in ann.get(f"/shared/{shared['link']}").text
    assert ok(ann.get("/api/rollouts", params={"id": PINS}))["rollouts"] == []
    assert ok(ann.get("/api/me/data"))["notes"][0]["xgid"] == PINS
