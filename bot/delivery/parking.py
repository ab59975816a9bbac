"""An encounter is parked while Discord denies the bot its channel."""

from sqlalchemy import Connection, exists, select, update

from bot.store.tables import encounters, outbox

_HAS_POSTS = exists().where(outbox.c.encounter_id == encounters.c.id)


def holds_posts(connection: Connection, encounter: int) -> bool:
    query = select(encounters.c.id).where(encounters.c.id == encounter, encounters.c.parked, _HAS_POSTS)
    return connection.execute(query).first() is not None


def release_if_idle(connection: Connection, encounter: int) -> None:
    connection.execute(update(encounters).where(encounters.c.id == encounter, ~_HAS_POSTS).values(parked=False))
