"""The draft is a pure function of the encounter: each step in its turn, on a copy."""

from dataclasses import replace

from rules.dice.keyed import Dice
from rules.encounter import Encounter
from rules.events import Line
from rules.modes import mode_of
from rules.modes.mode import Mode
from rules.resolution import attacks, moves, reactions, spells
from rules.resolution.advantage import check_edge
from rules.resolution.branches import applies
from rules.resolution.draft import Draft
from rules.resolution.effects import lapse, lift
from rules.resolution.opportunities import provoke
from rules.resolution.readings import remarks
from rules.resolution.rolls import step_d20
from rules.resolution.sequence import Play, declared_plays, with_reactions
from rules.resolution.standing import standing_plays
from rules.resolution.targets import aim
from rules.resolution.upkeep import start_turns
from rules.text import listing
from rules.turns.waiting import waiting


def draft_of(encounter: Encounter, dice: Dice) -> Draft:
    mode = mode_of(encounter)
    draft = Draft(encounter, dice, mode.refunds)
    declared = declared_plays(encounter)
    undeclared = {c.id for c in waiting(encounter)} if encounter.phase == "declare" and mode.openings else set()
    draft.standing = standing_plays(encounter, declared, undeclared)
    stand = set(map(id, draft.standing))
    plays = with_reactions(
        encounter, mode.sequence(encounter, [play for play in declared if id(play) not in stand]), draft.standing
    )
    draft.moves_to_come = [play for play in plays if play.step.squares]
    draft.to_come.extend(plays)
    early = max((n for n, play in enumerate(plays, 1) if 0 < play.step.slot < mode.start_slot), default=0)
    _play(draft, mode, early)
    if not encounter.turn.publications:
        draft.head(mode.slots.get(mode.start_slot, ""))
        draft.lines += start_turns(draft.encounter, dice, draft.encounter.acting)
    _play(draft, mode, len(plays) - early)
    draft.head("")
    for caster in draft.encounter.among(id for id, holds_effect in draft.casters.items() if holds_effect):
        lapse(draft.encounter, caster)
    _remark(draft, encounter, mode)
    return draft


def _play(draft: Draft, mode: Mode, count: int) -> None:
    for _ in range(count):
        play = draft.to_come.popleft()
        if mode.slots:
            # A reaction stands in the slot of the step that it interrupts.
            slot = next((p.step.slot for p in (play, *draft.to_come) if p.step.slot), 0) if play.reaction else 0
            draft.head(mode.slots.get(play.step.slot or slot, draft.slot))
        if play.step.squares:
            draft.moves_to_come.pop(0)
        if applies(draft, play):
            _resolve(draft, play)
            if note := draft.ruling(play).note:
                draft.lines.append(Line(note, "DM", style="speech"))


def _remark(draft: Draft, before: Encounter, mode: Mode) -> None:
    for creature in before.among(before.turn.declarations):
        if remark := remarks(before.turn.declarations[creature.id]):
            draft.lines.append(
                Line(f"{creature.name}'s declaration was {remark.strip(' ()').replace(') (', ' and ')}.", style="aside")
            )
        caution = mode.caution(draft.encounter.turn.spent.get(creature.id, ()))
        if caution and caution != mode.caution(before.turn.spent.get(creature.id, ())):
            draft.has_prose = True
            draft.flag(f"⚠️ {creature.name} {caution}. Both go ahead unless you cancel one.")


def _resolve(draft: Draft, play: Play) -> None:
    doer, step, fate = draft.doer(play), play.step, draft.ruling(play).fate
    if step.kind == "after":
        if play.dropped_wait:
            others = listing(map(draft.encounter.name_of, step.targets))
            draft.lines.append(
                Line(f"The waits form a circle, so {doer.name} does not wait for {others}.", style="aside")
            )
    elif fate == "refund":
        draft.waste(play, "the DM gives it back")
    elif fate == "cancel":
        draft.spend(play)
        draft.say(play, draft.deed(play).add(", but the DM cancels it."))
    elif not doer.able or (doer.surprised and not step.legendary):
        if step.is_deed:
            draft.lose(play)
    elif step.squares:
        moves.move(draft, play)
    elif step.is_aimed and step.targets:
        if targets := aim(draft, play):
            if (ids := tuple(target.id for target in targets)) != step.targets:
                play = replace(play, step=replace(step, targets=ids))
            reactions.carry_out(draft, play)
            attacks.attack(draft, play, targets[0]) if step.kind == "attack" else spells.cast(draft, play, targets)
    else:
        if step.kind == "move":
            provoke(draft, play, None)
        reactions.carry_out(draft, play)
        _plain(draft, play)


def _plain(draft: Draft, play: Play) -> None:
    doer, step, telling = draft.doer(play), play.step, draft.deed(play)
    match step.kind:
        case "dodge":
            doer.dodging = True
        case "ready":
            doer.ready = step.note or "an action"
        case "hold" if draft.encounter.phase != "final_resolve":
            draft.encounter.turn.owed.setdefault(doer.id, "held an action")
        case "guard" | "halve":
            reactions.protect(draft, play)
        case "stand":
            lift(draft.encounter, doer, lambda borne: borne.effect.name == "prone")
        case "check" if d20 := step_d20(
            draft.dice, doer, step, attacks.ruled_edge(draft, play) or check_edge(doer, step)
        ):
            telling.add(f" ({d20.shown(True)})", f" ({d20.shown(False)})")
    draft.has_prose |= step.kind in ("prose", "cast", "check", "help", "hide") or (
        step.kind == "move" and bool(step.note)
    )
    draft.say(play, telling if step.kind == "prose" else telling.add("."))
