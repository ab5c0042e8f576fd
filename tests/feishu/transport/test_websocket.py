import base64
import json
import ssl
import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select, update
from sqlalchemy.exc import OperationalError

from app.conversations.models import Message
from app.core import clock, outbound
from app.core.db import db, fenced, transaction
from app.core.errors import Conflict, Forbidden
from app.core.models import Work
from app.feishu import events, websocket
from app.feishu.groups import chats
from app.feishu.messages import history
from app.feishu.models import Bot, BotHealth, Chat, ConnectionMode
from jobs.listener import Listener
from tests.certificates import self_signed
from tests.fake_lark_socket import FakeLarkSocket
from tests.serving import wait_for
from tests.working import at_once


def change(**values):
    with transaction():
        db.session.execute(update(Bot).values(**values))


def state():
    return db.session.execute(select(Bot.health, Bot.last_error)).one()


def becomes(health):
    wait_for(lambda: state().health is health, health)
    return state().last_error


def stored():
    return list(db.session.scalars(select(Message.text).filter_by(source_system="feishu")))


@pytest.fixture
def far_end(lark, admin):
    with FakeLarkSocket(lark.app_id, lark.app_secret) as fake:
        lark.connect(
            admin, mode=ConnectionMode.WEBSOCKET, base_url=fake.url, health=BotHealth.CONNECTING
        )
        yield fake


