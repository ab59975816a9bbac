"""What holds in every mode, whatever people do. A failure names its seed, which plays the same fight again."""

import re
from collections import Counter
from copy import copy
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from bot.render.board import board_pages
from bot.render.export import export_files
from bot.render.posts import posts_for
from bot.store import codec
from rules import commands as c
from rules.clock.schedule import due
from rules.dice.keyed import KeyedDice
from rules.engine import RULES, decide
from rules.events import logged
from rules.map.staging import scene_now
from rules.modes import MODES
from rules.refusals import Refusal
from rules.resolution.readings import Reading
from rules.turns.waiting import waiting
from rules.views import own_declarations, view
from tests.rules.phrases import SHEET
from tests.rules.random_play import DM, NOW, PLAYERS, Table, Undo, begun, commands, dm_moves_on, opening

pytestmark = pytest.mark.parametrize("mode", MODES)
SEEDS = range(1, 4)  # One for each value of stack_calls.
MORE_SEEDS = range(6)


def each_seed(test):
    return pytest.mark.parametrize("seed", SEEDS)(test)


def fork(table):
    twin = copy(table)
    twin.checkpoints, twin.entries = list(table.checkpoints), list(table.entries)
    return twin


def test_random_play_gets_deep(mode):
    phases, tried, rounds, accepted, borne = Counter(), set(), [], [], Counter()
    for seed in MORE_SEEDS:
        table = begun(mode, seed)
        for user, command in commands(table, seed, 120):
            accepted.append(not isinstance(table.attempt(user, command), Refusal))
            tried.add(type(command))
            phases[table.encounter.phase] += 1
            phases["after a publication"] += (
                table.encounter.phase == "declare" and table.encounter.turn.publications > 0
            )
            for state in ("effects", "concentrating", "used"):
                borne[state] += any(getattr(creature, state) for creature in table.encounter.present)
        rounds.append(table.encounter.round)
    expected = ["declare", "resolve", *["final", "final_resolve"] * MODES[mode].refunds]
    expected += ["after a publication"] * (mode in ("block", "stack"))
    assert all(phases[phase] >= 5 for phase in expected), phases
    assert sum(reached >= 3 for reached in rounds) >= len(rounds) / 2, rounds
    assert min(borne.values()) >= 25, borne
    assert 0.5 < sum(accepted) / len(accepted) < 0.95
    assert tried | {c.End} == {*RULES, Undo}


@pytest.mark.parametrize("seed", [0, *SEEDS])
def test_any_commands_give_a_state_or_a_refusal(mode, seed):
    table = begun(mode, seed) if seed % 4 else Table(mode, seed)
    saved = codec.encode(table.encounter)
    for user, command in commands(table, seed, 120):
        before = table.encounter
        outcome = table.attempt(user, command)
        assert codec.encode(before) == saved, f"{command} changed its argument"
        if isinstance(outcome, Refusal):
            assert str(outcome)
            continue
        saved = codec.encode(table.encounter)
        assert codec.decode(saved) == table.encounter
        if outcome.entry:
            kept = codec.decode_entry(codec.encode_entry(outcome.entry))
            assert kept == outcome.entry or "\\ud800" in repr(outcome.entry)
        assert all(len(post.content) <= 2000 for post in posts_for(1, outcome.events))
        assert board_pages(view(table.encounter, user))
        for creature in table.encounter.creatures.values():
            assert creature.hp is None or (0 <= creature.hp <= creature.max_hp and creature.up == (creature.hp > 0))
            assert creature.up or not creature.concentrating, command


