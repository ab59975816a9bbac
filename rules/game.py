"""One decision in progress: a working copy of the encounter, and what is to be said about it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from rules.commands import Actor
from rules.dice.keyed import Dice
from rules.encounter import Encounter
from rules.events import Announced, Event, Line, Recounted


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """Where an undo goes back to."""

    encounter: Encounter
    label: str


@dataclass(slots=True)
class Game:
    encounter: Encounter
    actor: Actor
    now: datetime
    dice: Dice
    events: list[Event] = field(default_factory=list)
    reply: list[Line] = field(default_factory=list)
    tips: list[str] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    show_draft: bool = False
    ticket: int | None = None  # Of what has just been queued.
    published: bool = False
    replaying: bool = False

    @property
    def by_dm(self) -> bool:
        return self.encounter.is_dm(self.actor.user)

    def emit(self, kind: type[Event], *lines: Line, **details: Any) -> None:
        encounter = self.encounter
        self.events.append(
            kind(lines=lines, round=encounter.round, thread=encounter.turn.thread, prompt=encounter.prompt, **details)
        )

    def tell(self, *lines: Line) -> None:
        """Say it to the table, and to whoever gave the command."""
        self.reply += lines
        self.emit(Recounted if self.encounter.running else Announced, *lines)

    def confirm(self, *lines: Line) -> None:
        """Like `tell`, but before `begin` the board says enough."""
        if self.encounter.running:
            self.tell(*lines)
        else:
            self.reply += lines
