"""What a command needs from outside its encounter: remembered characters, monsters and previews."""

from dataclasses import replace

from sqlalchemy import Connection

from bot.importers import bestiary
from bot.store import characters, monsters, previews
from rules import limits
from rules.commands import Add, Command, Import, Join
from rules.text import clean_name


def completed(connection: Connection, guild: int, user: int, command: Command) -> Command:
    match command:
        case Join():
            return replace(command, remembered=characters.find(connection, guild, user, clean_name(command.name)))
        case Add():
            name = clean_name(command.name)
            if monster := monsters.find(connection, guild, user, name) or bestiary.find(name):
                return replace(command, name=monster.name, book=monster.book, book_hp=monster.hp)
        case Import():
            chosen = previews.take(connection, command.preview)
            for monster in chosen[: limits.CREATURES]:  # More are refused, and the refusal takes all this back.
                if monster.ac is not None or monster.hp or not bestiary.find(monster.name):
                    monsters.remember(connection, guild, user, monster)
            return replace(command, adds=tuple(monster.as_add() for monster in chosen))
    return command
