import pytest

from tests.feishu.calendar.synced import Synced


@pytest.fixture
def sync(desk, lark, admin):
    """The owner at nine on Monday, connected, with nothing on either calendar."""
    synced = Synced(desk.person, lark, lark.connect(admin), desk._traveller)
    synced.connect()
    return synced
