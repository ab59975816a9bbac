"""A player's character or a DM's monster."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal

from rules.effects import INCAPACITATING, Borne
from rules.orders import Orders
from rules.sheet import Action, Sheet
from rules.steps import Declaration, Effect
from rules.text import key

State = Literal["up", "dying", "stable", "dead"]


@dataclass(slots=True)
class Creature:
    """Every field holds an immutable value, so that a shallow copy is a whole one."""

    id: int
    name: str
    side: str
    character: bool = False
    controller: int | None = None  # None is the DM, whoever that is at the time.
    squad: str = ""
    batch: int = 0  # Shared by monsters added together.

    ac: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int = 0
    wounds: int = 0  # Damage taken while no hit points are known.
    state: State = "up"
    square: str | None = None
    hidden: bool = False
    surprised: bool = False
    death_successes: int = 0
    death_failures: int = 0

    sheet: Sheet = Sheet()
    orders: Orders = Orders()
    used: tuple[str, ...] = ()  # An action's key, once for each use spent.
    effects: tuple[Borne, ...] = ()
    concentrating: str = ""
    concentration_saves: int = 0  # Keys their dice.

    init_bonus: int = 0
    flat_bonuses: tuple[int, ...] = ()
    initiative: float | None = None
    roll_off: int = 0
    turns: int = 0
    due: int = 1  # The round of its next turn.

    reacted: bool = False
    legendary_spent: int = 0
    guard: int = 0
    dodging: bool = False
    ready: str = ""
    last_text: str = ""

    queued: Declaration | None = None  # For its next turn.
    missed: int = 0  # Deadlines in a row.
    away: bool = False  # As of the last decision: by its orders, or by missed deadlines.

    def copy(self) -> "Creature":
        return Creature(*_values(self))

    @property
    def up(self) -> bool:
        return self.state == "up"

    @property
    def dead(self) -> bool:
        return self.state == "dead"

    @property
    def played(self) -> bool:
        return self.controller is not None

    @property
    def able(self) -> bool:
        return self.up and not self.hidden and not (self.effects and self.conditions & INCAPACITATING)

    @property
    def conditions(self) -> set[str]:
        words = {word for borne in self.effects for word in borne.effect.name.split()}
        return words if self.up else words | {"unconscious"}

    @property
    def in_force(self) -> list[Effect]:
        """Two effects of one name do not stack: the later counts."""
        return list({borne.effect.name: borne.effect for borne in self.effects}.values())

    @property
    def can_act(self) -> bool:
        return self.able and not self.surprised

    @property
    def can_react(self) -> bool:
        return self.can_act and not self.reacted

    @property
    def armor_class(self) -> int | None:
        return None if self.ac is None else self.ac + self.guard + sum(effect.ac for effect in self.in_force)

    @property
    def legendary_left(self) -> int:
        usual = 0 if self.character else 3
        return (usual if self.sheet.legendary is None else self.sheet.legendary) - self.legendary_spent

    @property
    def usable_reactions(self) -> list[Action]:
        return [action for action in self.sheet.actions if action.reaction and self.uses_left(action) != 0]

    def uses_left(self, action: Action) -> int | None:
        return max(0, action.limit - self.used.count(key(action.name))) if action.limit else None

    def regain(self, action: Action) -> None:
        self.used = tuple(name for name in self.used if name != key(action.name))

    def become(self, state: State) -> None:
        if state != self.state:
            self.state, self.death_successes, self.death_failures = state, 0, 0

    @property
    def bloodied(self) -> bool | None:
        return None if self.hp is None or self.max_hp is None else self.hp * 2 <= self.max_hp

    @property
    def health(self) -> str:
        if not self.up:
            return "down"
        if self.hp is None or self.max_hp is None:
            return "hurt" if self.wounds else "unhurt"
        if self.hp * 4 <= self.max_hp:
            return "near death"
        return "bloodied" if self.bloodied else "hurt" if self.hp < self.max_hp else "unhurt"


_values = attrgetter(*(field.name for field in fields(Creature)))
