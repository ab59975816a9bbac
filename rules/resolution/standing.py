"""Steps that stand over for a later publication of the same turn."""

from collections import Counter
from dataclasses import replace

from rules import limits
from rules.encounter import Encounter
from rules.resolution.branches import is_ruled_out
from rules.resolution.draft import Draft
from rules.resolution.sequence import Play

_SHIFT = 10 * limits.TEXT  # Keeps the position of a standing `if` apart from those of later text.


def standing_plays(encounter: Encounter, plays: list[Play], undeclared: set[int]) -> list[Play]:
    """Those of a later slot and, in an opening, those that cannot happen until others have declared."""
    held = {creature.id: 1 for creature in encounter.acting if undeclared and not creature.up}  # The first to stand.
    while waits := [
        play
        for play in plays
        if play.step.kind == "after"
        and play.number < held.get(play.creature, play.number + 1)
        and (undeclared | held.keys() - {play.creature}).intersection(play.step.targets)
    ]:
        held[waits[0].creature] = waits[0].number
    standing = [p for p in plays if p.step.slot > encounter.turn.call or p.number >= held.get(p.creature, p.number + 1)]
    if not (standing or undeclared):
        return []
    unfinished = undeclared | {play.creature for play in standing}
    begun = {play.creature for play in plays if play not in standing and play.step.is_deed}
    return standing + _standing_reactions(encounter, unfinished, unfinished - begun)


def _standing_reactions(encounter: Encounter, unfinished: set[int], not_begun: set[int]) -> list[Play]:
    turn, plays = encounter.turn, []
    for id, said in turn.reactions.items():
        held = None
        for number, step in enumerate(said.steps, len(turn.steps_of(id)) - len(said.steps) + 1):
            if step.targets and (unfinished if step.kind == "after" else not_begun).issuperset(step.targets):
                held = step.message
            if held == step.message and not step.slot:
                plays.append(Play(id, number, step, reaction=True))
    return plays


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
        unjudged = tuple(
            replace(branch, condition=replace(branch.condition, position=branch.condition.position - _SHIFT))
            for branch in play.step.branches
            if (play.creature, play.reaction, branch.condition.position) not in draft.judged
        )
        kept = turn.reactions if play.reaction else turn.declarations
        said = kept.get(play.creature) or replace(before[play.reaction][play.creature], steps=(), say="", fresh=False)
        steps = (*said.steps, replace(play.step, branches=unjudged))
        kept[play.creature] = replace(said, steps=steps, stood=steps)
    turn.rulings = tuple(
        replace(ruling, step=number)
        for ruling in turn.rulings
        if (number := numbers.get((ruling.creature, ruling.step)))
    )
    turn.saves, turn.asked, turn.answered = {}, (), ()
