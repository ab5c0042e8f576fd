"""The job behind a turn, which `turns.submit` queues. To follow one, read `_run_turn`:

1. `topics.recall` finds what the conversation has in hand.
2. `reading.readers.read` sets the scene, and has the model or the built-in reader answer.
3. `_moves` gives each part of that answer to its agent in `agents/`, and writes nothing.
4. One transaction logs the reply, offers any card, and saves the topic and the run.
"""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import bindparam, select

from app.accounts.actor import Actor, acting_for, lock_calendar
from app.assistant import topics, turns
from app.assistant.agents import coach, composer, executor, inquirer, privacy
from app.assistant.agents.coach import KICK_OFF, WRITE_AND_KICK_OFF, WRITE_DRAFT
from app.assistant.agents.scheduler import MAKE_UP
from app.assistant.models import Mode, Run, RunStatus
from app.assistant.moves import Action, Move, Turn, left_out
from app.assistant.reading import readers, scenes
from app.assistant.reading.readers import Reading
from app.assistant.traces import Agent, Trace
from app.conversations import cards, log, pictures, provenance
from app.conversations.models import FEISHU, Conversation, Message
from app.core import clock
from app.core.db import Json, after_commit, db, transaction
from app.core.errors import Refusal
from app.core.i18n import _, set_reader
from app.core.outbox import HandOver
from app.core.shapes import parse
from app.language import languages
from app.language.answer import AboutCard, Answer, Change, Notes
from app.llm import connections
from app.memory import preferences
from app.proposals.commands import registered_intents
from app.proposals.models import Proposal
from app.query import snapshots
from app.query.outside.tool_source import note_excerpts
from app.scheduling import unfinished

_MODES = (Mode.EXECUTE, Mode.DRAFT_READY, Mode.PLAN, Mode.CLARIFY, Mode.CHAT)
"""A turn's mode is the first of these that one of its moves has."""


_QUEUED = (
    select(Run, Conversation, Message)
    .join(Conversation, Conversation.id == Run.conversation_id)
    .join(Message, Message.id == Run.message_id)
    .where(Run.id == bindparam("run_id"), Run.status == RunStatus.QUEUED)
)


def answer(run_id: str) -> None:
    found = _waiting(run_id)
    if found is None:
        return
    run, conversation, message = found
    with acting_for(run.user_id) as person, provenance.answering(message):
        trace = Trace()
        try:
            _run_turn(person, run, conversation, message, trace)
        except Refusal as refusal:
            # Something changed under the turn, and trying again would not change it back.
            _fail(person, run, conversation, refusal.plain, trace)


def give_up(run_id: str) -> None:
    if found := _waiting(run_id):
        run, conversation, _message = found
        with acting_for(run.user_id) as person:
            text = _("Something went wrong on our side. Please try again.")
            _fail(person, run, conversation, text, Trace())


def _waiting(run_id: str) -> tuple[Run, Conversation, Message] | None:
    """None once the run has ended. In a transaction, it also reads all three afresh."""
    return db.session.execute(_QUEUED, {"run_id": run_id}).first()


def _run_turn(
    person: Actor, run: Run, conversation: Conversation, message: Message, trace: Trace
) -> None:
    shared = conversation.space_id != person.user_id
    actor = person.within(conversation.space_id) if shared else person
    with trace.step(Agent.CONTEXT_MIRROR, message.source_system) as step:
        step.output = message.id
    with trace.step(Agent.TOPIC_MEMORY, conversation.id) as remembering:
        memory = topics.recall(actor, conversation, message)
    held = (memory.matter.topic, memory.need.topic, memory.open_card)
    provenance.shown([*memory.recent, *(row.id for row in held if row)])
    earlier = [text for role, text in memory.history if role == "user"]
    set_reader(languages.reader_of(pictures.words(message), person.reader, earlier))
    connection = connections.connected(actor)
    turn = Turn(
        run.id, actor, person, conversation, message, memory, connection, trace, run.holds_session
    )
    with trace.step(Agent.ORCHESTRATOR, message.id) as routing:
        read = readers.read(turn)
        routing.fall_back(read.failure)
    context = _context(turn, read)
    remembering.output = ", ".join(layer for layer, ids in context.items() if ids)
    try:
        moves = _moves(turn, read)
    except HandOver:
        readers.park(turn, read)
        raise
    lead = min(moves, key=lambda move: (_MODES.index(move.mode), move.intent is None))
    routing.output = " → ".join([*_parts(read), lead.mode])

    with transaction():
        lock_calendar(person.user_id)
        if not _waiting(turn.run_id):
            return
        if run.holds_session and all(move.intent != MAKE_UP.reported_as for move in moves):
            unfinished.release(actor, conversation)
        said = composer.deliver(turn, moves)
        memory.leaves.card_id = said.proposal_id
        run.topic_id = topics.keep(memory, message, lead.mode).id
        run.mode, run.intent, run.context = lead.mode, lead.intent, context
        run.fallback_used = trace.has_a_fallback
        run.answered_by = "model" if any(move.by_model for move in moves) else read.by
        if any(step.agent is Agent.INQUIRER for step in trace.steps):
            run.catalog_version, run.catalog_digest = turn.catalog.version, turn.catalog.digest
        run.result_refs = [ref for move in moves for ref in move.result_refs]
        note_excerpts(said.reply, run.result_refs)
        run.reply_id, run.proposal_id = said.reply.id, said.proposal_id
        _finish(run, RunStatus.DONE, trace)


