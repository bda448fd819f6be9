"""Tavli: a match of tavla, Plakoto and Fevga in turn."""

from msgspec.structs import replace

from barpoint.messages import tr
from barpoint.rules.games.fevga import FEVGA
from barpoint.rules.games.plakoto import PLAKOTO
from barpoint.rules.games.tavla import TAVLA

TAVLI = replace(TAVLA, name="tavli", title=tr("Tavli"), rotation=(TAVLA, PLAKOTO, FEVGA))
