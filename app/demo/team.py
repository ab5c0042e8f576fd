"""The sample's team project: a short group chat, which a worker reviews like any other."""

from datetime import time, timedelta

from app.accounts import projects
from app.accounts.actor import Actor
from app.agenda.spans import at
from app.conversations import log
from app.conversations.envelope import Envelope, Sender
from app.core import dates
from app.core.i18n import _
from app.supervisor import reviews, switch, watching
from app.supervisor.scopes import Source

_BETWEEN_LINES = timedelta(minutes=3)


def add_project(actor: Actor) -> str:
    return projects.create(actor, _("Campus swap app")).id


def add_chat(actor: Actor, project_id: str) -> None:
    conversation = log.start(actor, _("Team chat"), project_id=project_id, source_system="import")
    for days_ago, lines in _evenings().items():
        start = at(dates.today() - timedelta(days_ago), time(19, 30), actor.zone)
        for number, (name, text) in enumerate(lines):
            sent_at = start + number * _BETWEEN_LINES
            said = Envelope("import", f"{days_ago}-{number}", Sender(name), text, sent_at)
            log.receive(actor, conversation.id, said)


def review(actor: Actor, project_id: str) -> None:
    switch.turn(actor, on=True)
    scope = watching.ScopeFields(reach="projects", project_ids=[project_id], sources=list(Source))
    reviews.start(actor, watching.save(actor, scope))


def _evenings() -> dict[int, list[tuple[str, str]]]:
    lin, kai, noor = _("Lin"), _("Kai"), _("Noor")
    return {
        6: [
            (lin, _("The tutor liked the idea, so we can start.")),
            (kai, _("Let's use MySQL for the database.")),
            (noor, _("Agreed.")),
            (lin, _("Decided: Kai is responsible for the login page.")),
            (noor, _("Anyone up for noodles later?")),
        ],
        3: [
            (noor, _("We decided to build the front end with Vue.")),
            (kai, _("React is also an option for the front end.")),
            (lin, _("Who pays for the server is still an open question.")),
        ],
        1: [
            (kai, _("The lab machine has no MySQL, and we may not install it.")),
            (lin, _("Then we switch the database from MySQL to PostgreSQL.")),
            (kai, _("Agreed.")),
            (noor, _("Decided: the demo is next Friday.")),
        ],
    }
