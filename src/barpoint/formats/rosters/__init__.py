"""Players and members, read from pasted lists and spreadsheets."""
