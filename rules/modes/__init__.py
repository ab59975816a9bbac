"""The ways of forming turns."""

from rules.encounter import Encounter
from rules.modes.group import Group
from rules.modes.mode import Mode

MODES: dict[str, Mode] = {mode.name: mode for mode in (Group(),)}


def mode_of(encounter: Encounter) -> Mode:
    return MODES[encounter.mode]
