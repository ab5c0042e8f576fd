"""People's corrections to the story. Each is one row that can be undone, and touches no source."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from app.accounts.actor import Actor, actor_of, load
from app.accounts.models import User
from app.conversations.models import Message, MessageKind
from app.core import audit, clock
from app.core.db import db, insert, transaction
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Key, Shape
from app.core.text import clip_line
from app.core.web.pages import path_to
from app.language.decisions import shapes
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary, proposer, require_same
from app.story import fold, sources, store
from app.story.fold import Cut, StoryLink, Thing, ThingState
from app.story.models import (
    BY_A_PERSON,
    Correction,
    CorrectionAction,
    Entity,
    EntityKind,
    EventKind,
    Relation,
    RelationKind,
    SourceKind,
)
from app.story.recorder import Recorder

LONGEST_DECISION = 1000
LONGEST_NAME = 120
LONGEST_ON_A_CARD = 200

Checked = Correction | tuple[str, str | None]
"""The correction that is in force already, or else the new one's target and value."""


class NewCorrection(Shape):
    action: CorrectionAction
    target_id: Key = Field(description="An entity, a relation, or the message to mark")
    value: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = Field(
        "", description="The type, the new words, the entity to merge into, or a mark's story"
    )
    other_id: Annotated[Key | None, Blank] = Field(
        None, description="The entity to relate it to, or the decision that a mark replaces"
    )


def make(actor: Actor, wanted: NewCorrection) -> Correction:
    """Asking for what is in force already returns that correction."""
    if wanted.action is CorrectionAction.MARK:
        space_id, check = load(actor, Message, wanted.target_id).space_id, _mark
    elif db.session.get(Relation, wanted.target_id):
        space_id, check = load(actor, Relation, wanted.target_id).space_id, _for_relation
    else:
        space_id, check = load(actor, Entity, wanted.target_id).space_id, _for_entity
    with _locked_cut(space_id) as cut:
        checked = check(actor, cut, wanted)
        if isinstance(checked, Correction):
            return checked
        target_id, value = checked
        where = {"workspace_id": actor.workspace_id, "space_id": space_id}
        made = Correction(
            action=wanted.action, target_id=target_id, value=value, user_id=actor.user_id, **where
        )
        insert(made)
        _record(actor, made, f"story.{made.action}")
        return made


def undo(actor: Actor, correction_id: int) -> Correction:
    made = db.session.get(Correction, correction_id) if correction_id < 2**31 else None
    if made is None or made.space_id not in actor.spaces:
        raise Forbidden
    with _locked_cut(made.space_id) as cut:
        db.session.refresh(made)
        if made.undone_at is None:
            if thing := fold.find(cut, made.target_id):
                _require_confirmer(actor, thing)
            made.undone_at, made.undone_by = clock.now(), actor.user_id
            db.session.flush()
            _refuse_cycle(Cut.of([made.space_id]), made.target_id)
            _record(actor, made, "story.undo")
        return made


def kinds_between(source: Thing, target: Thing) -> list[RelationKind]:
    """The types that make sense from one to the other."""
    if target.kind is EntityKind.SUBJECT:
        return [RelationKind.ABOUT, RelationKind.MENTIONS, RelationKind.RELATED]
    kinds = [RelationKind.REPLACES] if source.kind is target.kind is EntityKind.DECISION else []
    kinds += [RelationKind.RESOLVES] if target.kind is EntityKind.OPEN_ITEM else []
    weaker = (RelationKind.ALTERNATIVE, RelationKind.DEPENDS_ON, RelationKind.RELATED)
    return [*kinds, RelationKind.CONTRADICTS, *weaker]


def other_confirmer(actor: Actor, thing: Thing) -> User | None:
    """Someone else who confirmed this decision, and is still there to be asked."""
    if thing.kind is not EntityKind.DECISION or thing.confirmation_by in (None, actor.user_id):
        return None
    user = db.session.get_one(User, thing.confirmation_by)
    return user if thing.space_id in actor_of(user).spaces else None


