"""Plays a tournament to its end with everything that can happen in an evening, at random."""

from contextlib import suppress

from msgspec.structs import replace

from barpoint.errors import NotNow
from barpoint.tournament import arranging, entries, results
from barpoint.tournament import commands as c

ANYWHERE = ["begin", "withdraw", "reinstate", "rule", "correct", "correct", "late", "again", "swap", "lengths"]
ONLINE, AT_THE_BOARD = [*ANYWHERE, "no-show", "no-show"], [*ANYWHERE, "clear", "clear", "report", "board"]


def play_at_random(field, rng, trouble=0.3, kinds=None, after_each=lambda field: None):
    kinds = kinds or (ONLINE if field.now.terms.online else AT_THE_BOARD)
    for _ in range(3000):
        after_each(field)
        if field.now.status != "running":
            return field.now
        pairing = rng.choice(field.now.undecided)
        if rng.random() >= trouble:
            field.play(pairing, rng.choice(pairing.entrants))
        else:
            kind = rng.choice(kinds)
            (_to_a_match if kind in ("begin", "no-show", "rule", "report", "board") else _otherwise)(field, rng, kind)
    raise AssertionError("it does not end")


def _to_a_match(field, rng, kind):
    pairing = rng.choice(field.now.undecided)
    match kind:
        case "begin":
            field.show(pairing) if field.now.terms.online else field.do(c.MarkStarted(pairing.id))
        case "no-show" if field.tables[pairing.id].status == "waiting":
            field.show(pairing, rng.choice([(), ("white",), ("orange",)]))
            field.run_out(pairing)
        case "rule":
            field.do(c.SetResult(pairing.id, rng.choice(pairing.entrants), "Time was called."))
        case "report":
            for by in rng.sample(pairing.entrants, rng.randint(1, 2)):
                with suppress(NotNow):
                    field.do(c.ReportResult(pairing.id, by, rng.choice(pairing.entrants), was=None))
        case "board":
            field.do(c.SetBoard(pairing.id, rng.randint(1, 9)))


def _otherwise(field, rng, kind):
    t, tables = field.now, field.tables
    recent = list(t.pairings.values())[-rng.choice([4, 20, 1000]) :]
    earlier, anyone = rng.choice(recent), rng.choice(list(t.entrants))
    someone_out = rng.choice([each for each in t.entrants if each not in t.remaining] or [anyone])
    match kind:
        case "withdraw":
            field.do(c.Withdraw(rng.choice(t.remaining)))
        case "reinstate":
            _as_foretold(field, c.Reinstate(someone_out), someone_out in entries.may_reinstate(t, tables))
        case "correct":
            _correct(field, earlier, rng.random() < 0.5)
        case "clear":
            _as_foretold(field, c.ClearResult(earlier.id), not results.clear_refusal(t, earlier, tables))
        case "late" if sum(each.late for each in t.entrants.values()) < 4:
            _as_foretold(field, c.Enter((t.last_entrant + 1,)), not entries.late_refusal(t, tables))
        case "again":
            able = entries.may_reenter(t, tables)
            entrant = rng.choice([anyone, *able])
            _as_foretold(field, c.Enter((entrant,)), entrant in able)
        case "swap" if len(able := arranging.swappable(t, tables)) > 1:
            with suppress(NotNow):
                field.do(c.Swap(*rng.sample(able, 2)))
        case "lengths":
            with suppress(NotNow):
                field.do(c.Edit("Open", replace(t.terms, lengths=(5,) * rng.randint(0, 4) + (7,)), None))


def _correct(field, pairing, pair_again):
    """Give the match to its loser, and check that no other match is undone that was not named beforehand."""
    t, tables = field.now, field.tables
    refusal = results.result_refusal(t, pairing, tables) or (
        pair_again and results.pair_again_refusal(t, pairing, tables)
    )
    winner = pairing.loser or pairing.white
    _as_foretold(field, c.SetResult(pairing.id, winner, pair_again=pair_again), not refusal)
    if not t.entrants[winner].withdrawn and pairing.contested:
        stands = t.terms.format == "swiss" and not pair_again
        named = set() if stands else {each.id for each in results.changed_by(t, pairing, tables)}
        assert t.pairings.keys() - field.now.pairings.keys() <= named


def _as_foretold(field, command, allowed):
    """Give a command, and check that it is refused exactly when the page would not have offered it."""
    try:
        field.do(command)
    except NotNow:
        assert not allowed, command
    else:
        assert allowed, command
