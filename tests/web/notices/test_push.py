"""Web Push, against a service on loopback. The browser makers' hosts are only ever compared with, never called."""

import re

import pytest

from barpoint.club.notices.push_sender import Tokens
from barpoint.club.push_addresses import NO_CONTACT, accepted_contact, allowed_origin
from barpoint.store import push
from barpoint.store.admin.copy import transfer
from barpoint.store.db.migrate import open_database
from tests.support.clients import PASSWORD, Client, ok, refused, start, step
from tests.support.club import RunningClub
from tests.support.moderation import Moderator
from tests.support.notices import notices_of, settled
from tests.support.pictures import opened, picture
from tests.support.pseudo import TAG, latin_in, pseudo_language
from tests.support.push import PushService
from tests.support.waiting import until


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    running = PushService(tmp_path_factory.mktemp("push"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(running.certificate))
        yield running
    running.stop()


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def club(request, service, tmp_path_factory):
    sqlite = f"sqlite:///{tmp_path_factory.mktemp('club') / 'club.db'}"
    url = sqlite if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    running = RunningClub(url, push_hosts=service.host, no_auto_review=True)
    yield running
    running.stop()


def subscribed(service, player, **more):
    device = service.device()
    assert player.request("PUT", "/api/me/push", device.subscription, **more).status_code == 204
    return device


def all_sent(club):
    settled(club, "'note_change', 'push'")


def addresses(player):
    return [each["endpoint"] for each in ok(player.get("/api/me/data"))["push"]]


def test_a_message_is_signed_and_encrypted_and_a_table_keeps_its_topic(club, service, pair):
    host, guest = pair
    device = subscribed(service, guest)
    ok(guest.request("PUT", "/api/me/push", device.subscription))
    table = host.open(challenge=guest.name)
    first = device.delivery()
    assert first.message == notices_of(club, guest)["notices"][0] | {"title": "Barpoint"}
    assert (first.key, first.claims["sub"]) == (
        ok(host.get("/api/club"))["push_key"],
        NO_CONTACT,
    )
    assert 0 < int(first.headers["TTL"]) <= 86_400
    assert re.fullmatch(r"[\w-]{1,32}", first.headers["Topic"])
    table = guest.do(host.do(ok(guest.join(table)), "ready", seed="w"), "ready", seed="o")
    host.do(guest.do(table, "give_up", kind="normal"), "accept")
    assert device.delivery(2).headers["Topic"] == first.headers["Topic"]
    host.open(challenge=guest.name)
    assert device.delivery(3).headers["Topic"] != first.headers["Topic"]
    assert device.delivery(3).headers["Authorization"] == first.headers["Authorization"]
    all_sent(club)
    assert len(device.requests) == 3


def test_a_token_is_kept_for_hours_and_replaced_long_before_it_runs_out():
    tokens, apple = Tokens(bytes([1] * 32)), ("https://push.example", NO_CONTACT)
    first = tokens.headers(*apple, now=0)
    assert tokens.headers("https://other.example", NO_CONTACT, now=1) != first
    assert tokens.headers(*apple, now=3600) == first != tokens.headers(*apple, now=7 * 3600)


def test_the_contact_is_the_club_s_address_only_if_that_is_public(club, service, pair):
    device = subscribed(service, pair[1], headers={"Host": "club.example.org"})
    pair[0].open(challenge=pair[1].name)
    assert device.delivery().claims["sub"] == "https://club.example.org"
    private = ("localhost", "LOCALHOST:8000", "a.localhost", "laptop", "laptop.local", "192.168.1.2:8443", "[::1]")
    assert {accepted_contact(f"https://{host}") for host in private} == {NO_CONTACT}


def test_gone_subscriptions_end_and_no_redirect_is_followed(club, service, pair):
    elsewhere = service.device()
    devices = {status: subscribed(service, pair[1]) for status in (404, 410, 307, 413)}
    for status, device in devices.items():
        device.answers.append((status, {"Location": elsewhere.subscription["endpoint"]}))
    pair[0].open(challenge=pair[1].name)
    all_sent(club)
    assert [len(device.requests) for device in (*devices.values(), elsewhere)] == [1, 1, 1, 1, 0]
    assert set(addresses(pair[1])) == {devices[status].subscription["endpoint"] for status in (307, 413)}


@pytest.mark.parametrize("status", [429, 406])
def test_a_busy_service_is_left_alone_for_as_long_as_it_asks(club, service, pair, status):
    device = subscribed(service, pair[1])
    device.answers += [(status, {"Retry-After": "600"}), (503, {})]

    def waiting(count):
        later = "SELECT id FROM outbox WHERE kind = 'push' AND retry > (SELECT club_ms + 500000 FROM clock)"
        until(lambda: len(club.sql(later)) == count)

    for count in (1, 2):
        pair[0].open(challenge=pair[1].name)
        waiting(count)
    assert len(device.requests) == 1
    club.skip(601)
    until(lambda: club.skip(1) or len(device.requests) >= 4)  # the 503 is tried again after a pause
    all_sent(club)
    assert len(device.requests) == 4


def test_a_service_that_hangs_delays_no_move_and_no_other_push(club, service, pair):
    hanging, quick = subscribed(service, pair[1]), subscribed(service, pair[1])
    hanging.answering.clear()
    pair[0].open(challenge=pair[1].name)
    hanging.delivery()
    step(start(*pair), *pair)
    pair[0].open(challenge=pair[1].name)
    quick.delivery(2)
    hanging.answering.set()
    all_sent(club)


def test_the_hosts_page_says_how_the_last_push_went(own_club, service):
    club = own_club(push_hosts=service.host, public_url="https://club.example")
    moderator = Moderator(club)
    assert "None has been sent" in moderator.get("/moderation/host").text
    device = subscribed(service, moderator)
    device.answers.append((403, {}))
    for words in ("HTTP 403", "accepted the last one"):
        club.guest().open(challenge=moderator.name)
        all_sent(club)
        html = moderator.get("/moderation/host").text
        assert words in html
        assert device.path not in html


def test_a_silenced_kind_is_listed_but_not_pushed(club, service, pair):
    device = subscribed(service, pair[1])
    ok(pair[1].request("PATCH", "/api/me", {"preferences": {"silenced": ["challenge"]}}))
    pair[0].open(challenge=pair[1].name)
    all_sent(club)
    assert (device.requests, notices_of(club, pair[1])["unread"]) == ([], 1)


def test_a_subscription_ends_with_its_login_or_passes_to_the_browsers_next_player(club, service):
    member, other = club.account(), club.guest()
    second = Client(club.url, **ok(club.stranger.post("/api/logins", {"name": member.name, "password": PASSWORD})))
    kept, _ = subscribed(service, member), subscribed(service, second)
    ok(second.request("DELETE", "/api/logins"))
    assert addresses(member) == [kept.subscription["endpoint"]]
    ok(other.request("PUT", "/api/me/push", kept.subscription))
    assert (addresses(member), len(addresses(other))) == ([], 1)
    newest = [subscribed(service, other).subscription["endpoint"] for _ in range(push.MOST_SUBSCRIPTIONS)]
    assert set(addresses(other)) == set(newest)
    ok(other.request("DELETE", "/api/me/push"))
    assert addresses(other) == []
    subscribed(service, other)
    ok(other.post("/api/me/deletion", {}))
    assert not club.sql(f"SELECT id FROM subscriptions WHERE player = {other.id}")


def test_bad_subscriptions_are_refused(service, pair):
    good = service.device().subscription
    refused(pair[0].request("PUT", "/api/me/push", good | {"endpoint": f"http://{service.host}/"}), 422, "push_host")
    for name, key in (("p256dh", "B" + "A" * 86), ("p256dh", ""), ("auth", "short"), ("auth", "é" * 22)):
        reply = pair[0].request("PUT", "/api/me/push", good | {"keys": good["keys"] | {name: key}})
        assert refused(reply, 422, "malformed")["field"] == name
    assert addresses(pair[0]) == []


def test_which_addresses_are_allowed():
    for host in (
        "fcm.googleapis.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "a.notify.windows.com",
    ):
        assert allowed_origin(f"https://{host}/w/?token=a%2b", None) == f"https://{host}"
        assert not allowed_origin(f"https://{host}:8443/", None)
        assert not allowed_origin(f"https://{host}/", "push.example")
    hosts = "push.example,*.relay.example:443"
    assert allowed_origin("https://PUSH.example:8443/a", hosts) == "https://push.example:8443"
    odd = ["push.example.other.example", "xpush.example", "a.push.example", "xrelay.example", "a.relay.example:444"]
    odd += ["push.example@other.example", "me@push.example", "other.example\\@push.example", "push.example:99999"]
    odd += ["other.example#push.example", "push.example/\r\nA: b", "push.example/" + "a" * 3000]
    assert [each for each in odd if allowed_origin(f"https://{each}/", hosts)] == []


def test_the_text_is_in_the_subscribers_language_and_a_copy_keeps_the_key(own_club, service, tmp_path):
    with pseudo_language(tmp_path):
        club = own_club(push_hosts="127.0.0.1")
        guest = club.guest()
        device = subscribed(service, guest, headers={"Accept-Language": TAG})
        club.guest("Ярина").open(challenge=guest.name)
        assert latin_in(device.delivery().message["text"]) == []
    copy = open_database(f"sqlite:///{tmp_path / 'copy.db'}")
    transfer(club.database, copy, replace=False)
    copy.close()
    moved = RunningClub(f"sqlite:///{tmp_path / 'copy.db'}", push_hosts="127.0.0.1")
    try:
        assert ok(moved.stranger.get("/api/club"))["push_key"] == device.delivery().key
    finally:
        moved.stop()


def test_a_message_has_the_clubs_own_name_and_logo(club, service, pair):
    moderator, device = Moderator(club), subscribed(service, pair[1])
    ok(moderator.act("look", "PATCH", name="The Den"))
    ok(moderator.post("/api/moderation/logo", content=picture()))
    pair[0].open(challenge=pair[1].name)
    message = device.delivery().message
    assert (message["title"], opened(club.stranger.get(message["icon"]).content).size) == ("The Den", (192, 192))
    ok(moderator.act("look", "PATCH", name=""))
    ok(moderator.request("DELETE", "/api/moderation/logo"))


def test_a_members_only_club_pushes_nothing_to_an_earlier_guest(own_club, service):
    club = own_club(push_hosts=service.host)
    host, member, guest = club.account(), club.account(), club.guest()
    devices = [subscribed(service, player) for player in (member, guest)]
    club.restart(members_only=True)
    for player in (guest, member):
        host.open(challenge=player.name)
    assert devices[0].delivery().message["kind"] == "challenge"
    all_sent(club)
    assert devices[1].requests == []
