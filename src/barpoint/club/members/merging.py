"""Merging two records of one person: which can be merged, and what comes of it."""

from sqlalchemy import Connection

from barpoint.club.authority import Authority
from barpoint.club.names import shown_name
from barpoint.club.schemas.members import Merge, MergedRecord
from barpoint.errors import NotNow, Unauthenticated
from barpoint.messages import Phrase, tr
from barpoint.store import lobby, merging, players, ratings
from barpoint.store.players import Player


def preview(connection: Connection, gone_id: int, kept_id: int, *, registering: bool = False) -> Merge:
    """Return what merging one record into another would give, or refuse it.

    `registering` says that the record which stays is a guest's who is about to choose a password.
    """
    gone, kept = players.by_id(connection, gone_id), players.by_id(connection, kept_id)
    if not registering:
        check_may_be_member(kept)
    if objection := _objection(connection, gone, kept):
        raise NotNow("cannot_merge", objection)
    _, (rating, experience) = merging.merged_standing(connection, gone, kept)
    one, other = _record(connection, gone), _record(connection, kept)
    counts = one.results + other.results, one.events + other.events
    merged = MergedRecord(
        kept.id, kept.name, rating, experience, *counts, merging.merged_ratings(one.pools, other.pools)
    )
    return Merge(one, other, merged)


def lock(connection: Connection, gone: int, kept: int) -> None:
    """Lock what a merge changes. Nobody can then enter either player in an event, or record a result of theirs."""
    merging.lock_events(connection, gone)
    try:
        for player in sorted({gone, kept}):
            players.lock_to_erase(connection, player)
    except Unauthenticated:
        raise players.no_such_player() from None
    merging.lock_events(connection, gone)  # one may have been entered meanwhile


def merge(
    connection: Connection, by: Authority, gone: int, kept: int, *, registering: bool = False
) -> tuple[Merge, list[str]]:
    """Merge one record into another, and return what came of it and the ids of the tables that changed."""
    lock(connection, gone, kept)
    outcome = preview(connection, gone, kept, registering=registering)
    table_ids = merging.merge(connection, players.by_id(connection, gone), players.by_id(connection, kept))
    by.log(connection, "merge", kept, earlier=outcome.gone.name, detail=outcome.kept.name)
    return outcome, table_ids


def check_may_be_member(player: Player) -> None:
    if player.guest:
        name = shown_name(player.name, bot=False)
        raise NotNow("account_needed", tr("{name} is a guest, and must register first.", name=name))
    if player.bot:
        raise NotNow("no_bots", tr("A bot cannot be on the roster."))


def _objection(connection: Connection, gone: Player, kept: Player) -> Phrase | None:
    one, other = gone.name, shown_name(kept.name, bot=False)
    if gone.id == kept.id:
        return tr("Choose two different records.")
    if not gone.unclaimed:
        return tr("{name} has a login. Only a record with no login can be merged into another.", name=one)
    if gone.banned or kept.banned:
        return tr("{name} is banned. Lift the ban first.", name=one if gone.banned else other)
    if event := merging.shared_event(connection, gone.id, kept.id):
        return tr(
            "{one} and {other} are both entered in {event}, so they cannot be merged.",
            one=one,
            other=other,
            event=event,
        )
    if merging.have_met(connection, gone.id, kept.id):
        return tr("{one} and {other} have played each other, so they cannot be merged.", one=one, other=other)
    if lobby.unfinished_of(connection, [gone.id]):
        return tr("A table is waiting for {name}. Merge the records once that match is decided.", name=one)
    return None


def _record(connection: Connection, player: Player) -> MergedRecord:
    counts = merging.record_of(connection, player.id)
    pools = {pool: standing.rating for pool, standing in ratings.other_pools_of(connection, player.id).items()}
    return MergedRecord(player.id, player.name, player.rating, player.experience, *counts, pools)
