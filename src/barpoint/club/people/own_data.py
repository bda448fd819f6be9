"""What a player can see of themselves."""

from typing import cast

from msgspec import Raw
from msgspec.structs import asdict
from sqlalchemy import Connection

from barpoint.club.collections.views import all_collections
from barpoint.club.library.service import everything_in
from barpoint.club.notices.kinds import notice_view
from barpoint.club.people.casual import waiting_for
from barpoint.club.rollouts.service import open_view
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.people import Me, Member, OwnData
from barpoint.club.schemas.recording import OwnDraft
from barpoint.club.schemas.study import Upload
from barpoint.club.tables.history import changes_of
from barpoint.club.tournaments.views import view_for
from barpoint.formats.record import MatchRecord
from barpoint.store import (
    chat,
    drills,
    former_names,
    heartbeat,
    identities,
    keys,
    ledger,
    lobby,
    notes,
    notices,
    players,
    profiles,
    push,
    recordings,
    reviews,
    rollouts,
    seat_names,
    tournaments,
    visits,
)
from barpoint.store.library import entries
from barpoint.store.moderation import acts, reports
from barpoint.store.players import Player


def own_view(connection: Connection, player: Player) -> Me:
    muted, blocked = profiles.ignored_by(connection, player.id)
    return Me(
        id=player.id,
        name=player.name,
        guest=player.guest,
        bot=player.bot,
        moderator=player.moderator,
        tokens=player.tokens,
        held=player.held,
        owned=player.tokens + player.held,
        rating=player.rating,
        experience=player.experience,
        preferences=players.preferences_of(player),
        muted=muted,
        blocked=blocked,
    )


def _as_stored(connection: Connection, review_id: str) -> MatchRecord:
    """Return an upload's stored JSON, undecoded, to embed in a reply. Decoded, a full library would take gigabytes."""
    return cast(MatchRecord, Raw(reviews.encoded_record(connection, review_id)))


def everything_about(connection: Connection, player: Player) -> OwnData:
    uploads, study = reviews.uploads_of(connection, player.id), entries.settings_of(connection, player.id)
    return OwnData(
        player=Member(
            **asdict(own_view(connection, player)),
            joined=player.created_at,
            on_roster=player.member,
            former_names=former_names.of(connection, player.id),
            pools=profiles.records_in_other_pools(connection, player.id),
        ),
        statement=ledger.statement(connection, player.id, None, None),
        games=profiles.games(connection, player.id, player.id, None, None),
        casual_matches=waiting_for(connection, player.id),
        tables={table: changes_of(connection, table) for table in lobby.ids_of_all(connection, player.id)},
        seat_names=seat_names.given_by(connection, player.id),
        chat=chat.written_by(connection, player.id),
        keys=keys.of_player(connection, player.id, wall_ms()),
        identities=identities.of_player(connection, player.id),
        visits=visits.all_of(connection, player.id),
        notices=[notice_view(kept) for kept in notices.latest(connection, player.id)],
        reports=reports.made_by(connection, player.id),
        moderation=acts.latest(connection, player.id, None, None, reader=player.id),
        push=push.subscribed(connection, player.id),
        uploads=[Upload(**upload, match=_as_stored(connection, upload["id"])) for upload in uploads],
        library=everything_in(connection, player.id),
        drafts=[OwnDraft(each.id, each.at, each.draft) for each in recordings.of_player(connection, player.id)],
        aliases=study.aliases,
        insights_shared=study.shared,
        rollouts=[open_view(connection, each) for each in rollouts.of_player(connection, player.id, None, None)],
        drills=drills.all_of(connection, player.id),
        notes=notes.latest(connection, player.id, "", None, None),
        collections=all_collections(connection, player.id),
        tournaments=[
            view_for(connection, each, heartbeat.club_time(connection), player, by_key=False)
            for each in tournaments.ids_of(connection, player.id, current=False)
        ],
    )
