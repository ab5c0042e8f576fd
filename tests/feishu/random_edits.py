"""Plays random moves, with lost, late and repeated events, and workers that die."""

from contextlib import suppress

from sqlalchemy import select

from app.core.db import db
from app.core.models import Work
from app.feishu import events as transport
from app.feishu.client import NO_CODE, Client, FeishuError
from tests.feishu.calendar.synced import work

STEPS = 60


class Killed(BaseException):
    """No handler sees it, so the job's lease runs out as a dead worker's does."""


class Player:
    def __init__(self, sync, chance):
        self.sync, self.chance, self.late = sync, chance, []

    def play(self, moves, monkeypatch, longest_pause=40):
        """`moves` have weights. Afterwards all is well for a day."""
        with monkeypatch.context() as patch:
            patch.setattr(Client, "exchange", unreliable(self.chance))
            for move in self.chance.choices(list(moves), list(moves.values()), k=STEPS):
                move()
                self.sync.wait(seconds=self.chance.randrange(1, longest_pause))
        self.sync.wait(days=1)
        self.sync.settle()
        errors = set(
            db.session.scalars(select(Work.last_error).where(Work.last_error.is_not(None)))
        )
        assert errors <= {str(FeishuError(NO_CODE))}

    def deliver(self):
        for cues in self.sync.cues():
            self.late += cues
            cues.clear()
        for cue in self.chance.sample(self.late, len(self.late) // 2):
            fate = self.chance.choice(["lost", "repeated", "once", "once"])
            if fate != "lost":
                transport.receive(self.sync.bot, cue)
            if fate != "repeated":
                self.late.remove(cue)

    def work(self):
        with suppress(Killed):
            work()
        db.session.rollback()


def unreliable(chance):
    exchange = Client.exchange

    def fail():
        if chance.random() < 0.1:
            raise chance.choice([Killed(), FeishuError(NO_CODE, True)])

    def call(client, method, target, *rest):
        if not target.startswith(("/open-apis/calendar/", "/open-apis/task/")):
            return exchange(client, method, target, *rest)
        fail()
        answer = exchange(client, method, target, *rest)
        fail()
        return answer

    return call
