"""Who goes before whom, when it comes to one creature against another."""

from rules.creature import Creature
from rules.encounter import Encounter, Priority


def priorities(encounter: Encounter) -> dict[int, Priority]:
    """The initiative total, then the bonus, then a player before a monster, then the roll-off. Higher is sooner."""
    bonuses = rolling_bonuses(encounter)
    return {
        c.id: (c.initiative or 0, bonuses[c.id], c.character, c.roll_off, -c.id) for c in encounter.creatures.values()
    }


def by_priority(encounter: Encounter, creatures: list[Creature]) -> list[Creature]:
    priority = priorities(encounter)
    return sorted(creatures, key=lambda creature: priority[creature.id], reverse=True)


def rolling_bonuses(encounter: Encounter) -> dict[int, int]:
    """Each creature's own bonus, except that a squad has its lowest."""
    own = {c.id: c.init_bonus + sum(c.flat_bonuses) for c in encounter.creatures.values()}
    lowest: dict[str, int] = {}
    for creature in encounter.present:
        if creature.squad:
            lowest[creature.squad] = min(own[creature.id], lowest.get(creature.squad, own[creature.id]))
    return {c.id: lowest.get(c.squad, own[c.id]) for c in encounter.creatures.values()}
