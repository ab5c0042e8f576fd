from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.chat_import import importing, planning
from app.core.api import Api
from app.core.shapes import Instant
from app.core.text_files import Skipped

api = Api("chat_imports")


class Counts(BaseModel):
    imported: int = Field(description="Messages that are new")
    skipped: list[Skipped]
    edited: int
    unchanged: int


class ImportedChat(Counts):
    conversation_id: str
    import_id: str | None = Field(
        description="For `POST /proposals/<id>/undo`. Null if nothing was written"
    )


class ReadMessage(BaseModel):
    sender: str
    time: Instant
    text: str


class ReadEdit(ReadMessage):
    before: str


class ChatPreview(Counts):
    conversation_id: str | None = Field(description="Null if the import would start one")
    title: str
    first_messages: list[ReadMessage]
    undated: bool = Field(description="Nothing says on which day it was: give `day`")
    channels: list[str] = Field(description="Those of a Slack export")
    edits: list[ReadEdit] = Field(description=f"The first {planning.EDITS_SHOWN}")


@api.operation("POST", "/conversations/import")
def bring_in(form: planning.Upload) -> ImportedChat:
    """Import a chat or a meeting. Another export of the same chat continues its conversation."""
    plan = planning.plan(current_actor(), form)
    outcome = importing.carry_out(current_actor(), plan, separate=form.separate)
    return ImportedChat(
        conversation_id=outcome.conversation.id,
        import_id=outcome.import_id,
        imported=outcome.imported,
        skipped=plan.skipped,
        edited=outcome.edited,
        unchanged=plan.unchanged + plan.imported + plan.edited - outcome.imported - outcome.edited,
    )


@api.operation("POST", "/conversations/import/preview")
def preview(form: planning.Upload) -> ChatPreview:
    """What importing would add and change. Nothing is written."""
    plan = planning.plan(current_actor(), form)
    return ChatPreview(
        conversation_id=plan.conversation.id if plan.conversation else None,
        title=plan.title,
        undated=plan.is_undated,
        channels=plan.channels,
        imported=plan.imported,
        skipped=plan.skipped,
        edited=plan.edited,
        unchanged=plan.unchanged,
        first_messages=[ReadMessage(sender=m.sender, time=m.at, text=m.text) for m in plan.first],
        edits=[
            ReadEdit(
                sender=e.line.sender, time=e.line.at, text=e.line.text, before="".join(e.before)
            )
            for e in plan.edits
        ],
    )