@contextmanager
def _locked_cut(space_id: str) -> Iterator[Cut]:
    with transaction():
        store.lock(space_id)
        yield Cut.of([space_id])


def _record(actor: Actor, made: Correction, action: str) -> None:
    if made.action is CorrectionAction.REWORD:
        store.index_entity(db.session.get_one(Entity, made.target_id))
    audit.record(actor.workspace_id, actor.user_id, action, made.target_id, correction=made.id)
    store.announce(made.workspace_id, made.space_id)


def _for_relation(actor: Actor, cut: Cut, wanted: NewCorrection) -> Checked:
    link = fold.find_link(cut, wanted.target_id)
    if link is None:
        raise Forbidden
    before = cut.corrections.get((wanted.action, link.id))
    if wanted.action is CorrectionAction.REMOVE:
        return before or (link.id, None)
    if link.is_removed:
        raise Conflict(_("This relation was removed. Undo that first."), reason="removed")
    if wanted.action is CorrectionAction.RETYPE:
        if before and before.value == wanted.value:
            return before
        return link.id, _new_kind(cut, link, wanted.value)
    if wanted.action is not CorrectionAction.CONFIRM:
        raise BadInput(_("A relation can be confirmed, retyped or removed."), field="action")
    if link.kind is RelationKind.MAY_REPLACE:
        return link.id, _new_kind(cut, link, RelationKind.REPLACES)
    if link.awaits_consent_of not in (None, actor.user_id):
        raise _needs_consent(db.session.get_one(User, link.awaits_consent_of))
    return before if before and link.is_confirmed else (link.id, link.kind.value)


def _new_kind(cut: Cut, link: StoryLink, value: str) -> str:
    source, target = _thing(cut, link.source_id), _thing(cut, link.target_id)
    return _fitting_kind(cut, source, target, "" if value == link.kind else value)


def _fitting_kind(cut: Cut, source: Thing, target: Thing, value: str) -> str:
    if value not in kinds_between(source, target):
        raise BadInput(_("Choose another type that fits these two."), field="value")
    if value == RelationKind.REPLACES and source.id in _replaced_from(cut, {target.id}):
        raise _cycle_error()
    return value


def _for_entity(actor: Actor, cut: Cut, wanted: NewCorrection) -> Checked:
    thing = _thing(cut, wanted.target_id)
    before = cut.corrections.get((wanted.action, thing.id))
    if thing.is_dismissed and not (before and wanted.action is CorrectionAction.DISMISS):
        raise Conflict(_("This was dismissed. Undo that first."), reason="dismissed")
    if wanted.action is CorrectionAction.RELATE:
        return _relate(cut, thing, wanted)
    if wanted.action is CorrectionAction.CLOSE:
        if not before and (thing.kind, thing.state) != (EntityKind.OPEN_ITEM, ThingState.STANDING):
            raise BadInput(_("Only an item that is still open can be closed."), field="action")
        return before or (thing.id, None)
    if wanted.action is CorrectionAction.CONFIRM:
        if thing.replaced_by and not before:
            message = _("It has been replaced. If that is wrong, remove the replacement first.")
            raise Conflict(message, reason="replaced")
        return before or (thing.id, None)
    if wanted.action in (CorrectionAction.RETYPE, CorrectionAction.REMOVE):
        raise BadInput(_("Only a relation can be retyped or removed."), field="action")
    if thing.kind is EntityKind.TASK:
        raise BadInput(_("The graph follows the task. Edit the task itself."))
    _require_confirmer(actor, thing)
    if wanted.action is CorrectionAction.DISMISS:
        if thing.kind is EntityKind.SUBJECT:
            raise BadInput(_("A story goes once its statements are dismissed."), field="action")
        return before or (thing.id, None)
    if not wanted.value:
        raise BadInput(_("This is required."), field="value")
    if wanted.action is CorrectionAction.MERGE:
        return thing.id, _merged_into(actor, cut, thing, wanted.value)
    return before if before and before.value == wanted.value else (thing.id, wanted.value)


