"""The Stack: one turn a round for everyone, sorted into slots. Initiative only breaks ties inside a slot."""

from dataclasses import replace
from enum import IntEnum, auto

from rules.creature import Creature
from rules.encounter import Encounter, Turn
from rules.modes.mode import Lineup, Mode, Standing
from rules.priority import by_priority, priorities
from rules.refusals import Refusal
from rules.resolution.sequence import Play
from rules.steps import Step


class Slot(IntEnum):
    """Snapshots hold these numbers."""

    LAIR = auto()
    START = auto()
    MOVEMENT = auto()
    MOVEMENT_WINDOW = auto()
    BONUS = auto()
    ACTION = auto()
    ACTION_WINDOW = auto()
    LATE_BONUS = auto()
    SPELL = auto()
    SPELL_WINDOW = auto()
    END = auto()


_HEADINGS: dict[int, str] = {
    Slot.LAIR: "Lair",
    Slot.START: "Start of turn",
    Slot.MOVEMENT: "Movement",
    Slot.MOVEMENT_WINDOW: "Legendary, after Movement",
    Slot.BONUS: "Bonus",
    Slot.ACTION: "Action",
    Slot.ACTION_WINDOW: "Legendary, after Action",
    Slot.LATE_BONUS: "Late bonus",
    Slot.SPELL: "Spell",
    Slot.SPELL_WINDOW: "Legendary, after Spell",
    Slot.END: "End of turn",
}
_MOMENTS = {"lair": Slot.LAIR, "start": Slot.START, "end": Slot.END}
_WINDOWS = {"movement": Slot.MOVEMENT_WINDOW, "action": Slot.ACTION_WINDOW, "spell": Slot.SPELL_WINDOW}
_ASKS_FOR = {
    Slot.MOVEMENT: "a move, Dash, Disengage or Dodge",
    Slot.BONUS: "a bonus action",
    Slot.ACTION: "an action that is not a spell",
    Slot.LATE_BONUS: "a bonus action",
    Slot.SPELL: "a spell",
}
_CALLED = tuple(_ASKS_FOR)
_CALLS = {
    "round": (Slot.END,),
    "movement": (Slot.MOVEMENT_WINDOW, Slot.END),
    "phase": (Slot.MOVEMENT_WINDOW, Slot.BONUS, Slot.ACTION_WINDOW, Slot.LATE_BONUS, Slot.END),
}
_LACKS = {
    "after": "The Stack has no `after`: slots and initiative set the order. Leave it out.",
    "hold": "The Stack has no Final Actions to `hold` for. Use `ready`, or an `if`.",
}


