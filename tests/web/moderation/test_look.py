"""A club's name, headline, colour and logo, wherever they show."""

import re
from base64 import b64encode
from hashlib import sha256

from PIL import Image

from tests.support.clients import ok
from tests.support.moderation import Moderator
from tests.support.pictures import opened, picture
from tests.support.waiting import until

LOOK = {"name": "The <Den>", "headline": "Tuesdays at {eight}", "accent": "#C8102E"}


def upload(moderator, content):
    return moderator.post("/api/moderation/logo", content=content)


def sheet_of(club):
    return club.stranger.get(re.search(r'stylesheet" href="(.+?)"', club.stranger.get("/").text)[1]).text


def test_the_look_shows_everywhere_and_can_be_taken_back(club, moderator):
    get, table = club.stranger.get, moderator.open()
    ok(moderator.request("PUT", "/api/leaderboard/embed"))
    paths = "/", "/manifest.webmanifest", "/embed/leaderboard", "/api/club"
    before, plain_sheet = [get(path).text for path in paths[:3]], sheet_of(club)
    ok(moderator.act("look", "PATCH", **LOOK))
    ok(upload(moderator, picture()))

    home, manifest, embed, about = (get(path) for path in paths)
    assert {field: about.json()[field] for field in LOOK} == LOOK | {"accent": "#c8102e"}
    assert 'og:title" content="The &lt;Den&gt;"' in home.text
    assert 'og:description" content="Tuesdays at {eight}"' in home.text
    assert "Tuesdays at {eight}</h1>" in home.text
    assert "icon.svg" not in home.text
    assert opened(get(re.search(r'og:image" content="http.+?(/look/.+?)"', home.text)[1]).content).format == "JPEG"
    assert "/api/position.png" in get(f"/t/{table['id']}").text
    manifest = manifest.json()
    assert (manifest["name"], manifest["description"]) == (LOOK["name"], LOOK["headline"])
    assert [opened(get(icon["src"]).content).size for icon in manifest["icons"]] == [(192, 192), (512, 512)]
    style = re.search("<style>(.*)</style>", embed.text, re.DOTALL)[1]
    assert b64encode(sha256(style.encode()).digest()).decode() in embed.headers["content-security-policy"]
    for shown in (style, sheet_of(club).removeprefix(plain_sheet), home.text):
        assert manifest["theme_color"] in shown
    assert "data:image/webp" in embed.text

    first = about.json()["logo"]
    assert "immutable" in get(first).headers["cache-control"]
    ok(upload(moderator, picture(Image.new("RGB", (9, 9), "blue"))))
    second = ok(get("/api/club"))["logo"]
    assert second != first
    assert (get(first).content, get(first).headers["cache-control"]) == (get(second).content, "no-store")

    ok(moderator.act("look", "PATCH", name=" ", headline="", accent=""))
    ok(moderator.request("DELETE", "/api/moderation/logo"))
    assert ([get(path).text for path in paths[:3]], sheet_of(club)) == (before, plain_sheet)
    assert get(second).status_code == 404
    kinds = [act["kind"] for act in reversed(moderator.see("log")["acts"])]
    assert kinds[-9:] == ["club_name", "headline", "accent", "logo", "logo", "club_name", "headline", "accent", "logo"]


def test_a_refused_change_names_its_cause_and_changes_nothing(club, moderator):
    for field, text in {"name": "n" * 61, "headline": "h" * 81, "accent": "#123456;}"}.items():
        reply = moderator.act("look", "PATCH", **LOOK | {field: text})
        assert (reply.status_code, reply.json()["field"]) == (422, field)
    assert "scripts" in upload(moderator, b"<svg/>").json()["detail"]
    assert "20 MB" in upload(moderator, iter([bytes(10**6)] * 21)).json()["detail"]
    assert [ok(club.stranger.get("/api/club"))[field] for field in (*LOOK, "logo")] == ["Barpoint", "", "", ""]


def test_a_chosen_name_replaces_the_hosts_on_every_node_and_after_a_restart(own_club):
    club = own_club(club_name="The host's")
    other = own_club(club_name="The host's")
    moderator = Moderator(club)

    def name_at(node):
        return ok(node.stranger.get("/manifest.webmanifest"))["name"]

    ok(moderator.act("look", "PATCH", name="Ours"))
    until(lambda: name_at(other) == "Ours")
    other.stop()
    other.start()
    assert name_at(other) == "Ours"
    ok(moderator.act("look", "PATCH", name=""))
    assert name_at(club) == "The host's"
