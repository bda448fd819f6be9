"""A season's bulletin: its table of points, or a league's divisions."""

from barpoint.club.names import shown_name
from barpoint.club.schemas.seasons import Division, DivisionStanding, SeasonStanding, SeasonView
from barpoint.messages import tr, trn
from barpoint.web.sharing.bulletin import (
    Bulletin,
    Cell,
    Column,
    Event,
    Row,
    Struck,
    Table,
    dotted,
    ranked_line,
    record_line,
)


def bulletin(view: SeasonView) -> Bulletin:
    facts: list[str] = [tr("This season is over")] if view.closed else []
    if view.league:
        events = [
            Event(each.name, None if each.status == "open" else each.date, each.entrant_count) for each in view.events
        ]
        return Bulletin(view.name, facts, [_division(division) for division in view.divisions], events=events)
    finished = [event for event in view.events if event.status == "finished"]
    played = len(finished)
    facts.append(trn("After {count} event", "After {count} events", played) if played else tr("No results yet"))
    if view.best:
        facts.append(trn("The best event counts", "The best {count} events count", view.best))
    # A club's evenings often share one name, so they are numbered.
    events = [Event(f"{number}. {each.name}", each.date, each.entrant_count) for number, each in enumerate(finished, 1)]
    return Bulletin(view.name, facts, [_points(view, events, [each.id for each in finished])], events=events)


def _points(view: SeasonView, events: list[Event], ids: list[str]) -> Table:
    columns = [
        Column(tr("Rank"), "rank"),
        Column(tr("Player"), "name"),
        Column(tr("Points"), places=2),
        Column(tr("Events"), "wide"),
        *(Column(event.name, "workbook", places=2, date=event.date) for event in events),
    ]

    position = {id_: index for index, id_ in enumerate(ids)}

    def row(standing: SeasonStanding) -> Row:
        shares: list[Cell] = [None] * len(events)
        for share in standing.shares:
            shares[position[share.event]] = share.points if share.counted else Struck(share.points)
        return [standing.rank, shown_name(standing.name, bot=False), standing.points, len(standing.shares), *shares]

    return Table(tr("Standings"), columns, list(map(row, view.standings)), lambda texts: ranked_line(*texts[:3]))


def _division(division: Division) -> Table:
    finished, started = division.status == "finished", division.status != "open"
    columns = [
        Column(tr("Rank"), "rank"),
        Column(tr("Player"), "name"),
        Column(tr("Won")),
        Column(tr("Lost")),
        Column(tr("To play"), "workbook" if finished else "wide"),
        Column(tr("Remark"), "remark"),
    ]
    if finished:
        moves = {"up": tr("promoted"), "down": tr("relegated")}
    else:
        moves = {"up": tr("promotion place"), "down": tr("relegation place")}

    def row(each: DivisionStanding) -> Row:
        remark = dotted(
            moves[each.moves] if each.moves else None,
            tr("tied at the line") if each.tied else None,
            None if each.placed else tr("withdrawn"),
        )
        name = shown_name(each.name, bot=False)
        return [each.rank if started else None, name, each.wins, each.losses, each.to_play, remark or None]

    return Table(division.name, columns, list(map(row, division.standings)), record_line)
