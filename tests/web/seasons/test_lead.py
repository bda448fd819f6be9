"""What the home page leads with."""

import time

from tests.support import seasons, tournaments
from tests.support.clients import ok

HOUR_MS = 3_600_000


def test_home_leads_with_the_next_official_evening_and_its_season(club, moderator, trio):
    def lead():
        return [each and each["id"] for each in ok(club.stranger.get("/api/club/next")).values()]

    now = int(time.time() * 1000)
    tournaments.create(trio[0], starts_at=now + HOUR_MS)
    tournaments.create(moderator, venue="board", starts_at=now - 999 * HOUR_MS)
    assert lead() == [None, None]
    assert "club-lead" not in club.stranger.get("/").text
    season, league = seasons.create(moderator), ok(seasons.league(moderator, trio))
    assert lead() == [None, league["id"]]
    untimed = tournaments.create(moderator)
    assert lead() == [untimed["id"], league["id"]]
    tournaments.create(moderator, starts_at=now + 9 * HOUR_MS)
    sooner = tournaments.create(moderator, starts_at=now + 2 * HOUR_MS, season=season["id"], name="<b>Tuesday")
    assert lead() == [sooner["id"], season["id"]]
    assert ">&lt;b&gt;Tuesday<" in club.stranger.get("/").text
    under_way = tournaments.at_the_board(moderator, ["Ulla", "Vic"])
    assert lead()[0] == under_way["id"]
