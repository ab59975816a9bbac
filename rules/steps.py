"""A step: one part of what a creature intends."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "attack", "cast", "heal", "move", "dodge", "dash", "disengage", "help", "hide", "ready", "check", "prose",
    "after", "hold", "pass", "save", "guard", "halve", "stand",
]  # fmt: skip
Test = Literal["down", "up", "bloodied", "hit", "miss", "ask"]

Edge = Literal["start", "end"]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Amount:
    """Damage of one type, or healing: dice, or a plain number."""

    dice: str
    type: str = ""


@dataclass(frozen=True, slots=True)
class Save:
    dc: int
    ability: str


@dataclass(frozen=True, slots=True)
class Tick:
    """Damage or healing as the bearer's turn starts or ends."""

    edge: Edge
    amounts: tuple[Amount, ...]
    heals: bool = False


@dataclass(frozen=True, slots=True)
class Effect:
    """A name, its modifiers and its duration, before it lands on anyone."""

    name: str
    ac: int = 0
    attack: str = ""
    save: str = ""
    damage: tuple[Amount, ...] = ()
    resist: tuple[str, ...] = ()
    ticks: tuple[Tick, ...] = ()

    save_ends: Save | None = None
    rounds: int = 0
    until: Edge | None = None
    of: Literal["me", "target"] | int = "me"  # Whose turn `until` means.


@dataclass(frozen=True, slots=True)
class Condition:
    """The `if` of a declaration. `position` tells two alike apart."""

    position: int
    test: Test
    text: str = ""
    subject: int | None = None


@dataclass(frozen=True, slots=True)
class Branch:
    condition: Condition
    when: bool


@dataclass(frozen=True, slots=True)
class Step:
    kind: Kind
    name: str = ""
    note: str = ""
    targets: tuple[int, ...] = ()
    fallbacks: tuple[int, ...] = ()
    squares: tuple[str, ...] = ()  # The first is wanted; the rest are fallbacks.
    branches: tuple[Branch, ...] = ()

    modifier: str = ""  # Added to the d20 of an attack, check or save, or to AC by `guard`.
    rolled: int | None = None
    crit: bool = False
    advantage: bool = False
    disadvantage: bool = False
    range: int | None = None
    damage: tuple[Amount, ...] = ()
    save: Save | None = None
    save_damage: tuple[Amount, ...] = ()  # What the save governs.
    half: bool = False
    healing: tuple[Amount, ...] = ()
    typed: bool = False  # The player gave the damage or healing as a number.
    magical: bool = False
    effects: tuple[Effect, ...] = ()
    save_effects: tuple[Effect, ...] = ()
    concentration: bool = False
    riders: tuple["Step", ...] = ()

    spell: bool = False
    bonus: bool = False
    late: bool = False
    moment: str = ""  # lair, start or end
    legendary: int = 0
    window: str = ""

    action: str = ""  # The saved action that it comes from.
    part: int = 0  # Counts the steps that one mention gave, as `x2` gives two.
    paid: bool = False  # The refunded rest of an action whose use is already spent.
    position: int = 0  # Where it stood in the text.
    message: int = 0  # Tells the steps of one /react from those of the next.
    die: str = ""  # Which of the turn's dice are its own.
    slot: int = 0  # Given by a mode that sorts steps into slots.

    def excludes(self, other: "Step") -> bool:
        """Whether the two are on different branches of one `if`."""
        return any(Branch(branch.condition, not branch.when) in other.branches for branch in self.branches)

    @property
    def is_deed(self) -> bool:
        """Whether the creature does something, as opposed to waiting or answering."""
        return self.kind not in ("after", "hold", "pass", "save")

    @property
    def takes_reaction(self) -> bool:
        """When it is given with /react."""
        return self.is_deed and not self.legendary and self.moment != "lair"

    @property
    def is_aimed(self) -> bool:
        return self.kind in ("attack", "cast", "heal")

    @property
    def legendary_cost(self) -> int:
        """A saved action costs its points once, however many attacks it holds."""
        return 0 if self.action and self.part else self.legendary


@dataclass(frozen=True, slots=True)
class Declaration:
    steps: tuple[Step, ...]
    text: str = ""
    say: str = ""
    posted: int = 0
    fallen: tuple[int, ...] = ()  # Targets already dying when it was made, and so meant.
    shown: bool = False
    changed: bool = False  # Replaced after its dice were seen.
    automatic: bool = False
    stood: tuple[Step, ...] = ()  # Left over from an earlier publication of the turn.
    fresh: bool = True  # False while it holds nothing else.
