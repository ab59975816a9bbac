"""People's text: cleaning it, comparing it and quoting it back."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules import limits
from rules.refusals import Refusal

# Control characters, lone surrogates, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\u2028-\u202e\u2066-\u2069\ufeff]")
_PHONE = dict(zip("−–—×“”„«»‘’…`", '---x"""""\'\'. ', strict=True))
_PIECE = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)*|[^\w\s\x00-\x7f]")


def clean(text: str, most: int = limits.TEXT) -> str:
    limits.at_most(len(text), most, "characters")
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text)).strip()


def clean_name(name: str) -> str:
    name = " ".join(clean(name).split())
    limits.at_most(len(name), limits.NAME, "characters in a name")
    if not key(name):
        raise Refusal("A name needs a letter or a digit, as in `Vex`.")
    return name


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    if character in _PHONE:
        return _PHONE[character]
    plain = unicodedata.normalize("NFKD", character.lower())[0]
    # A Hangul syllable decomposes too, but its first part is not the same letter.
    return plain if plain < "\u0530" else character


def fold(text: str) -> str:
    """Lower case, with no accents or phone punctuation. Every character keeps its position."""
    return text.lower().replace("`", " ") if text.isascii() else _fold_each(text)


@lru_cache(maxsize=32)
def _fold_each(text: str) -> str:
    """A parser folds the same text again at each word."""
    return text.translate({ord(character): _fold_character(character) for character in set(text)})


def pieces(folded: str, start: int = 0) -> Iterable[re.Match[str]]:
    """Runs of letters and runs of digits, so that `goblin2` is `goblin 2`."""
    return _PIECE.finditer(folded, start)


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What two spellings of one name share."""
    return " ".join(piece[0].replace("'", "") for piece in pieces(fold(name)))


def quote(text: str, most: int = 60) -> str:
    return "“" + shorten(" ".join(text.replace("`", "'").split()), most) + "”"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listing(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    found = list(words)
    if len(found) > most:
        found[most - 1 :] = [f"{len(found) - most + 1} more"]
    return f"{', '.join(found[:-1])} {last} {found[-1]}" if len(found) > 1 else "".join(found)


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def is_near(typed: str, word: str) -> bool:
    """Whether one slip of a thumb, or two in a long word, turns `word` into `typed`."""
    return _within(typed, word, 2 if len(word) > 7 else 1)


def _within(a: str, b: str, slips: int) -> bool:
    if abs(len(a) - len(b)) > slips:
        return False
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    if a == b or not slips:
        return a == b
    mended = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), (a[1:2] + a[:1] + a[2:], b)]
    return any(_within(x, y, slips - 1) for x, y in mended)


def suggestion(typed: str, words: Iterable[str]) -> str:
    """A sentence that names the word probably meant, or nothing."""
    meant = [word for word in words if is_near(key(typed), key(word))]
    return f" Did you mean `{meant[0]}`?" if meant else ""
