"""Opening and closing a turn and its phases: declare, resolve, final, final resolve."""

from dataclasses import replace

from rules.encounter import Phase, Turn
from rules.events import Called, Line, Recounted
from rules.game import Game
from rules.map.scene import Scene
from rules.modes import mode_of
from rules.modes.mode import Lineup
from rules.resolution.readings import declaration_lines
from rules.resolution.upkeep import end_turns, open_turns
from rules.roster.initiative import reroll
from rules.text import listing
from rules.turns.defaults import declare_unasked
from rules.turns.waiting import by_person, waiting


def enter(game: Game, phase: Phase) -> None:
    encounter, turn = game.encounter, game.encounter.turn
    encounter.phase = phase
    encounter.prompt += 1
    turn.unanswered, turn.dm_called, turn.held = (), False, False


def open_turn(game: Game) -> None:
    encounter, mode = game.encounter, mode_of(game.encounter)
    last, last_round = encounter.turn, encounter.round
    anyone = any(not creature.dead for creature in encounter.present)
    rolled = reroll(game) if mode.rerolls(encounter) else []
    lineup = mode.next_turn(encounter) if anyone else Lineup([])
    members = tuple(member.id for member in lineup.members)
    encounter.turn = Turn(last.number + 1, lineup.side, members=members, call=mode.calls(encounter)[0])
    enter(game, "declare")
    same_thread = encounter.round == last_round and last.thread and not mode.thread_per_turn
    encounter.turn.thread = last.thread if same_thread else encounter.prompt
    lines = open_turns(encounter, game.dice, lineup.passed) + end_turns(encounter, game.dice, lineup.passed)
    lines += open_turns(encounter, game.dice, lineup.members) + lineup.notes
    game.reply += [line for line in lines if not line.text]  # The DM must know what has recharged.
    surprised = listing(creature.name for creature in encounter.acting if creature.surprised)
    lines += [Line(f"Surprised, and losing this turn: {surprised}.", style="aside")] * bool(surprised)
    call(game, *rolled, *lines)


def call(game: Game, *lines: Line) -> None:
    """Post the open phase, with its buttons, to those who are awaited."""
    encounter, mode = game.encounter, mode_of(game.encounter)
    title = f"Round {encounter.round} · {mode.title(encounter)}"
    thread = title if mode.thread_per_turn else f"Round {encounter.round}"
    title += " · Final Actions" * (encounter.phase == "final")
    lines += (Line(hint, style="aside"),) if (hint := mode.hint(encounter)) else ()
    declared = declare_unasked(game)  # First, so that they are not pinged.
    awaited, by_dm = by_person(encounter, waiting(encounter)), game.actor.user if game.by_dm else None
    game.emit(Called, *lines, title=title, thread_name=thread, awaited=awaited, by_dm=by_dm)
    if declared:
        game.emit(Recounted, *declared)


def close_declarations(game: Game) -> None:
    encounter, turn = game.encounter, game.encounter.turn
    steps = (step for id in (*turn.declarations, *turn.reactions) for step in turn.steps_of(id))
    if encounter.phase == "final" and not any(step.is_deed for step in steps):
        close_turn(game, heading("Final Actions"), Line("All passed.", style="aside"))
        return
    if not mode_of(encounter).sealed:
        show_declarations(game)
    enter(game, "resolve" if encounter.phase == "declare" else "final_resolve")


def show_declarations(game: Game) -> None:
    encounter, lines = game.encounter, []
    for declared in (encounter.turn.declarations, encounter.turn.reactions):
        for creature in encounter.among(declared):
            if not declared[creature.id].shown:
                declared[creature.id] = replace(declared[creature.id], shown=True)
                lines += declaration_lines(encounter, game.dice, creature, declared[creature.id])
    if lines:
        game.emit(Recounted, *lines)


def close_turn(game: Game, *lines: Line, scene: Scene | None = None) -> None:
    encounter, mode = game.encounter, mode_of(game.encounter)
    ending = end_turns(encounter, game.dice, encounter.among(encounter.turn.members))
    slot = Line(mode.slots.get(mode.end_slot, ""), style="subheading")
    headed = slot.text and slot not in lines and any(line.text for line in ending)
    game.emit(Recounted, *lines, *[slot] * bool(headed), *ending, scene=scene)
    open_turn(game)


def heading(text: str) -> Line:
    return Line(text, style="heading")
