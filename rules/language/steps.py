"""One step: which action it starts with, and the rest of it."""

import re
from dataclasses import replace
from typing import cast

from rules import limits
from rules.dice import notation
from rules.language.aimed import read_aimed, read_spell_name, unreadable
from rules.language.clauses import Clauses, take_d20, take_flag, take_timing
from rules.language.numbers import ABILITY
from rules.language.reader import Reader
from rules.language.saved import as_saved, pick_out_weapon, read_saved, take_saved_spell
from rules.language.speaker import Speaker
from rules.language.squares import SQUARE, read_square
from rules.refusals import Refusal
from rules.steps import Kind, Step
from rules.text import fold, is_near, quote, shorten, suggestion

INLINE_DICE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_NOTED = ("help", "hide", "ready")
_LEAD_IN = r"i'll|will|(?:take|make) (?:the|an?)|opportunity(?= attack)"
_TRAILING_TIMING = re.compile(r"\b(?:bonus|lair|legendary)\b")


def read_step(text: str, speaker: Speaker) -> list[Step]:
    reader, clauses = Reader(text), Clauses()
    if reader.folded.startswith('"', reader.at):
        return [_quoted(reader)]
    action = take_action(reader, speaker, clauses)
    if saved := speaker.saved.get(action or "") or (action == "cast" and take_saved_spell(reader, speaker)):
        return read_saved(saved, reader, clauses, speaker)
    if speaker.reacting and (answer := _loose_answer(text)):
        return [as_saved(answer, speaker)]
    if action is None:
        _refuse_near_miss(text, speaker)
        return [Step("prose", note=_prose(text))]
    if action in ("attack", "heal") and (weapon := pick_out_weapon(reader, speaker)):
        return read_saved(*weapon, clauses, speaker)
    if action in ("attack", "heal", "cast"):
        name = read_spell_name(reader, speaker.names) if action == "cast" else ""
        base = Step(cast(Kind, action), name, spell=action == "cast")
        steps = read_aimed(reader, [base], clauses, speaker.creature, speaker.names)
        has_numbers = clauses.given or clauses.amounts or clauses.effects
        if name and not has_numbers and (hint := suggestion(name, speaker.saved)):
            raise Refusal(f"{quote(name)} is not on the sheet.{hint} For another spell, give its numbers.")
        return steps
    step = _plain_step(action, reader, clauses, speaker)
    while not reader.done:
        if not (step.is_deed and take_timing(reader, clauses)) and not (reader.take_filler() or reader.take("action")):
            raise unreadable(reader)
    return [replace(as_saved(step, speaker), note=speaker.names.spelled_out(step.note), **clauses.given)]


def take_action(reader: Reader, speaker: Speaker, clauses: Clauses) -> str | None:
    """The known action that starts here, after any fillers and timing."""
    while not (action := reader.take_phrase(speaker.actions)):
        timed = reader.sees("bonus|lair|legendary") and take_timing(reader, clauses)
        if not (timed or reader.take_filler() or reader.take(_LEAD_IN) or _takes_use(reader, speaker)):
            return None
    return action


def _takes_use(reader: Reader, speaker: Speaker) -> bool:
    """`use` leads in to a saved action only. `I use my help…` is prose."""
    ahead = Reader(reader.text, reader.at)
    used = ahead.take("uses?(?: my| the| an?)?") and ahead.take_phrase(speaker.saved)
    return bool(used and reader.take("uses?(?: my| the| an?)?"))


def _loose_answer(text: str) -> Step | None:
    """Answers as people word them, which as prose would spend the reaction for nothing."""
    folded, clauses = fold(text).strip(" .!"), Clauses()
    if re.fullmatch(r"no|none|nothing|nope|no reactions?", folded):
        return Step("pass")
    found = re.fullmatch(r"(?:i )?+(?:cast |use )?([a-z' ]{1,50}?),? (?:ac ?\+ ?([0-9]{1,2})|halve)", folded)
    if found:
        return Step("guard", found[1], modifier=f"+{found[2]}") if found[2] else Step("halve", found[1])
    reader = Reader(text)
    reader.skip_fillers()
    if reader.sees(rf"(?:{ABILITY}) (?:save|saving throw|rolled)|saving throw|rolled"):
        step = _d20_test("save", reader, clauses)
        if not reader.done:
            raise unreadable(reader)
        return replace(step, **clauses.given)
    return None


