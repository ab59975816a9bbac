"""Who is away."""

from rules.game import Game

MISSES = 3


def note_absences(game: Game) -> None:
    """Any command shows that its author is here, but a leave that they asked for runs its course."""
    for creature in game.encounter.creatures.values():
        if creature.controller in (None, game.actor.user):
            creature.missed = 0
        until = creature.orders.away
        creature.away = creature.played and (creature.missed >= MISSES or (until is not None and game.now < until))
