"""Steps aimed at creatures: attacks, spells and healing."""

from dataclasses import replace
from itertools import cycle, islice

from rules.creature import Creature
from rules.dice.notation import has_dice
from rules.language.clauses import CLAUSE, WORDS, Clauses, take_clause
from rules.language.names import Names
from rules.language.reader import Reader
from rules.refusals import Refusal
from rules.steps import DAMAGE_TYPES, Amount, Kind, Step
from rules.text import clean_name, quote, suggestion

_WEAPON = (
    r"(?:(?:light|heavy|hand) )?\w*(?:sword|axe|bow|hammer|staff|club)s?|(?:dagger|mace|spear|rapier|scimitar|maul"
    r"|glaive|halberd|pike|lance|javelin|sling|dart|whip|flail|trident|morningstar|sickle|fist|claw|bite)s?"
)


def read_aimed(reader: Reader, base: Step, clauses: Clauses, speaker: Creature, names: Names) -> list[Step]:
    """Read to the end, and give one step for each attack."""
    targets: list[Creature] = []
    fallbacks: list[Creature] = []
    named = targets
    clauses.heals |= base.kind == "heal"
    while not reader.done:
        if not reader.sees(CLAUSE) and (found := _take_target(reader, speaker, names)):
            named += found
        elif reader.take(r"else|or"):
            named = fallbacks
        elif _names_in_full(reader, names) and not (named and _is_one_clause(reader, names)):
            named += names.take(reader) or names.several(reader.take_rest())
        elif take_clause(reader, clauses) or reader.take_filler() or reader.take(r"an?"):
            pass
        elif base.kind == "attack" and not base.name and (weapon := reader.take(_WEAPON)):
            base = replace(base, name=weapon[0])
        else:
            raise _unreadable(reader, names, bool(named))
    if named is fallbacks and not fallbacks:
        raise Refusal("Name a fallback target after `else`, as in `attack goblin else ogre`.")
    step = replace(lay_over(base, clauses), fallbacks=tuple(creature.id for creature in fallbacks))
    _refuse_mistaken_healing(step, targets, speaker)
    return _deal(step, [creature.id for creature in targets], clauses.times, speaker)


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


def lay_over(base: Step, clauses: Clauses) -> Step:
    step = replace(base, **clauses.given)
    said = (*clauses.amounts, *clauses.after_dc, *clauses.extra)
    typed = any(not has_dice(amount.dice) for amount in (*clauses.amounts, *clauses.after_dc))
    if clauses.heals:
        if step.modifier or step.rolled is not None or step.save:
            raise Refusal("Healing takes no to-hit or DC. Write it like `heal wil 1d4+3` or `heal wil for 7`.")
        return replace(step, kind="heal", healing=said, typed=typed)
    if step.crit and step.modifier and step.rolled is None:
        raise Refusal("`crit` goes with your own roll, as in `rolled 27 crit`. The bot sees its own natural 20.")
    to_hit = bool(step.modifier) or step.rolled is not None or step.crit
    damage: tuple[Amount, ...] = (*clauses.amounts, *clauses.extra)
    save_damage = tuple(clauses.after_dc)
    if step.save and not to_hit:
        damage, save_damage = (), said
    if step.half and not step.save:
        raise Refusal("`half` needs a save, as in `dc15 dex half`.")
    kind: Kind = "attack" if to_hit or (base.kind == "attack" and not step.save) else "cast"
    return replace(step, kind=kind, damage=damage, save_damage=save_damage, typed=typed)


def _refuse_mistaken_healing(step: Step, targets: list[Creature], speaker: Creature) -> None:
    """Once its dice had been shown as damage, the player could no longer mend it."""
    untyped = any(has_dice(amount.dice) and not amount.type for amount in step.damage)
    if step.kind == "cast" and untyped and targets and all(target.side == speaker.side for target in targets):
        raise Refusal("That would damage an ally. Write `heal` before the dice, or give them a damage type.")


def _deal(step: Step, targets: list[int], times: int | None, speaker: Creature) -> list[Step]:
    if not targets:
        if step.kind == "attack" or step.damage or step.save:
            raise Refusal("Say who the target is, as in `attack ogre` or `cast fireball at g1, g2`.")
        targets = [speaker.id] if step.kind == "heal" else []
    if not targets or (step.kind != "attack" and (times or 1) == 1):
        return [replace(step, targets=tuple(dict.fromkeys(targets)))]
    if times and times < len(targets):
        raise Refusal(f"That is {len(targets)} targets for x{times}. Name fewer, or write `x{len(targets)}`.")
    return [replace(step, targets=(target,)) for target in islice(cycle(targets), times or len(targets))]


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


def _unreadable(reader: Reader, names: Names, has_target: bool) -> Refusal:
    word = reader.rest.split()[0]
    hint = suggestion(word, (*WORDS, *DAMAGE_TYPES, *(creature.name for creature in names.by_key.values())))
    if not has_target and word[0].isalpha() and not hint:
        return names.unknown(reader.rest)
    if word.isdigit():
        hint = f" Write `for {word[:9]}` for damage, or `rolled {word[:9]}` for your own attack roll."
    return unreadable(reader, hint)


def unreadable(reader: Reader, hint: str = "") -> Refusal:
    hint = hint or " Put `;` between steps, and put anything meant as prose in quotes."
    return Refusal(f"I can't read {quote(reader.rest)} in {quote(reader.text, 120)}.{hint}")
