"""A sheet's line for one saved action."""

from dataclasses import replace
from typing import cast

from rules import limits
from rules.language.aimed import unreadable
from rules.language.clauses import WORDS, Clauses, take_clause
from rules.language.effects import take_effect_clause
from rules.language.names import Names
from rules.language.overlay import lay_over
from rules.language.reader import FILLERS, Reader
from rules.refusals import Refusal
from rules.sheet import Action
from rules.steps import DAMAGE_TYPES, Kind, Step
from rules.text import clean_name, key, quote, suggestion

_RESERVED = ("dodge", "pass", "move", "save", "hold", "after", "if", "cast", "ready", "then", "else", "otherwise")
_OWN_WORDS = ("uses", "recharge", "reaction", "rider", "halve")
_EXAMPLE = " Write an action like `sword: +7 1d8+4 slashing x2`, and put any note in quotes."


def read_action(name: str, text: str, others: list[str]) -> Action:
    """`others` are the sheet's other actions, which this one may be made of."""
    name = clean_name(name)
    if key(name) in (*_RESERVED, *FILLERS) or not name[0].isalnum() or "#" in name:
        raise Refusal(f"{quote(name)} already means something in a declaration. Choose another name.")
    reader, clauses = Reader(text), Clauses()
    action = Action(name, " ".join(text.split()), Step("cast", name, action=name))
    if reader.done:
        raise Refusal(f"Say what {quote(name)} does.{_EXAMPLE}")
    while not reader.done:
        if not (clauses.amounts or "save" in clauses.given) and (part := _take_part(reader, others)):
            action = replace(action, parts=action.parts + part)
            limits.at_most(len(action.parts), limits.STEPS, "steps")
        elif longer := _take_own_clause(reader, action):
            action = longer
        elif not (
            take_effect_clause(reader, clauses, Names(())) or take_clause(reader, clauses) or reader.take_filler()
        ):
            hint = suggestion(reader.rest.split()[0], (*others, *_OWN_WORDS, *WORDS, *DAMAGE_TYPES))
            raise unreadable(reader, hint or _EXAMPLE)
    return _completed(action, clauses)


def _take_part(reader: Reader, others: list[str]) -> tuple[str, ...]:
    ahead = Reader(reader.text, reader.at)
    keyword = ahead.sees("|".join((*WORDS, *_OWN_WORDS, *DAMAGE_TYPES)))
    name = ahead.take_phrase(others)
    if name is None or (keyword and len(keyword[0]) >= len(name)):
        return ()
    times = ahead.take(r"x ?([1-9][0-9]?)")
    reader.at = ahead.at
    return (name,) * (int(times[1]) if times else 1)


def _take_own_clause(reader: Reader, action: Action) -> Action | None:
    step = action.step
    if found := reader.take(r"uses:? ?([0-9]{1,3})|([0-9]{1,3}) ?(?:uses?|/ ?day)"):
        if not int(found[1] or found[2]):
            raise Refusal("`uses` is how many there are after a rest. Give 1 or more.")
        return replace(action, uses=int(found[1] or found[2]))
    if reader.take("recharge"):
        if not (face := reader.take(r"([1-6])(?: ?- ?6|\+)?")):
            raise Refusal("`recharge` takes the lowest face of a d6 that brings it back, as in `recharge 5`.")
        return replace(action, recharge=int(face[1]))
    if reader.take("reaction"):
        return replace(action, reaction=True)
    if reader.take("rider"):
        return replace(action, rider=True)
    if found := reader.take(r"ac ?\+ ?([0-9]{1,2})"):
        return replace(action, reaction=True, step=replace(step, kind="guard", modifier=f"+{found[1]}"))
    if found := reader.take("halve|dash|disengage|dodge|hide|check|attack"):
        reaction = action.reaction or found[0] == "halve"
        return replace(action, reaction=reaction, step=replace(step, kind=cast(Kind, found[0])))
    if note := reader.take(r'"([^"]*)"'):
        return replace(action, step=replace(step, note=reader.text[note.start(1) : note.end(1)].strip()))
    return None


def _completed(action: Action, clauses: Clauses) -> Action:
    if "rolled" in clauses.given or "crit" in clauses.given:
        raise Refusal("A sheet holds no rolls. Give the bonus instead, as in `+7`.")
    has_numbers = clauses.amounts or clauses.extra or clauses.effects or "save" in clauses.given
    if action.step.is_aimed:
        step = replace(lay_over(action.step, clauses), typed=False)
    else:
        step = replace(action.step, **clauses.given)
    if (action.parts or not step.is_aimed) and (has_numbers or clauses.heals or (action.parts and clauses.times)):
        raise Refusal(f"{quote(action.name)} does two things. Save each as an action of its own.")
    if action.rider and (step.kind != "cast" or not has_numbers):
        raise Refusal("A rider adds damage, a save or an effect to a hit, as in `sneak: rider 3d6`.")
    return replace(action, step=step, times=clauses.times or 1)
