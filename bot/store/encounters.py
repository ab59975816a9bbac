"""Finding, loading and saving an encounter."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, insert, select, update

from bot.store import codec, recent
from bot.store.tables import encounters
from rules.clock.schedule import due
from rules.encounter import Encounter
from rules.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Place:
    """Where a command was given. A button names its encounter outright."""

    guild_id: int
    channel_id: int
    parent_id: int | None = None
    encounter_id: int | None = None


@dataclass(frozen=True, slots=True)
class Stored:
    id: int
    guild_id: int
    channel_id: int
    version: int
    parked: bool
    encounter: Encounter


_c = encounters.c
_STORED = select(_c.id, _c.guild_id, _c.channel_id, _c.version, _c.parked, _c.snapshot)
_BY_ID = _STORED.where(_c.id == bindparam("key"))
_BY_CHANNEL = _STORED.where(_c.channel_id == bindparam("key")).order_by(_c.id.desc()).limit(1)
_LOCKING = {query: query.with_for_update() for query in (_BY_ID, _BY_CHANNEL)}
_SAVE = update(encounters).where(_c.id == bindparam("key"))


def find(connection: Connection, place: Place, lock: bool = False) -> Stored | None:
    """The newest encounter of the channel or, in a thread that has none of its own, of its parent."""
    query = _BY_ID if place.encounter_id else _BY_CHANNEL
    for key in filter(None, [place.encounter_id] if place.encounter_id else [place.channel_id, place.parent_id]):
        row = connection.execute(_LOCKING[query] if lock else query, {"key": key}).first()
        if row and row.guild_id == place.guild_id:
            return _stored(row)
    return None


def require(connection: Connection, place: Place, lock: bool = False) -> Stored:
    stored = find(connection, place, lock)
    if stored is None:
        raise Refusal("There is no encounter in this channel. Open one with `/encounter start`, and you are its DM.")
    return stored


def by_id(connection: Connection, id: int, lock: bool = False) -> Stored:
    return _stored(connection.execute(_LOCKING[_BY_ID] if lock else _BY_ID, {"key": id}).one())


def create(connection: Connection, place: Place, interaction_id: int, encounter: Encounter) -> Stored:
    values = {
        "guild_id": place.guild_id,
        "channel_id": place.channel_id,
        "open_in": place.channel_id,
        "started_by": interaction_id,
        "last_message": interaction_id,
        "snapshot": codec.encode(encounter),
    }
    row = insert(encounters).values(version=0, drawn=0, board=[], parked=False, **values).returning(_c.id)
    return Stored(connection.execute(row).scalar_one(), place.guild_id, place.channel_id, 0, False, encounter)


def save(connection: Connection, before: Stored, encounter: Encounter) -> Stored:
    after = Stored(before.id, before.guild_id, before.channel_id, before.version + 1, before.parked, encounter)
    values: dict[str, Any] = {"key": after.id, "version": after.version, "due_at": due_at(encounter)}
    values["snapshot"] = recent.encode(after.channel_id, encounter)
    if encounter.phase == "ended":
        values["open_in"] = None
    connection.execute(_SAVE, values)
    return after


def due_at(encounter: Encounter) -> float | None:
    return moment.timestamp() if (moment := due(encounter)) else None


def _stored(row: Row[*tuple[Any, ...]]) -> Stored:
    try:
        encounter = recent.decode(row.channel_id, row.snapshot)
        return Stored(row.id, row.guild_id, row.channel_id, row.version, row.parked, encounter)
    except codec.Unreadable as error:
        raise codec.Unreadable(f"encounter {row.id}: {error}") from None
