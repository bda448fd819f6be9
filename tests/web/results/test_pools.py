"""Each game is rated in its own pool, and everything that shows or moves a rating keeps to that pool."""

import pytest
from sqlalchemy import text

from barpoint.rules.variants import VARIANTS
from tests.support import seasons
from tests.support.audit import find_faults
from tests.support.clients import at_once, give_up, ok, refused, start
from tests.support.official import beats, games, ids_in, imported, member_account, new_names, profile
from tests.support.tournaments import at_the_board, clear, create, enter, path

pytestmark = pytest.mark.usefixtures("moderator")

POOLS = {
    "standard": "backgammon",
    "nackgammon": "backgammon",
    "hypergammon": "hypergammon",
    "tavla": "tavli",
    "plakoto": "tavli",
    "fevga": "tavli",
    "tavli": "tavli",
    "long_nardy": "long_nardy",
}


def win(winner, loser, variant, **options):
    """A match to 1, which is worth 10 between newcomers."""
    table = start(winner, loser, kind="match", length=1, variant=variant, **{"rated": True} | options)
    return loser.do(table, "resign_match")


def ratings_of(club, player):
    seen = profile(club, player)
    return {"backgammon": seen["rating"]} | {pool: each["rating"] for pool, each in seen["pools"].items()}


