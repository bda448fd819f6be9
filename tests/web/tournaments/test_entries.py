"""Entering others, late and again, and nobody twice."""

from tests.support.clients import ok, purses, refused
from tests.support.tournaments import (
    at_the_board,
    create,
    edit,
    enter,
    hold,
    match_of,
    path,
    read,
    rule,
    ruled_to_the_end,
    started,
    undecided,
    withdraw,
)


def names(cup):
    return [each["name"] for each in cup["entrants"]]


def preview(caller, cup, text):
    return caller.post(path(cup, "/entries/preview"), {"text": text})


def test_a_pasted_list_is_previewed_and_adds_only_who_is_new(club, director):
    cup, pasted = create(director, venue="board"), "Thursday 7pm:\n1. Ann\n2. Bo\n3. Cy\n4. ANN"
    ok(enter(director, cup, name="bo"))
    seen = ok(preview(director, cup, pasted))
    assert (seen["names"], seen["entered"], seen["problem"]) == (["Ann", "Cy"], ["Bo"], None)
    assert [each["line"] for each in seen["dropped"]] == [1, 5]
    assert names(read(director, cup)) == ["bo"]
    for _ in range(2):
        reply = enter(director, cup, text=pasted)
        assert (reply.status_code, names(reply.json())) == (201, ["bo", "Ann", "Cy"])
    refused(preview(club.guest(), cup, pasted), 403, "not_director")
    refused(enter(club.guest(), cup, text=pasted), 403, "not_director")


def test_a_list_that_cannot_be_entered_says_why_beforehand(director):
    cup = create(director, venue="board", format="round_robin")
    assert [each["name"] for each in ok(preview(director, cup, "Ann\nComputer"))["refused"]] == ["Computer"]
    refused(enter(director, cup, text="Ann\nComputer"), 422, "bad_name")
    assert "room for 32" in ok(preview(director, cup, "\n".join(f"Ann {n}b" for n in range(33))))["problem"]
    assert ok(preview(director, cup, " \n"))["problem"]
    refused(enter(director, cup, text=" \n"), 422, "bad_name")
    refused(enter(director, cup, text="Ann", players=[director.id]), 422, "bad_option")
    refused(enter(director, create(director), text="Ann"), 422, "bad_option")
    assert names(read(director, cup)) == []


def test_a_full_sheet_fits_in_one_request_and_a_larger_one_is_refused(director):
    cup = create(director, venue="board")
    rows = "".join(
        f"Zoë Lee{n}\tzoe.lee.number.{n}@a-long-address.example\t07700 900{n:03}\tpaid\n" for n in range(256)
    )
    assert len(rows) > 16 * 1024
    assert len(ok(preview(director, cup, rows))["names"]) == 256
    assert ok(enter(director, cup, text=rows))["entrant_count"] == 256
    refused(enter(director, cup, text="x" * 140_000), 413, "too_large")


def test_nobody_is_both_typed_and_entered_by_themselves(club, director):
    cup, typed, early, phone = create(director, venue="board"), club.account(), club.account(), club.guest()
    ok(enter(director, cup, names=[typed.name.upper(), "Flo"]))
    ok(enter(early, cup))
    ok(hold(phone, cup, 2))
    refused(enter(typed, cup), 409, "name_taken")
    refused(enter(director, cup, players=[typed.id]), 409, "name_taken")
    refused(enter(director, cup, name=early.name.upper()), 409, "name_taken")
    for player in (early, phone):
        refused(enter(player, cup), 409, "already_entered")
        refused(enter(director, cup, players=[player.id]), 409, "already_entered")
    assert ok(enter(director, cup, text=f"{early.name}\nFlo"))["entrant_count"] == 3


def test_only_the_director_enters_the_invited(club, director, four):
    cup = create(director, invited_only=True, fee=10)
    assert [read(each, cup)["you"]["may"]["enter"] for each in (four[0], club.stranger)] == [False, False]
    refused(enter(four[0], cup), 403, "invited_only")
    refused(enter(four[0], cup, players=[four[0].id]), 403, "not_director")
    ok(enter(director, cup))
    cup = ok(enter(director, cup, players=[four[0].id, four[1].id, four[0].id]))
    assert (cup["pot"], purses(*four[:2])) == (30, [(990, 10)] * 2)
    ok(withdraw(four[0], cup, 2))
    assert purses(four[0]) == [(1000, 0)]


def test_chosen_players_are_entered_all_or_none(club, director, four):
    cup, (ann, blocker, poor, _) = create(director, rated=True, fee=600), four
    ok(blocker.request("PUT", f"/api/me/ignored/{director.id}", {"how": "block"}))
    ok(enter(poor, create(director, fee=600)))
    for other, *refusal in (
        (blocker.id, 403, "blocked"),
        (club.guest().id, 403, "account_needed"),
        (2**31 - 1, 404, "not_found"),
        (-1, 404, "not_found"),
    ):
        refused(enter(director, cup, players=[ann.id, other]), *refusal)
    detail = refused(enter(director, cup, players=[ann.id, poor.id]), 409, "cannot_cover")["detail"]
    assert detail == f"{poor.name} cannot cover the fee of 600 tokens."
    assert (names(read(director, cup)), purses(ann)) == ([], [(1000, 0)])


