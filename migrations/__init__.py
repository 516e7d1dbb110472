"""Alembic migrations. Each carries its own table definitions."""
