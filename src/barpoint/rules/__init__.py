"""The rules of backgammon and its relatives: pure functions over immutable values."""
