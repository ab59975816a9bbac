"""A sheet: one fact a line. Text in, and text out again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from rules import limits
from rules.dice.notation import whole_number
from rules.language.actions import read_action
from rules.language.numbers import ABILITY, take_defences
from rules.language.reader import Reader
from rules.refusals import Refusal
from rules.sheet import Sheet
from rules.text import clean, fold, key, quote, suggestion

# Each fact's labels, and an example.
_FACTS = {
    "ac": (r"ac|armou?r(?: class)?", "ac 18"),
    "hp": (r"(?:max(?:imum)? )?(?:hp|hit points)", "hp 44"),
    "init": (r"init(?:iative)?(?: bonus)?", "init +1"),
    "speed": (r"speed", "speed 30"),
    "saves": (r"saves?|saving throws", "saves str+7 con+6"),
    "resist": (r"(?:damage )?resist(?:s|ant|ances?)?(?: to)?", "resist fire, nonmagical slashing"),
    "immune": (r"(?:damage |condition )?immun(?:e|ity|ities)(?: to)?", "immune poison, stunned"),
    "vulnerable": (r"(?:damage )?vulnerab(?:le|ility|ilities)(?: to)?", "vulnerable cold"),
    "legendary": (r"legendary(?: actions| points)?", "legendary 3"),
    "note": (r"notes?", 'note "Pack Tactics"'),
}
_PIECE = re.compile(r'(?:"[^"]*"|[^;])+')
_DECORATION = re.compile(r"^(?:[\s>•·◦▪‣]|[-–—*+](?=\s|[^\W\d])|[0-9]{1,2}[.)](?=\s))+|\*\*|__|`")
_REMARK = re.compile(r"\([^()]*\)[\s.]*$")
_HEADING = re.compile(r"#.*|[\W_]*|(?:bonus |legendary )?(?:re)?actions:?|(?:spells|attacks|traits):?|[\w' ]*\bsheet:?")


@dataclass(frozen=True, slots=True)
class Page:
    """A sheet, with the numbers that the creature keeps itself."""

    sheet: Sheet
    ac: int | None = None
    hp: int | None = None
    init: int | None = None


def read_sheet(text: str, old: Sheet, owner: str = "") -> Page:
    """The old sheet with these lines added or replaced. One bad line refuses them all."""
    # Twice the limit leaves room for two-character line ends, and spares splitting a whole file to refuse it.
    text = clean("\n".join(text[: 2 * limits.SHEET + 4].splitlines()), limits.SHEET)
    lines = tuple(islice(_lines(text, owner), limits.LINES + 1))
    limits.at_most(len(lines), limits.LINES, "lines on a sheet")
    return _read_lines(lines, old)


@lru_cache(maxsize=4)
def _read_lines(lines: tuple[tuple[int, str], ...], old: Sheet) -> Page:
    """A squad is given one text, and it is read once."""
    labels = [line.partition(":")[0].strip() for _, line in lines if ":" in line and not _fact_of(line)]
    known = list(dict.fromkeys([*(action.name for action in old.actions), *labels]))
    limits.at_most(len(set(map(key, known))), limits.ACTIONS, "actions on a sheet")
    page, said = Page(old), set[str]()
    for number, line in lines:
        try:
            page = _with_line(page, line, known, said)
        except Refusal as refusal:
            raise Refusal(f"Line {number}, {quote(line, 80)}: {refusal} Nothing was saved.") from None
    _check_parts(page.sheet)
    limits.at_most(sum(map(len, sheet_lines(page))), limits.SHEET, "characters on a sheet")
    return page


def sheet_lines(page: Page) -> list[str]:
    sheet = page.sheet
    facts = {
        "ac": page.ac,
        "hp": page.hp,
        "init": f"{page.init:+}" if page.init else None,
        "speed": sheet.speed,
        "saves": " ".join(f"{ability}{bonus:+}" for ability, bonus in sheet.saves),
        "resist": _listed(sheet.resist),
        "immune": _listed(sheet.immune),
        "vulnerable": _listed(sheet.vulnerable),
        "legendary": sheet.legendary,
    }
    return [
        *(f"{fact} {value}" for fact, value in facts.items() if value not in (None, "")),
        *(f"{action.name}: {action.text}" for action in sheet.actions),
        *(f'note "{note}"' for note in sheet.notes),
    ]


def _listed(defences: tuple[str, ...]) -> str:
    # `nonmagical` would reach over a weapon type that came after it.
    return ", ".join(sorted(defences, key=lambda defence: defence.startswith("nonmagical")))


def _lines(text: str, owner: str) -> Iterator[tuple[int, str]]:
    rows = text.split("\n")
    for row_number, row in enumerate(rows, 1):
        for piece_number, piece in enumerate(_PIECE.finditer(fold(row)), 1):
            line = _DECORATION.sub("", row[piece.start() : piece.end()]).strip(" ,")
            is_title = owner and ":" not in line.rstrip(":") and f"{key(line)} ".startswith(f"{key(owner)} ")
            if not _HEADING.fullmatch(fold(line)) and not (is_title and not _fact_of(line)):
                yield row_number if len(rows) > 1 else piece_number, line


def _fact_of(line: str) -> tuple[str, str] | None:
    """Which fact the line gives, and its value. `speed boost: …` is an action."""
    for fact, (labels, _) in _FACTS.items():
        if found := re.match(rf"(?:{labels})(?![^\W\d])\s*([:=,]?)", fold(line)):
            value = line[found.end() :].strip()
            if found[1] or ":" not in fold(value).partition('"')[0]:
                return fact, value
    return None


def _with_line(page: Page, line: str, known: list[str], said: set[str]) -> Page:
    sheet = page.sheet
    if found := _fact_of(line):
        fact, value = found
        longer = _with_fact(page, fact, value, again=fact in said)
        if longer is None:
            raise Refusal(f"Expected something like `{_FACTS[fact][1]}`.")
        said.add(fact)
        return longer
    name, colon, text = line.partition(":")
    if not colon:
        hint = suggestion(line.split()[0], _FACTS)
        raise Refusal(f"Expected a fact such as `ac 18`, or an action such as `sword: +7 1d8+4`.{hint}")
    actions = {key(action.name): action for action in sheet.actions}
    if key(text) in ("none", "remove", "delete"):
        actions.pop(key(name), None)
    else:
        actions[key(name)] = read_action(name, text, [other for other in known if key(other) != key(name)])
    return replace(page, sheet=replace(sheet, actions=tuple(actions.values())))


def _with_fact(page: Page, fact: str, value: str, again: bool) -> Page | None:
    """A list replaces the old sheet's, but adds to one given earlier in the same text."""
    sheet, none = page.sheet, key(value) == "none"
    if fact == "note":
        note = re.sub('["“”„«»]', "'", value.strip('"“” '))
        notes = () if none else tuple(dict.fromkeys((*sheet.notes, note)))
        return replace(page, sheet=replace(sheet, notes=notes)) if note else None
    reader = Reader(_REMARK.sub("", value))
    if fact in ("saves", "resist", "immune", "vulnerable"):
        items = _take_saves(reader) if fact == "saves" else take_defences(reader, conditions=fact == "immune")
        if not none and not (items and reader.done):
            return None
        items = tuple(dict.fromkeys((*getattr(sheet, fact) * again, *items)))
        return replace(page, sheet=replace(sheet, **{fact: items}))  # type: ignore[arg-type]
    number = reader.take(r"([-+]? ?[0-9]+)(?: ?(?:ft|feet))?")
    if not number or not reader.done:
        return None
    amount = whole_number(number[1].replace(" ", ""))
    if not {"init": -999, "hp": 1}.get(fact, 0) <= amount <= (limits.NUMBER if fact == "hp" else 999):
        return None
    if fact in ("ac", "hp", "init"):
        return replace(page, **{fact: amount})  # type: ignore[arg-type]
    return replace(page, sheet=replace(sheet, **{fact: amount}))  # type: ignore[arg-type]


def _take_saves(reader: Reader) -> tuple[tuple[str, int], ...]:
    saves = {}
    while found := reader.take(rf"({ABILITY}):? *([-+]?) ?([0-9]{{1,3}})"):
        saves[found[1][:3]] = int(found[2] + found[3])
    return tuple(saves.items())


def _check_parts(sheet: Sheet) -> None:
    for action in sheet.actions:
        for name in action.parts:
            part = sheet.action(name)
            if part is None or part.parts or part.rider or not part.step.is_aimed:
                raise Refusal(
                    f"{quote(action.name)} is made of {quote(name)}, which must be an attack or a spell on the same "
                    "sheet. Nothing was saved."
                )
