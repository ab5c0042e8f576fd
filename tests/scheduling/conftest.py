import pytest
import time_machine

from tests.desk import Desk, moment
from tests.fake_feishu import FakeFeishu


@pytest.fixture
def feishu():
    with FakeFeishu() as server:
        yield server


@pytest.fixture
def env(env, feishu):
    return env | {"CANMOU_ALLOWED_OUTBOUND": feishu.host}


@pytest.fixture
def desk(owner, feishu):
    with time_machine.travel(moment("Mon 09:00"), tick=False) as traveller:
        owner.api.data("PUT", "/notification/channels/feishu", webhook_url=feishu.flow_url)
        yield Desk(owner, traveller, feishu)
