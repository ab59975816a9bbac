"""What one viewer may know. A field is secret until it is copied here."""

from dataclasses import dataclass
from datetime import UTC, datetime

from rules.commands import Actor
from rules.configuring import settings_shown
from rules.creature import Creature, State
from rules.dice.keyed import Dice, KeyedDice
from rules.encounter import Encounter, Phase
from rules.events import Line, readable
from rules.game import Game
from rules.language.sheets import sheet_lines
from rules.map.scene import Scene
from rules.map.staging import scene_now
from rules.modes import mode_of
from rules.modes.mode import Standing
from rules.refusals import Refusal
from rules.resolution.effects import duration
from rules.resolution.readings import declaration_lines
from rules.roster.numbers import page_of
from rules.steps import Declaration
from rules.turns.speakers import chosen_creatures
from rules.turns.waiting import waiting


@dataclass(frozen=True, slots=True)
class ActionView:
    name: str
    text: str
    kind: str  # A step's kind, or `rider`.
    reaction: bool
    left: int | None


@dataclass(frozen=True, slots=True)
class CreatureView:
    id: int
    name: str
    side: str
    squad: str
    controller: int | None
    mine: bool
    delegated: bool  # To the viewer.
    initiative: float | None
    state: State
    health: str
    square: str | None
    hidden: bool
    stances: tuple[str, ...]
    effects: tuple[tuple[str, str], ...]  # Each name, and how long it lasts.
    death_saves: tuple[int, int]  # Successes and failures.
    actions: tuple[ActionView, ...]
    ac: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    wounds: int | None = None


@dataclass(frozen=True, slots=True)
class View:
    viewer: int | None
    is_dm: bool
    name: str
    mode: str
    dm: int
    co_dm: int | None
    settings: dict[str, str]
    round: int
    phase: Phase
    prompt: int
    turn: str
    creatures: dict[int, CreatureView]
    standings: tuple[Standing, ...]
    scores: dict[str, float | None]
    acting: tuple[int, ...]
    waiting: tuple[int, ...]
    handed_back: tuple[str, ...]
    secret_rolls: tuple[str, ...]
    deadline: datetime | None
    paused: bool
    scene: Scene | None
    tickets: dict[int, str]  # The viewer's queued turns, each with a creature's name.


def view(encounter: Encounter, viewer: int | None) -> View:
    """A viewer of None is the table at large."""
    dm, mode, awaited = encounter.is_dm(viewer), mode_of(encounter), waiting(encounter)
    seen = list(encounter.creatures.values()) if dm else encounter.present
    return View(
        viewer=viewer,
        is_dm=dm,
        name=encounter.name,
        mode=encounter.mode,
        dm=encounter.dm,
        co_dm=encounter.co_dm,
        settings=settings_shown(encounter),
        round=encounter.round,
        phase=encounter.phase,
        prompt=encounter.prompt,
        turn=mode.title(encounter),
        creatures={creature.id: _creature_view(encounter, creature, viewer) for creature in seen},
        standings=tuple(mode.standings(encounter)),
        scores={side: mode.score(encounter, side) for side in dict.fromkeys(creature.side for creature in seen)},
        acting=tuple(creature.id for creature in encounter.acting) if encounter.running else (),
        waiting=tuple(creature.id for creature in awaited),
        handed_back=tuple(item.text for item in encounter.handed_back if item.user == viewer),
        secret_rolls=encounter.secret_rolls if dm else (),
        deadline=encounter.wait.deadline,
        paused=encounter.paused and encounter.running,
        scene=scene_now(encounter),
        tickets={queued.posted: creature.name for creature, queued in reversed(_queued(encounter, viewer))},
    )


def own_declarations(encounter: Encounter, viewer: int, dice: Dice | None = None) -> tuple[Line, ...]:
    """What the viewer's creatures have declared, and is not yet published."""
    dice = dice or KeyedDice(encounter.seed)
    lines = [
        line
        for declared in (encounter.turn.declarations, encounter.turn.reactions)
        for creature in encounter.among(declared)
        if is_mine(encounter, creature, viewer)
        for line in declaration_lines(encounter, dice, creature, declared[creature.id])
    ]
    if queued := _queued(encounter, viewer):
        lines.append(Line("Queued for the next turn:", style="aside"))
        lines += [line for c, said in queued for line in declaration_lines(encounter, dice, c, said, unrolled=True)]
    return readable(lines, encounter.is_dm(viewer))


def sheet_text(encounter: Encounter, viewer: int, named: str | None) -> tuple[int, str, str]:
    """The id, name and whole sheet of the creature that the viewer means."""
    game = Game(encounter, Actor(viewer), datetime.min.replace(tzinfo=UTC), KeyedDice(encounter.seed))
    creature, *others = chosen_creatures(game, named)
    if others:
        raise Refusal("The form edits one sheet. Name one creature in `as`, or give `text` for all of them.")
    return creature.id, creature.name, "\n".join(sheet_lines(page_of(creature)))


def _queued(encounter: Encounter, viewer: int | None) -> list[tuple[Creature, Declaration]]:
    living = (c for c in encounter.present if not c.dead and encounter.running)
    return [(c, c.queued) for c in living if c.queued and (is_mine(encounter, c, viewer) or is_delegated(c, viewer))]


def is_delegated(creature: Creature, viewer: int | None) -> bool:
    return viewer is not None and creature.played and creature.orders.delegate == viewer


def is_mine(encounter: Encounter, creature: Creature, viewer: int | None) -> bool:
    return creature.controller == viewer if creature.played else encounter.is_dm(viewer)


def _creature_view(encounter: Encounter, creature: Creature, viewer: int | None) -> CreatureView:
    stances = {"surprised": creature.surprised, "dodging": creature.dodging, "ready": creature.ready}
    known = encounter.is_dm(viewer) or not encounter.is_secret(creature)
    stances["concentrating"] = known and creature.concentrating
    stances["away"] = creature.away
    may_use = encounter.is_dm(viewer) or is_mine(encounter, creature, viewer) or is_delegated(creature, viewer)
    actions = (
        ActionView(a.name, a.text, "rider" if a.rider else a.step.kind, a.reaction, creature.uses_left(a))
        for a in creature.sheet.actions * may_use
    )
    return CreatureView(
        id=creature.id,
        name=creature.name,
        side=creature.side,
        squad=creature.squad,
        controller=creature.controller,
        mine=is_mine(encounter, creature, viewer),
        delegated=is_delegated(creature, viewer),
        initiative=creature.initiative,
        state=creature.state,
        health=creature.health,
        square=creature.square,
        hidden=creature.hidden,
        stances=tuple(name for name, holds in stances.items() if holds and creature.up),
        effects=tuple({borne.effect.name: duration(encounter, borne) for borne in creature.effects}.items()),
        death_saves=(creature.death_successes, creature.death_failures),
        actions=tuple(actions),
        ac=creature.ac if known else None,
        hp=creature.hp if known else None,
        max_hp=creature.max_hp if known else None,
        temp_hp=creature.temp_hp if known else None,
        wounds=creature.wounds if known else None,
    )