def _moves(turn: Turn, read: Reading) -> list[Move]:
    """From here on, only the answer says what the person wants."""
    memory, answer = turn.memory, read.answer
    if read.approves and (card := memory.open_card or memory.others_card):
        return [_approve(turn, card), *map(Move, read.remarks)]
    if turn.holds_session and answer.card is not AboutCard.DROP:
        # The scheduler's question holds the conversation: anything but an answer has it repeated.
        named = (one for one in answer.changes if one.name == MAKE_UP.name)
        change = next(named, Change(name=MAKE_UP.name))
        return [_run(turn, MAKE_UP, change), *map(Move, read.remarks)]
    answer, moves = _without_personal(turn, answer) if turn.is_shared else (answer, [])
    moves += map(Move, read.remarks)
    is_emptied = answer == Answer(card=AboutCard.REPLACE, reply=answer.reply)
    if answer.card is AboutCard.DROP or is_emptied:
        moves.append(_drop(turn))
    elif answer.card is AboutCard.CONFIRM and not answer.changes:
        if memory.matter.is_coaching and not scenes.waiting_card(turn):
            answer = answer.model_copy(update={"card": None, "notes": answer.notes or Notes()})
        else:
            moves.append(composer.point_to_card(turn))
    moves += inquirer.answer(turn, answer, read.called)
    if answer.notes:
        moves.append(coach.take_notes(turn, answer, by_model=read.by == "model"))
    moves += _changes(turn, answer, by_model=read.by == "model")
    choices = tuple(filter(None, (executor.with_label(turn, one) for one in answer.choices)))
    if (answer.question or choices) and not memory.leaves.asked:
        moves.append(executor.ask(turn, answer.question, choices))
    elif choices:
        moves.append(Move(choices=choices))
    return composer.add_reply_and_remarks(turn, read, moves)


def _approve(turn: Turn, card: Proposal) -> Move:
    """A yes does not count for a card that came after it was typed, or was left long ago."""
    if cards.shown_after(card.id, turn.message) or turn.memory.is_forgotten(card):
        return composer.point_to_card(turn, card)
    return executor.decide(turn, card, approve=True)


def _without_personal(turn: Turn, answer: Answer) -> tuple[Answer, list[Move]]:
    """A project hears nothing of what was asked about the speaker's own space."""
    known = registered_intents()
    changes = [one for one in answer.changes if known[one.name].is_personal(one.stated)]
    lookups = [one for one in answer.lookups if inquirer.is_personal(turn, one)]
    if not (changes or lookups):
        return answer, []
    carries = privacy.CONTINUE_IN_PRIVATE.name
    rest = {
        "changes": tuple(c for c in answer.changes if c not in changes and c.name != carries),
        "lookups": tuple(one for one in answer.lookups if one not in lookups),
    }
    # A follow-up is about this message, and must not continue the lookup before it.
    snapshots.end_task(turn.conversation.id)
    intent = changes[0].name if changes else lookups[0].name
    return answer.model_copy(update=rest), [privacy.carry(turn, intent, turn.message.text)]


