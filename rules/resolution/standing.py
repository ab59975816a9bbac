"""Steps that stand over for a later publication of the same turn."""

from collections import Counter
from dataclasses import replace

from rules.encounter import Encounter
from rules.resolution.conditions import is_ruled_out
from rules.resolution.draft import Draft
from rules.resolution.sequence import Play


def standing_plays(encounter: Encounter, plays: list[Play], undeclared: set[int]) -> list[Play]:
    """Those of a later slot, and those that wait for an ally who has yet to declare."""
    held: dict[int, int] = {}  # The first number that stands, by creature.
    while waits := [
        play
        for play in plays
        if play.step.kind == "after"
        and play.number < held.get(play.creature, play.number + 1)
        and (undeclared | held.keys() - {play.creature}).intersection(play.step.targets)
    ]:
        held[waits[0].creature] = waits[0].number
    return [p for p in plays if p.step.slot > encounter.turn.call or p.number >= held.get(p.creature, p.number + 1)]


def keep_standing(draft: Draft) -> None:
    """Leave in the turn only what stands, with its rulings. An `if` already judged is not judged again."""
    turn = draft.encounter.turn
    plays = sorted((p for p in draft.standing if not is_ruled_out(draft, p)), key=lambda play: play.number)
    counts: Counter[int] = Counter()
    numbers = {}
    before = {False: turn.declarations, True: turn.reactions}
    turn.declarations, turn.reactions = {}, {}
    for play in plays:
        counts[play.creature] += 1
        numbers[play.creature, play.number] = counts[play.creature]
        unjudged = (
            b for b in play.step.branches if (play.creature, play.reaction, b.condition.position) not in draft.judged
        )
        kept = turn.reactions if play.reaction else turn.declarations
        said = kept.get(play.creature) or replace(before[play.reaction][play.creature], steps=(), say="")
        kept[play.creature] = replace(said, steps=(*said.steps, replace(play.step, branches=tuple(unjudged))))
    turn.rulings = tuple(
        replace(ruling, step=number)
        for ruling in turn.rulings
        if (number := numbers.get((ruling.creature, ruling.step)))
    )
    turn.saves, turn.asked, turn.answered = {}, (), ()
