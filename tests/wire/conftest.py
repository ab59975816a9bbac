import pytest

from tests.wire.loopback import Loopback
from tests.wire.process import Bot

pytest.register_assert_rewrite("tests.wire.crowd", "tests.wire.ledger")


@pytest.fixture
async def discord():
    async with Loopback() as loopback:
        yield loopback
    assert not loopback.unknown_routes


@pytest.fixture
async def bot(discord, tmp_path):
    async with Bot(discord, tmp_path, LOG_LEVEL="DEBUG") as process:
        yield process