def with_secrets(encounter, command, version):
    """The command with one of two sets of monster numbers, between which no result can tell."""
    if isinstance(command, c.Add):
        return replace(
            command,
            ac=(1 if (command.ac or 0) < 14 else 90) + version,
            hp=str(100_000 * (1 + version)),
            init_bonus=50 + version * (encounter.mode != "stack"),  # Its rerolled totals are public.
            initiative=command.initiative or 12,
            sheet=secret_sheet(command.sheet, version),
        )
    monsters = [creature.name for creature in encounter.present if not creature.character]
    if isinstance(command, c.SaveSheet) and command.creature in monsters:
        return replace(command, text=secret_sheet("; ".join(SHEET), version))
    if isinstance(command, c.Act | c.React) and version and ":" not in command.text and command.creature in monsters:
        same_totals = re.sub(r"(?<=\w) \+5 1d8\+3(?= |;|$)", " +2+3 1d8+1+2", command.text)
        return replace(command, text=same_totals) if _reads_alike(encounter, command, same_totals) else command
    return command


def secret_sheet(text, version):
    """Bonuses written another way, and defences and actions that the fight never calls on."""
    if not version:
        return text
    unseen = "speed 55; resist psychic; immune thunder; vulnerable necrotic; zap: +9 9d9 uses 4"
    return f"{text.replace('+5 1d8+3', '+2+3 1d8+1+2')}; {unseen}"


def _reads_alike(encounter, command, text):
    """Prose is shown word for word, so only the numbers of real attacks are secret."""
    try:
        turn = decide(encounter, c.Actor(DM), replace(command, text=text), NOW).encounter.turn
    except Refusal:
        return False
    return not any("+" in step.note for id in encounter.creatures for step in turn.steps_of(id))


def tells_secrets(command):
    match command:
        case c.Configure():
            return command.changes.get("monster_stats") == "open"
        case c.Correct():
            return any(value is not None for value in (command.controller, command.ac, command.hp, command.max_hp))
    return False


def seen_by_players(table, user, outcome):
    if isinstance(outcome, Refusal):
        return str(outcome) if user != DM else "refused"
    player = PLAYERS["Vex"]
    return (
        (outcome.reply, outcome.tips) if user != DM else None,
        posts_for(1, outcome.events),
        export_files(view(table.encounter, player), logged(outcome.events)),
        view(table.encounter, player),
        own_declarations(table.encounter, player),
    )


@each_seed
def test_monsters_numbers_change_nothing_that_players_see(mode, seed):
    tables, differed = (Table(mode, seed), Table(mode, seed)), False
    for script in (opening(mode, seed), commands(tables[0], seed, 80)):
        for user, command in script:
            # A ticket follows the words queued, and the DM's differ between the two tables.
            if not tells_secrets(command) and not (user == DM and isinstance(command, c.Withdraw)):
                first, second = (
                    seen_by_players(table, user, table.attempt(user, with_secrets(table.encounter, command, version)))
                    for version, table in enumerate(tables)
                )
                assert first == second, command
                differed |= tables[0].encounter != tables[1].encounter
    assert differed


@each_seed
def test_hidden_creatures_change_nothing_that_players_see(mode, seed):
    plain, haunted = Table(mode, seed), Table(mode, seed)
    # Dice are keyed by id, so these take ids that the others will never want.
    haunted.encounter.next_id = 1000
    haunted.submit(DM, c.Add("Lurker", count=2, side="shadows", ac=12, hp="9", initiative=30, hidden=True, square="c4"))
    haunted.submit(DM, c.Add("Ogre Mage", hidden=True, square="a1"))
    haunted.encounter.next_id, haunted.checkpoints = 1, []
    for script in (opening(mode, seed), commands(plain, seed, 80)):
        for user, command in script:
            # The DM, who sees them, could name them.
            if user != DM or not re.search("Lurker|enemies'(?=, amount|\\))", repr(command)):
                first, second = (seen_by_players(t, user, t.attempt(user, command)) for t in (plain, haunted))
                assert first == second, command
    assert haunted.named("Ogre Mage").hidden


