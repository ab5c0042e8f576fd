"""The job behind a turn: remember, read, choose one agent, and commit what it made."""

from dataclasses import replace

from app.accounts.actor import Actor, acting_for, take_turn
from app.assistant import (
    background,
    clarifier,
    coach,
    composer,
    deciding,
    executor,
    inquirer,
    keeper,
    modes,
    picking,
    recommender,
    rescheduling,
    streams,
    synthesizer,
    telling,
    topics,
    week_planner,
)
from app.assistant.models import Mode, Run, RunStatus
from app.assistant.modes import Route, Situation
from app.assistant.moves import Move, Turn
from app.assistant.topics import Memory
from app.assistant.traces import Agent, Trace
from app.assistant.understanding import Understood, understand
from app.conversations import copies, log
from app.conversations.envelope import FEISHU
from app.conversations.models import Conversation, Message
from app.core import clock, dates
from app.core.db import after_commit, db, transaction
from app.core.errors import Refusal
from app.core.i18n import _, address
from app.language import languages
from app.language.reading import Reading, Verb
from app.llm import port
from app.query import outside_excerpts, snapshots
from app.query.models import QueryTask
from app.scheduling import unfinished


def answer(run_id: str) -> None:
    found = _waiting(run_id)
    if found is None:
        return
    run, conversation, message = found
    with acting_for(run.user_id) as person, copies.answering(message):
        trace = Trace()
        try:
            _conduct(person, run, conversation, message, trace)
        except Refusal as refusal:
            # Something changed under the turn, and trying again would not change it back.
            _fail(person, run, conversation, refusal.message, trace)


def give_up(run_id: str) -> None:
    if found := _waiting(run_id):
        run, conversation, _message = found
        with acting_for(run.user_id) as person:
            text = _("Something went wrong on our side. Please try again.")
            _fail(person, run, conversation, text, Trace())


def _waiting(run_id: str) -> tuple[Run, Conversation, Message] | None:
    run = db.session.get(Run, run_id)
    if run is None or run.status is not RunStatus.QUEUED:
        return None
    conversation = db.session.get_one(Conversation, run.conversation_id)
    return run, conversation, db.session.get_one(Message, run.message_id)


def _conduct(
    person: Actor, run: Run, conversation: Conversation, message: Message, trace: Trace
) -> None:
    shared = conversation.space_id != person.user_id
    actor = person.within(conversation.space_id) if shared else person
    with trace.step(Agent.CONTEXT_MIRROR, message.source_system) as step:
        step.output = message.id
    with trace.step(Agent.TOPIC_MEMORY, conversation.id) as remembering:
        memory = topics.recall(actor, conversation, message)
    copies.shown([*memory.recent, *(row.id for row in (memory.topic, memory.open_card) if row)])
    earlier = [text for role, text in memory.history if role == "user"]
    address(languages.reader_of(message.text, person.reader, earlier))
    with trace.step(Agent.ORCHESTRATOR, message.id) as routing:
        connection = port.connected(actor)
        understood = _read(actor, connection, message, memory)
        reading = recommender.as_an_answer(understood.reading, message.text, memory.state.vacancy)
        routing.fall_back(understood.failure)
        task = snapshots.active_task(conversation.id) if reading.ordinal else None
        route = modes.route(reading, _situation(run, memory, reading, task), message.text)
        if telling.is_news(person, message, reading, route):
            route = Route.TELL
    if route is Route.COACH:
        memory = topics.for_coaching(actor, memory, message, reading)
    talks = route is Route.CHAT and connection and reading.act in composer.OPEN_ENDED
    looks_further = talks or route is Route.COACH
    if looks_further:
        memory = topics.widened(actor, memory, message)
        copies.shown(memory.related_ids)
    context = memory.slice(message)
    remembering.output = ", ".join(layer for layer, held in context.items() if held)

    turn = Turn(run.id, actor, person, conversation, message, reading, memory, connection, trace)
    if looks_further and connection:
        turn = replace(turn, background=background.of(actor, message, context))
    move = _dispatch(turn, route, task, holds_session=run.holds_session)
    mode = modes.mode(route, must_ask=move.must_ask, ready=move.ready)
    routing.output = f"{reading.act} → {route} → {mode}"

    with transaction():
        take_turn(person.user_id)
        if run.status is not RunStatus.QUEUED:
            return
        said = composer.deliver(turn, move)
        memory.state.last_card = said.proposal_id
        if route is not Route.PICK:
            memory.state.picked = None
        if route not in (Route.RECOMMEND, Route.CHAT, Route.ASK_WHAT):
            memory.state.vacancy = None
        if route is not Route.INQUIRE:
            memory.state.question = None
        topic = topics.keep(memory, message, mode)
        run.topic_id, run.mode, run.intent, run.context = topic.id, mode, move.intent, context
        run.fallback_used = trace.has_a_fallback
        read_by = "rules" if run.fallback_used else understood.by
        run.answered_by = "model" if move.by_model else read_by
        if move.catalog:
            run.catalog_version, run.catalog_digest = move.catalog.version, move.catalog.digest
            run.result_refs = list(move.result_refs)
            outside_excerpts.note(said.reply, move.result_refs)
        run.reply_id, run.proposal_id = said.reply.id, said.proposal_id
        _finish(run, RunStatus.DONE, trace)


