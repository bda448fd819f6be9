"""Whom the names in a moderator's tournament stand for."""

from tests.support.clients import Client, ok, refused
from tests.support.notices import unread
from tests.support.official import games, ids_in, imported, member_account, new_names, profile
from tests.support.tournaments import at_the_board, create, enter, hold, path, rule, ruled_to_the_end, withdraw


def preview(director, cup, text):
    return ok(director.post(path(cup, "/entries/preview"), {"text": text}))


def test_a_typed_name_is_the_roster_s_member_or_a_new_one(club, moderator):
    ann, bo = new_names("Änn", "Bo")
    known = imported(club, ann, 1640)
    cup = create(moderator, venue="board")
    text = f"1. {ann.upper()}\n2. {bo}"
    matched = [(each["name"], each["player"], each["rating"]) for each in preview(moderator, cup, text)["matched"]]
    assert matched == [(ann, known, 1640), (bo, None, None)]
    cup = ok(enter(moderator, cup, text=text))
    assert [(each["name"], each["newcomer"], each["unclaimed"]) for each in cup["entrants"]] == [
        (ann, False, True),
        (bo, True, True),
    ]
    assert (cup["official"], ids_in(cup)[0], profile(club, ids_in(cup)[1])["member"]) == (True, known, True)
    assert ids_in(at_the_board(moderator, [ann, bo.lower()])) == ids_in(cup)


def test_a_stranger_who_has_the_name_gets_no_results(club, moderator):
    names = new_names("Cy", "Di")
    account, guest = club.account(names[0]), club.guest(names[1])
    cup = create(moderator, venue="board", rated=True)
    matched = preview(moderator, cup, "\n".join(names))["matched"]
    assert [each["namesake"] and each["namesake"]["id"] for each in matched] == [account.id, None]
    cup = ok(enter(moderator, cup, names=names))
    assert [each["name"] for each in cup["entrants"]] == [f"{name} 2" for name in names]
    refused(enter(account, cup), 409, "name_taken")
    refused(enter(moderator, cup, players=[account.id]), 409, "name_taken")
    ruled_to_the_end(moderator, ok(moderator.post(path(cup, "/start"), {})))
    assert [(games(club, each.id), profile(club, each.id)["member"]) for each in (account, guest)] == [([], False)] * 2
    assert ids_in(at_the_board(moderator, names)) == ids_in(cup)


def test_an_account_joins_the_roster_only_when_a_moderator_enters_it(club, moderator):
    walk_in, chosen = club.account(), club.account()
    cup = create(moderator, venue="board")
    ok(enter(walk_in, cup))
    ok(enter(moderator, cup, players=[chosen.id]))
    assert [profile(club, each.id)["member"] for each in (walk_in, chosen)] == [False, True]


def test_nobody_is_in_twice(club, moderator):
    typed, walk_in, stranger, holder = member_account(club), member_account(club), club.account(), member_account(club)
    (eve,) = new_names("Eve")
    cup = ok(enter(moderator, create(moderator, venue="board"), names=[eve, typed.name]))
    for each in (walk_in, stranger):
        ok(enter(each, cup))
    ok(hold(holder, cup, 1))
    refused(enter(typed, cup), 409, "already_entered")
    for name in (eve.upper(), walk_in.name, stranger.name, holder.name):
        refused(enter(moderator, cup, name=name), 409, "name_taken")
    for player in (ids_in(cup)[0], holder.id):
        refused(enter(moderator, cup, players=[player]), 409, "already_entered")
    assert ok(enter(moderator, cup, text=f"{eve}\n{walk_in.name}"))["entrant_count"] == 4


def test_anyone_else_s_typed_names_touch_no_profile(club, moderator):
    director, names = club.account(), new_names("Fay", "Gus")
    member = imported(club, names[0])
    cup = ruled_to_the_end(director, at_the_board(director, names))
    assert (cup["official"], ids_in(cup)) == (False, [None, None])
    assert (games(club, member), profile(club, member)["tournaments"]) == ([], [])
    refused(enter(director, create(director, venue="board"), players=[member]), 403, "account_needed")
    refused(director.get(path(cup, "/members")), 403, "not_moderator")


