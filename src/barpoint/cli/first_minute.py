"""What `barpoint serve` tells the host about the club itself: how to become its moderator, and which name it has."""

from contextlib import suppress

import typer

from barpoint.club.moderation import first_moderator
from barpoint.club.settings import Settings
from barpoint.store import look
from barpoint.store.db.database import Database
from barpoint.store.db.db_errors import DB_ERRORS
from barpoint.web.invites import network_host, origin


def announce_setup(settings: Settings, database: Database, port: int) -> None:
    with suppress(*DB_ERRORS):  # such as a full disk, with which the server still serves what can be read
        _tell_of_chosen_name(settings, database)
        if token := first_moderator.new_token(database):
            typer.echo(
                f"\nThis club has no moderator yet. To become one and set the club up, open this link within "
                f"{first_moderator.LINK_DAYS} days.\nIt works once, for whoever opens it, so keep it to yourself:\n"
                f"{_address(settings, port)}/link#{token}"
            )


def _tell_of_chosen_name(settings: Settings, database: Database) -> None:
    with database.snapshot() as connection:
        chosen = look.load(connection).name
    if "club_name" in settings.model_fields_set and chosen not in ("", settings.club_name):
        typer.echo(f"Its pages say {chosen}, which a moderator chose at /moderation/look, in place of --club-name.")


def _address(settings: Settings, port: int) -> str:
    """Return the address that invites use, so that the link also opens on a phone, or else this machine's own."""
    own = "localhost" if settings.host in ("0.0.0.0", "::") else settings.host
    return settings.public_url or origin(network_host(settings.host) or own, port)
