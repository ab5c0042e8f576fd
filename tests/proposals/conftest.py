import pytest
import time_machine

from tests.desk import moment
from tests.proposals.chat import Chat


@pytest.fixture
def chat(owner):
    with time_machine.travel(moment("Mon 09:00"), tick=False) as traveller:
        yield Chat(owner, traveller)
