"""Creating a plan with its items, from a conversation."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from flask import url_for
from pydantic import BaseModel, BeforeValidator, Field

from app.accounts.access import current_actor
from app.accounts.actor import Actor
from app.agenda.profile import section_of
from app.agenda.wording import listed
from app.core import dates
from app.core.db import Json
from app.core.errors import Forbidden
from app.core.i18n import _, ngettext
from app.core.shapes import Blank, Deadline, Instant, Key, Shape, Title
from app.notifications import notices
from app.proposals.commands import IF_GIVEN, CommandCall, Example, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary, proposer
from app.proposals.rewind import changed_since
from app.tasks import ownership, records, wording
from app.tasks.fields import PlanFields, TaskFields, from_hours, in_hours, with_one_length
from app.tasks.plans import service as plans

MAX_ITEMS = 50
SPARE_ROWS = 3
_ROW = ("title", "deadline_at", "total_hours")


class PlanItem(TaskFields):
    owner_id: Annotated[Key | None, IF_GIVEN] = None


class NewPlan(Shape):
    plan_title: Title
    items: Annotated[
        list[PlanItem], Field(max_length=MAX_ITEMS), BeforeValidator(lambda items: items or [])
    ] = Field(default_factory=list)
    deadline_at: Annotated[Deadline | None, Blank] = None


class CreatedPlan(BaseModel):
    plan_id: str
    plan_title: str
    deadline_at: Instant | None
    task_ids: list[str]
    versions: dict[str, int]
    notices_about: list[str] = []

    @classmethod
    def of(cls, progress: plans.PlanProgress) -> "CreatedPlan":
        deadline = progress.plan.deadline_at
        return cls(
            plan_id=progress.plan.id,
            plan_title=progress.plan.title,
            deadline_at=deadline and deadline.replace(microsecond=0),
            task_ids=[item.id for item in progress.items],
            versions={item.id: item.version for item in progress.items},
        )


class CreatePlan(ShownCommand[NewPlan, CreatedPlan]):
    name = "create_plan"
    description = "A goal with ordered steps. Asked to break work down, write the steps yourself."
    examples = (
        Example(
            "Plan the move",
            {
                "plan_title": "Move",
                "items": [{"title": "Pack", "deadline_at": "2030-05-06", "total_sections": 3}],
            },
        ),
    )
    args_type = NewPlan
    result_type = CreatedPlan
    form = "tasks/_plan_rows.html"
    editable = ("plan_title", "deadline_at")

    @property
    def label(self) -> str:
        return _("New plan")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "plan_title", _("What should it be called?"))
        if not isinstance(items := given.get("items"), list):
            return given
        return given | {"items": [with_one_length(i) if isinstance(i, dict) else i for i in items]}

    def check(self, actor: Actor, args: NewPlan, proposal: Proposal) -> None:
        proposer(proposal).space(proposal.space_id)
        for owner_id in {item.owner_id for item in args.items} - {None, proposal.decider_id}:
            ownership.check_member(actor, proposal.project_id, owner_id)
        for item in args.items:
            records.check_dependencies(proposal.space_id, item.depends_on)
            ownership.owner_id_for(proposer(proposal), proposal.project_id, item.owner)

    def apply(self, actor: Actor, args: NewPlan, proposal: Proposal) -> CreatedPlan:
        owner, project_id = proposer(proposal), proposal.space_id if proposal.is_shared else None
        fields = PlanFields(
            title=args.plan_title, deadline_at=args.deadline_at, project_id=project_id
        )
        items = [TaskFields(**dict(item)) for item in args.items]
        plan = plans.add(owner, fields, items, proposal.source_message_ids)
        progress = plans.progress(owner, plan.id)
        told = [
            ownership.apply_owner_and_status(owner, task, item, item.owner_id)
            for task, item in zip(progress.items, args.items, strict=True)
        ]
        made = CreatedPlan.of(progress)
        made.notices_about = list(filter(None, told))
        return made

    def undo(self, actor: Actor, result: CreatedPlan) -> None:
        try:
            progress = plans.progress(actor, result.plan_id)
        except Forbidden:
            raise changed_since() from None
        aside = {"task_ids", "notices_about"}  # A new order of the items is no change.
        now, then = (made.model_dump(exclude=aside) for made in (CreatedPlan.of(progress), result))
        if now != then or any(map(records.is_placed, progress.items)):
            raise changed_since()
        plans.remove(actor, result.plan_id, with_items=True)
        for subject in result.notices_about:
            notices.withdraw(subject)

    def describe(self, actor: Actor, args: NewPlan, proposal: Proposal) -> Summary:
        facts = [Fact(_("Deadline"), dates.when(args.deadline_at))] if args.deadline_at else []
        facts += [
            Fact(f"{number}.", _line(actor, item)) for number, item in enumerate(args.items, 1)
        ]
        note = None if args.items else _("It has no items yet. Add some with Edit, or later.")
        return Summary(self.label, args.plan_title, facts, note)

    def ask(self, actor: Actor, args: NewPlan) -> str:
        if not args.items:
            return _("Shall I create the plan “%(title)s”?", title=args.plan_title)
        return ngettext(
            "Shall I create the plan “%(title)s” with %(num)d item?",
            "Shall I create the plan “%(title)s” with %(num)d items?",
            len(args.items),
            title=args.plan_title,
        )

    def told(self, actor: Actor, args: NewPlan, result: CreatedPlan) -> str:
        if not args.items:
            return _("Created the plan “%(title)s”.", title=args.plan_title)
        return ngettext(
            "Created the plan “%(title)s” with %(num)d item.",
            "Created the plan “%(title)s” with %(num)d items.",
            len(args.items),
            title=args.plan_title,
        )

    def link(self, actor: Actor, args: NewPlan, result: CreatedPlan) -> CardLink:
        return CardLink(_("Open the plan"), url_for("plans.show", plan_id=result.plan_id))

    def form_values(self, args: NewPlan, proposal: Proposal) -> Json:
        values = super().form_values(args, proposal)
        for number, item in enumerate(args.items):
            hours = in_hours(item.whole, section_of(current_actor()))
            row = (item.title, dates.field_value(item.deadline_at), hours)
            values |= {f"items.{number}.{name}": v for name, v in zip(_ROW, row, strict=True)}
        return values

    def read_form(self, posted: Mapping[str, str], args: NewPlan) -> Json:
        """A row with no title is dropped. An item's fields that the form lacks are kept."""
        items = []
        for number in range(self.row_count(args)):
            known = dict(args.items[number]) if number < len(args.items) else {}
            row = {name: posted.get(f"items.{number}.{name}", "") for name in _ROW}
            if row["title"].strip():
                sitting = known["estimated_sections"] if known.get("total_sections") else None
                sized = with_one_length(from_hours(row, section_of(current_actor())), sitting)
                items.append(known | sized)
        return super().read_form(posted, args) | {"items": items}

    def row_count(self, args: NewPlan) -> int:
        return min(len(args.items) + SPARE_ROWS, MAX_ITEMS)


def _line(actor: Actor, item: PlanItem) -> str:
    parts = [item.title]
    if item.owner_id or item.owner:
        parts.append(ownership.owner_name(item.owner_id) if item.owner_id else item.owner or "")
    if item.deadline_at:
        parts.append(_("Due %(when)s", when=dates.when(item.deadline_at)))
    if item.remind_at:
        parts.append(_("Reminds %(when)s", when=dates.when(item.remind_at)))
    if item.whole > 1:
        parts.append(wording.hours(actor, item.whole))
    if awaited := records.titles_of(item.depends_on, actor.spaces):
        parts.append(f"{_('Waits for')} {listed(awaited)}")
    status = ownership.status_names()[item.status] if item.status else ""
    return " · ".join(filter(None, [*parts, status, item.blocked_reason, item.description]))


CREATE_PLAN = CreatePlan()
