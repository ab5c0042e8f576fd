"""The inquirer answers questions from the read-only catalog, and never proposes anything.

Each answer ends with the tool's own text, so that no model can misstate its numbers.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from app.accounts import projects
from app.accounts.actor import Actor
from app.assistant import topics, turns
from app.assistant.agents import coach, executor
from app.assistant.models import Mode
from app.assistant.moves import Action, Move, NoArgs, Turn, left_out
from app.assistant.traces import Agent
from app.conversations import extras, log, provenance
from app.conversations.models import Conversation, Message, MessageKind
from app.core import dates
from app.core.db import Json, db
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.text import clip
from app.core.web.pages import path_to
from app.language import phrases
from app.language.answer import Answer, Lookup
from app.language.scene import Scene
from app.llm.problems import ModelProblem, NoAnswer
from app.query import calls, engine, snapshots
from app.query.builtin import search as builtin_search
from app.query.builtin.base import linked, noted, quoted
from app.query.calls import CallResult
from app.query.catalog import Classification, ToolFailure, ToolResult, registry
from app.query.models import CallOutcome
from app.query.story import context, search
from app.story import relevance
from app.story.models import Evidence
from app.supervisor import scopes
from app.tasks.items import overview
from app.tasks.items.overview import project_summary

MOST_DECISIONS = 2
SAME_TALK = timedelta(hours=2)
LONGEST_QUOTE = 200
MOST_LOOKUPS = 4
FEW_DECISIONS = 5
HISTORY_FOR_ENGINE = 8
_STORY = (context.GET_CONTEXT.name, search.SEARCH_STORY.name)
_OF_RECORDS = (*_STORY, builtin_search.SEARCH_KNOWLEDGE.name)


def answer(turn: Turn, read: Answer, called: Sequence[CallResult]) -> list[Move]:
    """Every lookup's result. FastGPT answers instead, if the message is only a question."""
    only_asks = not (read.changes or read.notes or read.card or called)
    if only_asks and (move := _by_engine(turn, read)):
        return [move]
    if read.lookups:
        told = [_answer_lookup(turn, lookup) for lookup in read.lookups[:MOST_LOOKUPS]]
        rest = [executor.lookup_label(lookup) for lookup in read.lookups[MOST_LOOKUPS:]]
        return [*told, left_out(rest)] if rest else told
    if read.changes:
        return []  # What a model only read in order to name a thing is no answer.
    found = {one.text: one for one in called if one.result}
    shown = list(found.values()) or ([] if read.question else list(called[-1:]))
    return [_result_move(turn, one) for one in shown[-MOST_LOOKUPS:]]


def look_up(turn: Turn, name: str, arguments: Json) -> CallResult:
    given = name if name in turn.catalog.tools else "unknown_tool"
    with turn.trace.step(Agent.INQUIRER, given) as step:
        called = calls.call(turn.scope, turn.catalog, name, _scoped(turn, name, arguments))
        step.output = called.result_ref or called.outcome
        step.failure = None if called.result else called.outcome
    return called


def check_form(turn: Turn, lookup: Lookup) -> None:
    """Raise `ValueError`, in words for a model, if no tool could take this."""
    if is_personal(turn, lookup):
        return
    if lookup.name not in turn.catalog.tools:
        raise ValueError(f"there is no lookup called {lookup.name[:40]}")
    try:
        calls.check_arguments(turn.scope, turn.catalog.tools[lookup.name], lookup.args)
    except Refusal as refusal:
        raise ValueError(f"{lookup.name}: {', '.join(refusal.fields)}: {refusal.message}") from None
    except ToolFailure:
        return  # Running it says so.


def is_personal(turn: Turn, lookup: Lookup) -> bool:
    """Whether it reads the speaker's own space, which this conversation may not."""
    return lookup.name not in turn.catalog.tools and any(
        tool.name == lookup.name and tool.classification is Classification.PERSONAL
        for tool in registry(turn.actor.workspace_id)
    )


