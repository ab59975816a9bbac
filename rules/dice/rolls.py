"""Rolling an expression."""

from dataclasses import dataclass

from rules import limits
from rules.dice.keyed import Cup
from rules.dice.notation import EXPLODED, Expression, Option, Pool, parse

_FACES_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Roll:
    total: int
    working: str

    def __str__(self) -> str:
        return self.working if self.working == str(self.total) else f"{self.working} = {self.total}"


def roll(text: str, cup: Cup, critical: Cup | None = None) -> Roll:
    """With a `critical` cup, each pool is rolled a second time from it, so the first faces stand."""
    return _roll(parse(text), [cup, critical] if critical else [cup])


def _roll(expression: Expression, cups: list[Cup]) -> Roll:
    if isinstance(expression, int):
        return Roll(expression, str(expression))
    if isinstance(expression, Pool):
        return _roll_pool(expression, cups)
    total, working = 0, ""
    for operator, operand in expression.terms:
        part = _roll(operand, cups)
        match operator:
            case "+":
                total += part.total
            case "-":
                total -= part.total
            case "*":
                total *= part.total
            case _:
                total //= part.total
        total = max(-limits.NUMBER, min(total, limits.NUMBER))
        working += (operator if working or operator == "-" else "") + part.working
    return Roll(total, f"({working})".replace("+-", "-") if expression.bracketed else working.replace("+-", "-"))


def _roll_pool(pool: Pool, cups: list[Cup]) -> Roll:
    kept: list[int] = []
    dropped: list[int] = []
    for cup in cups:
        faces = [cup.draw(pool.sides) for _ in range(pool.count)]
        for option in pool.options:
            faces = _apply(option, faces, dropped, pool, cup)
        kept += faces
    shown = ", ".join(map(str, kept[:_FACES_SHOWN])) + ("…" if len(kept) > _FACES_SHOWN else "")
    if 0 < len(dropped) <= _FACES_SHOWN:
        shown += ", not " + ", ".join(map(str, dropped))
    return Roll(sum(kept), f"{pool.text} ({shown})")


def _draw_outside(barred: range, sides: int, cup: Cup) -> int:
    face = cup.draw(sides - len(barred))
    return face if face < barred.start else face + len(barred)


def _apply(option: Option, faces: list[int], dropped: list[int], pool: Pool, cup: Cup) -> list[int]:
    match option.name:
        case "mi":
            return [max(face, option.value) for face in faces]
        case "ma":
            return [min(face, option.value) for face in faces]
        case "k" | "p":
            keep = option.name == "k"
            dropped += [face for face in faces if option.selects(face) != keep]
            return [face for face in faces if option.selects(face) == keep]
        case "kh" | "kl" | "ph" | "pl":
            ranked = sorted(faces, reverse=option.name[1] == "h")
            picked, rest = ranked[: option.value], ranked[option.value :]
            dropped += rest if option.name[0] == "k" else picked
            return picked if option.name[0] == "k" else rest
        case "ro":
            dropped += filter(option.selects, faces)
            return [cup.draw(pool.sides) if option.selects(face) else face for face in faces]
        case "rr":
            # One draw among the faces that stand is as fair as rolling until one comes up, and it ends.
            barred = option.faces(pool.sides)
            dropped += filter(option.selects, faces)
            return [_draw_outside(barred, pool.sides, cup) if option.selects(face) else face for face in faces]
        case "ra":
            return [*faces, cup.draw(pool.sides)] if any(map(option.selects, faces)) else faces
    for face in faces:  # Explosions join the list and may explode in their turn.
        if option.selects(face) and len(faces) < pool.count * EXPLODED:
            faces.append(cup.draw(pool.sides))
    return faces