def test_a_latecomer_and_a_re_entry_pay_and_get_tables(club, director, four):
    cup, late = started(director, four, fee=10, bracket_size=8), club.guest()
    refused(enter(late, cup), 409, "already_started")
    assert cup["you"]["may"]["add"]
    cup = ok(enter(director, cup, players=[late.id]))
    first = match_of(cup, 5)
    assert (first["round"], first["table_status"], cup["entrants"][4]["late"]) == (1, "waiting", True)
    refused(enter(director, cup, players=[late.id]), 409, "already_entered")
    cup = ok(rule(director, cup, first, "orange" if first["white"] == 5 else "white"))
    assert cup["you"]["may"]["reenter"] == [5]
    cup = ok(enter(director, cup, players=[late.id]))
    assert (cup["pot"], cup["entrants"][4]["entries"], purses(late)) == (60, 2, [(980, 20)])
    assert match_of(cup, 5)["table"] != first["table"]
    cup = ruled_to_the_end(director, cup)
    assert sum(row["prize"] for row in cup["standings"]) == 60
    assert [sum(pocket) for pocket in zip(*purses(*four, late), strict=True)] == [5000, 0]


def test_a_cancellation_returns_a_re_entrys_fee_too(director, four):
    cup = started(director, four[:3], fee=10)
    match = undecided(cup)[0]
    ok(rule(director, cup, match))
    assert ok(enter(director, cup, entrants=[match["orange"]]))["pot"] == 40
    ok(director.post(path(cup, "/cancel")))
    assert purses(*four) == [(1000, 0)] * 4


def test_pasting_the_list_again_revives_nobody_but_a_name_alone_re_enters(director):
    everyone = ["Ann", "Bo", "Cy", "Di", "Ed"]
    cup = at_the_board(director, everyone)
    match = next(each for each in undecided(cup) if each["round"] == 1)
    loser = everyone[match["orange"] - 1]
    ok(rule(director, cup, match))
    cup = ok(enter(director, cup, text="\n".join([*everyone, "Flo"])))
    assert [(each["name"], each["entries"]) for each in cup["entrants"]] == [(name, 1) for name in (*everyone, "Flo")]
    assert ok(preview(director, cup, loser))["again"] == [loser]
    assert ok(enter(director, cup, text=loser))["entrants"][match["orange"] - 1]["entries"] == 2
    refused(enter(director, cup, name=loser), 409, "name_taken")
    ok(enter(director, cup, name="Gus"))
    refused(enter(director, cup, name="Hal"), 409, "no_room")


def test_only_a_typed_name_is_renamed_and_to_no_name_that_is_in(club, director):
    cup, member = create(director, venue="board"), club.account()
    ok(enter(director, cup, names=["Ann", "Bo"]))
    ok(enter(member, cup))

    def rename(caller, entrant, name):
        return caller.request("PATCH", path(cup, f"/entries/{entrant}"), {"name": name})

    assert names(ok(rename(director, 1, "ANN"))) == ["ANN", "Bo", member.name]
    refused(rename(director, 1, "bo"), 409, "name_taken")
    refused(rename(director, 1, " "), 422, "bad_name")
    refused(rename(director, 3, "Cy"), 409, "has_account")
    refused(rename(director, 9, "Cy"), 404, "not_found")
    refused(rename(member, 1, "Cy"), 403, "not_director")


def test_terms_are_edited_one_at_a_time(club, director):
    cup, guest = create(director, fee=20, consolation=True, consolation_length=3, clock={}), club.guest()
    ok(enter(guest, cup))
    assert ok(edit(director, cup, name="Friday Open"))["terms"] == cup["terms"]
    terms = ok(edit(director, cup, length=7, fee=5))["terms"]
    assert terms == cup["terms"] | {"length": 7, "fee": 5, "clock": {"delay_seconds": 12, "reserve_seconds": 840}}
    assert purses(guest) == [(995, 5)]
    terms = ok(edit(director, cup, format="swiss", turn_days=2))["terms"]
    assert (terms["consolation"], terms["clock"], terms["turn_days"], terms["length"]) == (False, None, 2, 7)
    for field, value in (("fee", 6), ("rated", True), ("starts_at", 1), ("lengths", [0]), ("name", ""), ("wager", 1)):
        reply = edit(director, cup, **{field: value})
        assert (reply.is_client_error, reply.json()["field"].partition(".")[0]) == (True, field)
    refused(edit(guest, cup, name="Mine"), 403, "not_director")
    assert (read(director, cup)["name"], read(director, cup)["terms"]) == ("Friday Open", terms)
