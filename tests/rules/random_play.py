"""Seeded random fights. To cover more, add a line to phrases.py, or a function marked `@move`."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from random import Random
from typing import get_args, get_type_hints

from rules import commands as c
from rules.clock.schedule import due
from rules.engine import decide, start
from rules.refusals import Refusal
from rules.review import review
from rules.settings import Settings
from rules.turns.rulings import OUTCOMES
from rules.turns.waiting import waiting
from rules.undo import undo
from tests.rules.phrases import EFFECTS, NONSENSE, ORDERS, REACTIONS, SHEET, SHEET_CHANGES, STEPS

NOW = datetime(2030, 1, 1, tzinfo=UTC)
DM, STRANGER = 1, 9
PLAYERS = {"Vex": 2, "Bran": 3, "Wil": 4, "Éowyn": 4}
MONSTERS = ("Goblin", "Ogre", "Wolf", "Young Dragon")
SIDES = ("enemies", "enemies", "enemies", "party", "beasts")
SQUARES = ("a1", "b2", "c4")
EVERY_MODE = ("reactions", "typed_rolls", "monster_stats")
SETTINGS = [
    (name, value)
    for name, kind in get_type_hints(Settings).items()
    for value in ((True, False) if kind is bool else get_args(kind))
] + [("deadline", length) for length in ("off", "2s", "36h", "1 day")]


@dataclass(frozen=True)
class Undo:
    pass


class Table:
    """An encounter with the history that undo needs, kept as the bot's store keeps it.

    A Tick moves the time on: to the end of its outage, or else to when the clock is due.
    """

    def __init__(self, mode, seed=0):
        self.encounter = start(DM, f"seed {seed}", None, mode)
        self.checkpoints = []  # Each with the number of entries before it.
        self.entries = []
        self.now = NOW

    def submit(self, user, command):
        if isinstance(command, Undo):
            outcome = self._undo(c.Actor(user))
        else:
            if isinstance(command, c.Tick):
                self.now = max(self.now, command.awake_since or due(self.encounter) or self.now)
            outcome = decide(self.encounter, c.Actor(user), command, self.now)
            self.entries += [outcome.entry] * bool(outcome.entry)
        self.checkpoints += [(checkpoint, len(self.entries)) for checkpoint in outcome.checkpoints]
        self.encounter = outcome.encounter
        return outcome

    def attempt(self, user, command):
        try:
            return self.submit(user, command)
        except Refusal as refusal:
            return refusal

    def named(self, name):
        return next(creature for creature in self.encounter.creatures.values() if creature.name == name)

    def _undo(self, actor):
        checkpoint, before = self.checkpoints[-1] if self.checkpoints else (None, 0)
        outcome, self.entries[before:] = undo(self.encounter, actor, checkpoint, self.entries[before:], self.now)
        self.checkpoints.pop()
        return outcome


MOVES = {}


def move(weight):
    """Registers a function from (random, encounter) to (user, command)."""

    def register(function):
        MOVES[function] = weight
        return function

    return register


def opening(mode, seed):
    """The commands that fill an encounter and begin it."""
    random = Random(f"opening {mode} {seed}")
    for name in random.sample(list(PLAYERS), random.randint(2, 4)):
        yield join(random, None, name)
        if random.random() < 0.8:
            yield PLAYERS[name], c.SaveSheet("\n".join(SHEET), name)
    yield DM, c.Add("Ogre", ac=11, hp="59", initiative=random.randint(1, 20), sheet="; ".join(SHEET))
    yield add(random, None)
    settings = dict(random.sample([setting for setting in SETTINGS if setting[0] in EVERY_MODE], 2))
    if mode == "stack":
        settings |= {"stack_calls": ("round", "movement", "phase")[seed % 3], "reroll": seed % 2 == 0}
    else:
        settings["dice"] = random.choice(["open", "open", "sealed"])
    if seed % 3 == 2:
        settings["publish"] = "auto"
    yield DM, c.Configure(settings)
    if seed % 2:
        yield DM, c.LayMap(6, 6)
    yield DM, c.Begin()


def commands(table, seed, length):
    """Each is chosen for the encounter as the caller has left it."""
    random = Random(seed)
    for _ in range(length):
        (choose,) = random.choices(list(MOVES), list(MOVES.values()))
        user, command = choose(random, table.encounter)
        yield (random.choice([DM, STRANGER, *PLAYERS.values()]) if random.random() < 0.04 else user), command


def begun(mode, seed):
    table = Table(mode, seed)
    for user, command in opening(mode, seed):
        table.submit(user, command)
    return table


def dm_moves_on(encounter, random):
    """What a DM who waits for nobody does next."""
    if not encounter.running:
        return c.Begin()
    if encounter.declaring:
        return c.Resolve()
    for question in review(encounter, DM).questions:
        return c.Rule(f"#{question.creature}", random.choice(question.outcomes), question.step)
    return c.Publish()


def _maybe(random, *values):
    return random.choice([None, *values])


def _pick(random, creatures):
    return random.choice(creatures) if creatures else None


def _name(random, creatures):
    return random.choice(creatures).name if creatures and random.random() < 0.98 else random.choice(NONSENSE)


def _owner(creature):
    return (creature and creature.controller) or DM


def _text(random, encounter, creature, templates, most):
    everyone, side = encounter.present, creature and creature.side
    text = "; ".join(
        random.choice(templates).format(
            foe=_name(random, [other for other in everyone if other.side != side and not other.dead][:2]),
            ally=_name(random, [other for other in everyone if other.side == side]),
            other=_name(random, everyone),
            square=random.choice(SQUARES),
            effect=random.choice(EFFECTS).format(other=_name(random, everyone)),
        )
        for _ in range(random.randint(1, most))
    )
    if random.random() < 0.08:
        cut = random.randrange(len(text))
        return text[:cut] + random.choice(NONSENSE) + text[cut + random.randint(0, 6) :]
    return text


@move(55)
def play_on(random, encounter):
    creature = _pick(random, waiting(encounter))
    if encounter.mode == "block" and encounter.declaring and encounter.turn.declarations and random.random() < 0.4:
        return DM, c.Publish()  # An opening.
    if not creature or random.random() < 0.1:
        return DM, dm_moves_on(encounter, random)
    return (act if encounter.declaring else react)(random, encounter, creature)


@move(6)
def act(random, encounter, creature=None):
    creature = creature or _pick(random, random.choice([encounter.acting, encounter.acting, encounter.present]))
    text = _text(random, encounter, creature, STEPS, 3)
    return _owner(creature), c.Act(text, creature and creature.name, random.choice(["", "Have at you!"]))


@move(5)
def react(random, encounter, creature=None):
    creature = creature or _pick(random, encounter.present)
    text = _text(random, encounter, creature, random.choice([REACTIONS, REACTIONS, REACTIONS, STEPS]), 1)
    return _owner(creature), c.React(text, creature and creature.name)


@move(3)
def tap(random, encounter):
    prompt = encounter.prompt - (random.random() < 0.2)
    buttons = [c.Repeat(prompt=prompt), c.Tap("dodge", prompt=prompt), c.Tap("pass", prompt=prompt)]
    return _owner(_pick(random, encounter.acting)), random.choice(buttons)


@move(2)
def join(random, encounter, name=None):
    name = name or random.choice(list(PLAYERS))
    numbers = _maybe(random, 12, 15, 18), _maybe(random, 8, 25, 40), _maybe(random, -1, 3), _maybe(random, 10, 15.5)
    return PLAYERS[name], c.Join(name, *numbers, _maybe(random, "5", "-3, 2"), _maybe(random, *SQUARES))


@move(2)
def add(random, encounter):
    return DM, c.Add(
        random.choice(MONSTERS),
        count=random.choice([1, 1, 2]),
        side=random.choice(SIDES),
        ac=_maybe(random, 10, 13, 15),
        hp=_maybe(random, "1", "7", "4d8"),
        init_bonus=_maybe(random, 2),
        initiative=_maybe(random, 10, 20),
        squad=_maybe(random, None, "pack"),
        hidden=random.random() < 0.15,
        surprised=random.random() < 0.15,
        square=_maybe(random, *SQUARES),
        sheet=random.choice(["", "; ".join([*SHEET, *random.sample(SHEET_CHANGES, 2)])]),
    )


@move(1)
def bring_in(random, encounter):
    book = "\n".join(SHEET)
    adds = [replace(add(random, encounter)[1], book=book, book_hp="2d6") for _ in range(random.randint(1, 2))]
    return DM, c.Import(0, tuple(adds))


@move(3)
def save_sheet(random, encounter):
    creature, whole = _pick(random, encounter.present), random.random() < 0.2
    text = _text(random, encounter, creature, SHEET if whole else SHEET_CHANGES, 3)
    return _owner(creature), c.SaveSheet(text, creature and creature.name, whole)


@move(4)
def give_orders(random, encounter):
    creature = _pick(random, [creature for creature in encounter.present if creature.played])
    options = ORDERS | {"default": [_text(random, encounter, creature, STEPS, 2)], "delegate": [2, 3, STRANGER]}
    chosen = {name: random.choice(options[name]) for name in random.sample(list(options), 2)}
    if random.random() < 0.15:
        return DM, c.GiveOrders(timezone=random.choice(ORDERS["timezone"]), quiet=random.choice(ORDERS["quiet"]))
    return _owner(creature), c.GiveOrders(creature and creature.name, **chosen)


@move(2)
def withdraw(random, encounter):
    creature = _pick(random, [creature for creature in encounter.present if creature.queued])
    return _owner(creature), c.Withdraw(creature.queued.posted if creature else 0)


@move(14)
def keep_time(random, encounter):
    wait = encounter.wait
    if not wait.delivered or random.random() < 0.05:
        return c.CLOCK.user, c.Delivered(wait.prompt - (random.random() < 0.1))
    outage = (wait.since or NOW) + timedelta(hours=random.randint(1, 60))
    return c.CLOCK.user, c.Tick(outage if random.random() < 0.2 else None)


@move(2)
def pause(random, encounter):
    if random.random() < 0.25:
        return c.CLOCK.user, c.Suspend()
    return DM, c.Resume() if encounter.paused or random.random() < 0.4 else c.Pause()


@move(5)
def affect(random, encounter):
    creature = _pick(random, encounter.present)
    who, text = _name(random, [creature] * bool(creature)), _text(random, encounter, creature, EFFECTS, 2)
    given, taken = c.Affect(who, text), c.Affect(who, random.choice([text, "all", "concentration"]), remove=True)
    return _owner(creature), random.choice([given, given, given, taken, c.Affect(who, "concentrating"), c.Rest(who)])


@move(5)
def correct(random, encounter):
    changes = {
        "name": [*MONSTERS, "Grix"], "ac": [0, 14], "hp": [0, 9], "max_hp": [5, 50], "initiative": [3, 15.5],
        "side": SIDES, "squad": ["pack", "none"], "square": [*SQUARES, "none"], "hidden": [True, False, False],
        "surprised": [True, False], "state": ["up", "dying", "stable", "dead"], "controller": [DM, 2],
    }  # fmt: skip
    chosen = {name: random.choice(changes[name]) for name in random.sample(list(changes), random.randint(1, 2))}
    return DM, c.Correct(_name(random, list(encounter.creatures.values())), **chosen)


@move(5)
def adjust(random, encounter):
    who = random.choice([*[_name(random, encounter.present)] * 12, *SIDES[-3:]])
    amount = random.choice(["3", "30", "2d6+1", "1d4-5", random.choice(NONSENSE)])
    changes = [c.Damage(who, amount, _maybe(random, "fire")), c.Heal(who, amount, random.random() < 0.3)]
    return DM, random.choice([*changes, *changes, c.Remove(who)])


@move(5)
def rule(random, encounter):
    who = _name(random, encounter.among(encounter.turn.declarations))
    target = _maybe(random, None, None, _name(random, encounter.present))
    return DM, c.Rule(who, random.choice(list(OUTCOMES)), _maybe(random, 1, 2), target, _maybe(random, None, None, 9))


@move(2)
def configure(random, encounter):
    return DM, c.Configure(dict(random.sample(SETTINGS, random.choice([1, 1, 2]))))


@move(1)
def lay_map(random, encounter):
    sizes = (4, 4, 9, 52, 53)
    return DM, c.LayMap(_maybe(random, *sizes), _maybe(random, *sizes), off=random.random() < 0.2)


@move(4)
def take_back(random, encounter):
    return DM, Undo()


@move(2)
def out_of_place(random, encounter):
    return DM, random.choice([c.Begin(), c.Resolve(), c.Publish("Dust settles."), c.Publish(digest="old")])


@move(1)
def shift_side(random, encounter):
    return DM, c.ShiftSide(random.choice(SIDES), random.randint(-9, 9))


@move(1)
def roll_dice(random, encounter):
    return DM, c.RollDice(random.choice(["2d20kh1", random.choice(NONSENSE)]), random.random() < 0.5)


@move(0.05)
def end(random, encounter):
    return DM, c.End()
