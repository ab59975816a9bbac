"""How a declared step was read, with its dice. Nothing here is called a hit."""

import re

from rules.creature import Creature
from rules.dice.keyed import Dice
from rules.encounter import Encounter
from rules.events import Line
from rules.modes import dice_are_sealed
from rules.resolution.rolls import roll_amounts, shown_amounts, step_d20, with_inline_rolls
from rules.steps import Amount, Condition, Declaration, Step
from rules.text import listing

_BONUS = re.compile(r"(?:[-+] ?[0-9]\w*|\b[0-9]*d[0-9]+\w*[-+]\w+|\b[0-9]+d[0-9]+\w*)(?: ?[-+0-9]\w*)*")
_PLAIN = {
    "dodge": "dodges", "dash": "dashes", "disengage": "disengages", "help": "helps", "hide": "hides",
    "hold": "holds for Final Actions", "pass": "passes", "ready": "readies:", "stand": "stands up",
}  # fmt: skip


def declaration_lines(
    encounter: Encounter, dice: Dice, creature: Creature, declaration: Declaration, unrolled: bool = False
) -> list[Line]:
    # A default can be replaced by anything, so its dice must not be seen first.
    sealed = unrolled or declaration.automatic or dice_are_sealed(encounter)

    def read(secret: bool) -> str:
        reading = Reading(encounter, dice, creature, secret, sealed)
        return "; ".join(reading.of(step) for step in declaration.steps) + remarks(declaration)

    whole = read(False)
    public = read(True) if encounter.is_secret(creature) else whole
    lines = [Line(declaration.say, creature.name, style="speech")] if declaration.say else []
    return [*lines, Line(public, creature.name, "" if whole == public else whole)]


def remarks(declaration: Declaration) -> str:
    return " (automatic)" * declaration.automatic + " (changed after the roll)" * declaration.changed


def condition_text(encounter: Encounter, condition: Condition) -> str:
    if condition.subject is not None:
        return f"{encounter.name_of(condition.subject)} is {condition.test}"
    return {"hit": "that hits", "miss": "that misses"}.get(condition.test, condition.text)


class Reading:
    def __init__(self, encounter: Encounter, dice: Dice, creature: Creature, secret: bool, sealed: bool) -> None:
        self.encounter, self.dice, self.creature = encounter, dice, creature
        self.secret, self.sealed = secret, sealed

    def of(self, step: Step) -> str:
        conditions = "".join(
            f"{'if' if branch.when else 'unless'} {condition_text(self.encounter, branch.condition)}, "
            for branch in step.branches
        )
        fallbacks = listing([*map(self.encounter.name_of, step.fallbacks), *step.squares[1:]], "or")
        numbers = ", ".join(self._numbers(step))
        return f"{conditions}{self.deed(step)}{numbers and f': {numbers}'}{fallbacks and f', else {fallbacks}'}"

    def deed(self, step: Step) -> str:
        """What the creature does, without its numbers."""
        targets = listing(map(self.encounter.name_of, step.targets), most=12)
        note = "" if step.action else step.note if self.sealed and not self.secret else self._note(step)
        at_targets = "" if step.targets in ((), (self.creature.id,)) and step.effects else targets and f" at {targets}"
        match step.kind:
            case "attack":
                text = f"attacks {targets}{step.name and f' with {step.name}'}"
            case "cast":
                text = f"{'casts' if step.spell else 'uses'} {step.name or 'an attack'}{at_targets}"
            case "heal":
                text = f"heals {targets}{step.name and f' with {step.name}'}"
            case "move":
                text = f"moves {f'to {step.squares[0]} ' if step.squares else ''}{note}"
            case "after":
                text = f"waits for {targets}"
            case "check":
                text = f"makes a check{step.name and f' of {step.name}'}"
            case "save":
                text = "rolls the save"
            case "guard":
                text = (
                    f"raises AC{'' if self.secret else f' by {step.modifier[1:]}'}{step.name and f' with {step.name}'}"
                )
            case "halve":
                text = f"halves the damage{step.name and f' with {step.name}'}"
            case "prose":
                text = f"“{note}”"
            case _:
                text = f"{_PLAIN[step.kind]} {note}"
        timing = "bonus action" if step.bonus else "legendary" if step.legendary else step.moment
        timing = f"{'late ' * step.late}{timing}{step.window and f', after {step.window}'}".strip()
        return text.strip() + (timing and f" ({timing})")

    def _note(self, step: Step) -> str:
        if self.sealed:
            return step.note.partition("[[")[0] + ("…" if "[[" in step.note else "")
        note = with_inline_rolls(self.dice, self.creature, step, self.secret)
        return _BONUS.sub("…", note) if self.secret and step.kind != "prose" else note

    def _numbers(self, step: Step) -> list[str]:
        numbers = []
        if step.kind in ("attack", "check", "save") and (d20 := step_d20(self.dice, self.creature, step)):
            if d20.natural is None or (step.kind != "save" and not self.sealed):
                numbers.append(d20.shown(self.secret) + ", natural 20" * step.crit)
            else:
                numbers.append(
                    "dice sealed"
                    if self.secret
                    else f"d20{' adv' * step.advantage}{' dis' * step.disadvantage}{step.modifier}"
                )
        if step.damage:
            numbers.append(f"damage {self._amounts(step.die, step.damage)}")
        if step.save:
            numbers.append(f"DC {step.save.dc} {step.save.ability.capitalize()}{' for half' * step.half}")
        if step.save_damage:
            numbers.append(f"damage {self._amounts(f'{step.die} save', step.save_damage)}")
        if step.healing:
            numbers.append(self._amounts(step.die, step.healing))
        numbers += [effect.name for effect in (*step.effects, *step.save_effects)]
        numbers += [f"plus {rider.name} {', '.join(self._numbers(rider))}" for rider in step.riders]
        if step.typed and step.rolled is None:
            numbers.append("typed")
        return numbers

    def _amounts(self, purpose: str, amounts: tuple[Amount, ...]) -> str:
        if self.sealed:
            return "sealed" if self.secret else " + ".join(f"{a.dice} {a.type}".strip() for a in amounts)
        return shown_amounts(roll_amounts(self.dice, self.creature, purpose, amounts), self.secret)
