"""Once imported, worker processes keep their priority. At their usual one, parallel tests would starve them."""

from barpoint.engine import rollout
from barpoint.processes import worker

usual_start = worker._start
worker._start = lambda preload: usual_start(f"{preload}, {__name__}")
worker._NICENESS = rollout._NICENESS = 0
