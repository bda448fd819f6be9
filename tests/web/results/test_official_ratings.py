"""An official event's results, on its players' profiles and in their ratings."""

import pytest
from sqlalchemy import text

from tests.support import seasons
from tests.support.audit import find_faults
from tests.support.clients import give_up, ok, play_out, refused, start
from tests.support.notices import unread
from tests.support.official import beats, games, ids_in, imported, member_account, new_names, profile
from tests.support.tournaments import (
    at_the_board,
    begin,
    clear,
    create,
    edit,
    path,
    read,
    rule,
    ruled_to_the_end,
    started,
    withdraw,
)

LAST_SEASON = 1_700_000_000_000


def by_the_formula(standings, wins, length=5):
    """Each one's rating and experience after these matches, given as the indexes of winner and loser."""
    standings = list(standings)
    for winner, loser in wins:
        upset = 1 - 1 / (1 + 10 ** ((standings[loser][0] - standings[winner][0]) * length**0.5 / 2000))
        for player, sign in ((winner, 1), (loser, -1)):
            rating, experience = standings[player]
            change = 4 * length**0.5 * upset * max(1, 5 - experience / 100)
            standings[player] = rating + sign * change, experience + length
    return standings


def standings_of(club, ids):
    profiles = (profile(club, player) for player in ids)
    return [(pytest.approx(each["rating"]), each["experience"]) for each in profiles]


def league(club, moderator, starts, **options):
    names = new_names(*"ABC")
    for name, standing in zip(names, starts, strict=True):
        imported(club, name, *standing)
    return at_the_board(moderator, names, format="round_robin", **options)


STARTS = [(1700, 900), (1500, 0), (1420.5, 150)]


def test_it_is_rated_when_it_finishes_in_the_order_of_its_results(club, moderator):
    cup = league(club, moderator, STARTS, rated=True)
    ids = ids_in(cup)
    for winner, loser in ((3, 1), (2, 3)):
        ok(beats(moderator, cup, winner, loser))
    assert standings_of(club, ids) == STARTS
    assert [(each["won"], each["rating_change"]) for each in games(club, ids[2])] == [(False, None), (True, None)]
    ok(beats(moderator, cup, 2, 1))
    assert standings_of(club, ids) == by_the_formula(STARTS, [(2, 0), (1, 2), (1, 0)])
    winner = profile(club, ids[1])
    assert (winner["wins"]["match"], winner["trophies"]["first"], winner["rivals"]) == (2, 1, 2)
    assert (len(winner["ratings"]), winner["ratings"][-1][1]) == (2, winner["rating"])
    assert [(each["opponent"]["id"], each["wins"]) for each in winner["opponents"]] == [(ids[0], 1), (ids[2], 1)]
    latest = games(club, ids[1])[0]
    assert (latest["how"], latest["table"], latest["tournament"]["id"]) == ("board", None, cup["id"])

    ok(beats(moderator, cup, 1, 3, reason="It was entered the wrong way round"))
    assert standings_of(club, ids) == by_the_formula(STARTS, [(0, 2), (1, 2), (1, 0)])
    ok(clear(moderator, cup, cup["pairings"][0]))
    assert (standings_of(club, ids), profile(club, ids[1])["rivals"]) == (STARTS, 0)
    ok(moderator.post(path(cup, "/cancel"), {}))
    assert [games(club, player) for player in ids] == [[]] * 3


def test_byes_walkovers_and_bare_rulings_are_not_rated(club, moderator):
    cup = at_the_board(moderator, new_names(*"ABCDE"), format="round_robin", rated=True)
    ok(withdraw(moderator, cup, 5))
    ok(beats(moderator, cup, 1, 2, reason="Did not come"))
    ok(beats(moderator, cup, 1, 3, reason="Time was called", score=[3, 2]))
    ok(beats(moderator, cup, 1, 4))
    ruled_to_the_end(moderator, read(moderator, cup))
    first, *_, withdrawn = ids_in(cup)
    assert [(each["how"], bool(each["rating_change"])) for each in games(club, first)] == [
        ("board", True),
        ("board", True),
        ("ruling", False),
    ]
    assert games(club, withdrawn) == []
    knockout = ruled_to_the_end(moderator, at_the_board(moderator, new_names(*"ABC"), rated=True, lengths=[3, 7]))
    assert sum(profile(club, player)["experience"] for player in ids_in(knockout)) == 2 * (3 + 7)


