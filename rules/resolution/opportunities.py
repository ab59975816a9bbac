"""Saved reaction attacks, when an opponent moves."""

from dataclasses import replace

from rules.creature import Creature
from rules.encounter import Answered
from rules.language.squares import distance
from rules.resolution import attacks, reactions
from rules.resolution.costs import pay
from rules.resolution.draft import Ask, Draft
from rules.resolution.sequence import Play


def provoke(draft: Draft, play: Play, square: str | None) -> None:
    encounter, mover = draft.encounter, draft.doer(play)
    own = (*encounter.turn.spent.get(mover.id, ()), *encounter.turn.steps_of(mover.id))
    if any(step.kind == "disengage" and not step.branches for step in own):
        return
    for watcher in draft.watchers:
        armed = any(action.step.kind == "attack" for action in watcher.usable_reactions)
        if not (armed and mover.up and watcher.side != mover.side and reactions.may_react(draft, watcher)):
            continue
        if encounter.decides_for(watcher):
            _strike_unasked(draft, play, watcher, square)
        else:
            about = Answered(watcher.id, False, mover.id, "move")
            draft.ask(watcher, Ask(f"{mover.name} moves, which may provoke your attack.", about, mover.id))


def _strike_unasked(draft: Draft, play: Play, watcher: Creature, square: str | None) -> None:
    """Only when the squares show that the mover leaves the watcher's reach. Anything less is the DM's call."""
    mover, turn = draft.doer(play), draft.encounter.turn
    for action in reactions.standing(draft, play, watcher, "attack")[:1]:
        if not (watcher.square and mover.square and square and mover.ac is not None and action.step.modifier):
            draft.flag_once(f"If {mover.name} leaves {watcher.name}'s reach, /react with {action.name} for them.")
        elif distance(watcher.square, mover.square) <= 1 < distance(watcher.square, square):
            die = f"reaction {turn.number} {turn.publications} attack 1"
            strike = Play(watcher.id, 0, replace(action.step, targets=(mover.id,), die=die), reaction=True)
            pay(draft, strike)
            attacks.attack(draft, strike, mover)
            draft.flag(f"That was automatic. To take it back, /react pass as {watcher.name}.")
