"""Declaring for those who are not here: queued turns, and defaults."""

from contextlib import suppress
from dataclasses import replace

from rules import limits
from rules.commands import Actor
from rules.creature import Creature
from rules.encounter import Encounter
from rules.events import Line
from rules.game import Game
from rules.language.names import handle
from rules.modes import mode_of
from rules.priority import by_priority
from rules.refusals import Refusal
from rules.resolution.targets import can_be_aimed_at
from rules.steps import Declaration, Step
from rules.text import key
from rules.turns.declaring import declare
from rules.turns.speakers import read_declarations
from rules.turns.waiting import waiting


def declare_unasked(game: Game) -> list[Line]:
    """For those who have queued this turn, or are away."""
    encounter, lines = game.encounter, []
    absent = [c for c in encounter.acting if c.queued or c.away] if encounter.phase == "declare" else []
    for creature in by_priority(encounter, absent) if absent else ():
        if creature.queued:
            lines += _take_up(game, creature, creature.queued)
        if creature.away and creature in waiting(encounter):
            lines += take_defaults(game, [creature])
    return lines


def take_defaults(game: Game, creatures: list[Creature]) -> list[Line]:
    return [line for creature in by_priority(game.encounter, creatures) for line in _default(game, creature)]


def read_default(game: Game, creature: Creature, text: str) -> Declaration:
    if key(text) == "repeat":
        raise Refusal("Spell the default out, as in `sword ogre else goblin`.")
    read = read_declarations(_as_its_player(game, creature), text, handle(creature.id), {creature.id})
    if list(read) != [creature.id]:
        raise Refusal(f"A default is for {creature.name} alone. Leave out the other names before a colon.")
    limits.at_most(len(read[creature.id].steps), limits.DEFAULT_STEPS, "steps in a default")
    return read[creature.id]


def _default(game: Game, creature: Creature) -> list[Line]:
    encounter, turn = game.encounter, game.encounter.turn
    first_call = encounter.phase == "declare" and not turn.passed
    acts = encounter.phase == "declare" and mode_of(encounter).calls_for_action(encounter, creature)
    acts |= first_call and creature.away  # It is not called again.
    lines = []
    if creature.orders.default and (first_call or acts):
        with suppress(Refusal):
            own = read_default(game, creature, creature.orders.default)
            if not _harms_an_ally(encounter, creature, own):
                return _declare(game, creature, replace(own, fallen=(), automatic=True))
        lines.append(Line(f"{creature.name}'s default does not fit this turn.", style="aside"))
    return lines + _declare(game, creature, Declaration((Step("dodge" if acts else "pass"),), automatic=True))


def _take_up(game: Game, creature: Creature, queued: Declaration) -> list[Line]:
    encounter, creature.queued = game.encounter, None
    try:
        if creature.up and not creature.able:
            raise Refusal(f"{creature.name} could not act.")
        return _declare(game, creature, queued)
    except Refusal as refusal:
        text = f"/act {queued.text} (queued for {creature.name}. {refusal})"
        encounter.hand_back(creature.controller or encounter.dm, text)
        said = f"{creature.name}'s queued turn no longer fits, and is handed back in /status."
        return [Line(said if creature.played else "", secret=said, style="aside")]


def _declare(game: Game, creature: Creature, declaration: Declaration) -> list[Line]:
    turn = game.encounter.turn
    if _is_futile(game.encounter, declaration):
        raise Refusal("Its targets are down.")
    before = dict(turn.declarations)
    turn.posts += 1
    try:
        return declare(_as_its_player(game, creature), creature, declaration)
    except Refusal:
        turn.declarations = before
        raise


def _harms_an_ally(encounter: Encounter, creature: Creature, declaration: Declaration) -> bool:
    """A default outlives its targets, and a short name can come to mean somebody else."""
    harmful = (step for step in declaration.steps if step.kind == "attack" or step.damage or step.save)
    return any(c.side == creature.side for step in harmful for c in encounter.among((*step.targets, *step.fallbacks)))


def _is_futile(encounter: Encounter, declaration: Declaration) -> bool:
    aimed = [step for step in declaration.steps if step.is_aimed and step.targets]
    if not aimed or any(step.branches for step in declaration.steps):
        return False
    return not any(
        can_be_aimed_at(step, declaration.fallen, target)
        for step in aimed
        for target in encounter.among((*step.targets, *step.fallbacks))
    )


def _as_its_player(game: Game, creature: Creature) -> Game:
    """The same encounter, but nothing is said to whoever gave the command."""
    return Game(game.encounter, Actor(creature.controller or game.encounter.dm), game.now, game.dice)
