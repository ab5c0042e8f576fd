"""Whether a new date, said in a project, is a decision's or a work item's.

A tie cannot tell: the decision may be in talk that no review has read, and a tied item's own
deadline can be moved too.
"""

from dataclasses import replace

from app.assistant.moves import Turn
from app.conversations import log
from app.conversations.models import Kind
from app.language.decisions import rules, statements
from app.language.decisions.grammar import Act
from app.language.decisions.shapes import Passage
from app.language.scene import Scene, Task
from app.story import standing
from app.supervisor.reviews.pieces import Cutter

LOOKS_BACK = 200


def for_this_message(turn: Turn, scene: Scene) -> Scene:
    """For the built-in reader: an item follows a decision only if the message replaces one."""
    if not (turn.is_shared and scene.tasks):
        return scene
    is_news, text = _replaces_a_decision(turn), turn.message.text.casefold()

    def follows(task: Task) -> bool:
        # An item that is named in full is meant, unless its tie will move it anyway.
        return is_news and (task.follows_decision or task.title.casefold() not in text)

    tasks = tuple(replace(task, follows_decision=follows(task)) for task in scene.tasks)
    return replace(scene, tasks=tasks)


def _replaces_a_decision(turn: Turn) -> bool:
    cutter, message = Cutter(), turn.message
    pieces = cutter.message(message)
    lines = tuple(piece.line for piece in pieces)
    if all(said.act is not Act.CHANGE for line in lines for said in statements.read(line)):
        return False
    before = log.last_before(turn.conversation, message.position, LOOKS_BACK)
    spoken = (one for one in before if one.kind is Kind.USER_TEXT)
    earlier = tuple(piece.line for one in spoken for piece in cutter.message(one))
    found = rules.find([Passage(lines)], standing.known(message.space_id, pieces))
    found += rules.find([Passage(earlier + lines)], [])
    keys = {line.key for line in lines}
    return any(one.replaces and one.quotes[0].line in keys for one in found)
