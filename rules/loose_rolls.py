"""A roll for its own sake, which no step can use."""

from rules.commands import RollDice
from rules.dice.keyed import Cup
from rules.dice.rolls import roll
from rules.events import Line
from rules.game import Game
from rules.text import clean, shorten

_SECRETS_KEPT = 10


def roll_dice(game: Game, command: RollDice) -> None:
    encounter = game.encounter
    encounter.loose_rolls += 1
    rolled = roll(clean(command.dice), Cup(game.dice, 0, encounter.loose_rolls, "loose"))
    own = (creature.name for creature in encounter.present if creature.controller == game.actor.user)
    who = "The DM" if game.by_dm else next(own, "An onlooker")
    text = f"rolls {shorten(rolled.working, 300)} = {rolled.total}"
    if command.secret:
        encounter.secret_rolls = (*encounter.secret_rolls, f"{who} {text}")[-_SECRETS_KEPT:]
        game.tell(Line("", who, f"secretly {text}"))
        game.tips.append("Rolled in secret. It shows only in the DM's `/status`.")
    else:
        game.tell(Line(text, who))
