"""Limits multiply: 200 steps of 500 dice at 100 creatures would hold up every other table."""

from collections.abc import Iterable
from functools import lru_cache

from rules import limits
from rules.dice.notation import parse, size
from rules.steps import Effect, Step


def check_effort(steps: list[Step]) -> None:
    limits.at_most(sum(map(_targets_of, steps)), limits.TARGETS_IN_ALL, "targets for all steps together")
    limits.at_most(sum(map(_dice_of, steps)), limits.DICE_IN_ALL, "dice for all steps together")


def check_room(steps: tuple[Step, ...], others: Iterable[Step]) -> None:
    """A turn has the limits of one command. A creature's even share always fits, so that nobody is crowded out."""
    if (
        len(steps) * limits.CREATURES > limits.STEPS_IN_ALL
        or sum(map(_targets_of, steps)) * limits.CREATURES > limits.TARGETS_IN_ALL
        or sum(map(_dice_of, steps)) * limits.CREATURES > limits.DICE_IN_ALL
    ):
        together = [*steps, *others]
        limits.at_most(len(together), limits.STEPS_IN_ALL, "steps for all creatures together")
        check_effort(together)


def check_effect(effect: Effect) -> None:
    """Its dice are rolled again for each bearer, on each turn or attack."""
    amounts = (*effect.damage, *(amount for tick in effect.ticks for amount in tick.amounts))
    count = _total((effect.attack, effect.save, *(amount.dice for amount in amounts)))
    limits.at_most(count, limits.DICE_IN_EFFECT, "dice and numbers in an effect")


def _targets_of(step: Step) -> int:
    return len(step.targets) * max(1, len(step.effects) + len(step.save_effects))


def _dice_of(step: Step) -> int:
    amounts = (*step.damage, *step.save_damage, *step.healing)
    return _total((step.modifier, *(amount.dice for amount in amounts))) + sum(map(_dice_of, step.riders))


def _total(expressions: Iterable[str]) -> int:
    return sum(map(_size, filter(None, expressions)))


@lru_cache(maxsize=256)
def _size(expression: str) -> int:
    return size(parse(expression))
