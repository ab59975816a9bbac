"""Block Initiative: allies who are next to each other in the order share a turn, and choose their order in it."""

from dataclasses import replace

from rules.creature import Creature
from rules.encounter import Encounter
from rules.events import Line
from rules.modes.loop import Loop
from rules.modes.mode import Lineup, Standing
from rules.priority import by_priority
from rules.resolution.sequence import Play, as_posted, honour_waits
from rules.text import listing

Blocks = list[list[Creature]]


class Block(Loop):
    name = "block"
    summary = "allies next to each other in the order act together"
    openings = True

    def share_a_turn(self, one: Creature, neighbour: Creature) -> bool:
        return one.side == neighbour.side

    def next_turn(self, encounter: Encounter) -> Lineup:
        blocks = self.runs(by_priority(encounter, encounter.present))
        notes = _news_of_a_merge(encounter, blocks) + [_waits(blocks)] * (not encounter.round)
        return replace(super().next_turn(encounter), notes=notes)

    def sequence(self, encounter: Encounter, plays: list[Play]) -> list[Play]:
        return honour_waits(encounter, as_posted(encounter, plays))

    def standings(self, encounter: Encounter) -> list[Standing]:
        order = by_priority(encounter, encounter.present)
        blocks = self.runs([creature for creature in order if creature.initiative is not None])
        standings = []
        for number, block in enumerate(blocks, 1):
            title = f"Block {number} · {block[0].side}"
            if _merges(blocks) and block is blocks[-1]:
                title += " · merges with block 1" + f" from round {block[0].due + 1}" * (not block[0].turns)
            current = encounter.running and all(creature.id in encounter.turn.members for creature in block)
            standings.append(Standing(title, tuple(creature.id for creature in block), current))
        outside = {
            "Yet to roll": tuple(c.id for c in order if c.initiative is None and not c.dead),
            "Out of the order": tuple(c.id for c in order if c.dead),
        }
        return standings + [Standing(title, members) for title, members in outside.items() if members]


def _merges(blocks: Blocks) -> bool:
    return len(blocks) > 1 and blocks[0][0].side == blocks[-1][0].side


def _news_of_a_merge(encounter: Encounter, blocks: Blocks) -> list[Line]:
    lower = blocks[-1] if _merges(blocks) else []
    new = [creature for creature in lower if creature.id not in encounter.merged]
    apart = [c.name for c in encounter.among(encounter.merged) if not c.dead and c not in lower + blocks[0]]
    encounter.merged = tuple(creature.id for creature in lower)
    if not new:
        verb = "act" if len(apart) > 1 else "acts"
        return [Line(f"The blocks have changed: {listing(apart)} {verb} in a block apart from the first.")] * bool(
            apart
        )
    names, top, round = listing(c.name for c in new), listing(c.name for c in blocks[0]), new[0].due
    return [
        Line(
            f"{names} {'sit' if len(new) > 1 else 'sits'} out round {round}, to act with {top} from round {round + 1}. "
            "The order is a loop, and no enemy comes between its last block and its first. No turn is lost by it."
        )
    ]


def _waits(blocks: Blocks) -> Line:
    turns = [blocks[0] + blocks[-1], *blocks[1:-1]] if _merges(blocks) else blocks
    waits = sum(any(creature.played for creature in turn) for turn in turns)
    advice = " With all enemies in one squad it is 1: /creature set who:enemies squad:enemies" * (waits > 1)
    return Line("", secret=f"A round will have {waits} wait{'s' * (waits != 1)} for players.{advice}")
