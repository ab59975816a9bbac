"""Saving throws."""

from rules.creature import Creature
from rules.dice.keyed import Dice
from rules.encounter import Encounter
from rules.resolution.advantage import fails_outright, save_edge
from rules.resolution.draft import Draft
from rules.resolution.rolls import D20, roll_d20
from rules.resolution.sequence import Play
from rules.resolution.telling import Telling
from rules.steps import Save, Step

AS_IT_FALLS = Step("save")


def save_against(draft: Draft, play: Play, target: Creature, ruled: str) -> tuple[bool, Telling]:
    """The target's next save of this draft. Its typed saves are used in order, and the bot rolls the rest."""
    source, typed = draft.doer(play), draft.saves_typed.get(target.id, [])
    assert play.step.save
    draft.saves_made[target.id] += 1
    fitting = [step for ability in (play.step.save.ability, "") for step in typed if step.name[:3] == ability]
    answer = typed.pop(typed.index(fitting[0])) if fitting else AS_IT_FALLS
    if ruled:
        return ruled == "saved", Telling().add("saves" if ruled == "saved" else "fails").confide(" (your ruling)")
    purpose = f"save against {source.id} {source.turns} {play.step.die}"
    return make_save(draft.encounter, draft.dice, target, play.step.save, purpose, answer)


def make_save(
    encounter: Encounter, dice: Dice, creature: Creature, save: Save, purpose: str, answer: Step = AS_IT_FALLS
) -> tuple[bool, Telling]:
    if condition := fails_outright(creature, save.ability):
        return False, Telling().add(f"fails ({condition})")
    d20 = (
        D20(answer.rolled, None, "") if answer.rolled is not None else roll_save(dice, creature, save, purpose, answer)
    )
    saved = d20.total >= save.dc
    total = "" if encounter.is_secret(creature) else f" ({d20.shown(True)})"
    return saved, Telling().add("saves" if saved else "fails").add(total, f" ({d20.shown(False)})")


def roll_save(dice: Dice, creature: Creature, save: Save, purpose: str, answer: Step = AS_IT_FALLS) -> D20:
    modifier = answer.modifier or str(dict(creature.sheet.saves).get(save.ability, 0))
    boons = {effect.name: effect.save for effect in creature.in_force if effect.save}
    return roll_d20(dice, creature, purpose, modifier, save_edge(creature, save.ability, answer), boons)
