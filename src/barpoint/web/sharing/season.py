"""A season's bulletin: its table of points, or a league's divisions."""

from barpoint.club.names import shown_name
from barpoint.club.schemas.seasons import Division, DivisionStanding, SeasonStanding, SeasonView
from barpoint.messages import tr, trn
from barpoint.web.sharing.bulletin import Bulletin, Cell, Column, Row, Struck, Table, dotted, ranked_line, record_line


def bulletin(view: SeasonView) -> Bulletin:
    facts: list[str] = [tr("This season is over")] if view.closed else []
    if view.league:
        return Bulletin(view.name, facts, [_division(division) for division in view.divisions])
    played = sum(event.status == "finished" for event in view.events)
    facts.append(trn("After {count} event", "After {count} events", played) if played else tr("No results yet"))
    if view.best:
        facts.append(trn("The best event counts", "The best {count} events count", view.best))
    return Bulletin(view.name, facts, [_points(view)])


def _points(view: SeasonView) -> Table:
    events = [event for event in view.events if event.status == "finished"]
    columns = [
        Column(tr("Rank"), "rank"),
        Column(tr("Player"), "name"),
        Column(tr("Points"), places=2),
        Column(tr("Events"), "wide"),
        # A club's evenings often share one name, so they are numbered.
        *(Column(f"{number}. {event.name}", "workbook", places=2) for number, event in enumerate(events, 1)),
    ]

    position = {event.id: index for index, event in enumerate(events)}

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
