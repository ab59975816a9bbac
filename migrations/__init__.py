"""Alembic migrations, shipped with the bot."""
