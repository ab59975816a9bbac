"""Giving standing orders."""

from dataclasses import replace

from rules.commands import GiveOrders
from rules.configuring import read_setting
from rules.events import Line
from rules.game import Game
from rules.turns.speakers import chosen_creatures


def give_orders(game: Game, command: GiveOrders) -> None:
    for creature in chosen_creatures(game, command.creature):
        if command.reactions:
            creature.orders = replace(creature.orders, reactions=read_setting("reactions", command.reactions))
        auto = game.encounter.decides_for(creature)
        text = "has saves rolled, and saved reactions spent when they help." if auto else "is asked before reacting."
        game.reply.append(Line(text, creature.name))
