"""The latest snapshot of each recently used channel, so that a command converts only what it changes.

An entry is used only when the database's text equals it, so a rollback or another process cannot make one stale.
Its encounter is shared, and must be copied before it is changed, as `decide` does.
"""

from dataclasses import dataclass
from threading import Lock

from bot.store import codec
from rules.creature import Creature
from rules.encounter import Encounter

# Of JSON in all: about 120 fights of 20 creatures.
CHARACTERS = 2_000_000
_CHANNELS = 256


@dataclass(frozen=True, slots=True)
class _Decoded:
    text: str
    encounter: Encounter
    creatures: dict[int, str]  # The JSON of each, once it has been written from here.


_entries: dict[int, _Decoded] = {}  # The oldest comes first.
_lock = Lock()


def decode(channel: int, text: str) -> Encounter:
    entry = _entries.get(channel)
    if entry is None or entry.text != text:
        entry = _Decoded(text, codec.decode(text), {})
        _keep(channel, entry)
    return entry.encounter


def encode(channel: int, encounter: Encounter) -> str:
    last = _entries.get(channel)
    creatures = {}
    for id, creature in encounter.creatures.items():
        if last and id in last.creatures and last.encounter.creatures[id] == creature:
            creatures[id] = last.creatures[id]
        else:
            creatures[id] = codec.dump(Creature, creature)
    text = codec.encode_with(encounter, creatures)
    _keep(channel, _Decoded(text, encounter, creatures))
    return text


def forget(channel: int) -> None:
    with _lock:
        _entries.pop(channel, None)


def _keep(channel: int, entry: _Decoded) -> None:
    with _lock:
        _entries.pop(channel, None)
        _entries[channel] = entry
        size = sum(len(each.text) for each in _entries.values())
        while size > CHARACTERS or len(_entries) > _CHANNELS:
            size -= len(_entries.pop(next(iter(_entries))).text)
