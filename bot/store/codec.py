"""Encounters and players' commands as JSON. A field at its default is left out, so defaults never change."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules.commands import Actor
from rules.encounter import Encounter
from rules.engine import RULES, Entry

FORMAT = 1
# Each takes an encounter of that format to the next. They are kept for good.
UPGRADERS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}

_SURROGATE = re.compile("[\ud800-\udfff]")
_COMMANDS = {kind.__name__: kind for kind in RULES}


class Unreadable(Exception):
    """Says nothing of the contents, which hold the dice seed."""


@dataclass
class _Snapshot:
    format: int
    encounter: Encounter


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(kind: Any, value: Any) -> str:
    return _adapter(kind).dump_json(value, exclude_defaults=True).decode()


def load(kind: Any, text: str) -> Any:
    return _adapter(kind).validate_json(text)


def encode(encounter: Encounter) -> str:
    return dump(_Snapshot, _Snapshot(FORMAT, encounter))


def encode_with(encounter: Encounter, creatures: dict[int, str]) -> str:
    """The same, given each creature's JSON."""
    rest = encode(replace(encounter, creatures={})).removesuffix("}}")
    members = ",".join(f'"{id}":{text}' for id, text in creatures.items())
    return rest + ',"creatures":{' + members + "}}}"


def decode(text: str) -> Encounter:
    try:
        if not text.startswith(f'{{"format":{FORMAT},'):
            text = _upgraded(json.loads(text))
        snapshot: _Snapshot = load(_Snapshot, text)
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(f"the snapshot cannot be read ({type(error).__name__})") from None
    return snapshot.encounter


def _upgraded(snapshot: dict[str, Any]) -> str:
    while snapshot["format"] != FORMAT:
        snapshot = {"format": snapshot["format"] + 1, "encounter": UPGRADERS[snapshot["format"]](snapshot["encounter"])}
    return json.dumps(snapshot)


def encode_entry(entry: Entry) -> str:
    kind: Any = type(entry.command)
    moment = [entry.turn, entry.stage, entry.next_id]
    actor = [entry.actor.user, entry.actor.manages_server]
    fields = json.dumps(
        _adapter(kind).dump_python(entry.command, exclude_defaults=True), ensure_ascii=False, default=str
    )
    command = _SURROGATE.sub(" ", fields)  # The rules read one as a space too.
    return json.dumps({"kind": kind.__name__, "command": command, "actor": actor, "moment": moment})


def decode_entry(text: str) -> Entry:
    data = json.loads(text)
    return Entry(Actor(*data["actor"]), load(_COMMANDS[data["kind"]], data["command"]), *data["moment"])
