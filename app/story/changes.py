"""Telling the layers above that a space's story reads differently now."""

from app.core import outbox

STORY_CHANGED = outbox.Topic("story.changed")


def announce(workspace_id: str, space_id: str) -> None:
    outbox.send(STORY_CHANGED, workspace_id, timer=f"story:{space_id}", space_id=space_id)
