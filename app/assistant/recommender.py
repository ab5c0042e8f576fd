"""The assignee recommender: says who suits the matter in hand, and assigns nobody."""

from app.assistant import drafts
from app.assistant.models import Mode
from app.assistant.moves import Action, Move, Turn
from app.assistant.traces import Agent
from app.core.i18n import _
from app.core.shapes import Key, Shape
from app.language.answer import Aspect
from app.language.scene import Scene
from app.tasks import records
from app.tasks.items import recommendation


class Work(Shape):
    task_id: Key | None = None
    note_id: Key | None = None


class RecommendOwner(Action[Work]):
    name = "recommend_owner"
    description = "Rank members for a task, a note's piece of work, or else the whole need."
    args_type = Work

    @property
    def label(self) -> str:
        return _("Recommending an owner")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.members or scene.need)

    def run(self, turn: Turn, args: Work) -> Move:
        memory = turn.memory
        space = None if args.task_id else memory.join_need()
        words = [message.text for message in (turn.message, memory.quoted) if message]
        task = records.get(turn.actor, args.task_id) if args.task_id else None
        due = task.deadline_at if task else None
        if task:
            words.append(task.title)
        elif space:
            work = space.about(Aspect.SCOPE)
            # Having done the need's other items says nothing about who suits the one named.
            named = [one for one in work if one.key == args.note_id or one.text in words[0]]
            whole = [space.title, *(one.text for one in [*space.about(Aspect.GOAL), *work])]
            words += [one.text for one in named] or whole
            due = drafts.last_date([one.text for one in space.about(Aspect.DEADLINE)], turn.now)
        with turn.trace.step(Agent.ASSIGNEE_RECOMMENDER, f"notes={len(words)}") as step:
            ranking = recommendation.rank(turn.actor, " ".join(words), due, task)
            best = ranking.people[: recommendation.MOST_SHOWN]
            step.output = " ".join([f"people={len(best)}", *(person.user_id for person in best)])
        if space:
            space.recommended_assignees = [person.name for person in best]
        memory.leaves.people = tuple(person.user_id for person in best)
        memory.leaves.focus = (args.task_id,) if args.task_id else ()
        return Move(ranking.text, Mode.PLAN, "recommend_assignee")


RECOMMEND_OWNER = RecommendOwner()
