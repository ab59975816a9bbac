"""Declaring, and replacing a declaration."""

from dataclasses import replace

from rules import limits
from rules.commands import Act, Repeat, Tap
from rules.creature import Creature
from rules.events import Line, Recounted
from rules.game import Game
from rules.language.effort import check_room
from rules.language.names import handle
from rules.modes import dice_are_sealed, mode_of
from rules.refusals import Refusal
from rules.resolution.readings import declaration_lines
from rules.steps import Declaration
from rules.text import clean
from rules.turns.conflicts import conflicts, warnings
from rules.turns.dealing import deal_dice, keeps_rolls, rolls_of
from rules.turns.queueing import queue
from rules.turns.reacting import check_legendary, shows_at_once
from rules.turns.speakers import default_creature, own_creatures, read_declarations, refuse_doubt
from rules.turns.waiting import waiting


def act(game: Game, command: Act) -> None:
    encounter = game.encounter
    require_running(game)
    say = clean(command.say)
    encounter.turn.posts += 1
    encounter.handed_back = tuple(
        item
        for item in encounter.handed_back
        if item.user != game.actor.user or (item.round >= encounter.round and not item.text.startswith("/act"))
    )
    declared = read_declarations(game, command.text, command.creature, set(encounter.turn.members))
    lines = []
    for id, declaration in declared.items():
        creature = encounter.creatures[id]
        if id in encounter.turn.members or creature.dead:
            lines += declare(game, creature, replace(declaration, say=say))
        else:
            queue(game, creature, replace(declaration, say=say), clean(command.text))
        say = ""
    if lines:
        lines += conflicts(encounter, set(declared))
        game.emit(Recounted, *lines)


def tap(game: Game, command: Tap) -> None:
    for creature in _tapped_for(game):
        act(game, Act(command.text, handle(creature.id)))


def repeat(game: Game, command: Repeat) -> None:
    creatures = [creature for creature in _tapped_for(game) if creature.last_text]
    if not creatures:
        raise Refusal("There is no earlier turn to repeat. Tap Act, or use `/act`.")
    for creature in creatures:
        act(game, Act(creature.last_text, handle(creature.id)))


def require_running(game: Game) -> None:
    if not game.encounter.running:
        raise Refusal("The fight has not begun. The DM opens round 1 with `/encounter begin`.")


def declare(game: Game, creature: Creature, declaration: Declaration) -> list[Line]:
    """Record it. Returns what the table sees now, which for the DM's creatures is nothing until the phase closes."""
    encounter, turn = game.encounter, game.encounter.turn
    _check_may_declare(game, creature)
    check_room(declaration.steps, (s for id, d in turn.declarations.items() if id != creature.id for s in d.steps))
    steps = deal_dice(mode_of(encounter).place(encounter, creature, declaration.steps), turn.spent.get(creature.id, ()))
    declaration = replace(declaration, steps=steps, posted=turn.posts, shown=shows_at_once(encounter, creature))
    if old := turn.declarations.get(creature.id):
        declaration = _replacing(game, creature, old, declaration)
    turn.declarations[creature.id] = declaration
    check_legendary(encounter, creature)
    if not declaration.automatic and creature.orders.delegate == game.actor.user and not creature.away:
        creature.missed = 0
    if encounter.phase in ("declare", "resolve") and not declaration.automatic:
        if not turn.passed:
            creature.last_text = declaration.text
        elif any(step.is_deed for step in steps) and not (old and old.fresh):
            creature.last_text = f"{creature.last_text}; {declaration.text}"[-limits.TEXT :].removeprefix("pass; ")
    lines = declaration_lines(encounter, game.dice, creature, declaration)
    game.reply += lines
    game.tips += warnings(encounter, creature, declaration)
    return lines if declaration.shown else []


def _tapped_for(game: Game) -> list[Creature]:
    """A button speaks for each of a person's creatures that is awaited or, failing that, for their only one."""
    own, members = own_creatures(game, delegated=True), set(game.encounter.turn.members)
    if awaited := [creature for creature in waiting(game.encounter) if creature in own]:
        return awaited
    refuse_doubt(game, own)
    if not any(creature.id in members for creature in own):
        raise Refusal("It is not your turn. See whose it is with `/status`, or queue your next with `/act`.")
    return [default_creature(game, members, delegated=True)]


def _check_may_declare(game: Game, creature: Creature) -> None:
    turn = game.encounter.turn
    if creature.dead:
        raise Refusal(f"{creature.name} is dead. The DM can change that with `/creature set`.")
    if creature.surprised:
        raise Refusal(f"{creature.name} is surprised and loses this turn. Wait for the next one.")
    over = creature.id in turn.done and creature.id not in turn.declarations and mode_of(game.encounter).openings
    if over and game.encounter.phase in ("declare", "resolve") and not game.by_dm:
        raise Refusal(
            f"{creature.name}'s part of this turn is published. Wait for the rest of the block, or ask the DM."
        )
    automatic = creature.id in turn.declarations and turn.declarations[creature.id].automatic
    if creature.id in turn.asked and not (game.by_dm or automatic):
        raise Refusal(f"{creature.name} has been asked to react, so the declaration stands. Answer with `/react`.")


def _replacing(game: Game, creature: Creature, old: Declaration, new: Declaration) -> Declaration:
    turn = game.encounter.turn
    seen = not (dice_are_sealed(game.encounter) or old.automatic) and old.shown and any(map(rolls_of, old.steps))
    if seen and not game.by_dm and not keeps_rolls(old.steps, new.steps):
        raise Refusal(
            "Your dice have been shown, so a replacement must keep each of those rolls, as the same kind of step and "
            "in the same order. You may change targets and add steps. For anything else, ask the DM."
        )
    if seen and not game.by_dm and _at_the_dead(game, new) > _at_the_dead(game, old):
        raise Refusal("That target is dead, and your dice have been shown. Choose one that still stands.")
    turn.rulings = tuple(ruling for ruling in turn.rulings if ruling.creature != creature.id)
    if new.steps != old.steps:
        turn.answered = tuple(answered for answered in turn.answered if answered.source != creature.id)
    changed = old.changed or (seen and new.steps != old.steps)
    return replace(new, posted=old.posted, stood=old.stood, changed=changed)


def _at_the_dead(game: Game, declaration: Declaration) -> int:
    aimed = (game.encounter.among((*s.targets, *s.fallbacks)) for s in declaration.steps if s.is_aimed and s.targets)
    return sum(all(target.dead for target in targets) for targets in aimed)
