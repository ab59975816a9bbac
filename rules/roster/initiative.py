"""Rolling initiative, once."""

import math
import re

from rules.commands import ShiftSide
from rules.creature import Creature
from rules.dice.keyed import Cup
from rules.events import Line
from rules.game import Game
from rules.modes import mode_of
from rules.priority import rolling_bonuses
from rules.refusals import Refusal
from rules.text import fold, key, listing, quote


def reroll(game: Game) -> list[Line]:
    for creature in game.encounter.present:
        if not creature.dead:
            creature.initiative = None
    return roll_missing(game, game.encounter.round)


def roll_missing(game: Game, after_round: int = 0) -> list[Line]:
    """A squad shares one roll, made with its lowest bonus, and keeps it for those who join it later."""
    encounter = game.encounter
    bonuses = rolling_bonuses(encounter)
    squads = {c.squad: c for c in reversed(encounter.present) if c.squad and c.initiative is not None}
    if after_round:
        squads = {}  # The dead still hold the old roll.
    lines = []
    for creature in encounter.present:
        leader = squads.get(creature.squad)
        if creature.initiative is None and leader:
            creature.initiative = leader.initiative
        elif creature.initiative is None:
            face = Cup(game.dice, creature.id, after_round, "initiative").draw(20)
            creature.initiative = face + bonuses[creature.id]
            working = f"rolls d20 ({face}){bonuses[creature.id]:+} = {creature.initiative}"
            public = f"rolls {creature.initiative}" if encounter.is_secret(creature) else working
            lines.append(Line(public, creature.squad or creature.name, working))
        if leader and leader.roll_off:
            creature.roll_off = leader.roll_off
        elif not creature.roll_off:
            creature.roll_off = Cup(game.dice, creature.batch or creature.id, 0, "roll-off").draw(10**6)
        if creature.squad and not (after_round and creature.dead):
            squads.setdefault(creature.squad, creature)
    return lines


def give_initiative(game: Game, creature: Creature, total: float) -> None:
    if not math.isfinite(total) or abs(total) > 1000:
        raise Refusal("Give initiative as a total between -1000 and 1000, such as `15` or `15.5`.")
    creature.initiative = total
    for other in game.encounter.creatures.values():
        if creature.squad and other.squad == creature.squad and other.hidden == creature.hidden:
            other.initiative = total


def read_flat_bonuses(text: str) -> tuple[int, ...]:
    number = r"[-+]? ?[0-9]{1,3}(?![0-9])"
    if not re.fullmatch(rf"(?:[\s,;]*+{number}){{0,10}}[\s,;]*", fold(text)):
        raise Refusal(f"I can't read the flat bonus {quote(text)}. Give one number for each source: `5` or `5, 2`.")
    return tuple(int(found.replace(" ", "")) for found in re.findall(number, fold(text)))


def shift_side(game: Game, command: ShiftSide) -> None:
    encounter = game.encounter
    if not mode_of(encounter).scored:
        raise Refusal(
            f"In {encounter.mode} sides have no score. Change a creature's total with `/creature set initiative:15`."
        )
    sides = {key(creature.side): creature.side for creature in encounter.present}
    side = sides.get(key(command.side))
    if side is None:
        raise Refusal(
            f"No side is called {quote(command.side)}. Name {listing(sides.values(), 'or') or 'one that is here'}."
        )
    encounter.side_modifiers[side] = encounter.side_modifiers.get(side, 0) + command.change
    when = "from the next round" if encounter.running else "when the fight begins"
    game.confirm(Line(f"Initiative {command.change:+} for {side}. The order follows it {when}."))
