"""Squares of the grid, named as on a chessboard."""

import re

from rules.refusals import Refusal
from rules.text import fold, quote

SQUARE = r"[a-z]{1,2}[0-9]{1,3}"


def read_square(text: str) -> str:
    found = re.fullmatch(r"([a-z]{1,2}) ?0*([1-9][0-9]{0,2})", fold(text).strip(" ."))
    if not found:
        raise Refusal(f"{quote(text)} is not a square. Give a column and a row, as in `C4`.")
    return (found[1] + found[2]).upper()


def position(square: str) -> tuple[int, int]:
    """Its column and row, from 1. After Z comes AA."""
    letters = square.rstrip("0123456789")
    column = sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
    return column, int(square[len(letters) :])


def column_name(column: int) -> str:
    earlier, letter = divmod(column - 1, 26)
    return (column_name(earlier) if earlier else "") + chr(ord("A") + letter)


def distance(one: str, other: str) -> int:
    """In squares. A diagonal counts as one."""
    return max(abs(a - b) for a, b in zip(position(one), position(other), strict=True))
