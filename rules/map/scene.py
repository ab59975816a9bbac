"""The map as data. Two equal scenes make the same picture."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Grid:
    columns: int
    rows: int
    image: str = ""  # The digest of the DM's picture, which is stored apart.


@dataclass(frozen=True, slots=True)
class Token:
    name: str
    side: int  # Its place in the scene's sides.
    square: str
    health: str  # A band, or `down`.


@dataclass(frozen=True, slots=True)
class Stroke:
    """A move or an aim, from one square to another."""

    who: str
    side: int
    start: str | None  # None for a creature that has no square yet.
    end: str


@dataclass(frozen=True, slots=True)
class Contest:
    square: str
    names: tuple[str, ...]  # The first has priority.


@dataclass(frozen=True, slots=True)
class Scene:
    grid: Grid
    sides: tuple[str, ...] = ()
    tokens: tuple[Token, ...] = ()
    moves: tuple[Stroke, ...] = ()
    aims: tuple[Stroke, ...] = ()
    contests: tuple[Contest, ...] = ()
