"""Declaring ahead, for a creature's next turn."""

from dataclasses import replace
from zlib import crc32

from rules.commands import Withdraw
from rules.creature import Creature
from rules.events import Line
from rules.game import Game
from rules.refusals import Refusal
from rules.resolution.readings import declaration_lines
from rules.steps import Declaration
from rules.turns.speakers import speaks_for


def queue(game: Game, creature: Creature, declaration: Declaration, text: str) -> None:
    # Not a counter, so that Withdraw still works after an undo has applied the command again.
    game.ticket = crc32(f"{game.encounter.turn.number} {game.actor.user} {text}".encode())
    instead = ", in place of the last" * bool(creature.queued)
    creature.queued = replace(declaration, posted=game.ticket)
    game.reply.append(Line(f"It is not {creature.name}'s turn, so this is queued for the next one{instead}:"))
    game.reply += declaration_lines(game.encounter, game.dice, creature, declaration, unrolled=True)
    game.tips.append("No dice are rolled until then. For a reaction or a save now, use `/react`.")


def withdraw(game: Game, command: Withdraw) -> None:
    for creature in game.encounter.creatures.values():
        if creature.queued and creature.queued.posted == command.ticket and speaks_for(game, creature):
            creature.queued = None
            game.reply.append(Line("has nothing queued now.", creature.name))
    if not game.reply and not game.replaying:
        raise Refusal("That is no longer queued: it was declared, replaced or withdrawn. See `/status`.")
