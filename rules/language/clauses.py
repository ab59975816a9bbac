"""The clauses of a step: its numbers, its timing and its fallbacks."""

from dataclasses import dataclass, field
from typing import Any

from rules import limits
from rules.dice.notation import has_dice, whole_number
from rules.language.numbers import DC, TYPE, take_amount, take_save
from rules.language.reader import Reader
from rules.refusals import Refusal
from rules.steps import Amount, Effect

_TIMES = r"x ?([0-9]+)"
_PLAINLY_DAMAGE = rf"[0-9]+ *(?:{TYPE}|damage|[-+*] *[0-9]*d[0-9]\w*)"
_FLAGS = {
    r"adv|advantage": "advantage",
    r"dis|disadv|disadvantage": "disadvantage",
    r"crit|critical": "crit",
    r"(?:for )?half": "half",
    r"magical": "magical",
    r"concentration|concentrating": "concentration",
}
_TIMING = r"spell|bonus|late|lair|start|end|legendary"
WORDS = (
    "rolled", "for", "plus", "heal", "range", "else", "adv", "dis", "crit", "half", "magical", "concentration",
    "effect", *_TIMING.split("|"),
)  # fmt: skip
CLAUSE = rf"{'|'.join(WORDS)}|{'|'.join(_FLAGS)}|{DC}|{_TIMES}"


@dataclass
class Clauses:
    """What was said, before it is laid over the action that it belongs to."""

    given: dict[str, Any] = field(default_factory=dict)  # Fields of Step.
    amounts: list[Amount] = field(default_factory=list)
    after_dc: list[Amount] = field(default_factory=list)
    extra: list[Amount] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    save_effects: list[Effect] = field(default_factory=list)
    ability: str = ""  # Of the saved action's save.
    heals: bool = False
    times: int | None = None

    def give(self, name: str, value: Any, what: str) -> None:
        if self.given.setdefault(name, value) != value:
            raise Refusal(f"That step gives {what} twice. Give it once, and put `;` between steps.")


def take_timing(reader: Reader, clauses: Clauses) -> bool:
    if found := reader.take(r"(spell|bonus|late)(?: action)?"):
        clauses.given[found[1]] = True
    elif found := reader.take(r"(lair|start|end)(?: action)?"):
        clauses.give("moment", found[1], "its moment")
    elif reader.take(r"legendary"):
        cost = reader.take(r"[0-9]{1,2}")
        clauses.given["legendary"] = max(1, int(cost[0])) if cost else 1
        if window := reader.take(r"movement|action|spell"):
            clauses.given["window"] = window[0]
    else:
        return False
    return True


def take_clause(reader: Reader, clauses: Clauses) -> bool:
    return take_timing(reader, clauses) or _take_number(reader, clauses) or take_flag(reader, clauses)


def take_flag(reader: Reader, clauses: Clauses) -> bool:
    for pattern, name in _FLAGS.items():
        if reader.take(pattern):
            clauses.given[name] = True
            return True
    return False


def take_d20(reader: Reader, clauses: Clauses) -> bool:
    """The modifier to a d20, or the total of the player's own."""
    if reader.take(r"rolled(?: an?)?"):
        total = reader.take(r"-?[0-9]+")
        if not total:
            raise Refusal("Put the total after `rolled`, as in `rolled 18`.")
        rolled = whole_number(total[0])
        while added := reader.take(r"([-+]) ?([0-9]+)"):
            rolled += whole_number(added[1] + added[2])
        reader.take(rf"= ?{rolled}")
        clauses.give("rolled", rolled, "the roll")
    elif die := reader.take(r"1?d20|2d20k([hl])1"):
        clauses.give("modifier", reader.take_expression() if reader.sees_sign else "+0", "the bonus")
        if die[1]:
            clauses.given["advantage" if die[1] == "h" else "disadvantage"] = True
    elif reader.sees_sign:
        clauses.give("modifier", reader.take_expression(), "the bonus")
    else:
        return False
    reader.take(r"to hit")
    return True


def _take_number(reader: Reader, clauses: Clauses) -> bool:
    amounts = clauses.after_dc if "save" in clauses.given else clauses.amounts
    so_far = clauses.extra or clauses.after_dc or clauses.amounts
    if found := reader.take(_TIMES):
        clauses.times = whole_number(found[1])
        limits.at_most(clauses.times, limits.STEPS, "steps")
        if not clauses.times:
            raise Refusal("`x0` does nothing. Leave the step out, or write `x2`.")
    elif save := take_save(reader, clauses.ability):
        clauses.give("save", save, "a DC")
    elif found := reader.take(r"range ?([0-9]+)(?:/[0-9]+)?(?: ?ft| feet)?"):
        clauses.given["range"] = whole_number(found[1])
    elif reader.take(r"plus"):
        clauses.extra.append(take_amount(reader))
    elif reader.take(r"heals?"):
        clauses.heals = True
    elif so_far and reader.sees_sign:
        _add_on(so_far, take_amount(reader))
    elif (reader.sees(r"rolled") or not (so_far or clauses.heals)) and take_d20(reader, clauses):
        pass
    elif reader.take(r"for(?! half)") or reader.sees_dice or reader.sees(_PLAINLY_DAMAGE):
        amounts.append(take_amount(reader))
    elif clauses.heals and reader.sees_number:
        clauses.amounts.append(take_amount(reader))
    else:
        return False
    return True


def _add_on(amounts: list[Amount], more: Amount) -> None:
    """`1d8 slashing +3` is all slashing, but `+2d6 fire` is a part of its own."""
    if more.type or has_dice(more.dice):
        amounts.append(Amount(more.dice, more.type or amounts[-1].type))
    else:
        amounts[-1] = Amount(f"{amounts[-1].dice}+{more.dice}".replace("+-", "-"), amounts[-1].type)
