"""The commands that keep an insight: as a new entry, or at the end of one."""

from abc import abstractmethod
from typing import Annotated, TypeVar

from flask import url_for
from pydantic import BaseModel, StringConstraints
from sqlalchemy import delete

from app.accounts import projects
from app.accounts.actor import Actor, load
from app.accounts.models import Space
from app.core import dates
from app.core.db import db
from app.core.errors import Conflict, Forbidden
from app.core.i18n import _
from app.core.shapes import Blank, Key, Shape, Title, parse
from app.knowledge import entries
from app.knowledge.entries import InsightOrigin
from app.knowledge.models import Entry, Insight
from app.proposals import offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary
from app.proposals.rewind import changed_since

LONGEST = 6000
"""A card shows all that it would save, and Feishu limits a card's size."""
_CONTEXT_LINES = 3
_CONTEXT_WIDTH = 200
_SOURCES_NAMED = 5

Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST),
    entries.PlainBreaks,
]


class InsightText(Shape):
    body: Text
    origin: InsightOrigin


class NewInsight(InsightText):
    title: Title
    project_id: Annotated[Key | None, Blank] = None


class Addition(InsightText):
    entry_id: Key


class ShownEntry(BaseModel):
    space_id: str
    title: str
    ending: list[str] = []


class EntryUndo(BaseModel):
    digest: str
    """A hash of the entry just after the change, to tell whether it was edited since."""
    length: int | None
    """The length of the entry's text before the change. None for a new entry."""


class SavedInsight(BaseModel):
    entry_id: str
    title: str
    version: int
    insight_id: str
    undo: EntryUndo


Args = TypeVar("Args", bound=InsightText)


class _SaveInsight(ShownCommand[Args, SavedInsight]):
    result_type = SavedInsight
    form = "knowledge/_insight.html"

    @abstractmethod
    def observe(self, actor: Actor, args: Args) -> ShownEntry: ...

    @abstractmethod
    def write(self, actor: Actor, args: Args) -> tuple[Entry, int | None]:
        """The entry, and how long its text was before."""

    def check(self, actor: Actor, args: Args, proposal: Proposal) -> None:
        offered = self.args_type.model_validate(proposal.args)
        if args.origin != offered.origin:
            offers.require_same(args, proposal, "origin")
        space_id = self.observe(actor, args).space_id
        if space_id != proposal.space_id:
            offers.require_private(proposal)
        if proposal.id:
            # Of two cards that race, the second then sees what the first wrote.
            db.session.get(Space, space_id, with_for_update={"key_share": True})
        # Saving to a project is allowed even if the person has a private copy.
        spaces = actor.spaces if space_id == actor.user_id else {space_id}
        if entry := entries.entry_containing(spaces, args.origin.key, args.body):
            raise AlreadyKept(entry) if args == offered else Conflict(AlreadyKept(entry).message)

    def apply(self, actor: Actor, args: Args, proposal: Proposal) -> SavedInsight:
        entry, length = self.write(offers.proposer(proposal), args)
        insight = entries.note_insight(
            entry, args.body, args.origin, offered=proposal.args["body"], proposal_id=proposal.id
        )
        return SavedInsight(
            entry_id=entry.id,
            title=entry.title,
            version=entry.version,
            insight_id=insight.id,
            undo=EntryUndo(digest=_state(entry), length=length),
        )

    def undo(self, actor: Actor, result: SavedInsight) -> None:
        """Undoing an addition saves a new version, since evidence may cite the present one."""
        entry = db.session.get(Entry, result.entry_id, with_for_update=True, populate_existing=True)
        if entry is None:
            return
        if _state(entry) != result.undo.digest:
            raise changed_since()
        if result.undo.length is None:
            entries.delete(actor, entry.id)
            return
        body = entry.body[: result.undo.length]
        entries.edit(
            actor, entry.id, entries.EntryEdit(title=entry.title, body=body, version=entry.version)
        )
        db.session.execute(delete(Insight).filter_by(id=result.insight_id))

    def link(self, actor: Actor, args: Args, result: SavedInsight) -> CardLink:
        return CardLink(_("Open the entry"), url_for("knowledge.show", entry_id=result.entry_id))


class AlreadyKept(Stale):
    def __init__(self, entry: Entry) -> None:
        message = _("This is already in the knowledge entry “%(title)s”.", title=entry.title)
        super().__init__(message, reason="already_kept")
        self.entry_id = entry.id


