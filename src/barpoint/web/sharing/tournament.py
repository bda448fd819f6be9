"""A tournament's bulletin: its entrants, or its standings and its matches."""

from itertools import groupby

from barpoint.club.names import shown_name
from barpoint.club.schemas.tournaments import PairingView, StandingView, TournamentView
from barpoint.messages import tr, trc
from barpoint.tournament.state import Bracket
from barpoint.web import previews
from barpoint.web.language import reader
from barpoint.web.sharing.bulletin import Bulletin, Cell, Column, Event, Row, Table, dotted, record_line, scoreline

_IN_BRACKETS = ("knockout", "double_elimination")


def bulletin(view: TournamentView) -> Bulletin:
    names = {entrant.id: shown_name(entrant.name, bot=False) for entrant in view.entrants}
    tables = [_standings(view, names), _matches(view, names)] if view.pairings else [_entrants(view, names)]
    starts_at = view.starts_at if view.status == "open" and not view.backdated else None
    event = Event(view.name, view.starts_at if view.status == "open" else view.date, view.entrant_count)
    return Bulletin(view.name, previews.of_tournament(view).facts, tables, starts_at, [event])


def _entrants(view: TournamentView, names: dict[int, str]) -> Table:
    rows: list[Row] = [[names[entrant.id]] for entrant in view.entrants if not entrant.withdrawn]
    return Table(tr("Entrants"), [Column(tr("Player"), "name")], rows, lambda texts: texts[0])


def _has_ranks(view: TournamentView) -> bool:
    """Whether its standings mean anything yet. In a bracket they do only at the end."""
    return view.status == "finished" or view.format not in _IN_BRACKETS


def _standings(view: TournamentView, names: dict[int, str]) -> Table:
    withdrawn = {entrant.id for entrant in view.entrants if entrant.withdrawn}

    def remark(row: StandingView) -> str | None:
        if not row.placed:
            return tr("withdrawn") if row.entrant in withdrawn else tr("did not show up")
        return tr("Consolation winner") if row.entrant == view.consolation_winner else None

    standings = view.standings
    always: dict[Column, list[Cell]] = {
        Column(tr("Rank"), "rank"): [row.rank for row in standings],
        Column(tr("Player"), "name"): [names[row.entrant] for row in standings],
        Column(tr("Won")): [row.wins for row in standings],
        Column(tr("Lost")): [row.losses for row in standings],
    }
    if_filled: dict[Column, list[Cell]] = {
        Column(tr("Tie-break"), "wide"): [None if view.format in _IN_BRACKETS else row.tie_break for row in standings],
        Column(tr("Prize"), "wide"): [row.prize or None for row in standings],
        Column(tr("Points"), "wide", places=2): [row.points for row in standings],
        Column(tr("Remark"), "remark"): [remark(row) for row in standings],
    }
    cells = always | {column: own for column, own in if_filled.items() if any(each is not None for each in own)}
    rows: list[Row] = list(zip(*cells.values(), strict=True))
    return Table(tr("Standings"), list(cells), rows, record_line if _has_ranks(view) else None, _has_ranks(view))


def _matches(view: TournamentView, names: dict[int, str]) -> Table:
    """Return the matches, those still to be played first, and then the latest round first."""
    columns = [
        Column(tr("Round"), "remark"),
        Column(tr("Player"), "workbook"),
        Column(tr("Opponent"), "workbook"),
        Column(trc("of a match", "Winner"), "workbook"),
        Column(tr("Match"), "name"),
    ]
    rows: list[Row] = []
    latest_first = sorted(view.pairings, key=lambda each: (each.how is not None, -each.id))
    for (bracket, round_), pairings in groupby(latest_first, lambda each: (each.bracket, each.round)):
        stage = _round_name(view, bracket, round_)
        rows += [
            [stage, names[each.white], names[each.orange], names.get(each.winner or 0), _result(each, names)]
            for each in pairings
            if each.orange is not None
        ]
    line = None if _has_ranks(view) else lambda texts: dotted(texts[0], texts[-1])
    return Table(tr("Matches"), columns, rows, line)


def _result(pairing: PairingView, names: dict[int, str]) -> str:
    assert pairing.orange is not None
    white, orange = names[pairing.white], names[pairing.orange]
    if pairing.winner is None:
        both_lost = tr("Walkover: both lost") if pairing.how else None
        return dotted(tr("{white} against {orange}", white=white, orange=orange), both_lost)
    loser = orange if pairing.winner == pairing.white else white
    points = sorted((pairing.score.white, pairing.score.orange), reverse=True) if pairing.score else None
    return dotted(
        tr("{name} won against {opponent}", name=names[pairing.winner], opponent=loser),
        scoreline(*map(reader.get().figure, points)) if points else None,
        tr("Walkover") if pairing.how == "walkover" else None,
    )


def _round_name(view: TournamentView, bracket: Bracket, round_: int) -> str:
    """Name a round as the tournament's page does, such as "Semi-final"."""
    plain = tr("Round {round}", round=round_)
    if view.format not in _IN_BRACKETS:
        return plain
    if bracket == "final":
        return tr("Second final") if round_ > 1 else trc("round", "Final")
    if bracket == "losers":
        last, earlier = [tr("Losers' final")], tr("Losers' round {round}", round=round_)
    elif bracket == "consolation":
        last = [tr("Consolation final"), tr("Consolation semi-final")]
        earlier = tr("Consolation round {round}", round=round_)
    elif view.format == "double_elimination":
        last, earlier = [tr("Winners' final")], plain
    else:
        last, earlier = [trc("round", "Final"), tr("Semi-final"), tr("Quarter-final")], plain
    left = next((each.rounds for each in view.brackets if each.bracket == bracket), 0) - round_
    return last[left] if 0 <= left < len(last) else earlier