def _scoped(turn: Turn, name: str, arguments: Json) -> Json:
    """These tools need a scope. In private it is the saved projects, or else everything."""
    if turn.is_shared or name not in _OF_RECORDS or arguments.get("scope"):
        return arguments
    saved = scopes.saved(turn.actor) if name in _STORY and name in turn.catalog.tools else None
    is_continued = saved and extras.briefings([turn.conversation.id])
    chosen = list(saved.project_ids) if saved and not is_continued else []
    readable = [project_id for project_id in chosen if project_id in turn.actor.spaces]
    return arguments | {"scope": {"project_ids": readable or chosen} if chosen else "global"}


def _answer_lookup(turn: Turn, lookup: Lookup) -> Move:
    if lookup.name == context.GET_CONTEXT.name:
        return _result_move(turn, _about_decisions(turn, lookup.args), asks_why=lookup.asks_why)
    called = look_up(turn, lookup.name, lookup.args)
    names_a_thing = (
        lookup.name == "list_plans"
        or lookup.args.get("status") == "all"
        or "upcoming" in lookup.args
    )
    words, need = lookup.args.get("words"), turn.memory.need
    has_no_work = called.outcome is CallOutcome.EMPTY and lookup.name == "list_tasks" and not words
    if has_no_work and need.topic and need.draft and not need.plan_id:
        called = replace(called, text=f"{called.text}\n\n{_only_a_draft(need.topic.title)}")
    # A name that matches no task, plan or event may be that of a decision.
    may_be_decided = called.outcome is CallOutcome.EMPTY and names_a_thing and words
    if may_be_decided and _story_arguments(turn, {"query": words}):
        question = {"query": lookup.question or words}
        called = _about_decisions(
            turn, question if _story_arguments(turn, question) else {"query": words}
        )
    return _result_move(turn, called, asks_why=lookup.asks_why)


def _about_decisions(turn: Turn, asked: Json) -> CallResult:
    """Where the story graph has no answer, messages are searched."""
    words = asked.get("query")
    if context.GET_CONTEXT.name in turn.catalog.tools:
        found = _story_arguments(turn, asked)
        called = look_up(turn, context.GET_CONTEXT.name, found or asked)
    else:
        text = _("Decisions are not being tracked here, so I cannot say what stands now.")
        found, called = None, CallResult(CallOutcome.EMPTY, text)
    page = called.result.page if called.result else None
    if (
        not words
        or asked.get("kind") == "promise"
        or (found and context.UNANSWERED not in (page or {}))
    ):
        return called
    searches = [{"words": one} for one in relevance.QuestionTopic(str(words)).searches() or [words]]
    finding = (one for one in searches if _finds(turn, "search_messages", one))
    said = look_up(turn, "search_messages", next(finding, searches[0]))
    caution = _("People only said this. It may have been turned down or changed.")
    parts = [called.text, said.text, *[caution] * (said.outcome is CallOutcome.OK)]
    return replace(called if found else said, text="\n\n".join(parts))


def _story_arguments(turn: Turn, asked: Json) -> Json | None:
    """Arguments with which the story graph has an answer: decisions, or else what is open."""
    asked = {"limit": FEW_DECISIONS} | asked if asked.get("query") else asked
    tried = [asked] if "kind" in asked else [asked | {"kind": "decision"}, asked]
    if asked.get("kind") == "open_item" and asked.get("query"):
        tried.append({key: asked[key] for key in asked if key != "kind"})  # It may be settled.
    for arguments in tried:
        if _finds(turn, context.GET_CONTEXT.name, arguments):
            return arguments
    return None


def _finds(turn: Turn, name: str, arguments: Json) -> bool:
    given = _scoped(turn, name, arguments)
    return calls.attempt(turn.scope, turn.catalog, name, given).outcome is CallOutcome.OK


def _result_move(turn: Turn, called: CallResult, *, asks_why: bool = False) -> Move:
    result, is_unclear = called.result, called.outcome is CallOutcome.INVALID
    explains = asks_why and called.tool in _STORY
    leads_up = _reasons_for(turn.actor, result) if explains and result else []
    if result and len(result.items) == 1 and result.items[0].id:
        turn.memory.leaves.focus = (result.items[0].id,)
    return Move(
        "\n\n".join([called.text, *leads_up]),
        Mode.CLARIFY if is_unclear else Mode.CHAT,
        called.tool,
        result_refs=(called.result_ref,) if called.result_ref else (),
    )


