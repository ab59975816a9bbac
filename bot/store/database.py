"""Connections and transactions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

P = ParamSpec("P")
T = TypeVar("T")

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}


def async_url(url: str) -> URL:
    parsed = make_url(url)
    # Hosts hand out URLs with libpq's name for it.
    query = {"ssl" if name == "sslmode" else name: value for name, value in parsed.query.items()}
    return parsed.set(drivername=_DRIVERS.get(parsed.drivername, parsed.drivername), query=query)


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


class Database:
    """Work is a plain function of a connection, so nothing in a transaction can await Discord."""

    def __init__(self, url: str) -> None:
        self.url = async_url(url)
        self._writer: _Sqlite | _Postgres
        self._reader: _Sqlite | _Postgres
        if is_sqlite(self.url):
            # One writer that takes its lock at once: with a plain BEGIN, concurrent commands fail as "locked".
            self._writer, self._reader = _Sqlite(self.url, "BEGIN IMMEDIATE"), _Sqlite(self.url, "BEGIN")
        else:
            self._writer, self._reader = _Postgres(self.url, 6), _Postgres(self.url, 3)
        self._writes: set[asyncio.Future[Any]] = set()

    async def read(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._reader.transact(lambda connection: work(connection, *args, **kwargs))

    async def write(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        writing = asyncio.ensure_future(self._writer.transact(lambda connection: work(connection, *args, **kwargs)))
        self._writes.add(writing)
        writing.add_done_callback(self._writes.discard)
        # Shielded, so that a cancelled command never leaves its commit in doubt.
        return await asyncio.shield(writing)

    async def close(self) -> None:
        await asyncio.gather(*self._writes, return_exceptions=True)
        await self._writer.close()
        await self._reader.close()


class _Sqlite:
    """One connection on a thread of its own. A transaction crosses to it whole, where aiosqlite crosses per call."""

    def __init__(self, url: URL, begin: str) -> None:
        self._engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True)
        _configure_sqlite(self._engine, begin, foreign_keys=True)
        self._thread = ThreadPoolExecutor(1, "sqlite")

    def transact(self, work: Callable[[Connection], T]) -> Awaitable[T]:
        def transaction() -> T:
            with self._engine.begin() as connection:
                return work(connection)

        return asyncio.get_running_loop().run_in_executor(self._thread, transaction)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._engine.dispose)


class _Postgres:
    def __init__(self, url: URL, connections: int) -> None:
        self._engine = postgres_engine(url, connections)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        async with _connected(self._engine) as connection, connection.begin():
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()


@asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    try:
        connection = await engine.connect()
    except Exception as error:  # While connecting, asyncpg's own errors come through unwrapped.
        raise ConnectionError(str(error) or type(error).__name__) from None
    try:
        yield connection
    finally:
        await connection.close()


def postgres_engine(url: URL, connections: int, patience: float | None = 30) -> AsyncEngine:
    return create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=120,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={"timeout": 10, "command_timeout": patience},
    )


def sqlite_migration_engine(url: URL) -> AsyncEngine:
    # Parameters are hidden from errors because a snapshot holds the dice seed.
    engine = create_async_engine(url, pool_size=1, max_overflow=0, hide_parameters=True)
    # With foreign keys on, Alembic's way of altering a SQLite table would delete the rows that refer to it.
    _configure_sqlite(engine.sync_engine, "BEGIN IMMEDIATE", foreign_keys=False)
    return engine


def _configure_sqlite(engine: Engine, begin: str, foreign_keys: bool) -> None:
    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: Any) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine, "begin")
    def take_lock(connection: Connection) -> None:
        connection.exec_driver_sql(begin)
