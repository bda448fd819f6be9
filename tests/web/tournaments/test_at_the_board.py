"""Tournaments on real boards, their terms and their lists."""

import csv
import io

from openpyxl import load_workbook

from tests.support.clients import ok, refused
from tests.support.tournaments import at_the_board, create, path, rule, undecided


def test_names_are_entered_all_or_none_and_stay_text_in_the_csv(club, director):
    cup = create(director, venue="board", format="round_robin")
    refused(director.post(path(cup, "/entries"), {"names": ["Ann", "ANN"]}), 409, "name_taken")
    refused(director.post(path(cup, "/entries"), {"names": [f"Player {n}" for n in range(33)]}), 409, "tournament_full")
    refused(director.post(path(cup, "/entries"), {"name": " "}), 422, "bad_name")
    ok(director.post(path(cup, "/entries"), {"names": ["=1+1", "", ' Zoë "Z", Jr ']}))
    ok(director.post(path(cup, "/entries"), {"name": "@home"}))
    cup = ok(director.post(path(cup, "/start"), {}))
    assert [each["table"] for each in cup["pairings"]] == [None] * 3
    refused(rule(director, cup, cup["pairings"][0], score={"white": 1, "orange": 5}), 422, "bad_score")
    for pairing in cup["pairings"]:
        cup = ok(
            rule(director, cup, pairing, "white" if pairing["white"] < pairing["orange"] else "orange", score=[5, 2])
        )
    assert (cup["status"], {each["how"] for each in cup["pairings"]}) == ("finished", {"played"})
    rows = csv.DictReader(io.StringIO(club.stranger.get(path(cup, "/standings.csv")).content.decode("utf-8-sig")))
    assert [(row["rank"], row["name"], row["wins"]) for row in rows] == [
        ("1", "'=1+1", "2"),
        ("2", 'Zoë "Z", Jr', "1"),
        ("3", "'@home", "0"),
    ]


FORMULAS = ["Ann;=1+1;", 'Bo;"=1+1";', "Cy; +1", "Di;＝1", "Ed,=1+1,", "=A1", "{=A1}", "-1", "007", "http://a.example"]


def test_no_cell_of_the_csv_is_a_formula_with_either_separator(club, director):
    cup = at_the_board(director, [*FORMULAS, "Flo-Jo; Jr"])
    text = club.stranger.get(path(cup, "/standings.csv")).content.decode("utf-8-sig")
    for separator in ",;":
        cells = [cell.strip(' "') for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=＝+-@"))] == []
    assert '"Flo-Jo; Jr"' in text


def test_the_workbook_has_names_as_typed_and_figures_as_numbers(club, director):
    cup = at_the_board(director, FORMULAS, format="swiss")
    cup = ok(rule(director, cup, cup["pairings"][0]))
    reply = club.stranger.get(path(cup, "/standings.xlsx"))
    assert reply.headers["content-disposition"].endswith('.xlsx"')
    headings, *rows = load_workbook(io.BytesIO(reply.content)).active
    assert [cell.value for cell in headings] == ["Rank", "Player", "Won", "Lost", "Tie-break"]
    names = {each["id"]: each["name"] for each in cup["entrants"]}
    expected = [[each["rank"], names[each["entrant"]], each["wins"]] for each in cup["standings"]]
    assert [[cell.value for cell in row[:3]] for row in rows] == expected
    assert {(row[1].data_type, row[1].hyperlink) for row in rows} == {("s", None)}
    sheet = load_workbook(
        io.BytesIO(club.stranger.get(reply.url.path, headers={"Accept-Language": "fa"}).content)
    ).active
    assert (sheet["B1"].value, sheet.sheet_view.rightToLeft) == ("بازیکن", True)
    refused(club.stranger.get("/api/tournaments/none/standings.xlsx"), 404, "not_found")


def test_a_pasted_list_loses_its_markers_and_a_refusal_names_its_line(club, director):
    entries = path(create(director, venue="board"), "/entries")
    for pasted in (
        ["1. Ann\r", "2)Bo", "3.\u2060 \u2060Cy", "4\tDi", "5."],
        ["• Ed", "- Flo\u200e"],
        ["1. FC Nord", "-1"],
    ):
        cup = ok(director.post(entries, {"names": pasted}))
    assert [each["name"] for each in cup["entrants"]] == ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "1. FC Nord", "-1"]
    assert "x" * 33 in refused(director.post(entries, {"names": ["Gus", "x" * 33]}), 422, "bad_name")["detail"]
    assert "twice" in refused(director.post(entries, {"names": ["Gus", "gus"]}), 409, "name_taken")["detail"]


