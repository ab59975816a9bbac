"""The dice of one step. Declaring and drafting both ask here, so they always agree."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rules.creature import Creature
from rules.dice.keyed import Cup, Dice, KeyedDice
from rules.dice.rolls import Roll, roll
from rules.language.steps import INLINE_DICE
from rules.steps import Amount, Step


@dataclass(frozen=True, slots=True)
class D20:
    total: int
    natural: int | None  # Unknown for a typed roll.
    working: str

    def shown(self, secret: bool) -> str:
        if self.natural is None:
            return f"{self.total}, typed"
        return str(self.total) if secret else f"{self.working} = {self.total}"


def cup_of(dice: Dice, creature: Creature, purpose: str) -> Cup:
    return Cup(dice, creature.id, creature.turns, purpose)


def roll_d20(dice: Dice, creature: Creature, purpose: str, modifier: str, edge: int, boons: dict[str, str]) -> D20:
    """`edge` is 1 for advantage and -1 for disadvantage. The second d20 is the same whether or not it is shown.

    `boons` are effects' bonuses, by name. Each has dice of its own, so one ending changes no other.
    """
    rolling = _kept_d20 if isinstance(dice, KeyedDice) else _d20
    return rolling(dice, creature.id, creature.turns, purpose, modifier, edge, tuple(boons.items()))


def _d20(
    dice: Dice, creature: int, turn: int, purpose: str, modifier: str, edge: int, boons: tuple[tuple[str, str], ...]
) -> D20:
    cup = Cup(dice, creature, turn, purpose)
    faces = [cup.draw(20), cup.draw(20)] if edge else [cup.draw(20)]
    total = natural = max(faces) if edge > 0 else min(faces)
    working = f"{ {0: 'd20', 1: 'd20 adv', -1: 'd20 dis'}[edge] } ({', '.join(map(str, faces))})"
    for name, bonus in (("", modifier or "0"), *boons):
        rolled = roll(bonus, Cup(dice, creature, turn, f"{purpose} bonus {name}".strip()))
        total += rolled.total
        working += f"{'' if rolled.working.startswith('-') else '+'}{rolled.working} {name}".rstrip()
    return D20(total, natural, working)


def step_d20(dice: Dice, creature: Creature, step: Step, edge: int | None = None) -> D20 | None:
    """The attack roll or check, unless the step gives no numbers for it."""
    if step.rolled is not None:
        return D20(step.rolled, None, "")
    if not step.modifier:
        return None
    edge = step.advantage - step.disadvantage if edge is None else edge
    boons = {effect.name: effect.attack for effect in creature.in_force if effect.attack and step.kind == "attack"}
    return roll_d20(dice, creature, step.die, step.modifier, edge, boons)


def roll_amounts(
    dice: Dice, creature: Creature, purpose: str, amounts: tuple[Amount, ...], critical: bool = False
) -> list[tuple[Roll, str]]:
    """Each amount's roll and its damage type."""
    rolling = _kept_amounts if isinstance(dice, KeyedDice) else _amounts
    return list(rolling(dice, creature.id, creature.turns, purpose, amounts, critical))


def _amounts(
    dice: Dice, creature: int, turn: int, purpose: str, amounts: tuple[Amount, ...], critical: bool
) -> tuple[tuple[Roll, str], ...]:
    cup = Cup(dice, creature, turn, f"{purpose} damage")
    second = Cup(dice, creature, turn, f"{purpose} critical") if critical else None
    return tuple((roll(amount.dice, cup, second), amount.type) for amount in amounts)


# Every reading and every draft asks for the same rolls again, and keyed dice always give the same answer.
_kept_d20: Callable[..., D20] = lru_cache(maxsize=1024)(_d20)
_kept_amounts: Callable[..., tuple[tuple[Roll, str], ...]] = lru_cache(maxsize=1024)(_amounts)


def shown_amounts(rolls: list[tuple[Roll, str]], secret: bool) -> str:
    return " + ".join(f"{max(0, rolled.total) if secret else rolled} {kind}".strip() for rolled, kind in rolls)


def with_inline_rolls(dice: Dice, creature: Creature, step: Step, secret: bool) -> str:
    cup = cup_of(dice, creature, f"{step.die} prose")
    return INLINE_DICE.sub(lambda found: f"🎲 {shown_amounts([(roll(found[1], cup), '')], secret)}", step.note)
