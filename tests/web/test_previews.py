"""A shared link unfolds with a title and a picture."""

import html
import io
import re
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.support.clients import give_up, ok, refused, start, step
from tests.support.reviews import uploaded

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
BUSY = "XGID=aa----GDA----A---c-ee----A:1:-1:-1:64:2:4:0:7:10"
MARKUP = '"><b>&{name}'


def tags(club, path, **more):
    page = club.stranger.get(path, **more).text
    assert "<b>&" not in page
    return {name: html.unescape(text) for name, text in re.findall('property="og:(.*?)" content="(.*?)"', page)}


def pictured(club, found):
    """The position that a preview's picture shows."""
    assert club.stranger.get(found["image"].removeprefix(club.url)).content.startswith(b"\x89PNG")
    return ok(club.stranger.get("/api/position", params=parse_qs(urlsplit(found["image"]).query)))


def test_a_table_unfolds_as_it_stands(club):
    ann, bob = club.guest(MARKUP), club.guest("Bob")
    waiting = tags(club, path := f"/t/{ann.open(kind='match', length=5, wager=10)['id']}")
    assert (waiting["title"], waiting["url"]) == (f"{MARKUP} invites you to play backgammon", club.url + path)
    assert waiting["description"] == "Match to 5 · wager 10"
    assert club.stranger.request("HEAD", path).status_code == 200

    table = step(start(ann, bob, cube=False), ann, bob)
    playing = tags(club, path := f"/t/{table['id']}")
    assert (playing["title"], playing["description"]) == (f"{MARKUP} against Bob", "Playing now · Single game")
    shown = pictured(club, playing)
    assert (shown["board"], shown["cube"], shown["turn"]) == (table["board"], None, table["awaiting"]["seat"])
    assert sorted(shown["dice"]) == sorted(table["dice"])

    give_up(table, ann, bob)
    assert tags(club, path)["description"] == "Bob won 1 point · Single game"
    assert tags(club, f"{path}/replay")["title"] == f"Replay: {MARKUP} against Bob"
    review = ok(bob.post(f"/api/tables/{table['id']}/review"))
    assert tags(club, f"/reviews/{review['id']}")["title"] == f"Review: {MARKUP} against Bob"
    upload = uploaded(club.guest(), bob.get(f"/api/tables/{table['id']}/export").content)
    preview = tags(club, f"/reviews/{upload['id']}")
    assert preview["title"].endswith(" against Bob")
    assert pictured(club, preview)["board"] == table["board"]


def test_a_position_and_a_free_board_unfold_with_their_checkers(club):
    position = ok(club.stranger.get("/api/position", params={"id": BUSY}))
    found = tags(club, "/position", params={"id": position["gnubg_id"]})
    assert (found["title"], found["description"]) == ("Orange to play 6-4", "Match to 7 · White 2, Orange 4")
    assert tags(club, found["url"].removeprefix(club.url)) == found
    free = tags(club, f"/t/{club.guest('Cy').open(kind='free', position=BUSY)['id']}")
    assert free["title"] == "Cy's free board"
    for shown in (pictured(club, found), pictured(club, free)):
        assert [shown[part] for part in ("board", "cube", "dice")] == [position[p] for p in ("board", "cube", "dice")]


def test_addresses_are_the_ones_that_others_can_reach(own_club):
    club = own_club(trusted_proxy="127.0.0.1", club_name="The Den")
    home = tags(club, "/", headers={"Host": "den.example", "X-Forwarded-Proto": "https"})
    assert (home["title"], home["url"]) == ("The Den", "https://den.example/")
    assert home["image"].startswith("https://den.example/api/position.png?id=")


def test_the_public_address_comes_first(own_club):
    home = tags(own_club(public_url="https://club.example"), "/", headers={"Host": "inside:8000"})
    assert {urlsplit(home[tag])[:2] for tag in ("url", "image")} == {("https", "club.example")}


def test_both_pictures_put_each_checker_in_the_same_place(club):
    svg, png = (club.stranger.get(f"/api/position.{kind}", params={"id": OPENING}) for kind in ("svg", "png"))
    assert {reply.headers["cross-origin-resource-policy"] for reply in (svg, png)} == {"cross-origin"}
    assert club.stranger.get("/").headers["cross-origin-resource-policy"] == "same-origin"
    picture, scale = Image.open(io.BytesIO(png.content)), 582 / 720
    assert picture.size == (1200, 630)
    seen = [
        picture.getpixel((600 + (float(rim.get("cx")) - 440) * scale, 24 + float(rim.get("cy")) * scale))
        for rim in ElementTree.fromstring(svg.text).findall("{*}circle[@r='28']")
    ]
    assert seen == [(247, 243, 232)] * 15 + [(240, 131, 32)] * 15


def test_a_plus_in_a_pasted_id_survives_the_address(club):
    assert club.stranger.get("/api/position.svg?id=AwAA+AAAAAAAAA:cAkAAAAAAAAE").status_code == 200


@pytest.mark.parametrize("text", ["", "XGID=nonsense", "<script>:x"])
def test_a_bad_id_is_explained(club, text):
    for kind in ("svg", "png"):
        detail = refused(club.stranger.get(f"/api/position.{kind}", params={"id": text}), 422, "bad_id")["detail"]
    page = club.stranger.get("/position", params={"id": text})
    assert page.status_code == 422
    assert detail in html.unescape(page.text)
