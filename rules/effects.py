"""Effects that creatures bear, and the conditions that they name."""

from dataclasses import dataclass

from rules.steps import Edge, Effect

HELPLESS = frozenset(("paralyzed", "petrified", "stunned", "unconscious"))
INCAPACITATING = HELPLESS | {"incapacitated"}
ACTING_CONDITIONS = INCAPACITATING | {"blinded", "invisible", "poisoned", "prone", "restrained"}
CONDITIONS = ACTING_CONDITIONS | {"charmed", "deafened", "exhaustion", "frightened", "grappled"}


@dataclass(frozen=True, slots=True)
class Expiry:
    """An edge of one creature's turn. The round will not do: in `block` a creature can act twice under one."""

    edge: Edge
    creature: int
    turn: int


@dataclass(frozen=True, slots=True)
class Borne:
    """An effect on a creature."""

    effect: Effect
    source: int | None = None  # None when it was given outright.
    concentration: bool = False
    expiry: Expiry | None = None
    batch: int = 0  # Shared by effects that landed together.
