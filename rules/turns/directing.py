"""The DM's hand on the turn: beginning, closing a phase, publishing and ending."""

from rules.clock.pace import keep_pace, pace_lines
from rules.commands import Actor, Begin, End, Publish, Resolve
from rules.encounter import Encounter
from rules.events import Announced, Line, Recounted
from rules.game import Game
from rules.modes import mode_of
from rules.refusals import Refusal
from rules.resolution.drafting import draft_of
from rules.resolution.sequence import declared_plays
from rules.roster.initiative import roll_missing
from rules.text import clean, listing
from rules.turns import phases, publishing
from rules.turns.asking import ask_players
from rules.turns.declaring import require_running
from rules.turns.defaults import take_defaults
from rules.turns.waiting import waiting


def begin(game: Game, command: Begin) -> None:
    encounter = game.encounter
    if encounter.running:
        raise Refusal("The fight has already begun. See where it stands with `/status`.")
    if not encounter.present:
        raise Refusal("Nobody is here yet. Players enter with `/join`, and monsters with `/creature add`.")
    if rolled := roll_missing(game):
        game.emit(Announced, Line("Initiative", style="heading"), *rolled)
    game.reply.append(Line("The fight has begun."))
    phases.open_turn(game)


def resolve(game: Game, command: Resolve) -> None:
    encounter = game.encounter
    require_running(game)
    if encounter.declaring:
        if lines := take_defaults(game, [creature for creature in waiting(encounter) if creature.played]):
            game.emit(Recounted, *lines)
        phases.close_declarations(game)
    game.show_draft = encounter.resolving
    if not encounter.resolving:
        game.reply.append(Line("All passed, so the turn is over."))


def is_publishable(encounter: Encounter) -> bool:
    opening = encounter.phase == "declare" and mode_of(encounter).openings and bool(encounter.turn.declarations)
    return encounter.resolving or opening


def publish(game: Game, command: Publish) -> None:
    encounter = game.encounter
    require_running(game)
    if not is_publishable(encounter):
        names = listing(creature.name for creature in waiting(encounter))
        raise Refusal(f"Still waiting for {names} to declare. Close the phase now with `/dm resolve`.")
    draft = draft_of(encounter, game.dice)
    if encounter.declaring and all(play in draft.standing for play in declared_plays(encounter)):
        raise Refusal("Every step so far waits for an ally who has yet to declare. Wait, or use `/dm resolve`.")
    if command.digest and command.digest != draft.digest:
        game.reply.append(Line("The draft has changed since you read it, so nothing was published."))
        game.show_draft = True
        return
    if draft.questions:
        question = draft.questions[0]
        name = encounter.name_of(question.creature)
        raise Refusal(
            f"The draft has a question for you. {name}: {question.text} Answer in the menu of `/dm resolve`, or with "
            f"`/dm rule who:{name} outcome:{question.outcomes[0]} step:{question.step}`."
        )
    if encounter.declaring and set(draft.asks) - set(encounter.turn.asked):
        ask_players(game, draft)
        names = listing(map(encounter.name_of, draft.asks))
        game.reply.append(Line(f"Not yet published: I have asked {names} to react. Publish again when you are ready."))
        return
    publishing.publish(game, draft, clean(command.narration))
    game.reply.append(Line("Published."))


def require_may_end(encounter: Encounter, actor: Actor) -> None:
    if not encounter.is_dm(actor.user) and not actor.manages_server:
        raise Refusal("Only the DM, or someone with Manage Server, can end the encounter. Ask one of them.")


def end(game: Game, command: End) -> None:
    encounter = game.encounter
    require_may_end(encounter, game.actor)
    lines = [Line(f"{encounter.name} is over", style="heading"), Line(f"It ended in round {encounter.round}.")]
    for side in dict.fromkeys(creature.side for creature in encounter.present):
        members = [creature for creature in encounter.present if creature.side == side]
        standing, down = listing(c.name for c in members if c.up), listing(c.name for c in members if not c.up)
        lines.append(Line(f"{standing and f'Standing: {standing}. '}{down and f'Down: {down}.'}".strip(), f"{side} ·"))
    phases.enter(game, "ended")
    keep_pace(encounter, False, game.now)
    game.emit(Announced, *lines, *pace_lines(encounter))
    game.reply.append(Line("The encounter has ended."))
    game.tips.append("Keep its story with `/encounter export`, or open another with `/encounter start`.")
