"""A sentence with two readers: the table, and the DM, who is told more."""

from dataclasses import dataclass

from rules.events import Line


@dataclass(slots=True)
class Telling:
    text: str = ""
    secret: str = ""

    def add(self, text: str, secret: str | None = None) -> "Telling":
        self.text += text
        self.secret += text if secret is None else secret
        return self

    def confide(self, text: str, is_secret: bool = True) -> "Telling":
        return self.add("" if is_secret else text, text)

    def line(self, who: str, hidden: bool = False) -> Line:
        text = "" if hidden else self.text
        return Line(text, who, "" if self.secret == text else self.secret)
