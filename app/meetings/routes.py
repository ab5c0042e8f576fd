"""Pages and JSON routes for finding a time, answering an invitation and sharing busy times."""

from datetime import timedelta
from typing import Annotated, Literal

from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from app.accounts import projects
from app.accounts.access import current_actor
from app.agenda import availability
from app.agenda.api import SpanOut
from app.agenda.models import Rsvp
from app.agenda.occurrences import Occurrence
from app.agenda.views import CHANGED
from app.core import dates
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Deadline, Moment, Shape, Title, parse
from app.core.web.api import Api
from app.core.web.pages import Form, dialog, done, go, on_this_site
from app.meetings import arrange, guests, invitations, search, service
from app.meetings.arrange import USUAL_MINUTES, MeetingRequest, Minutes, People
from app.proposals.cards import conversation_url

api = Api("meetings")

views = Blueprint("meetings", __name__, url_prefix="/meetings")


@views.app_template_global()
def asks_to_share() -> bool:
    return invitations.is_unasked(current_actor())


@views.app_template_global()
def meeting_of(event: Occurrence) -> tuple[availability.Answers, str | None]:
    """Everyone's answer, and where the reader's invitation waits if it would move blocks."""
    card = invitations.waiting_card(current_actor(), event.meeting_id or "")
    url = conversation_url(card) if card and card.args["changes"] else None
    return availability.answers_of([event])[event.meeting_id], url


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
    typed = {
        name: request.form[name] for name in MeetingRequest.model_fields if name in request.form
    }
    form = typed | {"people": request.form.getlist("people")}
    try:
        wish = parse(MeetingRequest, form)
        args = arrange.propose(actor, wish, guests.named(actor, wish.people))
        return go(conversation_url(arrange.offer(actor, args)))
    except BadInput as refusal:
        return _dialog(Form(form, refusal))


def _dialog(form: Form) -> ResponseReturnValue:
    actor = current_actor()
    people = [user for user in guests.teammates(actor) if user.id != actor.user_id]
    lengths = [(n, dates.length(timedelta(minutes=n))) for n in (15, 30, 45, 60, 90, 120, 180)]
    return dialog("meetings/_find.html", form.status, form=form, people=people, lengths=lengths)


@views.post("/<event_id>/rsvp")
def reply(event_id: str) -> ResponseReturnValue:
    event = service.answer(current_actor(), event_id, Rsvp(parse(RsvpReply, request.form).rsvp))
    return done(url_for("calendar.index", week=dates.local(event.start).date()), CHANGED)


@views.post("/sharing")
def share() -> ResponseReturnValue:
    invitations.save_sharing(
        current_actor().user_id, shares=request.form.get("share_busy") == "true"
    )
    flash(_("Saved. You can change this in Settings."))
    return go(on_this_site(request.form.get("next"), url_for("today.index")))


class MeetingSearch(Shape):
    title: Title
    people: People = Field(description="User names. The caller is always in")
    minutes: Minutes = USUAL_MINUTES
    window_start: Annotated[Moment | None, Field(alias="from")] = None
    window_end: Annotated[Deadline | None, Field(alias="to")] = None


class MeetingTimes(BaseModel):
    proposal_id: str | None = Field(description="Null if no time suits everyone")
    candidates: list[SpanOut] = Field(description="The best first, which approving takes")
    unseen: list[str] = Field(description="Those whose calendar could not be seen")


class RsvpReply(Shape):
    rsvp: Literal["accepted", "declined"]


@api.operation("POST", "/meetings/find")
def find_times(body: MeetingSearch) -> MeetingTimes:
    """Offer up to three times on a card. Approving it sends the invitations."""
    actor = current_actor()
    invited = guests.named(actor, body.people)
    wish = MeetingRequest(**dict(body))
    known = search.calendars_of(actor, [user.id for user in invited], arrange.window_of(wish))
    unseen = [user.name for user in invited if user.id not in known]
    try:
        args = arrange.propose(actor, wish, invited)
    except BadInput as refusal:
        if refusal.reason != arrange.NO_TIME:
            raise
        return MeetingTimes(proposal_id=None, candidates=[], unseen=unseen)
    times = [SpanOut.model_validate(option) for option in args.options]
    return MeetingTimes(proposal_id=arrange.offer(actor, args).id, candidates=times, unseen=unseen)


@api.operation("POST", "/schedule/events/<event_id>/rsvp")
def answer_invitation(event_id: str, body: RsvpReply) -> RsvpReply:
    """Accept or decline a meeting, or change the answer. It moves no block."""
    service.answer(current_actor(), event_id, Rsvp(body.rsvp))
    return body
