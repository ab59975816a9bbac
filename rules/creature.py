"""A player's character or a DM's monster."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal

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
        return self.up and not self.hidden

    @property
    def can_act(self) -> bool:
        return self.able and not self.surprised

    @property
    def can_react(self) -> bool:
        return self.can_act and not self.reacted

    @property
    def armor_class(self) -> int | None:
        return None if self.ac is None else self.ac + self.guard

    @property
    def legendary_left(self) -> int:
        return (0 if self.character else 3) - self.legendary_spent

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
