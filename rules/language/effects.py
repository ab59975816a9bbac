"""An effect: a name, then modifiers, then a duration."""

import re
from dataclasses import replace
from typing import Literal, cast

from rules import limits
from rules.dice.notation import whole_number
from rules.effects import CONDITIONS
from rules.language.clauses import CLAUSE, Clauses
from rules.language.effort import check_effect
from rules.language.names import Names
from rules.language.numbers import take_amount, take_defences, take_save
from rules.language.reader import Reader
from rules.refusals import Refusal
from rules.steps import Edge, Effect, Save, Tick
from rules.text import clean_name, quote

SAME_SAVE = Save(0, "")  # `save ends` with no DC: that of the step.
MODIFIER = r"(ac|attacks?|saves?|damage) ?(?=[-+])"
_EXAMPLES = "`prone`, `hasted ac+2 10 rounds`, `stunned until end of Kai` or `burning start 1d6 fire`"
_ENDS_NAME = rf"{CLAUSE}|{MODIFIER}|until|till|save ends|resist|uses|recharge|reaction|rider|and|at|on|with|or"
_LENGTH = r"(?:for )?([0-9]+|one|an?) ?(round|turn|minute|min|hour)s?"
_ROUNDS = {"round": 1, "turn": 1, "minute": 10, "min": 10, "hour": 600}
_ANOTHER = rf"(?:and )?({'|'.join(sorted(CONDITIONS))})"


def read_effects(text: str, names: Names) -> list[Effect]:
    reader = Reader(text.replace(";", " effect "))
    effects: list[Effect] = []
    while not effects or reader.sees("effect"):
        reader.take("effect")
        effects += _take_effects(reader, names)
    if not reader.done:
        raise Refusal(f"I can't read {quote(reader.rest)} in that effect. Write it like {_EXAMPLES}.")
    return with_save(effects, None)


def take_effect_clause(reader: Reader, clauses: Clauses, names: Names) -> bool:
    if not reader.take("effects?:?"):
        return False
    effects = clauses.save_effects if "save" in clauses.given else clauses.effects
    effects += _take_effects(reader, names)
    limits.at_most(len(effects), limits.EFFECTS, "effects")
    return True


def with_save(effects: list[Effect], save: Save | None) -> list[Effect]:
    if save is None and any(effect.save_ends == SAME_SAVE for effect in effects):
        raise Refusal("Say which save ends it, as in `save ends dc15 wis`.")
    return [replace(effect, save_ends=save) if effect.save_ends == SAME_SAVE else effect for effect in effects]


def _take_effects(reader: Reader, names: Names) -> list[Effect]:
    """`blinded and deafened 1 round` is two effects with one duration."""
    effect = Effect(_take_name(reader, names))
    others = []
    while another := reader.take(_ANOTHER):
        others.append(another[1])
    while longer := _take_modifier(reader, effect) or _take_duration(reader, effect, names):
        effect = longer
    check_effect(effect)
    timing = Effect("", save_ends=effect.save_ends, rounds=effect.rounds, until=effect.until, of=effect.of)
    return [effect, *(replace(timing, name=name) for name in dict.fromkeys(others))]


def _take_name(reader: Reader, names: Names) -> str:
    start = end = reader.at
    while not reader.sees(MODIFIER) and (word := reader.take(r"(?![0-9]*d[0-9])[^\W\d][\w'-]*")):
        end = word.end()
        named = Reader(reader.text, reader.at).take_phrase(names.by_key)
        if named or "," in reader.text[end : reader.at] or reader.sees(rf"{_ENDS_NAME}|{_LENGTH}"):
            break
    if end == start:
        raise Refusal(f"Start the effect with its name, as in {_EXAMPLES}.")
    return clean_name(reader.text[start:end]).lower().replace("paralysed", "paralyzed")


def _take_modifier(reader: Reader, effect: Effect) -> Effect | None:
    if found := reader.take(r"(?:and )?ac ?([-+]) ?([0-9]{1,2})"):
        return replace(effect, ac=int(found[1] + found[2]))
    if found := reader.take(r"(?:and )?(attack|save|damage)s?(?= ?[-+] ?[0-9d(])"):
        if found[1] == "damage":
            return replace(effect, damage=(*effect.damage, take_amount(reader)))
        bonus = reader.take_expression()
        return replace(effect, attack=bonus) if found[1] == "attack" else replace(effect, save=bonus)
    if reader.take("resist"):
        if not (kinds := take_defences(reader)):
            raise Refusal("Say what the effect resists, as in `raging resist slashing, piercing`.")
        return replace(effect, resist=kinds)
    if found := reader.take(r"(start|end)( heal)?(?= +(?:[0-9(]|d[0-9]))"):
        amounts = [take_amount(reader)]
        while reader.sees_sign:
            amounts.append(take_amount(reader))
        limits.at_most(len(effect.ticks) + len(amounts), limits.EFFECTS, "amounts in an effect")
        return replace(effect, ticks=(*effect.ticks, Tick(cast(Edge, found[1]), tuple(amounts), bool(found[2]))))
    return None


def _take_duration(reader: Reader, effect: Effect, names: Names) -> Effect | None:
    if reader.take("save ends"):
        return replace(effect, save_ends=take_save(reader) or SAME_SAVE)
    if not reader.sees(rf"{_LENGTH}|until|till"):
        return None
    if effect.rounds or effect.until:
        raise Refusal(f"{quote(effect.name)} has two durations. Keep one.")
    if found := reader.take(_LENGTH):
        count = whole_number(found[1]) if found[1].isdigit() else 1
        if not count:
            raise Refusal("An effect lasts at least `1 round`.")
        return replace(effect, rounds=count * _ROUNDS[found[2]])
    if not (edge := reader.take(r"(?:until|till) +(?:the +)?(start|end) +of(?: +the)?")):
        raise Refusal("Write it like `until end of Kai` or `until start of me`.")
    return replace(effect, until=cast(Edge, edge[1]), of=_take_whose_turn(reader, names))


def _take_whose_turn(reader: Reader, names: Names) -> Literal["me", "target"] | int:
    turn = r"(?: +next)?(?: +turn)?"
    if reader.take(rf"(?:me|my|self|your){turn}"):
        return "me"
    if reader.take(rf"(?:target(?:'s)?|its|their|his|her){turn}"):
        return "target"
    if owner := re.compile(r"([^,']{1,60})'s?(?: +next)? +turn").match(reader.folded, reader.at):
        reader.move_to(owner.end())
        named = names.several(owner[1]) if names.by_key else []
    else:
        named = names.take(reader)
        reader.take(r"(?:next +)?turn")
    if len(named) != 1:
        whom = "one creature, `me` or `target`" if names.by_key else "`me` or `target`"
        raise Refusal(f"Say whose turn ends the effect: after `until end of`, put {whom}.")
    return named[0].id
