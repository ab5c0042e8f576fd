"""An outbox topic that does whatever a test tells it to."""

from datetime import timedelta

import pytest
import time_machine

from app.core import clock, outbox
from app.core.db import db, transaction
from app.core.models import Work
from app.core.queues import Queue
from jobs import leases
from jobs.leases import Handler
from jobs.topics import HANDLERS
from tests.people import forget


class Probe:
    def __init__(self, workspace_id):
        self.workspace_id = workspace_id
        self.ran, self.buried = [], []
        self.action = self.on_dead = lambda name: None

    def send(self, name="a", queue=Queue.INTERACTIVE, **options):
        """Returns the row's id."""
        with transaction():
            topic = outbox.JobTopic("probe", queue)
            return outbox.send(topic, self.workspace_id, name=name, **options).id

    def fail(self, error, only=None):
        def action(name):
            if only in (None, name):
                raise error

        self.action = action

    def recover(self):
        self.action = lambda name: None

    def run(self, name):
        self.ran.append(name)
        self.action(name)

    def bury(self, name):
        self.on_dead(name)
        self.buried.append(name)


@pytest.fixture
def probe(operator, monkeypatch):
    probe = Probe(operator.user.workspace_id)
    monkeypatch.setitem(HANDLERS, "probe", Handler(probe.run, on_dead=probe.bury))
    return probe


@pytest.fixture
def jump():
    """Stops the clock. `jump(minutes=5)` moves it on."""
    with time_machine.travel(clock.real_now(), tick=False) as traveller:
        yield lambda **length: traveller.shift(timedelta(**length))


def perform(work_id):
    leases.perform(work_id, HANDLERS)


def row(work_id):
    forget()
    return db.session.get(Work, work_id)
