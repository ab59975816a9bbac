"""Effects given or taken outright, outside any draft."""

import re

from rules.commands import Affect
from rules.creature import Creature
from rules.effects import INCAPACITATING
from rules.game import Game
from rules.language.effects import read_effects
from rules.language.names import Names
from rules.refusals import Refusal
from rules.resolution.effects import bestow, break_concentration, lift
from rules.resolution.telling import Telling
from rules.roster.health import own_targets
from rules.text import clean, clean_name, fold, key, listing, quote
from rules.turns.conflicts import effect_warnings

_CONCENTRATION = re.compile(r"concentrat(?:ion|ing)(?: on (.+))?")


def affect(game: Game, command: Affect) -> None:
    creatures, text = own_targets(game, command.who), clean(command.text)
    living = [creature for creature in creatures if not creature.dead]
    if not living:
        raise Refusal("The dead bear no effects. The DM brings one back with `/creature set state:up`.")
    lines = []
    for creature in living:
        telling = (_take_away if command.remove else _give)(game, creature, text)
        if telling.secret:
            lines.append(Telling(telling.text.strip(), telling.secret.strip()).line("", creature.hidden))
    if not lines:
        borne = listing(dict.fromkeys(effect.name for creature in living for effect in creature.in_force), "or")
        raise Refusal(f"There is no effect {quote(text)} to remove.{borne and f' Name {borne}.'}")
    game.tell(*lines)


def _give(game: Game, creature: Creature, text: str) -> Telling:
    encounter, telling = game.encounter, Telling()
    if found := _CONCENTRATION.fullmatch(fold(text)):
        if not creature.up or creature.conditions & INCAPACITATING:
            raise Refusal(f"{creature.name} is in no state to concentrate. Heal them, or end the condition, first.")
        telling.add(break_concentration(encounter, creature))
        creature.concentrating = clean_name(found[1] or "spell")
        return telling.add(f" {creature.name} is concentrating.")
    effects = read_effects(text, Names(encounter.present))
    game.tips += effect_warnings(effects)
    bestow(encounter, creature, tuple(effects), None, False, telling)
    return telling


def _take_away(game: Game, creature: Creature, text: str) -> Telling:
    if _CONCENTRATION.fullmatch(fold(text)) or key(text) == key(creature.concentrating):
        return Telling().add(break_concentration(game.encounter, creature))
    wanted = [f"{key(part)} " for part in re.split("[,;]", fold(text).replace("paralysed", "paralyzed"))]
    borne_names = [f"{key(borne.effect.name)} " for borne in creature.effects]
    meant = {max(filter(part.startswith, borne_names), key=len, default="") for part in wanted}
    named = [
        b for b in creature.effects if f"{key(b.effect.name)} " in meant or "all " in wanted or "all effects " in wanted
    ]
    lift(game.encounter, creature, named.__contains__)
    names = listing(dict.fromkeys(borne.effect.name for borne in named), "or")
    return Telling().add(names and f"{creature.name} is no longer {names}.")
