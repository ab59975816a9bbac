"""A list of creatures with their numbers: a spreadsheet's rows, or Kobold Plus's records."""

import csv
import io
import re
from collections.abc import Mapping
from itertools import islice

from bot.importers.monsters import MOST, Found, Monster, number_in
from rules import limits
from rules.dice.notation import parse
from rules.refusals import Refusal
from rules.text import clean_name, fold, key, listing, quote

_COLUMNS = {
    "name": r"(?:creature |monster )?names?|creatures?|monsters?|npc",
    "count": r"count|qty|quantity|number|amount|how many",
    "side": r"side|team|faction",
    "ac": r"ac|a c|armou?r ?(?:class)?(?: ac)?",
    "hp": r"(?:max(?:imum)? ?)?(?:hp|hit ?points)(?: max| hp)?",
    "init": r"init(?:iative)? ?(?:bonus|mod|modifier)?",
    "squad": r"squad|group",
}
_HEADER_WITHIN = 30


def column_of(heading: str) -> str | None:
    return next((column for column, words in _COLUMNS.items() if re.fullmatch(words, key(heading[:50]))), None)


def read_roster(text: str) -> Found | None:
    """None if it has no header with a name column."""
    lines = list(islice(io.StringIO(text, newline=None), _HEADER_WITHIN * 10))
    filled = [(number, line[:2000]) for number, line in enumerate(lines) if re.search(r"\w", line)][:_HEADER_WITHIN]
    headers = [
        (sum(map(bool, columns)), -number, separator)
        for number, line in filled
        for separator in ",;\t|"
        if "name" in (columns := [column_of(cell) for cell in next(csv.reader([line], delimiter=separator))])
    ]
    if not headers:
        return None
    _, before, separator = max(headers, key=lambda header: header[:2])
    try:
        rows = csv.reader(
            islice(io.StringIO(text, newline=None), -before, None), delimiter=separator, skipinitialspace=True
        )
        header = next(rows)
        numbered = ((number, row) for number, row in enumerate(rows, 2 - before) if re.search(r"\w", "".join(row)))
        return _read_rows(header, list(islice(numbered, MOST + 1)))
    except csv.Error:
        raise Refusal("A cell of that roster never ends. Look for a quotation mark that is not closed.") from None


def _read_rows(header: list[str], rows: list[tuple[int, list[str]]]) -> Found:
    limits.at_most(len(rows), MOST, "creatures in a file")
    columns, found = [column_of(heading) for heading in header], Found()
    for column in filter(None, columns):
        if columns.count(column) > 1:
            twins = listing(quote(heading) for heading in header if column_of(heading) == column)
            raise Refusal(f"The columns {twins} mean the same. Remove or rename one.")
    for number, row in rows:
        try:
            if any(cell.strip() for cell in row[len(header) :]):
                raise Refusal("It has more cells than the header. Put quotes around a cell that holds the separator.")
            if row != header:
                found.monsters.append(monster_in({c: cell for c, cell in zip(columns, row, strict=False) if c}))
        except Refusal as refusal:
            found.skipped.append(f"Row {number}: {refusal}")
    if unused := [quote(heading, 20) for heading in header if heading.strip() and not column_of(heading)]:
        found.skipped.append(f"Columns with no use here: {listing(unused, most=15)}.")
    return found


def monster_in(row: Mapping[str, object]) -> Monster:
    cells = {column: str(value).strip() for column, value in row.items() if value is not None}
    if not cells.get("name"):
        raise Refusal("It has no name.")
    remarks: list[str] = []
    count = number_in(cells.get("count"), "count", remarks, 0, limits.NUMBER)
    if count == 0:
        raise Refusal("Its count is 0.")
    side, squad = (clean_name(cells[team]) if key(cells.get(team, "")[:200]) else None for team in ("side", "squad"))
    return Monster(
        name=clean_name(cells["name"]),
        ac=number_in(cells.get("ac"), "AC", remarks),
        hp=_hit_points(cells.get("hp", ""), remarks),
        init=number_in(cells.get("init"), "initiative bonus", remarks, -999),
        count=count or 1,
        side=side,
        squad=squad,
        remarks=tuple(remarks),
    )


def _hit_points(cell: str, remarks: list[str]) -> str | None:
    if re.fullmatch(r"[0-9]+d[0-9]+(?: ?[-+] ?[0-9]+)?", dice := fold(cell[:30])):
        parse(dice)
        return dice
    number = number_in(cell, "HP", remarks, 1, limits.NUMBER)
    return str(number) if number else None
