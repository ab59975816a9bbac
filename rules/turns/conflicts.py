"""What is worth knowing about a declaration before anything resolves."""

from collections import defaultdict
from collections.abc import Iterable

from rules.creature import Creature
from rules.effects import ACTING_CONDITIONS, CONDITIONS
from rules.encounter import Encounter
from rules.events import Line
from rules.modes import mode_of
from rules.resolution.sequence import declared_plays
from rules.steps import Declaration, Effect
from rules.text import listing, quote, suggestion


def conflicts(encounter: Encounter, declarers: set[int]) -> list[Line]:
    """Tell players who want the same target or square who has priority."""
    claims: dict[str, dict[int, str]] = defaultdict(dict)
    for play in mode_of(encounter).sequence(encounter, declared_plays(encounter)):
        creature, step = encounter.creatures[play.creature], play.step
        if creature.played:
            targets = step.targets if step.kind in ("attack", "cast") else ()
            for wanted in (
                *(f"aim at {encounter.name_of(id)}" for id in targets),
                *(f"want {s}" for s in step.squares[:1]),
            ):
                claims[wanted][creature.id] = creature.name
    return [
        Line(f"{listing(who.values())} {wanted}. {next(iter(who.values()))} has priority.", style="aside")
        for wanted, who in claims.items()
        if len(who) > 1 and declarers & who.keys()
    ]


def warnings(encounter: Encounter, creature: Creature, declaration: Declaration) -> list[str]:
    """Readings that are allowed but may not be meant."""
    found = []
    for step in declaration.steps:
        if step.kind == "prose":
            found.append("The part in quotes was read as prose, for the DM to judge.")
        for other in encounter.among(step.targets if step.kind == "after" else ()):
            if other.id not in encounter.turn.members:
                found.append(f"{other.name} is not in this turn, so there is nothing to wait for.")
        action = creature.sheet.action(step.action) if step.action and not step.paid else None
        if action and creature.uses_left(action) == 0:
            found.append(f"No use of {action.name} is left. The DM is told, and decides.")
        found += effect_warnings((*step.effects, *step.save_effects))
        for target in encounter.among(step.targets if step.is_aimed else ()):
            if target.dead:
                found.append(f"{target.name} is already dead. You may declare again.")
            elif target.side == creature.side and (step.damage or step.save_damage):
                found.append(f"That damages {target.name}, an ally. For healing, write `heal` before the dice.")
    return list(dict.fromkeys(found))


def effect_warnings(effects: Iterable[Effect]) -> list[str]:
    return [
        f"{quote(effect.name)} is no condition, so only its name is kept.{hint}"
        for effect in effects
        if effect.name not in CONDITIONS and (hint := suggestion(effect.name, sorted(ACTING_CONDITIONS)))
    ]
