"""The rules of backgammon: pure functions over immutable values."""
