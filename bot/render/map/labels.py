"""Names, cut down to what fits on a token and what the typeface can draw."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from bot.render.map.tokens import font


def drawable(name: str) -> str:
    """Without the characters that would come out as empty boxes."""
    letters = font(12)
    box = bytes(letters.getmask("\U0010ffff"))
    kept = (c for c in unicodedata.normalize("NFC", name) if c.isascii() or bytes(letters.getmask(c)) != box)
    return "".join(kept).strip()


def labels_for(names: Iterable[str]) -> dict[str, str]:
    """`Vex`, `G2`: short, and never two alike."""
    labels: dict[str, str] = {}
    for name in dict.fromkeys(names):
        text = drawable(name)
        stem, _, number = text.rpartition(" ")
        if stem and number.isdigit():
            choices = [stem[:length].title() + number[-3:] for length in (1, 2, 3)]
        else:
            choices = [text if len(text) == 4 else text[:3].strip(), text[:2] + number[0] if stem else text[:4]]
        numbered = (f"{text[:2] or '#'}{n}" for n in count(1))
        labels[name] = next(label for label in chain(choices, numbered) if label and label not in labels.values())
    return labels
