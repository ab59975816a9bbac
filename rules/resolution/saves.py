"""A saving throw that a step forces."""

from rules.creature import Creature
from rules.resolution.draft import Draft
from rules.resolution.saving import AS_IT_FALLS, make_save
from rules.resolution.sequence import Play
from rules.resolution.telling import Telling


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
