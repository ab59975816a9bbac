"""Copying a SQLite database while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory


def back_up(database: Path, copy: Path) -> None:
    """An older copy is replaced only by a whole one."""
    with TemporaryDirectory(dir=copy.parent, prefix=".roundpost-") as folder:
        partial = Path(folder, "copy.db")
        partial.touch(mode=0o600)  # It holds the seeds of future rolls.
        with (
            closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", uri=True)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
        partial.replace(copy)
