"""Every change to an encounter is decided here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from rules import commands as c
from rules.clock import ticking
from rules.clock.absences import note_absences
from rules.clock.keeping import keep_time
from rules.configuring import configure, only_seats, read_mode, read_setting
from rules.dice.keyed import Dice, KeyedDice
from rules.encounter import Encounter
from rules.events import Event, Line, readable
from rules.game import Checkpoint, Game
from rules.loose_rolls import roll_dice
from rules.map.laying import lay_map
from rules.orders import Orders
from rules.refusals import Refusal
from rules.roster import (
    adding,
    corrections,
    effects,
    health,
    initiative,
    joining,
    leaving,
    orders,
    sheets,
)
from rules.settings import Settings
from rules.text import clean_name
from rules.turns import declaring, directing, queueing, reacting, rulings
from rules.turns.advancing import advance

# What each command does, and its name in the words of an undo.
RULES: dict[type[c.Command], tuple[Callable[[Game, Any], None], str]] = {
    c.Join: (joining.join, "/join"),
    c.SaveSheet: (sheets.save_sheet, "/sheet"),
    c.GiveOrders: (orders.give_orders, "/orders"),
    c.Act: (declaring.act, "/act"),
    c.Withdraw: (queueing.withdraw, "Withdraw"),
    c.Repeat: (declaring.repeat, "Repeat"),
    c.Tap: (declaring.tap, "/act"),
    c.React: (reacting.react, "/react"),
    c.RollDice: (roll_dice, "/roll"),
    c.Configure: (configure, "/encounter settings"),
    c.Begin: (directing.begin, "/encounter begin"),
    c.End: (directing.end, "/encounter end"),
    c.Add: (adding.add, "/creature add"),
    c.Import: (adding.add_all, "/creature import"),
    c.Damage: (health.damage, "/creature damage"),
    c.Heal: (health.heal, "/creature heal"),
    c.Affect: (effects.affect, "/creature effect"),
    c.Rest: (health.rest, "/creature rest"),
    c.Correct: (corrections.correct, "/creature set"),
    c.Remove: (leaving.remove, "/creature remove"),
    c.Resolve: (directing.resolve, "/dm resolve"),
    c.Rule: (rulings.rule, "/dm rule"),
    c.Publish: (directing.publish, "/dm publish"),
    c.ShiftSide: (initiative.shift_side, "/dm initiative"),
    c.LayMap: (lay_map, "/encounter map"),
    c.Pause: (ticking.pause, "/encounter pause"),
    c.Resume: (ticking.resume, "/encounter resume"),
    c.Delivered: (ticking.delivered, "a delivery"),
    c.Suspend: (ticking.suspend, "the clock"),
    c.Tick: (ticking.tick, "the clock"),
}
PERSONAL = (c.Join, c.SaveSheet, c.GiveOrders, c.Withdraw)  # A player's survive any undo.
_AFTER_THE_END = (c.SaveSheet, c.GiveOrders, c.Rest)  # Characters outlast the encounter.
_BEYOND_UNDO = (c.RollDice, c.End, c.Pause, c.Resume, c.ClockCommand, c.Publish)  # The last makes its own checkpoint.


@dataclass(frozen=True, slots=True)
class Entry:
    """A player's command and its moment, kept so that an undo can apply it again."""

    actor: c.Actor
    command: c.Command
    turn: int
    stage: str
    next_id: int


@dataclass(frozen=True, slots=True)
class Outcome:
    encounter: Encounter
    events: tuple[Event, ...] = ()
    reply: tuple[Line, ...] = ()  # Already cut down to what the actor may read.
    tips: tuple[str, ...] = ()
    show_draft: bool = False
    checkpoints: tuple[Checkpoint, ...] = ()
    entry: Entry | None = None
    ticket: int | None = None  # Withdraws what was queued.


def start(
    dm: int, seed: str, name: str | None, mode: str | None, last: Encounter | None = None, deadline: str | None = None
) -> Encounter:
    """A new encounter, with the mode and settings of the channel's last one."""
    if last and last.phase != "ended":
        raise Refusal(f"{last.name} is still open in this channel. Its DM ends it with `/encounter end`.")
    mode = read_mode(mode or (last.mode if last else "group"))
    settings = last.settings if last else Settings()
    if deadline:
        settings = replace(settings, deadline=read_setting("deadline", deadline))
    hours = last.dm_orders if last and last.dm == dm else Orders()
    return Encounter(clean_name(name or "Encounter"), mode, dm, seed, settings=settings, dm_orders=hours)


def decide(
    encounter: Encounter, actor: c.Actor, command: c.Command, now: datetime, dice: Dice | None = None
) -> Outcome:
    """The next encounter and its events. Raises Refusal, and never changes its argument."""
    if isinstance(command, c.ClockCommand) and not encounter.running:
        return Outcome(encounter)
    game = Game(encounter.copy(), actor, now, dice or KeyedDice(encounter.seed))
    admit(game, command)
    by_dm = game.by_dm
    rule, label = RULES[type(command)]
    rule(game, command)
    entry = None
    if isinstance(command, _BEYOND_UNDO) or (isinstance(command, c.Configure) and only_seats(command)):
        pass
    elif by_dm and not isinstance(command, c.Join | c.GiveOrders):
        if game.encounter != encounter:
            game.checkpoints.insert(0, Checkpoint(encounter, f"the last {label}"))
    else:
        entry = Entry(actor, command, encounter.turn.number, encounter.stage, encounter.next_id)
    note_absences(game)
    advance(game)
    keep_time(game)
    return outcome_of(game, entry)


def admit(game: Game, command: c.Command) -> None:
    if command.prompt is not None or not isinstance(command, _AFTER_THE_END):
        require_open(game.encounter, command.prompt)
    if isinstance(command, c.DmCommand):
        require_dm(game.encounter, game.actor.user)


def require_dm(encounter: Encounter, user: int) -> None:
    if not encounter.is_dm(user):
        raise Refusal("Only the DM can do that. Ask them, or see what you can do with `/status`.")


def require_open(encounter: Encounter, prompt: int | None = None) -> None:
    if encounter.phase == "ended":
        raise Refusal("This encounter has ended. Open another with `/encounter start`.")
    if prompt not in (None, encounter.prompt):
        raise Refusal("That button belongs to a phase that has closed, so nothing changed. See `/status` for now.")


def outcome_of(game: Game, entry: Entry | None = None) -> Outcome:
    return Outcome(
        game.encounter,
        tuple(game.events),
        readable(game.reply, game.by_dm),
        tuple(dict.fromkeys(game.tips)),
        game.show_draft and game.encounter.running,
        tuple(game.checkpoints),
        entry,
        game.ticket,
    )
