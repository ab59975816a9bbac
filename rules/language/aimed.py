"""Steps aimed at creatures: attacks, spells and healing."""

from dataclasses import replace
from itertools import cycle, islice

from rules.creature import Creature
from rules.dice.notation import has_dice
from rules.language.clauses import CLAUSE, WORDS, Clauses, take_clause
from rules.language.effects import take_effect_clause
from rules.language.names import Names
from rules.language.overlay import lay_over
from rules.language.reader import Reader
from rules.refusals import Refusal
from rules.steps import DAMAGE_TYPES, Step
from rules.text import clean_name, quote, suggestion

_WEAPON = (
    r"(?:(?:light|heavy|hand) )?\w*(?:sword|axe|bow|hammer|staff|club)s?|(?:dagger|mace|spear|rapier|scimitar|maul"
    r"|glaive|halberd|pike|lance|javelin|sling|dart|whip|flail|trident|morningstar|sickle|fist|claw|bite)s?"
)


def read_aimed(reader: Reader, bases: list[Step], clauses: Clauses, speaker: Creature, names: Names) -> list[Step]:
    """Read to the end, and give one step for each attack. `bases` are those of one use of the action."""
    targets: list[Creature] = []
    fallbacks: list[Creature] = []
    named, base = targets, bases[0]
    riders = {action.name: action.step for action in speaker.sheet.actions if action.rider}
    ridden: dict[str, Step] = {}
    clauses.heals |= base.kind == "heal"
    clauses.ability = base.save.ability if base.save else ""
    while not reader.done:
        if rider := _take_rider(reader, riders, names):
            ridden[rider] = riders[rider]
        elif not reader.sees(CLAUSE) and (found := _take_target(reader, speaker, names)):
            named += found
        elif reader.take(r"else|or"):
            named = fallbacks
        elif _names_in_full(reader, names) and not (named and _is_one_clause(reader, names)):
            named += names.take(reader) or names.several(reader.take_rest())
        elif (
            take_effect_clause(reader, clauses, names)
            or take_clause(reader, clauses)
            or reader.take_filler()
            or reader.take(r"an?")
        ):
            pass
        elif base.kind == "attack" and not base.name and (weapon := reader.take(_WEAPON)):
            bases = [base := replace(base, name=weapon[0])]
        else:
            raise _unreadable(reader, names, bool(named), [action.name for action in speaker.sheet.actions])
    if named is fallbacks and not fallbacks:
        raise Refusal("Name a fallback target after `else`, as in `attack goblin else ogre`.")
    steps = [replace(lay_over(base, clauses), fallbacks=tuple(c.id for c in fallbacks)) for base in bases]
    _refuse_mistaken_healing(steps[0], targets, speaker)
    if len(set(bases)) == 1:
        timing_added = (steps[0].bonus, steps[0].legendary) != (base.bonus, base.legendary)
        usual = 1 if timing_added and not base.spell else len(bases)
        times = clauses.times or (max(usual, len(targets)) if usual > 1 else None)
        steps = _deal(steps[0], [creature.id for creature in targets], times, speaker)
    else:
        steps = _deal_parts(steps * (clauses.times or 1), [creature.id for creature in targets])
    if ridden and not any(step.kind == "attack" for step in steps):
        raise Refusal(f"{quote(next(iter(ridden)))} rides on a hit. Name it after an attack.")
    return [replace(step, part=n, riders=() if n else tuple(ridden.values())) for n, step in enumerate(steps)]


def read_spell_name(reader: Reader, names: Names) -> str:
    """The words before the targets or the first clause."""
    start = reader.at
    starts: list[int] = []
    while not reader.done and not (starts and (reader.sees(rf"at|on|{CLAUSE}") or _sees_amount(reader))):
        starts.append(reader.at)
        reader.take(r"[^\s,]+") or reader.take_rest()
    name = reader.text[start : reader.at].rstrip(" ,.!")
    if not name:
        raise Refusal("Name the spell, as in `cast fire bolt at ogre +5 1d10 fire`.")
    if not reader.sees(r"at|on"):
        for at in starts[1:]:
            tail = Reader(name, at - start)
            if tail.rest and names.length_at(tail) == len(tail.rest):
                spell = name[: at - start].strip(" ,")
                raise Refusal(f"Put `at` before the targets, as in {quote(f'cast {spell} at {tail.rest}', 120)}.")
    return clean_name(name)


