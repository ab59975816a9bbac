"""What the passing of time does: nudges, deadlines, and the DM's pause."""

from dataclasses import replace

from rules.clock.absences import MISSES, note_absences
from rules.clock.calendar import quiet_around
from rules.clock.keeping import run_for
from rules.clock.schedule import after, between, deadline_on_delivery, hours_of, nudges
from rules.commands import Delivered, Pause, Resume, Suspend, Tick
from rules.events import Announced, Awaited, Line, Nudged, Recounted
from rules.game import Game
from rules.refusals import Refusal
from rules.resolution.drafting import draft_of
from rules.text import listing
from rules.turns.declaring import require_running
from rules.turns.defaults import take_defaults
from rules.turns.waiting import by_person, waiting


def delivered(game: Game, command: Delivered) -> None:
    encounter = game.encounter
    if deadline_on_delivery(encounter, command.wait, game.now) not in (None, encounter.wait.deadline):
        run_for(encounter, game.now, encounter.settings.deadline)
    if encounter.wait.prompt == command.wait:
        encounter.wait = replace(encounter.wait, delivered=True)


def tick(game: Game, command: Tick) -> None:
    encounter, deadline = game.encounter, game.encounter.wait.deadline
    if not encounter.wait.delivered:
        return
    if deadline and command.awake_since and deadline <= command.awake_since:
        run_for(encounter, game.now, encounter.settings.deadline / 4)
        encounter.wait = replace(encounter.wait, nudged=())
        game.emit(Announced, Line("I was offline at the deadline, so it has moved to", at=encounter.wait.deadline))
    elif deadline and deadline <= game.now:
        _expire(game)
        return
    _nudge(game)


def pause(game: Game, command: Pause) -> None:
    encounter = game.encounter
    require_running(game)
    if encounter.paused:
        raise Refusal("The clock is already paused. Restart it with `/encounter resume`.")
    encounter.paused = True
    if end := encounter.wait.deadline or encounter.wait.nudge_at:
        run_for(encounter, game.now, between(encounter, game.now, end))
    _announce(game, Line("The clock is paused. You may still play, and nobody is nudged or timed out."))


def suspend(game: Game, command: Suspend) -> None:
    if not game.encounter.paused:
        pause(game, Pause())


def resume(game: Game, command: Resume) -> None:
    encounter = game.encounter
    if not encounter.paused:
        raise Refusal("The clock is not paused. Stop it with `/encounter pause`.")
    encounter.paused = False
    run_for(encounter, game.now, max(encounter.wait.left or 0, encounter.settings.deadline / 4))
    deadline = encounter.wait.deadline
    _announce(game, Line("The clock runs again." + " The deadline is" * bool(deadline), at=deadline))


def _announce(game: Game, line: Line) -> None:
    game.reply.append(line)
    game.emit(Announced, line)


def _nudge(game: Game) -> None:
    encounter, wait = game.encounter, game.encounter.wait
    users = tuple(user for user, at in nudges(encounter).items() if at <= game.now)
    # A nudge can come late, after an outage or a change of hours. It still wakes nobody.
    awake = [user for user in users if not quiet_around(game.now, hours_of(encounter, user))]
    if wait.players:
        encounter.wait = replace(wait, nudged=wait.nudged + users)
    elif users:
        following = after(encounter, game.now, encounter.settings.deadline) if awake else game.now
        encounter.wait = replace(wait, nudged=(*wait.nudged, *awake), nudge_at=following)
    if awake:
        people = by_person(encounter, waiting(encounter)) or (Awaited(encounter.dm, ()),)
        late = tuple(person for person in people if person.user in awake)
        game.emit(Nudged, awaited=late, declaring=encounter.declaring, deadline=wait.deadline)


def _expire(game: Game) -> None:
    encounter = game.encounter
    silent = [creature for creature in waiting(encounter) if creature.played]
    if encounter.declaring:
        lines = take_defaults(game, silent)
    else:
        asks = draft_of(encounter, game.dice).asks
        encounter.turn.answered += tuple(ask.about for creature in silent for ask in asks.get(creature.id, ()))
        lines = [Line("has any save rolled, and takes no reaction (automatic).", c.name) for c in silent]
    for creature in silent:
        creature.missed += 1
    note_absences(game)
    if gone := listing(creature.name for creature in silent if creature.away):
        lines.append(Line(f"Away until they next act, after {MISSES} missed deadlines: {gone}.", style="aside"))
    second_chance = " Until it is published, /act replaces an automatic turn." * (encounter.phase == "declare")
    game.emit(Recounted, Line(f"The deadline has passed.{second_chance}", style="aside"), *lines)
