"""An attack roll against AC."""

from dataclasses import replace

from rules.creature import Creature
from rules.modes import dice_are_sealed
from rules.resolution import reactions, spells
from rules.resolution.advantage import attack_edge
from rules.resolution.damage import Blow, harms, hurt
from rules.resolution.draft import Draft
from rules.resolution.effects import bestow
from rules.resolution.riders import land_riders
from rules.resolution.rolls import D20, roll_amounts, step_d20
from rules.resolution.sequence import Play
from rules.resolution.telling import Telling
from rules.steps import Step
from rules.text import listing


def attack(draft: Draft, play: Play, target: Creature) -> None:
    attacker, step, encounter = draft.doer(play), play.step, draft.encounter
    ruling = draft.ruling(play, target.id)
    edge, causes = attack_edge(attacker, step, target)
    d20 = step_d20(draft.dice, attacker, step, ruled_edge(draft, play) or edge)
    if d20 and not ruling.result:
        _raise_guard(draft, play, target, d20)
    result = ruling.result or _result(d20, step.crit, target.armor_class)
    weapon = step.name and f" with {step.name}"
    if result is None:
        total = f" ({d20.shown(False)})" if d20 else ""
        draft.question(play, f"attacks {target.name}{weapon}{total}: hit or miss?", ("hit", "miss"))
        return
    encounter.turn.last_hit[attacker.id] = result != "miss"
    verb = {"hit": "hits", "crit": "critically hits", "miss": "misses"}[result]
    riders = land_riders(draft, play) if result != "miss" else []
    ridden = f"{' and' if weapon else ' with'} {listing(rider.name for rider in riders)}" * bool(riders)
    telling = Telling().add(f"{verb} {target.name}{weapon}{ridden}")
    if d20:
        against = "" if target.armor_class is None else f" vs AC {target.armor_class}"
        why = ["your ruling"] * bool(ruling.result) + causes * (d20.natural is not None)
        shown_before = not dice_are_sealed(encounter) or encounter.is_secret(attacker)
        telling.add(f" ({d20.shown(shown_before)})", f" ({', '.join([d20.shown(False) + against, *why])})")
    if result == "miss":
        draft.say(play, telling.add("."))
        return
    reactions.offer_reaction(
        draft, play, target, f"{attacker.name} would hit you{f' with {d20.total}' if d20 else ''}."
    )
    _hit(draft, play, target, riders, result == "crit", telling)


def ruled_edge(draft: Draft, play: Play) -> int:
    """The DM's ruling is the last word."""
    return {"advantage": 1, "disadvantage": -1, "": 0}[draft.ruling(play).edge]


def _hit(draft: Draft, play: Play, target: Creature, riders: list[Step], critical: bool, telling: Telling) -> None:
    attacker, step, ruled = draft.doer(play), play.step, draft.ruling(play, target.id).amount
    rolls = roll_amounts(draft.dice, attacker, step.die, step.damage, critical)
    extras = [(rider.die, rider.damage) for rider in riders]
    if rolls and not step.typed:
        extras += [(f"{step.die} {effect.name}", effect.damage) for effect in attacker.in_force]
    for purpose, amounts in extras:
        more = roll_amounts(draft.dice, attacker, purpose, amounts, critical)
        rolls += [(rolled, kind or (rolls[0][1] if rolls else "")) for rolled, kind in more]
    helpless = not critical and step.range is None and bool(target.conditions & {"paralyzed", "unconscious"})
    blow = Blow(rolls, step.magical or step.spell, critical=critical, ruled=ruled)
    if ruled is None and harms(blow, target):
        for action in reactions.standing(draft, play, target, "halve")[:1]:
            reactions.protect_unasked(draft, target, action)
    if rolls or ruled is not None:
        hurt(draft.encounter, draft.dice, target, spells.softened(draft, play, target, blow), telling.add(" for "))
    else:
        telling.add(".").confide(" No damage was given." * (not step.save and not step.effects))
    for part in (step, *riders):
        bestow(draft.encounter, target, part.effects, attacker, part.concentration, telling)
    draft.say(play, telling)
    if helpless and not target.dead:
        draft.has_prose = True
        draft.flag(f"From within 5 feet, a hit on {target.name} is critical. If so, rule crit.")
    for part in (step, *riders):
        if part.save and not target.dead:
            spells.force_save(draft, replace(play, step=replace(part, kind="attack")), target)


def _raise_guard(draft: Draft, play: Play, target: Creature, d20: D20) -> None:
    """A standing `ac+5` is spent only if it turns the hit."""
    armor = target.armor_class
    if armor is not None and _result(d20, play.step.crit, armor) == "hit":
        for action in reactions.standing(draft, play, target, "guard"):
            if d20.total < armor + int(action.step.modifier):
                reactions.protect_unasked(draft, target, action)
                return


def _result(d20: D20 | None, typed_critical: bool, armor_class: int | None) -> str | None:
    if typed_critical or (d20 and d20.natural == 20):
        return "crit"
    if d20 and d20.natural == 1:
        return "miss"
    if d20 is None or armor_class is None:
        return None
    return "hit" if d20.total >= armor_class else "miss"
