"""A resolution as it is being worked out."""

import hashlib
from collections import Counter, deque
from dataclasses import asdict, dataclass, replace
from functools import lru_cache

from rules.creature import Creature
from rules.dice.keyed import Dice
from rules.encounter import Answered, Encounter, Ruling
from rules.events import Line
from rules.resolution.readings import Reading
from rules.resolution.sequence import Play
from rules.resolution.telling import Telling


@dataclass(frozen=True, slots=True)
class Question:
    """Something that only the DM can decide."""

    creature: int
    step: int
    text: str
    outcomes: tuple[str, str]


@dataclass(frozen=True, slots=True)
class Ask:
    """Something that a player may want to answer."""

    text: str
    about: Answered
    foe: int


_unruled = lru_cache(maxsize=1024)(Ruling)


class Draft:
    def __init__(self, encounter: Encounter, dice: Dice, refunds: bool) -> None:
        self.encounter = encounter.copy()  # As it will be, once this is published.
        self.dice, self.refunds = dice, refunds
        self.lines: list[Line] = []
        self.step_numbers: dict[int, int] = {}  # By the index of the line.
        self.questions: list[Question] = []
        self.asks: dict[int, list[Ask]] = {}
        self.has_prose = False

        self.judged: dict[tuple[int, bool, int], bool | None] = {}
        self.to_come: deque[Play] = deque()
        self.standing: list[Play] = []  # Left for a later publication.
        self.slot = ""  # The last heading.
        self.moves_to_come: list[Play] = []
        self.moved: set[int] = set()
        self.halving: set[int] = set()
        self.paid: set[tuple[int, int]] = set()
        self.casters: dict[int, bool] = {}  # Who began to concentrate, and whether it is to hold an effect.
        self.watchers = [creature for creature in self.encounter.present if creature.played]
        self._flagged: set[str] = set()
        self.saves_made: Counter[int] = Counter()
        self.saves_typed = {id: list(said.steps) for id, said in encounter.turn.saves.items()}
        self._rulings = {(r.creature, r.step, r.target): r for r in encounter.turn.rulings}

    @property
    def digest(self) -> str:
        """Changes whenever what the DM reads does."""
        return hashlib.sha256(repr((self.encounter.prompt, self.lines)).encode()).hexdigest()[:12]

    def doer(self, play: Play) -> Creature:
        return self.encounter.creatures[play.creature]

    def ruling(self, play: Play, target: int | None = None) -> Ruling:
        general = self._rulings.get((play.creature, play.number, None)) or _unruled(play.creature, play.number)
        if target is None or not (own := self._rulings.get((play.creature, play.number, target))):
            return general
        return replace(general, **{name: value for name, value in asdict(own).items() if value not in ("", None)})

    def deed(self, play: Play) -> Telling:
        doer = self.doer(play)
        whole = Reading(self.encounter, self.dice, doer, secret=False, sealed=False).deed(play.step)
        if not self.encounter.is_secret(doer):
            return Telling(whole, whole)
        return Telling(Reading(self.encounter, self.dice, doer, secret=True, sealed=False).deed(play.step), whole)

    def say(self, play: Play, telling: Telling) -> None:
        if play.reaction and play.step.takes_reaction:
            telling = Telling(f"reacts and {telling.text}", f"reacts and {telling.secret}")
        self.step_numbers[len(self.lines)] = play.number
        self.lines.append(telling.line(self.doer(play).name))

    def head(self, heading: str) -> None:
        """Start a slot. The last one loses its heading if nothing came under it."""
        if heading == self.slot:
            return
        if self.slot:
            at = max(index for index, line in enumerate(self.lines) if line.style == "subheading")
            if any(line.text for line in self.lines[at + 1 :]):
                self.lines[at] = Line(self.slot, style="subheading")
            elif at == len(self.lines) - 1:
                self.lines.pop()
        self.slot = heading
        self.lines += [Line("", secret=heading, style="subheading")] * bool(heading)

    def flag(self, text: str) -> None:
        """A remark for the DM alone."""
        self.lines.append(Line("", secret=text, style="aside"))

    def flag_once(self, text: str) -> None:
        if text not in self._flagged:
            self._flagged.add(text)
            self.flag(text)

    def question(self, play: Play, text: str, outcomes: tuple[str, str]) -> None:
        self.questions.append(Question(play.creature, play.number, text, outcomes))
        self.step_numbers[len(self.lines)] = play.number
        self.lines.append(Line("", self.doer(play).name, f"❓ {text}"))

    def ask(self, creature: Creature, ask: Ask) -> None:
        answered = self.encounter.turn.answered
        if not creature.away and ask.about not in answered and Answered(creature.id, ask.about.save) not in answered:
            asks = self.asks.setdefault(creature.id, [])
            asks += [ask] * all(ask.about != old.about for old in asks)

    def spend(self, play: Play) -> None:
        """The step's dice are gone. A refunded step never comes here, so it takes its dice with it."""
        spent = self.encounter.turn.spent
        if not play.reaction:
            spent[play.creature] = (*spent.get(play.creature, ()), play.step)

    def lose(self, play: Play) -> None:
        self.spend(play)
        why = "unable to act" if self.doer(play).up else "down"
        self.say(play, self.deed(play).add(f", but {self.doer(play).name} is {why}. The step is lost."))

    def waste(self, play: Play, reason: str) -> None:
        refunded = self.refunds and not play.reaction and self.encounter.phase != "final_resolve"
        if refunded:
            self.encounter.turn.owed[play.creature] = reason
        else:
            self.spend(play)
        ending = "Refunded." if refunded else "The reaction is kept." if play.reaction else "The step is lost."
        self.say(play, self.deed(play).add(f", but {reason}. {ending}"))
