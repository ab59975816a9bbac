"""Starting to concentrate, and holding on through damage. What it ends is in `effects`."""

from rules.creature import Creature
from rules.dice.keyed import Dice
from rules.encounter import Encounter
from rules.events import Line
from rules.resolution.draft import Draft
from rules.resolution.effects import break_concentration
from rules.resolution.saves import roll_save
from rules.resolution.telling import Telling
from rules.steps import Save, Step


def concentrate(draft: Draft, doer: Creature, step: Step) -> None:
    if step.concentration:
        if ended := break_concentration(draft.encounter, doer):
            draft.lines.append(Line(ended.strip(), style="aside"))
        doer.concentrating = step.name or "spell"
        draft.casters[doer.id] = bool(step.effects or step.save_effects)


def test_concentration(encounter: Encounter, dice: Dice, caster: Creature, amount: int, telling: Telling) -> None:
    caster.concentration_saves += 1
    save = Save(max(10, amount // 2), "con")
    d20 = roll_save(dice, caster, save, f"concentration {caster.concentration_saves}")
    verdict = f" Concentration {'holds' if d20.total >= save.dc else 'breaks'}"
    public = "" if encounter.is_secret(caster) else f"{verdict} ({d20.total} vs DC {save.dc})."
    telling.add(public, f"{verdict} ({d20.shown(False)} vs DC {save.dc}).")
    if d20.total < save.dc:
        telling.add(break_concentration(encounter, caster))
