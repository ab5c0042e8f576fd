from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.agenda.models import Rsvp
from app.core.api import Api
from app.core.errors import BadInput
from app.core.shapes import Deadline, Instant, Moment, Shape, Title
from app.meetings import calendars, commands, guests, service
from app.meetings.commands import USUAL_MINUTES, Minutes, People, Wish

api = Api("meetings")


class Search(Shape):
    title: Title
    people: People = Field(description="User names. The caller is always in")
    minutes: Minutes = USUAL_MINUTES
    window_start: Annotated[Moment | None, Field(alias="from")] = None
    window_end: Annotated[Deadline | None, Field(alias="to")] = None


class MeetingTime(BaseModel, from_attributes=True):
    start: Instant
    end: Instant


class MeetingTimes(BaseModel):
    proposal_id: str | None = Field(description="Null if no time suits everyone")
    candidates: list[MeetingTime] = Field(description="The best first, which approving takes")
    unseen: list[str] = Field(description="Those whose calendar could not be seen")


class Reply(Shape):
    rsvp: Literal["accepted", "declined"]


@api.operation("POST", "/meetings/find")
def find(body: Search) -> MeetingTimes:
    """Offer up to three times on a card. Approving it sends the invitations."""
    actor = current_actor()
    invited = guests.named(actor, body.people)
    wish = Wish(**dict(body))
    known = calendars.of(actor, [user.id for user in invited], commands.window_of(wish))
    unseen = [user.name for user in invited if user.id not in known]
    try:
        args = commands.propose(actor, wish, invited)
    except BadInput as refusal:
        if refusal.reason != commands.NO_TIME:
            raise
        return MeetingTimes(proposal_id=None, candidates=[], unseen=unseen)
    times = [MeetingTime.model_validate(option) for option in args.options]
    return MeetingTimes(proposal_id=commands.offer(actor, args).id, candidates=times, unseen=unseen)


@api.operation("POST", "/schedule/events/<event_id>/rsvp")
def reply(event_id: str, body: Reply) -> Reply:
    """Accept or decline a meeting, or change the answer. It moves no block."""
    service.answer(current_actor(), event_id, Rsvp(body.rsvp))
    return body
