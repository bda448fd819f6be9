"""The computer player and the review, on the bgsage engine."""
