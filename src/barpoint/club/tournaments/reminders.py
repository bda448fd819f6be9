"""Who is told what about arranged matches."""

from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection

from barpoint.rules.seats import SEATS, other
from barpoint.store import notices, outbox
from barpoint.store.jobs import NoticeKind, Notify
from barpoint.store.moderation.members import moderators
from barpoint.table.state import State
from barpoint.tournament import events as e
from barpoint.tournament.state import Arrangement, Pairing, Tournament

_WAITING_TOLD_EVERY_MS = 3_600_000


def tell_when_waiting(before: State | None, after: State) -> Iterator[Notify]:
    """Yield the notice that one player of an arranged match has confirmed. The other gets at most one an hour."""
    if before and after.pairing and after.pairing.arranged and after.status == "waiting":
        earlier, table = before.refereed(), after.refereed()
        for seat in SEATS:
            until = table.occupant(seat).ready_until
            if until and until != earlier.occupant(seat).ready_until:
                opponent, key = table.occupant(other(seat)).player, f"{table.id} {until // _WAITING_TOLD_EVERY_MS}"
                yield Notify((opponent,), "opponent_waiting", key, table.id, after.pairing.tournament)


def tell(
    connection: Connection,
    before: Tournament,
    after: Tournament,
    events: Sequence[e.Event],
    holders: Mapping[int, int | None],
) -> None:
    """Queue the notices for a change. What concerns several of a player's matches is one notice."""
    if not after.terms.play_by_days or after.over:
        return
    reached = {id_: entrant.player for id_, entrant in after.entrants.items()} | dict(holders)
    jobs: dict[tuple[int, NoticeKind, int | None], Notify] = {}
    for pairing, kind, by in _news(before, after, events):
        table = pairing.table if kind == "time_come" else None
        told = [reached[each] for each in pairing.entrants if each != by]
        if kind == "match_overdue":
            # Online, a director cannot rule on their own match.
            told += moderators(connection) if after.terms.online and after.director in told else [after.director]
        for player in filter(None, told):
            one_of_many = pairing.id if by or table else None
            key, opponent = f"{after.id} {after.seq} {one_of_many}", after.entrants[by].player if by else None
            jobs[player, kind, one_of_many] = Notify((player,), kind, key, table, after.id, opponent=opponent)
    for job in jobs.values():
        outbox.add(connection, job)


def refresh_pages(connection: Connection, before: Tournament, after: Tournament) -> None:
    """Have the players' pages stop showing a match whose agreed time has gone by, or was changed."""
    if not after.terms.play_by_days:
        return
    players = [
        after.entrants[entrant].player
        for old in before.undecided
        if _has_come(old) and (new := after.pairings.get(old.id)) and not _has_come(new)
        for entrant in old.entrants
    ]
    for update in notices.begin_updates(connection, list(filter(None, players))).values():
        update.complete = False


def _has_come(pairing: Pairing) -> bool:
    return pairing.arrangement is not None and pairing.arrangement.nearness == "come"


def _news(
    before: Tournament, after: Tournament, events: Sequence[e.Event]
) -> Iterator[tuple[Pairing, NoticeKind, int | None]]:
    """Yield the news of each undecided pairing, with the entrant who caused it, if one did."""
    known = {pairing.id: pairing.arrangement for pairing in before.undecided}
    for event in events:
        if isinstance(event, e.Dated):
            pairings = filter(None, map(after.undecided_by_id.get, event.pairings))
            yield from ((pairing, "matches_to_arrange", None) for pairing in pairings)
        elif isinstance(event, e.Arranged):
            old, pairing = known.get(event.pairing), after.undecided_by_id.get(event.pairing)
            known[event.pairing] = new = event.arrangement
            if old and pairing and not pairing.reports:
                kinds = [_of_a_player(old, new)] if event.by else _of_time(old, new)
                yield from ((pairing, kind, event.by) for kind in kinds)


def _of_a_player(old: Arrangement, new: Arrangement) -> NoticeKind:
    if new.proposal and new.proposal != old.proposal:
        return "time_proposed"
    return "time_agreed" if new.agreed_at and new.agreed_at != old.agreed_at else "time_declined"


def _of_time(old: Arrangement, new: Arrangement) -> Iterator[NoticeKind]:
    if new.nearness and new.nearness != old.nearness:
        yield "time_come" if new.nearness == "come" else "time_near"
    if new.play_by != old.play_by:
        yield "date_moved"
    elif new.overdue_since and not old.overdue_since:
        yield "match_overdue"
    elif new.date_is_near and not old.date_is_near:
        yield "date_near"
