"""What a player has said should happen in their absence."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Orders:
    reactions: Literal["ask", "auto"] | None = None  # None follows the table's setting.