def _relate(cut: Cut, source: Thing, wanted: NewCorrection) -> Checked:
    target = fold.find(cut, wanted.other_id or "")
    if not (target and target.events and source.events) or target.is_void or target == source:
        raise BadInput(_("Choose another statement of the same project."), field="other_id")
    kind = RelationKind(_fitting_kind(cut, source, target, wanted.value))
    for link in source.links:
        if (link.target_id, link.kind) == (target.id, kind):
            if before := cut.corrections.get((CorrectionAction.RELATE, link.id)):
                return before
            raise Conflict(_("They are related in that way already."), reason="already_related")
    # It joins the later end's batch, so that every result with both ends has it. `Cut.unmade`
    # hides it from views of the time before it was added.
    first, other = source.events[0], target.events[0]
    added = Relation(
        id=new_id("rel"),
        workspace_id=first.workspace_id,
        space_id=first.space_id,
        batch_id=max(first.batch_id, other.batch_id),
        kind=kind,
        source_id=source.id,
        target_id=target.id,
        event_id=first.id,
        occurred_at=max(first.occurred_at, other.occurred_at),
    )
    insert(added)
    return added.id, kind.value


def _mark(actor: Actor, cut: Cut, wanted: NewCorrection) -> Checked:
    message = db.session.get_one(Message, wanted.target_id, populate_existing=True)
    if message.kind is not MessageKind.USER_TEXT or not message.text.strip():
        raise BadInput(_("Only what a person said can be a decision."), field="target_id")
    old = _replaceable(cut, message, wanted.other_id) if wanted.other_id else None
    cited = sources.events_citing(message.id)
    stated = [e.entity_id for e, quote in cited if e.kind is EventKind.DECISION and not quote.rank]
    for thing in fold.things(cut, stated).values():
        if thing.is_void:
            continue
        if old and thing.replaces != old.id:
            replacing = {"other_id": old.id, "value": RelationKind.REPLACES}
            return make(
                actor,
                NewCorrection(action=CorrectionAction.RELATE, target_id=thing.id, **replacing),
            )
        if before := cut.corrections.get((CorrectionAction.MARK, thing.id)):
            return before
        raise Conflict(_("This message is a recorded decision already."), reason="already_marked")

    text, at = message.text.strip()[:LONGEST_DECISION], message.sent_at.astimezone(actor.zone)
    line = shapes.TalkLine(message.id, message.sender_name or "", at, message.text)
    source = (SourceKind.MESSAGE, message.id, message.source_message_id, message.version)
    piece = sources.SourceLine(line, *source, conversation_id=message.conversation_id)
    finding = shapes.Finding(
        message.id,
        shapes.FindingKind.DECISION,
        wanted.value[:LONGEST_NAME],
        text,
        (shapes.LineQuote(line.key, text),),
        due_at=sources.date_in(text, at),
        replaces=old.id if old else None,
    )
    batch = store.open_batch(message.space_id, "", BY_A_PERSON)
    event = Recorder(batch, {line.key: piece}).record_marked(finding)
    store.publish([message.space_id])
    return event.entity_id, None


def _replaceable(cut: Cut, message: Message, entity_id: str) -> Thing:
    old = fold.find(cut, entity_id)
    if not old or old.kind is not EntityKind.DECISION or old.first_at > message.sent_at:
        raise BadInput(_("Choose an earlier decision of the same project."), field="other_id")
    return old


def _merged_into(actor: Actor, cut: Cut, thing: Thing, other_id: str) -> str:
    other = fold.find(cut, other_id)
    if other is None or other.kind is not thing.kind:
        raise BadInput(_("Choose one of the same kind in the same project."), field="value")
    if other.id == thing.id:
        raise BadInput(_("These are one already."), field="value", reason="cycle")
    _require_confirmer(actor, other)
    pair = {thing.id, other.id}
    between = {id_ for one in (thing, other) for id_ in one.targets(RelationKind.REPLACES)} - pair
    if pair & _replaced_from(cut, between):
        raise _cycle_error()
    return other.id


