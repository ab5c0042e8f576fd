from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.accounts.models import Role
from app.core import clock, installation, outbox
from app.core.db import db, transaction
from app.core.i18n import translate_stored
from app.core.models import AuditEntry, Work
from app.notifications import notices, webhooks
from app.notifications.channels import DeliveryProblem, Undelivered
from app.notifications.feishu import sign
from app.notifications.notices import Notice
from jobs import leases
from tests.fake_feishu import FakeFeishu, Reply, refusal
from tests.working import drain

NOTICE = Notice("schedule.ready", "Write the report", "Mon 14:00–15:40", "Open", "/assistant/c1")


def connect(person, url, **more):
    webhooks.save(person.actor, webhooks.WebhookChange(webhook_url=url, **more))


def tell(person, notice=NOTICE):
    notification = notices.notify(person.actor, "subject", notice)
    drain()
    return notification


def retry_later(times=1):
    for n in range(1, times + 1):
        with time_machine.travel(clock.real_now() + timedelta(hours=2 * n)):
            drain()


def steps(notification):
    about = select(AuditEntry.action).where(AuditEntry.subject_id == notification.id)
    return list(db.session.scalars(about.order_by(AuditEntry.id)))


def test_a_flow_gets_the_plain_json(each_database, owner, feishu):
    installation.save_public_url("https://canmou.example")
    connect(owner, feishu.flow_url)
    notification = tell(owner)
    assert feishu.wait().json == {
        "event": "schedule.ready",
        "version": "1",
        "notification_id": notification.id,
        "trace_id": notification.trace_id,
        "message": {
            "title": "Write the report",
            "summary": "Mon 14:00–15:40",
            "action_text": "Open",
            "action_url": "https://canmou.example/assistant/c1",
        },
    }
    assert (notification.status, notification.attempt_count) == ("sent", 1)
    assert notification.sent_at
    assert steps(notification) == ["notification.sent"]


def test_a_bot_gets_a_card_with_a_button_signed_by_the_real_clock(owner, feishu):
    feishu.secret = "s3cret"
    connect(owner, feishu.bot_url, secret="s3cret")
    with clock.pretend(clock.now() - timedelta(days=30)):
        notification = tell(owner)
    request = feishu.wait()
    assert notification.status == "sent"
    assert request.json["msg_type"] == "interactive"
    assert request.json["card"]["header"]["title"]["content"] == "Write the report"
    assert request.action_url == "http://127.0.0.1:8000/assistant/c1"


def test_the_signature_matches_a_known_one():
    assert sign("100", "demo") == "jquNHnVOwmDRfw+vqTIrY5dooJAgi5EcRtLsQE4wfXg="


@pytest.mark.parametrize("kind", ["bot_url", "flow_url"])
def test_peoples_text_pings_nobody_and_always_fits(owner, feishu, kind):
    connect(owner, getattr(feishu, kind))
    text = '<at user_id="all">x</at><AT id=all></at>' + "\x01" * 9000
    assert tell(owner, replace(NOTICE, title=text, summary=text)).status == "sent"
    raw = feishu.wait().raw
    assert b"<" not in raw
    assert b"lark_md" not in raw
    assert len(raw) < 20_000


@pytest.mark.parametrize("kind", ["bot_url", "flow_url"])
@pytest.mark.parametrize(
    ("reply", "status", "words"),
    [
        (Reply({"StatusCode": 0}), "sent", None),
        (Reply({"code": 19001, "StatusCode": 0}), "dead", "does not know this webhook"),
        (refusal(19007), "dead", "disabled"),
        (refusal(19021), "dead", "signing secret"),
        (refusal(19022), "dead", "IP addresses"),
        (refusal(19024), "dead", "keywords"),
        (refusal(9499, "Bad Request", 400), "dead", "code 9499"),
        (refusal(9499, "too many request", 400), "failed", "limiting"),
        (refusal(11232), "failed", "limiting"),
        (Reply(b"", 429), "failed", "HTTP 429"),
        (Reply({"code": 0}, 502), "failed", "HTTP 502"),
        (Reply({"code": 0}, 404), "dead", "HTTP 404"),
        (Reply({}), "dead", "did not answer as"),
        (Reply({"code": False}), "dead", "did not answer as"),
        (Reply(b"<html>ok</html>"), "dead", "did not answer as"),
        (Reply({"code": 0, "padding": "x" * 100_000}), "dead", "did not answer as"),
    ],
)
def test_the_reply_decides(owner, feishu, kind, reply, status, words):
    connect(owner, getattr(feishu, kind))
    feishu.script(reply)
    with time_machine.travel(clock.real_now(), tick=False):
        notification = tell(owner)
    assert (notification.status, notification.attempt_count) == (status, 1)
    assert words in notification.last_error if words else notification.last_error is None
    row = db.session.scalars(select(Work)).one()
    assert row.status == {"sent": "done", "failed": "waiting", "dead": "dead"}[status]