def split_spell_name(text: str) -> tuple[str, str]:
    """The words before the first clause, and the rest."""
    reader = Reader(text)
    while not (reader.done or reader.sees(CLAUSE) or _sees_amount(reader)):
        reader.take(r"[^\s,]+") or reader.take_rest()
    return text[: reader.at].strip(" ,"), reader.rest


def _refuse_mistaken_healing(step: Step, targets: list[Creature], speaker: Creature) -> None:
    """Once its dice had been shown as damage, the player could no longer mend it."""
    untyped = any(has_dice(amount.dice) and not amount.type for amount in step.damage)
    if (
        step.kind == "cast"
        and untyped
        and not step.action
        and targets
        and all(target.side == speaker.side for target in targets)
    ):
        raise Refusal("That would damage an ally. Write `heal` before the dice, or give them a damage type.")


def _deal(step: Step, targets: list[int], times: int | None, speaker: Creature) -> list[Step]:
    if not targets:
        if step.kind == "attack" or step.damage or step.save:
            raise _no_target(step)
        targets = [speaker.id] if step.kind == "heal" or step.effects else []
    if not targets or (step.kind != "attack" and (times or 1) == 1):
        return [replace(step, targets=tuple(dict.fromkeys(targets)))]
    if times and times < len(targets):
        raise Refusal(f"That is {len(targets)} targets for x{times}. Name fewer, or write `x{len(targets)}`.")
    at = {target: replace(step, targets=(target,)) for target in set(targets)}
    return [at[target] for target in islice(cycle(targets), times or len(targets))]


def _deal_parts(steps: list[Step], targets: list[int]) -> list[Step]:
    """The attacks of a Multiattack go to the targets in turn, and its other parts to all of them."""
    if not targets:
        raise _no_target(steps[0])
    in_turn, everyone = cycle(targets), tuple(dict.fromkeys(targets))
    if (attacks := sum(step.kind == "attack" for step in steps)) and len(targets) > attacks:
        raise Refusal(f"That is {len(targets)} targets for {attacks} attacks. Name fewer.")
    return [replace(step, targets=(next(in_turn),) if step.kind == "attack" else everyone) for step in steps]


def _no_target(step: Step) -> Refusal:
    example = quote(f"{step.action} ogre") if step.action else "`attack ogre` or `cast fireball at g1, g2`"
    return Refusal(f"Say who the target is, as in {example}.")


def _take_rider(reader: Reader, riders: dict[str, Step], names: Names) -> str | None:
    if not riders:
        return None
    ahead = Reader(reader.text, reader.at)
    ahead.take(r"plus|using")
    rider = ahead.take_phrase(riders)
    if rider is None or names.length_at(reader) > len(rider):
        return None
    ahead.take("attack")
    reader.at = ahead.at
    return rider


def _take_target(reader: Reader, speaker: Creature, names: Names) -> list[Creature]:
    if reader.take(r"me|myself|self|itself"):
        return [speaker]
    if reader.sees(r"an?|or") and not _names_in_full(reader, names):
        return []
    return names.take(reader)


def _names_in_full(reader: Reader, names: Names) -> bool:
    """Whether a creature such as the Half-Ogre stands here, although it starts like a clause."""
    if reader.sees(r"x ?[0-9]+"):
        return False
    return Reader(reader.text, reader.at).take_phrase(names.by_key) is not None


def _is_one_clause(reader: Reader, names: Names) -> bool:
    """Whether the name here is a clause and no more, as with a creature called Lair."""
    name = Reader(reader.text, reader.at).take_phrase(names.by_key)
    return bool(name and name.isalpha() and Reader(name).sees(CLAUSE))


def _sees_amount(reader: Reader) -> bool:
    return reader.sees_dice or reader.sees_number


def _unreadable(reader: Reader, names: Names, has_target: bool, saved: list[str]) -> Refusal:
    word = reader.rest.split()[0]
    hint = suggestion(word, (*saved, *WORDS, *DAMAGE_TYPES, *(creature.name for creature in names.by_key.values())))
    if not has_target and word[0].isalpha() and not hint:
        return names.unknown(reader.rest)
    if word.isdigit():
        hint = f" Write `for {word[:9]}` for damage, or `rolled {word[:9]}` for your own attack roll."
    return unreadable(reader, hint)


def unreadable(reader: Reader, hint: str = "") -> Refusal:
    hint = hint or " Put `;` between steps, and put anything meant as prose in quotes."
    return Refusal(f"I can't read {quote(reader.rest)} in {quote(reader.text, 120)}.{hint}")
