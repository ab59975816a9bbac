"""Entering and leaving the fight."""

from itertools import count

from rules import limits
from rules.commands import Add, Import, Join, Remove
from rules.creature import Creature
from rules.dice.keyed import Cup
from rules.dice.rolls import roll
from rules.events import Line
from rules.game import Game
from rules.language.names import split_number
from rules.language.sheets import read_sheet
from rules.language.squares import read_square
from rules.memory import recall
from rules.modes import mode_of
from rules.refusals import Refusal
from rules.resolution.bearing import break_concentration, hand_over_timing
from rules.resolution.upkeep import open_turns
from rules.roster.initiative import give_initiative, read_flat_bonuses, roll_missing
from rules.roster.numbers import give_page, in_range, numbers_of, set_max_hp
from rules.sheet import Sheet
from rules.text import clean, clean_name, key, listing, shorten
from rules.turns.speakers import require_control, visible_names


def join(game: Game, command: Join) -> None:
    encounter, name = game.encounter, clean_name(command.name)
    known = next((c for c in encounter.present if key(c.name) == key(name)), None) or _return_of(game, name)
    if known and known.controller != game.actor.user:
        raise Refusal(f"{known.name} is already in this fight. Join under another name.")
    creature = known or enlist(game, name, team_name(game, "party"), character=True, controller=game.actor.user)
    if not known and command.remembered:
        recall(creature, command.remembered)
        if creature.used or creature.hp != creature.max_hp:
            game.tips.append("Damage and spent uses carry over from the last fight. `/creature rest` restores them.")
    before = numbers_of(creature)
    if command.initiative is not None and command.initiative != creature.initiative:
        if known and encounter.running and not game.by_dm:
            raise Refusal("After the fight has begun, only the DM changes initiative. Ask them, or leave it out.")
        give_initiative(game, creature, command.initiative)
    if command.hp is not None:
        set_max_hp(creature, command.hp)
    _give_numbers(creature, command)
    if not known:
        game.tell(Line(f"joins the fight. {', '.join(numbers_of(creature))}".strip(), name), *arrive(game, [creature]))
    elif changes := [number for number in numbers_of(creature) if number not in before]:
        game.confirm(Line(f"now has {listing(changes)}.", creature.name))
    else:
        game.reply.append(Line("is already here, and nothing changed.", creature.name))


def add(game: Game, command: Add) -> None:
    game.confirm(*_add(game, command))
    if command.book:
        newest = game.encounter.creatures[game.encounter.next_id - 1]
        actions = listing((f"`{action.name}`" for action in newest.sheet.actions), most=15)
        sheet = f"`/sheet as:{newest.name.replace('`', '')}`"
        game.tips.append(f"Filled in from its stat block{actions and f', with {actions}'}. {sheet} shows it all.")


def add_all(game: Game, command: Import) -> None:
    wanted, room = sum(add.count for add in command.adds), limits.CREATURES - len(game.encounter.creatures)
    if wanted > room:
        raise Refusal(
            f"That is {wanted:,} creatures, and the limit of {limits.CREATURES} leaves room for {room}. "
            "Pick some in the preview, then tap Add."
        )
    game.confirm(*(line for add in command.adds for line in _add(game, add)))
    game.tips.append("One `/dm undo` takes them all back. Next time, `/creature add` knows them by name.")


def _add(game: Game, command: Add) -> list[Line]:
    encounter = game.encounter
    if command.count < 1:
        raise Refusal("`count` is how many to add. Give 1 or more.")
    limits.at_most(len(encounter.creatures) + command.count, limits.CREATURES, "creatures in an encounter")
    side, batch = team_name(game, command.side or "enemies"), encounter.next_id
    others = list(encounter.creatures.values()) if command.hidden else encounter.present
    added = [enlist(game, name, side) for name in _numbered(others, clean_name(command.name), command.count)]
    squad = team_name(game, command.squad) if command.squad else ""
    book = read_sheet(command.book, Sheet())
    page = read_sheet(command.sheet, book.sheet, command.name)
    for creature in added:
        give_page(creature, book)
        give_page(creature, page)
        creature.batch, creature.squad = batch, squad
        creature.hidden, creature.surprised = command.hidden, command.surprised
        if hp := command.hp or (page.hp is None and command.book_hp):
            rolled = roll(clean(hp), Cup(game.dice, creature.id, 0, "hit points"))
            set_max_hp(creature, rolled.total if rolled.working == str(rolled.total) else max(1, rolled.total))
        if command.initiative is not None:
            give_initiative(game, creature, command.initiative)
        _give_numbers(creature, command)
    text = f"{listing(creature.name for creature in added)}: added to {side}."
    numbers = numbers_of(added[0])
    if len({creature.hp for creature in added}) > 1:
        rolls = f"HP {listing(str(creature.hp) for creature in added)}"
        numbers = [rolls if number.endswith(" HP") else number for number in numbers]
    secret = f"{text} {', '.join(numbers)}{' Hidden from the players.' * command.hidden}".strip()
    return [Line("" if command.hidden else text, secret=secret), *arrive(game, added)]


