"""What a character keeps from one encounter to the next."""

from dataclasses import dataclass, fields, replace

from rules.creature import Creature
from rules.orders import Orders
from rules.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Memory:
    name: str
    ac: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    init_bonus: int = 0
    flat_bonuses: tuple[int, ...] = ()
    sheet: Sheet = Sheet()
    used: tuple[str, ...] = ()
    orders: Orders = Orders()

    def after(self, old: "Memory", new: "Memory") -> "Memory":
        """With only what changed between those two, since the character may be in another fight as well."""
        names = (field.name for field in fields(Memory))
        return replace(self, **{n: getattr(new, n) for n in names if getattr(new, n) != getattr(old, n)})


def memory_of(creature: Creature) -> Memory:
    return Memory(*(getattr(creature, field.name) for field in fields(Memory)))


def recall(creature: Creature, memory: Memory) -> None:
    for field in fields(Memory):
        setattr(creature, field.name, getattr(memory, field.name))
    for action in creature.sheet.actions:
        if action.recharge:
            creature.regain(action)
    if creature.hp is not None and creature.max_hp is not None:
        creature.hp = min(creature.hp, creature.max_hp)
    if creature.hp == 0:
        creature.state = "stable"
