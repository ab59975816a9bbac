"""The numbers of steps, effects and sheets: amounts, saves and defences."""

from rules.dice.notation import whole_number
from rules.effects import CONDITIONS
from rules.language.reader import Reader
from rules.refusals import Refusal
from rules.steps import DAMAGE_TYPES, Amount, Save

ABILITY = r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
TYPE = "|".join(DAMAGE_TYPES)
DC = r"dc ?([0-9]+)"
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_CONDITION = "|".join(sorted(CONDITIONS))


def take_amount(reader: Reader) -> Amount:
    if not reader.sees_number:
        raise Refusal("A number or dice are missing, as in `for 9` or `plus 1d6 fire`.")
    dice = reader.take_expression().removeprefix("+")
    kind = reader.take(rf"({TYPE})|\[ *({TYPE}) *\]")
    reader.take(r"damage|dmg|hp")
    return Amount(dice, kind[1] or kind[2] if kind else "")


def take_save(reader: Reader, ability: str = "") -> Save | None:
    """`ability` is the one meant when none is named."""
    found = reader.take(rf"{DC}[ ,]*({ABILITY})?")
    if not found:
        return None
    if not (found[2] or ability):
        raise Refusal(f"Say which save goes with DC {found[1][:9]}, as in `dc15 dex`.")
    reader.take(r"saving throw|save(?! ends| ?[-+])")
    return Save(whole_number(found[1]), (found[2] or ability)[:3])


def take_defences(reader: Reader, conditions: bool = False) -> tuple[str, ...]:
    """`nonmagical` reaches over the weapon types that follow it, as it does in a stat block."""
    found: list[str] = []
    mundane = False
    while word := reader.take(rf"(?:and )?(non-?magical +)?({TYPE}|all{f'|{_CONDITION}' * conditions})(?: damage)?"):
        mundane = bool(word[1]) or (mundane and word[2] in _PHYSICAL)
        found.append("nonmagical " * mundane + word[2])
        if reader.take(r"from non-?magical(?: attacks| weapons)?"):
            found = [f"nonmagical {kind}" if kind in _PHYSICAL else kind for kind in found]
    return tuple(dict.fromkeys(found))