def test_a_correction_keeps_what_was_played_since(club, moderator):
    ann, bob = member_account(club), member_account(club)
    cup = ok(beats(moderator, at_the_board(moderator, [ann.name, bob.name], rated=True), 1, 2))
    give_up(start(ann, bob, rated=True), ann, bob)
    online = [games(club, each.id)[0]["rating_change"] for each in (ann, bob)]
    before = standings_of(club, ids_in(cup))
    ok(beats(moderator, cup, 1, 2, score=[5, 2]))
    assert standings_of(club, ids_in(cup)) == before
    ok(beats(moderator, cup, 2, 1))
    assert standings_of(club, ids_in(cup)) == by_the_formula([(1500 + change, 1) for change in online], [(1, 0)])
    assert [each["how"] for each in games(club, ann.id)] == ["give_up", "board"]
    assert ok(bob.get(f"/api/me/against/{ann.id}"))["wins"] == 2
    seen = profile(club, bob.id)
    assert (seen["rivals"], seen["trophies"]["first"], seen["ratings"][-1][1]) == (1, 1, seen["rating"])
    assert seen["ratings"][0][1] == pytest.approx(seen["rating"] - online[1])


def test_a_merged_member_s_event_can_still_be_corrected(club, moderator):
    (rival,), account = new_names("Rival"), member_account(club)
    first, _ = (
        ok(beats(moderator, at_the_board(moderator, [name, rival], rated=True), 1, 2))
        for name in (*new_names("Twin"), account.name)
    )
    ok(moderator.act(f"members/{ids_in(first)[0]}/merge", into=account.id))
    ok(beats(moderator, first, 2, 1))
    assert [each["won"] for each in games(club, account.id)] == [True, False]
    assert profile(club, ids_in(first)[1])["rivals"] == 1


def test_corrections_end_a_day_after_it_first_finished(moderator, pass_hours):
    rated, unrated = (
        ok(beats(moderator, at_the_board(moderator, new_names("A", "B"), rated=rated), 1, 2)) for rated in (True, False)
    )
    pass_hours(23)
    assert ok(beats(moderator, rated, 2, 1))["corrections_until"] == rated["ended_at"] + 24 * 3600 * 1000
    pass_hours(2)
    refused(beats(moderator, rated, 1, 2), 409, "too_late")
    refused(clear(moderator, rated, rated["pairings"][0]), 409, "too_late")
    assert read(moderator, rated, lambda view: not view["you"]["may"]["rule"])["you"]["may"]["clear"] == []
    ok(beats(moderator, unrated, 2, 1))


def test_an_unrated_event_is_on_the_profile_too(club, moderator):
    cup = ruled_to_the_end(moderator, league(club, moderator, STARTS))
    assert standings_of(club, ids_in(cup)) == STARTS
    ok(beats(moderator, cup, 1, 2))
    ok(beats(moderator, cup, 1, 3))
    assert profile(club, ids_in(cup)[0])["wins"]["match"] == 2


def test_last_season_s_evening_is_entered_with_its_date(club, moderator):
    member = member_account(club)
    names = [member.name, *new_names("B")]
    tonight = ruled_to_the_end(moderator, at_the_board(moderator, names, rated=True))
    told = unread(club, member)
    waiting = create(moderator, venue="board", starts_at=LAST_SEASON)
    club.run_chores()
    assert ok(edit(moderator, waiting, length=7))["status"] == "open"
    past = ruled_to_the_end(moderator, at_the_board(moderator, names, rated=True, starts_at=LAST_SEASON))
    player = member.id
    assert unread(club, member) == told != []
    seen, (newer, older) = profile(club, player), games(club, player)
    assert (past["backdated"], past["date"], older["at"], seen["ratings"][0][0]) == (True, *[LAST_SEASON] * 3)
    assert [each["id"] for each in seen["tournaments"]] == [tonight["id"], past["id"]]
    assert ok(moderator.get(f"/api/players/{player}/games", params={"before": newer["id"]}))["games"] == [older]


