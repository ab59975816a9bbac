"""Damage and healing given outright, outside any draft."""

from rules.commands import Damage, Heal, Rest
from rules.creature import Creature
from rules.dice.keyed import Cup
from rules.dice.rolls import Roll, roll
from rules.game import Game
from rules.language.numbers import take_amount
from rules.language.reader import Reader
from rules.refusals import Refusal
from rules.resolution import damage as hit_points
from rules.resolution.telling import Telling
from rules.steps import DAMAGE_TYPES
from rules.text import clean, fold, listing, quote, suggestion
from rules.turns.speakers import require_control, visible_names


def damage(game: Game, command: Damage) -> None:
    creatures = own_targets(game, command.who)
    rolled, kind = _roll_amount(game, command.amount)
    words = fold(clean(command.type or kind)).replace(",", " ").split()
    kinds = [word for word in words if word not in ("magical", "nonmagical")]
    if len(kinds) > 1 or not set(kinds) <= set(DAMAGE_TYPES):
        hint = suggestion(kinds[0], DAMAGE_TYPES) or f" Use {listing(DAMAGE_TYPES, 'or', 13)}."
        raise Refusal(f"{quote(command.type or '')} is not a damage type.{hint}")
    lines = []
    for creature in creatures:
        telling = Telling().add("takes ")
        blow = hit_points.Blow([(rolled, "".join(kinds))], magical="magical" in words)
        hit_points.hurt(game.encounter, game.dice, creature, blow, telling)
        lines.append(telling.line(creature.name, creature.hidden))
    game.tell(*lines)


def heal(game: Game, command: Heal) -> None:
    creatures = own_targets(game, command.who)
    amount = _roll_amount(game, command.amount)[0].total
    living = [creature for creature in creatures if not creature.dead]
    if not living:
        raise Refusal("The dead are not healed. The DM brings one back with `/creature set state:up`.")
    lines = []
    for creature in living:
        telling = Telling()
        if command.temp:
            creature.temp_hp = max(creature.temp_hp, amount)
            telling.add("has ").confide(f"{creature.temp_hp} ", game.encounter.is_secret(creature))
            telling.add("temporary hit points.")
        else:
            hit_points.heal(game.encounter, creature, amount, telling)
        lines.append(telling.line(creature.name, creature.hidden))
    game.tell(*lines)


def rest(game: Game, command: Rest) -> None:
    living = [creature for creature in own_targets(game, command.who) if not creature.dead]
    if not living:
        raise Refusal("The dead do not rest. The DM brings one back with `/creature set state:up`.")
    for creature in living:
        creature.hp, creature.wounds, creature.used = creature.max_hp, 0, ()
        creature.become("up")
    game.tell(*(Telling().add("rests, and regains hit points and uses.").line(c.name, c.hidden) for c in living))


def own_targets(game: Game, who: str) -> list[Creature]:
    creatures = visible_names(game).several(who)
    require_control(game, creatures)
    return creatures


def _roll_amount(game: Game, text: str) -> tuple[Roll, str]:
    reader = Reader(clean(text))
    amount = take_amount(reader) if reader.sees_number else None
    if amount is None or not reader.done or amount.dice.startswith("-"):
        raise Refusal(f"I can't use the amount {quote(text)}. Give 0 or more, or dice: `7` or `2d6+3`.")
    game.encounter.adjustments += 1
    return roll(amount.dice, Cup(game.dice, 0, game.encounter.adjustments, "adjustment")), amount.type
