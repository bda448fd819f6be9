"""Tournaments at the club's own tables."""

import time

from tests.support.audit import find_faults
from tests.support.clients import PASSWORD, ok, purses, refused
from tests.support.moderation import Moderator
from tests.support.tournaments import begin, command, create, path, read, rule, started, undecided, withdraw
from tests.support.waiting import until

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def table_of(caller, pairing):
    return caller.table({"id": pairing["table"]})


def notices(player, kind):
    return [notice for notice in ok(player.get("/api/me/notices"))["notices"] if notice["kind"] == kind]


def test_a_knockout_from_fees_to_trophies(club, director, four):
    cup = started(director, four, fee=25, rated=True, length=3)
    assert purses(*four) == [(975, 25)] * 4
    one, another = cup["pairings"]
    champion = four[one["white"] - 1]
    ok(champion.request("PUT", f"/api/me/ignored/{four[one['orange'] - 1].id}", {"how": "block"}))
    (notice,) = until(lambda: notices(champion, "match_ready"))
    assert (notice["table"], notice["tournament"]) == (one["table"], cup["id"])
    for seat in ("white", "orange"):
        refused(command(four, one, seat, "leave"), 409, "tournament_table")
    with champion.follow(cup) as page:
        assert page.next("tournament")["tournament"]["you"]["play"] == [one["id"]]
        table = begin(four, one)
        assert (table["status"], table["tournament"], table["pairing"]["round"]) == ("playing", cup["id"], 1)
        ok(command(four, one, "orange", "resign_match"))
        you = page.next("tournament", lambda frame: frame["tournament"]["you"]["next"] == "wait")["tournament"]["you"]
    assert you["waiting_for"] == [another["id"]]
    assert champion.me()["rating"] > 1500

    begin(four, another)
    (final,) = undecided(ok(rule(director, cup, another, reason="The pub shuts")))
    table = table_of(director, another)
    assert (table["status"], table["result"]["how"], table["result"]["winner"]) == ("finished", "forfeit", "white")
    assert table["ruling"] == table["result"]["ruling"] == "The pub shuts"
    assert four[another["white"] - 1].me()["rating"] == 1500
    assert director.read(table, "replay")["forfeit"] == "ruling"

    begin(four, final)
    refused(rule(director, cup, one, "orange"), 409, "too_late")
    cup = ok(withdraw(director, cup, final["orange"]))
    assert [(row["rank"], row["prize"]) for row in cup["standings"]] == [(1, 70), (2, 15), (2, 15), (4, 0)]
    assert (cup["status"], cup["pairings"][-1]["how"], purses(champion)) == ("finished", "played", [(1045, 0)])
    refused(rule(director, cup, final, "orange"), 409, "prizes_paid")
    entries = ok(champion.get("/api/me/statement"))["entries"]
    assert [(e["reason"], e["amount"], e["tournament"]) for e in entries[:2]] == [
        ("prize", 70, cup["id"]),
        ("fee", -25, cup["id"]),
    ]
    profile = ok(director.get(f"/api/players/{champion.id}"))
    assert profile["trophies"] == {"first": 1, "second": 0, "third": 0, "consolation": 0}
    assert [(each["id"], each["rank"], each["prize"]) for each in profile["tournaments"]] == [(cup["id"], 1, 70)]
    assert [each["id"] for each in ok(champion.get("/api/me/data"))["tournaments"]] == [cup["id"]]


def test_no_shows_lose_and_their_vacancy_passes_on(club, director, four):
    cup = started(director, four, fee=10)
    one, another = cup["pairings"]
    ok(command(four, one, "orange", "ready", seed="here", lapses=True))
    cup = ok(director.post(path(cup, "/extend"), {"seconds": 100, "pairing": one["id"]}))
    assert cup["pairings"][0]["shown"] == {"white": False, "orange": True}
    club.skip(301)
    cup = read(director, cup, lambda cup: cup["pairings"][1]["how"])
    assert [(each["winner"], each["how"]) for each in cup["pairings"]] == [(None, None), (None, "walkover")]
    club.skip(100)
    cup = read(director, cup, lambda cup: cup["status"] == "finished")
    assert [(each["winner"], each["how"]) for each in cup["pairings"][::2]] == [(one["orange"], "walkover")] * 2
    assert [entrant["id"] for entrant in cup["entrants"] if not entrant["withdrawn"]] == [one["orange"]]
    assert [table_of(director, each)["status"] for each in (one, another)] == ["cancelled"] * 2
    assert purses(four[one["orange"] - 1]) == [(1030, 0)]


