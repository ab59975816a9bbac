"""Bringing a database up to date at start-up."""

from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection

from bot.store.database import sqlite_engine


async def migrate(url: URL) -> None:
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    # With foreign keys on, Alembic's way of altering a SQLite table would delete the rows that refer to it.
    engine = sqlite_engine(url, "BEGIN IMMEDIATE", connections=1, foreign_keys=False)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
    finally:
        await engine.dispose()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
