"""Recording a message as a decision, from the conversation in which it was said."""

from pydantic import BaseModel

from app.accounts.actor import Actor, load
from app.conversations.models import Message
from app.core.i18n import _
from app.core.pages import path_to
from app.core.shapes import Key, Shape
from app.core.shortening import clip_line
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.offers import Fact, Link, ShownCommand, Summary, proposer, require_same
from app.story import corrections, fold
from app.story.cuts import Cut
from app.story.models import Action

LONGEST = 200


class NewDecision(Shape):
    message_id: Key
    replaces_id: Key


class Words(BaseModel):
    new: str
    old: str


class Recorded(BaseModel):
    correction_id: int
    entity_id: str


class RecordDecision(ShownCommand[NewDecision, Recorded]):
    name = "record_decision"
    args_type = NewDecision
    result_type = Recorded

    @property
    def label(self) -> str:
        return _("Changed decision")

    def observe(self, actor: Actor, args: NewDecision) -> Words:
        message = load(actor, Message, args.message_id)
        old = fold.things(Cut.of([message.space_id]), [args.replaces_id]).get(args.replaces_id)
        if old is None:
            raise _changed()
        return Words(new=clip_line(message.text, LONGEST), old=clip_line(old.text, LONGEST))

    def check(self, actor: Actor, args: NewDecision, proposal: Proposal) -> None:
        require_same(args, proposal, "message_id", "replaces_id")
        if self.observe(actor, args) != Words.model_validate(proposal.seen):
            raise _changed()

    def apply(self, actor: Actor, args: NewDecision, proposal: Proposal) -> Recorded:
        wanted = corrections.Wanted(
            action=Action.MARK, target_id=args.message_id, other_id=args.replaces_id
        )
        made = corrections.make(proposer(proposal), wanted)
        return Recorded(correction_id=made.id, entity_id=made.target_id)

    def undo(self, actor: Actor, result: Recorded) -> None:
        corrections.undo(actor, result.correction_id)

    def describe(self, actor: Actor, args: NewDecision, proposal: Proposal) -> Summary:
        words = Words.model_validate(proposal.seen)
        return Summary(self.label, words.new, [Fact(_("Said before"), words.old)])

    def ask(self, actor: Actor, args: NewDecision) -> str:
        text = _("Record “%(new)s” as the decision, in place of “%(old)s”?")
        return text % self.observe(actor, args).model_dump()

    def told(self, actor: Actor, args: NewDecision, result: Recorded) -> str:
        return _("“%(new)s” is recorded as a decision.", new=self.observe(actor, args).new)

    def link(self, actor: Actor, args: NewDecision, result: Recorded) -> Link:
        return Link(_("See it in the graph"), path_to("story_graph.index", select=result.entity_id))


RECORD_DECISION = RecordDecision()


def _changed() -> Stale:
    return Stale(_("The message or the decision has changed since."), reason="changed_since")