def _changes(turn: Turn, answer: Answer, *, by_model: bool) -> list[Move]:
    """The commands make one card. An action that would make a second one waits its turn."""
    known = registered_intents()
    commands = [one for one in answer.changes if not isinstance(known[one.name], Action)]
    replaces = answer.card is AboutCard.REPLACE
    moves = executor.propose(turn, commands, replaces=replaces) if commands else []
    has_card = any(move.write for move in moves)
    if has_card and by_model:
        moves += executor.offer_other_date(turn, commands)
    ran: set[str] = set()
    changes = list({ascii([one.name, one.args]): one for one in answer.changes}.values())
    if [one.name for one in changes] == [WRITE_DRAFT.name, KICK_OFF.name]:
        return [_run(turn, WRITE_AND_KICK_OFF, changes[0])]
    for change in changes:
        if not isinstance(action := known[change.name], Action):
            continue
        if has_card and action.makes_a_card:
            text = _("When this card is decided, ask me again for this: %(what)s.")
            moves.append(Move(text % {"what": action.label}))
        elif (group := action.group or action.name) in ran:
            moves.append(left_out([action.label]))
        else:
            ran.add(group)
            moves.append(_run(turn, action, change))
            has_card |= action.makes_a_card and bool(moves[-1].write or moves[-1].says)
    return moves


def _run(turn: Turn, action: Action[Any], change: Change) -> Move:
    try:
        return action.run(turn, parse(action.args_type, change.stated))
    except Refusal as refusal:
        return Move(refusal.plain, Mode.EXECUTE, action.name)


def _drop(turn: Turn) -> Move:
    """A no applies to the first of: the open question, the card in hand, a need, another card."""
    memory = turn.memory
    is_asked = memory.left.question or turn.holds_session
    card = memory.open_card
    card = None if is_asked or (card and memory.is_forgotten(card)) else card
    if card and (memory.card_is_in_hand or not memory.matter.is_coaching):
        return executor.decide(turn, card, approve=False)
    if not is_asked:
        coach.decline(turn)
    return Move(_("All right, I changed nothing."))


def _parts(read: Reading) -> Iterator[str]:
    """Which parts the answer had, as terms for the trace."""
    yield from ["yes"] * read.approves
    yield from (f"has_{name}" for name, part in read.answer if part)


def _context(turn: Turn, read: Reading) -> Json:
    """For each layer of context, the ids of what it held."""
    memory, topic = turn.memory, turn.memory.need.topic or turn.memory.matter.topic
    need = memory.need.state.workspace
    noted = [note.message_id for note in need.notes if note.message_id] if need else []
    quoted = [memory.quoted.id] if memory.quoted else []
    card_ids = [card.id for card in (memory.open_card, scenes.last_done(turn)) if card]
    made = [ref for ref in (topic.draft_id, topic.plan_id) if ref] if topic else []
    recalls = read.by == "model" and not turn.is_shared
    return {
        "current_message": [turn.message.id],
        "thread": [earlier.id for earlier in memory.recent],
        "active_topic": [topic.id] if topic else [],
        "recent_relevant_context": list(dict.fromkeys([*noted, *quoted, *read.related_ids])),
        "business_facts": [*card_ids, *memory.left.focus, *made],
        "long_term_memory": [one.id for one in preferences.listed(turn.actor)] if recalls else [],
    }


def _fail(person: Actor, run: Run, conversation: Conversation, text: str, trace: Trace) -> None:
    with transaction():
        lock_calendar(person.user_id)
        if run.status is not RunStatus.QUEUED:
            return
        if run.holds_session:
            unfinished.release(person, conversation, failed=True)
        run.reply_id, run.mode = log.say(conversation, text).id, Mode.CHAT
        _finish(run, RunStatus.FAILED, trace)


def _finish(run: Run, status: RunStatus, trace: Trace) -> None:
    run.status, run.finished_at, run.trigger_reason = status, clock.now(), _trigger_reason(run)
    run.steps = [step.model_dump(mode="json") for step in trace.steps]
    run_id = run.id
    after_commit(lambda: turns.publish_end(run_id))


def _trigger_reason(run: Run) -> str:
    if db.session.get_one(Message, run.message_id).source_system != FEISHU:
        return "typed"
    return "direct_message" if run.space_id == run.user_id else "mention"
