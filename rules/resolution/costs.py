"""What a step costs its doer. Excesses are flagged to the DM, not refused."""

from rules.creature import Creature
from rules.resolution.concentration import concentrate
from rules.resolution.draft import Draft
from rules.resolution.sequence import Play
from rules.steps import Step
from rules.text import key, shorten


def pay(draft: Draft, play: Play) -> None:
    doer, step = draft.doer(play), play.step
    draft.spend(play)
    doer.legendary_spent += step.legendary_cost
    if play.reaction and step.takes_reaction:
        doer.reacted, doer.ready = True, ""
    mention = (play.creature, play.number - step.part)
    if not step.paid and (mention not in draft.paid or not play.number):
        draft.paid.add(mention)
        spend_use(draft, doer, step)
        concentrate(draft, doer, step)
    if step.action and step.note:
        draft.has_prose = True
        draft.flag_once(f"{step.name}: {shorten(step.note, 1200)}")
    if step.kind == "attack" and not play.reaction:
        _count_attacks(draft, doer)


def spend_use(draft: Draft, doer: Creature, step: Step) -> None:
    action = doer.sheet.action(step.action) if step.action else None
    if action and (left := doer.uses_left(action)) is not None:
        doer.used += (key(action.name),) * bool(left)
        if not left:
            draft.has_prose = True
            draft.flag(f"⚠️ {doer.name} has no use of {action.name} left. It goes ahead unless you cancel it.")


def _count_attacks(draft: Draft, doer: Creature) -> None:
    def counts(step: Step) -> bool:
        return step.kind == "attack" and not (step.bonus or step.legendary or step.moment)

    sheet = doer.sheet
    allowed = max((sum(map(counts, sheet.steps_of(action))) for action in sheet.actions), default=0)
    if allowed and sum(map(counts, draft.encounter.turn.spent[doer.id])) > allowed:
        draft.has_prose = True
        draft.flag_once(f"⚠️ {doer.name} makes more attacks than the {allowed} on the sheet.")
