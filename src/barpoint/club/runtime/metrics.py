"""What a node counts, for Prometheus."""

from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from barpoint.refusal_codes import RefusalCode


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.commit_seconds = Histogram(
            "barpoint_commit_seconds",
            "From a command to its change being on disk.",
            buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
            registry=registry,
        )
        self.refusals = Counter("barpoint_refusals", "Refused requests and frames.", ["code"], registry=registry)
        for code in get_args(RefusalCode):  # Prometheus sees no increase in a series that begins at 1
            self.refusals.labels(code)
        self.dropped = Counter("barpoint_sockets_dropped", "Sockets closed for falling behind.", registry=registry)
        self.sockets = Gauge("barpoint_sockets", "Open WebSockets.", registry=registry)
        self.rooms = Gauge("barpoint_tables_shown", "Tables with a socket on this node.", registry=registry)
        self.last_backup = Gauge(
            "barpoint_last_backup_timestamp_seconds", "When the last good backup was made, or 0.", registry=registry
        )
        self.broker = Gauge("barpoint_broker_connected", "1 while the broker answers.", registry=registry)
