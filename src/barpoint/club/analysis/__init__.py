"""The engine's opinion of one position: hints, the tutor, the analysis board and the daily puzzle."""