def _trigger_reason(run: Run) -> str:
    if db.session.get_one(Message, run.message_id).source_system != FEISHU:
        return "typed"
    return "direct_message" if run.space_id == run.user_id else "mention"


def _read(
    actor: Actor, connection: port.Connection | None, message: Message, memory: Memory
) -> Understood:
    history = memory.history
    asked = history[-1][1] if history and memory.state.asking else None
    return understand(actor, connection, message.text, dates.local(message.sent_at), history, asked)


def _situation(run: Run, memory: Memory, reading: Reading, task: QueryTask | None) -> Situation:
    asking, workspace = memory.state.asking, memory.state.workspace
    command = memory.open_card.command if memory.open_card else None
    return Situation(
        holds_session=run.holds_session,
        has_open_card=memory.open_card is not None,
        card_is_in_hand=memory.card_is_in_hand,
        has_focus=memory.focus is not None,
        asked=asking is not None,
        answers_it=asking is not None and asking.is_answered_by(reading),
        asked_which_day=memory.state.question is not None,
        has_result=task is not None,
        coaching=memory.coaching,
        has_workspace=workspace is not None,
        subject=workspace.title if workspace else "",
        offered_draft=memory.coaching
        and workspace is not None
        and run.user_id in workspace.offered_to,
        has_draft=memory.has_draft,
        kick_off_waits=memory.has_draft and command == Verb.CREATE_PLAN,
        has_plan=bool(memory.topic and memory.topic.plan_id),
        has_quote=memory.quoted is not None,
    )


def _dispatch(turn: Turn, route: Route, task: QueryTask | None, *, holds_session: bool) -> Move:
    match route:
        case Route.ORDER:
            return executor.take_order(turn)
        case Route.FOLLOW_UP:
            return executor.follow_up(turn)
        case Route.APPROVE | Route.REJECT:
            return deciding.decide(turn, approve=route is Route.APPROVE)
        case Route.DROP:
            return deciding.drop(turn, holds_session=holds_session)
        case Route.MAKE_UP:
            return rescheduling.make_up(turn, holds_session=holds_session)
        case Route.PLAN_WEEK:
            return week_planner.plan(turn)
        case Route.COACH:
            return coach.coach(turn)
        case Route.ACCEPT_OFFER:
            return synthesizer.write_up(turn)
        case Route.OFFER:
            return coach.offer(turn)
        case Route.EDIT_DRAFT:
            return coach.point_to_editing(turn)
        case Route.KICK_OFF:
            return executor.kick_off(turn)
        case Route.KEEP:
            return keeper.keep(turn)
        case Route.TELL:
            return telling.pass_on(turn)
        case Route.RECOMMEND:
            return recommender.recommend(turn)
        case Route.REPORT:
            return inquirer.report(turn)
        case Route.INQUIRE:
            return inquirer.answer(turn)
        case Route.PICK if task:
            return picking.pick(turn, task)
        case Route.ASK_WHAT | Route.PICK:
            return clarifier.ask_what(turn)
        case Route.CHAT:
            return inquirer.converse(turn)


def _fail(person: Actor, run: Run, conversation: Conversation, text: str, trace: Trace) -> None:
    with transaction():
        if run.holds_session:
            unfinished.release(person, conversation, failed=True)
        run.reply_id, run.mode = log.say(conversation, text).id, Mode.CHAT
        _finish(run, RunStatus.FAILED, trace)


def _finish(run: Run, status: RunStatus, trace: Trace) -> None:
    run.status, run.finished_at, run.trigger_reason = status, clock.now(), _trigger_reason(run)
    run.steps = [step.model_dump(mode="json") for step in trace.steps]
    run_id = run.id
    after_commit(lambda: streams.finish(run_id))
