"""The "Find a time" dialog, a guest's answer from the calendar, and the question about sharing."""

from datetime import timedelta

from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.agenda import attendees
from app.agenda.models import Rsvp
from app.agenda.occurrences import Occurrence
from app.agenda.views import CHANGED
from app.core import dates
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, dialog, done, go, on_this_site
from app.core.shapes import parse
from app.meetings import commands, guests, invitations, service, sharing
from app.meetings.api import Reply
from app.meetings.commands import Wish
from app.proposals.cards import conversation_url

views = Blueprint("meetings", __name__, url_prefix="/meetings")


@views.app_template_global()
def asks_to_share() -> bool:
    return sharing.is_unasked(current_actor())


@views.app_template_global()
def meeting_of(event: Occurrence) -> tuple[attendees.Answers, str | None]:
    """Everyone's answer, and where the reader's invitation waits if it would move blocks."""
    card = invitations.waiting_card(current_actor(), event.meeting_id or "")
    url = conversation_url(card) if card and card.args["changes"] else None
    return attendees.of([event])[event.meeting_id], url


@views.get("/find")
def ask() -> ResponseReturnValue:
    actor, today = current_actor(), dates.today()
    project_id = request.args.get("project_id")
    members = projects.members_of(actor, projects.find(actor, project_id).id) if project_id else []
    window = {"window_start": today, "window_end": today + timedelta(days=6)}
    return _dialog(Form(window | {"people": [user.name for user in members]}))


@views.post("/find")
def find() -> ResponseReturnValue:
    actor = current_actor()
    typed = {name: request.form[name] for name in Wish.model_fields if name in request.form}
    form = typed | {"people": request.form.getlist("people")}
    try:
        wish = parse(Wish, form)
        args = commands.propose(actor, wish, guests.named(actor, wish.people))
        return go(conversation_url(commands.offer(actor, args)))
    except BadInput as refusal:
        return _dialog(Form(form, refusal))


def _dialog(form: Form) -> ResponseReturnValue:
    actor = current_actor()
    people = [user for user in guests.teammates(actor) if user.id != actor.user_id]
    lengths = [(n, dates.length(timedelta(minutes=n))) for n in (15, 30, 45, 60, 90, 120, 180)]
    return dialog("meetings/_find.html", form.status, form=form, people=people, lengths=lengths)


@views.post("/<event_id>/rsvp")
def reply(event_id: str) -> ResponseReturnValue:
    event = service.answer(current_actor(), event_id, Rsvp(parse(Reply, request.form).rsvp))
    return done(url_for("calendar.index", week=dates.local(event.start).date()), CHANGED)


@views.post("/sharing")
def share() -> ResponseReturnValue:
    sharing.save(current_actor().user_id, shares=request.form.get("share_busy") == "true")
    flash(_("Saved. You can change this in Settings."))
    return go(on_this_site(request.form.get("next"), url_for("today.index")))
