"""Running the bot until it is told to stop."""

import asyncio
import signal

from bot.client import Roundpost
from bot.config import Config


async def serve(config: Config, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with Roundpost(config.database_url, shards=config.shards) as bot:
        running, stopped = asyncio.create_task(_run(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        await bot.wind_down()
        running.cancel()
        await asyncio.wait([running])


async def _run(bot: Roundpost, token: str) -> None:
    await bot.login(token)
    clock = asyncio.create_task(bot.scheduler.run())
    try:
        await bot.connect()
    finally:
        clock.cancel()
