"""The DM's hand on the turn: beginning, closing a phase, publishing and ending."""

from rules.commands import Actor, Begin, End, Publish, Resolve
from rules.encounter import Encounter
from rules.events import Announced, Line
from rules.game import Game
from rules.refusals import Refusal
from rules.resolution.drafting import draft_of
from rules.roster.initiative import roll_missing
from rules.steps import Declaration, Step
from rules.text import clean, listing
from rules.turns import phases
from rules.turns.declaring import declare, require_running
from rules.turns.waiting import waiting


def begin(game: Game, command: Begin) -> None:
    encounter = game.encounter
    if encounter.running:
        raise Refusal("The fight has already begun. See where it stands with `/status`.")
    if not encounter.present:
        raise Refusal("Nobody is here yet. Players enter with `/join`, and monsters with `/creature add`.")
    if rolled := roll_missing(game):
        game.emit(Announced, Line("Initiative", style="heading"), *rolled)
    phases.open_turn(game)
    game.reply.append(Line("The fight has begun."))


def resolve(game: Game, command: Resolve) -> None:
    encounter = game.encounter
    require_running(game)
    if encounter.declaring:
        for creature in waiting(encounter):
            silent = Step("dodge" if creature.played and encounter.phase == "declare" else "pass")
            encounter.turn.posts += 1
            if creature.played:
                game.tell(*declare(game, creature, Declaration((silent,), automatic=True)))
        game.reply.clear()
        phases.close_declarations(game)
    game.show_draft = encounter.resolving
    if not encounter.resolving:
        game.reply.append(Line("All passed, so the turn is over."))


def publish(game: Game, command: Publish) -> None:
    encounter = game.encounter
    require_running(game)
    if encounter.declaring:
        names = listing(creature.name for creature in waiting(encounter))
        raise Refusal(f"Still waiting for {names} to declare. Close the phase now with `/dm resolve`.")
    draft = draft_of(encounter, game.dice)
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
    phases.publish(game, draft, clean(command.narration))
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
    game.emit(Announced, *lines)
    game.reply.append(Line("The encounter has ended."))
    game.tips.append("Keep its story with `/encounter export`, or open another with `/encounter start`.")