class Stack(Mode):
    name = "stack"
    summary = "everyone declares at once, and steps sort into slots"
    own_settings = ("stack_calls", "reroll")
    refunds = False
    sealed = True
    slots = _HEADINGS
    called_slots = _CALLED
    start_slot, end_slot = Slot.START, Slot.END

    def next_turn(self, encounter: Encounter) -> Lineup:
        encounter.round += 1
        return Lineup(by_priority(encounter, encounter.present))

    def arrive(self, encounter: Encounter, creature: Creature) -> None:
        if encounter.phase == "declare":
            encounter.turn.members += (creature.id,)

    def title(self, encounter: Encounter) -> str:
        called = _called(encounter)
        if len(called) == 1:
            return _HEADINGS[called[0]]
        return "after Movement" if encounter.turn.passed else "everyone"

    def hint(self, encounter: Encounter) -> str:
        called = _called(encounter)
        if len(called) == 1:
            return f"Declare {_ASKS_FOR[called[0]]}, or pass. Steps for later slots stand."
        return f"Steps resolve in this order: {', '.join(_HEADINGS[slot] for slot in called)}. A wasted step is lost."

    def standings(self, encounter: Encounter) -> list[Standing]:
        order = tuple(creature.id for creature in by_priority(encounter, encounter.present))
        return [Standing("Order inside each slot", order, encounter.running)] * bool(order)

    def sequence(self, encounter: Encounter, plays: list[Play]) -> list[Play]:
        priority = priorities(encounter)
        ranked = sorted(plays, key=lambda play: priority[play.creature], reverse=True)
        return sorted(ranked, key=lambda play: play.step.slot)

    def rerolls(self, encounter: Encounter) -> bool:
        return encounter.settings.reroll and encounter.round > 0

    def calls(self, encounter: Encounter) -> tuple[int, ...]:
        return tuple(map(int, _CALLS[encounter.settings.stack_calls]))

    def is_called(self, encounter: Encounter, creature: Creature) -> bool:
        spent = encounter.turn.spent.get(creature.id, ())
        bonus, action = any(map(_is_bonus, spent)), any(map(_is_action, spent))
        gone = {Slot.BONUS: bonus, Slot.LATE_BONUS: bonus, Slot.ACTION: action, Slot.SPELL: action}
        return not all(gone.get(slot) for slot in _called(encounter))

    def calls_for_action(self, encounter: Encounter, creature: Creature) -> bool:
        return Slot.ACTION in _called(encounter) and not any(map(_is_action, encounter.turn.spent.get(creature.id, ())))

    def place(self, encounter: Encounter, creature: Creature, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        placed: list[Step] = []
        for step in steps:
            if step.kind in _LACKS:
                raise Refusal(_LACKS[step.kind])
            slot = _after_its_trigger(step, _slot_of(step, placed, encounter.turn), placed)
            placed.append(replace(step, slot=_still_open(slot, encounter)))
        old = encounter.turn.declarations.get(creature.id)
        slots, new_bonus = {step.slot for step in placed}, any(map(_is_bonus, placed))
        placed += [s for s in (old.stood if old else ()) if s.slot not in slots and not (new_bonus and _is_bonus(s))]
        bonuses = [step for step in placed if _is_bonus(step) and not step.part]
        spent = any(map(_is_bonus, encounter.turn.spent.get(creature.id, ())))
        if (spent and bonuses) or any(not a.excludes(b) for n, a in enumerate(bonuses) for b in bonuses[:n]):
            advice = "It is spent until the next round." if spent else "Keep one of them."
            raise Refusal(f"{creature.name} has one bonus action a round, across both Bonus slots. {advice}")
        return tuple(placed)

    def place_reaction(self, encounter: Encounter, creature: Creature, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        """A reaction interrupts, but a legendary or lair action keeps to its slot."""
        placed, earlier = [], list(encounter.turn.steps_of(creature.id))
        for step in steps:
            slot = _slot_of(step, earlier, encounter.turn) if step.legendary or step.moment == "lair" else 0
            placed.append(replace(step, slot=_still_open(slot, encounter)))
            earlier.append(placed[-1])
        return tuple(placed)

    def caution(self, spent: tuple[Step, ...]) -> str:
        spells = {step.slot == Slot.SPELL for step in spent if _is_action(step)}
        return "takes an action and casts a spell in one round" if len(spells) == 2 else ""


def _called(encounter: Encounter) -> list[Slot]:
    return [slot for slot in _CALLED if encounter.turn.passed < slot <= encounter.turn.call]


def _is_bonus(step: Step) -> bool:
    return (step.bonus or step.late) and step.is_deed and not (step.legendary or step.moment)


def _is_action(step: Step) -> bool:
    """Prose may be mere colour, so it is not counted."""
    free = step.kind in ("move", "stand", "prose") or step.legendary or step.moment or _is_bonus(step)
    return step.is_deed and not free


def _slot_of(step: Step, earlier: list[Step], turn: Turn) -> int:
    passed, call = turn.passed, turn.call
    if not step.is_deed:
        return next((slot for slot in (Slot.ACTION, *_CALLED) if passed < slot <= call), call)
    if step.moment:
        return _MOMENTS[step.moment]
    if step.legendary:
        return _WINDOWS.get(step.window) or _next_window(step, earlier, passed)
    if _is_bonus(step):
        return Slot.LATE_BONUS if step.late or passed >= Slot.BONUS else Slot.BONUS
    if step.kind in ("dodge", "dash", "disengage") and Slot.MOVEMENT <= passed < Slot.ACTION:
        return Slot.ACTION  # Movement has gone by, but they are actions still.
    if step.kind in ("move", "stand", "dodge", "dash", "disengage"):
        return Slot.MOVEMENT
    return Slot.SPELL if step.spell else Slot.ACTION


def _next_window(step: Step, earlier: list[Step], passed: int) -> int:
    last = max((s.slot for s in earlier if s.slot in _WINDOWS.values() and not s.excludes(step)), default=0)
    if not step.legendary_cost:
        return last
    return next((window for window in _WINDOWS.values() if window > max(last, passed)), Slot.SPELL_WINDOW)


def _after_its_trigger(step: Step, slot: int, earlier: list[Step]) -> int:
    tests = [branch.condition for branch in step.branches if branch.condition.test in ("hit", "miss")]
    attacks = [s for s in earlier if s.kind == "attack" and not any(b.condition in tests[-1:] for b in s.branches)]
    if not (tests and attacks):
        # It may depend on what the action does, so it cannot come first.
        actions = [s.slot for s in earlier if _is_action(s) and not s.excludes(step) and s.slot >= Slot.ACTION]
        return max(Slot.LATE_BONUS, *actions) if step.branches and _is_bonus(step) and actions else slot
    trigger = attacks[-1].slot
    if _is_bonus(step) or not step.is_deed:
        return trigger
    if slot < trigger:
        raise Refusal(
            f"In the Stack, {_HEADINGS[slot]} comes before {_HEADINGS[trigger]}, so that step cannot wait to see "
            "whether the attack hits. Leave out the `if`."
        )
    return slot


def _still_open(slot: int, encounter: Encounter) -> int:
    if 0 < slot <= encounter.turn.passed:
        raise Refusal(f"{_HEADINGS[slot]} has gone by for this round. Leave that step out, or keep it for the next.")
    return int(slot)
