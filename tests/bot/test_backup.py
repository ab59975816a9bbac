import asyncio
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot import cli


@pytest.fixture
def database_url(tmp_path, monkeypatch):
    """Always SQLite."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/roundpost.db")
    return f"sqlite:///{tmp_path}/roundpost.db"


def back_up(file, **environment):
    return CliRunner().invoke(cli.app, ["backup", str(file)], env=environment, catch_exceptions=False)


async def test_a_copy_of_a_live_database_restores_the_fight(fight, tmp_path):
    await fight.play_to("resolve")
    before, draft = await fight.dm.export(), await fight.dm("dm resolve")
    assert (tmp_path / "roundpost.db-wal").stat().st_size
    assert (await asyncio.to_thread(back_up, "copy.db")).exit_code == 0
    await fight.dm("creature damage", who="Ogre", amount="30")

    fight.url = f"sqlite:///{tmp_path}/copy.db"
    await fight.restart()
    assert await fight.dm.export() == before
    await fight.dm.click(draft.last, "Publish")
    assert [creature["hp"] for creature in (await fight.state())["creatures"]] == [38, 44, 0, 59]


def test_a_copy_is_private_replaces_the_last_and_holds_only_what_was_committed(database_url, tmp_path):
    (tmp_path / "copy.db").write_text("last week's")
    with closing(sqlite3.connect("roundpost.db")) as live:
        live.executescript("PRAGMA journal_mode=WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1)")
        live.execute("INSERT INTO t VALUES (2)")
        assert live.in_transaction
        assert back_up("copy.db").exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy.db", "roundpost.db"]
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect("copy.db")) as copy:
        assert copy.execute("SELECT n FROM t").fetchall() == [(1,)]


@pytest.mark.parametrize("file", ["roundpost.db", "roundpost.db-wal", ".", "missing/copy.db", "copy.db"])
def test_a_failed_backup_harms_neither_the_database_nor_the_last_copy(database_url, tmp_path, file):
    files = {"roundpost.db": "not a database" * 20, "copy.db": "last week's"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = back_up(file)
    assert result.exit_code == 1
    assert file in result.output
    assert "None" not in result.output
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_missing_database_is_not_created(database_url, tmp_path):
    assert "There is no database" in back_up("copy.db").output
    assert not list(tmp_path.iterdir())


def test_postgresql_is_pointed_to_pg_dump(database_url, tmp_path):
    result = back_up("copy.db", DATABASE_URL="postgresql://roundpost:hunter2@db.invalid/roundpost")
    assert result.exit_code == 1
    assert "pg_dump" in result.output
    assert "hunter2" not in result.output
    assert not list(tmp_path.iterdir())
