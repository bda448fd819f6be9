"""The roster: importing and keeping it, claiming a name on it, and merging two records of one person."""