def test_a_correction_leaves_the_round_in_play_and_a_cancellation_ends_every_table(club, director, four):
    cup = started(director, four, fee=10, format="swiss")
    one, another = cup["pairings"]
    ok(rule(director, cup, one))
    ruled = table_of(director, one)
    assert (ruled["status"], ruled["result"]["how"], bool(ruled["ruling"])) == ("finished", "forfeit", True)
    refused(director.get(f"/api/tables/{one['table']}/replay"), 409, "not_started")
    in_play = undecided(ok(rule(director, cup, another)))
    second = undecided(ok(rule(director, cup, one, "orange")))
    assert [each["table"] for each in second] == [each["table"] for each in in_play]
    begin(four, second[0])
    refused(four[second[0]["white"] - 1].post("/api/analysis", {"id": XGID}), 409, "playing_for_stakes")
    assert ok(director.post(path(cup, "/cancel"), {}))["status"] == "cancelled"
    assert [table_of(director, each)["status"] for each in second] == ["cancelled"] * 2
    assert purses(*four) == [(1000, 0)] * 4


def test_a_playing_director_needs_a_moderator_and_others_cannot_direct(club, director, four):
    players, moderator = [director, *four[:3]], four[3]
    club.sql(f"UPDATE players SET moderator = true WHERE id = {moderator.id}")
    cup = started(director, players)
    own, other = sorted(cup["pairings"], key=lambda each: 1 not in (each["white"], each["orange"]))
    opponent = own["white"] + own["orange"] - 1
    assert (cup["you"]["may"]["rule"], cup["you"]["may"]["cancel"]) == ([other["id"]], False)
    for reply in (rule(director, cup, own), withdraw(director, cup, opponent), director.post(path(cup, "/cancel"))):
        refused(reply, 403, "conflict_of_interest")
    bodies = {
        "/start": {},
        "/cancel": {},
        "/extend": {"seconds": 9},
        "/announcements": {"text": "Hi"},
        "/entries": {"name": "Al"},
    }
    for caller, *refusal in (
        (club.stranger, 401, "unknown_caller"),
        (club.guest(), 403, "not_director"),
        (four[0], 403, "not_director"),
    ):
        for reply in (
            rule(caller, cup, own),
            withdraw(caller, cup, 1),
            *(caller.post(path(cup, p), b) for p, b in bodies.items()),
        ):
            refused(reply, *refusal)
    ok(rule(director, cup, other))
    ok(rule(moderator, cup, own, reason="Asked to"))
    assert club.sql(f"SELECT kind, reason FROM acts WHERE detail = '{cup['id']}'") == [
        ("tournament_ruling", "Asked to")
    ]
    assert (
        ok(director.post(path(cup, "/announcements"), {"text": "<b>Final</b>"}))["announcements"][0]["text"]
        == "<b>Final</b>"
    )
    assert until(lambda: notices(four[0], "announcement"))[0]["tournament"] == cup["id"]


def test_a_moderator_is_logged_with_why(club, director, four):
    moderator, cup = Moderator(club), create(director)
    for player in four:
        ok(player.post(path(cup, "/entries"), {}))
    assert [read(each, cup)["you"]["may"]["as_moderator"] for each in (moderator, director)] == [True, False]
    refused(moderator.post(path(cup, "/start"), {"reason": "x" * 501}), 422, "bad_text")
    ok(moderator.post(path(cup, "/start"), {"reason": "Director away"}))
    ok(moderator.post(path(cup, "/extend"), {"seconds": 60, "reason": "Late train"}))
    ok(moderator.request("DELETE", path(cup, "/entries/1"), {"reason": "Abuse"}))
    ok(moderator.post(path(cup, "/cancel"), {"reason": "Power cut"}))
    assert [(act["kind"], act["reason"]) for act in moderator.see("log")["acts"] if act["detail"] == cup["id"]] == [
        ("tournament_cancel", "Power cut"),
        ("tournament_withdrawal", "Abuse"),
        ("tournament_extension", "Late train"),
        ("tournament_start", "Director away"),
    ]


def test_a_banned_entrant_loses_as_a_no_show_and_a_correction_brings_them_back(club, director, four):
    moderator, cup = Moderator(club), started(director, four, format="swiss", fee=10)
    one, another = cup["pairings"]
    banned = four[one["white"] - 1]
    ok(moderator.on(banned, "ban"))
    ok(rule(director, cup, another))
    refused(command(four, one, "white", "ready", seed="s"), 403, "banned")
    ok(command(four, one, "orange", "ready", seed="s"))
    club.skip(301)
    cup = read(director, cup, lambda cup: cup["round"] == 2)
    assert (cup["pairings"][0]["how"], cup["entrants"][one["white"] - 1]["withdrawn"]) == ("walkover", True)
    cup = ok(rule(director, cup, one, reason="Banned by mistake"))
    assert not any(entrant["withdrawn"] for entrant in cup["entrants"])
    assert any(one["white"] in (each["white"], each["orange"]) for each in undecided(cup))


