from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from bot.store.database import async_url
from bot.store.migrating import migrate
from bot.store.tables import metadata


async def test_the_migrations_build_the_tables_of_today(tmp_path):
    url = f"sqlite:///{tmp_path}/new/roundpost.db"
    await migrate(async_url(url))
    engine = create_engine(url)
    with engine.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), metadata)
    engine.dispose()
    assert differences == []
