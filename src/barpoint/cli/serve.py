"""`barpoint serve`."""

import errno
import logging
import signal
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli.options import DatabaseOption, opened, settings_from
from barpoint.cli.refuse import refuse

if TYPE_CHECKING:
    from barpoint.club.settings import Settings


def _option(description: str, default: str | bool = False) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(help=description, show_default=default)
    return option


def serve(
    host: Annotated[str | None, _option("The address to listen on; 0.0.0.0 lets the network in.", "127.0.0.1")] = None,
    port: Annotated[int | None, _option("The port; 0 takes any free one.", "8000")] = None,
    database: DatabaseOption = None,
    broker: Annotated[str | None, _option("redis://HOST, for several nodes.")] = None,
    min_turn_seconds: Annotated[int | None, _option("The shortest turn timer allowed.", "10")] = None,
    no_rate_limits: Annotated[bool, typer.Option("--no-rate-limits", help="Lift every limit per caller.")] = False,
    club_name: Annotated[
        str | None, _option("Shown on every page, until a moderator chooses a name.", "Barpoint")
    ] = None,
    closed_registration: Annotated[bool, typer.Option("--closed-registration", help="Allow no new accounts.")] = False,
    members_only: Annotated[bool, typer.Option("--members-only", help="Let only accounts see or do anything.")] = False,
    public_url: Annotated[str | None, _option("The address to put in invites, such as https://club.example.")] = None,
    trusted_proxy: Annotated[
        str | None, _option("Proxies whose X-Forwarded headers count: addresses or networks.")
    ] = None,
    domain: Annotated[str | None, _option("Serve HTTPS at this name, such as club.example. Needs Caddy.")] = None,
    http_port: Annotated[int | None, _option("With --domain: where port 80 is forwarded to.", "80")] = None,
    https_port: Annotated[int | None, _option("With --domain: where port 443 is forwarded to.", "443")] = None,
    acme_directory: Annotated[
        str | None, _option("With --domain: the certificate authority's ACME address.", "Let's Encrypt")
    ] = None,
    acme_root: Annotated[str | None, _option("A PEM file by which to trust --acme-directory.")] = None,
    engine: Annotated[
        str | None, _option("own: Barpoint's net plays backgammon too, in place of bgsage.", "auto")
    ] = None,
    engine_workers: Annotated[
        int | None, _option("Processes for the computer and reviews.", "cores - 1, up to 4")
    ] = None,
    no_auto_review: Annotated[
        bool, typer.Option("--no-auto-review", help="Review a table only when someone asks.")
    ] = False,
    push_hosts: Annotated[
        str | None, _option("The hosts that push messages may go to, with commas between.", "the browser makers'")
    ] = None,
    public_metrics: Annotated[
        bool, typer.Option("--public-metrics", help="Let proxies and public addresses read /metrics.")
    ] = False,
    backups: Annotated[str | None, _option("The folder for daily backups.", "backups, beside a SQLite file")] = None,
    no_backups: Annotated[bool, typer.Option("--no-backups", help="Make no daily backups.")] = False,
    oidc_issuer: Annotated[str | None, _option("The address of an OpenID Connect provider to sign in with.")] = None,
    oidc_client_id: Annotated[str | None, _option("The club's client id at that provider.")] = None,
    oidc_client_secret: Annotated[str | None, _option("Its secret, best given as an environment variable.")] = None,
    oidc_name: Annotated[str | None, _option("The provider's name, for its button.", "its host name")] = None,
    oidc_trust_all: Annotated[
        bool, typer.Option("--oidc-trust-all", help="Admit all of its users, even while registration is closed.")
    ] = False,
    no_passwords: Annotated[bool, typer.Option("--no-passwords", help="Make it the only way to sign in.")] = False,
) -> None:
    """Run the club's server, after creating or upgrading its database.

    Each option can also be set as an environment variable: BARPOINT_PORT and so on.
    """
    settings = settings_from(**locals())
    if settings.broker:
        _check_broker(settings.broker)
    # Uvicorn raises the signal again after it has shut down. Treat it as Ctrl-C, so that the exit status is 0.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _serve(settings)


def _check_broker(url: str) -> None:
    if not find_spec("redis"):
        refuse("a broker needs the postgres extra: install Barpoint as '.[postgres]'")
    from barpoint.club.runtime.broker_url import fault_in

    if fault := fault_in(url):
        refuse(f"--broker (BARPOINT_BROKER): {fault}")


def _serve(given: "Settings") -> None:
    from barpoint.cli.first_minute import announce_setup
    from barpoint.cli.https import caddy_in_front, server_settings
    from barpoint.club.node import Node
    from barpoint.web.process import allow_many_sockets, switch_threads_often, tune_garbage_collection
    from barpoint.web.server import create_server, listen

    settings = server_settings(given)
    try:
        listener = listen(settings.host, settings.port)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            refuse(f"port {settings.port} is already in use; stop what uses it, or choose another with --port")
        refuse(f"cannot listen on {settings.host}, port {settings.port}: {getattr(error, 'strerror', error)}")
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    allow_many_sockets()
    with listener, opened(settings.database, create=True) as database:
        server = create_server(node := Node(settings, database))
        port = listener.getsockname()[1]
        with caddy_in_front(given, port, database, server):
            _announce(settings, port, database.location, node.backups.path)
            announce_setup(settings, database, port)
            switch_threads_often()
            tune_garbage_collection()
            server.run([listener])


def _announce(settings: "Settings", port: int, location: str, backups: Path | None) -> None:
    from barpoint.web.invites import network_host, origin

    everywhere = settings.host in ("0.0.0.0", "::")
    direct = origin("localhost" if everywhere else settings.host, port)
    typer.echo(f"{settings.club_name} is at {settings.public_url if settings.domain else direct}")
    if settings.domain:
        typer.echo(f"Behind Caddy, and for this machine only, it is at {direct}")
    elif settings.public_url or (host := network_host(settings.host)):
        typer.echo(f"Invites will use {settings.public_url or origin(host or '', port)}")
    else:
        typer.echo("Only this machine can reach it; to let your network in, add --host 0.0.0.0")
    if settings.members_only:
        typer.echo("It is for members only: strangers and guests get the login form")
    typer.echo(f"Its data lives in {location}")
    if backups:
        typer.echo(f"Daily backups go to {backups}")
    elif not settings.no_backups:
        typer.echo("It makes no backups of PostgreSQL, unless you add --backups FOLDER")
    if settings.oidc_issuer:
        from barpoint.web.routes.sign_in import CALLBACK

        typer.echo(f"Give {settings.oidc_name} the redirect address {settings.public_url or direct}{CALLBACK}")
    typer.echo("Stop it with Ctrl-C.")