def _plain_step(action: str, reader: Reader, clauses: Clauses, speaker: Speaker) -> Step:
    match action:
        case "move":
            return _move(reader, speaker)
        case "after":
            reader.skip_fillers()
            waited = speaker.names.take(reader)
            if not waited:
                raise Refusal(f"{speaker.names.unknown(reader.rest)} Put anything meant as prose in quotes.")
            return Step("after", targets=tuple(creature.id for creature in waited))
        case "stand up" | "get up":
            return Step("stand")
        case "check" | "save":
            return _d20_test(action, reader, clauses)
        case "hide" if reader.sees_sign or reader.sees("rolled"):
            return replace(_d20_test("check", reader, clauses), name="stealth, to hide")
        case "ac":
            bonus = reader.take(r"\+ ?([0-9]{1,2})")
            if not bonus:
                raise Refusal("Say how much AC the reaction adds, as in `ac+5`.")
            return Step("guard", modifier=f"+{bonus[1]}")
    return Step(cast(Kind, action), note=_note(reader) if action in _NOTED else "")


def _move(reader: Reader, speaker: Speaker) -> Step:
    start = reader.at
    reader.skip_fillers()
    reader.take("square")
    squares: list[str] = []
    while (not squares or reader.take("else|or")) and (square := reader.take(SQUARE)):
        squares.append(read_square(square[0]))
        reader.skip_fillers()
    if not squares:
        reader.at = start
    elif reader.sees(SQUARE) or Reader(reader.rest).take_phrase(speaker.actions):
        raise unreadable(reader)
    return Step("move", squares=tuple(squares), note=_note(reader))


def _d20_test(action: str, reader: Reader, clauses: Clauses) -> Step:
    words, named = [], f"{ABILITY}|with|save|saving throw"
    while not reader.done and (not reader.sees(r"bonus|lair|legendary")):
        if take_d20(reader, clauses) or (reader.sees(r"adv\w*|dis\w*") and take_flag(reader, clauses)):
            continue
        if not (word := reader.take(named if action == "save" or clauses.given else r"[^\W\d]+")):
            break
        words += [word[0]] * (word[0] not in ("with", "save", "saving throw"))
    return Step(cast(Kind, action), name=shorten(" ".join(words), limits.NAME))


def _note(reader: Reader) -> str:
    """Free text, up to any timing clauses that end it."""
    for found in _TRAILING_TIMING.finditer(reader.folded, reader.at):
        tail = Reader(reader.text, found.start())
        while take_timing(tail, Clauses()):
            pass
        if tail.done:
            note = reader.text[reader.at : found.start()]
            reader.move_to(found.start())
            return _prose(note)
    return _prose(reader.take_rest())


def _quoted(reader: Reader) -> Step:
    """Prose in quotes. Timing clauses may follow it."""
    start, clauses = reader.at, Clauses()
    end = reader.folded.find('"', start + 1)
    reader.move_to(end + 1 if end > 0 else len(reader.text))
    while take_timing(reader, clauses):
        pass
    if not reader.done:
        return Step("prose", note=_prose(reader.text[start:]))
    return Step("prose", note=_prose(reader.text[start + 1 : end if end > 0 else None]), **clauses.given)


def _prose(text: str) -> str:
    for found in INLINE_DICE.finditer(text):
        notation.parse(found[1])
    return text.strip(" ,")


def _refuse_near_miss(text: str, speaker: Speaker) -> None:
    reader = Reader(text)
    reader.skip_fillers()
    reader.take("use(?: my)?")
    start = reader.at
    for count in (1, 2, 3):
        if not reader.take(r"[^\W\d]+"):
            return
        typed, rest = fold(text[start : reader.at]).strip(" ,.!"), Reader(text, reader.at)
        rest.skip_fillers()
        for action in speaker.actions:
            part = action in speaker.saved and len(typed) > 2 and f" {typed} " in f" {fold(action)} "
            if len(action) > 2 and action.count(" ") + 1 >= count and (part or is_near(typed, fold(action))):
                aimed = speaker.names.length_at(rest) > 0 and action not in ("move", "hold", "pass", "dash", "hide")
                numbered = (action == "move" and rest.sees(SQUARE)) or notation.has_dice(INLINE_DICE.sub("", rest.rest))
                if aimed or numbered or (rest.done and len(typed) > 4):
                    raise Refusal(f"I don't know {quote(typed)}. Did you mean `{action}`? Prose can go in quotes.")
