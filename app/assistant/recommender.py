"""The assignee recommender: says who suits the matter in hand, and assigns nobody."""

from app.assistant import owners, things
from app.assistant.moves import Move, Turn
from app.assistant.things import Kind, Thing
from app.assistant.topics import Vacancy
from app.assistant.traces import Agent
from app.assistant.workspace import Workspace
from app.language import replies
from app.language.keywords import keywords
from app.language.reading import Act, Aspect, Mention, Reading, Verb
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
    names = [person.name for person in ranking.people]
    turn.memory.state.vacancy = Vacancy(item=_item(turn), names=names) if names else None
    return Move(turn.saying(ranking.text), intent="recommend_assignee")


def as_an_answer(reading: Reading, text: str, vacancy: Vacancy | None) -> Reading:
    """Just after a ranking, a mere name or "第一个" says who takes the work."""
    if vacancy is None or reading.act not in (Act.TALK, Act.VAGUE, Act.ASIDE, Act.AMEND):
        return reading
    name = None if text.rstrip().endswith(("?", "？")) else reading.title
    shown = vacancy.names[: staffing.MOST_SHOWN]
    if reading.ordinal and reading.ordinal <= len(shown):
        name = shown[max(reading.ordinal - 1, -1)]
    if not name or not owners.could_be(name, vacancy.names):
        return reading
    return Reading(act=Act.COMMAND, verb=Verb.ASSIGN_TASK, target=Mention(), owner=name)


def _item(turn: Turn) -> Thing | None:
    """The one open task that shares the most words with the question."""
    words = [word.casefold() for word in keywords(turn.message.text)]
    shared = {
        task: sum(word in task.title.casefold() for word in words)
        for task in things.find(turn.actor, Kind.TASK, Mention())
    }
    most = max(shared.values(), default=0)
    best = [task for task, count in shared.items() if count == most]
    return best[0] if most and len(best) == 1 else None


def _names_an_item(space: Workspace, text: str) -> bool:
    """Then having done the need's other items says nothing about who suits this one."""
    items = (item for note in space.about(Aspect.SCOPE) for item in replies.things_to_do(note.text))
    return any(item.casefold() in text.casefold() for item in items)