def test_entering_and_leaving_before_the_start(club, director):
    cup, guest, future_bot = create(director, fee=600), club.guest(), club.guest()
    assert guest.post(path(cup, "/entries"), {}).status_code == 201
    refused(guest.post(path(cup, "/entries"), {}), 409, "already_entered")
    refused(guest.post(path(create(director, fee=600), "/entries"), {}), 409, "cannot_cover")
    refused(guest.post(path(create(director, rated=True), "/entries"), {}), 403, "account_needed")
    refused(guest.post("/api/tournaments", {"name": "Mine", "format": "swiss"}), 403, "account_needed")
    assert (ok(withdraw(guest, cup, 1))["entrants"], purses(guest)) == ([], [(1000, 0)])
    ok(future_bot.post(path(cup, "/entries"), {}))
    ok(future_bot.post("/api/accounts", {"name": "Entered bot", "password": PASSWORD, "bot": True}))
    read(director, cup, lambda cup: not cup["entrants"])
    refused(future_bot.post(path(cup, "/entries"), {}), 403, "no_bots")
    ok(guest.post(path(cup, "/entries"), {}))
    assert ok(director.post(path(cup, "/start"), {}))["cancelled"] == "too_few"
    assert purses(guest, future_bot) == [(1000, 0)] * 2
    refused(director.post(path(cup, "/entries"), {}), 409, "tournament_over")


def test_a_league_goes_on_without_its_director_and_a_deleted_entrant(club, director):
    players = [club.guest() for _ in range(3)]
    unstarted = create(director)
    league = started(director, players, format="round_robin", turn_days=2, fee=5)
    assert all(172_700_000 < each["show_ms_left"] <= 172_800_000 for each in league["pairings"])
    ok(director.post("/api/me/deletion", {"password": PASSWORD}))
    assert read(club.stranger, unstarted)["cancelled"] == "abandoned"
    (last,) = (each for each in league["pairings"] if 3 not in (each["white"], each["orange"]))
    begin(players, last)
    refused(players[0].post("/api/me/deletion", {}), 409, "still_playing")
    ok(players[2].post("/api/me/deletion", {}))
    league = read(club.stranger, league)
    assert [(each["name"], each["withdrawn"]) for each in league["entrants"]][2] == ("Deleted player", True)
    assert [each["id"] for each in undecided(league)] == [last["id"]]
    ok(command(players, last, "white", "resign_match"))
    league = read(club.stranger, league, lambda league: league["status"] == "finished")
    assert [(row["wins"], row["prize"]) for row in league["standings"]] == [(2, 11), (1, 4), (0, 0)]


def test_it_starts_at_its_time(club, director, pair):
    cup = create(director, starts_at=int(time.time() * 1000) + 1500)
    for player in pair:
        ok(player.post(path(cup, "/entries"), {}))
    assert read(director, cup, lambda cup: cup["status"] != "open")["pairings"][0]["table"]


def test_check_finds_a_fee_that_went_astray(own_club):
    club = own_club()
    cup = started(club.account(), [club.guest(), club.guest()], fee=10)
    club.sql("UPDATE ledger SET tournament = NULL WHERE reason = 'hold' AND player = 2")
    club.sql("UPDATE tournaments SET status = 'open'")
    with club.database.snapshot() as connection:
        assert find_faults(connection) == [
            f"tournament {cup['id']}: its status column says open, but its snapshot running",
            f"tournament {cup['id']}: the ledger moves 0 free tokens for player 2, not -10",
            f"tournament {cup['id']}: the ledger moves 0 held tokens for player 2, not 10",
        ]


def test_check_finds_a_wrong_ruling_and_a_name_that_cannot_be_held(own_club):
    club = own_club()
    director = club.account()
    cup = started(director, [club.guest(), club.guest()])
    ok(rule(director, cup, cup["pairings"][0]))
    club.sql("UPDATE verdicts SET winner = 'orange'")
    club.sql(f"INSERT INTO name_holders VALUES ('{cup['id']}', 1, {director.id})")
    with club.database.snapshot() as connection:
        assert find_faults(connection) == [
            f"tournament {cup['id']}: player {director.id} holds the name of entrant 1, which they cannot have picked",
            f"tournament {cup['id']}: the table of pairing 1 shows a ruling for orange, who has not won it",
        ]
