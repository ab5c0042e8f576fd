"""The executor's part in planning a week."""

from app.assistant import privacy
from app.assistant.moves import Move, Said, Turn
from app.assistant.traces import Agent
from app.language.reading import Verb
from app.scheduling.week import planning


def plan(turn: Turn) -> Move:
    if turn.is_shared:
        return privacy.continue_in_private(turn, Verb.PLAN_WEEK)
    turn.memory.state.asking = None
    asked = turn.reading.duration.days if turn.reading.duration else 0
    with turn.trace.step(Agent.EXECUTOR, Verb.PLAN_WEEK) as step:
        made = planning.work_out(turn.actor, min(asked or planning.DAYS, planning.MOST_DAYS))
        step.output = "proposed" if made.changes else "nothing_to_do"

    def write() -> Said:
        offered = planning.offer(turn.actor, made, turn.conversation, [turn.message.id])
        return Said(offered.reply, offered.proposal_id)

    return Move(write, intent=Verb.PLAN_WEEK)
