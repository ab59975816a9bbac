"""Moving on as soon as nobody is awaited."""

from dataclasses import replace

from rules.encounter import Encounter
from rules.events import Called, Drafted, EndOffered, Line, Recounted
from rules.game import Game
from rules.resolution.draft import Draft
from rules.resolution.drafting import draft_of
from rules.text import key, listing
from rules.turns.asking import ask_players
from rules.turns.defaults import declare_unasked
from rules.turns.phases import call, close_declarations
from rules.turns.publishing import publish
from rules.turns.waiting import waiting


def advance(game: Game) -> None:
    """Go on until somebody has something to do."""
    while game.encounter.running:
        if game.encounter.declaring:
            if declared := declare_unasked(game):
                game.emit(Recounted, *declared)
            if waiting(game.encounter):
                break
            close_declarations(game)
            continue
        draft = draft_of(game.encounter, game.dice)
        ask_players(game, draft)
        if game.encounter.turn.unanswered:
            break
        if not _publishes_itself(game, draft):
            _call_dm(game)
            break
        publish(game, draft)
    _offer_end(game)


def _publishes_itself(game: Game, draft: Draft) -> bool:
    encounter = game.encounter
    if encounter.turn.held or game.replaying or draft.questions or draft.has_prose:
        return False
    if not any(creature.able for creature in encounter.present):
        return False
    if encounter.phase == "resolve" and not any(creature.can_act for creature in encounter.acting):
        return True
    return encounter.settings.publish == "auto" and not _is_unattended(encounter)


def _is_unattended(encounter: Encounter) -> bool:
    """Whether every player is away and nobody has chosen a step, so that the fight would run on by itself."""
    players = [creature for creature in encounter.present if creature.played and creature.able]
    chosen = any(not declaration.automatic for declaration in encounter.turn.declarations.values())
    # Once the DM has been called it stays so, or a returning player's default would go out before they could act.
    return bool(players) and not chosen and (encounter.turn.dm_called or all(creature.away for creature in players))


def _call_dm(game: Game) -> None:
    encounter = game.encounter
    if encounter.turn.dm_called:
        return
    encounter.turn.dm_called = True
    stalled = not any(creature.able for creature in encounter.present)
    lines = [Line("Nobody can act. Heal or add a creature, publish to let time pass, or end the encounter.")] * stalled
    # A DM who has just closed the phase is reading the draft already.
    game.show_draft |= game.by_dm and not game.published
    game.emit(Drafted, *lines, dm=encounter.dm, ping=not game.show_draft)


def _offer_end(game: Game) -> None:
    encounter = game.encounter
    sides = {c.side for c in encounter.present if c.up and "lair" not in (key(c.name), key(c.side))}
    if encounter.running and len(sides) == 1 and not encounter.end_offered:
        game.events[:] = [replace(event, won=True) if isinstance(event, Called) else event for event in game.events]
        ping = not game.by_dm and not any(isinstance(event, Drafted) for event in game.events)
        game.emit(EndOffered, Line(f"Only one side still stands: {listing(sides)}."), dm=encounter.dm, ping=ping)
    reinforced = encounter.end_offered and len(sides) > 1 and not any(isinstance(e, Called) for e in game.events)
    if reinforced and encounter.declaring and any(creature.played for creature in waiting(encounter)):
        call(game)  # Nobody was pinged for this turn, since the fight looked over.
    encounter.end_offered = len(sides) <= 1
