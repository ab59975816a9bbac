"""Advantage, disadvantage and failed saves from conditions, judged as each step resolves."""

from rules.creature import Creature
from rules.effects import HELPLESS
from rules.steps import Step


def attack_edge(attacker: Creature, step: Step, target: Creature) -> tuple[int, list[str]]:
    """1 for advantage and -1 for disadvantage, which cancel; and the conditions that had a say."""
    own, theirs = attacker.conditions, target.conditions
    prone = theirs & {"prone"}
    helps = own & {"invisible"} | theirs & (HELPLESS | {"blinded", "restrained"})
    hinders = own & {"blinded", "poisoned", "prone", "restrained"} | theirs & {"invisible"}
    if step.range is None:
        helps |= prone
    else:
        hinders |= prone
    if _dodges(target):
        hinders.add("dodging")
    return bool(step.advantage or helps) - bool(step.disadvantage or hinders), sorted(helps | hinders)


def check_edge(creature: Creature, step: Step) -> int:
    return step.advantage - (step.disadvantage or "poisoned" in creature.conditions)


def save_edge(creature: Creature, ability: str, answer: Step) -> int:
    helped = answer.advantage or (ability == "dex" and _dodges(creature))
    return helped - (answer.disadvantage or (ability == "dex" and "restrained" in creature.conditions))


def fails_outright(creature: Creature, ability: str) -> str:
    """The condition that fails this save, if any."""
    return min(creature.conditions & HELPLESS, default="") if ability in ("str", "dex") else ""


def _dodges(creature: Creature) -> bool:
    return creature.dodging and creature.able and not creature.conditions & {"restrained", "grappled"}
