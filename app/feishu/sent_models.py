from sqlalchemy.orm import Mapped, mapped_column

from app.core.db import InWorkspace, Model, belongs_to


class Copy(InWorkspace, Model):
    """A timeline entry as it was sent to Feishu."""

    __tablename__ = "feishu_copies"

    entry_id: Mapped[str] = belongs_to("messages.id", primary_key=True)
    bot_id: Mapped[str] = belongs_to("feishu_bots.id")
    feishu_message_id: Mapped[str] = mapped_column(index=True)
