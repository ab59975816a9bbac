"""What a creature can do and withstand."""

from dataclasses import dataclass

from rules.steps import Step
from rules.text import key


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    text: str  # As it was typed.
    step: Step
    times: int = 1
    parts: tuple[str, ...] = ()  # Other actions that it is made of, as Multiattack is.
    uses: int = 0
    recharge: int = 0
    reaction: bool = False
    rider: bool = False

    @property
    def limit(self) -> int:
        """How often it can be used before a rest or a recharge. 0 is without limit."""
        return self.uses or int(bool(self.recharge))


@dataclass(frozen=True, slots=True)
class Sheet:
    speed: int | None = None
    saves: tuple[tuple[str, int], ...] = ()
    resist: tuple[str, ...] = ()  # Such as `fire`, `nonmagical slashing` or `all`.
    immune: tuple[str, ...] = ()  # Conditions too.
    vulnerable: tuple[str, ...] = ()
    legendary: int | None = None
    actions: tuple[Action, ...] = ()
    notes: tuple[str, ...] = ()

    def action(self, name: str) -> Action | None:
        return next((action for action in self.actions if key(action.name) == key(name)), None)

    def steps_of(self, action: Action) -> list[Step]:
        """One for each attack, or other part, of one use."""
        parts = [part.step for name in action.parts if (part := self.action(name))]
        return parts or [action.step] * action.times
