"""The DM adds monsters."""

from rules import limits
from rules.commands import Add, Import
from rules.dice.keyed import Cup
from rules.dice.rolls import roll
from rules.events import Line
from rules.game import Game
from rules.language.sheets import read_sheet
from rules.refusals import Refusal
from rules.roster.arrivals import arrive, enlist, give_numbers, numbered, team_name
from rules.roster.initiative import give_initiative
from rules.roster.numbers import give_page, numbers_of, set_max_hp
from rules.sheet import Sheet
from rules.text import clean, clean_name, listing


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
    added = [enlist(game, name, side) for name in numbered(others, clean_name(command.name), command.count)]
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
        give_numbers(game, creature, command)
    text = f"{listing(creature.name for creature in added)}: added to {side}."
    numbers = numbers_of(added[0])
    if len({creature.hp for creature in added}) > 1:
        rolls = f"HP {listing(str(creature.hp) for creature in added)}"
        numbers = [rolls if number.endswith(" HP") else number for number in numbers]
    secret = f"{text} {', '.join(numbers)}{' Hidden from the players.' * command.hidden}".strip()
    return [Line("" if command.hidden else text, secret=secret), *arrive(game, added)]
