"""What a mode answers: who acts next, in what sequence, and whether a wasted step comes back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from rules.creature import Creature
from rules.encounter import Encounter
from rules.resolution.sequence import Play


@dataclass(frozen=True, slots=True)
class Lineup:
    """The next turn. The dead keep their place in it, because effects are timed by them."""

    title: str
    members: list[Creature]
    passed: list[Creature]  # The dead whose own turn went by before this one.


@dataclass(frozen=True, slots=True)
class Standing:
    """One heading of the board's order."""

    title: str
    members: tuple[int, ...]
    current: bool = False


class Mode(ABC):
    name: str
    summary: str
    refunds = True
    thread_per_turn = False

    @abstractmethod
    def next_turn(self, encounter: Encounter) -> Lineup:
        """Move the order on, and the round number with it."""

    @abstractmethod
    def arrive(self, encounter: Encounter, creature: Creature) -> None:
        """Give a place to a creature that enters after `begin`."""

    @abstractmethod
    def sequence(self, encounter: Encounter, plays: list[Play]) -> list[Play]:
        """The order in which declared steps resolve."""

    @abstractmethod
    def standings(self, encounter: Encounter) -> list[Standing]: ...

    def score(self, encounter: Encounter, side: str) -> float | None:
        return None
