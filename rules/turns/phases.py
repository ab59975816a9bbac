"""Declare, resolve, final, final resolve: moving on as soon as nobody is awaited."""

from dataclasses import replace

from rules.creature import Creature
from rules.encounter import Encounter, Phase, Turn
from rules.events import Asked, Called, Drafted, EndOffered, Line, Recounted
from rules.game import Checkpoint, Game
from rules.language.names import handle
from rules.modes import mode_of
from rules.modes.mode import Lineup
from rules.resolution.draft import Ask, Draft
from rules.resolution.drafting import draft_of
from rules.resolution.readings import declaration_lines
from rules.resolution.sequence import declared_plays
from rules.resolution.standing import keep_standing
from rules.resolution.upkeep import end_turns, open_turns
from rules.roster.initiative import reroll
from rules.text import key, listing
from rules.turns.waiting import by_person, waiting


def advance(game: Game) -> None:
    """Go on until somebody has something to do."""
    while game.encounter.running:
        if game.encounter.declaring:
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
    game.emit(Called, *lines, title=title, thread_name=thread, awaited=by_person(encounter, waiting(encounter)))


def close_declarations(game: Game) -> None:
    encounter, turn = game.encounter, game.encounter.turn
    steps = (step for id in (*turn.declarations, *turn.reactions) for step in turn.steps_of(id))
    if encounter.phase == "final" and not any(step.is_deed for step in steps):
        _close_turn(game, _heading("Final Actions"), Line("All passed.", style="aside"))
        return
    if not mode_of(encounter).sealed:
        _show_declarations(game)
    enter(game, "resolve" if encounter.phase == "declare" else "final_resolve")


def publish(game: Game, draft: Draft, narration: str = "") -> None:
    before, mode = game.encounter, mode_of(game.encounter)
    title = f"round {before.round} · {mode.title(before)}"
    if not game.published:
        game.checkpoints.append(Checkpoint(before, f"the publication of {title.replace(' ·', ',', 1)}"))
        game.published = True
    if before.declaring:
        game.encounter = before.copy()
        _show_declarations(game)
        draft = draft_of(game.encounter, game.dice)
    encounter = game.encounter = draft.encounter
    turn = encounter.turn
    unheard = [(encounter.name_of(id), said.say) for id, said in turn.declarations.items() if not said.shown]
    speeches = [Line(say, name, style="speech") for name, say in [("", narration), *unheard] if say]
    story = speeches + draft.lines
    keep_standing(draft)
    turn.publications += 1
    if encounter.phase == "final_resolve":
        _close_turn(game, _heading("Final Actions"), *story)
        return
    if not any(line.text for line in story):
        story.append(Line("Nothing happens.", style="aside"))
    story.insert(0, _heading(f"Resolve · {title}{' · an opening' * encounter.declaring}"))
    if encounter.declaring:
        _leave_open(game, before, story)
    elif _next_call(game):
        game.emit(Recounted, *story)
        if waiting(encounter):
            call(game)
    elif mode.refunds:
        game.emit(Recounted, *story)
        _open_final(game)
    else:
        _close_turn(game, *story)


def _show_declarations(game: Game) -> None:
    encounter, lines = game.encounter, []
    for declared in (encounter.turn.declarations, encounter.turn.reactions):
        for creature in encounter.among(declared):
            if not declared[creature.id].shown:
                declared[creature.id] = replace(declared[creature.id], shown=True)
                lines += declaration_lines(encounter, game.dice, creature, declared[creature.id])
    if lines:
        game.emit(Recounted, *lines)


def _leave_open(game: Game, before: Encounter, story: list[Line]) -> None:
    turn = game.encounter.turn
    turn.done = tuple(dict.fromkeys((*turn.done, *before.turn.declarations)))
    turn.owed = {id: why for id, why in turn.owed.items() if id in turn.done}  # The others can act now.
    game.emit(Recounted, *story)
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
        _close_turn(game, _heading("Final Actions"), Line("Nobody is owed one.", style="aside"))


def _close_turn(game: Game, *lines: Line) -> None:
    encounter, mode = game.encounter, mode_of(game.encounter)
    ending = end_turns(encounter, game.dice, encounter.among(encounter.turn.members))
    slot = Line(mode.slots.get(mode.end_slot, ""), style="subheading")
    headed = slot.text and slot not in lines and any(line.text for line in ending)
    game.emit(Recounted, *lines, *[slot] * bool(headed), *ending)
    open_turn(game)


def _heading(text: str) -> Line:
    return Line(text, style="heading")


def ask_players(game: Game, draft: Draft) -> None:
    encounter, turn = game.encounter, game.encounter.turn
    for creature in encounter.among(draft.asks):
        if creature.id not in turn.unanswered:
            asks = draft.asks[creature.id]
            lines = dict.fromkeys(Line(ask.text) for ask in asks)
            save = any(ask.about.save for ask in asks)
            who = {"user": creature.controller, "creature": creature.id, "name": creature.name}
            game.emit(Asked, *lines, **who, save=save, answers=_answers(encounter, creature, asks))
            turn.asked += (creature.id,)
            turn.dm_called = False
    turn.unanswered = tuple(draft.asks)


def _answers(encounter: Encounter, creature: Creature, asks: list[Ask]) -> tuple[tuple[str, str], ...]:
    """A label and a `/react` for each saved reaction."""
    if not creature.can_react or creature.id in encounter.turn.reactions:
        return ()
    answers = {}
    for action in creature.usable_reactions:
        if action.step.kind != "attack" and not (action.step.save or action.step.damage):
            answers[action.name] = action.name
            continue
        foes = list(dict.fromkeys(ask.foe for ask in asks))[:3]
        for foe in foes:
            label = f"{action.name}: {encounter.name_of(foe)}" if len(foes) > 1 else action.name
            answers[label] = f"{action.name} {handle(foe)}"
    return tuple(answers.items())


def _publishes_itself(game: Game, draft: Draft) -> bool:
    encounter = game.encounter
    if encounter.turn.held or game.replaying or draft.questions or draft.has_prose:
        return False
    anyone_can_act = any(creature.able for creature in encounter.present)
    return anyone_can_act and encounter.phase == "resolve" and not any(c.can_act for c in encounter.acting)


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
        game.emit(
            EndOffered, Line(f"Only one side still stands: {listing(sides)}. The DM may end the fight or play on.")
        )
    encounter.end_offered = len(sides) <= 1
