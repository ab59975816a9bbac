"""Ordinary initiative: one creature, or one squad, a turn."""

from rules.creature import Creature
from rules.encounter import Encounter
from rules.modes.loop import Loop
from rules.modes.mode import Standing
from rules.priority import by_priority


class Classic(Loop):
    name = "classic"
    summary = "one creature or squad acts at a time"

    def share_a_turn(self, one: Creature, neighbour: Creature) -> bool:
        return bool(one.squad) and (one.squad, one.side) == (neighbour.squad, neighbour.side)

    def standings(self, encounter: Encounter) -> list[Standing]:
        order = tuple(creature.id for creature in by_priority(encounter, encounter.present))
        return [Standing("Order", order)] * bool(order)
