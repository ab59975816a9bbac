"""Losing and regaining hit points."""

from collections import Counter
from dataclasses import dataclass

from rules.creature import Creature
from rules.dice.keyed import Dice
from rules.dice.rolls import Roll
from rules.encounter import Encounter
from rules.resolution.telling import Telling


@dataclass(frozen=True, slots=True)
class Blow:
    rolls: list[tuple[Roll, str]]
    magical: bool = False
    critical: bool = False
    saved: bool = False
    halved: bool = False
    ruled: int | None = None  # The DM's amount, which nothing changes further.


def hurt(encounter: Encounter, dice: Dice, target: Creature, blow: Blow, telling: Telling) -> None:
    """Apply the blow, and finish the sentence with its arithmetic and what it did."""
    secret = encounter.is_secret(target)
    if blow.ruled is None:
        amount = _arithmetic(blow, telling)
    else:
        amount = blow.ruled
        telling.add(f"{amount} damage").confide(" (your ruling)")
    telling.add(".")
    absorbed = min(amount, target.temp_hp)
    target.temp_hp -= absorbed
    telling.confide(f" Temporary HP take {absorbed}." * bool(absorbed), secret)
    amount -= absorbed
    if target.hp is None:
        target.wounds += amount
        return
    if amount and not target.dead:
        before, was = target.hp, target.health
        target.hp = max(0, before - amount)
        telling.confide(f" {before} → {target.hp} HP.", secret)
        if target.hp == 0:
            target.state = "dying" if target.character else "dead"
            telling.add(f" {target.name} {'is dying' if target.character else 'dies'}.")
        elif secret and target.health not in (was, "hurt"):
            telling.add(f" {target.name} is {target.health}.")


def heal(encounter: Encounter, target: Creature, amount: int, telling: Telling) -> None:
    amount = max(0, amount)
    telling.add(f"is healed for {amount}.")
    if target.hp is None or target.max_hp is None:
        target.wounds = max(0, target.wounds - amount)
    else:
        before, target.hp = target.hp, min(target.max_hp, target.hp + amount)
        telling.confide(f" {before} → {target.hp} HP.", encounter.is_secret(target))
    if amount and not target.up:
        target.state = "up"
        telling.add(f" {target.name} is back up.")


def _arithmetic(blow: Blow, telling: Telling) -> int:
    by_type: Counter[str] = Counter()
    for rolled, kind in blow.rolls:
        by_type[kind] += rolled.total
    total = 0
    for index, (kind, amount) in enumerate(by_type.items()):
        amount = max(0, amount)
        telling.add(f"{' + ' * bool(index)}{amount} {kind or 'damage'}")
        for applies, word in ((blow.saved, "saved"), (blow.halved, "halved")):
            if applies:
                amount //= 2
                telling.add(f", {word} {amount}")
        total += amount
    return total
