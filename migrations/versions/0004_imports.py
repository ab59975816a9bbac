"""Previews of imports, and the monsters that a DM has imported."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "previews",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("encounter_id", sa.BigInteger, sa.ForeignKey("encounters.id"), nullable=False),
        sa.Column("picked", sa.JSON, nullable=False),
        sa.Column("monsters", sa.Text, nullable=False),
    )
    op.create_index("ix_previews_encounter", "previews", ["encounter_id"])
    op.create_table(
        "monsters",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("monster", sa.Text, nullable=False),
    )