def _by_engine(turn: Turn, read: Answer) -> Move | None:
    """FastGPT answers open talk, and lookups too once it has passed its connection check."""
    asks = bool(read.lookups) and all(one.name not in _OF_RECORDS for one in read.lookups)
    fastgpt = engine.connected(turn.actor) if asks or read.is_open_talk else None
    if fastgpt is None or (read.lookups and not (asks and fastgpt.uses_tools)):
        return None

    def show(text: str) -> None:
        if phrases.claims_a_write(text):
            raise NoAnswer(ModelProblem.BAD_ANSWER, "it claimed a change")
        turns.publish_reply(turn.run_id, text)

    history = turn.memory.history[-HISTORY_FOR_ENGINE:]
    with turn.trace.step(Agent.INQUIRER, "fastgpt") as step:
        try:
            said = engine.ask(fastgpt, turn.scope, history, turn.message.text, show)
        except NoAnswer as failure:
            step.fall_back(failure)
            return None
        step.output = f"calls={len(said.tools)}"
    refs = tuple(snapshots.of_trace(turn.conversation.id))
    task = snapshots.active_task(turn.conversation.id) if refs else None
    return Move(said.text, intent=task.tool if task else None, by_model=True, result_refs=refs)


def _reasons_for(actor: Actor, result: ToolResult) -> list[str]:
    """Why the first few decisions were made: the reason is often in the message before each."""
    records = (result.page or {}).get("items", [])
    decided = {
        db.session.get_one(Evidence, quote["evidence_id"]).source_id: record["text"]
        for record in [one for one in records if one["kind"] == "decision"][:MOST_DECISIONS]
        for quote in record["evidence"][:1]
        if not quote["is_recalled"]
    }
    paragraphs = []
    for message in log.readable(actor, decided).values():
        before = _just_before(message)
        if before and before.text not in result.text:
            provenance.quoted([before.id])
            lead = _("Said just before “%(decision)s”, which may be the reason:")
            paragraphs.append(f"{lead % {'decision': decided[message.id]}}\n- {_cited(before)}")
    return paragraphs


def _just_before(message: Message) -> Message | None:
    conversation = db.session.get_one(Conversation, message.conversation_id)
    for before in log.last_before(conversation, message.position, 1):
        is_near = timedelta(0) <= message.sent_at - before.sent_at <= SAME_TALK
        if is_near and before.kind is MessageKind.USER_TEXT and not before.recalled_at:
            return before
    return None


def _cited(message: Message) -> str:
    page = path_to("assistant.conversation", conversation_id=message.conversation_id, at=message.id)
    link = linked(_("See the source"), f"{page}#entry-{message.id}")
    words = clip(message.text, LONGEST_QUOTE)
    return noted(quoted(words), message.sender_name or "", dates.when(message.sent_at), link)


class ReportProgress(Action[NoArgs]):
    name = "report_progress"
    description = "Tell how the need in the scene, or the plan made from it, stands."
    args_type = NoArgs

    @property
    def label(self) -> str:
        return _("Reporting progress")

    def suits(self, scene: Scene) -> bool:
        return scene.need is not None

    def run(self, turn: Turn, args: NoArgs) -> Move:
        need, notes = turn.memory.need, turn.memory.join_need()
        if notes is None:
            return _answer_lookup(turn, Lookup(name="list_plans"))
        with turn.trace.step(Agent.INQUIRER, need.plan_id or self.name) as step:
            if need.plan_id:
                text = topics.plan_report(turn.actor, need.plan_id)
            elif need.draft:
                text = _only_a_draft(notes.title)
            else:
                text = _("“%(title)s” is still being talked through.", title=notes.title)
            step.output = "reported"
        project_id = turn.conversation.project_id
        if project_id and overview.open_counts(turn.actor).get(project_id):
            text = f"{text}\n\n{project_summary(projects.find(turn.actor, project_id))}"
        if turn.actor.user_id in notes.offered_to and not need.draft:
            ask = _("A plan starts from a draft. Shall I write one for “%(title)s”?")
            text = f"{text}\n\n{coach.offer(turn, notes, ask).text}"
        return Move(text, intent=self.name)


REPORT_PROGRESS = ReportProgress()


def _only_a_draft(title: str) -> str:
    return _("“%(title)s” is a draft, and has not been kicked off yet.", title=title)
