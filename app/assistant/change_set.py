"""Commands made of other commands: several changes on one card, and taking a card back.

Each line is an ordinary command, which is shown a proposal that holds that line alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from app.accounts.actor import Actor, load
from app.agenda.sketches import CalendarCommand, Sketch
from app.agenda.wording import listed
from app.core import dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Conflict, Forbidden, Refusal, refusal_from
from app.core.i18n import _, ngettext
from app.core.shapes import Key, Shape, parse
from app.core.text import clip
from app.language.scene import Scene
from app.proposals import gate, offers
from app.proposals.commands import CommandCall, Stale
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.offers import Fact, ShownCommand, Summary

MOST_LINES = 100
LINES_IN_A_REPLY = 12
TITLE_LENGTH = 60
_GONE = ("task_deleted", "task_finished", "event_deleted", "changed_since")


class TickedLine(Shape):
    """A line of the card."""

    name: Key
    args: dict[str, Any]
    skip: bool = Field(False, exclude_if=lambda skip: not skip)
    """It is unticked."""

    @property
    def command(self) -> ShownCommand[Any, Any]:
        return offers.shown(self.name)

    def parsed(self) -> Any:
        return self.command.args_type.model_validate(self.args)

    @field_validator("args")
    @classmethod
    def _in_proper_form(cls, args: Json, info: ValidationInfo) -> Json:
        """Parsed at once, so that times without an offset are read in the editor's zone."""
        if "name" not in info.data:
            return args
        parsed: BaseModel = parse(offers.shown(info.data["name"]).args_type, args)
        return parsed.model_dump(mode="json")


class ChangeList(Shape):
    changes: list[TickedLine] = Field(min_length=1, max_length=MOST_LINES)

    def with_line(self, number: int, **fields: object) -> "ChangeList":
        if not 0 <= number < len(self.changes):
            raise BadInput(_("This card has no such line."), reason="unknown_line")
        lines = list(self.changes)
        lines[number] = parse(TickedLine, dict(lines[number]) | fields)
        return ChangeList(changes=lines)


class SeenLines(BaseModel):
    lines: list[Json | None]


class AppliedLine(BaseModel):
    number: int
    name: str
    result: Json


class ChangeSetResult(BaseModel):
    changes: list[AppliedLine]
    """Without what is kept for undo, like any receipt."""
    passed_over: dict[int, str]
    """Why each line that had gone stale was not applied."""
    undo: list[AppliedLine]


@dataclass(frozen=True)
class SetLine:
    """A line, as its command sees it."""

    number: int
    command: ShownCommand[Any, Any]
    args: BaseModel
    proposal: Proposal
    skip: bool


@dataclass(frozen=True)
class ShownLine:
    """A line, as the card draws it."""

    part: SetLine
    summary: Summary
    problem: str | None

    @property
    def text(self) -> str:
        return " · ".join(filter(None, (in_a_line(self.summary), self.note)))

    @property
    def note(self) -> str | None:
        """The summary's note, if it has no facts to show."""
        return None if self.summary.facts else self.summary.note


