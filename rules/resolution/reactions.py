"""What a step costs its doer, and whom it gives something to decide."""

from rules.creature import Creature
from rules.encounter import Answered
from rules.resolution.draft import Ask, Draft
from rules.resolution.sequence import Play


def carry_out(draft: Draft, play: Play) -> None:
    """The step goes ahead."""
    doer, step = draft.doer(play), play.step
    draft.spend(play)
    doer.legendary_spent += step.legendary
    if play.reaction and not step.legendary:
        doer.reacted, doer.ready = True, ""
    elif step.is_deed:
        for watcher in draft.encounter.creatures.values():
            if watcher.ready and watcher.side != doer.side and _may_be_asked_to_react(draft, watcher):
                draft.ask(watcher, Ask(f"You have readied: {watcher.ready}", Answered(watcher.id, False, watcher.id)))


def offer_reaction(draft: Draft, play: Play, target: Creature, text: str) -> None:
    if draft.doer(play).side != target.side and _may_be_asked_to_react(draft, target):
        draft.ask(target, Ask(text, Answered(target.id, False, play.creature, play.step.die)))


def offer_save(draft: Draft, play: Play, target: Creature, text: str) -> None:
    if draft.doer(play).side != target.side and target.played and target.can_act:
        draft.ask(target, Ask(text, Answered(target.id, True, play.creature, play.step.die)))


def _may_be_asked_to_react(draft: Draft, creature: Creature) -> bool:
    return creature.played and creature.can_react and creature.id not in draft.encounter.turn.reactions