@pytest.fixture
def listener(app, far_end, monkeypatch):
    monkeypatch.setattr(websocket, "FIRST_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(websocket, "LOOK_SECONDS", 0.02)
    listener = Listener(app)
    yield listener
    listener.close()


@pytest.fixture
def connected(listener, far_end):
    listener.reconcile()
    wait_for(lambda: far_end.pings, "the first ping")
    return far_end


def test_an_event_is_stored_by_the_time_it_is_acknowledged(connected, lark):
    assert connected.push(lark.message("分成三段的消息"), parts=3) == {"code": 200}
    assert stored() == ["分成三段的消息"]
    assert state() == (BotHealth.CONNECTED, None)


@pytest.mark.parametrize("kind", ["event", "card"])
def test_a_click_is_answered_in_its_acknowledgement(connected, lark, kind):
    click = {
        "operator": {"open_id": "ou_a"},
        "action": {"tag": "button", "value": {}},
        "context": {"open_message_id": "om_gone", "open_chat_id": "oc_1"},
    }
    ack = connected.push(lark.event("card.action.trigger", click), kind=kind)
    assert "toast" in json.loads(base64.b64decode(ack["data"]))


def test_what_cannot_be_stored_is_asked_for_again_and_the_line_goes_on(connected, lark):
    connected.open[0].send(b"\xff")
    assert connected.push(["not an envelope"]) == {"code": 500}
    assert connected.push(lark.message("next")) == {"code": 200}
    assert connected.connects == 1


def test_after_a_hang_up_it_dials_until_it_is_through_and_asks_for_the_gap(connected, lark):
    connected.push(lark.message("before"))
    heard_at = clock.real_now() - timedelta(hours=1)
    with transaction():
        db.session.execute(update(Chat).values(created_at=heard_at - timedelta(days=1)))
    connected.codes = [1, 1000040343]
    # A second event is acknowledged only after the pong, which moves the mark.
    connected.push(lark.message("still before"))
    change(heard_at=heard_at)

    connected.hang_up()

    wait_for(lambda: len(connected.pings) == 2, "another connection")
    [job] = db.session.scalars(select(Work).filter_by(topic=history.FILL.name))
    assert job.payload["since"] == (heard_at - history.OVERLAP).isoformat()
    assert connected.codes == []


def test_a_socket_that_gives_no_pong_is_replaced(listener, far_end, monkeypatch):
    monkeypatch.setattr(websocket, "PONG_SECONDS", 0.05)
    far_end.pongs = False
    listener.reconcile()
    assert wait_for(lambda: far_end.connects >= 2, "another connection")


def test_pings_keep_to_feishus_pace(listener, far_end):
    far_end.pace = {"PingInterval": 0.01}
    listener.reconcile()
    wait_for(lambda: len(far_end.pings) >= 3, "more pings")
    assert far_end.connects == 1


def test_a_fatal_code_is_shown_until_an_admin_restarts(listener, far_end, admin):
    far_end.codes = [1000040350]
    listener.reconcile()
    assert "1000040350" in becomes(BotHealth.FAILED)

    websocket.restart(admin.actor)
    listener.reconcile()

    assert becomes(BotHealth.CONNECTED) is None


def test_a_forbidden_handshake_is_fatal(listener, far_end):
    far_end.handshake_refusal = {"Handshake-Status": "403", "Handshake-Msg": "app is off"}
    listener.reconcile()
    assert "403 app is off" in becomes(BotHealth.FAILED)


def test_the_sockets_address_must_pass_the_outbound_guard(app, listener, far_end):
    only_discovery = frozenset({far_end.url.removeprefix("http://")})
    app.config["CANMOU"] = replace(app.config["CANMOU"], allowed_outbound=only_discovery)
    far_end.codes = [1]
    change(trusted=False)

    listener.reconcile()

    becomes(BotHealth.FAILED)
    assert (far_end.codes, far_end.connects) == ([], 0)


def test_a_restart_replaces_the_socket_and_callback_mode_ends_it(listener, connected, admin):
    websocket.restart(admin.actor)
    listener.reconcile()
    wait_for(lambda: (connected.connects, len(connected.open)) == (2, 1), "a new socket alone")

    change(mode=ConnectionMode.CALLBACK)
    listener.reconcile()
    assert wait_for(lambda: not connected.open, "the socket to close")


def test_only_an_admin_with_a_long_connection_can_restart(far_end, owner, outsider):
    with pytest.raises(Forbidden):
        websocket.restart(owner.actor)
    with pytest.raises(Conflict):
        websocket.restart(outsider.actor)


def test_of_several_processes_one_holds_the_connection(each_database, far_end):
    assert sorted(at_once(4, lambda n: len(websocket.hold_leases(f"holder{n}")))) == [0, 0, 0, 1]


def test_a_lease_is_renewed_or_else_passes_on(listener, connected):
    change(held_until=clock.real_now() + timedelta(seconds=10))
    listener.reconcile()
    assert db.session.scalar(select(Bot.held_until)) > clock.real_now() + timedelta(seconds=10)
    assert websocket.hold_leases("another") == []

    change(held_until=clock.real_now() - timedelta(seconds=1))
    assert len(websocket.hold_leases("another")) == 1
    listener.reconcile()
    wait_for(lambda: not connected.open, "the first holder to hang up")


def test_a_listener_that_stops_frees_the_connection_at_once(listener, connected):
    listener.close()
    assert len(websocket.hold_leases("another")) == 1


def failing_once():
    """The next commit fails, as on a full disk."""
    failures = [OperationalError("COMMIT", None, OSError())]

    def check():
        if failures:
            raise failures.pop()

    return fenced(check)


def test_a_database_fault_at_its_start_does_not_end_the_listener(listener, far_end, monkeypatch):
    monkeypatch.setattr("jobs.listener.EVERY_SECONDS", 0.05)
    thread = threading.Thread(target=failing_once()(listener.run), daemon=True)
    thread.start()

    wait_for(lambda: far_end.pings or not thread.is_alive(), "the first ping")
    assert far_end.pings
    assert db.session.scalar(select(Work.id).filter_by(topic=chats.CHECK.name))
    listener.close()
    thread.join()


def test_a_database_fault_at_its_stop_leaves_the_lease_to_run_out(listener, connected):
    with failing_once():
        listener.close()
    assert websocket.hold_leases("another") == []


def test_an_idle_connection_outlives_the_connect_time_out(far_end, monkeypatch):
    monkeypatch.setattr(outbound, "CONNECT_SECONDS", 0.3)
    link = websocket.dial(db.session.scalars(select(Bot)).one())
    with link.socket, pytest.raises(TimeoutError):
        link.socket.recv(0.6)


@pytest.fixture
def held(monkeypatch):
    """Events of the types that are added to it are stuck, as behind a lock, until it is set."""
    free, receive = threading.Event(), events.receive
    free.types = set()

    def slowly(bot, envelope):
        if envelope["header"]["event_type"] in free.types:
            free.wait(30)
        return receive(bot, envelope)

    monkeypatch.setattr(events, "receive", slowly)
    yield free
    free.set()


def toast_of(ack):
    return json.loads(base64.b64decode(ack["data"]))["toast"]["content"]


def test_a_click_overtakes_other_events_and_a_slow_one_is_answered_in_time(
    connected, lark, held, monkeypatch
):
    click = lark.event(events.CLICK, {})
    held.types.add("im.message.receive_v1")
    monkeypatch.setattr(websocket, "CLICK_SECONDS", 30)
    stuck = [connected.send(lark.message(text)) for text in ("one", "two")]
    assert "no longer exists" in toast_of(connected.push(click))

    held.types.add(events.CLICK)
    monkeypatch.setattr(websocket, "CLICK_SECONDS", 0.01)
    assert "Working on it" in toast_of(connected.push(click))

    held.set()
    assert [connected.acknowledgement(number) for number in stuck] == [{"code": 200}] * 2
    assert stored() == ["one", "two"]


def test_it_dials_again_at_feishus_pace():
    pace = websocket.ClientConfig(ReconnectNonce=20, ReconnectInterval=90)
    first_tries = [websocket.redial_seconds(pace, 0) for _ in range(200)]
    assert min(first_tries) < 5 < 15 < max(first_tries) <= 20
    assert websocket.redial_seconds(pace, 1) == websocket.redial_seconds(pace, 9) == 90
    assert websocket.redial_seconds(None, 0) <= 1 < 60 <= websocket.redial_seconds(None, 5000)


@pytest.mark.parametrize(("status", "fatal"), [(200, True), (400, False)])
def test_only_a_refusal_with_http_200_is_final(far_end, status, fatal):
    far_end.codes, far_end.status = [1000040399], status
    with pytest.raises(websocket.Disconnected) as down:
        websocket.dial(db.session.scalars(select(Bot)).one())
    assert down.value.fatal is fatal


def test_the_socket_trusts_the_certificates_that_calls_do(app, lark, admin, tmp_path, monkeypatch):
    pem, tls = tmp_path / "localhost.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    pem.write_bytes(self_signed("localhost"))
    tls.load_cert_chain(pem)
    with FakeLarkSocket(lark.app_id, lark.app_secret, tls) as fake:
        fake.socket_host = fake.socket_host.replace("127.0.0.1", "localhost")
        bot = lark.connect(admin, base_url=fake.url.replace("127.0.0.1", "localhost"))
        with pytest.raises(websocket.Disconnected, match="certificate"):
            websocket.dial(bot)
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(pem))
        with websocket.dial(bot).socket:
            assert wait_for(lambda: fake.connects == 1, "the connection")
