"""Deadlines, nudges and standing orders, on virtual time."""

import asyncio
import re

import pytest

HOUR = 3600
EXPIRED = "The deadline has passed"


@pytest.fixture(autouse=True)
async def connected(empty_table):
    connect(empty_table)


def connect(table):
    with table.env._bot_scope():  # Outside it, the bot reads the real time.
        table.env.bot.scheduler.connected(0)


async def tick(table):
    with table.env._bot_scope():  # Otherwise simcord does not wait for the posts that follow.
        await table.env.bot.scheduler.run_once()


async def wait(table, hours):
    await table.env.advance_time(hours * HOUR)
    await tick(table)
    await table.env.settle()


def hours_left(table, text):
    stamps = set(re.findall(r"<t:(\d+):[fR]>", text))
    assert len(stamps) == 1, text
    return pytest.approx((int(stamps.pop()) - table.env.now().timestamp()) / HOUR, abs=0.05)


def count(table, text):
    return sum(text in post.content for post in table.posts)


async def test_the_post_and_the_board_show_one_deadline(fight):
    assert hours_left(fight, fight.post("Your move").content) == 24
    assert hours_left(fight, fight.board) == 24


async def test_with_the_deadline_off_nothing_falls_due(table):
    await table.dm("encounter settings", deadline="off")
    await table.play_to("declare")
    before = len(table.posts)
    await wait(table, 100)
    assert len(table.posts) == before
    assert "<t:" not in table.public_text


async def test_only_the_late_are_nudged_and_once(fight):
    await fight.vex("act", text="dodge")
    await wait(fight, 17.9)
    assert count(fight, "Still waiting") == 0
    await wait(fight, 0.2)
    nudge = fight.post("Still waiting")
    assert fight.pinged_by(nudge) == {fight.bran.member.id}
    await wait(fight, 5)
    assert count(fight, "Still waiting") == 1
    await fight.bran.click(nudge, "Dodge")
    assert "the DM to publish" in fight.board


async def test_the_dm_is_nudged_three_times_and_never_timed_out(fight):
    await fight.play_to("resolve")
    for _ in range(5):
        await wait(fight, 25)
    assert count(fight, "waiting for you to publish") == 3
    assert "the DM to publish" in fight.board


async def test_two_passes_at_once_expire_once(fight):
    await fight.env.advance_time(25 * HOUR)
    await asyncio.gather(tick(fight), tick(fight))
    await wait(fight, 0)
    assert count(fight, EXPIRED) == count(fight, "Over to") == 1


@pytest.mark.parametrize("head_start", [0, 3, 30])
async def test_an_expiry_that_races_a_command_keeps_the_command(fight, head_start):
    async def expire():
        for _ in range(head_start):
            await asyncio.sleep(0)
        await tick(fight)

    await fight.vex("act", text="dodge")
    await fight.env.advance_time(25 * HOUR)
    await asyncio.gather(expire(), fight.bran("act", text="attack ogre rolled 17 for 8"))
    await wait(fight, 0)
    assert count(fight, "offline") == 0
    assert count(fight, "Over to") == 1
    await fight.dm("dm publish")
    assert (await fight.dm.creatures())["Ogre"]["hp"] == 51


async def test_a_default_is_automatic_and_can_be_replaced(fight):
    await fight.vex("orders", default="attack ogre rolled 17 for 5")
    await fight.bran("orders", default="attack ogre rolled 17 for 6")
    await wait(fight, 25)
    assert fight.post(EXPIRED).content.count("(automatic)") == 2
    await fight.bran("act", text="attack ogre rolled 17 for 20")
    await fight.dm("dm publish")
    assert (await fight.dm.creatures())["Ogre"]["hp"] == 59 - 5 - 20


async def test_an_unanswered_save_is_rolled_at_the_deadline(fight):
    await fight.play_to("enemies")
    await fight.dm("act", text="ogre: cast roar at vex dc14 wis 2d6")
    assert hours_left(fight, fight.post("something to answer").content) == 24
    await wait(fight, 25)
    assert "Vex" in fight.post(EXPIRED).content
    assert "the DM to publish" in fight.board


async def test_an_outage_skips_nobody(fight):
    await fight.env.advance_time(30 * HOUR)
    await fight.restart()
    connect(fight)
    await wait(fight, 0)
    assert count(fight, EXPIRED) == 0
    assert hours_left(fight, fight.post("offline").content) == 6
    assert hours_left(fight, fight.board) == 6
    await wait(fight, 6.1)
    assert count(fight, EXPIRED) == 1


async def test_a_restart_before_the_deadline_keeps_it(fight):
    await wait(fight, 10)
    await fight.restart()
    connect(fight)
    await wait(fight, 14.1)
    assert (count(fight, EXPIRED), count(fight, "offline")) == (1, 0)


async def test_a_prompt_that_was_held_up_starts_its_clock_on_delivery(table):
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await table.play_to("declare")
    await wait(table, 30)
    assert count(table, "Your move") == 0
    table.env.backend.faults.clear()
    await table.vex("orders", note="Back again")
    await wait(table, 0)
    assert count(table, EXPIRED) == 0
    assert hours_left(table, table.post("Your move").content) == 24
    assert hours_left(table, table.board) == 24


async def test_pause_keeps_the_time_that_was_left(fight):
    await wait(fight, 10)
    await fight.dm("encounter pause")
    await wait(fight, 100)
    assert "paused" in fight.board
    assert "<t:" not in fight.board
    assert count(fight, EXPIRED) == count(fight, "Still waiting") == 0
    await fight.dm("encounter resume")
    assert hours_left(fight, fight.post("runs again").content) == 14
    await wait(fight, 14.1)
    assert count(fight, EXPIRED) == 1


