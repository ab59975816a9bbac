"""Moving to a square, which holds one creature."""

from dataclasses import replace

from rules.creature import Creature
from rules.language.squares import distance
from rules.map.bounds import is_on
from rules.resolution import reactions
from rules.resolution.branches import is_ruled_out
from rules.resolution.draft import Draft
from rules.resolution.opportunities import provoke
from rules.resolution.sequence import Play


def move(draft: Draft, play: Play) -> None:
    mover, grid = draft.doer(play), draft.encounter.grid
    # The map may have been laid or shrunk since the move was declared.
    squares = [square for square in play.step.squares if not grid or is_on(grid, square)]
    if not squares:
        draft.waste(play, "that square is off the map")
        return
    holders = [_holder(draft, mover, square) for square in squares]
    if None not in holders:
        draft.waste(play, f"{holders[0].name if holders[0] else 'someone'} has that square")
        return
    play = replace(play, step=replace(play.step, squares=(squares[holders.index(None)],)))
    provoke(draft, play, play.step.squares[0])
    if not mover.able:
        draft.lose(play)
        return
    reactions.carry_out(draft, play)
    start, mover.square = mover.square, play.step.squares[0]
    draft.moved.add(mover.id)
    draft.say(play, draft.deed(play).add(f", as {holders[0].name} has {squares[0]}." if holders[0] else "."))
    if start and not (play.reaction or play.step.legendary):
        _mind_speed(draft, mover, 5 * distance(start, play.step.squares[0]))


def _mind_speed(draft: Draft, mover: Creature, feet: int) -> None:
    turn, speed = draft.encounter.turn, mover.sheet.speed
    turn.walked += ((mover.id, feet),)
    walked = sum(length for id, length in turn.walked if id == mover.id)
    to_come = (play.step for play in (*draft.to_come, *draft.standing) if play.creature == mover.id)
    dashes = sum(step.kind == "dash" for step in (*turn.spent.get(mover.id, ()), *to_come))
    if speed is not None and walked > speed * (1 + dashes):
        draft.has_prose = True
        draft.flag(f"⚠️ {mover.name} moves {walked} feet, with a speed of {speed}. It goes ahead unless you cancel it.")


def _holder(draft: Draft, mover: Creature, square: str) -> Creature | None:
    for other in draft.encounter.present:
        if other is not mover and other.up and other.square == square:
            leaving = any(play.creature == other.id and not is_ruled_out(draft, play) for play in draft.moves_to_come)
            if other.id in draft.moved or not leaving:
                return other
    return None
