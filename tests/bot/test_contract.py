"""Commands, buttons, export keys and settings may be added, but never taken away or narrowed."""

import pytest

from tests.releases.contract import breaches, describe
from tests.releases.server import RELEASES, frozen, thawed


@pytest.mark.parametrize("release", RELEASES)
async def test_the_contract_of_each_release_is_kept(release, tmp_path):
    async with thawed(release, tmp_path) as (env, fights):
        today = describe(env.bot.tree, [await fight.dm.export() for fight in fights.values()])
    assert breaches(frozen(release, "contract"), today) == []


@pytest.mark.parametrize(
    "name",
    [
        "/dm > undo",
        "/act > as",
        "button > dodge",
        "export > creatures[] > hp",
        "roundpost backup",
        "environment > SHARD_IDS",
    ],
)
def test_a_removal_is_a_breach_and_an_addition_is_none(name):
    whole = frozen("0.1.0", "contract")
    less = {key: shape for key, shape in whole.items() if not key.startswith(name)}
    assert f"{name} was removed" in breaches(whole, less)
    assert breaches(less, whole) == []


@pytest.mark.parametrize(
    ("name", "change", "breach"),
    [
        ("/join > hp", {"type": 3}, "was retyped"),
        ("export > round", {"type": "string"}, "was retyped"),
        ("/join > hp", {"required": True}, "was made required"),
        ("/join > level", {"type": 4, "required": True}, "is new and required"),
        ("environment > REGION", {"type": "string", "required": True}, "is new and required"),
        ("/orders > reactions", {"choices": ["ask"]}, "accepts fewer values"),
        ("/orders > note", {"choices": ["none"]}, "accepts fewer values"),
        ("/orders > reactions", {"choices": ["ask", "auto", "never"]}, None),
        ("/join > name", {"required": False}, None),
    ],
)
def test_narrowing_is_a_breach_and_widening_is_none(name, change, breach):
    old = frozen("0.1.0", "contract")
    assert breaches(old, {**old, name: {**old.get(name, {}), **change}}) == ([f"{name} {breach}"] if breach else [])
