"""Laying what was said over the action that it belongs to. A number given overrides the saved one."""

from dataclasses import replace

from rules.dice.notation import has_dice
from rules.language.clauses import Clauses
from rules.language.effects import with_save
from rules.refusals import Refusal
from rules.steps import Amount, Effect, Kind, Save, Step


def lay_over(base: Step, clauses: Clauses) -> Step:
    said = [*clauses.amounts, *clauses.after_dc]
    step = replace(base, typed=any(not has_dice(amount.dice) for amount in said), **clauses.given)
    to_hit = bool(step.modifier) or step.rolled is not None or step.crit
    effects = _effects(base, base.effects, clauses.effects, step.save)
    save_effects = _effects(base, base.save_effects, clauses.save_effects, step.save)
    if clauses.heals or base.kind == "heal":
        if to_hit or step.save:
            raise Refusal("Healing takes no to-hit or DC. Write it like `heal wil 1d4+3` or `heal wil for 7`.")
        return replace(step, kind="heal", healing=_amounts(base.healing, said, clauses.extra), effects=effects)
    if step.crit and step.modifier and step.rolled is None:
        raise Refusal("`crit` goes with your own roll, as in `rolled 27 crit`. The bot sees its own natural 20.")
    if step.half and not step.save:
        raise Refusal("`half` needs a save, as in `dc15 dex half`.")
    if step.save and not to_hit:
        damage = _amounts(base.save_damage or base.damage, said, clauses.extra)
        return replace(
            step, kind="cast", damage=(), save_damage=damage, effects=(), save_effects=effects + save_effects
        )
    kind: Kind = "attack" if to_hit or base.kind == "attack" else "cast"
    return replace(
        step,
        kind=kind,
        damage=_amounts(base.damage, clauses.amounts, clauses.extra),
        save_damage=_amounts(base.save_damage, clauses.after_dc, []),
        effects=effects,
        save_effects=save_effects,
    )


def _amounts(saved: tuple[Amount, ...], given: list[Amount], extra: list[Amount]) -> tuple[Amount, ...]:
    """An amount with no type has that of the weapon."""
    kind = next((amount.type for amount in (*saved[:1], *given[:1]) if amount.type), "")
    return tuple(replace(amount, type=amount.type or kind) for amount in (*(given or saved), *extra))


def _effects(base: Step, saved: tuple[Effect, ...], given: list[Effect], save: Save | None) -> tuple[Effect, ...]:
    kept = [replace(e, save_ends=save) if e.save_ends and e.save_ends == base.save else e for e in saved]
    return tuple({effect.name: effect for effect in (*kept, *with_save(given, save))}.values())
