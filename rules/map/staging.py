"""What the map shows. It is always the players' view: nothing hidden, and no declaration not yet shown."""

from collections import defaultdict
from dataclasses import replace

from rules.encounter import Encounter
from rules.map.bounds import is_on
from rules.map.scene import Contest, Grid, Scene, Stroke, Token
from rules.modes import mode_of
from rules.resolution.sequence import declared_plays


def scene_now(encounter: Encounter) -> Scene | None:
    """With the plans of the open turn."""
    if not (grid := encounter.grid):
        return None
    scene, turn = _standing(encounter, grid), encounter.turn
    if not encounter.running:
        return scene
    shown = [p for p in declared_plays(encounter) if not p.reaction and turn.declarations[p.creature].shown]
    squares = {c.id: c.square for c in encounter.present if c.square and is_on(grid, c.square)}
    moves, aims = [], []
    claims: dict[str, dict[str, None]] = defaultdict(dict)
    for play in mode_of(encounter).sequence(encounter, shown):
        creature, here = encounter.creatures[play.creature], squares.get(play.creature)
        side = scene.sides.index(creature.side)
        for wanted in (square for square in play.step.squares[:1] if is_on(grid, square)):
            moves.append(Stroke(creature.name, side, here, wanted))
            claims[wanted][creature.name] = None
            if not play.step.branches:
                squares[creature.id] = wanted
        for target in encounter.among(play.step.targets if play.step.is_aimed else ()):
            if here and target is not creature and target.square and is_on(grid, target.square):
                aims.append(Stroke(creature.name, side, here, target.square))
    movers = {move.who for move in moves}
    holders = {t.square: (t.name,) for t in scene.tokens if t.health != "down" and t.name not in movers}
    contests = tuple(
        Contest(square, (*holders.get(square, ()), *names)) for square, names in claims.items() if len(names) > 1
    )
    return replace(scene, moves=tuple(dict.fromkeys(moves)), aims=tuple(dict.fromkeys(aims)), contests=contests)


def scene_after(before: Encounter, after: Encounter) -> Scene | None:
    """With the moves that a publication made."""
    if not (grid := after.grid):
        return None
    scene, was = _standing(after, grid), {creature.name: creature.square for creature in before.present}
    moves = (
        Stroke(token.name, token.side, start, token.square)
        for token in scene.tokens
        if (start := was.get(token.name)) and start != token.square and is_on(grid, start)
    )
    return replace(scene, moves=tuple(moves))


def _standing(encounter: Encounter, grid: Grid) -> Scene:
    # The usual two keep their shapes from fight to fight.
    sides = tuple(dict.fromkeys(("party", "enemies", *(creature.side for creature in encounter.present))))
    tokens = (
        Token(c.name, sides.index(c.side), c.square, c.health)
        for c in encounter.present
        if c.square and is_on(grid, c.square)
    )
    return Scene(grid, sides, tuple(tokens))
