"""Whom a step reaches, now that the steps before it have resolved."""

from functools import partial

from rules.creature import Creature
from rules.events import Line
from rules.resolution.draft import Draft
from rules.resolution.sequence import Play
from rules.steps import Step
from rules.text import listing


def can_be_aimed_at(step: Step, meant: tuple[int, ...], target: Creature) -> bool:
    """`meant` are those that were already dying when the step was declared."""
    return target.up or (not target.dead and (step.kind == "heal" or target.id in meant))


def aim(draft: Draft, play: Play) -> list[Creature]:
    """Its targets, or else its first fallback. With neither, the step is wasted."""
    encounter, step = draft.encounter, play.step
    declaration = (encounter.turn.reactions if play.reaction else encounter.turn.declarations).get(play.creature)
    meant = declaration.fallen if declaration else ()

    stands = partial(can_be_aimed_at, step, meant)
    targets = encounter.among(step.targets)
    if any(map(stands, targets)):
        return [target for target in targets if not target.dead]
    names = listing(map(encounter.name_of, step.targets))
    reason = f"{names} {'are' if len(step.targets) > 1 else 'is'} already down" if targets else "the target is gone"
    for fallback in filter(stands, encounter.among(step.fallbacks)):
        draft.lines.append(Line(f"{draft.doer(play).name} turns to {fallback.name}: {reason}.", style="aside"))
        return [fallback]
    draft.waste(play, reason)
    return []
