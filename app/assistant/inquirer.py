"""The inquirer: answers a question from the read-only catalog, and never proposes anything.

FastGPT chooses the lookups if it has passed its gate, else the model, else the rules.
"""

from dataclasses import replace

from app.assistant import (
    composer,
    lookups,
    privacy,
    reasons,
    recalling,
    stages,
    streams,
    talk,
    tool_rounds,
)
from app.assistant.moves import Move, Turn
from app.assistant.traces import Agent
from app.assistant.understanding import recent
from app.core.i18n import _
from app.language import replies
from app.language.reading import Act, Matter, Reading
from app.llm.port import NoAnswer
from app.query import engine, snapshots
from app.query.calls import Called
from app.query.catalog import Catalog, catalog_for
from app.query.models import Outcome


def answer(turn: Turn) -> Move:
    """A question about the person's own things."""
    turn = recalling.about_the_last(turn) or turn
    earlier, turn.memory.state.question = turn.memory.state.question, None
    if earlier and turn.reading.asks is None and turn.reading.when:
        completed = earlier.model_copy(update={"when": turn.reading.when, "unread_time": None})
        turn = replace(turn, reading=completed)
    catalog, said = catalog_for(turn.scope), turn.reading
    if said.asks is Matter.DECISIONS:
        return replace(_about_decisions(turn, catalog), catalog=catalog)
    if said.asks and turn.is_shared and lookups.TOOL_FOR[said.asks] not in catalog.tools:
        # A follow-up is then about this question, and must not continue the one before.
        snapshots.end_task(turn.conversation.id)
        return privacy.continue_in_private(turn, lookups.TOOL_FOR[said.asks])
    fastgpt = engine.connected(turn.actor)
    move = (
        (_by_engine(turn, fastgpt) if fastgpt and fastgpt.uses_tools else None)
        or _by_model(turn, catalog, needs_data=True)
        or _by_rules(turn, catalog)
    )
    return replace(move, catalog=catalog)


def report(turn: Turn) -> Move:
    """How the plan that came of this topic is going. With no need in hand, how every plan is."""
    topic = turn.memory.topic
    if topic is None or not (topic.plan_id or turn.memory.state.workspace):
        return answer(replace(turn, reading=Reading(act=Act.QUESTION, asks=Matter.PLANS)))
    with turn.trace.step(Agent.INQUIRER, topic.plan_id or topic.id) as step:
        if topic.plan_id:
            text = stages.report(turn.actor, topic.plan_id)
        elif topic.draft_id:
            text = _("“%(title)s” is a draft, and has not been kicked off yet.", title=topic.title)
        else:
            text = _("“%(title)s” is still being talked through.", title=topic.title)
        step.output = "reported"
    return Move(turn.saying(text), intent="report_progress")


def converse(turn: Turn) -> Move:
    """Open talk, which may yet be a question for FastGPT or for an outside tool."""
    if recalling.about_the_last(turn):
        return answer(turn)
    if turn.reading.act not in (Act.TALK, Act.ASIDE):
        return composer.chat(turn)
    fastgpt = engine.connected(turn.actor)
    if fastgpt is None and turn.connection is None:
        return composer.chat(turn)
    catalog = catalog_for(turn.scope)
    move = _by_engine(turn, fastgpt) if fastgpt else None
    if move is None and catalog.reaches_outside:
        move = _by_model(turn, catalog, needs_data=False)
    return replace(move, catalog=catalog) if move else composer.chat(turn, has_model=True)


def _about_decisions(turn: Turn, catalog: Catalog) -> Move:
    """What the story graph says closes the reply. Where it says nothing, messages are searched."""
    name, words = lookups.TOOL_FOR[Matter.DECISIONS], turn.reading.title
    if name in catalog.tools:
        if move := _by_model(turn, catalog, needs_data=True):
            return move
        found = recalling.finding(turn, catalog, words)
        kind = recalling.OPEN_ITEMS if turn.reading.undecided else {}
        asked = found or {"query": words or "", **kind}
        called = tool_rounds.look_up(turn, turn.scope, catalog, name, asked)
        if found or not words:
            return _telling(turn, [called])
        lead = called.text
    else:
        lead = _("The story graph is switched off here, so I cannot say what stands now.")
        if not words:
            return Move(turn.saying(lead))
    name = lookups.TOOL_FOR[Matter.MESSAGES]
    said = tool_rounds.look_up(turn, turn.scope, catalog, name, {"words": words})
    return _telling(turn, [replace(said, text=f"{lead}\n\n{said.text}")])


