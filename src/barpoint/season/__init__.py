"""The rules of a season: its points, and a league's promotion. Pure: no I/O, clock or randomness."""
