"""The schema, the views, and the connection to SQLite or PostgreSQL."""
