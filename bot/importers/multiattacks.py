"""Actions that are made of others: Multiattack, and legendary actions such as a tail attack."""

import re

from rules.text import fold, key

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_COUNT = "|".join(_COUNTS)
_NAME = r"[a-z' -]{1,40}?"
_PART = re.compile(
    rf"\b(?P<count>{_COUNT}) (?:(?:attacks? )?(?:with its|to) (?P<with>{_NAME})(?=$|,| and )"
    rf"|(?P<kind>{_NAME}) attacks?(?: with its (?P<weapon>{_NAME})$|, using (?P<using>{_NAME})$)?"
    rf"|attacks, using (?P<first>{_NAME})$)"
)
_SENTENCE = re.compile(r"(?:(?:the [\w' -]{1,40}?|it) (?:then |can )?)(?:makes?|uses) (.*)")


def parts_in(text: str, attacks: dict[str, bool], others: list[str]) -> tuple[list[str], bool]:
    """The first choice offered, and whether it is all that the text says. `attacks` says which are melee."""
    sentences = [sentence for sentence in fold(text[:600]).rstrip(" .").split(". ") if sentence]
    for sentence in sentences[:2]:
        if found := _SENTENCE.fullmatch(sentence):
            choice, *alternatives = re.split(r",? or |--or ", found[1].replace("either ", ""))
            if used := _named(choice.removeprefix("its "), [*attacks, *others]):
                if len(sentences) == 1:
                    return [used], not alternatives
            elif parts := _parts(choice, attacks):
                return parts, len(sentences) == 1 and not alternatives and "uses" not in choice
    return [], False


def _parts(choice: str, attacks: dict[str, bool]) -> list[str]:
    total = re.match(rf"({_COUNT}) (?:melee )?attacks(?::|--|, (?=with))", choice)
    listed = choice[total.end() :].strip() if total else choice
    if total and listed.startswith("with"):
        listed = f"{total[1]} {listed}"
    parts = []
    for found in _PART.finditer(listed):
        word = found["with"] or found["weapon"] or found["using"] or found["first"] or found["kind"]
        fitting = [name for name, melee in attacks.items() if melee == (word == "melee")]
        name = fitting[0] if word in ("melee", "ranged") and len(fitting) == 1 else _named(word, list(attacks))
        if name is None:
            return []
        parts += [name] * _COUNTS[found["count"]]
    return parts if not total or len(parts) == _COUNTS[total[1]] else []


def _named(word: str, names: list[str]) -> str | None:
    return next((name for name in names if key(name).removesuffix("s") == key(word).removesuffix("s")), None)
