"""Taking a creature out of the fight."""

from rules import limits
from rules.commands import Remove
from rules.creature import Creature
from rules.events import Line
from rules.game import Game
from rules.resolution.effects import break_concentration, hand_over_timing
from rules.text import listing
from rules.turns.speakers import require_control, visible_names


def remove(game: Game, command: Remove) -> None:
    creatures = visible_names(game).several(command.who)
    require_control(game, creatures)
    ended = ""
    for creature in creatures:
        ended += break_concentration(game.encounter, creature) * (not creature.hidden)
        withdraw(game, creature)
        del game.encounter.creatures[creature.id]
        if creature.character and game.encounter.running:
            game.encounter.departed = (*game.encounter.departed, creature)[-limits.CREATURES :]
    seen, all_of_them = listing(c.name for c in creatures if not c.hidden), listing(c.name for c in creatures)
    game.tell(Line(seen and f"Out of the fight: {seen}.{ended}", secret=f"Out of the fight: {all_of_them}.{ended}"))


def withdraw(game: Game, creature: Creature) -> None:
    """Forget what a creature that is leaving, or vanishing, was about to do."""
    turn = game.encounter.turn
    hand_over_timing(game.encounter, creature)
    for pending in (turn.declarations, turn.reactions, turn.saves):
        pending.pop(creature.id, None)
    turn.rulings = tuple(ruling for ruling in turn.rulings if ruling.creature != creature.id)
