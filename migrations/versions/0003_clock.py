"""When each encounter is next due, whom it awaits, and which commands were moves."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("encounters", sa.Column("due_at", sa.Double))
    op.add_column("commands", sa.Column("acted", sa.Boolean, nullable=False, server_default=sa.true()))
    op.create_index("ix_encounters_due_at", "encounters", ["due_at"])
    op.create_table(
        "awaited",
        sa.Column("encounter_id", sa.BigInteger, sa.ForeignKey("encounters.id"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
    )
    op.create_index("ix_awaited_user_id", "awaited", ["user_id"])