class ChangeSet(
    ShownCommand[ChangeList, ChangeSetResult], CalendarCommand[ChangeList, ChangeSetResult]
):
    name = "change_set"
    args_type = ChangeList
    result_type = ChangeSetResult
    card = "assistant/_change_set.html"

    @property
    def label(self) -> str:
        return _("Several changes")

    def is_for_proposer_alone(self, args: ChangeList) -> bool:
        return any(line.command.personal for line in args.changes)

    def observe(self, actor: Actor, args: ChangeList) -> SeenLines:
        seen = (line.command.observe(actor, line.parsed()) for line in args.changes)
        return SeenLines(lines=[each and each.model_dump(mode="json") for each in seen])

    def check(self, actor: Actor, args: ChangeList, proposal: Proposal) -> None:
        """A line that has gone stale holds up no other. Any other refusal can be mended."""
        ticked, stale = _ticked(args, proposal), []
        if not ticked:
            raise BadInput(_("Tick at least one line."), reason="nothing_ticked")
        for part in ticked:
            try:
                part.command.check(actor, part.args, part.proposal)
            except Stale as refusal:
                stale.append(refusal)
            except Refusal as refusal:
                why = _("Line %(number)d: %(why)s", number=part.number + 1, why=refusal.plain)
                raise type(refusal)(why, reason=refusal.reason) from None
        if len(stale) == len(proposal.args["changes"]):
            raise stale[0]
        if len(stale) == len(ticked):
            raise BadInput(stale[0].message, reason="nothing_ticked")

    def apply(self, actor: Actor, args: ChangeList, proposal: Proposal) -> ChangeSetResult:
        done = ChangeSetResult(changes=[], passed_over={}, undo=[])
        for part, before in [(part, _objection(actor, part)) for part in _ticked(args, proposal)]:
            # An earlier line may stand in this one's way for the moment, as in a swap. That is
            # no objection, unless it has taken this one's target away.
            since = _objection(actor, part) if done.undo else None
            if refusal := before or (since if since and since.reason in _GONE else None):
                done.passed_over[part.number] = refusal.message
                continue
            result = part.command.apply(actor, part.args, part.proposal).model_dump(mode="json")
            applied = AppliedLine(number=part.number, name=part.command.name, result=result)
            done.undo.append(applied)
            told = {name: value for name, value in result.items() if name != "undo"}
            done.changes.append(applied.model_copy(update={"result": told}))
        return done

    def undo(self, actor: Actor, result: ChangeSetResult) -> None:
        for applied in reversed(result.undo):
            command = offers.shown(applied.name)
            command.undo(actor, command.result_type.model_validate(applied.result))

    def places(self, args: ChangeList) -> set[str]:
        return {task_id for line in args.changes if not line.skip for task_id in _places(line)}

    def without(self, args: ChangeList, task_ids: set[str]) -> ChangeList | None:
        left = [line for line in args.changes if task_ids.isdisjoint(_places(line))]
        # What the card has seen is kept line by line, so a line is unticked and not taken out.
        lines = [
            line.model_copy(update={"skip": line.skip or line not in left}) for line in args.changes
        ]
        return ChangeList(changes=lines) if not all(line.skip for line in lines) else None

    def pressed(self, posted: Mapping[str, str], proposal: Proposal) -> Json | None:
        if "shows_ticks" not in posted or proposal.erased_at:
            return proposal.draft
        lines = enumerate(proposal.shown_args["changes"])
        return {"changes": [line | {"skip": f"line-{n}" not in posted} for n, line in lines]}

    def sketch(self, actor: Actor, args: ChangeList, proposal: Proposal) -> list[Sketch]:
        return [each for part in _ticked(args, proposal) for each in _sketches(actor, part)]

    def lines(self, actor: Actor, args: ChangeList, proposal: Proposal) -> list[ShownLine]:
        all_parts, waits = parts(args, proposal), proposal.waits_on(actor)
        overlaps = dict(_overlaps(actor, all_parts)) if waits else {}
        passed_over = (
            ChangeSetResult.model_validate(proposal.result).passed_over if proposal.result else {}
        )
        shown = []
        for part in all_parts:
            summary = part.command.describe(actor, part.args, part.proposal)
            warning = summary.warning or overlaps.get(part.number)
            summary = replace(summary, facts=_changed_facts(summary), warning=warning)
            refusal = _objection(actor, part) if waits and not part.skip else None
            problem = refusal.plain if refusal else passed_over.get(part.number)
            shown.append(ShownLine(part, summary, problem))
        return shown

    def describe(self, actor: Actor, args: ChangeList, proposal: Proposal) -> Summary:
        lines = self.lines(actor, args, proposal)
        facts = [
            Fact(f"{'☐' if line.part.skip else '☑'} {line.part.number + 1}.", line.text)
            for line in lines
        ]
        troubles = [
            _("Line %(number)d: %(why)s", number=line.part.number + 1, why=trouble)
            for line in lines
            if not line.part.skip and (trouble := line.problem or line.summary.warning)
        ]
        titles = listed(list(dict.fromkeys(line.summary.title for line in lines)))
        heading = ngettext("%(num)d change", "%(num)d changes", len(lines))
        return Summary(heading, clip(titles, TITLE_LENGTH), facts, warning="\n".join(troubles))

    def ask(self, actor: Actor, args: ChangeList) -> str:
        return question_for([line.command.ask(actor, line.parsed()) for line in args.changes])

    def told(self, actor: Actor, args: ChangeList, result: ChangeSetResult) -> str:
        said = {
            number: _("Left out: %(why)s", why=why) for number, why in result.passed_over.items()
        }
        for applied in result.undo:
            line = args.changes[applied.number]
            done = line.command.result_type.model_validate(applied.result)
            said[applied.number] = line.command.told(actor, line.parsed(), done)
        return "\n".join(_numbered([said[number] for number in sorted(said)]))