class CreateEntry(_SaveInsight[NewInsight]):
    name = "create_knowledge_entry"
    args_type = NewInsight
    editable = ("title", "body", "project_id")

    @property
    def label(self) -> str:
        return _("New knowledge entry")

    def observe(self, actor: Actor, args: NewInsight) -> ShownEntry:
        return ShownEntry(space_id=actor.space(args.project_id), title=args.title)

    def write(self, actor: Actor, args: NewInsight) -> tuple[Entry, None]:
        new = entries.NewEntry(title=args.title, body=args.body, project_id=args.project_id)
        return entries.add(actor, new), None

    def describe(self, actor: Actor, args: NewInsight, proposal: Proposal) -> Summary:
        facts = [Fact(_("Text"), args.body, is_text=True)]
        facts += _source_facts(actor, args, args.project_id or proposal.decider_id)
        return Summary(self.label, args.title, facts)

    def ask(self, actor: Actor, args: NewInsight) -> str:
        return _("Save “%(title)s” as a new knowledge entry?", title=args.title)

    def told(self, actor: Actor, args: NewInsight, result: SavedInsight) -> str:
        return _("Saved the knowledge entry “%(title)s”.", title=result.title)


class ExtendEntry(_SaveInsight[Addition]):
    name = "extend_knowledge_entry"
    args_type = Addition
    editable = ("body",)

    @property
    def label(self) -> str:
        return _("Addition to an entry")

    def observe(self, actor: Actor, args: Addition) -> ShownEntry:
        try:
            entry = load(actor, Entry, args.entry_id)
        except Forbidden:
            raise Stale(_("This entry is no longer here."), reason="entry_gone") from None
        return ShownEntry(space_id=entry.space_id, title=entry.title, ending=ending_of(entry))

    def check(self, actor: Actor, args: Addition, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "entry_id")
        super().check(actor, args, proposal)
        if len(_extended(load(actor, Entry, args.entry_id), args.body)) > entries.MAX_BODY:
            raise Conflict(_("That entry is full. Save this as a new one."), reason="entry_full")

    def write(self, actor: Actor, args: Addition) -> tuple[Entry, int]:
        """It only appends, so an edit made since the offer stays."""
        entry = load(actor, Entry, args.entry_id)
        db.session.refresh(entry, with_for_update=True)
        length, body = len(entry.body), _extended(entry, args.body)
        edit = parse(
            entries.EntryEdit, {"title": entry.title, "body": body, "version": entry.version}
        )
        return entries.edit(actor, entry.id, edit), length

    def describe(self, actor: Actor, args: Addition, proposal: Proposal) -> Summary:
        target = ShownEntry.model_validate(proposal.seen)
        facts = [Fact(_("Change"), diff(target.ending, args.body), is_diff=True)]
        facts += _source_facts(actor, args, target.space_id)
        return Summary(self.label, target.title, facts)

    def ask(self, actor: Actor, args: Addition) -> str:
        title = self.observe(actor, args).title
        return _("Add this to the knowledge entry “%(title)s”?", title=title)

    def told(self, actor: Actor, args: Addition, result: SavedInsight) -> str:
        return _("Added to the knowledge entry “%(title)s”.", title=result.title)


CREATE_ENTRY, EXTEND_ENTRY = CreateEntry(), ExtendEntry()


def ending_of(entry: Entry) -> list[str]:
    lines = [line for line in entry.body.splitlines() if line.strip()][-_CONTEXT_LINES:]
    return [line if len(line) <= _CONTEXT_WIDTH else f"…{line[-_CONTEXT_WIDTH:]}" for line in lines]


def diff(ending: list[str], added: str) -> str:
    return "\n".join([*(f"  {line}" for line in ending), *(f"+ {x}" for x in added.splitlines())])


def _extended(entry: Entry, added: str) -> str:
    return f"{entry.body}\n\n{added}" if entry.body else added


def _state(entry: Entry) -> str:
    return entries.digest(ascii([entry.title, entry.body, len(entry.body)]))


def _source_facts(actor: Actor, args: InsightText, space_id: str) -> list[Fact]:
    named = list(dict.fromkeys(f"{c.label} · {dates.when(c.at)}" for c in args.origin.citations))
    sources = "\n".join(named[:_SOURCES_NAMED] + ["…"] * (len(named) > _SOURCES_NAMED))
    readers = projects.names(actor).get(space_id) or _("Only me")
    return [Fact(_("Sources"), sources, is_text=True)] * bool(named) + [
        Fact(_("Who can read it"), readers)
    ]
