"""Reactions, legendary actions and saves, in any turn that is unpublished."""

from dataclasses import replace

from rules.commands import React
from rules.creature import Creature
from rules.encounter import Answered, Encounter
from rules.events import Line, Recounted
from rules.game import Game
from rules.modes import dice_are_sealed, mode_of
from rules.refusals import Refusal
from rules.resolution.drafting import draft_of
from rules.resolution.readings import declaration_lines
from rules.steps import Declaration, Step
from rules.turns.dealing import deal_dice, rolls_of
from rules.turns.speakers import read_declarations


def react(game: Game, command: React) -> None:
    encounter, turn = game.encounter, game.encounter.turn
    if not encounter.running:
        raise Refusal("There is nothing to react to until the DM opens round 1 with `/encounter begin`.")
    for id, said in read_declarations(game, command.text, command.creature, set(turn.unanswered), True).items():
        creature = encounter.creatures[id]
        if creature.dead:
            raise Refusal(f"{creature.name} is dead, and has nothing to answer.")
        saves = tuple(step for step in said.steps if step.kind == "save")
        deeds = tuple(step for step in said.steps if step.kind not in ("save", "pass"))
        draft = draft_of(encounter, game.dice)
        if saves:
            earlier = turn.saves.get(id, Declaration(())).steps
            # More answers than there are saves can only be a correction.
            turn.saves[id] = Declaration(earlier * (len(earlier + saves) <= draft.saves_made[id]) + saves)
        if deeds:
            deeds = _add_reaction(game, creature, replace(said, steps=deeds))
        elif not saves:
            _withdraw_reaction(game, creature)
        if encounter.resolving:
            turn.answered += tuple(ask.about for ask in draft.asks.get(id, ()))
            if encounter.decides_for(creature) and not (deeds or saves):
                turn.answered += (Answered(id, save=False),)
        elif not deeds:
            turn.answered += (Answered(id, save=True), Answered(id, save=bool(saves)))
        answer = Declaration((*deeds, *saves))
        lines = declaration_lines(encounter, game.dice, creature, answer) if answer.steps else []
        if lines and shows_at_once(encounter, creature):
            game.emit(Recounted, *lines)
        game.reply += lines or [Line("takes no reaction. Any save is rolled by the bot.", creature.name)]


def shows_at_once(encounter: Encounter, creature: Creature) -> bool:
    """The DM's creatures keep their counsel until the phase closes, or in a sealed mode until it is published."""
    return creature.played or (encounter.resolving and not mode_of(encounter).sealed)


def check_legendary(encounter: Encounter, creature: Creature) -> None:
    cost = sum(step.legendary_cost for step in encounter.turn.steps_of(creature.id))
    if cost > max(0, creature.legendary_left):
        left = max(0, creature.legendary_left)
        points = f"{cost} legendary point{'s' * (cost > 1)}"
        raise Refusal(f"That takes {points}, and {creature.name} has {left} until its next turn. Use fewer.")


def _add_reaction(game: Game, creature: Creature, said: Declaration) -> tuple[Step, ...]:
    encounter, turn = game.encounter, game.encounter.turn
    if not creature.can_act:
        why = "surprised, and cannot react until its turn ends" if creature.able else "in no state to react"
        raise Refusal(f"{creature.name} is {why}. A save is still allowed: `/react save`.")
    if not any(step.is_deed for step in said.steps):
        raise Refusal("Say what the reaction is, as in `ac+5` or `after bran; attack ogre +5 1d8+3`.")
    old = turn.reactions.get(creature.id, Declaration(()))
    if _uses_reaction(said.steps) and (creature.reacted or _uses_reaction(old.steps)):
        undo = "" if creature.reacted else " To change it, first take it back with `/react pass`."
        raise Refusal(f"{creature.name} has one reaction a round, and it comes back on their next turn.{undo}")
    # Positions tell one `if` from another, so a later text must not reuse them.
    shift = len(old.text) + 1 if old.steps else 0
    steps = deal_dice(
        mode_of(encounter).place_reaction(encounter, creature, tuple(_shifted(step, shift) for step in said.steps)),
        old.steps,
        f"reaction {turn.number} {turn.publications} ",
    )
    shown = shows_at_once(encounter, creature)
    text = f"{old.text};{said.text}" if old.steps else said.text
    turn.reactions[creature.id] = Declaration(
        (*old.steps, *steps), text, fallen=(*old.fallen, *said.fallen), shown=shown
    )
    check_legendary(encounter, creature)
    return steps


def _shifted(step: Step, shift: int) -> Step:
    branches = (
        replace(b, condition=replace(b.condition, position=b.condition.position + shift)) for b in step.branches
    )
    return replace(step, branches=tuple(branches), message=shift)


def _uses_reaction(steps: tuple[Step, ...]) -> bool:
    return any(step.takes_reaction for step in steps)


def _withdraw_reaction(game: Game, creature: Creature) -> None:
    """`pass` takes back a reaction, unless a player has seen its dice."""
    turn = game.encounter.turn
    old = turn.reactions.get(creature.id)
    if not old or creature.id in turn.unanswered:
        return
    if not game.by_dm and not dice_are_sealed(game.encounter) and any(map(rolls_of, old.steps)):
        raise Refusal("That reaction's dice have been shown, so it stands. Ask the DM to cancel it.")
    del turn.reactions[creature.id]
    declared = len(turn.steps_of(creature.id))
    turn.rulings = tuple(r for r in turn.rulings if r.creature != creature.id or r.step <= declared)
    if old.shown:
        game.emit(Recounted, Line("takes the reaction back.", creature.name))
