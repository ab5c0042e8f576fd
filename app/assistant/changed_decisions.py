"""Whether a new date, said in a project, is a decision's or a work item's.

A tie cannot tell: the decision may be in talk that no review has read, and a tied item's own
deadline can be moved too.
"""

from collections.abc import Callable
from dataclasses import replace

from app.assistant.moves import Turn
from app.conversations import log
from app.conversations.models import MessageKind
from app.language import reader
from app.language.answer import Answer
from app.language.decisions import finder
from app.language.decisions.shapes import Passage
from app.language.scene import Scene, Task
from app.story import context
from app.supervisor.reviews.batches import LineSplitter
from app.tasks.commands import UPDATE_TASK

LOOKS_BACK = 200


def read(turn: Turn, text: str, scene: Scene) -> Answer:
    """The built-in reader's answer. Decisions are looked at only if it would change a work item."""

    def read_with(follows: Callable[[Task], bool]) -> Answer:
        tasks = tuple(replace(task, follows_decision=follows(task)) for task in scene.tasks)
        return reader.read(text, replace(scene, tasks=tasks))

    if not turn.is_shared:
        return reader.read(text, scene)
    answer = read_with(lambda _task: False)
    changes = [*answer.changes, *(change for one in answer.choices for change in one.changes)]
    if any(change.name == UPDATE_TASK.name for change in changes) and _replaces_a_decision(turn):
        # An item that is named in full is what is being changed, unless it is tied to a decision.
        folded = text.casefold()
        return read_with(lambda task: task.follows_decision or task.title.casefold() not in folded)
    return answer


def _replaces_a_decision(turn: Turn) -> bool:
    cutter, message = LineSplitter(), turn.message
    pieces = cutter.message(message)
    lines = tuple(piece.line for piece in pieces)
    before = log.last_before(turn.conversation, message.position, LOOKS_BACK)
    spoken = (one for one in before if one.kind is MessageKind.USER_TEXT)
    earlier = tuple(piece.line for one in spoken for piece in cutter.message(one))
    found = finder.find(
        [Passage(lines)], context.known_statements(message.space_id, pieces)
    ).findings
    found += finder.find([Passage(earlier + lines)], []).findings
    keys = {line.key for line in lines}
    return any(one.replaces and one.quotes[0].line in keys for one in found)
