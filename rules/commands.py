"""What people can tell an encounter to do."""

from dataclasses import dataclass, field
from datetime import datetime

from rules.creature import State
from rules.memory import Memory


@dataclass(frozen=True, slots=True)
class Actor:
    user: int
    manages_server: bool = False


CLOCK = Actor(0)


@dataclass(frozen=True, slots=True)
class Command:
    prompt: int | None = field(default=None, kw_only=True)  # Set by a button: the phase that it belongs to.


@dataclass(frozen=True, slots=True)
class DmCommand(Command):
    """Only the DM or co-DM may give these."""


@dataclass(frozen=True, slots=True)
class Join(Command):
    name: str
    ac: int | None = None
    hp: int | None = None
    init_bonus: int | None = None
    initiative: float | None = None
    flat_bonus: str | None = None
    square: str | None = None
    remembered: Memory | None = None  # From the player's earlier encounters on this server.


@dataclass(frozen=True, slots=True)
class SaveSheet(Command):
    text: str
    creature: str | None = None
    whole: bool = False  # Replaces the sheet, instead of adding or replacing lines.


@dataclass(frozen=True, slots=True)
class GiveOrders(Command):
    creature: str | None = None
    reactions: str | None = None
    default: str | None = None
    note: str | None = None
    timezone: str | None = None
    quiet: str | None = None
    away: str | None = None
    delegate: int | None = None


@dataclass(frozen=True, slots=True)
class Act(Command):
    text: str
    creature: str | None = None
    say: str = ""


@dataclass(frozen=True, slots=True)
class Withdraw(Command):
    ticket: int  # Names what one /act queued.


@dataclass(frozen=True, slots=True)
class Repeat(Command):
    pass


@dataclass(frozen=True, slots=True)
class Tap(Command):
    """A button's declaration, for each of the user's creatures that is still awaited."""

    text: str


@dataclass(frozen=True, slots=True)
class React(Command):
    text: str
    creature: str | None = None


@dataclass(frozen=True, slots=True)
class RollDice(Command):
    dice: str
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Damage(Command):
    who: str
    amount: str
    type: str | None = None


@dataclass(frozen=True, slots=True)
class Heal(Command):
    who: str
    amount: str
    temp: bool = False


@dataclass(frozen=True, slots=True)
class Affect(Command):
    who: str
    text: str
    remove: bool = False


@dataclass(frozen=True, slots=True)
class Rest(Command):
    who: str


@dataclass(frozen=True, slots=True)
class Remove(Command):
    who: str


@dataclass(frozen=True, slots=True)
class Configure(Command):
    changes: dict[str, str | bool] = field(default_factory=dict)
    name: str | None = None
    mode: str | None = None
    dm: int | None = None
    co_dm: int | None = None


@dataclass(frozen=True, slots=True)
class End(Command):
    pass


@dataclass(frozen=True, slots=True)
class Begin(DmCommand):
    pass


@dataclass(frozen=True, slots=True)
class Add(DmCommand):
    name: str
    count: int = 1
    side: str | None = None
    ac: int | None = None
    hp: str | None = None
    init_bonus: int | None = None
    initiative: float | None = None
    flat_bonus: str | None = None
    squad: str | None = None
    hidden: bool = False
    surprised: bool = False
    square: str | None = None
    sheet: str = ""
    book: str = ""  # The sheet of the standard or imported monster, under whatever the DM gives.
    book_hp: str | None = None  # Apart, because it may be dice.


@dataclass(frozen=True, slots=True)
class Import(DmCommand):
    preview: int
    adds: tuple[Add, ...] = ()  # What the preview holds.


@dataclass(frozen=True, slots=True)
class Correct(DmCommand):
    who: str
    name: str | None = None
    ac: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    initiative: float | None = None
    side: str | None = None
    squad: str | None = None
    square: str | None = None
    hidden: bool | None = None
    surprised: bool | None = None
    state: State | None = None
    controller: int | None = None


@dataclass(frozen=True, slots=True)
class Resolve(DmCommand):
    pass


@dataclass(frozen=True, slots=True)
class Rule(DmCommand):
    who: str
    outcome: str
    step: int | None = None
    target: str | None = None
    amount: int | None = None
    note: str = ""
    digest: str | None = None  # Set by a menu: the steps that the DM was looking at.


@dataclass(frozen=True, slots=True)
class Publish(DmCommand):
    narration: str = ""
    digest: str | None = None  # Set by the button: the draft that the DM was looking at.


@dataclass(frozen=True, slots=True)
class ShiftSide(DmCommand):
    side: str
    change: int


@dataclass(frozen=True, slots=True)
class LayMap(DmCommand):
    columns: int | None = None
    rows: int | None = None
    image: str = ""  # A digest.
    shape: float = 0  # The image's width over its height.
    off: bool = False
    picture: bytes = field(default=b"", repr=False)  # For the store to keep under that digest.


@dataclass(frozen=True, slots=True)
class Pause(DmCommand):
    pass


@dataclass(frozen=True, slots=True)
class Resume(DmCommand):
    pass


@dataclass(frozen=True, slots=True)
class ClockCommand(Command):
    """Nobody types these. One that comes twice, or too late, changes nothing."""


@dataclass(frozen=True, slots=True)
class Delivered(ClockCommand):
    """The post that calls on players has reached the table."""

    wait: int


@dataclass(frozen=True, slots=True)
class Suspend(ClockCommand):
    """The table is out of the bot's reach."""


@dataclass(frozen=True, slots=True)
class Tick(ClockCommand):
    awake_since: datetime | None = None  # A deadline before this passed while nobody could answer.
