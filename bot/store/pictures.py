"""The pictures under maps. Discord's links to uploads expire, and an undo may bring an old one back."""

from sqlalchemy import Connection, insert, select

from bot.store.tables import pictures


def keep(connection: Connection, digest: str, data: bytes) -> None:
    if connection.scalar(select(pictures.c.digest).where(pictures.c.digest == digest)) is None:
        connection.execute(insert(pictures).values(digest=digest, data=data))


def find(connection: Connection, digest: str) -> bytes | None:
    data: bytes | None = connection.scalar(select(pictures.c.data).where(pictures.c.digest == digest))
    return data
