"""Who gets which notice after a change to a tournament."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.store import outbox, tournaments
from barpoint.store.jobs import NoticeKind, Notify
from barpoint.tournament import events as e
from barpoint.tournament.state import Pairing, Tournament

_NOTIFIED_AT_ONCE = 16


class News(NamedTuple):
    kind: NoticeKind
    won: bool | None = None
    rank: int | None = None
    prize: int | None = None


def tell(
    connection: Connection,
    before: Tournament,
    after: Tournament,
    events: Sequence[e.Event],
    holders: Mapping[int, int | None],
    actor: int | None,
) -> None:
    """Queue the notices for a change. `holders` are the players who hold names, by entrant.

    Each entrant gets one notice of a kind, and whoever made the change hears only of the end.
    """
    told: defaultdict[News, list[int]] = defaultdict(list)
    news = {(entrant, item.kind): item for entrant, item in _news(before, after, events)}
    for (entrant, kind), item in news.items():
        entry = after.entrants.get(entrant) or before.entrants.get(entrant)
        player = holders.get(entrant, entry.player if entry else None)
        if player and (player != actor or kind == "tournament_finished"):
            told[item].append(player)
    told[News("invited")] = [each for each in after.invited if each not in before.invited and each != actor]
    for item, players in told.items():
        notify(connection, after.id, players, item, after.seq)


def notify(connection: Connection, tournament_id: str, players: Sequence[int], news: News, occasion: int) -> None:
    """Queue one notice for these players, a few to a job so that no write is long."""
    for first in range(0, len(players), _NOTIFIED_AT_ONCE):
        some, key = tuple(players[first : first + _NOTIFIED_AT_ONCE]), f"{tournament_id} {occasion}"
        outbox.add(connection, Notify(some, news.kind, key, None, tournament_id, news.won, news.rank, news.prize))


def _news(before: Tournament, after: Tournament, events: Sequence[e.Event]) -> Iterator[tuple[int, News]]:
    """Yield each entrant's news. Of two items of one kind, the later says more."""
    for event in events:
        if isinstance(event, e.Entered | e.Reentered):
            yield event.entrant, News("entered")
        elif isinstance(event, e.Left | e.Withdrew):
            yield event.entrant, News("withdrawn")
        elif isinstance(event, e.Reinstated):
            yield event.entrant, News("corrected")
    changed = [(before.pairings.get(id_), after.pairings.get(id_)) for id_ in sorted(set(_pairings_in(events)))]
    for old, new in changed:
        if old and (not new or (old.outcome and not new.outcome)):
            yield from ((each, News("corrected")) for each in old.entrants if not after.entrants[each].withdrawn)
    for old, new in changed:
        if new:
            yield from _of_result(after, old, new) if new.outcome else _of_match(after, old, new)
    if after.status == "cancelled" and not before.over:
        yield from ((entrant, News("tournament_cancelled")) for entrant in after.entrants)
    elif after.status == "finished":
        yield from _of_end(before, after)


def _pairings_in(events: Iterable[e.Event]) -> Iterator[int]:
    for event in events:
        if isinstance(event, e.Decided | e.Cleared | e.Reported):
            yield event.pairing
        elif isinstance(event, e.Unpaired):
            yield from event.pairings
        elif isinstance(event, e.Paired):
            yield from (pairing.id for pairing in event.pairings)


def _of_result(tournament: Tournament, old: Pairing | None, new: Pairing) -> Iterator[tuple[int, News]]:
    assert new.outcome
    if old and old.outcome:
        if old.winner != new.winner:
            yield from ((each, News("corrected", each == new.winner)) for each in new.entrants)
    elif new.outcome.how == "walkover":
        left = {each for each in new.entrants if new.outcome.automatic and tournament.entrants[each].withdrawn}
        yield from ((each, News("walkover", each == new.winner)) for each in new.entrants if each not in left)


def _of_match(tournament: Tournament, old: Pairing | None, new: Pairing) -> Iterator[tuple[int, News]]:
    """Yield the news of an undecided pairing at the board. Online, its table brings its own."""
    if tournament.terms.online:
        return
    if not (old or new.arrangement):
        yield from ((each, News("board_match")) for each in new.entrants)
    elif old and len(new.reports) == 1 and new.reports != old.reports:
        yield from ((each, News("reported")) for each in new.entrants if each != new.reports[0].by)


def _of_end(before: Tournament, after: Tournament) -> Iterator[tuple[int, News]]:
    """Yield the end for every entrant or, if it was over already, for those whose place has changed."""
    earlier = tournaments.placings(before)
    for entrant, placed in tournaments.placings(after).items():
        if placed != earlier.get(entrant):
            rank = None if placed.withdrawn else placed.rank
            yield entrant, News("tournament_finished", rank=rank, prize=after.prizes.get(entrant))
