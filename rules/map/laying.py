"""Turning the map on, changing it and turning it off."""

from rules import limits
from rules.commands import LayMap
from rules.events import Line
from rules.game import Game
from rules.language.squares import position
from rules.map.bounds import is_on
from rules.map.scene import Grid
from rules.refusals import Refusal
from rules.roster.numbers import in_range
from rules.text import listing

_USUAL = 12


def lay_map(game: Game, command: LayMap) -> None:
    encounter, old = game.encounter, game.encounter.grid
    if command.off:
        encounter.grid = None
        game.confirm(Line("The map is off."))
        return
    placed = {creature.name: creature.square for creature in encounter.creatures.values() if creature.square}
    grid = Grid(*_size(game, command), command.image or (old.image if old else ""))
    if outside := [f"{name} ({square})" for name, square in placed.items() if not is_on(grid, square)]:
        raise Refusal(
            f"A map of {grid.columns} by {grid.rows} leaves out {listing(outside)}. Give more `columns` or `rows`, "
            "or move them with `/creature set`."
        )
    encounter.grid = grid
    game.confirm(Line(f"The board has a map of {grid.columns} columns and {grid.rows} rows."))
    if unplaced := [creature.name for creature in encounter.present if not creature.square]:
        game.tips.append(f"Not on it yet: {listing(unplaced)}. Place them with `/creature set square:C4`.")


def _size(game: Game, command: LayMap) -> tuple[int, int]:
    """What is not given follows the picture's shape, the last map, or the creatures in sight."""
    old, columns, rows = game.encounter.grid, command.columns, command.rows
    for given, what in ((columns, "`columns`"), (rows, "`rows`")):
        if given is not None:
            in_range(given, what, 1, limits.GRID)
    spots = [position(creature.square) for creature in game.encounter.present if creature.square]
    wide, high = (old.columns, old.rows) if old else (max([_USUAL, *(s[n] for s in spots)]) for n in (0, 1))
    if command.shape:
        wide = round(rows * command.shape) if rows else wide
        high = round((columns or wide) / command.shape)
    return columns or max(1, min(wide, limits.GRID)), rows or max(1, min(high, limits.GRID))