def test_only_an_official_event_at_the_board_is_rated_there_or_backdated(club, moderator):
    director = club.account()
    for caller, options in (
        (director, {"venue": "board", "rated": True}),
        (director, {"venue": "board", "starts_at": LAST_SEASON}),
        (moderator, {"venue": "online", "starts_at": LAST_SEASON}),
        (moderator, {"venue": "board", "starts_at": LAST_SEASON // 1000}),
    ):
        refused(caller.post("/api/tournaments", {"name": "Cup", "format": "swiss", **options}), 422, "bad_option")
        refused(edit(moderator, create(caller), **options), 422, "bad_option")


@pytest.mark.both_databases
def test_a_finished_evening_can_be_given_the_date_on_which_it_was_played(club, moderator):
    cup = at_the_board(moderator, new_names(*"ABC"), format="round_robin", rated=True)
    date, player = cup["date"] - 400 * 86_400_000, ids_in(cup)[0]
    refused(edit(moderator, cup, starts_at=date), 409, "already_started")
    ruled_to_the_end(moderator, cup)
    changes = [each["rating_change"] for each in games(club, player)]
    refused(edit(moderator, cup, starts_at=cup["date"] + 86_400_000), 409, "already_started")
    refused(edit(moderator, cup, starts_at=date // 1000), 422, "bad_option")
    assert ok(edit(moderator, cup, starts_at=date))["date"] == date
    assert [each["rating_change"] for each in games(club, player)] == changes
    assert all(0 <= each["at"] - date < 3_600_000 for each in games(club, player))


def test_an_online_ruling_is_recorded_once(club, moderator):
    for played in (False, True):
        pair = [member_account(club), member_account(club)]
        cup = started(moderator, pair, rated=True)
        if played:
            begin(pair, cup["pairings"][0])
        else:
            ok(withdraw(moderator, cup, 1))  # the walkover leaves no table to end
        ok(rule(moderator, cup, cup["pairings"][0], reason="Played in the pub"))
        (game,) = games(club, pair[0].id)
        assert (game["how"], game["rating_change"]) == ("forfeit" if played else "ruling", None)


@pytest.mark.both_databases
@pytest.mark.parametrize("official", [True, False])
def test_a_ruling_that_reverses_a_table_reaches_profiles_only_if_official(club, moderator, official):
    pair, director = [member_account(club), member_account(club)], moderator if official else club.account()
    season = seasons.create(moderator)
    cup = started(director, pair, rated=True, length=1, **({"season": season["id"]} if official else {}))
    (pairing,) = cup["pairings"]
    seats = {seat: pair[pairing[seat] - 1] for seat in ("white", "orange")}
    won = play_out(begin(pair, pairing), *seats.values())["result"]["winner"]
    lost = next(seat for seat in seats if seat != won)
    winner, loser = seats[won].id, seats[lost].id
    (played,), ratings = games(club, winner), standings_of(club, [winner, loser])
    assert played["rating_change"] > 0

    ok(rule(director, cup, pairing, lost, reason="A computer was used"))
    assert games(club, winner) == [played | {"won": False, "how": "ruling"} if official else played]
    seen = profile(club, loser)
    assert (seen["wins"]["match"], seen["opponents"][0]["wins"]) == (official, official)
    table = ok(moderator.get(seasons.path(season)))["standings"]
    assert [each["player"] for each in table] == ([loser, winner] if official else [])
    assert standings_of(club, [winner, loser]) == ratings
    with club.database.transaction() as connection:
        assert find_faults(connection) == []

    ok(rule(director, cup, pairing, won, reason="The appeal was upheld"))
    assert (games(club, winner), profile(club, loser)["wins"]["match"]) == ([played], 0)


def test_the_rating_list_has_every_member_and_ranks_those_with_a_rating(club, moderator):
    best, twin, other, fresh = (
        imported(club, name, rating) for name, rating in zip(new_names(*"ABCD"), (2600, 2500, 2500, 1500), strict=True)
    )
    board = ok(club.stranger.get("/api/leaderboard"))
    ranks = {each["id"]: each["rank"] for each in board["members"]}
    assert [ranks[each] for each in (best, twin, other, fresh)] == [1, 2, 2, None]
    assert [profile(club, each)["member_rank"] for each in (best, other, fresh, moderator.id)] == [1, 2, None, None]
    assert moderator.id not in ranks


def test_the_audit_names_what_was_tampered_with(club, moderator):
    cup = ok(beats(moderator, at_the_board(moderator, new_names("A", "B"), rated=True), 1, 2))
    winner = ids_in(cup)[0]
    player, rows = f"UPDATE players SET {{}} WHERE id = {winner}", f"UPDATE results SET {{}} WHERE player = {winner}"
    cases = {
        f"player {winner}: has a rating of 1522.37": [player.format("rating = rating + 0.01")],
        f"player {winner}: has 6 experience, but their results give 5": [player.format("experience = 6")],
        f"player {winner}: has met 5 opponents": [player.format("rivals = 5")],
        f"pairing 1: it changed the rating of player {winner} by 23.36": [
            player.format("rating = rating + 1"),
            rows.format("rating = rating + 1, rating_change = rating_change + 1"),
        ],
        "pairing 1: its ratings or its length are out of range": [rows.format("rating = -1e9")],
        "pairing 1: it is only partly rated": [rows.format("experience = NULL")],
        "pairing 1: its two players' results are missing": [f"DELETE FROM results WHERE player = {winner}"],
        "the result recorded for pairing 1 is missing": [f"DELETE FROM results WHERE tournament = '{cup['id']}'"],
    }
    for fault, statements in cases.items():
        with club.database.transaction() as connection:
            for statement in statements:
                connection.execute(text(statement))
            assert fault in "\n".join(find_faults(connection))
            connection.rollback()
