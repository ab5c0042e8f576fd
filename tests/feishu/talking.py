"""Talking to the bot and pressing its cards, as people in Feishu do."""

from sqlalchemy import select

from app.core.db import db, transaction
from app.core.ids import new_id
from app.core.logs import tracing
from app.feishu import events
from app.feishu.models import Person
from app.proposals.models import Proposal
from tests.people import forget
from tests.working import drain

REQUEST = "Add a task: write the lab report"


class Talk:
    """In group oc_1, ou_a is the owner, ou_b their teammate and ou_admin an admin."""

    def __init__(self, lark, owner, teammate, admin):
        self.lark, self.bot = lark, lark.connect(admin)
        where = {"workspace_id": self.bot.workspace_id, "bot_id": self.bot.id}
        with transaction():
            for open_id, person in {"ou_a": owner, "ou_b": teammate, "ou_admin": admin}.items():
                lark.members["oc_1"][open_id] = person.name
                known = {"open_id": open_id, "name": person.name, "user_id": person.id}
                db.session.add(Person(id=new_id("fpe"), **known, **where))
        self.say("Good morning", at_bot=False)

    def deliver(self, envelope):
        with tracing(new_id("trc")):
            answer = events.receive(self.bot, envelope)
        forget()
        return answer

    def post(self, text, *, at_bot=True, **fields):
        envelope = self.lark.message(text, at_bot=at_bot, **fields)
        self.deliver(envelope)
        return envelope["event"]["message"]["message_id"]

    def say(self, text, **fields):
        """What the bot sends in answer."""
        before = len(self.lark.sent)
        self.asked = self.post(text, **fields)
        drain()
        return self.lark.sent[before:]

    def propose(self, text=REQUEST, **fields):
        card = self.say(text, **fields)[-1]
        assert card.msg_type == "interactive", card.text
        return card, db.session.scalar(select(Proposal).order_by(Proposal.id.desc()))

    def click(self, card, number=0, by="ou_a"):
        event = {"operator": {"open_id": by}, "action": {"value": presses(card.content)[number]}}
        return self.deliver(self.lark.event("card.action.trigger", event))

    def pick(self, card, when, number=0, by="ou_a"):
        """Set one of a card's time pickers, as a device in Beijing does."""
        picker = buttons(card, time_pickers=True)[number]
        action = {"tag": picker["tag"], "value": picker["value"], "option": f"{when} +0800"}
        event = {"operator": {"open_id": by}, "action": action}
        return self.deliver(self.lark.event("card.action.trigger", event))


def buttons(card, *, time_pickers=False):
    actions = (one for element in card["elements"] for one in element.get("actions", []))
    return [one for one in actions if (one["tag"] == "picker_datetime") is time_pickers]


def presses(card):
    return [button["value"] for button in buttons(card) if "value" in button]