CHANGE_SET = ChangeSet()


def tick(actor: Actor, proposal: Proposal, number: int, *, ticked: bool) -> None:
    """Change one line of the card's draft. It approves nothing."""
    with transaction():
        db.session.refresh(proposal, with_for_update=True)
        if proposal.command != CHANGE_SET.name or proposal.erased_at:
            raise Forbidden
        lines = ChangeList.model_validate(proposal.shown_args)
        gate.save_draft(actor, proposal.id, lines.with_line(number, skip=not ticked))


def question_for(questions: list[str]) -> str:
    lead = _("These %(count)d changes wait for one yes:", count=len(questions))
    return "\n".join([lead, *_numbered(questions)])


def in_a_line(summary: Summary, facts: int | None = None) -> str:
    """With the first few of its facts."""
    return " · ".join([summary.headline, *map(_fact_in_a_line, _changed_facts(summary)[:facts])])


def parts(args: ChangeList, proposal: Proposal) -> list[SetLine]:
    offered = proposal.args["changes"]
    seen = SeenLines.model_validate(proposal.seen).lines
    leaving = offers.vacated(
        [CommandCall(one.name, one.args) for one in args.changes if not one.skip]
    )
    found = []
    for number, (line, origin) in enumerate(
        zip(args.changes, _origins(args, offered), strict=True)
    ):
        own = proposal.about(line.name, offered[origin]["args"], seen[origin], leaving)
        found.append(SetLine(number, line.command, line.parsed(), own, line.skip))
    return found


def lines_of(proposal: Proposal) -> list[tuple[CommandCall, Json]]:
    """What a card would run, whether it has one line or many, each with what it has seen."""
    if proposal.command != CHANGE_SET.name:
        return [(CommandCall(proposal.command, proposal.shown_args), proposal.seen or {})]
    ticked = _ticked(ChangeList.model_validate(proposal.shown_args), proposal)
    return [
        (
            CommandCall(part.command.name, part.args.model_dump(mode="json")),
            part.proposal.seen or {},
        )
        for part in ticked
    ]


def results_of(proposal: Proposal) -> list[Json]:
    result = proposal.result or {}
    is_set = proposal.command == CHANGE_SET.name
    return [line["result"] for line in result.get("changes", ())] if is_set else [result]


def targets(args: Json) -> Json:
    """The things that a line is about."""
    named = (name for name in args if name.endswith("_id") and name != "owner_id")
    return {name: args[name] for name in named if args[name]}


def _origins(args: ChangeList, offered: list[Json]) -> list[int]:
    """For each line, the offered one that it is or was made from. An edit may leave some out."""
    unused = dict(enumerate(offered))
    origins = []
    for line in args.changes:
        fitting = [
            number
            for number, one in unused.items()
            if one["name"] == line.name and targets(one["args"]) == targets(line.args)
        ]
        if not fitting:
            raise BadInput(
                _("An edit cannot change what the card is about."), reason="other_target"
            )
        is_whole = len(args.changes) == len(offered)
        same = [n for n in fitting if not is_whole and unused[n]["args"] == line.args]
        origins.append((same or fitting)[0])
        del unused[origins[-1]]
    return origins


