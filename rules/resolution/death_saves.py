"""Death saves."""

from rules.creature import Creature
from rules.dice.keyed import Dice
from rules.encounter import Encounter
from rules.events import Line
from rules.resolution.effects import falter
from rules.resolution.saves import roll_save
from rules.resolution.telling import Telling
from rules.steps import Save

_DEATH_SAVE = Save(10, "")


def death_save(encounter: Encounter, dice: Dice, creature: Creature) -> Line:
    d20 = roll_save(dice, creature, _DEATH_SAVE, "death save")
    telling = Telling().add("makes a death save ").add(f"({d20.shown(True)}).", f"({d20.shown(False)}).")
    if d20.natural == 20:
        creature.become("up")
        creature.hp = None if creature.hp is None else 1
        telling.add(f" A natural 20: {creature.name} is back up, with 1 hit point.")
        if not any(step.is_deed for step in encounter.turn.steps_of(creature.id)):
            encounter.turn.owed[creature.id] = "is back up"
    elif d20.natural == 1 or d20.total < _DEATH_SAVE.dc:
        fail_death_saves(creature, 2 if d20.natural == 1 else 1, telling)
        telling.add(falter(encounter, creature))
    else:
        creature.death_successes += 1
        telling.add(f" Successes: {creature.death_successes} of 3.")
        if creature.death_successes == 3:
            creature.become("stable")
            telling.add(f" {creature.name} is stable.")
    return telling.line(creature.name)


def fail_death_saves(creature: Creature, count: int, telling: Telling) -> None:
    creature.death_failures += count
    telling.add(f" Failed death saves: {min(3, creature.death_failures)} of 3.")
    if creature.death_failures >= 3:
        creature.become("dead")
        telling.add(f" {creature.name} dies.")
