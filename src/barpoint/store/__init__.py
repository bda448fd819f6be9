"""The database: its schema and every query, on SQLite and PostgreSQL alike."""