def _by_engine(turn: Turn, fastgpt: engine.Engine) -> Move | None:
    with turn.trace.step(Agent.INQUIRER, "fastgpt") as step:
        try:
            said = engine.ask(
                fastgpt,
                turn.scope,
                recent(turn.memory.history),
                turn.message.text,
                lambda text: streams.publish(turn.run_id, talk.honest(text)),
            )
        except NoAnswer as failure:
            step.fall_back(failure)
            return None
        step.output = f"calls={len(said.tools)}"
    refs = tuple(snapshots.of_trace(turn.conversation.id))
    task = snapshots.active_task(turn.conversation.id) if refs else None
    return Move(
        turn.saying(said.text), task.tool if task else None, by_model=True, result_refs=refs
    )


def _by_model(turn: Turn, catalog: Catalog, *, needs_data: bool) -> Move | None:
    if turn.connection is None:
        return None
    with turn.trace.step(Agent.INQUIRER, f"catalog={catalog.version}") as step:
        try:
            rounds = tool_rounds.run(turn, turn.connection, turn.scope, catalog)
        except NoAnswer as failure:
            step.fall_back(failure)
            return None
        step.output = f"calls={len(rounds.called)}"
    if turn.reading.asks is Matter.DECISIONS:
        listed = [
            c for c in rounds.called if c.tool in recalling.LISTING and c.outcome is Outcome.OK
        ]
        return replace(_telling(turn, listed, rounds.words), by_model=True) if listed else None
    if not rounds.called:
        # Whatever a model says about someone's calendar without looking, it made up.
        usable = rounds.words and not needs_data
        return Move(turn.saying(rounds.words), by_model=True) if usable else None
    return replace(_telling(turn, rounds.called, rounds.words), by_model=True)


def _by_rules(turn: Turn, catalog: Catalog) -> Move:
    said = turn.reading
    task, leans = snapshots.active_task(turn.conversation.id), replies.leans(turn.message.text)
    lookup = lookups.for_question(said, task, catalog, turn.now, leans=leans)
    if said.unread_time:
        turn.memory.state.question = said
        text = _("I could not read “%(words)s”. Which day do you mean?", words=said.unread_time)
        return Move(turn.saying(text), must_ask=True)
    if lookup is None:
        text = _("Do you mean your tasks, your events, or when you are free?")
        return Move(turn.saying(text), must_ask=True)
    called = tool_rounds.look_up(turn, turn.scope, catalog, lookup.tool, lookup.arguments)
    if called.outcome is Outcome.INVALID:
        turn.memory.state.question = said
    asks_progress = said.status == "all" or said.asks is Matter.PLANS
    # What is no task or plan may be a decision, whose progress may be unknown.
    may_be_decided = called.outcome is Outcome.EMPTY and asks_progress and said.title
    if may_be_decided and (found := recalling.finding(turn, catalog, said.title)):
        name = lookups.TOOL_FOR[Matter.DECISIONS]
        called = tool_rounds.look_up(turn, turn.scope, catalog, name, found)
    return _telling(turn, [called])


def _telling(turn: Turn, called: list[Called], words: str = "") -> Move:
    """The backend's own text always closes the reply, so that its numbers are the snapshot's."""
    last = called[-1]
    lead = words if last.outcome is Outcome.OK else ""
    asks_why = last.tool in recalling.LISTING and replies.asks_why(turn.message.text)
    leads_up = reasons.led_up_to(turn.actor, last.result) if asks_why and last.result else []
    return Move(
        turn.saying("\n\n".join(filter(None, [lead, last.text, *leads_up]))),
        intent=last.tool,
        must_ask=last.outcome is Outcome.INVALID,
        result_refs=tuple(each.result_ref for each in called if each.result_ref),
    )