def test_a_result_is_corrected_until_one_that_depends_on_it_is_in(club, director):
    cup = at_the_board(director, list("ABCD"), consolation=True)
    one, another = cup["pairings"]
    ok(rule(director, cup, one))
    ok(rule(director, cup, another))
    final, consolation = undecided(ok(rule(director, cup, one, "orange")))
    assert {final["white"], final["orange"]} == {one["orange"], another["white"]}
    assert {consolation["white"], consolation["orange"]} == {one["white"], another["orange"]}
    assert ok(rule(director, cup, consolation))["consolation_winner"] == consolation["white"]
    refused(rule(director, cup, one), 409, "too_late")
    refused(director.post(path(cup, f"/pairings/{final['id']}/result"), {"winner": one["white"]}), 422, "bad_winner")
    assert ok(rule(director, cup, final))["status"] == "finished"
    cup = ok(rule(director, cup, final, "orange"))
    assert (cup["status"], cup["standings"][0]["entrant"]) == ("finished", final["orange"])


def test_a_swiss_ends_when_no_round_is_left(club, director):
    cup = at_the_board(director, list("ABCDE"), format="swiss", rounds=9)
    while cup["status"] == "running":
        cup = ok(rule(director, cup, undecided(cup)[0]))
    meetings = [frozenset((each["white"], each["orange"])) for each in cup["pairings"]]
    assert (cup["status"], len(set(meetings))) == ("finished", len(meetings))
    assert 3 <= cup["round"] <= 5


def test_bad_terms_name_their_field_and_good_ones_can_be_sent_again(club, director):
    for field, options in (
        ("name", {"name": "x" * 81}),
        ("format", {"format": "ladder"}),
        ("rounds", {"rounds": 3}),
        ("consolation", {"format": "swiss", "consolation": True}),
        ("fee", {"venue": "board", "fee": 1}),
        ("rated", {"venue": "board", "rated": True}),
        ("prizes", {"prizes": [60, 30]}),
        ("prizes", {"prizes": [110, -10]}),
        ("prizes", {"prizes": [0, 100]}),
        ("starts_at", {"starts_at": 1}),
        ("show_seconds", {"show_seconds": 9}),
        ("turn_seconds", {"turn_seconds": None, "fee": 1}),
        ("turn_days", {"turn_days": 1, "clock": {}}),
        ("variant", {"variant": "chess"}),
        ("wager", {"wager": 5}),
    ):
        reply = director.post("/api/tournaments", {"name": "Open", "format": "knockout", **options})
        assert (reply.status_code, reply.json()["field"]) == (422, field)
    for options in ({}, {"clock": {}, "format": "swiss", "rounds": 4}, {"turn_days": 3}, {"venue": "board"}):
        terms = create(director, **options)["terms"]
        assert create(director, **terms)["terms"] == terms


def test_the_list_is_paged_and_filtered(own_club):
    director = own_club().account()
    ids = [create(director)["id"] for _ in range(22)][::-1]
    ok(director.post(path({"id": ids[0]}, "/cancel")))
    first = ok(director.get("/api/tournaments?status=current"))
    rest = ok(director.get(f"/api/tournaments?status=current&before={first['next']}"))
    assert ([each["id"] for each in first["tournaments"] + rest["tournaments"]], rest["next"]) == (ids[1:], None)


def test_a_director_has_only_so_many_at_once_and_in_an_hour(own_club):
    director = own_club(no_rate_limits=False).account()
    cups = [create(director) for _ in range(20)]
    replies = [director.post("/api/tournaments", {"name": "More", "format": "swiss"}) for _ in range(45)]
    assert "20 unfinished tournaments" in replies[0].json()["detail"]
    ok(director.post(path(cups[0], "/cancel")))
    reply = director.post("/api/tournaments", {"name": "More", "format": "swiss"})
    assert (reply.status_code, "Too many new tournaments" in reply.json()["detail"]) == (429, True)
