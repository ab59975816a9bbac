"""Whose steps a person's text holds, and whether they may give them."""

from dataclasses import replace

from rules import limits
from rules.creature import Creature
from rules.game import Game
from rules.language.declarations import read_passage, split_passages
from rules.language.effort import check_effort
from rules.language.names import Names
from rules.language.speaker import Speaker
from rules.map.bounds import on_grid
from rules.refusals import Refusal
from rules.steps import Declaration, Step
from rules.text import clean, listing
from rules.turns.waiting import waiting


def visible_names(game: Game) -> Names:
    encounter = game.encounter
    return Names(encounter.creatures.values() if game.by_dm else encounter.present)


def controls(game: Game, creature: Creature) -> bool:
    return game.by_dm or creature.controller == game.actor.user


def speaks_for(game: Game, creature: Creature) -> bool:
    """A delegate may declare and react, and no more."""
    return controls(game, creature) or (creature.played and creature.orders.delegate == game.actor.user)


def require_control(game: Game, creatures: list[Creature], delegated: bool = False) -> None:
    for creature in creatures:
        if not (speaks_for if delegated else controls)(game, creature):
            raise Refusal(f"{creature.name} is not yours. Name your own character, or ask the DM.")


def own_creatures(game: Game, delegated: bool = False) -> list[Creature]:
    """Those that a person plays, as opposed to those that the DM may speak for."""
    user, dm = game.actor.user, game.by_dm
    own = [c for c in game.encounter.present if c.controller == user or (dm and not c.played)]
    if not own and not dm and delegated:
        own = [c for c in game.encounter.present if speaks_for(game, c)]
    if not own and not dm:
        raise Refusal("You have no character in this encounter. Enter one with `/join`.")
    return own


def default_creature(game: Game, likely: set[int], delegated: bool = False) -> Creature:
    """The one creature that a person can mean without naming it."""
    own = own_creatures(game, delegated)
    if delegated and not any(creature.id in likely for creature in own):
        refuse_doubt(game, own)
    awaited = [c for c in waiting(game.encounter) if c in own and c.id in likely and game.by_dm]
    for candidates in (awaited, [c for c in own if c.id in likely], [c for c in own if not c.dead], own):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            names = listing((creature.name for creature in candidates), "or")
            other_way = f", or start with a name: `{candidates[0].name}: dodge`" * bool(likely)
            raise Refusal(f"Is that for {names}? Pick with `as`{other_way}.")
    raise Refusal("Say whose it is with `as`, or add a monster with `/creature add`.")


def refuse_doubt(game: Game, own: list[Creature]) -> None:
    """A delegate whose own character is not awaited may mean the one that is."""
    others = [c for c in waiting(game.encounter) if c not in own and not game.by_dm and speaks_for(game, c)]
    if others:
        raise Refusal(
            f"Is that for {listing((c.name for c in own + others), 'or')}? Type the command, and pick with `as`."
        )


def chosen_creatures(game: Game, named: str | None) -> list[Creature]:
    """Those named by `as`, or else the person's own."""
    creatures = visible_names(game).several(named) if named else [default_creature(game, set())]
    require_control(game, creatures)
    return creatures


def read_declarations(
    game: Game, text: str, named: str | None, likely: set[int], reacting: bool = False
) -> dict[int, Declaration]:
    text = clean(text)
    names = Names(game.encounter.present)
    unnamed = visible_names(game).several(named) if named else []
    read: dict[int, Declaration] = {}
    count = length = 0
    for passage in split_passages(text, visible_names(game)):
        if not passage.speakers and not unnamed:
            unnamed = [default_creature(game, likely, delegated=True)]
        speakers = list(passage.speakers or unnamed)
        if len(speakers) > 1 and not reacting:
            speakers = [c for c in speakers if c.id in likely and c.can_act] or speakers
        require_control(game, speakers, delegated=True)
        length += len(passage.text) * len(speakers)
        limits.at_most(length, limits.TEXT_IN_ALL, "characters for all creatures together")
        for creature in speakers:
            if creature.hidden:
                raise Refusal(f"{creature.name} is hidden. Reveal it first: `/creature set hidden:False`.")
            spent = () if reacting else game.encounter.turn.spent.get(creature.id, ())
            steps = read_passage(passage, Speaker(creature, names, reacting, spent))
            count += len(steps)
            limits.at_most(count, limits.STEPS_IN_ALL, "steps for all creatures together")
            so_far = read.get(creature.id, Declaration(()))
            joined = f"{so_far.text}; {passage.text}" if so_far.text else passage.text
            read[creature.id] = Declaration((*so_far.steps, *steps), joined)
    if not read:
        raise Refusal("Say what you do, as in `attack ogre +5 1d8+3` or `dodge`.")
    check_effort([step for declaration in read.values() for step in declaration.steps])
    return {id: _checked(game, declaration) for id, declaration in read.items()}


def _checked(game: Game, declaration: Declaration) -> Declaration:
    limits.at_most(len(declaration.steps), limits.STEPS, "steps")
    if not game.by_dm and not game.encounter.settings.typed_rolls and any(map(_is_typed, declaration.steps)):
        raise Refusal("This table has typed rolls turned off. Give dice instead, as in `attack ogre +5 1d8+3`.")
    for square in (square for step in declaration.steps for square in step.squares):
        on_grid(game.encounter.grid, square)
    aimed_at = {id for step in declaration.steps for id in (*step.targets, *step.fallbacks)}
    return replace(declaration, fallen=tuple(c.id for c in game.encounter.among(sorted(aimed_at)) if not c.up))


def _is_typed(step: Step) -> bool:
    return step.typed or step.crit or step.rolled is not None