def _replaced_from(cut: Cut, ids: set[str]) -> set[str]:
    """All that these replace, directly or through others."""
    found: set[str] = set()
    while ids:
        replacing = Relation.source_id.in_(cut.members(ids))
        links = (k for k in fold.links(cut, replacing) if k.kind is RelationKind.REPLACES)
        ids = {link.target_id for link in links if not link.is_removed} - found
        found |= ids
    return found


def _refuse_cycle(cut: Cut, relation_id: str) -> None:
    """An undo can bring back a replacement whose opposite has been added since."""
    for link in fold.links(cut, Relation.id == relation_id):
        is_back = link.kind is RelationKind.REPLACES and not link.is_removed
        if is_back and link.source_id in _replaced_from(cut, {link.target_id}):
            raise _cycle_error()


def _thing(cut: Cut, entity_id: str) -> Thing:
    thing = fold.find(cut, entity_id)
    if thing is None:
        raise Forbidden
    return thing


def _require_confirmer(actor: Actor, thing: Thing) -> None:
    """Rewording, merging or unconfirming a decision would get round its confirmer's consent."""
    if user := other_confirmer(actor, thing):
        raise _needs_consent(user)


def _needs_consent(user: User) -> Forbidden:
    message = _(
        "%(name)s confirmed this decision, so only they can do this.", name=user.display_name
    )
    return Forbidden(message, reason="needs_consent")


def _cycle_error() -> BadInput:
    message = _("These decisions would then replace each other in a circle.")
    return BadInput(message, field="value", reason="cycle")


class NewDecision(Shape):
    message_id: Key
    replaces_id: Key


class DecisionTexts(BaseModel):
    new: str
    old: str


class RecordedDecision(BaseModel):
    correction_id: int
    entity_id: str


class RecordDecision(ShownCommand[NewDecision, RecordedDecision]):
    name = "record_decision"
    args_type = NewDecision
    result_type = RecordedDecision

    @property
    def label(self) -> str:
        return _("Changed decision")

    def observe(self, actor: Actor, args: NewDecision) -> DecisionTexts:
        message = load(actor, Message, args.message_id)
        old = fold.things(Cut.of([message.space_id]), [args.replaces_id]).get(args.replaces_id)
        if old is None:
            raise _changed()
        new, before = (clip_line(one, LONGEST_ON_A_CARD) for one in (message.text, old.text))
        return DecisionTexts(new=new, old=before)

    def check(self, actor: Actor, args: NewDecision, proposal: Proposal) -> None:
        require_same(args, proposal, "message_id", "replaces_id")
        if self.observe(actor, args) != DecisionTexts.model_validate(proposal.seen):
            raise _changed()

    def apply(self, actor: Actor, args: NewDecision, proposal: Proposal) -> RecordedDecision:
        wanted = NewCorrection(
            action=CorrectionAction.MARK, target_id=args.message_id, other_id=args.replaces_id
        )
        made = make(proposer(proposal), wanted)
        return RecordedDecision(correction_id=made.id, entity_id=made.target_id)

    def undo(self, actor: Actor, result: RecordedDecision) -> None:
        undo(actor, result.correction_id)

    def describe(self, actor: Actor, args: NewDecision, proposal: Proposal) -> Summary:
        words = DecisionTexts.model_validate(proposal.seen)
        return Summary(self.label, words.new, [Fact(_("Said before"), words.old)])

    def ask(self, actor: Actor, args: NewDecision) -> str:
        text = _("Record “%(new)s” as the decision, in place of “%(old)s”?")
        return text % self.observe(actor, args).model_dump()

    def told(self, actor: Actor, args: NewDecision, result: RecordedDecision) -> str:
        return _("“%(new)s” is recorded as a decision.", new=self.observe(actor, args).new)

    def link(self, actor: Actor, args: NewDecision, result: RecordedDecision) -> CardLink:
        return CardLink(
            _("See it in the graph"), path_to("story_graph.index", select=result.entity_id)
        )


RECORD_DECISION = RecordDecision()


def _changed() -> Stale:
    return Stale(_("The message or the decision has changed since."), reason="changed_since")
