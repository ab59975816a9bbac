"""Riders, which land on the first hit of the turn."""

from rules.resolution.concentration import concentrate
from rules.resolution.costs import spend_use
from rules.resolution.draft import Draft
from rules.resolution.sequence import Play
from rules.steps import Step


def land_riders(draft: Draft, play: Play) -> list[Step]:
    """Those named anywhere in the turn and not yet landed. One with `uses` lands as often as it was named."""
    doer, turn = draft.doer(play), draft.encounter.turn
    said = (turn.reactions if play.reaction else turn.declarations).get(doer.id)
    steps = [step for step in (said.steps if said else ()) if set(step.branches) <= set(play.step.branches)]
    landing: dict[str, Step] = {}
    for step in (*(() if play.reaction else turn.spent.get(doer.id, ())), *steps):
        for rider in step.riders:
            action = doer.sheet.action(rider.action)
            mark = (doer.id, rider.die if action and action.limit else rider.die.rpartition(" ")[0])
            if mark not in turn.landed and rider.name not in landing:
                turn.landed += (mark,)
                landing[rider.name] = rider
                spend_use(draft, doer, rider)
                concentrate(draft, doer, rider)
    return list(landing.values())
