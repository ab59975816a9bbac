async def test_undo_restores_a_publication_exactly_with_fresh_buttons(fight):
    await fight.play_to("resolve")
    before, board, draft = await fight.state(), fight.board, await fight.dm("dm resolve")
    await fight.play_to("final")
    result = fight.post("### Resolve")
    await fight.dm("dm undo")
    assert (await fight.state(), fight.board) == (before, board)
    assert result.id < fight.post("Correction").id
    assert "has closed" in (await fight.dm.click(draft.last, "Publish")).text

    again = await fight.dm.click(fight.post("**Review**"), "Review")
    await fight.dm.click(again.last, "Publish")
    assert [post.content for post in fight.posts].count(result.content) == 2


async def test_undo_repeats_and_keeps_what_players_did_since(fight):
    await fight.dm("creature damage", who="Ogre", amount="10")
    await fight.dm("creature remove", who="Goblin")
    await fight.vex("act", text="dodge")
    await fight.guest("join", name="Wil", initiative=15)
    await fight.dm("dm undo")
    assert (await fight.dm.creatures())["Ogre"]["hp"] == 49
    await fight.dm("dm undo")
    creatures = await fight.dm.creatures()
    assert (set(creatures), creatures["Ogre"]["hp"]) == ({"Vex", "Bran", "Wil", "Goblin", "Ogre"}, 59)
    assert "Vex" not in (await fight.state())["waiting"]


async def test_a_declaration_from_an_undone_phase_is_handed_back(fight):
    await fight.play_to("final_resolve")
    await fight.dm("dm undo")
    assert "attack ogre rolled 17 for 8" in (await fight.bran("status")).text
    assert "Handed back by" not in (await fight.vex("status")).text


async def test_with_nothing_to_undo_it_says_so(empty_table):
    await empty_table.dm("encounter start")
    assert "nothing left to undo" in (await empty_table.dm("dm undo")).text
