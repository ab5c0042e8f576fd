"""Which rows hold which message's words

Rows from before this are tied to their messages as far as that can be traced, and a job then
erases what they still hold of messages that have been recalled.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

TABLE = "message_provenance"
MESSAGE_ID = re.compile(r"msg_[0-9a-f]{26}")
EVIDENCE_ID = re.compile(r"evd_[0-9a-f]{26}")
SEARCH_HIT = re.compile(r"^\d+\. “(.+)”\s?[(（](.+?) · ", re.MULTILINE)
TITLE_LENGTH = 30


def upgrade() -> None:
    op.create_table(
        TABLE,
        sa.Column("source_id", sa.Text(), nullable=False),
        sa.Column("copy_id", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=True),
        sa.Column("workspace_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["conversations.id"],
            name=op.f(f"fk_{TABLE}_conversation_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["workspace_id"],
            ["workspaces.id"],
            name=op.f(f"fk_{TABLE}_workspace_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("source_id", "copy_id", name=op.f(f"pk_{TABLE}")),
    )
    for column in ("copy_id", "conversation_id", "workspace_id"):
        op.create_index(op.f(f"ix_{TABLE}_{column}"), TABLE, [column])
    op.add_column("proposals", sa.Column("erased_at", sa.DateTime(), nullable=True))

    links = Links()
    links.of_entries()
    links.of_cards_and_topics()
    links.store()
    queue_erasure()


def table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)


def rows(query: sa.Select[Any]) -> Iterator[Any]:
    yield from op.get_bind().execute(query.execution_options(yield_per=1000))


class Links:
    def __init__(self) -> None:
        self.sources: defaultdict[str, set[str]] = defaultdict(set)
        self.places: dict[str, tuple[str, str]] = {}
        self.messages = table("messages")
        recalled = sa.select(self.messages).where(self.messages.c.recalled_at.is_not(None))
        self.recalled = {message.id: message for message in rows(recalled)}
        evidence = table("story_evidence")
        self.quoted: dict[str, str] = dict(rows(sa.select(evidence.c.id, evidence.c.source_id)))

    def add(self, copy_id: str | None, row: Any, source_ids: Iterable[str]) -> None:
        """`row` is in the same conversation as the copy."""
        ids = {root for id_ in source_ids for root in (id_, *self.sources.get(id_, ()))}
        if copy_id and row.conversation_id and ids:
            self.sources[copy_id] |= ids
            self.places[copy_id] = row.conversation_id, row.workspace_id

    def of_entries(self) -> None:
        messages, conversations = self.messages, table("conversations")
        named = conversations.c.title, conversations.c.channel_ref
        entries = sa.select(messages, *named).join(
            conversations, conversations.c.id == messages.c.conversation_id
        )
        last: dict[tuple[str, str], str] = {}
        for entry in rows(entries.order_by(messages.c.conversation_id, messages.c.position)):
            # A reply carries the trace of the message that it answers.
            turn = entry.conversation_id, entry.trace_id
            if entry.kind == "user_text":
                last[turn] = entry.id
                if entry.position == 1 and gave_the_title(entry):
                    self.add(entry.conversation_id, entry, [entry.id])
                if self.exists(entry.source_message_id):
                    self.add(entry.id, entry, [entry.source_message_id])
            elif entry.kind == "assistant_text" and entry.source_system == "canmou":
                asked = [last[turn]] if turn in last else []
                self.add(
                    entry.id, entry, [*asked, *self.cited_in(entry.text), *self.found_by(entry)]
                )

    def of_cards_and_topics(self) -> None:
        for card in rows(sa.select(table("proposals"))):
            self.add(card.id, card, card.source_message_ids)
        for name, column in (("drafts", "content"), ("topics", "state")):
            for row in rows(sa.select(table(name))):
                self.add(row.id, row, MESSAGE_ID.findall(str(getattr(row, column))))
        for snapshot in rows(sa.select(table("result_snapshots"))):
            shown = str(snapshot.result_json)
            sources = [*MESSAGE_ID.findall(shown), *self.cited_in(shown)]
            self.add(snapshot.result_ref, snapshot, sources)
        lookups = defaultdict(list)
        for task in rows(sa.select(table("query_tasks"))):
            lookups[task.active_in].append(task.id)
        for run in rows(sa.select(table("runs"))):
            for copy_id in (
                run.topic_id,
                *(lookups[run.conversation_id] if run.result_refs else ()),
            ):
                self.add(copy_id, run, [run.message_id])
            self.add(run.reply_id, run, self.sources.get(run.proposal_id, ()))
            if run.answered_by == "model":
                # Their words are gone, so nothing can show that the model did not echo them.
                seen = self.recalled.keys() & MESSAGE_ID.findall(str(run.context))
                in_time = [id_ for id_ in seen if self.recalled[id_].recalled_at >= run.created_at]
                self.add(run.reply_id, run, in_time)

    def cited_in(self, text: str) -> list[str]:
        return [self.quoted[id_] for id_ in EVIDENCE_ID.findall(text) if id_ in self.quoted]

    def exists(self, message_id: str) -> bool:
        found = sa.select(self.messages.c.id).filter_by(id=message_id)
        return bool(MESSAGE_ID.fullmatch(message_id) and op.get_bind().scalar(found))

    def found_by(self, reply: Any) -> Iterator[str]:
        """A search's hit that its sender no longer says anywhere was one of their recalls."""
        for excerpt, sender in SEARCH_HIT.findall(reply.text):
            theirs = [
                message.id
                for message in self.recalled.values()
                if (message.workspace_id, message.sender_name) == (reply.workspace_id, sender)
                and message.sent_at <= reply.sent_at <= message.recalled_at
            ]
            said = sa.select(self.messages.c.id).filter_by(
                workspace_id=reply.workspace_id, sender_name=sender, kind="user_text"
            )
            for word in excerpt.strip("…").split():
                said = said.where(self.messages.c.text.contains(word, autoescape=True))
            if theirs and not op.get_bind().scalar(said.limit(1)):
                yield from theirs

    def store(self) -> None:
        links = [
            {"source_id": id_, "copy_id": copy, "conversation_id": home, "workspace_id": workspace}
            for copy, (home, workspace) in self.places.items()
            for id_ in self.sources[copy] - {copy}
        ]
        if links:
            op.get_bind().execute(table(TABLE).insert(), links)


def gave_the_title(first: Any) -> bool:
    if first.recalled_at:
        return first.source_system == "agui" or first.channel_ref == (
            f"{first.sender_id}:{first.source_message_id}"
        )
    line = " ".join(first.text.split())
    return bool(first.title == (line if len(line) <= TITLE_LENGTH else f"{line[:29]}…"))


def queue_erasure() -> None:
    outbox, now = table("outbox"), datetime.now(UTC).replace(tzinfo=None)
    op.execute(outbox.delete().where(outbox.c.topic == "message.recalled"))
    traces = {
        "messages": "recalled_at IS NOT NULL",
        "proposals": "conversation_id IS NULL",
        "tasks": "deleted_at IS NOT NULL",
        "feishu_chats": "purged_at IS NOT NULL",
    }
    asked = " UNION ".join(f"SELECT workspace_id FROM {t} WHERE {w}" for t, w in traces.items())
    for workspace_id in op.get_bind().scalars(sa.text(asked)).all():
        job = outbox.insert().values(
            workspace_id=workspace_id,
            topic="data.erase_leftovers",
            queue="review",
            payload={"workspace_id": workspace_id},
            trace_id="trc_upgrade",
            status="waiting",
            run_at=now,
            attempts=0,
            created_at=now,
        )
        op.get_bind().execute(job)
