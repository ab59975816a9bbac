"""SIGTERM, as Docker and systemd send it."""

import asyncio
from random import Random

from tests.wire.crowd import PLAYERS, Crowd
from tests.wire.ledger import committed_commands, keep_ledger
from tests.wire.table import Table


async def test_sigterm_answers_the_commands_in_flight_and_exits_cleanly(discord, bot):
    await keep_ledger(bot)
    crowd, random = Crowd([await Table.open(discord) for _ in range(3)]), Random(1)
    for table in crowd.tables:
        await table.begin(PLAYERS)
    held, signalled = [], asyncio.Event()

    async def hold_acknowledgements(call):
        if call.path.endswith("/callback"):
            held.append(call)
            if len(held) == 18:
                signalled.set()
            await signalled.wait()

    discord.after = hold_acknowledgements
    in_flight = [await crowd.move(table, random) for table in crowd.tables * 6]
    await asyncio.wait_for(signalled.wait(), 60)
    stopping = asyncio.create_task(bot.terminate())
    while not stopping.done():
        await crowd.move(random.choice(crowd.tables), random)
        await asyncio.sleep(0.1)

    assert stopping.result() == 0
    assert "Traceback" not in bot.log and "ERROR" not in bot.log, bot.log
    assert all(move.interaction.text for move in in_flight)
    committed = await committed_commands(bot)
    assert any(move.confirmed for move in in_flight)
    assert all(move.confirmed for move in crowd.moves if move.interaction.id in committed)
    discord.forget_nonces()
    await bot.start()
    await crowd.assert_nothing_lost(bot)
