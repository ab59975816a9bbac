"""What a mode answers: who acts next, in what sequence, and whether a wasted step comes back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.creature import Creature
from rules.encounter import Encounter
from rules.events import Line
from rules.priority import priorities
from rules.refusals import Refusal
from rules.resolution.sequence import Play, as_posted, honour_waits
from rules.steps import Step


@dataclass(frozen=True, slots=True)
class Lineup:
    """The next turn. The dead keep their place in it, because effects are timed by them."""

    members: list[Creature]
    passed: list[Creature] = field(default_factory=list)  # The dead whose own turn went by before this one.
    notes: list[Line] = field(default_factory=list)
    side: str = ""


@dataclass(frozen=True, slots=True)
class Standing:
    """One heading of the board's order."""

    title: str
    members: tuple[int, ...]
    current: bool = False


class Mode(ABC):
    name: str
    summary: str
    own_settings: tuple[str, ...] = ()  # Other modes refuse them.
    refunds = True  # Without refunds there are no Final Actions.
    thread_per_turn = False
    openings = False  # Whether the DM may publish while others are still to declare.
    sealed = False  # Whether dice, and the DM's declarations, always wait for publication.
    scored = False  # Whether sides have scores.
    slots: Mapping[int, str] = {}  # The heading of each slot, if steps sort into slots.
    called_slots: tuple[int, ...] = ()  # Those that a creature is awaited for.
    start_slot = end_slot = 0  # Where the effects of a turn's start and end come.

    @abstractmethod
    def next_turn(self, encounter: Encounter) -> Lineup:
        """Move the order on, and the round number with it."""

    @abstractmethod
    def arrive(self, encounter: Encounter, creature: Creature) -> None:
        """Give a place to a creature that enters after `begin`."""

    @abstractmethod
    def title(self, encounter: Encounter) -> str:
        """What the open turn is called."""

    @abstractmethod
    def standings(self, encounter: Encounter) -> list[Standing]: ...

    def sequence(self, encounter: Encounter, plays: list[Play]) -> list[Play]:
        """The order in which declared steps resolve."""
        if not any(creature.played for creature in encounter.acting):
            return honour_waits(encounter, as_posted(encounter, plays))
        priority = priorities(encounter)
        return honour_waits(encounter, sorted(plays, key=lambda play: priority[play.creature], reverse=True))

    def hint(self, encounter: Encounter) -> str:
        """What a newcomer should know to answer the open call."""
        return ""

    def score(self, encounter: Encounter, side: str) -> float | None:
        return None

    def rerolls(self, encounter: Encounter) -> bool:
        """Whether initiative is rolled afresh before the next turn."""
        return False

    def calls(self, encounter: Encounter) -> tuple[int, ...]:
        """The last slot of each call for declarations that a turn makes."""
        return (0,)

    def is_called(self, encounter: Encounter, creature: Creature) -> bool:
        """Whether it has anything left for the open call."""
        return True

    def calls_for_action(self, encounter: Encounter, creature: Creature) -> bool:
        """Whether the open call is the one in which a silent player dodges."""
        return True

    def place(self, encounter: Encounter, creature: Creature, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        """Declared steps, each with its slot. Refuses those that the mode lacks."""
        if any(step.late and not step.action for step in steps):
            raise Refusal(f"`late` names a slot of the Stack, and {self.name} has none. Leave it out.")
        return steps

    def place_reaction(self, encounter: Encounter, creature: Creature, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return steps

    def caution(self, spent: tuple[Step, ...]) -> str:
        """What the DM should know of one creature's steps in this turn."""
        return ""
