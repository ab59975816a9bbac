"""Saving a sheet."""

from rules.commands import SaveSheet
from rules.events import Line
from rules.game import Game
from rules.language.sheets import read_sheet, sheet_lines
from rules.refusals import Refusal
from rules.roster.numbers import give_page, page_of
from rules.sheet import Sheet
from rules.text import listing, shorten
from rules.turns.speakers import chosen_creatures


def save_sheet(game: Game, command: SaveSheet) -> None:
    if not command.whole and not command.text.strip():
        raise Refusal("That is empty. Give one fact a line, as in `ac 18; sword: +7 1d8+4 slashing`.")
    creatures = chosen_creatures(game, command.creature)
    for creature in creatures:
        before = sheet_lines(page_of(creature))
        give_page(creature, read_sheet(command.text, Sheet() if command.whole else creature.sheet, creature.name))
        after = sheet_lines(page_of(creature))
        if game.encounter.running and not game.by_dm and after != before:
            changes = [line for line in after if line not in before] or ["lines removed"]
            game.tell(Line(f"changes the sheet: {shorten('; '.join(changes), 1500)}", creature.name))
    game.reply[:] = [
        Line(f"Saved the sheet of {listing(creature.name for creature in creatures)}", style="heading"),
        *(Line(shorten(line, 200)) for line in after),
    ]
    if usable := [action.name for action in creatures[-1].sheet.actions if not (action.reaction or action.rider)]:
        game.tips.append(f"Use an action by name and target: `/act {usable[0]} ogre`.")
