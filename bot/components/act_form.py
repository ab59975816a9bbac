"""The Act form: a turn with no syntax."""

from bot.components.forms import Answers, Form
from bot.render.messages import Handle
from rules.commands import Act
from rules.language.clauses import CLAUSE
from rules.language.names import handle
from rules.language.reader import Reader
from rules.refusals import Refusal
from rules.views import View

_AIMED = {"attack": "Attack", "cast spell at": "Cast a spell", "heal": "Heal", "help": "Help"}
_PLAIN = {
    "dodge": "Dodge",
    "dash": "Dash",
    "disengage": "Disengage",
    "hide": "Hide",
    "ready": "Ready an action",
    "move": "Move",
    "hold": "Hold for Final Actions",
    "pass": "Pass",
}
_NOTED = ("ready", "move", "hide")


def act_form(encounter: int, view: View, chosen: list[int]) -> Form:
    acting = [view.creatures[id] for id in view.acting if id in chosen or not chosen]
    mine = [creature for creature in acting if creature.mine] or acting * view.is_dm
    if not mine:
        joined = any(creature.mine for creature in view.creatures.values())
        raise Refusal("It is not your turn. See `/status`." if joined else "Enter a character first, with `/join`.")
    mine.sort(key=lambda creature: creature.id not in view.waiting)
    others = [c for c in view.creatures.values() if c.state != "dead" and not c.hidden]
    others.sort(key=lambda creature: creature.side == mine[0].side)
    targets = {handle(c.id): f"{c.name} · {c.health}" for c in others}
    only = mine[0] if len(mine) == 1 else None
    form = Form(
        f"{only.name} acts" if only else "Act", Handle("acted", encounter, view.prompt, str(only.id if only else ""))
    )
    if not only:
        form.menu("who", "Who acts", {handle(c.id): c.name for c in mine}, most=25, required=True)
    form.menu("action", "Action", _AIMED | _PLAIN)
    form.menu("targets", "Targets" if len(targets) <= 25 else "Targets (or type a name below)", targets, most=25)
    form.menu("fallback", "Fallback, if the target is already down", targets)
    return form.box("rest", "Numbers, a move, or anything else", "+5 1d8+3; move c4")


def act_of(form: Handle, answers: Answers) -> Act:
    """The declaration that the form spells out."""
    action, rest = answers.one("action"), answers.one("rest").strip()
    targets, fallback = ", ".join(answers.all("targets")), answers.one("fallback")
    who = ", ".join(answers.all("who")) or handle(int(form.detail or 0))
    if not action and (targets or fallback):
        raise Refusal("You chose a target but no action. Tap Act again, and choose one.")
    if action in _PLAIN:
        joint = " " if action in _NOTED else "; "
        return Act(f"{action}{joint}{rest}" if rest else action, who, prompt=form.prompt)
    reader = Reader(rest)
    continues = not targets or reader.sees_number or reader.sees(CLAUSE)
    same_step, _, later = rest.replace("\n", ";").partition(";") if continues and action else ("", "", rest)
    step = " ".join(filter(None, [action, targets, same_step, fallback and f"else {fallback}"]))
    return Act("; ".join(filter(None, [step, later])), who, prompt=form.prompt)
