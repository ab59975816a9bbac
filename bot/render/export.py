"""`encounter.json` and `encounter.md`, from one person's view."""

import json

from bot.render.markdown import escape
from rules.events import Line, Passage, readable
from rules.views import CreatureView, View

FORMAT = 1
_MARKS = {"heading": "## ", "subheading": "### ", "speech": "> "}


def export_files(view: View, log: list[Passage]) -> tuple[tuple[str, bytes], ...]:
    lines = [(passage.round, line) for passage in log for line in readable(passage.lines, view.is_dm)]
    document = {
        "format": FORMAT,
        "name": view.name,
        "mode": view.mode,
        "round": view.round,
        "phase": view.phase,
        "acting": [view.creatures[id].name for id in view.acting],
        "waiting": [view.creatures[id].name for id in view.waiting],
        "deadline": view.deadline and view.deadline.isoformat(),
        "paused": view.paused,
        "sides": [{"name": name, "score": score} for name, score in view.scores.items()],
        "creatures": [_creature(creature) for creature in view.creatures.values()],
        "settings": view.settings,
        "log": [{"round": round, "text": str(line)} for round, line in lines],
    }
    return (
        ("encounter.json", json.dumps(document, ensure_ascii=False, indent=1).encode()),
        ("encounter.md", _story(view, [line for _, line in lines]).encode()),
    )


def _creature(creature: CreatureView) -> dict[str, object]:
    initiative = creature.initiative
    return {
        "name": creature.name,
        "side": creature.side,
        "squad": creature.squad or None,
        "initiative": int(initiative) if initiative is not None and initiative == int(initiative) else initiative,
        "ac": creature.ac,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "temp_hp": creature.temp_hp,
        "health": creature.health,
        "state": creature.state,
        "square": creature.square,
        "hidden": creature.hidden,
        "effects": [name for name, _ in creature.effects],
        "death_saves": dict(zip(("successes", "failures"), creature.death_saves, strict=True)),
    }


def _story(view: View, lines: list[Line]) -> str:
    rows = [f"# {escape(view.name)}\n", f"{view.mode} initiative, round {view.round}, {view.phase}.\n"]
    rows += ["| Creature | Side | Health |", "|---|---|---|"]
    for creature in view.creatures.values():
        health = creature.health if creature.hp is None else f"{creature.hp}/{creature.max_hp} HP"
        rows.append(f"| {escape(creature.name)} | {escape(creature.side)} | {health} |")
    for line in lines:
        rows.append("\n" + _MARKS.get(line.style, "") + escape(" ".join(str(line).split())))
    return "\n".join(rows) + "\n"
