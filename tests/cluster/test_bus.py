import asyncio

from barpoint.club.runtime.bus import Bus


async def stops_after(url, turns):
    """Cancels a bus this many turns of the loop into its sending."""
    bus = Bus(url, "node")
    running = asyncio.create_task(bus.run())
    while not bus.connected:  # noqa: ASYNC110
        await asyncio.sleep(0)
    bus.subscribe("table", print)
    bus.publish("table")
    for _ in range(turns):
        await asyncio.sleep(0)
    running.cancel()
    await asyncio.wait([running], timeout=20)
    return running.cancelled()


def test_the_bus_stops_at_any_moment_of_sending(broker):
    assert [turns for turns in range(12) if not asyncio.run(stops_after(broker.url, turns))] == []
