"""What is kept: the schema and every query, on SQLite and PostgreSQL alike."""
