"""What happened, for the table to be told."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from rules.map.scene import Scene

Style = Literal["plain", "heading", "subheading", "speech", "aside"]


@dataclass(frozen=True, slots=True)
class Line:
    """One line of plain text. Only `text` is public, and a line without it is for the DM alone."""

    text: str
    who: str = ""
    secret: str = ""  # What the DM reads instead.
    style: Style = "plain"
    at: datetime | None = None  # A moment that ends the line, shown in each reader's own time.
    member: int | None = None  # A person who is named before the text.

    def read_by(self, dm: bool) -> "Line | None":
        text = (dm and self.secret) or self.text
        return Line(text, self.who, style=self.style, at=self.at, member=self.member) if text else None

    def __str__(self) -> str:
        text = f"{self.text} {self.at:%Y-%m-%d %H:%M} UTC." if self.at else self.text
        return f"{self.who}{': ' if self.style == 'speech' else ' '}{text}" if self.who else text


def readable(lines: "tuple[Line, ...] | list[Line]", dm: bool) -> tuple[Line, ...]:
    return tuple(seen for line in lines if (seen := line.read_by(dm)))


@dataclass(frozen=True, slots=True)
class Awaited:
    """A person, and the creatures for which they are awaited."""

    user: int
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    lines: tuple[Line, ...] = ()
    round: int = 0
    thread: int = 0  # The turn's thread, by the prompt that opened it.
    prompt: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Announced(Event):
    """News for the whole channel."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Recounted(Event):
    """Part of the turn's story: declarations, results and corrections."""

    scene: Scene | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Prompted(Event):
    """Somebody is called on."""

    deadline: datetime | None = None
    starts_clock: bool = False  # When it is delivered.


@dataclass(frozen=True, slots=True, kw_only=True)
class Called(Prompted):
    """Declarations are wanted."""

    title: str
    thread_name: str
    awaited: tuple[Awaited, ...]
    by_dm: int | None = None  # The DM, if their own command led here. Its reply tells them, so they need no ping.
    won: bool = False  # The fight may be over, so nobody is pinged.


@dataclass(frozen=True, slots=True, kw_only=True)
class Asked(Prompted):
    """A player has a save or a reaction to decide."""

    user: int
    creature: int
    name: str
    save: bool
    answers: tuple[tuple[str, str], ...] = ()  # A label and a `/react` for each saved reaction.


@dataclass(frozen=True, slots=True, kw_only=True)
class Nudged(Event):
    """Somebody is late."""

    awaited: tuple[Awaited, ...]
    declaring: bool
    deadline: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Drafted(Event):
    """Only the DM's publication is awaited."""

    dm: int
    ping: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class EndOffered(Event):
    """Only one side still stands."""

    dm: int
    ping: bool


@dataclass(frozen=True, slots=True)
class Passage:
    """A piece of the log."""

    round: int
    lines: tuple[Line, ...]


def logged(events: tuple[Event, ...]) -> list[Passage]:
    """The events that belong to the story, as opposed to those that only call on someone."""
    passages = []
    for event in events:
        if isinstance(event, Called):
            passages.append(Passage(event.round, (Line(event.title, style="heading"), *event.lines)))
        elif isinstance(event, Announced | Recounted):
            passages.append(Passage(event.round, event.lines))
    return passages
