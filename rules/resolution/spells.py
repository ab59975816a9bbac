"""Steps with no attack roll: saves, damage that simply lands, and healing."""

from dataclasses import replace

from rules.creature import Creature
from rules.resolution import reactions
from rules.resolution.damage import Blow, harms, heal, hurt
from rules.resolution.draft import Draft
from rules.resolution.effects import bestow
from rules.resolution.rolls import roll_amounts
from rules.resolution.saves import save_against
from rules.resolution.sequence import Play
from rules.resolution.telling import Telling


def cast(draft: Draft, play: Play, targets: list[Creature]) -> None:
    step = play.step
    save = f" (DC {step.save.dc} {step.save.ability.capitalize()})" if step.save else ""
    draft.say(play, draft.deed(play).add(f"{save}."))
    for target in targets:
        if draft.ruling(play, target.id).result == "miss":
            draft.lines.append(Telling().add("is unaffected.").line(target.name))
        elif step.save:
            force_save(draft, play, target)
        else:
            _land(draft, play, target)


def force_save(draft: Draft, play: Play, target: Creature) -> None:
    source, step, ruling = draft.doer(play), play.step, draft.ruling(play, target.id)
    assert step.save
    what = f"DC {step.save.dc} {step.save.ability.capitalize()} save"
    if not ruling.save:
        reactions.offer_save(draft, play, target, f"{what} against {source.name}{step.name and f' ({step.name})'}.")
    saved, telling = save_against(draft, play, target, ruling.save)
    # On an attack, the DM's amount has already replaced all of its damage.
    ruled = None if step.kind == "attack" else ruling.amount
    lands = step.save_damage and (step.half or not saved) and ruling.amount is None
    if lands or ruled is not None:
        rolls = roll_amounts(draft.dice, source, f"{step.die} save", step.save_damage)
        blow = Blow(
            rolls,
            step.magical or step.spell,
            saved=saved,
            ruled=ruled,
            follows=step.kind == "attack" and bool(step.damage),
        )
        hurt(draft.encounter, draft.dice, target, softened(draft, play, target, blow), telling.add(" and takes "))
    else:
        telling.add(".")
    if not saved:
        bestow(draft.encounter, target, step.save_effects, source, step.concentration, telling)
    draft.has_prose |= not (step.save_damage or step.save_effects or saved)
    draft.lines.append(telling.line(target.name))


def softened(draft: Draft, play: Play, target: Creature, blow: Blow) -> Blow:
    """A declared `halve` is spent on an opponent's first attack to hurt or, with none to come, on their other blow."""
    if target.id not in draft.halving or draft.doer(play).side == target.side or not harms(blow, target):
        return blow
    if play.step.kind != "attack" and any(
        p.step.kind == "attack" and target.id in p.step.targets for p in draft.to_come
    ):
        return blow
    draft.halving.remove(target.id)
    return replace(blow, halved=True)


def _land(draft: Draft, play: Play, target: Creature) -> None:
    source, step, ruled = draft.doer(play), play.step, draft.ruling(play, target.id).amount
    rolls = roll_amounts(draft.dice, source, step.die, step.healing or step.damage)
    telling = Telling()
    if not rolls and ruled is None:
        draft.has_prose |= not step.effects
    elif step.kind == "heal":
        heal(draft.encounter, target, sum(rolled.total for rolled, _ in rolls) if ruled is None else ruled, telling)
    else:
        reactions.offer_reaction(draft, play, target, f"{source.name} would hit you with {step.name}.")
        blow = Blow(rolls, step.magical or step.spell, ruled=ruled)
        hurt(draft.encounter, draft.dice, target, softened(draft, play, target, blow), telling.add("takes "))
    who = target.name if telling.secret else ""
    bestow(draft.encounter, target, step.effects, source, step.concentration, telling)
    if telling.secret:
        draft.lines.append(Telling(telling.text.strip(), telling.secret.strip()).line(who))
