"""Going back to a checkpoint, without losing what players have done since."""

from dataclasses import astuple, replace
from datetime import datetime

from rules import limits
from rules.clock.absences import note_absences
from rules.clock.keeping import keep_time
from rules.commands import Actor, DmCommand
from rules.dice.keyed import Dice, KeyedDice
from rules.encounter import Encounter
from rules.engine import PERSONAL, RULES, Entry, Outcome, admit, outcome_of
from rules.events import Announced, Line
from rules.game import Checkpoint, Game
from rules.refusals import Refusal
from rules.text import shorten
from rules.turns import phases
from rules.turns.advancing import advance

CHECKPOINTS_KEPT = 50


def undo(
    current: Encounter,
    actor: Actor,
    checkpoint: Checkpoint | None,
    since: list[Entry],
    now: datetime,
    dice: Dice | None = None,
) -> tuple[Outcome, list[Entry]]:
    """Returns the outcome, and those of the players' later commands that were applied again."""
    game = Game(current, actor, now, dice or KeyedDice(current.seed))
    admit(game, DmCommand())
    if checkpoint is None:
        raise Refusal(
            f"There is nothing left to undo: the last {CHECKPOINTS_KEPT} changes are kept. Try `/creature set`."
        )
    # Who runs the game, the clock, and what has been rolled or posted in public are outside the fight.
    encounter = replace(
        checkpoint.encounter.copy(),
        dm=current.dm,
        co_dm=current.co_dm,
        prompt=current.prompt,
        loose_rolls=current.loose_rolls,
        secret_rolls=current.secret_rolls,
        handed_back=current.handed_back,
        wait=current.wait,
        pace=current.pace,
        paused=current.paused,
        dm_orders=current.dm_orders,
    )
    kept = []
    for entry in since:
        if replayed := _replay(encounter, entry, game):
            encounter = replayed
            kept.append(entry)
        else:
            encounter.hand_back(entry.actor.user, _as_typed(entry))
    for id in encounter.creatures.keys() & current.creatures.keys():
        restored, kept_on = encounter.creatures[id], current.creatures[id]
        if restored.controller == kept_on.controller:
            restored.orders, restored.away = kept_on.orders, kept_on.away
            restored.missed = min(restored.missed, kept_on.missed)
    game.encounter = encounter
    lines = [Line(f"Correction: the DM took back {checkpoint.label}.")]
    if len(kept) < len(since):
        lines.append(Line("Commands given since then were handed back. Their authors will find them in /status."))
    game.reply += lines
    if encounter != current and _without_the_hidden(encounter) == _without_the_hidden(current):
        return outcome_of(game), kept
    if current.running or encounter.running:
        game.emit(Announced, *lines)
    if encounter.running:
        phases.enter(game, encounter.phase)
        note_absences(game)
        game.replaying = True  # So that it does not publish itself.
        if encounter.declaring:
            phases.call(game)
        advance(game)
        encounter.turn.held = True
    keep_time(game)
    return outcome_of(game), kept


def _without_the_hidden(encounter: Encounter) -> Encounter:
    seen = {c.id: c if c.played else replace(c, queued=None) for c in encounter.present}
    return replace(encounter, creatures=seen, next_id=0, adjustments=0, turn=replace(encounter.turn, posts=0))


def _replay(encounter: Encounter, entry: Entry, undoing: Game) -> Encounter | None:
    same_moment = (entry.turn, entry.stage) == (encounter.turn.number, encounter.stage)
    if not same_moment and not isinstance(entry.command, PERSONAL):
        return None
    game = Game(encounter.copy(), entry.actor, undoing.now, undoing.dice, replaying=True)
    # A character's dice are keyed by its id, so it must get the same one again.
    game.encounter.next_id = max(encounter.next_id, entry.next_id)
    try:
        RULES[type(entry.command)][0](game, entry.command)
    except Refusal:
        return None
    advance(game)
    return game.encounter


def _as_typed(entry: Entry) -> str:
    values = (value for value in astuple(entry.command)[1:] if value and not isinstance(value, tuple))
    words = [shorten(str(value), limits.TEXT) for value in values if not str(value).startswith("#")]
    return " ".join([RULES[type(entry.command)][1], *words])
