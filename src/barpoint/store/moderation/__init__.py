"""Moderation's records: the moderators' log, one-time links, reports and the club's own texts."""