def leaderboard(club, pool):
    return ok(club.stranger.get(f"/api/leaderboard?pool={pool}"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_moves_only_the_rating_of_its_pool(club, variant):
    ann, bob = club.account(), club.account()
    table = win(ann, bob, variant)
    assert [seat["rating"] for seat in table["seats"].values()] == [1510, 1490]
    assert ratings_of(club, ann.id) == {"backgammon": 1500} | {POOLS[variant]: 1510}
    assert [(each["pool"], each["rating_change"]) for each in games(club, bob.id)] == [(POOLS[variant], -10)]


def test_tables_lists_and_records_show_the_pool_of_their_game(club):
    ann, bob = member_account(club), member_account(club)
    give_up(start(ann, bob, rated=True), ann, bob, "gammon")
    win(ann, bob, "plakoto")
    win(bob, ann, "long_nardy", rated=False)
    assert (ratings_of(club, ann.id), ann.me()["rating"]) == ({"backgammon": 1480, "tavli": 1510}, 1480)

    tables = {variant: start(ann, bob, rated=True, variant=variant) for variant in ("fevga", "standard", "long_nardy")}
    listed = {each["terms"]["variant"]: each for each in ok(ann.get("/api/lobby"))["mine"]}
    for shown in (tables, listed):
        assert [shown[each]["seats"]["white"]["rating"] for each in tables] == [1510, 1480, 1500]
    at_stake = ann.read(tables["fevga"], "stakes")["rating"]["win"]["normal"]
    table = give_up(tables["fevga"], bob, ann)
    assert table["seats"]["white"]["rating_change"] == at_stake < 10

    tavli = profile(club, ann.id)["pools"]["tavli"]
    assert [rating for _, rating in tavli["ratings"]] == [1510, 1510 + at_stake]
    assert (tavli["experience"], tavli["rivals"], tavli["rank"]) == (2, 1, None)
    assert ok(ann.get("/api/me/data"))["player"]["pools"] == {"tavli": tavli}
    board = leaderboard(club, "tavli")
    assert (ann.id, tavli["rating"]) in [(each["id"], each["rating"]) for each in board["provisional"]]
    assert (ann.id, tavli["member_rank"]) in [(each["id"], each["rank"]) for each in board["members"]]
    assert ann.id not in [each["id"] for each in leaderboard(club, "long_nardy")["provisional"]]
    assert {"backgammon", "tavli"} <= set(board["pools"])
    against = ok(ann.get(f"/api/me/against/{bob.id}"))
    assert (against["wins"], against["losses"], against["pools"]["tavli"]) == (2, 2, {"wins": 2, "losses": 0})
    refused(club.stranger.get("/api/leaderboard?pool=chess"), 422, "malformed")


def test_results_that_arrive_together_all_count_and_five_opponents_give_a_rank(club):
    ann, *others = (club.account() for _ in range(6))
    tables = {each: start(ann, each, rated=True, kind="match", length=1, variant="hypergammon") for each in others}
    at_once(lambda loser: loser.do(tables[loser], "resign_match"), others)
    seen = profile(club, ann.id)
    assert (seen["rank"], seen["rivals"], seen["pools"]["hypergammon"]["rank"]) == (None, 0, 1)
    assert [each["id"] for each in leaderboard(club, "hypergammon")["players"]] == [ann.id]


def test_each_rating_list_is_shared_by_itself(club, moderator):
    ann = member_account(club)
    win(ann, club.account(), "long_nardy")
    ok(moderator.request("PUT", "/api/leaderboard/embed?pool=long_nardy"))
    shared = ok(ann.get("/api/leaderboard/sharing?pool=long_nardy"))
    assert "Long nardy" in shared["text"]
    assert shared["text"].endswith("/leaderboard?pool=long_nardy")
    assert ann.name in club.stranger.get(shared["embed"]).text
    assert club.stranger.get("/embed/leaderboard").status_code == 404


def test_an_event_at_the_board_is_rated_seeded_and_corrected_in_its_pool(club, moderator):
    names = new_names(*"ABC")
    ids = [imported(club, name, rating) for name, rating in zip(names, (1900, 1700, 1300), strict=True)]
    cup = ok(beats(moderator, at_the_board(moderator, names[1:], rated=True, variant="tavli", length=1), 2, 1))
    assert [ratings_of(club, each) for each in ids_in(cup)] == [
        {"backgammon": 1700, "tavli": 1490},
        {"backgammon": 1300, "tavli": 1510},
    ]
    assert not moderator.roster(name=names[2])[names[2]]["rated"]  # their start in backgammon can still be set

    following = create(moderator, venue="board", variant="fevga", draw="rating")
    ticked = ok(moderator.get(path(following, "/members")))["members"]
    assert (ids[2], 1510) in [(each["id"], each["rating"]) for each in ticked]
    entered = ok(enter(moderator, following, names=names))
    assert [each["rating"] for each in entered["entrants"]] == [1500, 1490, 1510]
    drawn = ok(moderator.post(path(following, "/start"), {}))
    assert next({each["white"], each["orange"]} for each in drawn["pairings"] if not each["how"]) == {1, 2}

    ok(beats(moderator, cup, 1, 2, reason="It was entered the wrong way round"))
    assert ratings_of(club, ids[2]) == {"backgammon": 1300, "tavli": 1490}
    ok(clear(moderator, cup, cup["pairings"][0]))
    assert ratings_of(club, ids[2]) == {"backgammon": 1300}


def test_a_league_proposes_its_next_season_with_its_own_ratings(club, moderator):
    players = [member_account(club) for _ in range(2)]
    terms = {"venue": "board", "variant": "long_nardy", "rated": True, "length": 1}
    league = seasons.played_league(moderator, ok(seasons.league(moderator, players, terms=terms)), players)
    (division,) = ok(moderator.get(seasons.path(league, "/next")))["divisions"]
    assert [each["rating"] for each in division["players"]] == [1510, 1490]


def test_a_casual_match_is_rated_and_undone_in_its_pool(club, moderator):
    ann, bob = member_account(club), member_account(club)
    match = ok(ann.post("/api/me/casual-matches", {"opponent": bob.id, "won": True, "length": 9, "variant": "tavla"}))
    assert ok(bob.get("/api/me/casual-matches"))["matches"][0]["variant"] == "tavla"
    ok(bob.post(f"/api/me/casual-matches/{match['id']}/confirmation"))
    assert ratings_of(club, ann.id) == {"backgammon": 1500, "tavli": 1530}
    ok(moderator.act(f"casual-matches/{match['id']}/undo"))
    assert ratings_of(club, ann.id) == {"backgammon": 1500}


def test_a_merge_joins_each_pool(club, moderator):
    gone, kept, rival = moderator.add_member(), club.account(), club.account()
    for player, variant in ((gone, "tavli"), (kept, "fevga"), (gone, "hypergammon")):
        seasons.evening(moderator, [player, rival], rated=True, variant=variant, length=1)
    tavli = sum(ratings_of(club, each.id)["tavli"] for each in (gone, kept)) - 1500
    merged = ok(moderator.post(f"/api/moderation/members/{gone.id}/merge", {"into": kept.id}))["merged"]
    assert merged["pools"] == pytest.approx({"tavli": tavli, "hypergammon": 1510})
    assert ratings_of(club, kept.id) == pytest.approx({"backgammon": 1500, **merged["pools"]})
    assert profile(club, rival.id)["pools"]["tavli"]["rivals"] == 1


def test_the_audit_names_what_was_tampered_with(club):
    ann = club.account()
    win(ann, club.account(), "tavla")
    cases = {
        "UPDATE pool_ratings SET rating = 1600": "has a rating of 1600, 1 experience and 1 opponents in tavli",
        "UPDATE pool_ratings SET rivals = 3": "3 opponents in tavli, but their results give a rating of 1510",
        "DELETE FROM pool_ratings": "has no rating in tavli",
        "UPDATE results SET pool = 'long_nardy'": f"the result recorded for player {ann.id} is missing",
    }
    for statement, fault in cases.items():
        with club.database.transaction() as connection:
            connection.execute(text(f"{statement} WHERE player = {ann.id}"))
            assert fault in "\n".join(find_faults(connection))
            connection.rollback()
