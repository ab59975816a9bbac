"""Characters, remembered per server and user."""

from sqlalchemy import Connection, delete, insert, select

from bot.store import codec
from bot.store.encounters import Stored
from bot.store.tables import characters
from rules.encounter import Encounter
from rules.memory import Memory, memory_of
from rules.text import key

_c = characters.c


def find(connection: Connection, guild: int, user: int, name: str) -> Memory | None:
    query = select(_c.memory).where(_c.guild_id == guild, _c.user_id == user, _c.key == key(name))
    text = connection.scalar(query)
    return None if text is None else codec.load(Memory, text)


def names(connection: Connection, guild: int, user: int) -> list[str]:
    return list(connection.scalars(select(_c.name).where(_c.guild_id == guild, _c.user_id == user).order_by(_c.key)))


def remember(connection: Connection, before: Stored, after: Encounter) -> None:
    for creature in after.creatures.values():
        if not creature.character or creature.controller is None:
            continue
        old = before.encounter.creatures.get(creature.id)
        if old == creature:
            continue
        memory = memory_of(creature)
        if old and memory_of(old) == memory:
            continue
        if old and (known := find(connection, before.guild_id, creature.controller, creature.name)):
            memory = known.after(memory_of(old), memory)
        row = {"guild_id": before.guild_id, "user_id": creature.controller, "key": key(creature.name)}
        connection.execute(delete(characters).filter_by(**row))
        connection.execute(insert(characters).values(name=creature.name, memory=codec.dump(Memory, memory), **row))
