"""Whose steps are being read."""

from dataclasses import dataclass
from functools import cached_property

from rules.creature import Creature
from rules.language.names import Names
from rules.sheet import Action
from rules.steps import Step

ACTIONS = (
    "attack", "cast", "heal", "move", "dodge", "dash", "disengage", "help", "hide", "ready", "check", "after", "hold",
    "pass", "stand up", "get up",
)  # fmt: skip
ANSWERS = ("save", "halve", "ac")


@dataclass(frozen=True)
class Speaker:
    creature: Creature
    names: Names
    reacting: bool = False
    spent: tuple[Step, ...] = ()  # Already published in this turn.

    @cached_property
    def saved(self) -> dict[str, Action]:
        return {action.name: action for action in self.creature.sheet.actions}

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """Saved actions come last, so that they win over the usual ones."""
        return (*ACTIONS, *(ANSWERS if self.reacting else ()), *self.saved)
