from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from app.core.db import InWorkspace, Model, belongs_to


class Copy(InWorkspace, Model):
    """A timeline entry as it was sent to Feishu."""

    __tablename__ = "feishu_copies"
    __table_args__ = (Index("ix_feishu_copies_order", "bot_id", "position"),)

    entry_id: Mapped[str] = belongs_to("messages.id", primary_key=True)
    bot_id: Mapped[str] = belongs_to("feishu_bots.id")
    feishu_message_id: Mapped[str] = mapped_column(index=True)
    position: Mapped[int] = mapped_column(server_default="0")
    """The order of sending, across conversations. It is 0 in what the first release sent."""
