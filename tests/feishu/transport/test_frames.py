import base64
import json
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.feishu import websocket
from app.feishu.websocket import BadFrame, Frame, PayloadJoiner
from tests.fake_lark_socket import SERVICE, FakeLarkSocket
from tests.serving import wait_for

PING = Frame(service=SERVICE, headers={"type": "ping"})
SDK = """
import sys
import lark_oapi as lark
from lark_oapi.event.callback.model.p2_card_action_trigger import P2CardActionTriggerResponse

def click(data):
    return P2CardActionTriggerResponse({"toast": {"content": data.event.action.value["say"]}})

handler = lark.EventDispatcherHandler.builder("", "").register_p2_card_action_trigger(click).build()
lark.ws.Client("cli_1", "secret", event_handler=handler, domain=sys.argv[1]).start()
"""


def part(seq, payload):
    return Frame(headers={"message_id": "f1", "sum": "2", "seq": str(seq)}, payload=payload)


def test_a_ping_writes_its_zeros():
    assert websocket.encode(PING).hex() == "08001000180720002a0c0a0474797065120470696e67"


@given(st.integers(0, 2**64 - 1), st.dictionaries(st.text(), st.text()), st.binary())
def test_a_frame_reads_back_as_written(number, headers, payload):
    frame = Frame(number, number, SERVICE, websocket.DATA, headers, payload, {9: b"log"})
    assert websocket.decode(websocket.encode(frame)) == frame


@given(st.binary())
def test_any_bytes_are_a_frame_or_a_bad_frame(data):
    with suppress(BadFrame):
        assert isinstance(websocket.decode(data), Frame)


def test_a_frame_that_is_cut_short_is_bad():
    with pytest.raises(BadFrame):
        websocket.decode(websocket.encode(Frame(payload=b"hello"))[:-1])


def test_parts_join_in_order_unless_one_has_expired():
    parts = PayloadJoiner()
    assert parts.join(part(1, b"old"), now=0) is None
    assert parts.join(part(0, b"a"), now=6) is None
    assert parts.join(part(1, b"b"), now=7) == b"ab"


def test_the_vendors_own_client_accepts_the_framing():
    click = {
        "schema": "2.0",
        "header": {"event_type": "card.action.trigger"},
        "event": {"action": {"value": {"say": "你好"}}},
    }
    with FakeLarkSocket("cli_1", "secret") as fake:
        sdk = subprocess.Popen([sys.executable, "-c", SDK, fake.url])
        try:
            wait_for(lambda: fake.pings or sdk.poll() is not None, "the SDK's ping")
            ack = fake.push(click, parts=3)
        finally:
            sdk.kill()
            sdk.wait()

    assert fake.pings[0] == websocket.encode(PING)
    assert ack["code"] == 200
    assert json.loads(base64.b64decode(ack["data"]))["toast"]["content"] == "你好"
