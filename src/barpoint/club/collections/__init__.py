"""Notes on positions, and collections of positions to share, drill or print."""
