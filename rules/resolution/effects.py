"""Effects landing and ending, and the concentration that holds them."""

from collections.abc import Callable
from dataclasses import replace

from rules import limits
from rules.creature import Creature
from rules.effects import CONDITIONS, INCAPACITATING, Borne, Expiry
from rules.encounter import Encounter
from rules.resolution.telling import Telling
from rules.steps import Effect
from rules.text import listing


def bestow(
    encounter: Encounter,
    target: Creature,
    effects: tuple[Effect, ...],
    source: Creature | None,
    concentration: bool,
    telling: Telling,
) -> None:
    if target.dead or (concentration and source and not source.concentrating):
        return
    batch = max((borne.batch + 1 for borne in target.effects), default=0)
    for effect in effects:
        if CONDITIONS.intersection(effect.name.split(), target.sheet.immune):
            telling.add(f" {target.name} is not {effect.name}", f" {target.name} is immune to being {effect.name}")
            telling.add(".")
            continue
        expiry = _expiry(encounter, effect, source, target)
        borne = Borne(effect, source.id if source else None, concentration, expiry, batch)
        others = (b for b in target.effects if (b.effect.name, b.source) != (effect.name, borne.source))
        target.effects = (*others, borne)[-limits.EFFECTS :]
        telling.add(f" {target.name} is {effect.name}{duration(encounter, borne)}.")
    if effects:
        telling.add(falter(encounter, target))


def duration(encounter: Encounter, borne: Borne) -> str:
    expiry, parts = borne.expiry, ["save ends"] * bool(borne.effect.save_ends)
    if expiry and (timer := encounter.creatures.get(expiry.creature)):
        left = expiry.turn - timer.turns
        parts.append(f"{left} rounds" if left > 1 else f"until {expiry.edge} of {encounter.name_of(timer.id)}")
    return f" ({', '.join(parts)})" if parts else ""


def lift(encounter: Encounter, bearer: Creature, ends: Callable[[Borne], bool]) -> list[str]:
    """End those of its effects. Returns the names that it no longer bears at all."""
    ended = [borne for borne in bearer.effects if ends(borne)]
    bearer.effects = tuple(borne for borne in bearer.effects if borne not in ended)
    for borne in ended:
        if borne.concentration and (source := encounter.creatures.get(borne.source or 0)):
            lapse(encounter, source)
    left = {borne.effect.name for borne in bearer.effects}
    return list(dict.fromkeys(borne.effect.name for borne in ended if borne.effect.name not in left))


def lapse(encounter: Encounter, caster: Creature) -> None:
    """With no effect left to hold, there is nothing to concentrate on."""
    if not any(b.concentration and b.source == caster.id for c in encounter.creatures.values() for b in c.effects):
        caster.concentrating = ""


def break_concentration(encounter: Encounter, caster: Creature) -> str:
    """Ends the effect on every target. Returns a sentence, if there is anything to say."""
    if not (spell := caster.concentrating):
        return ""
    caster.concentrating = ""
    freed = [
        bearer.name
        for bearer in encounter.creatures.values()
        if lift(encounter, bearer, lambda borne: borne.concentration and borne.source == caster.id)
        and not bearer.hidden
    ]
    return f" {caster.name}'s {spell} ends{f' on {listing(freed)}' if freed else ''}."


def falter(encounter: Encounter, creature: Creature) -> str:
    """What follows from dropping, or from being incapacitated."""
    if creature.up and not creature.conditions & INCAPACITATING:
        return ""
    creature.dodging, creature.ready = False, ""
    said = break_concentration(encounter, creature)
    if creature.dead:
        lift(encounter, creature, lambda borne: True)
    return said


def hand_over_timing(encounter: Encounter, leaver: Creature) -> None:
    """A creature out of the order has no turns, so the effects that it timed follow their bearers."""
    ally = next((member for member in encounter.among(encounter.turn.members) if member is not leaver), None)

    def handed_over(borne: Borne, bearer: Creature) -> Borne:
        if not borne.expiry or borne.expiry.creature != leaver.id or bearer is leaver:
            return borne
        left = borne.expiry.turn - leaver.turns
        if left > 0:
            return replace(borne, expiry=Expiry(borne.expiry.edge, bearer.id, bearer.turns + left))
        # It was to end with this very turn.
        return replace(borne, expiry=Expiry("end", ally.id, ally.turns) if ally else Expiry("start", bearer.id, 0))

    for bearer in encounter.creatures.values():
        bearer.effects = tuple(handed_over(borne, bearer) for borne in bearer.effects)


def _expiry(encounter: Encounter, effect: Effect, source: Creature | None, target: Creature) -> Expiry | None:
    timer = source or target
    if effect.rounds:
        return Expiry("start", timer.id, timer.turns + effect.rounds)
    if not effect.until:
        return None
    if effect.of != "me":
        timer = target if effect.of == "target" else next(iter(encounter.among([effect.of])), target)
    return Expiry(effect.until, timer.id, timer.turns + 1)
