"""Whom a step gives something to decide, and deciding for those who have asked not to be asked."""

from rules.creature import Creature
from rules.encounter import Answered
from rules.resolution.costs import pay
from rules.resolution.draft import Ask, Draft
from rules.resolution.sequence import Play
from rules.sheet import Action


def carry_out(draft: Draft, play: Play) -> None:
    """The step goes ahead."""
    doer = draft.doer(play)
    pay(draft, play)
    if play.step.is_deed and (play.step.legendary or not play.reaction):
        for watcher in draft.watchers:
            if watcher.ready and watcher.side != doer.side and may_react(draft, watcher):
                about = Answered(watcher.id, False, watcher.id)
                draft.ask(watcher, Ask(f"You have readied: {watcher.ready}", about, doer.id))


def offer_reaction(draft: Draft, play: Play, target: Creature, text: str) -> None:
    if draft.doer(play).side == target.side:
        return
    if not target.played and target.can_react and (usable := target.usable_reactions):
        draft.flag_once(f"{target.name} could react with {usable[0].name}: use /react.")
    could = target.usable_reactions or not target.sheet.actions
    if could and may_react(draft, target) and not draft.encounter.decides_for(target):
        draft.ask(target, Ask(text, Answered(target.id, False, play.creature, play.step.die), play.creature))


def offer_save(draft: Draft, play: Play, target: Creature, text: str) -> None:
    opposed = draft.doer(play).side != target.side
    if opposed and target.played and target.can_act and not draft.encounter.decides_for(target):
        draft.ask(target, Ask(text, Answered(target.id, True, play.creature, play.step.die), play.creature))


def may_react(draft: Draft, creature: Creature) -> bool:
    return creature.played and creature.can_react and creature.id not in draft.encounter.turn.reactions


def standing(draft: Draft, play: Play, creature: Creature, kind: str) -> list[Action]:
    """The saved reactions of this kind that the bot may spend against that step, the free ones first."""
    encounter = draft.encounter
    if not (creature.sheet.actions and encounter.decides_for(creature) and may_react(draft, creature)):
        return []
    if draft.doer(play).side == creature.side or Answered(creature.id, False) in encounter.turn.answered:
        return []
    return sorted((a for a in creature.usable_reactions if a.step.kind == kind), key=lambda action: bool(action.limit))


def protect(draft: Draft, play: Play) -> None:
    """What `ac+5` and `halve` do."""
    if play.step.kind == "guard":
        draft.doer(play).guard += int(play.step.modifier)
    else:
        draft.halving.add(play.creature)


def protect_unasked(draft: Draft, creature: Creature, action: Action) -> None:
    play = Play(creature.id, 0, action.step, reaction=True)
    pay(draft, play)
    protect(draft, play)
    draft.say(play, draft.deed(play).add(" (automatic)."))
