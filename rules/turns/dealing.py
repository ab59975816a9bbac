"""Dice belong to the creature's turn, not to the message."""

from collections import Counter
from dataclasses import replace
from itertools import count

from rules.dice.notation import has_dice
from rules.language.steps import INLINE_DICE
from rules.steps import Amount, Step
from rules.text import key


def deal_dice(steps: tuple[Step, ...], spent: tuple[Step, ...], prefix: str = "") -> tuple[Step, ...]:
    """The nth step of a kind takes the nth dice of that kind still unspent. The two branches of an `if` share."""
    gone = {step.die for step in spent}
    dealt: list[Step] = []
    for step in steps:
        purpose = prefix + _purpose(step)
        taken = {earlier.die for earlier in dealt if not (step.branches and step.excludes(earlier))} | gone
        if step.riders:
            ridden = {
                rider.die for earlier in (*spent, *dealt) if not step.excludes(earlier) for rider in earlier.riders
            }
            riders = (replace(r, die=_first_free(f"{prefix}rider {key(r.name)}", ridden)) for r in step.riders)
            step = replace(step, riders=tuple(riders))
        dealt.append(replace(step, die=_first_free(purpose, taken)))
    return tuple(dealt)


def _first_free(purpose: str, taken: set[str]) -> str:
    return next(die for n in count(1) if (die := f"{purpose} {n}") not in taken)


def keeps_rolls(old: tuple[Step, ...], new: tuple[Step, ...]) -> bool:
    """Whether every roll already shown is still there, as the same kind of step and in the same order."""
    remaining = iter(new)
    for step in old:
        if not (shown := rolls_of(step)):
            continue
        for candidate in remaining:
            if candidate.die == step.die and shown <= rolls_of(candidate) and not _escapes(step, candidate):
                break
        else:
            return False
    return True


def rolls_of(step: Step) -> Counter[str]:
    """The rolls that the bot makes for a step as it is declared."""
    return Counter(
        d20=int(bool(step.modifier) and step.rolled is None and step.kind in ("attack", "check")),
        damage=_rolled(step.damage),
        save_damage=_rolled(step.save_damage),
        healing=_rolled(step.healing),
        prose=len(INLINE_DICE.findall(step.note)),
    ) + Counter(rider.die for rider in step.riders if rolls_of(rider))


def _rolled(amounts: tuple[Amount, ...]) -> int:
    return int(any(has_dice(amount.dice) for amount in amounts))


def _purpose(step: Step) -> str:
    if step.is_aimed or step.kind == "check":
        return step.kind
    return "prose" if INLINE_DICE.search(step.note) else "nothing"


def _escapes(old: Step, new: Step) -> bool:
    """A new `if` around a roll would be a way out of it, and so would a typed number beside it."""

    def tests(step: Step) -> set[tuple[str, str, int | None, bool]]:
        return {(b.condition.test, b.condition.text, b.condition.subject, b.when) for b in step.branches}

    typed_over = new.typed and not old.typed and bool(old.damage or old.save_damage or old.healing)
    return typed_over or not tests(new) <= tests(old)