def remove(game: Game, command: Remove) -> None:
    creatures = visible_names(game).several(command.who)
    require_control(game, creatures)
    ended = ""
    for creature in creatures:
        ended += break_concentration(game.encounter, creature) * (not creature.hidden)
        withdraw(game, creature)
        del game.encounter.creatures[creature.id]
        if creature.character and game.encounter.running:
            game.encounter.departed = (*game.encounter.departed, creature)[-limits.CREATURES :]
    seen, all_of_them = listing(c.name for c in creatures if not c.hidden), listing(c.name for c in creatures)
    game.tell(Line(seen and f"Out of the fight: {seen}.{ended}", secret=f"Out of the fight: {all_of_them}.{ended}"))


def enlist(game: Game, name: str, side: str, character: bool = False, controller: int | None = None) -> Creature:
    encounter = game.encounter
    _make_room(game, name)
    creature = encounter.creatures[encounter.next_id] = Creature(encounter.next_id, name, side, character, controller)
    encounter.next_id += 1
    return creature


def _make_room(game: Game, name: str) -> None:
    everyone = list(game.encounter.creatures.values())
    limits.at_most(len(everyone) + 1, limits.CREATURES, "creatures in an encounter")
    for other in everyone:
        # To refuse the name would give the hidden creature away, so it is the one that yields.
        if key(other.name) == key(name):
            other.name = _numbered(everyone, shorten(name.rstrip("0123456789 ") or name, limits.NAME - 4), 1)[0]


def _return_of(game: Game, name: str) -> Creature | None:
    encounter = game.encounter
    gone = next((c for c in encounter.departed if (key(c.name), c.controller) == (key(name), game.actor.user)), None)
    if gone is None:
        return None
    encounter.departed = tuple(creature for creature in encounter.departed if creature is not gone)
    _make_room(game, name)
    creature = encounter.creatures[gone.id] = gone.copy()
    game.tell(Line("is back in the fight.", creature.name), *arrive(game, [creature]))
    return creature


def arrive(game: Game, creatures: list[Creature]) -> list[Line]:
    """Put newcomers into the order of a fight that has begun."""
    encounter = game.encounter
    if not encounter.running:
        return []
    lines = roll_missing(game)
    for creature in encounter.among(creature.id for creature in creatures):
        if creature.id not in encounter.turn.members:
            mode_of(encounter).arrive(encounter, creature)
            if creature.id in encounter.turn.members:
                lines += open_turns(encounter, game.dice, [creature])
    return lines


def withdraw(game: Game, creature: Creature) -> None:
    """Forget what a creature that is leaving, or vanishing, was about to do."""
    turn = game.encounter.turn
    hand_over_timing(game.encounter, creature)
    for pending in (turn.declarations, turn.reactions, turn.saves):
        pending.pop(creature.id, None)
    turn.rulings = tuple(ruling for ruling in turn.rulings if ruling.creature != creature.id)


def team_name(game: Game, typed: str) -> str:
    """A side or a squad, spelled as it first was."""
    name = clean_name(typed)
    known = ("party", "enemies", *(team for c in game.encounter.creatures.values() for team in (c.side, c.squad)))
    return next((team for team in known if key(team) == key(name)), name)


def _give_numbers(creature: Creature, command: Join | Add) -> None:
    if command.ac is not None:
        creature.ac = in_range(command.ac, "AC", 0, 999)
    if command.init_bonus is not None:
        creature.init_bonus = in_range(command.init_bonus, "an initiative bonus", -999, 999)
    if command.flat_bonus is not None:
        creature.flat_bonuses = read_flat_bonuses(clean(command.flat_bonus))
    if command.square:
        creature.square = read_square(command.square)


def _numbered(others: list[Creature], name: str, how_many: int) -> list[str]:
    """The name itself for the only one of its kind. Otherwise numbers, carrying on from those in use."""
    taken = {key(creature.name) for creature in others}
    kin = [number for stem, number in map(split_number, taken) if stem == key(name) and number]
    if how_many == 1 and key(name) not in taken and not kin:
        return [name]
    numbers = count(max(map(int, kin), default=int(key(name) in taken)) + 1)
    names = (f"{name} {number}" for number in numbers if key(f"{name} {number}") not in taken)
    return [clean_name(next(names)) for _ in range(how_many)]
