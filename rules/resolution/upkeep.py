"""What happens by itself as a turn opens, starts and ends. All creatures of a turn do so together."""

from collections import Counter

from rules.creature import Creature
from rules.dice.keyed import Dice
from rules.encounter import Encounter
from rules.events import Line
from rules.resolution.damage import Blow, heal, hurt
from rules.resolution.death_saves import death_save
from rules.resolution.effects import lift
from rules.resolution.rolls import cup_of, roll_amounts
from rules.resolution.saves import make_save
from rules.resolution.telling import Telling
from rules.steps import Edge
from rules.text import listing


def open_turns(encounter: Encounter, dice: Dice, creatures: list[Creature]) -> list[Line]:
    """Before anyone declares, because it decides who can act and with what."""
    lines = []
    for creature in creatures:
        creature.turns += 1
        creature.reacted, creature.legendary_spent = False, 0
        creature.guard, creature.dodging, creature.ready = 0, False, ""
        if creature.used and not creature.dead:
            lines += _recharge(encounter, dice, creature)
    return _expire(encounter, "start", creatures) + lines


def start_turns(encounter: Encounter, dice: Dice, creatures: list[Creature]) -> list[Line]:
    """The first steps of the draft."""
    lines = []
    for creature in creatures:
        was_dying = creature.state == "dying"
        lines += _tick(encounter, dice, creature, "start")
        if was_dying and creature.state == "dying":
            lines.append(death_save(encounter, dice, creature))
    return lines


def end_turns(encounter: Encounter, dice: Dice, creatures: list[Creature]) -> list[Line]:
    lines = []
    for creature in creatures:
        creature.surprised = False
        if creature.effects:
            lines += _tick(encounter, dice, creature, "end") + _repeat_saves(encounter, dice, creature)
    return lines + _expire(encounter, "end", creatures)


def _expire(encounter: Encounter, edge: Edge, timers: list[Creature]) -> list[Line]:
    turns = {timer.id: timer.turns for timer in timers}
    lines = []
    for bearer in encounter.creatures.values():
        if not bearer.effects:
            continue
        due = [b for b in bearer.effects if (e := b.expiry) and e.edge == edge and turns.get(e.creature, -1) >= e.turn]
        if ended := lift(encounter, bearer, due.__contains__):
            lines.append(Telling().add(f"is no longer {listing(ended, 'or')}.").line(bearer.name, bearer.hidden))
    return lines


def _recharge(encounter: Encounter, dice: Dice, creature: Creature) -> list[Line]:
    lines = []
    for action in creature.sheet.actions:
        if action.recharge and creature.uses_left(action) != action.limit:
            face = cup_of(dice, creature, f"recharge {action.name}").draw(6)
            if face >= action.recharge:
                creature.regain(action)
            text = f"{'recharges' if face >= action.recharge else 'does not recharge'} {action.name} (d6: {face})."
            lines.append(Telling().confide(text, encounter.is_secret(creature)).line(creature.name))
    return lines


def _tick(encounter: Encounter, dice: Dice, creature: Creature, edge: Edge) -> list[Line]:
    lines = []
    for effect in creature.in_force:
        for number, tick in enumerate(effect.ticks):
            if tick.edge == edge and not creature.dead:
                rolls = roll_amounts(dice, creature, f"{effect.name} {edge} {number}", tick.amounts)
                telling = Telling().add(f"({effect.name}) ")
                if tick.heals:
                    heal(encounter, creature, sum(rolled.total for rolled, _ in rolls), telling)
                else:
                    hurt(encounter, dice, creature, Blow(rolls), telling.add("takes "))
                lines.append(telling.line(creature.name))
    return lines


def _repeat_saves(encounter: Encounter, dice: Dice, creature: Creature) -> list[Line]:
    """Effects that came together, from one source and with one save, end together."""
    lines = []
    made: Counter[str] = Counter()
    for source, save, batch in dict.fromkeys((b.source, b.effect.save_ends, b.batch) for b in creature.effects):
        if save:
            held = [b for b in creature.effects if (b.source, b.effect.save_ends, b.batch) == (source, save, batch)]
            kind = f"save ends {source or 0} {save.ability} {save.dc}"
            purpose = f"{kind} again {made[kind]}" if made[kind] else kind
            made[kind] += 1
            saved, telling = make_save(encounter, dice, creature, save, purpose)
            freed = lift(encounter, creature, held.__contains__) if saved else []
            names = listing(freed, "or") or listing(borne.effect.name for borne in held)
            lines.append(telling.add(f" and is {'no longer' if freed else 'still'} {names}.").line(creature.name))
    return lines
