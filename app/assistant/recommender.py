"""The assignee recommender: says who suits the matter in hand, and assigns nobody."""

from app.assistant.moves import Move, Turn
from app.assistant.traces import Agent
from app.assistant.workspace import Workspace
from app.language import replies
from app.language.reading import Aspect
from app.tasks import staffing


def recommend(turn: Turn) -> Move:
    space, quoted = turn.memory.state.workspace, turn.memory.quoted
    words = [turn.message.text]
    if quoted:
        words.append(quoted.text)
    if space and not _names_an_item(space, turn.message.text):
        words += [space.title, *(note.text for note in space.about(Aspect.GOAL, Aspect.SCOPE))]
    with turn.trace.step(Agent.ASSIGNEE_RECOMMENDER, f"notes={len(words)}") as step:
        ranking = staffing.rank(turn.actor, " ".join(words))
        best = ranking.people[: staffing.MOST_SHOWN]
        step.output = " ".join([f"people={len(best)}", *(person.user_id for person in best)])
    if space:
        space.recommended_assignees = [person.name for person in best]
    return Move(turn.saying(ranking.text), intent="recommend_assignee")


def _names_an_item(space: Workspace, text: str) -> bool:
    """Then having done the need's other items says nothing about who suits this one."""
    items = (item for note in space.about(Aspect.SCOPE) for item in replies.things_to_do(note.text))
    return any(item.casefold() in text.casefold() for item in items)
