import pytest

from tests.fake_feishu import FakeFeishu


@pytest.fixture
def feishu():
    with FakeFeishu() as fake:
        yield fake


@pytest.fixture
def unlisted():
    """A server of the test's own that people may not reach."""
    with FakeFeishu() as fake:
        yield fake


@pytest.fixture
def env(env, feishu):
    return env | {"CANMOU_ALLOWED_OUTBOUND": feishu.host}
