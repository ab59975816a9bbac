import pytest


@pytest.mark.parametrize("stage", ["setup", "declare", "resolve", "final", "final_resolve", "asked"])
async def test_a_restart_loses_nothing_and_repeats_nothing(table, stage):
    await table.play_to(stage)
    before = await table.dm.export(), table.public_text
    await table.restart()
    assert (await table.dm.export(), table.public_text) == before

    await table.play_to("asked")
    await table.vex.click(table.post("something to answer"), "No reaction")
    await table.dm("dm publish")
    assert [creature["hp"] for creature in (await table.state())["creatures"]] == [28, 44, 0, 51]
    assert len(table.channel.threads) == 3


async def test_forms_drafts_dice_and_undo_outlive_a_restart(fight):
    turn, form = fight.post("Your move"), await fight.vex("act")
    await fight.restart()
    await fight.vex.fill(form, action=["Attack"], targets=["Ogre"], rest="+7 8d6")
    await fight.bran.click(turn, "Dodge")
    draft = await fight.dm("dm resolve")
    await fight.restart()
    assert (await fight.dm("dm resolve")).text == draft.text
    await fight.dm.click(draft.last, "Publish")
    assert (await fight.state())["acting"] == ["Goblin", "Ogre"]
    await fight.restart()
    await fight.dm("dm undo")
    assert (await fight.dm("dm resolve")).text == draft.text
