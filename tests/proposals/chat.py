"""A person's week with a conversation in which commands are offered."""

from app.conversations import log
from app.proposals import offers
from tests.desk import Desk, at


class Chat(Desk):
    def __init__(self, person, traveller):
        super().__init__(person, traveller, feishu=None)
        self.conversation = log.start(person.actor, "This week")

    def propose(self, name, **args):
        source = log.say(
            self.conversation, offers.vet(self.person.actor, self.conversation, name, args).question
        )
        return offers.offer(self.person.actor, self.conversation, name, args, [source.id])

    def press(self, proposal, button, person=None, **form):
        pages = (person or self.person).pages
        return pages.post(f"/proposals/{proposal.id}/{button}", data=form, htmx=True)

    def page(self, person=None):
        return (person or self.person).pages.get(f"/assistant/{self.conversation.id}").text

    def calendar(self):
        window = {"from": at("Mon 00:00"), "to": at("Tue+ 00:00")}
        return self.api.data("GET", "/schedule/events", **window)["items"]

    def block(self, task_id, start, end):
        proposal = self.propose("place_task", task_id=task_id, start=at(start), end=at(end))
        self.press(proposal, "approve")
        return proposal.result["event_id"]

    def series(self, start, end, title="Stand-up"):
        """The ids of a daily event's occurrences."""
        times = {"start": at(start), "end": at(end)}
        self.pages.post("/calendar/events", data={"title": title, "repeat": "daily", **times})
        return [event["id"] for event in self.calendar() if event["title"] == title]
