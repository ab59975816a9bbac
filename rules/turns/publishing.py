"""Applying a draft, and what follows it: more declarations, Final Actions or the next turn."""

from rules.encounter import Encounter
from rules.events import Line, Recounted
from rules.game import Checkpoint, Game
from rules.map.staging import scene_after
from rules.modes import mode_of
from rules.resolution.draft import Draft
from rules.resolution.drafting import draft_of
from rules.resolution.sequence import declared_plays
from rules.resolution.standing import keep_standing
from rules.turns.phases import call, close_turn, enter, heading, show_declarations
from rules.turns.waiting import waiting


def publish(game: Game, draft: Draft, narration: str = "") -> None:
    before, mode = game.encounter, mode_of(game.encounter)
    title = f"round {before.round} · {mode.title(before)}"
    # Turns in which nobody could act are undone together with the publication before them.
    if not game.published or any(creature.can_act for creature in before.acting):
        game.checkpoints.append(Checkpoint(before, f"the publication of {title.replace(' ·', ',', 1)}"))
        game.published = True
    if before.declaring:
        game.encounter = before.copy()
        show_declarations(game)
        draft = draft_of(game.encounter, game.dice)
    encounter = game.encounter = draft.encounter
    turn = encounter.turn
    unheard = [(encounter.name_of(id), said.say) for id, said in turn.declarations.items() if not said.shown]
    speeches = [Line(say, name, style="speech") for name, say in [("", narration), *unheard] if say]
    story = speeches + draft.lines
    scene = scene_after(before, encounter)
    keep_standing(draft)
    turn.publications += 1
    if encounter.phase == "final_resolve":
        close_turn(game, heading("Final Actions"), *story, scene=scene)
        return
    if not any(line.text for line in story):
        story.append(Line("Nothing happens.", style="aside"))
    story.insert(0, heading(f"Resolve · {title}{' · an opening' * encounter.declaring}"))
    if encounter.declaring:
        game.emit(Recounted, *story, scene=scene)
        _leave_open(game, before)
    elif _next_call(game):
        game.emit(Recounted, *story, scene=scene)
        if waiting(encounter):
            call(game)
    elif mode.refunds:
        game.emit(Recounted, *story, scene=scene)
        _open_final(game)
    else:
        close_turn(game, *story, scene=scene)


def _leave_open(game: Game, before: Encounter) -> None:
    turn = game.encounter.turn
    turn.done = tuple(dict.fromkeys((*turn.done, *before.turn.declarations)))
    turn.owed = {id: why for id, why in turn.owed.items() if id in turn.done}  # The others can act now.
    if waiting(game.encounter):
        call(game, Line("The DM has published the turn so far. Read it in the thread.", style="aside"))


def _next_call(game: Game) -> bool:
    """Open the turn's next call that awaits anyone, or holds a step."""
    encounter, turn = game.encounter, game.encounter.turn
    mode = mode_of(encounter)
    ahead = (id for id, said in turn.declarations.items() if any(step.slot in mode.called_slots for step in said.steps))
    turn.done = tuple(dict.fromkeys((*turn.done, *ahead)))
    for last_slot in mode.calls(encounter):
        if last_slot > turn.call:
            turn.passed, turn.call = turn.call, last_slot
            enter(game, "declare")
            if waiting(encounter) or any(play.step.slot <= last_slot for play in declared_plays(encounter)):
                return True
    return False


def _open_final(game: Game) -> None:
    turn = game.encounter.turn
    enter(game, "final")
    if awaited := waiting(game.encounter):
        call(game, *(Line(f"may act again: {turn.owed[c.id]}.", c.name) for c in awaited if c.id in turn.owed))
    else:
        close_turn(game, heading("Final Actions"), Line("Nobody is owed one, so the turn ends.", style="aside"))
