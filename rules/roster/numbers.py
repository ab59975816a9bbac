"""A creature's numbers: their bounds, and how they read."""

from rules import limits
from rules.creature import Creature
from rules.language.sheets import Page
from rules.refusals import Refusal
from rules.text import number


def in_range(value: int, what: str, least: int, most: int = limits.NUMBER) -> int:
    if not least <= value <= most:
        raise Refusal(f"{value:,} will not do for {what}. Give a number from {least:,} to {most:,}.")
    return value


def set_max_hp(creature: Creature, maximum: int) -> None:
    """Damage already taken stays taken, but it drops nobody."""
    in_range(maximum, "hit points", 1)
    taken = creature.wounds if creature.hp is None or creature.max_hp is None else creature.max_hp - creature.hp
    creature.max_hp, creature.wounds = maximum, 0
    creature.hp = max(1, maximum - taken) if creature.up else 0


def numbers_of(creature: Creature) -> list[str]:
    known = {
        f"AC {creature.ac}": creature.ac is not None,
        f"{creature.hp}/{creature.max_hp} HP": creature.hp is not None,
        f"initiative bonus {creature.init_bonus:+}": creature.init_bonus,
        f"flat bonus {', '.join(map(str, creature.flat_bonuses))}": creature.flat_bonuses,
        f"initiative {number(creature.initiative or 0)}": creature.initiative is not None,
        f"square {creature.square}": creature.square,
    }
    return [text for text, is_known in known.items() if is_known]


def give_page(creature: Creature, page: Page) -> None:
    creature.sheet = page.sheet
    if page.ac is not None:
        creature.ac = page.ac
    if page.hp is not None and page.hp != creature.max_hp:
        set_max_hp(creature, page.hp)
    if page.init is not None:
        creature.init_bonus = page.init


def page_of(creature: Creature) -> Page:
    return Page(creature.sheet, creature.ac, creature.max_hp, creature.init_bonus)