async def test_a_player_cannot_pause(fight):
    assert "DM" in (await fight.vex("encounter pause")).text
    assert "paused" not in fight.board


async def test_orders_are_read_back_and_the_note_reaches_the_draft(fight):
    await fight.vex("orders", default="dash", reactions="auto", note="Counter it", timezone="berlin", quiet="10pm-8am")
    shown = (await fight.vex("orders")).text
    assert all(part in shown for part in ("dash", "saves rolled", "Counter it", "Europe/Berlin", "22:00-08:00"))
    assert "Counter it" in (await fight.dm("dm resolve")).text
    assert "Counter it" not in fight.public_text


async def test_time_zones_autocomplete_by_city(fight):
    assert "America/New_York" in await fight.vex.suggestions("orders", "timezone", "new y")
    assert 0 < len(await fight.vex.suggestions("orders", "timezone")) <= 25


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"away": "03/04"}, "ambiguous"), ({"quiet": "10-8"}, "ambiguous"), ({"timezone": "Mordor"}, "time zone")],
)
async def test_a_refused_order_changes_nothing(fight, options, reason):
    assert reason in (await fight.vex("orders", default="dash", **options)).text
    assert "dash" not in (await fight.vex("orders")).text


async def test_nobody_waits_for_a_player_who_is_away(fight):
    assert hours_left(fight, (await fight.vex("orders", away="3 days")).text) == 72
    await fight.bran("act", text="dodge")
    assert "the DM to publish" in fight.board


@pytest.mark.parametrize("withdrawn", [True, False])
async def test_a_queued_turn_and_its_withdraw_button_outlive_a_restart(fight, withdrawn):
    await fight.play_to("enemies")
    queued = await fight.vex("act", text="attack ogre +7 1d8+4")
    await fight.restart()
    if withdrawn:
        assert "nothing queued" in (await fight.vex.click(queued.last, "Withdraw")).text
    await fight.dm("act", text="ogre: dodge")
    await fight.dm("dm publish")
    assert "Round 2" in fight.board
    assert ("for Vex" in fight.board) == withdrawn
    assert (fight.vex.member.id in fight.pinged_by(fight.post("Your move"))) == withdrawn
    assert "no longer queued" in (await fight.vex.click(queued.last, "Withdraw")).text


async def test_a_delegate_with_no_character_uses_the_buttons(fight):
    await fight.vex("orders", delegate=fight.guest.member)
    assert "Vex" in (await fight.guest.click(fight.post("Your move"), "Dodge")).text
    assert "for Vex" not in fight.board


async def test_a_delegate_with_a_character_picks_in_the_form(fight):
    await fight.vex("orders", delegate=fight.bran.member)
    form = await fight.bran.click(fight.post("Your move"), "Act")
    await fight.bran.fill(form, who=["Vex"], action=["Dodge"])
    assert "for Vex" not in fight.board
    assert "for Bran" in fight.board


async def test_a_delegate_who_has_declared_is_asked_whom_a_tap_is_for(fight):
    await fight.vex("orders", delegate=fight.bran.member)
    await fight.bran("act", text="attack ogre rolled 17 for 8")
    await wait(fight, 19)
    assert "Is that for Bran or Vex?" in (await fight.bran.click(fight.post("Still waiting for"), "Dodge")).text


async def test_naming_yourself_dismisses_the_delegate(fight):
    await fight.vex("orders", delegate=fight.bran.member)
    await fight.vex("orders", delegate=fight.vex.member)
    assert "not yours" in (await fight.bran("act", text="vex: dodge")).text


async def test_status_links_to_another_fight_only_while_it_waits(fight):
    crypt = fight.guild.create_text_channel("crypt")
    dm, vex = fight.dm.at(crypt), fight.vex.at(crypt)
    await dm("encounter start")
    await vex("join", name="Vex", initiative=20)
    await dm("creature add", name="Rat", initiative=1)
    await dm("encounter begin")
    link = f"/{fight.guild.id}/{crypt.id}"
    assert link in (await fight.vex("status")).text
    assert link in (await fight.vex.at(fight.guild.create_text_channel("chat"))("status")).text
    assert link not in (await fight.bran("status")).text
    await vex("act", text="dodge")
    assert link not in (await fight.vex("status")).text


@pytest.mark.parametrize("gives_orders", [False, True])
async def test_status_tells_of_a_turn_that_was_missed(fight, gives_orders):
    await fight.vex("act", text="attack goblin rolled 18 for 9")
    await wait(fight, 25)
    await fight.dm("dm publish")
    if gives_orders:
        await fight.bran("orders", reactions="auto")
    news = (await fight.bran("status")).text.partition("Since you last acted")[2]
    assert all(part in news for part in (EXPIRED, "automatic", "Goblin", "You owe nothing"))


async def test_the_recap_gives_the_pace_and_names_no_player(fight):
    await wait(fight, 15)
    await fight.vex("act", text="dodge")
    await fight.bran("act", text="dodge")
    await fight.dm("encounter pause")
    await wait(fight, 50)
    await fight.dm("encounter resume")
    await wait(fight, 5)
    await fight.dm("dm publish")
    await fight.dm("act", text="goblin: dodge; ogre: dodge")
    await fight.dm("dm publish")
    await fight.dm.click((await fight.dm("encounter end")).last, "End encounter")
    pace = [row for row in fight.post("Pace:").content.split("\n") if "Pace:" in row or "time went" in row]
    assert pace == [
        "Pace: 20.0 hours a round, over 1 finished round.",
        "The time went to players declaring 75% and the DM publishing 25%.",
    ]
