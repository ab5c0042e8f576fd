"""A person with the supervisor on, and their heartbeat plans."""

from app.core.db import transaction
from app.supervisor import settings as supervisor_settings
from app.supervisor.heartbeats import service as heartbeats
from tests.supervisor.reviewing import chat
from tests.working import drain

USUAL = {"name": "Secret plan", "at": "10:00", "timezone": "Asia/Shanghai"}


def plan(person, **fields):
    supervisor_settings.switch(person.actor, on=True)
    return person.api.data("POST", "/supervisor/plans", **USUAL | fields)["id"]


def say(person, *texts, project_id=None):
    return [said.id for said in chat(person, *(f"小王: {t}" for t in texts), project_id=project_id)]


def run(person, plan_id):
    run_id = person.api.data("POST", f"/supervisor/plans/{plan_id}/run")["run_id"]
    drain()
    return run_id


def runs(person):
    return heartbeats.runs(person.actor, None, 100)[::-1]


def statuses(person):
    return [review.status for review in runs(person)]


def suggested(person, verdict="pending"):
    return person.api.data("GET", "/supervisor/suggestions", verdict=verdict)["items"]


def prefer(person, **settings):
    with transaction():
        for name, value in settings.items():
            setattr(supervisor_settings.require_on(person.actor), name, value)
