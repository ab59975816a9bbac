"""The DM corrects anything about a creature."""

from rules.commands import Correct
from rules.creature import Creature
from rules.events import Line
from rules.game import Game
from rules.language.squares import read_square
from rules.map.bounds import on_grid
from rules.orders import Orders
from rules.refusals import Refusal
from rules.resolution.effects import falter
from rules.roster.arrivals import arrive, team_name
from rules.roster.initiative import give_initiative, roll_missing
from rules.roster.leaving import withdraw
from rules.roster.numbers import in_range, numbers_of
from rules.text import clean_name, fold, key, listing, number
from rules.turns.speakers import visible_names

_NONE = ("none", "off", "-")


def correct(game: Game, command: Correct) -> None:
    creatures = visible_names(game).several(command.who)
    if command == Correct(command.who):
        raise Refusal("Say what to change, as in `/creature set who:Ogre hp:30`.")
    if command.name and len(creatures) > 1:
        raise Refusal("Only one creature can take a name. Give one in `who`.")
    lines = []
    for creature in creatures:
        before = creature.copy()
        _set_identity(game, creature, command)
        _set_health(creature, command)
        lines.append(_report(game, before, creature))
        if (ended := falter(game.encounter, creature)) and not creature.hidden:
            lines.append(Line(ended.strip()))
        if creature.hidden and not before.hidden:
            withdraw(game, creature)
        elif before.hidden and not creature.hidden:
            lines += arrive(game, [creature])
        elif game.encounter.running and creature.squad != before.squad:
            roll_missing(game)
    game.confirm(*lines)


def _set_identity(game: Game, creature: Creature, command: Correct) -> None:
    encounter = game.encounter
    if command.name:
        name = clean_name(command.name)
        if any(key(other.name) == key(name) and other is not creature for other in encounter.creatures.values()):
            raise Refusal(f"There is already a {name}. Choose another name.")
        creature.name = name
    if command.side:
        creature.side = team_name(game, command.side)
    if command.hidden is not None:
        creature.hidden = command.hidden
    if command.squad:
        squad = "" if fold(command.squad) in _NONE else team_name(game, command.squad)
        for mate in encounter.present:
            if squad and mate.squad == squad and mate.initiative is not None:
                creature.initiative = mate.initiative
        creature.squad = squad
    if command.initiative is not None:
        give_initiative(game, creature, command.initiative)
    if command.square:
        creature.square = (
            None if fold(command.square) in _NONE else on_grid(encounter.grid, read_square(command.square))
        )
    if command.surprised is not None:
        creature.surprised = command.surprised
    if command.controller is not None:
        back_to_dm = encounter.is_dm(command.controller) and not creature.character
        controller = None if back_to_dm else command.controller
        if controller != creature.controller:
            creature.controller, creature.orders, creature.missed, creature.queued = controller, Orders(), 0, None
    if command.ac is not None:
        creature.ac = in_range(command.ac, "AC", 0, 999)


def _set_health(creature: Creature, command: Correct) -> None:
    if command.max_hp is not None:
        creature.max_hp = in_range(command.max_hp, "maximum hit points", 1)
        full = creature.max_hp if creature.up else 0
        creature.hp = min(creature.max_hp, full if creature.hp is None else creature.hp)
    if command.hp is not None:
        creature.hp = in_range(command.hp, "hit points", 0, command.max_hp or 999_999_999)
        creature.max_hp = max(creature.max_hp or 1, creature.hp)
        if creature.hp:
            creature.become("up")
        elif creature.up:
            creature.become("dying" if creature.character else "dead")
    if command.state:
        creature.become(command.state)
        if creature.hp is not None:
            creature.hp = max(1, creature.hp) if creature.up else 0


def _report(game: Game, before: Creature, after: Creature) -> Line:
    visible = {
        f"is now called {after.name}": after.name != before.name,
        f"is now on the side {after.side}": after.side != before.side,
        f"is in the squad {after.squad}" if after.squad else "is in no squad": after.squad != before.squad,
        f"has initiative {number(after.initiative or 0)}": after.initiative != before.initiative,
        f"is on {after.square or 'no square'}": after.square != before.square,
        "is surprised" if after.surprised else "is not surprised": after.surprised != before.surprised,
        f"is {after.state}": after.state != before.state,
        "has a new controller": after.controller != before.controller,
    }
    seen = [text for text, changed in visible.items() if changed]
    numbers = [
        f"has {n}" for n in numbers_of(after) if n not in numbers_of(before) and (n.startswith("AC") or "HP" in n)
    ]
    whole = listing(seen + numbers + ["is hidden"] * (after.hidden and not before.hidden)) or "is unchanged"
    if before.hidden and not after.hidden:
        return Line("appears.", after.name, f"appears{'' if whole == 'is unchanged' else f', and {whole}'}.")
    public = listing(seen if game.encounter.is_secret(after) else seen + numbers)
    return Line("" if after.hidden or not public else f"{public}.", before.name, f"{whole}.")
