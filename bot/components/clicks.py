"""What each button, menu and form does. Authority is the engine's business, on every use."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot import importing, screens
from bot.components.act_form import act_of
from bot.components.forms import Answers, Form
from bot.interactions import Interaction, look, submit
from bot.render.messages import Handle
from bot.render.preview import MENU
from rules import commands
from rules.engine import require_open
from rules.language.names import handle as name_of
from rules.refusals import Refusal
from rules.review import review

Click = Callable[[Interaction, Handle, Answers], Awaitable[None]]
_CLICKS: dict[str, Click] = {}


async def route(interaction: Interaction, handle: Handle) -> None:
    interaction.extras["encounter"] = handle.encounter
    answers = Answers(interaction.data)
    interaction.extras["typed"] = answers.typed  # It would be lost if the form came to nothing.
    await _CLICKS[handle.action](interaction, handle, answers)


def on(action: str) -> Callable[[Click], Click]:
    """An action's name stands in messages already posted, so it is never changed or removed."""
    return lambda click: _CLICKS.setdefault(action, click)


@on("act")
async def open_act_form(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await screens.act_form(interaction, handle.prompt)


@on("acted")
async def act(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, act_of(handle, answers))


@on("repeat")
async def repeat(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, commands.Repeat(prompt=handle.prompt))


@on("dodge")
@on("pass")
async def tap(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, commands.Tap(handle.action, prompt=handle.prompt))


@on("withdraw")
async def withdraw(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, commands.Withdraw(int(handle.detail)))


@on("status")
async def status(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await screens.status(interaction)


@on("save")
@on("decline")
async def answer(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    text = "save" if handle.action == "save" else "pass"
    await submit(interaction, commands.React(text, name_of(int(handle.detail)), prompt=handle.prompt))


@on("use")
async def use_reaction(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    creature, _, text = handle.detail.partition(":")
    await submit(interaction, commands.React(text, name_of(int(creature)), prompt=handle.prompt))


@on("always")
async def always_decide(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, commands.GiveOrders(name_of(int(handle.detail)), reactions="auto", prompt=handle.prompt))


@on("sheet")
async def save_sheet(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, commands.SaveSheet(answers.one("sheet"), name_of(int(handle.detail)), whole=True))


@on("react")
async def open_react_form(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await screens.react_form(interaction, name_of(int(handle.detail)), handle.prompt)


@on("reacted")
async def react(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    text = "; ".join(filter(None, [answers.one("reaction"), answers.one("text")]))
    await submit(interaction, commands.React(text, handle.detail or None, prompt=handle.prompt))


@on("review")
async def open_draft(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await screens.draft(interaction, handle.prompt)


@on("publish")
async def publish(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    narration = answers.one("narration")
    await submit(interaction, commands.Publish(narration, handle.detail, prompt=handle.prompt))


@on("narrate")
async def open_narration_form(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    require_open((await look(interaction)).encounter, handle.prompt)
    form = Form("Publish", replace(handle, action="publish"))
    await interaction.response.send_modal(form.box("narration", "What the table sees and hears"))


@on("answer")
async def answer_question(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    creature, step, digest, outcome = answers.one().split(":")
    ruling = commands.Rule(name_of(int(creature)), outcome, int(step), digest=digest, prompt=handle.prompt)
    await submit(interaction, ruling)


@on("overrule")
async def open_ruling_form(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    encounter = (await look(interaction)).encounter
    require_open(encounter, handle.prompt)
    steps = review(encounter, interaction.user.id).steps
    step = next((s for s in steps if f"{s.creature}:{s.number}:{s.digest}" == answers.one()), None)
    if step is None:
        raise Refusal("That step has changed since this draft. See the new one with `/dm resolve`.")
    form = Form(f"{step.name} {step.text}", replace(handle, action="ruled", detail=answers.one()))
    form.menu("outcome", "Outcome", {outcome: outcome.capitalize() for outcome in step.outcomes}, required=True)
    if len(step.targets) > 1:
        form.menu("target", "For one target only", {name_of(id): name for id, name in step.targets.items()})
    if step.targets:
        form.box("amount", "Damage or healing, instead of the dice", "12")
    await interaction.response.send_modal(form.box("note", "A note for the table"))


@on("ruled")
async def rule(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    creature, step, digest = handle.detail.split(":")
    amount = answers.one("amount").strip()
    if amount and not (amount.isdecimal() and len(amount) < 10):
        raise Refusal("Give the damage or healing as a whole number, such as `12`.")
    ruling = commands.Rule(
        who=name_of(int(creature)),
        outcome=answers.one("outcome"),
        step=int(step),
        target=answers.one("target") or None,
        amount=int(amount) if amount else None,
        note=answers.one("note"),
        digest=digest,
        prompt=handle.prompt,
    )
    await submit(interaction, ruling)


@on("pasted")
async def preview_paste(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await importing.preview(interaction, f"{answers.one('text')}\n{answers.one('more')}", handle.detail or None)


@on("preview")
async def turn_page(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    preview, start = map(int, handle.detail.split(":"))
    await importing.turn_page(interaction, preview, start)


@on("pick")
async def pick(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    preview, start = map(int, handle.detail.split(":"))
    await importing.pick(interaction, preview, list(map(int, answers.all())), range(start, start + MENU))


@on("find")
async def open_name_form(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    form = Form("Pick by name", replace(handle, action="found"))
    await interaction.response.send_modal(form.box("names", "One name a line", "Goblin\nOgre", required=True))


@on("found")
async def pick_by_name(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await importing.pick_by_name(interaction, int(handle.detail), answers.one("names"))


@on("import")
async def add_imported(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, commands.Import(int(handle.detail)))


@on("ending")
async def confirm_end(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await screens.confirm_end(interaction)


@on("end")
async def end(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, commands.End())


@on("begin")
async def begin(interaction: Interaction, handle: Handle, answers: Answers) -> None:
    await submit(interaction, commands.Begin())
