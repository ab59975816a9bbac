"""What a step costs its doer, and whom it gives something to decide."""

from rules.creature import Creature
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
                draft.ask(watcher, Ask(f"You have readied: {watcher.ready}"))


def offer_reaction(draft: Draft, attacker: Creature, target: Creature, text: str) -> None:
    if attacker.side != target.side and _may_be_asked_to_react(draft, target):
        draft.ask(target, Ask(text))


def offer_save(draft: Draft, source: Creature, target: Creature, text: str) -> None:
    if source.side != target.side and _may_be_asked(draft, target):
        draft.ask(target, Ask(text, save=True))


def _may_be_asked(draft: Draft, creature: Creature) -> bool:
    return creature.played and creature.can_act and creature.id not in draft.encounter.turn.answered


def _may_be_asked_to_react(draft: Draft, creature: Creature) -> bool:
    return _may_be_asked(draft, creature) and creature.can_react and creature.id not in draft.encounter.turn.reactions
