"""Whose steps are being read."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from rules.creature import Creature
from rules.language.names import Names
from rules.sheet import Action, Sheet
from rules.steps import Step

ACTIONS = (
    "attack", "cast", "heal", "move", "dodge", "dash", "disengage", "help", "hide", "ready", "check", "after", "hold",
    "pass", "stand up", "get up",
)  # fmt: skip
ANSWERS = ("save", "halve", "ac")


class Outline(NamedTuple):
    """All that a reading depends on besides its text, as a value that can key a cache."""

    own: tuple[int, str, str, str, bool]
    everyone: tuple[tuple[int, str, str, str, bool], ...]
    sheet: Sheet
    used: tuple[str, ...]
    reacting: bool
    spent: tuple[Step, ...]

    def speaker(self) -> "Speaker":
        creature = _named(*self.own)
        creature.sheet, creature.used = self.sheet, self.used
        return Speaker(creature, Names(_named(*other) for other in self.everyone), self.reacting, self.spent)


def _named(id: int, name: str, side: str, squad: str, dead: bool) -> Creature:
    return Creature(id, name, side, squad=squad, state="dead" if dead else "up")


_naming = attrgetter("id", "name", "side", "squad", "dead")


@dataclass(frozen=True)
class Speaker:
    creature: Creature
    names: Names
    reacting: bool = False
    spent: tuple[Step, ...] = ()  # Already published in this turn.

    @property
    def outline(self) -> Outline:
        own, everyone = self.creature, tuple(map(_naming, self.names.by_key.values()))
        return Outline(_naming(own), everyone, own.sheet, own.used, self.reacting, self.spent)

    @cached_property
    def saved(self) -> dict[str, Action]:
        return {action.name: action for action in self.creature.sheet.actions}

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """Saved actions come last, so that they win over the usual ones."""
        return (*ACTIONS, *(ANSWERS if self.reacting else ()), *self.saved)
