"""The DM's view of the draft."""

from dataclasses import dataclass, replace

from rules.dice.keyed import Dice, KeyedDice
from rules.encounter import Encounter
from rules.events import Line, readable
from rules.modes import mode_of
from rules.refusals import Refusal
from rules.resolution.draft import Question
from rules.resolution.drafting import draft_of
from rules.resolution.readings import Reading
from rules.resolution.upkeep import end_turns
from rules.text import listing, shorten
from rules.turns.directing import is_publishable
from rules.turns.rulings import outcomes_for, steps_digest
from rules.turns.waiting import waiting

_NOTES_IN_FULL = 240  # Characters, for one creature.
_SHORT_NOTE = 80


@dataclass(frozen=True, slots=True)
class StepView:
    creature: int
    name: str
    number: int
    text: str
    digest: str
    outcomes: tuple[str, ...]
    targets: dict[int, str]


@dataclass(frozen=True, slots=True)
class Review:
    title: str
    prompt: int
    digest: str
    lines: tuple[Line, ...]
    steps: tuple[StepView, ...]
    questions: tuple[Question, ...]
    waiting: tuple[str, ...]
    publishable: bool
    declaring: bool


def review(encounter: Encounter, viewer: int, dice: Dice | None = None) -> Review:
    if not encounter.is_dm(viewer):
        raise Refusal("Only the DM reads the draft. See where things stand with `/status`.")
    if not encounter.running:
        raise Refusal("There is no draft, because no turn is open. See `/status`.")
    dice = dice or KeyedDice(encounter.seed)
    draft = draft_of(encounter, dice)
    lines = []
    # A step needs its number only beside another of the same creature's.
    numbered = {draft.lines[index].who for index, number in draft.step_numbers.items() if number > 1}
    for index, line in enumerate(draft.lines):
        if seen := line.read_by(dm=True):
            number = draft.step_numbers.get(index)
            lines.append(
                replace(seen, text=f"{seen.text} (step {number})") if number and seen.who in numbered else seen
            )
    after, mode = draft.encounter, mode_of(encounter)
    if draft.standing:
        names = listing(dict.fromkeys(encounter.name_of(play.creature) for play in draft.standing))
        lines.append(Line(f"Later steps stand for {names}.", style="aside"))
    last_call = encounter.turn.call >= mode.calls(encounter)[-1]
    if last_call and (closing := readable(end_turns(after, dice, after.among(after.turn.members)), dm=True)):
        unless = ", unless Final Actions change it" * mode.refunds
        lines += [Line(f"As the turn ends{unless}:", style="aside"), *closing]
    lines += _notes(encounter)
    steps = []
    for creature in encounter.among({**encounter.turn.declarations, **encounter.turn.reactions}):
        reading, digest = Reading(encounter, dice, creature, False, False), steps_digest(encounter, creature.id)
        for number, step in enumerate(encounter.turn.steps_of(creature.id), 1):
            if step.is_deed:
                targets = {target.id: target.name for target in encounter.among(step.targets)}
                outcomes = tuple(outcomes_for(encounter, step))
                steps.append(
                    StepView(creature.id, creature.name, number, reading.deed(step), digest, outcomes, targets)
                )
    return Review(
        title=f"Draft · round {encounter.round} · {mode.title(encounter)}",
        prompt=encounter.prompt,
        digest=draft.digest,
        lines=tuple(lines),
        steps=tuple(steps),
        questions=tuple(draft.questions),
        waiting=tuple(creature.name for creature in waiting(encounter)),
        publishable=is_publishable(encounter),
        declaring=encounter.declaring,
    )


def _notes(encounter: Encounter) -> list[Line]:
    """What the bot cannot apply: players' notes, and those on the sheets of whoever acts or is aimed at."""
    turn = encounter.turn
    ids = [*turn.declarations, *turn.reactions]
    ids += [target for id in ids for step in turn.steps_of(id) for target in step.targets]
    bearers = {
        note: creature.name for creature in reversed(encounter.among(ids)) for note in creature.sheet.notes[::-1]
    }
    orders = [Line(f"📝 {c.name}'s orders: {c.orders.note}") for c in encounter.present if c.orders.note and not c.dead]
    borne: dict[str, list[str]] = {}
    for note, name in reversed(bearers.items()):
        borne.setdefault(name, []).append(note)
    return orders + [Line(" · ".join([name, *_in_brief(notes)]), style="aside") for name, notes in borne.items()]


def _in_brief(notes: list[str]) -> list[str]:
    """A stat block's traits would bury the draft, so long ones are only named."""
    if sum(map(len, notes)) <= _NOTES_IN_FULL:
        return notes
    brief = [note if len(note) <= _SHORT_NOTE else shorten(note.partition(". ")[0], _SHORT_NOTE) for note in notes]
    return brief + ["More in /sheet"] * (brief != notes)
