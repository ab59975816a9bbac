"""Judging the `if` of a declaration, at the moment that its first step comes up."""

from dataclasses import replace

from rules.resolution.draft import Draft
from rules.resolution.readings import condition_text
from rules.resolution.sequence import Play
from rules.steps import Condition


def applies(draft: Draft, play: Play) -> bool:
    for branch in play.step.branches:
        key = (play.creature, play.reaction, branch.condition.position)
        if key not in draft.judged:
            draft.judged[key] = _judge(draft, play, branch.condition)
        if draft.judged[key] is not branch.when:
            return False
    return True


def is_ruled_out(draft: Draft, play: Play) -> bool:
    return any(
        draft.judged.get((play.creature, play.reaction, branch.condition.position)) is (not branch.when)
        for branch in play.step.branches
    )


def _judge(draft: Draft, play: Play, condition: Condition) -> bool | None:
    encounter = draft.encounter
    text = condition_text(encounter, condition)
    steps = enumerate(encounter.turn.steps_of(play.creature), 1)
    first = next(n for n, step in steps if any(branch.condition == condition for branch in step.branches))
    if answer := draft.ruling(replace(play, number=first)).answer:
        draft.flag(f"{draft.doer(play).name}'s “if {text}”: you ruled {answer}.")
        return answer == "yes"
    subject = next(iter(encounter.among([condition.subject or 0])), None)
    verdict = None
    match condition.test:
        case "down" | "up":
            verdict = bool(subject and subject.up) == (condition.test == "up")
        case "bloodied" if subject:
            verdict = subject.bloodied
        case "hit" | "miss":
            verdict = encounter.turn.last_hit.get(play.creature) is (condition.test == "hit")
    if verdict is None and not draft.doer(play).able:
        return True  # Its steps are lost whichever way it goes, so the DM is not troubled.
    if verdict is None:
        draft.question(play, f"“if {text}”: yes or no?", ("yes", "no"))
    return verdict
