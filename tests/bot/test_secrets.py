import json
import re


async def everything_seen_by(table, seat):
    """All the ways in which text leaves the bot."""
    completed = [("act", "as"), ("react", "as"), ("dm rule", "who"), ("dm rule", "target"), ("dm initiative", "side")]
    completed += [(f"creature {command}", "who") for command in ("damage", "heal", "set", "remove")]
    suggestions = [name for command, option in completed for name in await seat.suggestions(command, option)]
    answers = [
        await seat("status"),
        await seat("encounter settings"),
        await seat("act"),
        await seat("creature damage", who="nobody", amount="1"),
        await seat("act", text="attack o +5 1d8 zzz"),
    ]
    texts = [answer.text + json.dumps(answer.result.modal) for answer in answers]
    return "\n".join([table.public_text, *suggestions, *texts, *(await seat.files()).values()])


async def test_a_hidden_creature_appears_nowhere_until_it_is_revealed(fight):
    await fight.dm("creature add", name="Oni", side="shadows", squad="stalkers", hp="30", hidden=True)
    await fight.dm("creature damage", who="Oni", amount="3")
    await fight.dm("creature set", who="Oni", ac=15)
    await fight.dm("dm undo")
    assert not re.search(r"Oni\b|shadows|stalkers", await everything_seen_by(fight, fight.vex))
    assert "Oni" in (await fight.dm("status")).text
    assert await fight.dm.suggestions("creature set", "who", "oni") == ["Oni"]

    await fight.dm("creature set", who="Oni", hidden=False)
    assert "Oni" in fight.board


async def test_naming_a_hidden_creature_is_like_naming_none(fight):
    async def refusals():
        return [
            (await fight.vex("act", text="attack oni +5 1d8")).text,
            (await fight.vex("act", **{"as": "oni"})).text,
            (await fight.vex("react", **{"as": "oni"})).text,
            (await fight.vex("creature damage", who="oni", amount="1")).text,
            (await fight.vex("creature remove", who="oni")).text,
        ]

    before = await refusals()
    await fight.dm("creature add", name="Oni", hidden=True)
    assert await refusals() == before


async def test_the_recap_leaves_out_a_creature_that_stayed_hidden(fight):
    await fight.dm("creature add", name="Oni", hidden=True)
    await fight.dm.click((await fight.dm("encounter end")).last, "End encounter")
    assert "Oni" not in await everything_seen_by(fight, fight.vex)


async def test_players_never_get_a_monsters_numbers(fight):
    await fight.dm("creature set", who="Ogre", ac=47, max_hp=777, hp=777)
    await fight.dm("creature damage", who="Ogre", amount="100")
    await fight.play_to("enemies")
    await fight.dm("act", text="ogre: attack vex +83 1d4")
    await fight.dm("dm publish")
    numbers = r"\b(47|777|677)\b|\+ ?83\b"
    assert re.findall(numbers, await everything_seen_by(fight, fight.vex)) == []
    assert "677/777" in (await fight.dm("status")).text

    await fight.dm("encounter settings", monster_stats="open")
    assert "677/777 HP · AC 47" in fight.board


async def test_the_dms_declarations_wait_for_the_phase_to_close(fight):
    await fight.dm("dm resolve")
    await fight.dm("dm publish")
    await fight.dm("act", text='ogre: "topples the statue"')
    assert "statue" not in await everything_seen_by(fight, fight.vex)
    await fight.dm("dm resolve")
    assert "statue" in fight.public_text


async def test_sealed_dice_are_shown_on_publishing(fight):
    await fight.dm("encounter settings", dice="sealed")
    reply = await fight.vex("act", text='"heaves" [[400d1*2]]')
    assert not re.search(r"\b800\b", reply.text + await everything_seen_by(fight, fight.vex))
    await fight.dm("dm resolve")
    await fight.dm("dm publish")
    assert "800" in fight.post("### Resolve").content


async def test_a_secret_roll_is_for_the_dms_status_alone(fight):
    reply = await fight.vex("roll", dice="4d1*222", secret=True)
    assert not re.search(r"\b888\b", reply.text + await everything_seen_by(fight, fight.vex))
    assert "888" in (await fight.dm("status")).text