def test_a_refused_list_adds_nobody_to_the_roster(club, moderator):
    banned, (new,) = member_account(club), new_names("Hal")
    ok(moderator.on(banned, "ban"))
    cup = create(moderator, venue="board")
    assert banned.name in preview(moderator, cup, f"{new}\n{banned.name}")["problem"]
    refused(enter(moderator, cup, names=[new, banned.name]), 403, "banned")
    assert preview(moderator, cup, new)["matched"][0]["player"] is None


def test_only_a_moderator_s_own_login_adds_members(club, moderator):
    program = Client(club.url, ok(moderator.post("/api/me/keys", {"name": "Program"}))["token"])
    known, new = new_names("Ida", "Jo")
    member, cup = imported(club, known), create(moderator, venue="board")
    assert not create(program, venue="board")["official"]
    refused(enter(program, cup, name=new), 403, "login_needed")
    club.sql(f"UPDATE players SET moderator = false WHERE id = {moderator.id}")
    for body in ({"name": new}, {"name": known}, {"players": [member]}):
        refused(enter(moderator, cup, **body), 403, "not_moderator")


def test_online_a_name_must_be_a_member_s(club, moderator):
    member, cup = member_account(club), create(moderator)
    assert ids_in(ok(enter(moderator, cup, name=member.name))) == [member.id]
    refused(enter(moderator, cup, names=new_names("Kim")), 422, "bad_option")


def test_a_newcomer_s_name_is_corrected_or_taken_back_in_the_event(club, moderator):
    old, typo, right, mistake = new_names("Lea", "Mxa", "Max", "Nobody")
    imported(club, old)
    cup = ok(enter(moderator, create(moderator, venue="board"), names=[old, typo, mistake]))
    assert cup["you"]["may"]["rename"] == [2, 3]
    refused(moderator.request("PATCH", path(cup, "/entries/1"), {"name": right}), 409, "has_account")
    refused(moderator.request("PATCH", path(cup, "/entries/2"), {"name": moderator.name}), 409, "name_taken")
    ok(moderator.request("PATCH", path(cup, "/entries/2"), {"name": right}))
    assert profile(club, ids_in(cup)[1])["name"] == right
    for entrant in (1, 3):
        ok(withdraw(moderator, cup, entrant))
    assert [profile(club, player)["member"] for player in ids_in(cup)] == [True, True, False]


def test_a_phone_reports_for_a_member_with_no_login(club, moderator):
    member, phone = member_account(club), club.guest()
    cup = at_the_board(moderator, [*new_names("Ola"), member.name], rated=True)
    assert ok(phone.get(path(cup)))["you"]["may"]["hold"] == [1]
    refused(hold(phone, cup, 2), 409, "has_account")
    assert ok(hold(phone, cup, 1))["you"]["may"]["withdraw"] == []
    ok(rule(member, cup, cup["pairings"][0]))
    assert unread(club, phone) == ["reported"]
    assert ok(rule(phone, cup, cup["pairings"][0]))["status"] == "finished"
    assert [len(games(club, player)) for player in (*ids_in(cup), phone.id)] == [1, 1, 0]


def test_the_roster_is_offered_with_last_time_s_players_first(club, moderator):
    pia, zoe, abe, rae, sam = new_names("Pia", "Zoe", "Abe", "Rae", "Sam")
    at_the_board(moderator, [pia, zoe], name="Tuesday")
    at_the_board(moderator, [zoe, abe], name="Tuesday")
    other = at_the_board(moderator, [rae, sam], name="Sunday")
    cup = create(moderator, venue="board", name="Tuesday")

    def offered(**query):
        listed = ok(moderator.get(path(cup, "/members"), params=query))["members"]
        return [(each["name"], each["came_last"]) for each in listed[:5]]

    assert offered() == [(abe, True), (zoe, True), (rae, False), (sam, False), (pia, False)]
    assert offered(after=other["id"])[:3] == [(rae, True), (sam, True), (abe, False)]
