"""A player's matches: importing, storing and listing them, and the insights drawn from them."""
