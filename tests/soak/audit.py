"""What must hold once the last kill is over and the club has come to rest."""

from collections import Counter

from sqlalchemy import func, select
from typer.testing import CliRunner

from barpoint.cli import app
from barpoint.store import tournaments
from barpoint.store.db import schema
from barpoint.table.stakes import WELCOME_TOKENS
from tests.soak.notices import notice_faults


def faults_of(cluster, uploaded):
    checked = CliRunner().invoke(app, ["check", "--database", cluster.database_url], catch_exceptions=False)
    if checked.exit_code:
        yield from (f"check: {line}" for line in checked.output.splitlines())
    with cluster.database.snapshot() as connection:
        yield from _token_faults(connection)
        yield from _tournament_faults(connection)
        yield from notice_faults(connection)
        yield from _upload_faults(connection, uploaded)
    for number, node in enumerate(cluster.nodes):
        if "Traceback" in node.log():
            yield f"node-{number}.log has a traceback"


def totals_of(cluster):
    finished = schema.tables.c.status == "finished"
    counts = {
        "live tables finished": select(func.count()).where(finished, ~schema.tables.c.slow),
        "slow tables finished": select(func.count()).where(finished, schema.tables.c.slow),
        "tournaments paid": select(func.count()).select_from(schema.tournaments),
        "notices": select(func.count()).select_from(schema.notices),
        "matches uploaded": select(func.count()).select_from(schema.reviews),
    }
    return {name: cluster.rows(query)[0][0] for name, query in counts.items()}


def _token_faults(connection):
    players, tables, ledger = schema.players.c, schema.tables.c, schema.ledger.c
    count, owned = connection.execute(select(func.count(), func.sum(players.tokens + players.held))).one()
    if owned != count * WELCOME_TOKENS:
        yield f"the players own {owned} tokens, but were given {count * WELCOME_TOKENS}"
    finished = set(connection.scalars(select(tables.id).where(tables.status == "finished")))
    for table, entries in Counter(connection.scalars(select(ledger.table_id).where(ledger.reason == "wager"))).items():
        if entries != 2 or table not in finished:
            yield f"table {table}: its wager has {entries} entries in the ledger, or it has not finished"


def _tournament_faults(connection):
    ledger = schema.ledger.c
    for code in connection.scalars(select(schema.tournaments.c.code)).all():
        tournament = tournaments.load(connection, code)
        if tournament.status != "finished":
            yield f"tournament {code} is {tournament.status}, not finished"
            continue
        fee, entrants = tournament.terms.fee, tournament.entrants
        due = [("fee", each.player, -fee * each.fees) for each in entrants.values() if fee]
        due += [("prize", entrants[entrant].player, prize) for entrant, prize in tournament.prizes.items()]
        entries = select(ledger.reason, ledger.player, ledger.amount).where(
            ledger.tournament == code, ledger.reason.in_(["fee", "prize"]), ledger.player.is_not(None)
        )
        paid = sorted(map(tuple, connection.execute(entries)))
        if paid != sorted(due) or sum(amount for *_, amount in paid):
            yield f"tournament {code} was not paid exactly once: {paid}"


def _upload_faults(connection, uploaded):
    copies = Counter(connection.scalars(select(schema.reviews.c.white_name).join(schema.library)))
    yield from (f"the upload of {name} is kept {copies[name]} times" for name in uploaded if copies[name] != 1)
