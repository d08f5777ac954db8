"""On a clock that jumps ahead whenever there is nothing to do but wait."""

import asyncio
import selectors
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign.site.hosting.front import receive


class JumpingClock(selectors.DefaultSelector):
    now = 0

    def select(self, timeout=None):
        self.now += timeout or 0
        return super().select(0)


def received(sizes_and_pauses):
    async def client():
        for size, pause in sizes_and_pauses:
            yield bytes(size)
            await asyncio.sleep(pause)

    async def server():
        kept = []
        await receive(client(), sum(size for size, _ in sizes_and_pauses), lambda chunk: kept.append(len(chunk)))
        return sum(kept)

    clock = JumpingClock()
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now
    # In a thread of its own, since Playwright may have a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        finished = thread.submit(loop.run_until_complete, server())
    loop.close()
    return finished.result()


def test_the_largest_campaign_may_take_seven_hours_to_arrive():
    assert received([(500_000, 25)] * 1000) == 500_000_000


@pytest.mark.parametrize("upload", [[(5_000_000, 31), (1, 0)], [(1, 10)] * 5], ids=["a long pause", "a trickle"])
def test_an_upload_that_gets_nowhere_is_given_up(upload):
    with pytest.raises(TimeoutError):
        received(upload)
