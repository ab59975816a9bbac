"""The game. Pure: no Discord, SQL, async, clock or global randomness."""

from rules.engine import decide, start
from rules.refusals import Refusal
from rules.views import view

__all__ = ["Refusal", "decide", "start", "view"]
