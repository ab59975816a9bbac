"""Dice are keyed, not stored: asking for the same die again gives the same face."""

import hmac
from dataclasses import dataclass
from typing import Protocol


class Dice(Protocol):
    def face(self, creature: int, turn: int, purpose: str, index: int, sides: int) -> int: ...


@dataclass(frozen=True, slots=True, repr=False)
class KeyedDice:
    seed: str

    def face(self, creature: int, turn: int, purpose: str, index: int, sides: int) -> int:
        digest = hmac.digest(self.seed.encode(), f"{creature}|{turn}|{purpose}|{index}|{sides}".encode(), "sha256")
        return int.from_bytes(digest) % sides + 1


class Cup:
    """The dice of one creature, in one of its turns, for one purpose, handed out in order."""

    def __init__(self, dice: Dice, creature: int, turn: int, purpose: str) -> None:
        self._dice, self._creature, self._turn, self._purpose = dice, creature, turn, purpose
        self._drawn: dict[int, int] = {}

    def draw(self, sides: int) -> int:
        index = self._drawn.get(sides, 0)
        self._drawn[sides] = index + 1
        return self._dice.face(self._creature, self._turn, self._purpose, index, sides)
