"""The board with no referee: pure state, commands and events."""
