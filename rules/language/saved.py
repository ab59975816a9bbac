"""A saved action, used by name."""

import re
from dataclasses import replace

from rules.language.aimed import read_aimed, unreadable
from rules.language.clauses import CLAUSE, Clauses, take_d20, take_flag, take_timing
from rules.language.numbers import TYPE
from rules.language.reader import Reader
from rules.language.speaker import Speaker
from rules.refusals import Refusal
from rules.sheet import Action
from rules.steps import Step
from rules.text import quote

_WORD = re.compile(r"(?<![\w'])\w")


def read_saved(action: Action, reader: Reader, clauses: Clauses, speaker: Speaker) -> list[Step]:
    if action.rider:
        raise Refusal(f"{quote(action.name)} rides on a hit. Name it after an attack and its target.")
    if action.reaction and not speaker.reacting:
        raise Refusal(f"{quote(action.name)} is saved as a reaction. Use it with `/react`.")
    if not action.step.is_aimed:
        return [_unaimed(action.step, reader, clauses)]
    own, sheet = action.step, speaker.creature.sheet
    bases = sheet.steps_of(action)
    if action.parts:
        timing = {"bonus": own.bonus, "legendary": own.legendary, "window": own.window, "moment": own.moment}
        bases = [
            replace(base, action=action.name, note=f"{base.note} {own.note}".strip(), **timing)  # type: ignore[arg-type]
            for base in bases
        ]
    elif speaker.reacting and not (action.reaction or own.legendary or own.spell):
        bases = bases[:1]  # An opportunity attack is one attack.
    if done := sum(step.action == action.name for step in speaker.spent) % len(bases):
        bases = [replace(base, paid=True) for base in bases[done:]]
    return read_aimed(reader, bases, clauses, speaker.creature, speaker.names)


def take_saved_spell(reader: Reader, speaker: Speaker) -> Action | None:
    """After `cast`. A saved `fire` is not the start of `fire bolt`."""
    ahead = Reader(reader.text, reader.at)
    ahead.take("my|the")
    name = ahead.take_phrase(speaker.saved)
    goes_on = ahead.done or ahead.sees(rf"at|on|me|myself|ac|halve|{CLAUSE}") or ahead.sees_number
    if name is None or not (goes_on or speaker.names.length_at(ahead)):
        return None
    reader.at = ahead.at
    return speaker.saved[name]


def pick_out_weapon(reader: Reader, speaker: Speaker) -> tuple[Action, Reader] | None:
    """The saved action of `attack the ogre with my sword`, and the text without it."""
    weapons = [name for name, action in speaker.saved.items() if not action.rider and action.step.is_aimed]
    named_until = 0
    for word in _WORD.finditer(reader.folded, reader.at) if weapons else ():
        ahead = Reader(reader.text, word.start())
        if ahead.sees("effect"):
            break
        named, keyword = speaker.names.length_at(ahead), ahead.sees(f"{TYPE}|{CLAUSE}")
        name = ahead.take_phrase(weapons) if word.start() >= named_until else None
        if name and len(name) >= named and not (keyword and len(keyword[0]) >= len(name)):
            before = reader.text[reader.at : word.start()].removesuffix("using ")
            return speaker.saved[name], Reader(f"{before} {ahead.rest}")
        named_until = max(named_until, word.start() + named)
    return None


def as_saved(step: Step, speaker: Speaker) -> Step:
    """A bare `ac+5` is the sheet's Shield, and spends its use."""
    if step.kind in ("guard", "halve") and not step.name:
        for action in speaker.creature.usable_reactions:
            if (action.step.kind, action.step.modifier) == (step.kind, step.modifier):
                return action.step
    return step


def _unaimed(step: Step, reader: Reader, clauses: Clauses) -> Step:
    while not reader.done:
        if step.kind == "guard" and (bonus := reader.take(r"ac ?\+ ?([0-9]{1,2})")):
            step = replace(step, modifier=f"+{bonus[1]}")
        elif step.kind == "check" and (take_d20(reader, clauses) or take_flag(reader, clauses)):
            pass
        elif not (take_timing(reader, clauses) or reader.take_filler() or reader.take("halve|me|myself")):
            raise unreadable(reader)
    return replace(step, **clauses.given)
