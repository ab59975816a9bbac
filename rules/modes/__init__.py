"""The ways of forming turns."""

from rules.encounter import Encounter
from rules.modes.block import Block
from rules.modes.classic import Classic
from rules.modes.group import Group
from rules.modes.mode import Mode
from rules.modes.stack import Stack

MODES: dict[str, Mode] = {mode.name: mode for mode in (Group(), Block(), Stack(), Classic())}


def mode_of(encounter: Encounter) -> Mode:
    return MODES[encounter.mode]


def dice_are_sealed(encounter: Encounter) -> bool:
    return encounter.settings.dice == "sealed" or mode_of(encounter).sealed