def test_a_failure_is_retried_with_a_new_signature(each_database, owner, feishu):
    feishu.secret = "s3cret"
    connect(owner, feishu.bot_url, secret="s3cret")
    feishu.script(Reply(b"", 503))
    notification = tell(owner)
    retry_later()
    assert (notification.status, notification.attempt_count) == ("sent", 2)
    assert notification.last_error is None
    assert steps(notification) == ["notification.failed", "notification.sent"]


def test_feishu_may_say_how_long_to_wait(owner, feishu):
    connect(owner, feishu.bot_url)
    feishu.script(Reply(b"", 429, {"Retry-After": "300"}))
    tell(owner)
    row = db.session.scalars(select(Work)).one()
    assert row.run_at >= row.created_at + timedelta(seconds=300)


def test_it_dies_with_its_row_and_the_operator_can_send_it_again(each_database, owner, feishu):
    connect(owner, feishu.bot_url)
    feishu.script(*[Reply(b"", 500)] * leases.MAX_ATTEMPTS)
    notification = tell(owner)
    retry_later(leases.MAX_ATTEMPTS)
    assert (notification.status, notification.attempt_count) == ("dead", leases.MAX_ATTEMPTS)
    assert "HTTP 500" in notification.last_error

    outbox.retry(db.session.scalar(select(Work.id)))
    drain()
    assert notification.status == "sent"
    assert len(feishu.requests) == leases.MAX_ATTEMPTS + 1


def test_running_the_row_twice_sends_once(owner, feishu):
    connect(owner, feishu.bot_url)
    notification = tell(owner)
    notices.deliver(notification.id)
    assert len(feishu.requests) == notification.attempt_count == 1


@pytest.mark.parametrize("saved", [False, True])
def test_without_a_webhook_that_is_on_it_is_skipped(owner, teammate, feishu, saved):
    connect(teammate, feishu.bot_url)
    if saved:
        connect(owner, feishu.bot_url, enabled=False)
    notification = tell(owner)
    assert (notification.status, notification.attempt_count) == ("skipped", 0)
    assert steps(notification) == ["notification.skipped"]
    assert feishu.requests == []


def test_a_withdrawn_notice_is_not_tried_again(each_database, owner, feishu):
    connect(owner, feishu.bot_url)
    feishu.script(Reply(b"", 500))
    notification = tell(owner)
    notices.withdraw("subject")
    retry_later()
    assert (notification.status, len(feishu.requests)) == ("skipped", 1)


@pytest.mark.parametrize(("arrives", "status"), [(True, "sent"), (False, "skipped")])
def test_withdrawn_in_flight_the_record_tells_what_happened(app, owner, arrives, status):
    class Slow:
        def send(self, user_id, message):
            notices.withdraw("subject")
            if not arrives:
                raise Undelivered(DeliveryProblem.TIMED_OUT)
            return True

    app.extensions["channels"] = [Slow()]
    assert tell(owner).status == status
    assert db.session.scalar(select(Work.status)) == "done"


def test_a_redirect_is_not_followed(operator, feishu, unlisted):
    connect(operator, feishu.bot_url)
    feishu.script(Reply(b"", 307, {"Location": unlisted.bot_url}))
    assert tell(operator).status == "dead"
    assert unlisted.requests == []


def test_the_address_is_judged_again_at_each_send(operator, unlisted):
    connect(operator, unlisted.bot_url)
    operator.set(role=Role.MEMBER)
    notification = tell(operator)
    assert notification.status == "dead"
    assert "CANMOU_ALLOWED_OUTBOUND" in notification.last_error
    assert unlisted.requests == []


def test_an_unreachable_webhook_is_explained_without_its_address(operator, caplog):
    operator.set(locale="zh")
    caplog.set_level("INFO")
    with FakeFeishu() as gone:
        connect(operator, gone.bot_url)
    notification = tell(operator)
    assert notification.status == "failed"
    assert "无法连接" in notification.last_error
    assert "could not be reached" in translate_stored(db.session.scalar(select(Work.last_error)))
    assert "/hook" not in caplog.text


def test_a_notice_that_is_rolled_back_is_not_sent(owner, feishu):
    connect(owner, feishu.bot_url)

    @transaction()
    def change_of_mind():
        notices.notify(owner.actor, "subject", NOTICE)
        raise KeyError

    with pytest.raises(KeyError):
        change_of_mind()
    drain()
    assert feishu.requests == []
