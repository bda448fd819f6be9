import pytest

from barpoint.store import players
from barpoint.table.state import Terms

pytestmark = pytest.mark.anyio


async def test_the_regular_check_finds_a_challenge_to_someone_since_banned(node, ann, bob, eve):
    gone, _ = [await node.matchmaking.open(ann, 0, Terms(), name) for name in ("bob", "eve")]
    await node.database.write(lambda connection: players.set_banned(connection, bob, banned=True))
    for _ in range(2):
        await node.challenges.check()
    told = (await node.inbox.page(ann, None)).notices
    assert [(notice.kind, notice.table) for notice in told] == [("unplayable", gone.id)]