def test_declarations_not_yet_shown_change_nothing_on_the_map(mode):
    withheld = 0
    for seed in SEEDS:
        table = begun(mode, seed)
        table.submit(DM, c.LayMap())
        for user, command in commands(table, seed, 80):
            table.attempt(user, command)
            encounter, turn = table.encounter, table.encounter.turn
            shown = {id: declaration for id, declaration in turn.declarations.items() if declaration.shown}
            creatures = {id: replace(creature, queued=None) for id, creature in encounter.creatures.items()}
            bare = replace(encounter, creatures=creatures, turn=replace(turn, declarations=shown))
            assert view(encounter, DM).scene == scene_now(bare), f"seed {seed}, after {command}"
            withheld += bool(encounter.grid) and bare != encounter
    assert withheld > 5


def fight_of(encounter):
    """Without what an undo makes fresh, or leaves alone as being outside the fight."""
    turn = replace(encounter.turn, held=False, dm_called=False, thread=0, asked=frozenset(encounter.turn.asked))
    creatures = {id: replace(one, orders=None, missed=0, away=False) for id, one in encounter.creatures.items()}
    fight = replace(encounter, turn=turn, creatures=creatures, wait=None, pace=None, paused=False, dm_orders=None)
    return replace(fight, prompt=0, loose_rolls=0, secret_rolls=(), handed_back=())


@each_seed
def test_undo_restores_exactly_and_redoing_gives_the_same(mode, seed):
    table, earlier = begun(mode, seed), []
    for index, (user, command) in enumerate(commands(table, seed, 80)):
        if index < 40:
            table.attempt(user, command)
        elif not isinstance(command, Undo | c.Join | c.SaveSheet | c.GiveOrders | c.End | c.ClockCommand):
            before, depth = table.encounter, len(table.checkpoints)
            table.attempt(DM, command)
            if len(table.checkpoints) > depth:
                earlier.append((depth, before, command, table.encounter))
    assert earlier or table.encounter.phase == "ended"
    for depth, before, command, after in reversed(earlier):
        prompt = table.encounter.prompt
        while len(table.checkpoints) > depth:
            table.submit(DM, Undo())
        assert fight_of(table.encounter) == fight_of(before), command
        unseen = isinstance(command, c.Damage | c.Heal | c.Correct | c.Add) and before.present == after.present
        unseen |= isinstance(command, c.Withdraw)  # Of the DM's own queued turn.
        assert table.encounter.prompt > prompt or not before.running or unseen, command
        again = fork(table).submit(DM, replace(command, prompt=None)).encounter
        # After an undo, a turn no longer publishes by itself.
        apart = (again.turn.number, again.turn.publications) != (after.turn.number, after.turn.publications)
        assert apart or again.creatures == after.creatures, command


def changes_the_order(command):
    if isinstance(command, c.Import):
        return any(map(changes_the_order, command.adds))
    if isinstance(command, c.Add):
        return bool(command.squad and command.initiative)  # It moves those already in the squad.
    if isinstance(command, c.Correct):
        return any(value is not None for value in (command.side, command.squad, command.initiative, command.hidden))
    return isinstance(command, Undo | c.ShiftSide) or (isinstance(command, c.Configure) and "reroll" in command.changes)


def test_between_two_turns_of_a_creature_each_opponent_gets_one(mode):
    checked = 0
    for seed in MORE_SEEDS:
        table = begun(mode, seed)
        members, living, sides = {}, {}, {}
        for user, command in commands(table, seed, 400 if mode == "classic" else 150):
            if not changes_the_order(command):
                table.attempt(user, command)
            encounter = table.encounter
            now = {creature.id for creature in encounter.present if not creature.dead}
            members[encounter.turn.number] = set(encounter.turn.members)
            living[encounter.turn.number] = living.get(encounter.turn.number, now) & now
            sides |= {creature.id: creature.side for creature in encounter.present}
        for id, side in sides.items():
            for first, second in pairwise(number for number in members if id in members[number]):
                # A turn that resolved by itself was never seen, and a newcomer may have to wait for its first.
                throughout = set.intersection(*(living.get(number, set()) for number in range(first, second + 1)))
                entered = set().union(*(members[number] for number in members if number <= first))
                for other in throughout & entered if id in throughout else ():
                    if sides[other] != side:
                        turns = sum(other in members[number] for number in range(first + 1, second + 1))
                        assert turns == 1, f"seed {seed}: #{other} between turns {first} and {second} of #{id}"
                        checked += 1
    assert checked > 25


