"""The search index

On SQLite, a batch migration copies its table and loses the table's triggers. One that alters
a table of `KINDS` has to create its trigger again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

KINDS = {
    "messages": "message",
    "conversations": "conversation",
    "knowledge_entries": "knowledge",
    "story_entities": "entity",
}

ADD = "INSERT INTO search_words (rowid, tokens) VALUES (new.id, new.tokens);"
REMOVE = (
    "INSERT INTO search_words (search_words, rowid, tokens) VALUES ('delete', old.id, old.tokens);"
)


def upgrade() -> None:
    op.create_table(
        "search_entries",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("row_id", sa.Text(), nullable=False),
        sa.Column("space_id", sa.Text(), nullable=False),
        sa.Column("tokens", sa.Text(), nullable=False),
        sa.UniqueConstraint("kind", "row_id"),
    )
    if op.get_bind().dialect.name == "sqlite":
        on_sqlite()
    else:
        on_postgresql()


def on_sqlite() -> None:
    op.execute(
        "CREATE VIRTUAL TABLE search_words USING fts5("
        "tokens, content=search_entries, content_rowid=id, tokenize=ascii, columnsize=0)"
    )
    for event, body in {"insert": ADD, "delete": REMOVE, "update": REMOVE + ADD}.items():
        op.execute(
            f"CREATE TRIGGER search_{event} AFTER {event} ON search_entries BEGIN {body} END"
        )
    for table, kind in KINDS.items():
        op.execute(
            f"CREATE TRIGGER search_erase_{kind} AFTER DELETE ON {table} BEGIN"
            f" DELETE FROM search_entries WHERE kind = '{kind}' AND row_id = old.id; END"
        )


def on_postgresql() -> None:
    op.execute(
        "CREATE INDEX search_words ON search_entries"
        " USING gin (array_to_tsvector(string_to_array(tokens, ' ')))"
    )
    op.execute(
        "CREATE FUNCTION search_erase() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " DELETE FROM search_entries WHERE kind = TG_ARGV[0] AND row_id = OLD.id;"
        " RETURN NULL; END $$"
    )
    for table, kind in KINDS.items():
        op.execute(
            f"CREATE TRIGGER search_erase_{kind} AFTER DELETE ON {table}"
            f" FOR EACH ROW EXECUTE FUNCTION search_erase('{kind}')"
        )
