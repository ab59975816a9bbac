"""What every newcomer needs: a name, a team, numbers and a place in the order."""

from itertools import count

from rules import limits
from rules.commands import Add, Join
from rules.creature import Creature
from rules.events import Line
from rules.game import Game
from rules.language.names import split_number
from rules.language.squares import read_square
from rules.map.bounds import on_grid
from rules.modes import mode_of
from rules.resolution.upkeep import open_turns
from rules.roster.initiative import read_flat_bonuses, roll_missing
from rules.roster.numbers import in_range
from rules.text import clean, clean_name, key, shorten


def enlist(game: Game, name: str, side: str, character: bool = False, controller: int | None = None) -> Creature:
    encounter = game.encounter
    make_room(game, name)
    creature = encounter.creatures[encounter.next_id] = Creature(encounter.next_id, name, side, character, controller)
    encounter.next_id += 1
    return creature


def make_room(game: Game, name: str) -> None:
    everyone = list(game.encounter.creatures.values())
    limits.at_most(len(everyone) + 1, limits.CREATURES, "creatures in an encounter")
    for other in everyone:
        # To refuse the name would give the hidden creature away, so it is the one that yields.
        if key(other.name) == key(name):
            other.name = numbered(everyone, shorten(name.rstrip("0123456789 ") or name, limits.NAME - 4), 1)[0]


def arrive(game: Game, creatures: list[Creature]) -> list[Line]:
    """Put newcomers into the order of a fight that has begun."""
    encounter = game.encounter
    if not encounter.running:
        return []
    lines = roll_missing(game)
    for creature in encounter.among(creature.id for creature in creatures):
        if creature.id not in encounter.turn.members:
            mode_of(encounter).arrive(encounter, creature)
            if creature.id in encounter.turn.members:
                lines += open_turns(encounter, game.dice, [creature])
    return lines


def team_name(game: Game, typed: str) -> str:
    """A side or a squad, spelled as it first was."""
    name = clean_name(typed)
    known = ("party", "enemies", *(team for c in game.encounter.creatures.values() for team in (c.side, c.squad)))
    return next((team for team in known if key(team) == key(name)), name)


def give_numbers(game: Game, creature: Creature, command: Join | Add) -> None:
    if command.ac is not None:
        creature.ac = in_range(command.ac, "AC", 0, 999)
    if command.init_bonus is not None:
        creature.init_bonus = in_range(command.init_bonus, "an initiative bonus", -999, 999)
    if command.flat_bonus is not None:
        creature.flat_bonuses = read_flat_bonuses(clean(command.flat_bonus))
    if command.square:
        creature.square = on_grid(game.encounter.grid, read_square(command.square))


def numbered(others: list[Creature], name: str, how_many: int) -> list[str]:
    """The name itself for the only one of its kind. Otherwise numbers, carrying on from those in use."""
    taken = {key(creature.name) for creature in others}
    kin = [number for stem, number in map(split_number, taken) if stem == key(name) and number]
    if how_many == 1 and key(name) not in taken and not kin:
        return [name]
    numbers = count(max(map(int, kin), default=int(key(name) in taken)) + 1)
    names = (f"{name} {number}" for number in numbers if key(f"{name} {number}") not in taken)
    return [clean_name(next(names)) for _ in range(how_many)]
