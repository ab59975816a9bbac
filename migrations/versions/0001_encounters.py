"""Encounters, their history and their outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ROW_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _encounter() -> sa.Column[int]:
    return sa.Column("encounter_id", sa.BigInteger, sa.ForeignKey("encounters.id"), nullable=False)


def upgrade() -> None:
    op.create_table(
        "encounters",
        sa.Column("id", ROW_ID, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("open_in", sa.BigInteger, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("started_by", sa.BigInteger, nullable=False),
        sa.Column("last_message", sa.BigInteger, nullable=False),
        sa.Column("drawn", sa.Integer, nullable=False),
        sa.Column("board", sa.JSON, nullable=False),
        sa.Column("parked", sa.Boolean, nullable=False),
        sa.Column("snapshot", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "commands",
        sa.Column("interaction_id", ROW_ID, primary_key=True, autoincrement=False),
        _encounter(),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("entry", sa.Text),
        sa.Index("ix_commands_encounter", "encounter_id", "version"),
    )
    op.create_table(
        "checkpoints",
        sa.Column("id", ROW_ID, primary_key=True),
        _encounter(),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("snapshot", sa.Text, nullable=False),
        sa.Index("ix_checkpoints_encounter", "encounter_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "log",
        sa.Column("id", ROW_ID, primary_key=True),
        _encounter(),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("passages", sa.Text, nullable=False),
        sa.Index("ix_log_encounter", "encounter_id", "version"),
    )
    op.create_table(
        "outbox",
        sa.Column("id", ROW_ID, primary_key=True),
        _encounter(),
        sa.Column("post", sa.Text, nullable=False),
        sa.Index("ix_outbox_encounter", "encounter_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "threads",
        _encounter(),
        sa.Column("key", sa.Integer, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("usable", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("encounter_id", "key"),
    )