def _ticked(args: ChangeList, proposal: Proposal) -> list[SetLine]:
    return [part for part in parts(args, proposal) if not part.skip]


def _places(line: TickedLine) -> set[str]:
    return line.command.places(line.parsed())


def _objection(actor: Actor, part: SetLine) -> Refusal | None:
    return refusal_from(lambda: part.command.check(actor, part.args, part.proposal))


def _sketches(actor: Actor, part: SetLine) -> list[Sketch]:
    if isinstance(part.command, CalendarCommand) and not part.skip:
        return part.command.sketch(actor, part.args, part.proposal)
    return []


def _overlaps(actor: Actor, all_parts: list[SetLine]) -> Iterator[tuple[int, str]]:
    """A warning for each line that takes time which an earlier one takes too."""
    earlier: list[Sketch] = []
    for part in all_parts:
        own = [one for one in _sketches(actor, part) if one.span.length < timedelta(days=1)]
        with suppress(StopIteration):
            other = next(o for o in earlier for one in own if o.span.overlaps(one.span))
            when = dates.span(other.span.start, other.span.end)
            yield part.number, _("It overlaps “%(title)s”, %(when)s.", title=other.title, when=when)
        earlier += own


def _changed_facts(summary: Summary) -> Sequence[Fact]:
    """Without the facts that stay as they are, if any change."""
    if any(fact.before not in (None, fact.value) for fact in summary.facts):
        return [fact for fact in summary.facts if fact.before != fact.value]
    return summary.facts


def _fact_in_a_line(fact: Fact) -> str:
    before = f"{fact.before} → " if fact.before not in (None, "", fact.value) else ""
    return f"{fact.label} {before}{fact.value}"


def _numbered(lines: list[str]) -> list[str]:
    more = len(lines) - LINES_IN_A_REPLY
    rest = ["", _("and %(more)d more", more=more)] if more > 0 else []
    return [f"{n}. {line}" for n, line in enumerate(lines[:LINES_IN_A_REPLY], 1)] + rest


class WhichCard(Shape):
    card_id: Key


class UndoneCard(BaseModel):
    title: str


class UndoCard(ShownCommand[WhichCard, UndoneCard]):
    name = "undo_card"
    description = "Take back the last card that was applied."
    args_type = WhichCard
    result_type = UndoneCard
    unasked = ("card_id",)
    can_undo = False

    @property
    def label(self) -> str:
        return _("Undo")

    def suits(self, scene: Scene) -> bool:
        return scene.last_done is not None

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        if not given.get("card_id"):
            raise BadInput(
                _("Nothing was written, so there is nothing to undo."), reason="not_applied"
            )
        return given

    def observe(self, actor: Actor, args: WhichCard) -> UndoneCard:
        return UndoneCard(title=offers.headline(load(actor, Proposal, args.card_id)))

    def check(self, actor: Actor, args: WhichCard, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "card_id")
        card = load(actor, Proposal, args.card_id)
        gate.require_decider(actor, card)
        if card.status is not ProposalStatus.APPLIED:
            raise Stale(_("Undone. Everything is as it was."), reason="already_undone")

    def apply(self, actor: Actor, args: WhichCard, proposal: Proposal) -> UndoneCard:
        gate.undo(actor, args.card_id)
        return UndoneCard.model_validate(proposal.seen)

    def undo(self, actor: Actor, result: UndoneCard) -> None:
        raise Conflict(_("An undo cannot be taken back. Ask for the change again."), reason="final")

    def describe(self, actor: Actor, args: WhichCard, proposal: Proposal) -> Summary:
        return Summary(self.label, UndoneCard.model_validate(proposal.seen).title)

    def ask(self, actor: Actor, args: WhichCard) -> str:
        return _("Undo “%(title)s”?", title=self.observe(actor, args).title)

    def told(self, actor: Actor, args: WhichCard, result: UndoneCard) -> str:
        return _("Undid “%(title)s”.", title=result.title)


UNDO_CARD = UndoCard()
