"""A player enters a character, or changes its numbers."""

from rules.commands import Join
from rules.creature import Creature
from rules.events import Line
from rules.game import Game
from rules.memory import recall
from rules.refusals import Refusal
from rules.roster.arrivals import arrive, enlist, give_numbers, make_room, team_name
from rules.roster.initiative import give_initiative
from rules.roster.numbers import numbers_of, set_max_hp
from rules.text import clean_name, key, listing


def join(game: Game, command: Join) -> None:
    encounter, name = game.encounter, clean_name(command.name)
    known = next((c for c in encounter.present if key(c.name) == key(name)), None) or _return_of(game, name)
    if known and known.controller != game.actor.user:
        raise Refusal(f"{known.name} is already in this fight. Join under another name.")
    creature = known or enlist(game, name, team_name(game, "party"), character=True, controller=game.actor.user)
    if not known and command.remembered:
        recall(creature, command.remembered)
        if creature.used or creature.hp != creature.max_hp:
            game.tips.append("Damage and spent uses carry over from the last fight. `/creature rest` restores them.")
    before = numbers_of(creature)
    if command.initiative is not None and command.initiative != creature.initiative:
        if known and encounter.running and not game.by_dm:
            raise Refusal("After the fight has begun, only the DM changes initiative. Ask them, or leave it out.")
        give_initiative(game, creature, command.initiative)
    if command.hp is not None:
        set_max_hp(creature, command.hp)
    give_numbers(game, creature, command)
    if not known:
        game.tell(Line(f"joins the fight. {', '.join(numbers_of(creature))}".strip(), name), *arrive(game, [creature]))
    elif changes := [number for number in numbers_of(creature) if number not in before]:
        game.confirm(Line(f"now has {listing(changes)}.", creature.name))
    else:
        game.reply.append(Line("is already here, and nothing changed.", creature.name))


def _return_of(game: Game, name: str) -> Creature | None:
    encounter = game.encounter
    gone = next((c for c in encounter.departed if (key(c.name), c.controller) == (key(name), game.actor.user)), None)
    if gone is None:
        return None
    encounter.departed = tuple(creature for creature in encounter.departed if creature is not gone)
    make_room(game, name)
    creature = encounter.creatures[gone.id] = gone.copy()
    game.tell(Line("is back in the fight.", creature.name), *arrive(game, [creature]))
    return creature
