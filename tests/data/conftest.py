import pytest
import time_machine

from app.core.settings import Settings
from app.data import backup
from tests.data import stored


@pytest.fixture
def on_that_day():
    with time_machine.travel(stored.MADE_AT.replace(hour=2)) as traveller:
        yield traveller


@pytest.fixture
def saved(tmp_path):
    """A backup of the newest stored database."""
    path = tmp_path / "saved.zip"
    backup.write(stored.load(stored.dumps()[-1], tmp_path / "old"), path)
    return path


@pytest.fixture
def here(env):
    return Settings.from_env(env)
