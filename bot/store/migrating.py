"""Bringing a database up to date at start-up."""

from importlib.resources import files
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, inspect

from bot.store.backup import back_up
from bot.store.database import is_sqlite, postgres_engine, sqlite_migration_engine

_LOCK = int.from_bytes(b"roundpo")


class Unusable(Exception):
    """Says why the database was left as it is, and what to do."""


async def migrate(url: URL) -> None:
    if is_sqlite(url):
        Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
        engine = sqlite_migration_engine(url)
    else:
        engine = postgres_engine(url, 1, patience=None)
    try:
        if is_sqlite(url):
            _refuse_newer(_revision_of_file(url))
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade, url)
    except Unusable:
        raise
    except Exception as error:
        raise Unusable(f"Could not open the database. Check DATABASE_URL. {getattr(error, 'orig', error)}") from error
    finally:
        await engine.dispose()


def _upgrade(connection: Connection, url: URL) -> None:
    if not is_sqlite(url):  # Several shards may start at once.
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
    current = _revision(connection)
    if current == max(_revisions()):
        return
    _refuse_newer(current)
    if current and is_sqlite(url):
        back_up(Path(url.database or ""), Path(f"{url.database}.{current}.bak"))
    _run_alembic(connection)
    if is_sqlite(url) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Unusable("Upgrading the database would leave rows with no encounter, so it was left as it was.")


def _revision_of_file(url: URL) -> str | None:
    """Read on a plain connection, because the bot's own would switch the file to WAL."""
    with create_engine(url.set(drivername="sqlite"), poolclass=NullPool).connect() as connection:
        return _revision(connection)


def _refuse_newer(revision: str | None) -> None:
    if revision and revision not in _revisions():
        raise Unusable("This database is from a newer version of Roundpost, and was left untouched. Upgrade Roundpost.")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _revisions() -> list[str]:
    """Each script's name starts with its number."""
    return [script.name[:4] for script in (files("migrations") / "versions").iterdir() if script.name[:4].isdigit()]


def _run_alembic(connection: Connection) -> None:
    # Imported only when it has work, since it would hold 12 MB for the life of the process.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
