import pytest


async def test_a_player_who_joins_is_told_what_follows(table):
    joined = await table.guest("join", name="Wil")
    assert "Next: the DM begins the fight" in joined.text
    assert "/sheet" in joined.text
    assert "/sheet" not in (await table.guest("sheet", text="staff: +2 1d6")).text.splitlines()[-1]


async def test_each_reply_names_who_is_awaited(table):
    assert "waiting for Vex and Bran to declare" in (await table.dm("encounter begin")).text
    assert "waiting for Bran to declare" in (await table.vex("act", text="dodge")).text
    assert "the DM publishes" in (await table.bran("act", text="dodge")).text


async def test_a_dm_who_publishes_into_their_own_turn_gets_buttons_and_no_ping(fight):
    await fight.play_to("final_resolve")
    published = await fight.dm("dm publish")
    assert "your move, for Ogre" in published.text
    assert fight.pinged_by(fight.post("Your move")) == set()
    await fight.dm.click(published.last, "Dodge")
    assert (await fight.state())["phase"] == "resolve"


@pytest.mark.parametrize("publish", ["dm", "auto"])
async def test_the_last_enemys_death_pings_no_player(fight, publish):
    await fight.dm("encounter settings", publish=publish)
    await fight.vex("act", text="attack goblin rolled 18 for 9; attack ogre rolled 18 for 60")
    await fight.bran("act", text="attack ogre rolled 18 for 9")
    if publish == "dm":
        assert "End the fight" in (await fight.dm("dm publish")).text
    assert fight.pinged_by(fight.post("Your move, if the DM plays on")) == set()
    assert fight.pinged_by(fight.post("Only one side")) == ({fight.dm.member.id} if publish == "auto" else set())


async def test_the_draft_numbers_only_the_steps_of_a_creature_with_several(fight):
    await fight.vex("act", text="attack ogre rolled 18 for 1 x2")
    await fight.bran("act", text="attack ogre rolled 18 for 1")
    rows = (await fight.dm("dm resolve")).text.splitlines()
    assert [row[-8:] for row in rows if row.startswith("**Vex**")] == ["(step 1)", "(step 2)"]
    assert [("step" in row) for row in rows if row.startswith("**Bran**")] == [False]


async def test_orders_name_the_delegate(fight):
    assert f"{fight.vex.member.mention} may act" in (await fight.bran("orders", delegate=fight.vex.member)).text


async def test_the_table_reads_a_halving_in_words(fight):
    await fight.vex("act", text="cast blast at ogre dc15 dex half for 13 fire")
    await fight.dm("dm resolve")
    assert "13 fire, saved 6" in (await fight.dm("dm rule", who="Vex", outcome="saved")).text
    await fight.dm("dm publish")
    assert "takes 6 fire (half of 13)" in fight.post("### Resolve").content


async def test_players_are_called_again_when_a_reserve_appears(fight):
    await fight.dm("creature add", name="Lurker", hidden=True, initiative=1)
    await fight.vex("act", text="attack goblin rolled 18 for 9; attack ogre rolled 18 for 60")
    await fight.bran("act", text="dodge")
    await fight.dm("dm publish")
    await fight.dm("creature set", who="Lurker", hidden=False)
    assert fight.pinged_by(fight.post("Your move")) == {fight.vex.member.id, fight.bran.member.id}


async def test_an_ambush_can_begin_by_button(empty_table):
    await empty_table.dm("encounter start")
    await empty_table.vex("join", name="Vex")
    added = await empty_table.dm("creature add", name="Lurker", hidden=True)
    assert "has begun" in (await empty_table.dm.click(added.last, "Begin")).text


async def test_a_delegate_is_told_that_they_may_act(fight):
    await fight.bran("orders", delegate=fight.guest.member)
    assert "your move, for Bran" in (await fight.guest("react", text="pass")).text
