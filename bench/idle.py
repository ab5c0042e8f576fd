"""A simulated week in which nothing is said. The app, the outbox and the workers are real."""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

from dataclasses import dataclass
from datetime import timedelta

import time_machine

from app.core import clock
from app.core.settings import Settings
from app.factory import create_app
from app.notifications import notices
from app.supervisor.models import RULES, Feedback
from tests.fake_feishu import FakeFeishu
from tests.fake_model import FakeModel
from tests.people import Person
from tests.serving import Server
from tests.supervisor import beating
from tests.working import drain

STEPS_A_DAY = 4


@dataclass(frozen=True)
class Week:
    runs: int
    model_calls: int
    notifications: int

    def __str__(self) -> str:
        met = self.runs and not self.model_calls and not self.notifications
        return (
            f"idle week: {self.runs} runs, {self.model_calls} model calls, "
            f"{self.notifications} notifications (none of either: {'met' if met else 'MISSED'})"
        )


def measure() -> list[Week]:
    with (
        FakeModel() as model,
        FakeFeishu() as feishu,
        Server(mode="api", env={"CANMOU_ALLOWED_OUTBOUND": feishu.host}) as server,
    ):
        app = create_app(Settings.from_env(server.env))
        with app.app_context():
            return [simulate(Person.add(app, "bench", "Bench"), model, feishu)]


def simulate(person: Person, model: FakeModel, feishu: FakeFeishu) -> Week:
    """A daily and a weekly plan, over a chat that one run has read and announced."""
    person.api.data("PUT", "/notification/channels/feishu", webhook_url=feishu.flow_url)
    with time_machine.travel(clock.now(), tick=False) as traveller:
        daily = beating.plan(person)
        beating.plan(person, weekday=4, at="17:00")
        beating.prefer(person, feedback=Feedback.NOTIFICATION, connection_id=RULES)
        beating.say(person, "我们决定数据库用 PostgreSQL")
        beating.run(person, daily)
        feishu.wait()
        model.connect(person)
        beating.prefer(person, connection_id=None)
        for _ in range(7 * STEPS_A_DAY):
            traveller.shift(timedelta(days=1) / STEPS_A_DAY)
            drain()
        sent = len(notices.recent(person.actor, limit=100)) - 1
        return Week(len(beating.runs(person)) - 1, len(model.requests), sent)
