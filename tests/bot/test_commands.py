import pytest

from bot.render.help import TOPICS


async def test_a_fight_runs_on_names_alone(empty_table):
    dm, vex = empty_table.dm, empty_table.vex
    assert "/encounter start" in (await vex("act", text="dodge")).text
    await dm("encounter start")
    await vex("join", name="Vex")
    await dm.click((await dm("creature add", name="Wolf")).last, "Begin")
    for _ in range(2):
        await dm("dm resolve")
        await dm("dm publish")
    assert (await dm.export())["round"] == 2


async def test_joining_again_edits_the_character(table):
    await table.vex("join", name="Vex", ac=17)
    creatures = await table.dm.creatures()
    assert (len(creatures), creatures["Vex"]["ac"], creatures["Vex"]["initiative"]) == (4, 17, 21)


async def test_creatures_are_added_hurt_healed_corrected_and_removed(fight):
    await fight.dm("creature add", name="Wolf", count=2, hp="11", squad="pack")
    await fight.dm("creature damage", who="wolf 1, wolf 2", amount="2d1+4", type="fire")
    await fight.dm("creature heal", who="wolf 1", amount="2")
    await fight.vex("creature heal", who="Vex", amount="5", temp=True)
    await fight.dm("creature set", who="Ogre", name="Grug", ac=12, square="c4")
    await fight.dm("creature remove", who="Goblin")
    creatures = await fight.dm.creatures()
    assert set(creatures) == {"Vex", "Bran", "Grug", "Wolf 1", "Wolf 2"}
    assert (creatures["Wolf 1"]["hp"], creatures["Wolf 2"]["hp"], creatures["Vex"]["temp_hp"]) == (7, 5, 5)
    assert creatures["Wolf 1"]["initiative"] == creatures["Wolf 2"]["initiative"]
    assert (creatures["Grug"]["ac"], creatures["Grug"]["square"]) == (12, "C4")


async def test_the_dm_overrules_a_step_and_shifts_a_side(fight):
    await fight.play_to("resolve")
    await fight.dm("dm rule", who="Vex", outcome="miss", note="A gust of wind.")
    await fight.dm("dm rule", who="Bran", outcome="hit", amount=3)
    await fight.dm("dm publish")
    await fight.dm("dm initiative", side="party", change=2)
    assert "A gust of wind." in fight.post("### Resolve").content
    assert (await fight.dm.creatures())["Goblin"]["hp"] == 4
    assert {"name": "party", "score": 20.5} in (await fight.state())["sides"]


async def test_status_gives_the_news_and_what_is_owed(fight):
    await fight.play_to("final")
    status = (await fight.bran("status")).text
    assert "Goblin dies" in status
    assert "You owe a declaration for Bran" in status
    assert "You owe nothing" in (await fight.vex("status")).text


async def test_a_loose_roll_is_posted(fight):
    await fight.vex("roll", dice="3d1+70")
    assert "73" in fight.posts[-1].content


async def test_help_needs_no_encounter(empty_table):
    for name, topic in TOPICS.items():
        text = (await empty_table.guest("help", topic=name)).text
        assert all(example in text for example in topic.examples)


async def test_ending_asks_first_and_settings_carry_over(fight):
    await fight.dm("encounter settings", dice="sealed", co_dm=fight.guest.member)
    question = await fight.dm("encounter end")
    assert (await fight.state())["phase"] == "declare"
    posts = len(fight.posts)
    await fight.dm.click(question.last, "End encounter")
    assert (await fight.vex.export())["phase"] == "ended"
    assert "Bridge" in fight.posts[posts].content
    assert "has ended" in (await fight.dm("dm undo")).text

    await fight.vex("encounter start")
    settings = (await fight.bran("encounter settings")).text
    assert "`dice` sealed" in settings
    assert "`co_dm` nobody" in settings


async def test_the_export_has_the_fight_and_its_story(fight):
    await fight.play_to("final")
    export = await fight.vex.export()
    expected = {"format": 1, "name": "Bridge", "mode": "group", "round": 1, "phase": "final", "waiting": ["Bran"]}
    assert expected.items() <= export.items()
    assert export["sides"] == [{"name": "party", "score": 18.5}, {"name": "enemies", "score": 10}]
    assert any("Goblin dies" in line["text"] and line["round"] == 1 for line in export["log"])
    assert "Goblin dies" in (await fight.vex.files())["encounter.md"]


async def test_autocomplete_offers_what_fits_the_option(fight):
    assert await fight.vex.suggestions("act", "as") == ["Vex"]
    assert await fight.dm.suggestions("creature damage", "who", "Vex, og") == ["Vex, Ogre"]
    assert await fight.dm.suggestions("dm initiative", "side") == ["party", "enemies"]
    await fight.dm("creature add", name="Rat", count=30)
    assert len(await fight.dm.suggestions("creature remove", "who", "rat")) == 25


@pytest.mark.parametrize(
    ("seat", "command", "options", "advice"),
    [
        ("vex", "act", {"text": "atack ogre"}, "attack"),
        ("vex", "act", {"text": "x" * 4001}, "4,000"),
        ("vex", "roll", {"dice": "501d6"}, "500"),
        ("guest", "join", {"name": "x" * 51}, "50"),
        ("guest", "act", {"text": "dodge"}, "/join"),
        ("guest", "encounter start", {}, "/encounter end"),
        ("dm", "creature add", {"name": "Rat", "count": 97}, "100"),
        ("dm", "dm publish", {}, "/dm resolve"),
    ],
)
async def test_bad_input_gets_advice_and_changes_nothing(fight, seat, command, options, advice):
    before = await fight.dm.export(), fight.public_text
    assert advice in (await getattr(fight, seat)(command, **options)).text
    assert (await fight.dm.export(), fight.public_text) == before
