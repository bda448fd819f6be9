"""One plain reason for a mistake, from facts about the board and the engine's chances. It asks the engine nothing."""
