async def test_one_pinned_board_follows_the_fight(fight):
    [pinned] = fight.channel.pinned_messages()
    assert "Round 1 · party · Declare" in fight.board
    await fight.vex("act", text="dodge")
    assert "Waiting for Bran to declare." in fight.board
    assert "<@" not in fight.board
    await fight.dm("creature damage", who="Bran, Ogre", amount="30")
    assert "14/44" in fight.board
    assert "**Ogre** · bloodied" in fight.board
    assert [message.id for message in fight.channel.pinned_messages()] == [pinned.id]


async def test_a_deleted_board_is_reposted_at_the_next_change(fight):
    await fight.seat("moderator", manage_messages=True).member.delete(fight.channel.pinned_messages()[0])
    assert fight.board == ""
    await fight.vex("act", text="dodge")
    assert "Round 1" in fight.board


async def test_the_board_holds_a_hundred_creatures_and_shrinks_again(fight):
    await fight.dm("creature add", name="Skeleton of the drowned legion of the north", count=96, side="dead")
    assert len(fight.channel.pinned_messages()) > 1
    assert all(f"north {number}**" in fight.board for number in range(1, 97))
    await fight.dm("dm undo")
    assert len(fight.channel.pinned_messages()) == 1


async def test_the_board_is_unpinned_at_the_end(fight):
    await fight.dm.click((await fight.dm("encounter end")).last, "End encounter")
    assert fight.channel.pinned_messages() == []
