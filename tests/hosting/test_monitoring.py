"""What a host's tools see: metrics and the log."""

from base64 import b64encode
from contextlib import closing

import pytest
from fastapi import Request
from prometheus_client.parser import text_string_to_metric_families

from barpoint.store import tables
from barpoint.store.db.migrate import open_database
from barpoint.web.routes.service import is_from_inside
from tests.cli.host import Host
from tests.support.clients import PASSWORD, Client, next_command, refused, start, step
from tests.support.services import free_port
from tests.support.waiting import until


def metrics(club):
    families = text_string_to_metric_families(club.stranger.get("/metrics").text)
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


def test_every_series_exists_before_its_first_event(own_club):
    club = own_club()
    before = metrics(club)
    for code in ("database_away", "database_damaged", "disk_full", "stale_seq"):
        assert before["barpoint_refusals_total", code] == 0
    assert before["barpoint_last_backup_timestamp_seconds",] == 0
    ann, bob = club.guest(), club.guest()
    step(start(ann, bob), ann, bob)
    refused(ann.get("/api/nowhere"), 404, "not_found")
    assert metrics(club).keys() == before.keys()


def test_metrics_follow_what_happens(own_club):
    club = own_club()
    ann, bob = club.guest(), club.guest()
    table = start(ann, bob)
    commits = metrics(club)["barpoint_commit_seconds_count",]
    with ann.live(table), bob.live(table), bob.live():
        step(table, ann, bob)
        refused(ann.send(table, "roll"), 409, "stale_seq")
        now = metrics(club)
    assert now["barpoint_commit_seconds_count",] == commits + 1
    assert now["barpoint_refusals_total", "stale_seq"] == 1
    assert (now["barpoint_sockets",], now["barpoint_tables_shown",]) == (3, 1)
    until(lambda: metrics(club)["barpoint_sockets",] == 0)


@pytest.mark.parametrize("settings", [{}, {"trusted_proxy": "127.0.0.1"}, {"public_metrics": True}])
def test_metrics_refuse_a_forwarded_request_unless_they_are_public(own_club, settings):
    stranger = own_club(**settings).stranger
    assert "barpoint_sockets" in stranger.get("/metrics").text
    for header in ({"X-Forwarded-For": "10.0.0.7"}, {"Forwarded": "for=_a"}, {"X-Real-IP": "::1"}, {"Via": "1.1 a"}):
        reply = stranger.get("/metrics", headers=header)
        if "public_metrics" in settings:
            assert "barpoint_sockets" in reply.text
        else:
            assert "--public-metrics" in refused(reply, 403, "private")["detail"]


def test_only_a_private_address_is_inside():
    private = [
        "127.0.0.1",
        "10.1.2.3",
        "192.168.0.9",
        "100.64.0.1",
        "::1",
        "fd00::1",
        "fe80::1%eth0",
        "::ffff:10.0.0.1",
    ]
    public = ["11.0.0.1", "172.32.0.1", "2a00::1", "::ffff:11.0.0.1"]
    requests = {each: Request({"type": "http", "client": (each, 1), "headers": []}) for each in private + public}
    assert [address for address, request in requests.items() if is_from_inside(request)] == private


def _fail_every_write(database):
    """With errors that nothing expects, so that they are logged in full. PostgreSQL's quote the failing row."""
    with database.transaction() as connection:
        for table, change in (("players", "INSERT"), ("logins", "INSERT"), ("tables", "UPDATE")):
            if database.is_sqlite:
                trigger = (
                    f"CREATE TRIGGER no_{table} BEFORE {change} ON {table} BEGIN SELECT RAISE(ABORT, 'broken'); END"
                )
                connection.exec_driver_sql(trigger)
            else:
                connection.exec_driver_sql(f"ALTER TABLE {table} ADD CONSTRAINT broken CHECK (false) NOT VALID")


def test_the_log_holds_no_secret_even_when_things_break(tmp_path, database_url):
    host = Host(tmp_path)
    url = database_url.replace("barpoint@", "barpoint:database-password@")
    try:
        server = host.serve("--database", url, "--broker", f"redis://:broker-password@127.0.0.1:{free_port()}")
        ann, bob = Client.account(server.url, "Ann"), Client.guest(server.url)
        table = start(ann, bob)
        with closing(open_database(database_url)) as database:
            with database.snapshot() as connection:
                dice_secret = tables.load(connection, table["id"]).state.secret
            _fail_every_write(database)
        stranger, command = server.stranger, next_command(table)
        mover = ann if table["awaiting"]["seat"] == "white" else bob
        for client in (stranger, mover):
            client.headers["Connection"] = "close"  # the server hangs up after a 500
        failures = [
            stranger.post("/api/accounts", {"name": "Cy", "password": PASSWORD}),
            stranger.post("/api/logins", {"name": "Ann", "password": PASSWORD}),
            mover.post(f"/api/tables/{table['id']}/commands", command | {"seq": table["seq"]}),
            stranger.post("/api/logins", {"password": PASSWORD}),
        ]
        assert not any(reply.is_success for reply in failures)
        server.process.terminate()
        server.process.join(30)
    finally:
        host.clean_up()
    log = server.out + server.err + "".join(reply.text for reply in failures)
    assert "broken" in log
    secrets = [PASSWORD, "database-password", "broker-password", "$argon2", ann.token, bob.token, dice_secret.hex()]
    stored_form = b64encode(dice_secret)[:8]
    assert [secret for secret in (*secrets, stored_form.decode(), stored_form.hex()) if secret in log] == []