def first_attack_dice(encounter, creature):
    """The faces that the DM would be shown on replacing the creature's declaration with an attack."""
    command = c.Act(f"attack #{encounter.present[0].id} +0 1d1000 adv", f"#{creature.id}")
    outcome = decide(encounter, c.Actor(DM), command, NOW)
    reply = " ".join(map(str, outcome.reply))
    if encounter.mode == "stack":  # Its dice are sealed, so look under the seal.
        reading = Reading(outcome.encounter, KeyedDice(encounter.seed), creature, secret=False, sealed=False)
        reply = reading.of(outcome.encounter.turn.steps_of(creature.id)[0])
    return re.search(r"d20 adv \((\d+), (\d+)\).*?1d1000 \((\d+)\)", reply).groups()


@each_seed
def test_no_edit_or_undo_rerolls_a_die(mode, seed):
    table, faces, looks = begun(mode, seed), {}, 0
    if mode != "stack":
        table.submit(DM, c.Configure({"dice": "open"}))
    table.checkpoints.clear()
    for user, command in commands(table, seed, 60):
        encounter = table.encounter
        able = [creature for creature in encounter.acting if creature.can_act]
        if able and encounter.phase in ("declare", "resolve") and not encounter.turn.publications:
            rolled = first_attack_dice(encounter, able[0])
            assert faces.setdefault((able[0].id, able[0].turns), rolled) == rolled
            looks += 1
        if not isinstance(command, c.Configure | c.End):
            table.attempt(user, command)
    assert looks > len(faces) == len(set(faces.values()))


@each_seed
def test_undoing_the_beginning_rerolls_no_initiative(mode, seed):
    table = begun(mode, seed)
    rolled = {creature.name: creature.initiative for creature in table.encounter.present}
    while table.encounter.running:
        table.submit(DM, Undo())
    table.submit(DM, c.RollDice("d20"))
    table.submit(DM, c.Begin())
    assert {creature.name: creature.initiative for creature in table.encounter.present} == rolled


@each_seed
def test_a_fight_is_never_stuck(mode, seed):
    table, random = begun(mode, seed), Random(seed)
    for index, (user, command) in enumerate(commands(table, seed, 100)):
        table.attempt(user, command)
        encounter = table.encounter
        if index % 3 or not encounter.running:
            continue
        for creature in waiting(encounter)[:1]:
            answer = (c.Act if encounter.declaring else c.React)("pass", f"#{creature.id}")
            after = fork(table).submit(creature.controller or DM, answer).encounter
            assert after.prompt > encounter.prompt or creature.id not in [other.id for other in waiting(after)]
        alone = fork(table)
        for _ in range(60):
            if alone.submit(DM, dm_moves_on(alone.encounter, random)).encounter.turn.number > encounter.turn.number:
                break
        assert alone.encounter.turn.number > encounter.turn.number


def test_a_tick_given_twice_acts_once_and_leaves_nothing_overdue(mode):
    acted = 0
    for seed in SEEDS:
        table, random = begun(mode, seed), Random(seed)
        for user, command in commands(table, seed, 80):
            table.attempt(user, command)
            encounter = decide(table.encounter, c.CLOCK, c.Delivered(table.encounter.prompt), table.now).encounter
            now = max(table.now, due(encounter) or table.now) + timedelta(hours=random.choice([0, 0, 3, 9, 100]))
            tick = c.Tick(random.choice([None, None, now]))
            first = decide(encounter, c.CLOCK, tick, now)
            second = decide(first.encounter, c.CLOCK, tick, now)
            assert (second.encounter, second.events) == (first.encounter, ()), f"seed {seed}, after {command}"
            assert (due(first.encounter) or now + timedelta(1)) > now, f"seed {seed}, after {command}"
            acted += bool(first.events)
    assert acted > 50
