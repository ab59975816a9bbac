"""Two processes on one PostgreSQL. TEST_POSTGRES_URL names a server on which the tests may create a database."""

import asyncio
import contextlib
import os
import uuid
from random import Random

import asyncpg
import pytest
from sqlalchemy import make_url

from tests.wire.crowd import PLAYERS, Crowd
from tests.wire.ledger import assert_posted_once, keep_ledger
from tests.wire.process import Bot, until
from tests.wire.table import DM, Table

SERVER = os.environ.get("TEST_POSTGRES_URL")
pytestmark = pytest.mark.skipif(not SERVER, reason="needs TEST_POSTGRES_URL, which `make test-postgres` sets")


@pytest.fixture
async def server():
    connection = await asyncpg.connect(SERVER.replace("+asyncpg", ""))
    yield connection
    await connection.close()


@pytest.fixture
async def database(server):
    name = f"wire_{uuid.uuid4().hex}"
    await server.execute(f"CREATE DATABASE {name}")
    yield name
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def bots(discord, database, tmp_path):
    """Both start at once, so they also race to create the tables."""
    url = make_url(SERVER).set(database=database).render_as_string(hide_password=False)
    pair = [Bot(discord, tmp_path / id, DATABASE_URL=url, SHARD_COUNT="2", SHARD_IDS=id) for id in "01"]
    async with contextlib.AsyncExitStack() as stack:
        for bot in pair:
            stack.push_async_exit(bot)
        await asyncio.gather(*(bot.start() for bot in pair))
        await keep_ledger(pair[0])
        yield pair


async def test_each_deadline_fires_once_and_each_post_is_sent_once(discord, bots):
    tables = [await Table.open(discord, shard) for shard in (0, 1, 0, 1)]
    await asyncio.gather(*(table.begin(deadline="2s") for table in tables))
    for table in tables:
        await table.posted("The deadline has passed")
    crowd = Crowd([await Table.open(discord, shard) for shard in (0, 1)])
    for table in crowd.tables:
        await table.begin(PLAYERS)
    random = Random(1)
    for move in [await crowd.move(table, random) for table in crowd.tables * 15]:
        await move.interaction.answer()

    await crowd.assert_nothing_lost(bots[0])
    for table in tables:
        assert len(table.posts("The deadline has passed")) == 1
        await assert_posted_once(bots[0], table)
    # A nonce would hide a second sender, so the requests are counted too.
    assert sum(call.posts() for call in discord.calls) == sum(len(table.messages) for table in tables + crowd.tables)
    assert "Traceback" not in bots[1].log


async def test_a_killed_process_resumes_its_own_work_and_the_other_leaves_it_alone(discord, bots):
    survivor, victim = bots
    going, cut_off, timed = [await Table.open(discord, shard) for shard in (0, 1, 1)]
    await cut_off.begin()
    await cut_off.run("Vex", "act", text="attack ogre rolled 15 for 9")
    await timed.begin(deadline="4s")
    await victim.caught_up()

    async def kill_once_stored(call):
        if call.posts("Lightning"):
            await victim.kill()

    discord.after = kill_once_stored
    await cut_off.send(DM, "dm publish", narration="Lightning")
    await until(lambda: victim.process.returncode, "the kill")
    discord.after = None
    discord.forget_nonces()
    left = cut_off.posts(), timed.posts()

    # A start is when a process looks for unfinished work. Its own deadline then falls after the other's.
    await survivor.kill()
    await survivor.start()
    await going.begin(deadline="4s")
    await going.posted("The deadline has passed")
    assert (cut_off.posts(), timed.posts()) == left
    assert not cut_off.posts("Round 1 · enemies")

    await victim.start()
    await timed.posted("The deadline has passed")
    await victim.caught_up()
    assert len(cut_off.posts("Lightning")) == len(timed.posts("The deadline has passed")) == 1
    assert await cut_off.hp("Ogre") == 8991
    for table in (going, cut_off, timed):
        await assert_posted_once(victim, table)


async def test_commands_are_refused_while_the_database_is_lost_and_then_all_goes_on(discord, bots, server, database):
    tables = [await Table.open(discord, shard) for shard in (0, 1)]
    for table in tables:
        await table.begin()
    await bots[0].caught_up()
    lost = asyncio.Event()

    async def lose_the_database(call):
        """Between a post and the record that it was sent."""
        if call.posts("takes 1 damage") and not lost.is_set():
            await server.execute(f"ALTER DATABASE {database} ALLOW_CONNECTIONS false")
            own = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1"
            await server.execute(own, database)
            discord.forget_nonces()
            lost.set()

    discord.after = lose_the_database
    await tables[0].run(DM, "creature damage", who="Ogre", amount="1")
    await asyncio.wait_for(lost.wait(), 60)
    for table in tables:
        assert "out of reach" in (await table.run(DM, "creature damage", who="Ogre", amount="20")).text

    await server.execute(f"ALTER DATABASE {database} ALLOW_CONNECTIONS true")
    await bots[0].caught_up()
    for table in tables:
        await table.run(DM, "creature damage", who="Ogre", amount="300")
        await table.run(DM, "encounter settings", deadline="2s")
    for table in tables:
        await table.posted("The deadline has passed")
    await bots[0].caught_up()
    assert [await table.hp("Ogre") for table in tables] == [8699, 8700]
    for bot, table in zip(bots, tables, strict=True):
        await assert_posted_once(bot, table)
        assert "Traceback" not in bot.log
