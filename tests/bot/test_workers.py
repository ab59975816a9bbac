import asyncio

from bot.delivery.workers import Workers


async def test_a_cut_off_reported_during_a_pass_reaches_the_next_one():
    passes = []

    async def work(encounter, cut_off):
        passes.append(cut_off)
        await asyncio.sleep(0)
        if len(passes) == 1:
            workers.wake(encounter, cut_off=True)

    workers = Workers(work)
    workers.wake(1)
    await workers.finish(seconds=5)
    assert passes == [False, True]
