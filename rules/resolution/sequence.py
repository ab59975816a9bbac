"""The order of a turn's steps: waits for allies, and reactions that interrupt."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, replace

from rules.encounter import Encounter
from rules.priority import priorities
from rules.steps import Step


@dataclass(frozen=True, slots=True)
class Play:
    """A step in its place in the turn."""

    creature: int
    number: int
    step: Step
    reaction: bool = False
    dropped_wait: bool = False


def declared_plays(encounter: Encounter) -> list[Play]:
    """With them come the reactions that keep to a slot instead of interrupting."""
    turn, plays = encounter.turn, []
    for creature in encounter.among({**turn.declarations, **turn.reactions}):
        declared = len(turn.declarations[creature.id].steps) if creature.id in turn.declarations else 0
        for number, step in enumerate(turn.steps_of(creature.id), 1):
            if number <= declared or step.slot:
                plays.append(Play(creature.id, number, step, reaction=number > declared))
    return plays


def as_posted(encounter: Encounter, plays: list[Play]) -> list[Play]:
    declarations = encounter.turn.declarations
    return sorted(plays, key=lambda play: (declarations[play.creature].posted, play.step.position))


def honour_waits(encounter: Encounter, plays: list[Play]) -> list[Play]:
    """Keep the given order, except where `after` holds a creature's steps back."""
    if not any(play.step.kind == "after" for play in plays):
        return plays
    queues: dict[int, deque[tuple[int, Play]]] = defaultdict(deque)
    for place, play in enumerate(plays):
        queues[play.creature].append((place, play))
    done = Counter(id for id in encounter.turn.done if not encounter.phase.startswith("final"))
    seen: Counter[tuple[int, int]] = Counter()  # How far the other had got when this one last stopped waiting.

    def waits_for(creature: int) -> tuple[int, ...]:
        step = queues[creature][0][1].step
        return step.targets if step.kind == "after" else ()

    def blockers(creature: int) -> list[int]:
        return [
            other
            for other in waits_for(creature)
            if other != creature
            and other in queues
            and not (done[other] > seen[creature, other] and creature in waits_for(other))
        ]

    ordered = []
    while queues:
        free = [creature for creature in queues if not blockers(creature)]
        if free:
            creature = min(free, key=lambda id: queues[id][0][0])
        else:
            trail = [next(iter(queues))]
            while (following := blockers(trail[-1])[0]) not in trail:
                trail.append(following)
            creature = max(trail[trail.index(following) :], key=priorities(encounter).__getitem__)
        for other in waits_for(creature):
            seen[creature, other] = done[other]
        play = queues[creature].popleft()[1]
        done[creature] += play.step.kind != "after"
        ordered.append(play if free else replace(play, dropped_wait=True))
        if not queues[creature]:
            del queues[creature]
    return ordered


def with_reactions(encounter: Encounter, plays: list[Play], standing: list[Play]) -> list[Play]:
    """A reaction comes before the first step of its target, or after the last of the creature that it waits for."""
    turn = encounter.turn
    if not turn.reactions:
        return plays
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    for place, play in enumerate(plays):
        if play.step.kind != "after" and not play.step.legendary and not play.step.moment:
            first.setdefault(play.creature, place)
        last[play.creature] = place + 1
    inserted: dict[int, list[Play]] = defaultdict(list)
    priority = priorities(encounter)
    for creature in sorted(encounter.among(turn.reactions), key=lambda c: priority[c.id], reverse=True):
        steps = turn.reactions[creature.id].steps
        waited: int | None = None
        place = message = 0
        for number, step in enumerate(steps, len(turn.steps_of(creature.id)) - len(steps) + 1):
            if step.message != message:
                waited, place, message = None, 0, step.message
            if step.slot or Play(creature.id, number, step, reaction=True) in standing:
                continue
            if step.kind == "after":
                waited = max((last[id] for id in step.targets if id in last), default=len(plays))
            elif step.kind in ("guard", "halve") and waited is None:
                inserted[-1].append(Play(creature.id, number, step, reaction=True))
            else:
                aimed_at = min((first[id] for id in step.targets if id in first), default=place)
                if step.kind == "cast" and not (step.damage or step.save):  # A counterspell fits only a spell.
                    spells = (
                        n for n, p in enumerate(plays) if p.creature in step.targets and p.step.slot and p.step.spell
                    )
                    aimed_at = next(spells, aimed_at)
                place = max(place, aimed_at if waited is None else waited)
                inserted[place].append(Play(creature.id, number, step, reaction=True))
    woven = inserted[-1]
    for place, play in enumerate(plays):
        woven += [*inserted[place], play]
    return woven + inserted[len(plays)]
