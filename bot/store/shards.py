"""Which servers a process serves, by Discord's own rule."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Integer, literal, true


@dataclass(frozen=True, slots=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    def of(self, guild: int) -> int:
        return (guild >> 22) % self.count

    def hold(self, guild: ColumnElement[int]) -> ColumnElement[bool]:
        if len(self.ids) == self.count:
            return true()
        return (guild.bitwise_rshift(literal(22, Integer)) % self.count).in_(self.ids)
