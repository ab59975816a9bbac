"""Losing and regaining hit points."""

from collections import Counter
from dataclasses import dataclass

from rules.creature import Creature
from rules.dice.keyed import Dice
from rules.dice.rolls import Roll
from rules.encounter import Encounter
from rules.resolution.concentration import test_concentration
from rules.resolution.death_saves import fail_death_saves
from rules.resolution.effects import falter
from rules.resolution.telling import Telling


@dataclass(frozen=True, slots=True)
class Blow:
    rolls: list[tuple[Roll, str]]
    magical: bool = False
    critical: bool = False
    saved: bool = False
    halved: bool = False
    ruled: int | None = None  # The DM's amount, which nothing changes further.
    follows: bool = False  # The rest of a hit that has already done damage.


def harms(blow: Blow, target: Creature) -> bool:
    return bool(_arithmetic(blow, target)[0] if blow.ruled is None else blow.ruled)


def hurt(encounter: Encounter, dice: Dice, target: Creature, blow: Blow, telling: Telling) -> None:
    """Apply the blow, and finish the sentence with its arithmetic and what it did."""
    secret = encounter.is_secret(target)
    if blow.ruled is None:
        amount, working = _arithmetic(blow, target)
        # Players get a monster's damage as rolled: anything else would tell them its defences.
        telling.add(_account(blow, None if secret else target), working)
    else:
        amount = blow.ruled
        telling.add(f"{amount} damage").confide(" (your ruling)")
    telling.add(".")
    if not amount or target.dead:
        return
    absorbed = min(amount, target.temp_hp)
    target.temp_hp -= absorbed
    telling.confide(f" Temporary HP take {absorbed}." * bool(absorbed), secret)
    if amount > absorbed:
        (_wound if target.up else _wound_the_fallen)(target, amount - absorbed, blow, telling, secret)
    telling.add(falter(encounter, target))
    if target.concentrating:
        test_concentration(encounter, dice, target, amount, telling)


def _wound(target: Creature, amount: int, blow: Blow, telling: Telling, secret: bool) -> None:
    if target.hp is None or target.max_hp is None:
        target.wounds += amount
        return
    before, was = target.hp, target.health
    target.hp = max(0, before - amount)
    telling.confide(f" {before} → {target.hp} HP.", secret)
    if target.hp == 0:
        target.become("dying" if target.character and amount - before < target.max_hp else "dead")
        telling.add(f" {target.name} {'dies' if target.dead else 'is dying'}.")
    elif secret and target.health not in (was, "hurt"):
        telling.add(f" {target.name} is {target.health}.")


def _wound_the_fallen(target: Creature, amount: int, blow: Blow, telling: Telling, secret: bool) -> None:
    target.become("dying")
    if target.max_hp is not None and amount >= target.max_hp:
        target.become("dead")
        telling.add(f" {target.name} dies.")
    elif not blow.follows:
        fail_death_saves(target, 2 if blow.critical else 1, telling)


def heal(encounter: Encounter, target: Creature, amount: int, telling: Telling) -> None:
    amount = max(0, amount)
    telling.add(f"is healed for {amount}.")
    if target.hp is None or target.max_hp is None:
        target.wounds = max(0, target.wounds - amount)
    else:
        before, target.hp = target.hp, min(target.max_hp, target.hp + amount)
        telling.confide(f" {before} → {target.hp} HP.", encounter.is_secret(target))
    if amount and not target.up:
        target.become("up")
        telling.add(f" {target.name} is back up.")


def _account(blow: Blow, target: Creature | None) -> str:
    """The table's version, which puts a plain halving in words."""
    (amount, working), kinds = _arithmetic(blow, target), [kind for _, kind in blow.rolls]
    if len(set(kinds)) != 1 or blow.saved == blow.halved or (target and _defences(target, kinds[0], blow)):
        return working
    whole = max(0, sum(rolled.total for rolled, _ in blow.rolls))
    return f"{amount} {kinds[0] or 'damage'} (half of {whole})"


def _arithmetic(blow: Blow, target: Creature | None) -> tuple[int, str]:
    """Per type: halve for a save, then for resistance, then double for vulnerability. No target, no defences."""
    by_type: Counter[str] = Counter()
    for rolled, kind in blow.rolls:
        by_type[kind] += rolled.total
    total, parts, adjusted = 0, [], False
    for kind, rolled_amount in by_type.items():
        amount = max(0, rolled_amount)
        part = f"{amount} {kind or 'damage'}"
        words = ["saved"] * blow.saved + ["halved"] * blow.halved + (_defences(target, kind, blow) if target else [])
        for word in words:
            amount = {"immune": 0, "vulnerable": amount * 2}.get(word, amount // 2)
            part += f", {word} {amount}"
        total, adjusted = total + amount, adjusted or bool(words)
        parts.append(part)
    return total, f"{total} ({' + '.join(parts)})" if adjusted else " + ".join(parts)


def _defences(target: Creature, kind: str, blow: Blow) -> list[str]:
    names = {kind, "all"} if blow.magical else {kind, "all", f"nonmagical {kind}", "nonmagical all"}
    sheet = target.sheet
    if names.intersection(sheet.immune):
        return ["immune"]
    resists = (*sheet.resist, *(resisted for effect in target.in_force for resisted in effect.resist))
    resisted = bool(names.intersection(resists)) or "petrified" in target.conditions
    return ["resisted"] * resisted + ["vulnerable"] * bool(names.intersection(sheet.vulnerable))
