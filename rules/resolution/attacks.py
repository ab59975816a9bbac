"""An attack roll against AC."""

from rules.creature import Creature
from rules.resolution import reactions, spells
from rules.resolution.damage import Blow, hurt
from rules.resolution.draft import Draft
from rules.resolution.rolls import D20, roll_amounts, step_d20
from rules.resolution.sequence import Play
from rules.resolution.telling import Telling


def attack(draft: Draft, play: Play, target: Creature) -> None:
    attacker, step, encounter = draft.doer(play), play.step, draft.encounter
    ruling = draft.ruling(play, target.id)
    d20 = step_d20(draft.dice, attacker, step, edge_of(draft, play, target))
    result = ruling.result or _result(d20, step.crit, target.armor_class)
    weapon = step.name and f" with {step.name}"
    if result is None:
        total = f" ({d20.shown(False)})" if d20 else ""
        draft.question(play, f"attacks {target.name}{weapon}{total}: hit or miss?", ("hit", "miss"))
        return
    encounter.turn.last_hit[attacker.id] = result != "miss"
    verb = {"hit": "hits", "crit": "critically hits", "miss": "misses"}[result]
    telling = Telling().add(f"{verb} {target.name}{weapon}")
    if d20:
        against = "" if target.armor_class is None else f" vs AC {target.armor_class}"
        telling.add(f" ({d20.shown(True)})", f" ({d20.shown(False)}{against}{', your ruling' * bool(ruling.result)})")
    if result == "miss":
        draft.say(play, telling.add("."))
        return
    reactions.offer_reaction(
        draft, play, target, f"{attacker.name} would hit you{f' with {d20.total}' if d20 else ''}."
    )
    rolls = roll_amounts(draft.dice, attacker, step.die, step.damage, critical=result == "crit")
    blow = Blow(rolls, step.magical or step.spell, critical=result == "crit", ruled=ruling.amount)
    if rolls or ruling.amount is not None:
        hurt(encounter, draft.dice, target, spells.softened(draft, target, blow), telling.add(" for "))
    else:
        telling.add(".").confide(" No damage was given." * (not step.save))
    draft.say(play, telling)
    if step.save and not target.dead:
        spells.force_save(draft, play, target)


def edge_of(draft: Draft, play: Play, target: Creature | None) -> int:
    """1 for advantage and -1 for disadvantage, which cancel. The DM's ruling is the last word."""
    if ruled := draft.ruling(play).edge:
        return 1 if ruled == "advantage" else -1
    return play.step.advantage - (play.step.disadvantage or bool(target and target.dodging and target.able))


def _result(d20: D20 | None, typed_critical: bool, armor_class: int | None) -> str | None:
    if typed_critical or (d20 and d20.natural == 20):
        return "crit"
    if d20 and d20.natural == 1:
        return "miss"
    if d20 is None or armor_class is None:
        return None
    return "hit" if d20.total >= armor_class else "miss"
